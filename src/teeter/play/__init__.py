"""Tables: who sits where, who may do what, and the bots' turns. Nothing here does I/O."""

from teeter.play.table import Denial, Denied, Holder, Picks, Seat, Table

__all__ = ["Denial", "Denied", "Holder", "Picks", "Seat", "Table"]
