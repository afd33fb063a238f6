"""How `medium` judges Stacko: the fewer safe blocks the next player has, the likelier that player is to lose."""

from collections.abc import Sequence

from teeter.bots.medium import Scores
from teeter.stacko.blocks import takeable
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position, is_spare

POSITIONS = 16


def play(position: Position, move: str) -> Position:
    return position.play(parse(move))


def guess(position: Position, moves: Sequence[str]) -> list[Scores]:
    return [_scores(play(position, move)) for move in moves]


def result(position: Position) -> Scores:
    winners = position.winners()
    return tuple(float(seat in winners) for seat in range(position.players))


def _scores(position: Position) -> Scores:
    if position.to_move is None:
        return result(position)
    allowed = takeable(position.demand, position.in_reach)
    safe = sum([1 for place, taken in enumerate(allowed) if taken and is_spare(position.faces, place)])
    # The danger is the part of the risk that falls on the mover alone. All seats share the rest evenly.
    danger = 1 / (1 + 4 * safe)
    shared = (1 - danger) / position.players
    return tuple(1 - shared - danger * (seat == position.to_move) for seat in range(position.players))
