"""A whole game, from the advice on each of its positions."""

from collections.abc import Sequence
from typing import NamedTuple

from teeter.bots.coach.advice import Advice
from teeter.core.protocol import View
from teeter.records import GAMES

# A smaller fall in an estimate may be the search's own noise.
_LEAST_LOSS = 0.15
_LEAST_LOSS_ALONE = 0.9  # In blocks.


class Turning(NamedTuple):
    """The move that decided a game, and what it did to one seat's chances. Another seat may have made the move."""

    ply: int  # From 1.
    seat: int
    before: float
    after: float
    proved: bool


def settle(view: View, line: Sequence[Advice]) -> list[Advice]:
    """The advice on each position, corrected by what followed. A position is at least as good as the move played."""
    settled = list(line)
    if view.options.get("hand") == "pile" or view.options.get("mode") == "hands":
        return settled  # Luck or a shaky hand lies between one position and the next.
    for ply in reversed(range(len(view.moves))):
        here, after, seat = settled[ply], settled[ply + 1], view.movers[ply]
        if here.proved:
            continue
        if len(view.players) == 1 and after.chances > here.chances:
            settled[ply] = here._replace(chances=after.chances)
        elif len(view.players) == 2 and after.proved and after.chances[seat] == 1 and not _is_miss(view, ply):
            settled[ply] = Advice(after.chances, True, _played(view, ply))
    return settled


def turning_point(view: View, line: Sequence[Advice]) -> Turning | None:
    """The move, by any seat, at which a loser's chances fell most and did not come back.

    If no such fall is large, it is the largest change in anyone's chances. It is None if that is small too.
    """
    perfect = GAMES[view.name]._perfect_score(view.options) if len(view.players) == 1 else None
    least = _LEAST_LOSS_ALONE / perfect if perfect else _LEAST_LOSS
    falls, changes = [], []
    for seat in range(len(view.players)):
        chances = [advice.chances[seat] for advice in line]
        for ply, mover in enumerate(view.movers):
            proved = (line[ply].proved if seat == mover else line[ply].proved_for_all) and line[ply + 1].proved_for_all
            turning = Turning(ply + 1, seat, chances[ply], chances[ply + 1], proved)
            # Among equals a proved change counts, then the later one, and then the mover's own.
            order = (proved, ply, seat == mover, turning)
            changes.append((abs(turning.before - turning.after), *order))
            if _lost(view, seat):
                falls.append((turning.before - max(chances[ply + 1 :]), *order))
    for found in (falls, changes):
        if found and (largest := max(found))[0] >= least:
            return largest[-1]
    return None


def is_mistake(view: View, line: Sequence[Advice], turning: Turning) -> bool:
    """Whether a loser lowered their own chances, where the coach knew another move."""
    ply, seat = turning.ply - 1, turning.seat
    own_fall = view.movers[ply] == seat and turning.after < turning.before
    return own_fall and _lost(view, seat) and _played(view, ply) != line[ply].best


def _lost(view: View, seat: int) -> bool:
    return len(view.players) == 1 or seat not in view.winners


def _played(view: View, ply: int) -> str:
    """The move as the coach writes it, without the block that was lifted."""
    return view.moves[ply].partition("^")[0]


def _is_miss(view: View, ply: int) -> bool:
    """A miss is an accident, so it proves nothing about the position before it."""
    return view.name == "angles" and "=" in view.moves[ply]
