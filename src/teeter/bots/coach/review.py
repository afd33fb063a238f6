"""A whole game, from the advice on each of its positions."""

from collections.abc import Sequence
from typing import NamedTuple

from teeter.angles.geometry import CARDS
from teeter.bots.coach.advice import Advice
from teeter.core.protocol import View

# A smaller fall in an estimate may be the search's own noise.
_LEAST_LOSS = 0.15
_LEAST_LOSS_ALONE = 0.9 / len(CARDS)


class Turning(NamedTuple):
    """The move that decided a game."""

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
        elif len(view.players) == 2 and after.proved and after.chances[seat] == 1:
            settled[ply] = Advice(after.chances, True, view.moves[ply].partition("^")[0])
    return settled


def turning_point(view: View, line: Sequence[Advice]) -> Turning | None:
    """The loser's move that lowered their chances most. Among equals a proved one counts, and then the later one."""
    alone = len(view.players) == 1
    mistakes = []
    for ply, (move, seat) in enumerate(zip(view.moves, view.movers, strict=True)):
        here, after = line[ply], line[ply + 1]
        proved = here.proved and after.proved_for_all
        mistake = Turning(ply + 1, seat, here.chances[seat], after.chances[seat], proved)
        costly = mistake.before - mistake.after >= (_LEAST_LOSS_ALONE if alone else _LEAST_LOSS)
        if costly and (alone or seat not in view.winners) and move.partition("^")[0] != here.best:
            mistakes.append(mistake)
    return max(
        mistakes, key=lambda mistake: (mistake.before - mistake.after, mistake.proved, mistake.ply), default=None
    )
