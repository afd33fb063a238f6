"""What the commands share: reading the records in their FILE argument, reporting errors, and the exit codes."""

import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Annotated, NoReturn

import typer

from teeter import records
from teeter.core import BadRecord, Json

FINE, REFUSED, UNUSABLE, INTERRUPTED = 0, 1, 2, 130

File = Annotated[str, typer.Argument(metavar="FILE", help="A record, JSON Lines of records, or - to read input.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON line a record.")]

_format_warning = warnings.formatwarning


def _plain_warning(
    message: Warning | str, category: type[Warning], filename: str, lineno: int, line: str | None = None
) -> str:
    """A warning about a record is for the user, so it names no source code."""
    if category is records.UnknownOption:
        return f"Warning: {message}\n"
    return _format_warning(message, category, filename, lineno, line)


warnings.formatwarning = _plain_warning


def answer_each(file: str, answer: Callable[[Json], tuple[int, str]]) -> None:
    """Prints the line that `answer` gives for each record, and exits with the highest code that it gives."""
    highest = FINE
    try:
        for record in read(file):
            code, line = answer(record)
            highest = max(highest, code)
            say(line)
    except BadRecord as error:
        fail(str(error))
    if highest:
        raise typer.Exit(highest)


def say(line: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"  # A name may hold letters that this encoding lacks.
    print(line.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def fail(message: str, code: int = UNUSABLE) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(code)


def read(file: str) -> Iterator[Json]:
    if file == "-":
        return records.read_stream(sys.stdin.buffer, "standard input")
    return records.read_file(file)
