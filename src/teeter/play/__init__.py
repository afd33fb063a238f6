"""Tables: who sits where, who may do what, and the bots' turns. Nothing here does I/O."""

from teeter.play.parts import HOST, Clock, Denial, Denied, Holder, Seat, Takeback
from teeter.play.table import Picks, Table

__all__ = ["HOST", "Clock", "Denial", "Denied", "Holder", "Picks", "Seat", "Table", "Takeback"]
