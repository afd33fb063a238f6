"""Tables: a game, who sits where, and who may do what."""

from teeter.service.tables.parts import HOST, ONLOOKER, Clock, Holder, Seat
from teeter.service.tables.table import Table
from teeter.service.tables.verbs import Tables
from teeter.service.tables.views import Snapshot

__all__ = ["HOST", "ONLOOKER", "Clock", "Holder", "Seat", "Snapshot", "Table", "Tables"]
