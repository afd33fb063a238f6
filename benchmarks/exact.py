"""Whether every shortcut is exact: the kernel and the solver's stack against the SciPy reference."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

import teeter
from benchmarks import reference
from teeter.angles import AnglesGame, kernel
from teeter.angles.geometry import CARDS, move_names, numbers
from teeter.angles.kernel import balance, incremental, simplex
from teeter.angles.kernel.tables import HALF_CONTACT
from teeter.angles.rules import Hand, Position
from teeter.angles.tower import Tower
from teeter.bots.angles.solver import stack
from teeter.bots.angles.solver.table import new_table
from teeter.jit.compiling import Ints, compiled

CANDIDATES = 100_000
SHARE = 1 / 50  # Of the positions, beside those at a tie or one move from it.
TIE_INSET = 0.050001  # A tower that stands, but not on contacts this little smaller, is tied.
_SHOWN = 5


def measure(seed: int) -> dict[str, object]:
    comparison, by_players, tallest = Comparison(), Counter[int](), 0
    counts = comparison.counts
    for position in _positions(random.Random(seed)):
        comparison.add(position.tower, [card for hand in position.hands for card in hand.cards])
        by_players[len(position.hands)] += 1
        tallest = max(tallest, len(position.tower))
        if counts["candidates"] >= CANDIDATES:
            break
    return {
        "positions": by_players.total(),
        "positions_by_players": dict(sorted(by_players.items())),
        "most_blocks": tallest,
        **counts,
        "disagreements": len(comparison.disagreements),
        "first_disagreements": comparison.disagreements[:_SHOWN],
        # A run that met no tie or no lift has not shown what it is for.
        "met": not comparison.disagreements and all(counts.values()),
    }


class Comparison:
    """The basis cache, the stack and its table are kept from one position to the next, as they are in a search."""

    def __init__(self) -> None:
        self.counts = dict.fromkeys(("candidates", "fall", "need_lift", "no_way_in", "ties", "new_ties"), 0)
        self.disagreements: list[str] = []
        self._bases = incremental.new_basis_cache()
        self._stack = stack.new_stack(_solo((), CARDS), new_table(12))

    def add(self, tower: Tower, cards: Sequence[str]) -> None:
        """Compares every free, supported placement of these cards."""
        blocks = [move_names()[number] for number in tower]
        tied = not reference.balances(blocks, TIE_INSET)
        legal = {
            numbers()[block] for block in reference.candidates(blocks, cards) if self._judge(tower, blocks, block, tied)
        }
        bits = sum(1 << CARDS.index(card) for card in cards)
        stack.set_up(self._stack, _solo(tower, cards))
        searched = _searched(self._stack, len(tower), bits).tolist()
        for path, found in ("legal", kernel.legal(tower, bits)), ("stack", searched):
            for number in legal.symmetric_difference(found):
                self._disagree(path, blocks, move_names()[number])

    def _judge(self, tower: Tower, blocks: list[str], block: str, tied: bool) -> bool:
        """Compares a candidate's balance and lifts, and says if the reference finds it legal."""
        number, stands = numbers()[block], reference.balances([*blocks, block])
        self.counts["candidates"] += 1
        if (kernel.tipping((*tower, number)) == simplex.STANDS) != stands:
            self._disagree("tipping", blocks, block)
        if stands_incrementally(self._bases, np.array((*tower, number), np.int64)) != stands:
            self._disagree("incremental", blocks, block)
        if not stands:
            self.counts["fall"] += 1
            return False
        if not reference.balances([*blocks, block], TIE_INSET):
            self.counts["ties"] += 1
            self.counts["new_ties"] += not tied
        if reference.slides(block, blocks):
            return True
        lifts = sum(reference.lift_works(blocks, block, lifted) << index for index, lifted in enumerate(blocks))
        self.counts["need_lift" if lifts else "no_way_in"] += 1
        if kernel.lifts(tower, number) != lifts:
            self._disagree("lifts", blocks, block)
        return lifts != 0

    def _disagree(self, path: str, blocks: list[str], block: str) -> None:
        self.disagreements.append(f"{path}: {block} on {' '.join(blocks)}")


def _positions(rng: random.Random) -> Iterator[Position]:
    """Positions of random games, no tower twice. Ties are rare, so a game makes one when it first can."""
    seen: set[frozenset[int]] = {frozenset()}
    while True:
        options = {option: rng.choice(AnglesGame._OPTIONS[option]) for option in ("hand", "stuck")}
        game = teeter.new("angles", rng.choice(AnglesGame._PLAYERS), rng.getrandbits(64), **options)
        while legal := game.legal_moves():
            assert isinstance(game, AnglesGame)
            tower = game._position.tower
            tied = _close(tower)
            ties = [] if tied else [move for move in legal if _close((*tower, numbers()[move]))]
            if (tied or ties or rng.random() < SHARE) and frozenset(tower) not in seen:
                seen.add(frozenset(tower))
                yield game._position
            game = game.play(rng.choice(ties or legal))


def _solo(tower: Tower, cards: Sequence[str]) -> Position:
    return Position(pile=False, stuck_is_out=False, hands=(Hand(tuple(cards)),), tower=tower, to_move=0)


def _close(tower: Tower) -> bool:
    """Whether a standing tower is too near a tie for floating point. It only steers: the reference counts the ties."""
    return _falls_on_smaller(len(tower), all_contacts(tower))


def all_contacts(tower: Sequence[int]) -> Ints:
    base = balance.new_base(np.array(tower, np.int64))
    return base.contacts[: base.own_contacts]


@compiled
def _falls_on_smaller(blocks: int, contacts: Ints) -> bool:
    rows, basis = np.empty((3 * blocks, 1 + 3 * blocks)), np.empty(3 * blocks, np.int64)
    simplex.extend(rows, basis, 0, blocks)
    return simplex.solve(rows, basis, blocks, contacts, HALF_CONTACT - balance.MARGIN) != simplex.STANDS


@compiled
def stands_incrementally(bases: incremental.BasisCache, tower: Ints) -> bool:
    return incremental.tipping(bases, tower, len(tower), np.full(1, incremental.ALL_TIES)) == 0


@compiled
def _searched(path: stack.Stack, height: int, cards: int) -> Ints:
    """The moves that a search would play."""
    found, count = np.empty(stack.list_candidates(path, height, cards), np.int64), 0
    for _ in range(len(found)):
        found[count] = stack.next_move(path, height)
        if found[count] != stack.NONE:
            count += 1
    return found[:count]
