"""Advice in Angles. A reason is a plain fact that is counted on the board, whatever the search believes."""

import random
from collections import Counter
from collections.abc import Iterable

from teeter.angles import AnglesView
from teeter.angles.geometry import CARDS, numbers, perfect_score, placements
from teeter.angles.tower import Tower, places
from teeter.bots import medium, search
from teeter.bots.assessment import Outlook
from teeter.bots.coach.advice import Advice, Adviser, Reason, result

_FEW_PLACES = 3


def advise(view: AnglesView, level: Adviser, rng: random.Random) -> Advice:
    perfect = perfect_score(view._position.floors)
    if view.over:
        return Advice((len(view._position.tower) / perfect,), True) if len(view.players) == 1 else result(view)
    if level == "medium":
        return _estimate(view, rng)
    found = search.assess(view, level, rng)
    if isinstance(found, Outlook):
        return Advice((found.blocks / perfect,), found.proved, found.best, _reason_alone(view, found), found)
    return Advice(found.chances, found.proved, found.best, reason(view, found.best))


def _estimate(view: AnglesView, rng: random.Random) -> Advice:
    best, chances, _ = medium.assess(view, rng)
    outlook = None
    if len(view.players) == 1:
        perfect = perfect_score(view._position.floors)
        most = min(len(view._position.tower) + view._position.hands[0].size, perfect)
        outlook = Outlook(best, round(chances[0] * perfect), most, False)
    return Advice(chances, False, best, reason(view, best), outlook)


def reason(view: AnglesView, move: str) -> Reason:
    assert view.to_move is not None
    hands, before, floors = view._position.hands, view._position.tower, view._position.floors
    after, card = (*before, numbers()[move]), move[:2]
    unplayed = set(CARDS) - {played[:2] for played in (*view.moves, move)}
    if len(hands) > 1 and not places(after, unplayed, floors):
        return Reason("ends-game", {})
    if len(view.legal_moves()) == 1:
        return Reason("only-move", {})
    rivals = [seat % len(hands) for seat in range(view.to_move + 1, view.to_move + len(hands))]
    theirs = {
        seat: (_places(before, hands[seat].cards, floors), _places(after, hands[seat].cards, floors))
        for seat in rivals
        if not hands[seat].out
    }
    for seat, (had, has) in theirs.items():
        if shut := had.keys() - has.keys():
            return Reason("angles-shuts", {"seat": seat, "count": len(shut)})
    # With a pile, the cards below the top one are known only as a set, and only to a player alone.
    own = unplayed if len(hands) == 1 else set(hands[view.to_move].cards) - {card}
    had_own, has_own = _places(before, {*own, card}, floors), _places(after, own, floors)
    if opened := has_own.keys() - had_own.keys():
        return Reason("angles-opens", {"count": len(opened)})
    if had_own[card] <= _FEW_PLACES and view.options["hand"] == "spread":
        return Reason("angles-scarce", {"count": had_own[card]})
    for seat, (had, has) in theirs.items():
        if has.total() < had.total():
            return Reason("angles-narrows", {"seat": seat, "before": had.total(), "after": has.total()})
    return Reason("angles-keeps", {"count": len(has_own)}) if has_own else Reason("angles-plain", {})


def _reason_alone(view: AnglesView, outlook: Outlook) -> Reason:
    if view.options["hand"] == "pile":
        return reason(view, outlook.best)
    if outlook.blocks == perfect_score(view._position.floors):
        return Reason("angles-perfect", {})
    return Reason("angles-most", {"count": round(outlook.blocks)})


def _places(tower: Tower, cards: Iterable[str], floors: int) -> Counter[str]:
    """How many places each card has, if it has any."""
    return Counter(placements()[number].card for number in places(tower, cards, floors))
