import copy
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import permutations

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts, minimax

import teeter
from teeter.envs import encoding_for
from teeter.envs.openspiel import to_game, to_state
from tests.library.samples import angles, forces_win, play_out

GAMES = [
    f"teeter_angles(players={players},hand={hand},stuck={stuck})"
    for players in range(1, 5)
    for hand in ("spread", "pile")
    for stuck in ("pass", "out")
] + [
    "teeter_angles(players=2,floors=4)",
    "teeter_angles(players=3,hand=pile,stuck=out,floors=3)",
    "teeter_stacko",
    "teeter_stacko(deal=R1 G2 B3 Y1 W GS R4 B2 YD)",
    "teeter_stacko(match=off,deal=R1 G2 B3 Y1 W GS)",
    "teeter_stacko(players=3,match=symbols,levels=2)",
    "teeter_stacko(players=10,match=off,levels=18)",
]


def advance(state, rng, moves=100):
    while not state.is_terminal() and (moves or state.is_chance_node()):
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            moves -= 1
    return state


@pytest.mark.parametrize("name", GAMES)
def test_conformance(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", [name for name in GAMES if "pile" in name or "2" in name or "stacko" in name])
def test_a_play_through_is_a_game_by_the_rules(name):
    rng, spiel = random.Random(0), pyspiel.load_game(name)
    for _ in range(4):
        state, seen = advance(spiel.new_initial_state(), rng, 0), []
        while not state.is_terminal():
            seen.append((state.current_player(), state.legal_actions(), state.observation_tensor(0)))
            advance(state, rng, 1)
        end = teeter.load(state._node.game.record())
        game, encoding = end.at(0), encoding_for(end)
        for move, expected in zip(end.moves, seen, strict=True):
            actions = sorted(map(encoding.action, game.legal_moves()))
            assert (game.to_move, actions, encoding.observe(game, 0).tolist()) == expected
            game = game.play(move)
        assert game.over
        assert [seat for seat, total in enumerate(state.returns()) if total > 0] == game.winners


def test_floors_is_named_only_in_a_short_game():
    assert str(pyspiel.load_game("teeter_angles(floors=6)")) == str(pyspiel.load_game("teeter_angles"))
    assert "floors" not in str(pyspiel.load_game("teeter_angles"))
    short = pyspiel.load_game(str(pyspiel.load_game("teeter_angles(players=1,floors=3)")))
    assert short.max_utility() == 12
    assert advance(short.new_initial_state(), random.Random(0))._node.game.options["floors"] == "3"


def test_the_deal_has_the_set_s_odds():
    state = pyspiel.load_game("teeter_stacko").new_initial_state()
    state.apply_action(state.string_to_action("W"))
    odds = {state.action_to_string(action): chance * 44 for action, chance in state.chance_outcomes()}
    assert odds == pytest.approx({colour + mark: 1 + mark.isdigit() for colour in "RYGB" for mark in "1234DRS"})


def outcomes(state, chance=1.0):
    if not state.is_chance_node():
        return Counter({tuple(state.observation_tensor(0)): chance})
    return sum((outcomes(state.child(action), chance * p) for action, p in state.chance_outcomes()), Counter())


@pytest.mark.parametrize("players", [2, 3, 4])
def test_draws_have_the_odds_of_a_deal_made_at_the_start(players):
    """Tries every order of the last unseen cards, and keeps those that would have shown the same."""
    spiel, compared, told = pyspiel.load_game(f"teeter_angles(players={players},hand=pile,stuck=out)"), 0, 0
    for seed in range(40):
        rng = random.Random(seed)
        state = advance(spiel.new_initial_state(), rng, 0)
        while not state.is_terminal() and len(state._node.unseen.cards) > 4:
            advance(state, rng, 1)
        node = state._node
        if state.is_terminal() or len(node.unseen.cards) < 3 or not (node.unseen.lacks or node.unseen.holds):
            continue
        record, action, expected = node.game.record(), state.legal_actions()[0], Counter()
        encoding, shown = encoding_for(node.game), [node.game.at(ply) for ply in range(len(node.game.moves) + 1)]
        for order in map(iter, permutations(sorted(node.unseen.cards))):
            hands = [[*top, *(next(order) for _ in range(24 // players - len(top)))] for top in node.drawn]
            game = teeter.load(record | {"setup": {"hands": hands}, "moves": []})
            for known, move in zip(shown, [*record["moves"], encoding.move(action)], strict=True):
                if game.view(0)._position != known.view(0)._position:
                    break
                game = game.play(move)
            else:
                expected[tuple(encoding.observe(game, 0).tolist())] += 1
        odds = {seen: count / expected.total() for seen, count in expected.items()}
        assert outcomes(state.child(action)) == pytest.approx(odds)
        compared, told = compared + 1, told + (len(odds) > 1)
        if compared >= 3 and told:
            return
    pytest.fail("Too few positions were compared.")


def test_only_the_top_cards_are_drawn_before_the_first_move():
    state = pyspiel.load_game("teeter_angles(hand=pile)").new_initial_state()
    for card in ("ND", "EN", "NE"):
        state.apply_action(state.string_to_action(card))
    assert (state.current_player(), state.information_state_string()) == (1, "P2 knows: ND, EN, NE")
    assert "Under P1's pile: ND" in state.observation_string()
    state.apply_action(state.legal_actions()[0])
    assert [chance for _, chance in state.chance_outcomes()] == [1 / 21] * 21


def test_openspiel_s_searches_run():
    rng, chance = np.random.RandomState(0), random.Random(0)
    for name in ("teeter_stacko(players=3)", "teeter_angles(players=1)", "teeter_angles(hand=pile,stuck=out)"):
        game = pyspiel.load_game(name)
        state = advance(game.new_initial_state(), chance, 12 * ("angles" in name))
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        bots = [mcts.MCTSBot(game, 2, 10, evaluator, random_state=rng)]
        if "pile" in name:
            bots.append(ismcts.ISMCTSBot(game, evaluator, 2, 10, random_state=rng))
        for bot in bots:
            assert bot.step(state) in state.legal_actions()


def test_bad_input_is_named_and_changes_nothing():
    with pytest.raises(teeter.BadArgument, match="Use the mode “steady”"):
        pyspiel.load_game("teeter_stacko(mode=hands)")
    with pytest.raises(teeter.BadArgument, match="players"):
        pyspiel.load_game("teeter_angles(players=5)")
    state = pyspiel.load_game("teeter_angles").new_initial_state()
    with pytest.raises(teeter.BadArgument, match="Chance cannot give 24"):
        state.apply_action(24)
    before = str(advance(state, random.Random(0), 0)), state.history()
    with pytest.raises(teeter.BadArgument, match="from 0 to 991"):
        state.apply_action(992)
    with pytest.raises(teeter.IllegalMove):
        state.apply_action(state.legal_actions_mask().index(0))
    assert (str(state), state.history()) == before


def test_copies_go_on_identically_here_and_in_another_process():
    game = pyspiel.load_game("teeter_angles(players=3,hand=pile,stuck=out)")
    state = advance(game.new_initial_state(), random.Random(0), 6)
    stored, written = pickle.dumps(state), pyspiel.serialize_game_and_state(game, state)
    copies = [state.clone(), copy.deepcopy(state), pickle.loads(stored), pyspiel.deserialize_game_and_state(written)[1]]
    expected = advance(state, random.Random(1)).information_state_string(0)
    assert [advance(other, random.Random(1)).information_state_string(0) for other in copies] == [expected] * 4
    script = """
import pickle, random, runpy, sys
state = pickle.load(sys.stdin.buffer)
print(runpy.run_path(sys.argv[1])["advance"](state, random.Random(1)).information_state_string(0))
"""
    done = subprocess.run([sys.executable, "-c", script, __file__], input=stored, capture_output=True, check=True)
    assert done.stdout.decode().strip() == expected


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("stacko", 3, {"levels": 4, "match": "symbols"}),
        ("stacko", 2, {"levels": 18, "match": "off"}),
        ("angles", 2, {"floors": 3}),
        ("angles", 2, {"hand": "pile"}),
        ("angles", 4, {"hand": "pile", "stuck": "out"}),
    ],
)
def test_a_game_becomes_a_state_and_comes_back(name, players, options):
    end = play_out(teeter.new(name, players, 3, **options), teeter.bot("random", seed=0))
    for game in end.at(0), end.at(len(end.moves) - 2), end:
        state = to_state(game)
        assert sorted(map(state.action_to_string, state.legal_actions())) == game.legal_moves()
        back = to_game(pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(state.get_game(), state))[1])
        assert (back.moves, back.view(0).board()) == (game.moves, game.view(0).board())
        assert to_state(game.view(0).sample(1)).history() == state.history()
        assert game.hidden or back == game


@pytest.mark.parametrize("seed", range(8))
def test_alpha_beta_agrees_with_plain_minimax(seed):
    game = teeter.new("stacko", 2, seed, levels=3)
    if seed % 2:
        end = play_out(teeter.new("angles", 2, seed, floors=3), teeter.bot("random", seed=0))
        game = end.at(len(end.moves) - 2)
    state = to_state(game)
    value, action = minimax.alpha_beta_search(state.get_game(), state)
    assert value == (1 if forces_win(game, game.to_move) else -1)
    assert forces_win(game.play(state.action_to_string(action)), game.to_move) == (value > 0)


def test_what_cannot_be_dealt_or_converted_is_named():
    for name, words in [
        ("teeter_stacko(deal=R1 R2 R3 R4)", "Level 2 must be three blocks"),
        ("teeter_angles(deal=ES NU)", "cards in each: 12"),
        ("teeter_angles(hand=pile,deal=ES)", "order of the piles"),
    ]:
        with pytest.raises(teeter.BadArgument, match=words):
            pyspiel.load_game(name)
    game = teeter.new("stacko")
    for convert, thing, words in [
        (to_state, game.view(0), "needs a game"),
        (to_state, game.resign(0), "resigning"),
        (to_state, teeter.new("stacko", mode="hands"), "steady"),
        (to_state, angles("NE@a1.1=EN"), "NE@a1.1=EN"),
        (to_game, game, "needs a state"),
        (to_game, pyspiel.load_game("teeter_stacko").new_initial_state(), "Chance is to act"),
    ]:
        with pytest.raises(teeter.BadArgument, match=words):
            convert(thing)
