"""What the commands share: the FILE argument, the exit codes and the lines printed."""

import sys
from collections.abc import Callable, Iterator
from typing import Annotated, NoReturn

import typer

from teeter import records
from teeter.core import BadRecord, Json

FINE, REFUSED, UNUSABLE = 0, 1, 2

File = Annotated[str, typer.Argument(metavar="FILE", help="A record, JSON Lines of records, or - to read input.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON line a record.")]


def answer_each(file: str, answer: Callable[[Json], tuple[int, str]]) -> None:
    """Prints each record's line as it comes, and exits with the highest code. An unreadable record ends the run."""
    highest = FINE
    try:
        for record in read(file):
            code, line = answer(record)
            highest = max(highest, code)
            _say(line)
    except BadRecord as error:
        print(error, file=sys.stderr)
        highest = UNUSABLE
    if highest:
        raise typer.Exit(highest)


def fail(message: str, code: int = UNUSABLE) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(code)


def read(file: str) -> Iterator[Json]:
    if file == "-":
        return records.read_stream(sys.stdin.buffer, "standard input")
    return records.read_file(file)


def _say(line: str) -> None:
    # A name may hold letters that the terminal's encoding lacks.
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding), flush=True)
