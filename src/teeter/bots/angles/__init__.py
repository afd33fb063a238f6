"""The bots of Angles: `easy`, `search` and `solver`. The last two load the compiled searches."""
