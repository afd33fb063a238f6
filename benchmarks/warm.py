"""Imported once, by the process that the servers are forked from, so that none of them loads all this again."""

from importlib import import_module

from teeter.records import warm_up
from teeter.server.compiling.pieces import PIECES

_COMPILED = [module for pieces in PIECES.values() for piece in pieces for module in piece.modules]

for module in ("teeter.cli", "teeter.server.start.launch", "teeter.jit.caches", *_COMPILED, "benchmarks.forked"):
    import_module(module)
warm_up()
