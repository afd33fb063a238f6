"""`view.sample`: a game that fits the view, drawn evenly, whatever is really hidden."""

import pickle
import random
from collections import Counter
from io import BytesIO
from itertools import permutations, product

import pytest

import teeter


def played(seed, players, stuck):
    """Every position of a random game with piles, in which about one move in eight is a miss."""
    rng = random.Random(seed)
    games = [teeter.new("angles", players=players, hand="pile", stuck=stuck, seed=seed)]
    while not (game := games[-1]).over:
        move = rng.choice(game.legal_moves())
        if rng.random() < 1 / 8:
            other = rng.choice(["NE", "EN", "SW", "WS"])
            try:
                games.append(game.play(f"{move}={other}"))
                continue
            except teeter.IllegalMove:
                pass
        games.append(game.play(move))
    return games


def shown(game):
    view = game.view(None)
    return view.board(), view.moves, view.movers, view.to_move, view.winners, view.end, view.legal_moves()


def hands(game):
    return tuple(map(tuple, game.record()["setup"]["hands"]))


def fits(deal, games):
    """Whether this deal shows the same as the real one, at every move."""
    record = games[0].record()
    game = teeter.load(record | {"setup": {"hands": list(map(list, deal))}})
    for real in games:
        if real.moves:
            game = game.play(real.moves[-1])
        if shown(game) != shown(real):
            return False
    return True


def unseen_places(games):
    """The seat and depth of each card that has never been shown."""
    boards = [game.view(None).board() for game in games]
    seen = {card for board in boards for hand in board["hands"] for card in hand["cards"] + hand["bottom"]}
    seen |= {passed["card"] for board in boards for passed in board["passes"]}
    deal = hands(games[0])
    return [(seat, depth) for seat, pile in enumerate(deal) for depth, card in enumerate(pile) if card not in seen]


def every_deal(games):
    deal, places = hands(games[0]), unseen_places(games)
    for order in permutations(deal[seat][depth] for seat, depth in places):
        moved = dict(zip(places, order, strict=True))
        yield tuple(tuple(moved.get((s, d), card) for d, card in enumerate(pile)) for s, pile in enumerate(deal))


@pytest.mark.parametrize(("name", "options"), [("angles", {}), ("stacko", {}), ("stacko", {"mode": "hands"})])
def test_with_nothing_hidden_it_is_the_real_game(name, options):
    game = teeter.new(name, players=3, seed=1, **options)
    for _ in range(4):
        game = game.play(next(move for move in game.legal_moves() if "!" not in move))
    for real in game, game.resign(1):
        guess = pickle.loads(pickle.dumps(real.view(0))).sample(5)
        assert guess == real == teeter.load(guess.record())


@pytest.mark.parametrize(("players", "stuck", "seed"), list(product([1, 2, 3, 4], ["pass", "out"], range(2))))
def test_a_sample_fits_and_owes_nothing_to_the_real_deal(players, stuck, seed):
    games = played(seed, players, stuck)
    for ply, game in enumerate(games):
        guess = game.view(0).sample(ply)
        assert fits(hands(guess), games[: ply + 1])
        assert shown(teeter.load(guess.record())) == shown(game)
        assert guess.view(0).sample(99) == game.view(0).sample(99) == games[-1].at(ply).view(None).sample(99)
        assert written(guess.view(0)) == written(game.view(0))


def written(view):
    """The pickled view. Without the memo, equal values give equal bytes."""
    pickler = pickle.Pickler(file := BytesIO())
    pickler.fast = True
    pickler.dump(view)
    return file.getvalue()


def test_seeds_differ_and_a_resignation_is_kept():
    game = played(0, 2, "pass")[3].resign(0, "forfeit")
    assert len({hands(game.view(1).sample(seed)) for seed in range(20)}) == 20
    assert shown(game.view(1).sample()) == shown(game)
    with pytest.raises(teeter.BadArgument):
        game.view(1).sample("one")


@pytest.mark.parametrize(
    ("players", "stuck", "seed", "ply", "fit"),
    [
        pytest.param(2, "pass", 0, 15, 24, id="any deal fits"),
        pytest.param(2, "out", 0, 15, 20, id="a seat stayed in"),
        pytest.param(2, "out", 20, 16, 6, id="a seat went out"),
        pytest.param(4, "out", 9, 16, 12, id="the game ended"),
    ],
)
def test_every_deal_that_fits_is_equally_likely(players, stuck, seed, ply, fit):
    games = played(seed, players, stuck)[: ply + 1]
    fitting = {deal for deal in every_deal(games) if fits(deal, games)}
    assert len(fitting) == fit
    view, each = games[-1].view(None), 25
    drawn = Counter(hands(view.sample(seed)) for seed in range(each * len(fitting)))
    assert drawn.keys() == fitting
    chi_squared, freedom = sum((count - each) ** 2 / each for count in drawn.values()), len(fitting) - 1
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5
