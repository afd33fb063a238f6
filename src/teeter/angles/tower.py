"""The tower as the rules see it. The rules reach the kernel only through this module, which loads it on first use."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from teeter.angles.geometry import CARDS, FLOORS, WAYS, fits_under, move_cards, move_names, numbers, placements, sweep
from teeter.angles.notation import Move
from teeter.core.errors import IllegalMove, Reason
from teeter.jit.plain import plain_copy

Tower = tuple[int, ...]  # Placements by number, in the order placed.

_CARD_BITS = {card: 1 << index for index, card in enumerate(CARDS)}


class Entry(NamedTuple):
    """How a block got in."""

    placement: int
    lifted: int | None  # A placement.


KERNEL = "teeter.angles.kernel"
_plain = False


@cache
def _loaded_kernel(plain: bool) -> ModuleType:
    # Loading Numba takes a while, and Stacko has no use for it.
    return plain_copy(KERNEL) if plain else import_module(KERNEL)


def _kernel() -> ModuleType:
    return _loaded_kernel(_plain)


def warm_up() -> None:
    _loaded_kernel(False).warm_up()


def use_plain_kernel(plain: bool) -> None:
    """The kernel as plain Python is slower, but never waits for Numba. Any thread may switch at any time."""
    global _plain
    _plain = plain


def uses_plain_kernel() -> bool:
    return _plain


def places(tower: Tower, cards: Iterable[str], floors: int) -> list[int]:
    """The legal placements of these cards, in rising order."""
    found: list[int] = _kernel().legal(tower, _bits(tuple(cards)), floors)
    return found


class Room:
    """What can be placed on one tower. It asks the kernel only for what is needed, and remembers the answers."""

    __slots__ = ("_floors", "_has_place", "_moves", "_tower")

    def __init__(self, tower: Tower, floors: int) -> None:
        self._tower, self._floors = tower, floors
        self._has_place: dict[str, bool] = {}
        self._moves: dict[tuple[str, ...], tuple[str, ...]] = {}

    def moves(self, cards: tuple[str, ...]) -> tuple[str, ...]:
        if cards not in self._moves:
            names = move_names()
            self._moves[cards] = tuple([names[number] for number in places(self._tower, cards, self._floors)])
        return self._moves[cards]

    def known_moves(self, cards: tuple[str, ...]) -> tuple[str, ...]:
        """The moves, if they have been asked for already."""
        return self._moves.get(cards, ())

    def placeable(self, cards: Collection[str]) -> frozenset[str]:
        if unknown := [card for card in cards if card not in self._has_place]:
            card_of = move_cards()
            found = {card_of[number] for number in _kernel().examples(self._tower, _bits(tuple(unknown)), self._floors)}
            self._has_place.update({card: card in found for card in unknown})
        return frozenset([card for card in cards if self._has_place[card]])

    def any_placeable(self, cards: tuple[str, ...]) -> bool:
        if cards and _kernel().has_place(self._tower, _bits(cards), self._floors):
            return True
        self._has_place.update(dict.fromkeys(cards, False))
        return False


room = lru_cache(maxsize=2048)(Room)


@lru_cache(maxsize=64)
def _bits(cards: tuple[str, ...]) -> int:
    return sum(map(_CARD_BITS.__getitem__, cards))


def enter(tower: Tower, move: Move, floors: int = FLOORS, stands: bool = False) -> Entry:
    """How the move's block gets into the tower. Raises IllegalMove if it does not.

    `stands` says that the kernel has already found the tower to balance with it.
    """
    number, table = numbers().get(move.placed), placements()
    if number is None or not fits_under(table[number], floors):
        raise IllegalMove(move.text, Reason.OUTSIDE)
    cells = filled(tower)
    if cells & table[number].body:
        raise IllegalMove(move.text, Reason.OCCUPIED)
    if not stands and (moving := _kernel().tipping((*tower, number))):
        tipping = [table[block].card for block in _chosen((*tower, number), moving)]
        raise IllegalMove(move.text, Reason.FALLS, {"tipping": tipping})
    direct = _way_past(cells, number) is not None
    if direct and not move.lift:
        return Entry(number, None)

    lifts = _chosen(tower, _kernel().lifts(tower, number))
    if not direct and not lifts:
        raise IllegalMove(move.text, Reason.NO_WAY_IN, {"barred": _barred(tower, number)})
    # The latest block is the likeliest to lie on top, where it is the easiest to lift.
    for lifted in reversed(lifts):
        if move.lift in (None, table[lifted].card):
            return Entry(number, lifted)
    raise IllegalMove(move.text, Reason.BAD_LIFT)


def filled(tower: Iterable[int]) -> int:
    return sum(map(_bodies().__getitem__, tower))


@cache
def _bodies() -> list[int]:
    return [placement.body for placement in placements()]


def open_way(tower: Iterable[int], number: int) -> str | None:
    """The handiest side by which a block slides past all of these."""
    return _way_past(filled(tower), number)


def _way_past(cells: int, number: int) -> str | None:
    for way, swept in _sweeps(number).items():
        if not swept & cells:
            return way
    return None


@cache
def _sweeps(number: int) -> dict[str, int]:
    return {way: sweep(placements()[number], way) for way in WAYS}


def _barred(tower: Tower, number: int) -> dict[str, list[str]]:
    table = placements()
    sweeps = _sweeps(number)
    return {way: [table[block].card for block in tower if table[block].body & cells] for way, cells in sweeps.items()}


def _chosen(tower: Tower, bits: int) -> list[int]:
    return [block for index, block in enumerate(tower) if bits >> index & 1]
