"""The bots of steady Stacko: `easy`, `search` and `solver`. The last two load Numba."""
