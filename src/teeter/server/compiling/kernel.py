"""Which copy of the Angles kernel the server and its other processes use: the plain one, until the other is loaded."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from teeter.angles import tower

_T = TypeVar("_T")


def switch_to_compiled() -> None:
    """Other threads go on with the plain kernel while this one loads."""
    tower.warm_up()
    tower.use_plain_kernel(False)


def on_this_kernel(function: Callable[..., _T]) -> Callable[..., _T]:
    """Wraps a function for another process, so that it does not compile the kernel there."""
    return partial(_call, tower.uses_plain_kernel(), function)


def _call(plain: bool, function: Callable[..., _T], *arguments: object) -> _T:
    tower.use_plain_kernel(plain)
    return function(*arguments)
