"""The solver's way of compiling, with a cache that also follows the bots' compiled files."""

from pathlib import Path

from teeter.angles.kernel.compiling import following
from teeter.bots.solver.angles import compiling

compiled = following([Path(__file__).with_name(name) for name in ("playout.py", "tree.py")], compiling.compiled)
