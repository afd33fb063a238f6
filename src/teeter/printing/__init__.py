"""Angles on paper."""
