"""Exact solvers, one for each game. Importing either of them loads Numba."""
