"""The server's log. It says what failed and where, and never repeats what a request held."""

import logging
import sys
import threading
import traceback
from types import TracebackType
from typing import Any


class PrivateFormatter(logging.Formatter):
    """An exception's own text may quote a name, a code or a token, so a traceback goes out without it."""

    def format(self, record: logging.LogRecord) -> str:
        # After its first line, asyncio prints the task, with its arguments and its exception's text.
        message = record.getMessage().strip().partition("\n")[0]
        if record.name == "asyncio":
            message = message.partition("(")[0]
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([f"{self.formatTime(record)} {record.levelname} {message}", *_places(error, set())])


def _places(error: BaseException | None, seen: set[int]) -> list[str]:
    if error is None or id(error) in seen:
        return []
    seen.add(id(error))
    earlier = [error.__cause__ or error.__context__, *getattr(error, "exceptions", ())]
    return [
        *(line for cause in earlier for line in _places(cause, seen)),
        "Traceback (most recent call last):",
        *(frame.rstrip() for frame in traceback.format_tb(error.__traceback__)),
        f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins."),
    ]


def set_up_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(PrivateFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # On a full disk the log fails too, and logging would then try to print the record whole.
    logging.raiseExceptions = False
    sys.excepthook = _uncaught
    threading.excepthook = lambda fault: _uncaught(fault.exc_type, fault.exc_value, fault.exc_traceback)


def _uncaught(_kind: type[BaseException], error: Any, _traceback: TracebackType | None) -> None:
    logging.getLogger("teeter").error("Teeter ran into a fault of its own.", exc_info=error)
