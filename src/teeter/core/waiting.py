"""What a command does while the compiler works."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def compiling_notice() -> Iterator[None]:
    """Explains a long wait on a terminal, and lets Ctrl-C end it. For the main thread."""
    notice = threading.Timer(3, lambda: print("Compiling, this first time only...", file=sys.stderr))
    if sys.stderr.isatty():
        notice.start()
    # A KeyboardInterrupt that lands in one of the compiler's callbacks is printed and then ignored.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, interrupt)
        notice.cancel()
