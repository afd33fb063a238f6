"""The Angles kernel's way of compiling, with a cache that also follows these bots and the Stacko kernel."""

from pathlib import Path

from teeter.angles.kernel.compiling import following
from teeter.stacko import kernel

compiled = following([Path(kernel.__file__), *Path(__file__).parent.glob("*.py")])
