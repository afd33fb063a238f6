"""The compiled kernel against the plain SciPy reference."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import reference
from benchmarks.exact import Comparison, all_contacts
from teeter.angles import kernel
from teeter.angles.geometry import CARDS, move_cards, move_names, numbers
from teeter.angles.kernel import certificate, exact, simplex
from teeter.angles.kernel.tables import HALF_CONTACT
from tests.library.samples import DATA

ALL_CARDS = 2**24 - 1
TIE = ["NE@b2.1", "EU@b2.2", "DW@c4.3", "SW@b4.4"]


def quick(examples):
    return settings(max_examples=examples, deadline=None, derandomize=True, database=None)


def numbered(tower):
    return [numbers()[block] for block in tower]


def contacts(tower):
    return all_contacts(numbered(tower))


def proved(tower, half=HALF_CONTACT):
    """Whether the basis that floating point finds on contacts of this size proves that the tower stands."""
    blocks = len(tower)
    rows, basis = np.empty((3 * blocks, 1 + 3 * blocks)), np.empty(3 * blocks, np.int64)
    simplex.extend(rows, basis, 0, blocks)
    simplex.solve(rows, basis, blocks, contacts(tower), half)
    return certificate.proves_standing(rows, basis, blocks, contacts(tower))


@st.composite
def towers(draw, start=()):
    """Towers built move by move. A card may come twice, as it can through a miss."""
    tower, rng = numbered(start), draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 20))):
        if legal := kernel.legal(tower, ALL_CARDS):
            tower.append(rng.choice(legal))
    return [move_names()[block] for block in tower]


@quick(40)
@given(towers() | towers(TIE), st.sets(st.sampled_from(CARDS), min_size=3, max_size=6))
def test_legal_moves(tower, cards):
    found = kernel.legal(numbered(tower), sum(1 << CARDS.index(card) for card in cards))
    assert [move_names()[block] for block in found] == reference.legal_moves(tower, cards)


@quick(30)
@given(towers() | towers(TIE), st.randoms(use_true_random=True))
def test_each_solver_gives_the_references_verdict(tower, rng):
    candidates = reference.candidates(tower, CARDS)
    for block in rng.sample(candidates, min(8, len(candidates))):
        trial = [*tower, block]
        stands = reference.balances(trial)
        assert (kernel.tipping(numbered(trial)) == 0) == stands
        assert (exact.solve_exactly(len(trial), contacts(trial)) == 0) == stands
    assert exact.solve_unbounded(len(tower), contacts(tower)) == 0


@quick(30)
@given(towers(), st.randoms(use_true_random=True))
def test_lifts(tower, rng):
    legal = kernel.legal(numbered(tower), ALL_CARDS)
    for number in rng.sample(legal, min(2, len(legal))):
        works = [reference.lift_works(tower, move_names()[number], lifted) for lifted in tower]
        assert kernel.lifts(numbered(tower), number) == sum(ok << index for index, ok in enumerate(works))


def test_an_exact_tie_stands():
    assert reference.balances(TIE)
    assert not reference.balances(TIE, inset=0.050001)
    assert kernel.tipping(numbered(TIE)) == 0


def test_the_certificate_settles_ties():
    slow = [*json.loads((DATA / "slow-tie.json").read_text())["moves"], "NE@a2.5"]
    assert not reference.balances(slow, inset=0.050001)
    assert proved(TIE)
    assert proved(slow)


@quick(15)
@given(towers() | towers(TIE), st.randoms(use_true_random=True))
def test_no_basis_proves_that_a_falling_tower_stands(tower, rng):
    tower = tower[:10]
    falling = [block for block in reference.candidates(tower, CARDS) if kernel.tipping(numbered([*tower, block]))]
    for block in rng.sample(falling, min(3, len(falling))):
        assert not any(proved([*tower, block], half) for half in (HALF_CONTACT, 10, 40))


@quick(40)
@given(towers() | towers(TIE), st.integers(0, ALL_CARDS))
def test_stopping_early_finds_the_same_cards(tower, cards):
    legal, examples = kernel.legal(numbered(tower), cards), kernel.examples(numbered(tower), cards)
    assert set(examples) <= set(legal)
    assert [move_cards()[number] for number in examples] == sorted({move_cards()[number] for number in legal})
    assert kernel.has_place(numbered(tower), cards) == bool(legal)


@pytest.mark.parametrize(("last", "stands"), [("DN@b2.6", True), ("DS@b2.6", False)])
def test_numbers_that_outgrow_int64(last, stands):
    tower = ["ES@a4.1", "NE@a2.2", "UW@b1.1", "NW@d1.1", "WS@d4.2", "SE@b4.3", last]
    assert reference.balances(tower) == stands
    assert (exact.solve_exactly(len(tower), contacts(tower)) == 0) == stands


@quick(25)
@given(towers(), st.randoms(use_true_random=True))
def test_blands_rule_alone_gives_the_same_verdict(tower, rng):
    tower = tower[:8]
    trial = [*tower, rng.choice(reference.candidates(tower, CARDS))]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exact, "_GREEDY_PIVOTS_PER_ROW", 0)
        assert (exact._solve_in_python(len(trial), contacts(trial)) == 0) == reference.balances(trial)


def test_every_path_agrees_one_move_from_a_tie():
    comparison = Comparison()
    comparison.add(tuple(numbered(TIE[:-1])), ["SW", "UN"])
    assert comparison.disagreements == []
    assert comparison.counts["candidates"] == len(reference.candidates(TIE[:-1], ["SW", "UN"]))
    assert comparison.counts["new_ties"] > 0


def test_the_comparison_notices_a_verdict_that_differs_only_at_a_tie(monkeypatch):
    balances = reference.balances
    monkeypatch.setattr(reference, "balances", lambda tower, inset=0.050001: balances(tower, inset))
    comparison = Comparison()
    comparison.add(tuple(numbered(TIE[:-1])), ["SW"])
    paths = {line.partition(":")[0] for line in comparison.disagreements if TIE[-1] in line}
    assert paths == {"tipping", "incremental", "legal", "stack"}
