"""Imported once, by the process that the servers are forked from, so that none of them loads all this again."""

from importlib import import_module

from teeter.records import warm_up

for module in ("teeter.cli", "teeter.server.start.launch", "benchmarks.forked"):
    import_module(module)
warm_up()
