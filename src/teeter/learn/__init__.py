"""The course, classes and puzzles. Nothing here does I/O."""
