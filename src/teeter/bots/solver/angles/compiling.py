"""The kernel's way of compiling, with a cache that also follows the solver's own files."""

from pathlib import Path

from teeter.angles.kernel.compiling import following

compiled = following(Path(__file__).parent.glob("*.py"))
