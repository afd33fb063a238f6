"""Tells the user of a command why it is slow while Numba compiles, and tidies Numba's cache afterwards."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def compiling_notice() -> Iterator[None]:
    """Prints a notice on a terminal if the block is slow, and lets Ctrl-C end it. Use it only in the main thread."""
    notice = threading.Timer(3, lambda: print("Compiling, this first time only...", file=sys.stderr))
    if sys.stderr.isatty():
        notice.start()
    # Ctrl-C must kill the process, because Python ignores a KeyboardInterrupt inside one of the compiler's callbacks.
    previous_handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous_handler)
        notice.cancel()
    if "numba" in sys.modules:
        from teeter.jit.caches import prune

        prune()
