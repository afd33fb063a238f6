"""Puzzles: a perfect tower to finish, or a win in n. Each is a pure function of its name."""

from teeter.learn.puzzles.attempt import Attempt, Way, attempt, way_on
from teeter.learn.puzzles.making import Puzzle, make
from teeter.learn.puzzles.names import LEVELS, Name, read_name

__all__ = ["LEVELS", "Attempt", "Name", "Puzzle", "Way", "attempt", "make", "read_name", "way_on"]
