"""Advice in Stacko. A reason is a plain fact that is counted on the board, whatever the search believes."""

import random

from teeter.bots import medium, search
from teeter.bots.assessment import Outlook
from teeter.bots.coach.advice import Advice, Adviser, Reason, result
from teeter.bots.uniform import safe
from teeter.stacko import HandsView, StackoView
from teeter.stacko.blocks import NUMBERS, lapses
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position

_FEW_BLOCKS = 3


def advise(view: StackoView, level: Adviser, rng: random.Random) -> Advice:
    """A game by hand is judged as if no hand shook, and so nothing about it is proved."""
    if view.over:
        return result(view)
    advice = _advise_steady(_steady(view), level, rng)
    if not isinstance(view, HandsView):
        return advice
    if view._turn.toppled:
        return Advice(_chances_of_fall(view), False, view.legal_moves()[0], Reason("stacko-falling", {}))
    if view._turn.drawn and advice.best not in safe(view.legal_moves()):
        return _advise_drawn(view, rng)
    return advice._replace(proved=False)


def _advise_steady(view: StackoView, level: Adviser, rng: random.Random) -> Advice:
    if len(view.players) == 1:
        best = _for_height(view, rng)
        return Advice((), False, best, reason(view, best))
    found = medium.assess(view, rng) if level == "medium" else search.assess(view, level, rng)
    assert not isinstance(found, Outlook)
    return Advice(found.chances, found.proved, found.best, reason(view, found.best))


def _advise_drawn(view: HandsView, rng: random.Random) -> Advice:
    """Where to lay a drawn block that the coach would not have taken. `medium` judges what follows each way."""
    steady, placings, seat = _steady(view), safe(view.legal_moves()), view.to_move
    assert seat is not None
    if placings[0] not in steady.legal_moves():
        return Advice(_chances_of_fall(view), False, placings[0], Reason("stacko-drawn-holds", {}))
    if len(view.players) == 1:
        return Advice((), False, placings[0], Reason("stacko-drawn", {}))
    game = steady.sample(0)
    chances = {move: medium.assess(game.play(move).view(None), rng).chances for move in placings}
    best = max(placings, key=lambda move: chances[move][seat])
    return Advice(chances[best], False, best, Reason("stacko-drawn", {}))


def _chances_of_fall(view: StackoView) -> tuple[float, ...]:
    seats = range(len(view.players))
    return tuple(float(seat != view.to_move) for seat in seats) if len(seats) > 1 else ()


def _steady(view: StackoView) -> StackoView:
    game = view._game
    assert game
    steady = view._position._replace(by_hand=False)
    return StackoView(game._with(steady, game._moves, game._movers), steady, view.to_move)


def reason(view: StackoView, move: str) -> Reason:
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


def _for_height(view: StackoView, rng: random.Random) -> str:
    """A move for a player alone: a level can give both its side blocks, but only one middle block."""
    moves = safe(view.legal_moves()) or view.legal_moves()
    return rng.choice([move for move in moves if parse(move).place % 3 != 1] or moves)


def _safe_blocks(position: Position) -> set[int]:
    return {parse(move).place for move in safe(position.legal_moves())}
