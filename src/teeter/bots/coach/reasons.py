"""The plainest fact that speaks for a move. Each is counted on the board, whatever the search believes."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from teeter.angles import AnglesView
from teeter.angles.geometry import CARDS, numbers, placements
from teeter.angles.tower import Tower, places
from teeter.bots.assessment import Outlook
from teeter.bots.uniform import safe
from teeter.core.protocol import Json
from teeter.stacko import StackoView
from teeter.stacko.blocks import NUMBERS, lapses
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position

_FEW_BLOCKS = 3
_FEW_PLACES = 3


class Reason(NamedTuple):
    key: str
    params: Json


def stacko(view: StackoView, move: str) -> Reason:
    before = view._position
    if not safe([move]):
        return Reason("all-topple", {})
    after = before.play(parse(move))
    choices, left = len(_safe_blocks(before)), len(_safe_blocks(after))
    if after.to_move != before.to_move and left <= _FEW_BLOCKS and before.match != "off":
        # A demand that has lapsed names no colour.
        colour, mark = (None, None) if lapses(after.demand, after.in_reach) else after.demand[:2]
        about = {"colour": colour, "number": int(mark) if mark and mark in NUMBERS else None, "seat": after.to_move}
        if not left:
            return Reason("stacko-stuck", about)
        if choices > 1:
            return Reason("stacko-few", about | {"count": left})
    if after.to_move != before.to_move and not left:
        return Reason("stacko-stuck", {"colour": None, "number": None, "seat": after.to_move})
    if choices == 1:
        return Reason("only-move", {})
    if after.to_move == before.to_move and left and before.players > 1:
        return Reason("stacko-again", {"count": left})
    level = parse(move).place // 3
    if (before.match == "off" or before.players == 1) and any(place // 3 == level for place in _safe_blocks(after)):
        return Reason("stacko-spare", {})
    return Reason("stacko-plain", {"count": choices})


def for_height(view: StackoView, rng: random.Random) -> str:
    """A move for a player alone: a level can give both its side blocks, but only one middle block."""
    moves = safe(view.legal_moves()) or view.legal_moves()
    return rng.choice([move for move in moves if parse(move).place % 3 != 1] or moves)


def angles(view: AnglesView, move: str) -> Reason:
    assert view.to_move is not None
    hands, before = view._position.hands, view._position.tower
    after, card = (*before, numbers()[move]), move[:2]
    unplayed = set(CARDS) - {played[:2] for played in (*view.moves, move)}
    if len(hands) > 1 and not places(after, unplayed):
        return Reason("ends-game", {})
    if len(view.legal_moves()) == 1:
        return Reason("only-move", {})
    rivals = [seat % len(hands) for seat in range(view.to_move + 1, view.to_move + len(hands))]
    theirs = {
        seat: (_places(before, hands[seat].cards), _places(after, hands[seat].cards))
        for seat in rivals
        if not hands[seat].out
    }
    for seat, (had, has) in theirs.items():
        if shut := had.keys() - has.keys():
            return Reason("angles-shuts", {"seat": seat, "count": len(shut)})
    # With a pile, the cards below the top one are known only as a set, and only to a player alone.
    own = unplayed if len(hands) == 1 else set(hands[view.to_move].cards) - {card}
    had_own, has_own = _places(before, {*own, card}), _places(after, own)
    if opened := has_own.keys() - had_own.keys():
        return Reason("angles-opens", {"count": len(opened)})
    if had_own[card] <= _FEW_PLACES and view.options["hand"] == "spread":
        return Reason("angles-scarce", {"count": had_own[card]})
    for seat, (had, has) in theirs.items():
        if has.total() < had.total():
            return Reason("angles-narrows", {"seat": seat, "before": had.total(), "after": has.total()})
    return Reason("angles-keeps", {"count": len(has_own)}) if has_own else Reason("angles-plain", {})


def solo(view: AnglesView, outlook: Outlook) -> Reason:
    if view.options["hand"] == "pile":
        return angles(view, outlook.best)
    if outlook.blocks == len(CARDS):
        return Reason("angles-perfect", {})
    return Reason("angles-most", {"count": round(outlook.blocks)})


def _safe_blocks(position: Position) -> set[int]:
    return {parse(move).place for move in safe(position.legal_moves())}


def _places(tower: Tower, cards: Iterable[str]) -> Counter[str]:
    """How many places each card has, if it has any."""
    return Counter(placements()[number].card for number in places(tower, cards))
