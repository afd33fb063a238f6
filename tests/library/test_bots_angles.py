"""The searching levels for Angles, against plain searches over the public API."""

import random
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, permutations

import pytest

import teeter
from benchmarks.uct_angles import plain_uct
from teeter.angles import AnglesGame
from teeter.angles.geometry import CARDS, move_names
from teeter.angles.notation import parse
from teeter.angles.public import public
from teeter.bots.angles.search import assess, halving, multiplayer, one_player
from teeter.bots.angles.search.playout import take_turn
from teeter.bots.angles.solver.stack import NONE, OUT, SEAT, TOP, new_stack, place
from teeter.bots.angles.solver.table import table_for
from teeter.jit import threads
from teeter.jit.compiling import compiled
from teeter.jit.generators import new_xorshift
from tests.library.samples import forces_win
from tests.library.test_solver_angles import EVERY_OPTION, blocks, late, most_blocks, winner


def judge(game, level, seed=0):
    return assess(game.view(game.to_move), level, random.Random(seed))


@EVERY_OPTION
@pytest.mark.parametrize("players", [2, 3, 4])
def test_moves_are_legal_and_proofs_are_true(players, options):
    proofs = 0
    for seed in range(6):
        for before_end in 9, 2, 1:
            game = late(players, seed, options, before_end)
            best, chances, proved = judge(game, "hard", seed)
            assert best in game.legal_moves()
            assert len(chances) == players
            assert sum(chances) == pytest.approx(1)
            assert (chances[game.to_move] in (0, 1)) == proved
            if proved and chances[game.to_move]:
                assert forces_win(game.play(best), game.to_move)
            elif proved:
                assert not forces_win(game, game.to_move)
            proofs += proved
    assert proofs


@compiled
def next_turn(stack, height, generator):
    return take_turn(stack, height, generator, 1)


@EVERY_OPTION
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_playouts_pass_the_turn_as_the_rules_do(players, options):
    passes = set()
    for seed in range(12):
        game, generator = teeter.new("angles", players, seed, **options), new_xorshift(random.Random(seed))
        stack, move = new_stack(game._position, table_for(1000)), move_names().index(game.legal_moves()[0])
        while move != NONE:
            place(stack, len(game.moves), move)
            game = game.play(move_names()[move])
            move = next_turn(stack, len(game.moves), generator)
            frame, hands = stack.frames[len(game.moves)], game._position.hands
            assert (move == NONE) == game.over
            assert frame[SEAT] == (game.winners[0] if game.over else game.to_move)
            passes |= {passed.why for passed in game._position.passes}
            for seat, hand in enumerate(() if game.over else hands):
                assert frame[OUT] >> seat & 1 == hand.out
                if options["hand"] == "pile" and hand.cards:
                    assert CARDS[frame[TOP + seat]] == hand.cards[0]
    assert ("to-bottom" in passes) == (options["hand"] == "pile")
    assert ("out" in passes) == (options["stuck"] == "out" and players > 1)


@pytest.mark.parametrize("stuck", ["pass", "out"])
def test_expert_plays_late_two_player_games_perfectly(stuck):
    for seed in range(8):
        game = late(2, seed, {"stuck": stuck}, 3)
        best, chances, _ = judge(game, "expert")
        assert chances[winner(game)] > 0.98
        assert winner(game.play(best)) == winner(game)


def every_order(game):
    """The game's position with each order of the cards that nobody has seen."""
    position = game._position
    cards = [card for hand in position.hands for card in hand.cards[1 : len(hand.cards) - hand.seen]]
    for order in permutations(cards):
        swap = dict(zip(cards, order, strict=True))
        hands = [hand._replace(cards=tuple(swap.get(card, card) for card in hand.cards)) for hand in position.hands]
        yield position._replace(hands=tuple(hands))


def wins_after(positions, move, seat):
    """In how many of these positions, which look alike, the seat wins with best play. This is plain expectiminimax."""
    alike, wins = defaultdict(list), 0
    for position in positions:
        after = position.play(parse(move))
        alike[public(after)].append(after)
    for seen, group in alike.items():
        if seen.to_move is None:
            wins += len(group) * (seat in seen.won)
        else:
            wins += (max if seen.to_move == seat else min)(wins_after(group, reply, seat) for reply in seen.legal)
    return wins


def test_expert_knows_the_odds_of_late_games_with_piles():
    gambles = 0
    for seed in range(0, 120, 2):
        game = late(2, seed, {"hand": "pile"}, 3)
        positions = list(islice(every_order(game), 121))
        if len(positions) > 120 or len(game.legal_moves()) == 1:
            continue
        odds = {move: wins_after(positions, move, game.to_move) / len(positions) for move in game.legal_moves()}
        best, chances, _ = judge(game, "expert")
        assert odds[best] == pytest.approx(max(odds.values()), abs=0.02)
        assert chances[game.to_move] == pytest.approx(odds[best], abs=0.05)
        gambles += 0 < odds[best] < 1 and min(odds.values()) < odds[best]
    assert gambles >= 3


def test_a_guessed_tie_is_no_proof(monkeypatch):
    game = late(2, 0, {}, 3)
    assert judge(game, "expert").proved
    monkeypatch.setattr(multiplayer, "_MAX_EXACT_TIES", -1)
    _, chances, proved = judge(game, "expert")
    assert not proved
    assert 0 < min(chances) < 0.02


@pytest.mark.parametrize("players", [1, 2, 4])
def test_the_hidden_order_changes_nothing(players):
    options = AnglesGame._read_options({"hand": "pile"})
    piles = [CARDS[seat::players] for seat in range(players)]
    others = [pile[:1] + piles[seat - 1][:0:-1] for seat, pile in enumerate(piles)]
    games = [AnglesGame(tuple("abcd"[:players]), options, tuple(hands)) for hands in (piles, others)]
    assert judge(games[0], "hard") == judge(games[1], "hard")


def test_a_seed_gives_one_answer_on_any_cores_and_from_many_threads(monkeypatch):
    games = [late(2, 2, {}, 9), late(2, 4, {}, 5), late(3, 2, {"hand": "pile"}, 8), late(1, 2, {}, 8)]
    answers = []
    for cores in 1, 5:
        for module in threads, halving:
            monkeypatch.setattr(module, "thread_count", lambda cores=cores: cores)
        with ThreadPoolExecutor(cores) as pool:
            answers.append(list(pool.map(judge, games, ["hard"] * len(games))))
    assert answers[0] == answers[1]


@EVERY_OPTION
@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_outlook_alone_holds_the_truth(level, options):
    for seed in range(4):
        game = late(1, seed, options, 2)
        outlook, truth = judge(game, level), most_blocks(game, {})
        assert outlook.best in game.legal_moves()
        assert blocks(game) < outlook.blocks <= outlook.most
        assert truth <= outlook.most <= min(23, 4 * options["floors"])
        if outlook.proved:
            assert outlook.blocks == outlook.most == most_blocks(game.play(outlook.best), {})
        assert outlook.proved or level == "hard" or options["hand"] == "pile"


def test_expert_builds_a_different_perfect_tower_for_each_seed_with_no_memory():
    towers = set()
    for seed in range(3):
        game = teeter.new("angles", 1, 0)
        while not game.over:
            one_player._repeatable_search.cache_clear()
            outlook = judge(game, "expert", 100 * seed + len(game.moves))
            assert outlook[1:] == (24, 24, True)
            game = game.play(outlook.best)
        assert len(game.moves) == 24
        towers.add(frozenset(game.moves))
    assert len(towers) == 3


def test_expert_keeps_its_perfect_tower_when_every_later_search_fails(monkeypatch):
    find = one_player._find_perfect
    monkeypatch.setattr(one_player, "_repeatable_search", lambda *key: one_player._find_perfect(*key, 0, 400))
    monkeypatch.setattr(
        one_player, "_find_perfect", lambda tower, *rest: one_player._Verdict(None, False) if tower else find((), *rest)
    )
    game = teeter.new("angles", 1, 0)
    while not game.over:
        game = game.play(judge(game, "expert", len(game.moves)).best)
    assert len(game.moves) == 24


def test_hard_does_not_deny_a_perfect_tower_that_is_still_possible():
    game = teeter.new("angles", 1, 0)
    while not game.over:
        assert judge(game, "hard").most == 24
        game = game.play(judge(game, "expert").best)


def test_plain_uct_finds_late_wins():
    games = [late(2, seed, {}, 2) for seed in range(0, 24, 2)]
    won = [game for game in games if winner(game) == game.to_move]
    assert won
    for game in won:
        assert winner(game.play(plain_uct(game.view(0), 3000, random.Random(0)))) == game.to_move
