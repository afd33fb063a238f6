"""Benchmarks. Each module here with a `measure()` is one, and returns its figures as a dict."""
