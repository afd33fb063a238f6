"""Lets long work give way to other work, in a process that runs several searches at once.

Outside such a process, nothing here has any effect.
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Protocol, TypeVar

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


class Share(Protocol):
    """One search's share of the cores."""

    def give_way(self) -> None: ...

    def map(self, work: Callable[[_Job], _Result], jobs: Sequence[_Job]) -> list[_Result]: ...


current_share: ContextVar[Share | None] = ContextVar("current_share", default=None)


def give_way() -> None:
    """Waits while other work has its turn. Raises if this work has been dropped. The caller must hold no lock."""
    if share := current_share.get():
        share.give_way()
