"""The table of games, and reading and checking their records."""

from teeter.records.checking import UnknownOption, load, load_stored, only, verdict
from teeter.records.games import GAMES, deal_again, new, warm_up
from teeter.records.reading import read_bytes, read_file, read_stream

__all__ = [
    "GAMES",
    "UnknownOption",
    "deal_again",
    "load",
    "load_stored",
    "new",
    "only",
    "read_bytes",
    "read_file",
    "read_stream",
    "verdict",
    "warm_up",
]
