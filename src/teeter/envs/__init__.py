"""Both games for research."""
