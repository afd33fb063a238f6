"""Thousands of games at once, stepped by the compiled rules."""

from teeter.envs.batch._batch import Batch

__all__ = ["Batch"]
