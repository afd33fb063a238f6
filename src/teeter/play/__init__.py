"""Tables: who sits where, who may do what, and the bots' turns. Nothing here does I/O."""

from teeter.play.table import Denial, Denied, Holder, Seat, Table

__all__ = ["Denial", "Denied", "Holder", "Seat", "Table"]
