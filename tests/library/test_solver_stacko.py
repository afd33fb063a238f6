import random
from collections import Counter

import pytest

import teeter
from teeter.bots import proving
from teeter.bots.stacko import solver as stacko
from teeter.bots.stacko.solver.guessing import STYLES
from teeter.bots.stacko.solver.proof import StackoProof
from teeter.bots.uniform import safe
from teeter.stacko.blocks import FULL_SET

MATCHES = ["standard", "symbols", "off"]
LONG = 600  # Seconds that no test needs.


def wins(game, known):
    """Plain minimax over the public API. It merges only positions with the same faces in the same places."""
    board = game.view(None).board()
    plain = game.options["match"] == "off"
    key = (
        str([[block and (plain or block["face"]) for block in level] for level in board["levels"]]),
        str(board["demand"]),
    )
    if key not in known:
        known[key] = any(move_wins(game, move, known) for move in safe(game.legal_moves()))
    return known[key]


def move_wins(game, move, known):
    after = game.play(move)
    return not after.over and wins(after, known) == (after.to_move == game.to_move)


def playout(game, rng):
    """Every position of a random game but the fallen tower."""
    games = [game]
    while moves := safe(games[-1].legal_moves()):
        games.append(games[-1].play(rng.choice(moves)))
    return games


def from_tower(tower, match="standard", moves=()):
    record = teeter.new("stacko", match=match).record()
    return teeter.load(record | {"setup": {"tower": tower}, "moves": list(moves)})


def check(games):
    values, known = Counter(), {}
    for game in games:
        found = stacko.solve(game, LONG)
        assert found.value == ("win" if wins(game, known) else "loss"), game.record()
        assert found.best in (safe(game.legal_moves()) or game.legal_moves())
        assert move_wins(game, found.best, known) == (found.value == "win"), game.record()
        values[found.value] += 1
    return values


@pytest.mark.parametrize("levels", range(2, 19))
def test_zwicks_theorem(levels):
    first_wins = levels == 2 or (levels >= 4 and levels % 3 != 0)
    found = stacko.solve(teeter.new("stacko", seed=levels, match="off", levels=levels), LONG)
    assert found.value == ("win" if first_wins else "loss")


@pytest.mark.parametrize("match", MATCHES)
def test_small_towers_against_minimax(match):
    rng, values = random.Random(1), Counter()
    for seed in range(12 if match == "off" else 40):
        values += check(playout(teeter.new("stacko", seed=seed, match=match, levels=2 + seed % 2), rng)[-6:])
    assert min(values["win"], values["loss"]) > 15


@pytest.mark.parametrize("match", ["standard", "symbols"])
def test_towers_rich_in_actions_against_minimax(match):
    rng, seen = random.Random(2), Counter()
    for _ in range(80):
        faces = rng.choices(["W", "RD", "GD", "RS", "GS", "RR", "BR", "R1", "G1", "B2"], k=9)
        games = playout(from_tower([" ".join(faces[start : start + 3]) for start in (0, 3, 6)], match), rng)[-5:]
        check(games)
        for game in games:
            board = game.view(None).board()
            seen[board["demand"]["owed"], board["demand"]["lapsed"]] += 1
            seen[board["last"] and board["last"]["effect"]] += 1
    assert all(seen[owed, lapsed] for owed in range(3) for lapsed in (False, True))
    assert all(seen[effect] for effect in ("skip", "reverse", "draw-two", "wild"))


@pytest.mark.parametrize("match", MATCHES)
def test_late_positions_of_the_full_tower_against_minimax(match):
    rng, values = random.Random(3), Counter()
    for seed in range(300):
        games = playout(teeter.new("stacko", seed=seed, match=match), rng)
        values += check(game for game in games[-4:] if spare_blocks(game) <= (3 if match == "off" else 5))
        if values.total() > 60:
            break
    assert min(values["win"], values["loss"]) > 10


def spare_blocks(game):
    board = game.view(None).board()
    return sum(bool(a) + bool(c) for a, b, c in board["levels"][: board["reach"]] if b)


@pytest.mark.parametrize("match", MATCHES)
def test_the_proved_winner_wins_a_whole_game_with_the_best_moves(match):
    rng = random.Random(4)
    for seed in range(5):
        game = teeter.new("stacko", seed=seed, match=match, levels=5)
        winner = 0 if stacko.solve(game, LONG).value == "win" else 1
        while not game.over:
            found = stacko.solve(game, LONG)
            assert found.value == ("win" if game.to_move == winner else "loss")
            game = game.play(
                found.best if game.to_move == winner else teeter.bot("random", rng.getrandbits(32)).choose(game)
            )
        assert game.winners == [winner]


@pytest.mark.parametrize("style", range(len(STYLES)))
def test_every_style_agrees_with_minimax(style):
    rng, known = random.Random(5), {}
    for seed in range(15):
        for game in playout(teeter.new("stacko", seed=seed, levels=3), rng)[-6:]:
            proof = StackoProof(game._position, proving.table_for(1000), style)
            proof.advance(10**6)
            assert proof.value == ("win" if wins(game, known) else "loss")


@pytest.mark.parametrize("seed", range(3))
def test_a_proof_from_the_first_move_beats_a_searching_defender(seed):
    game, defender = teeter.new("stacko", seed=seed), teeter.bot("medium", seed)
    while not game.over:
        game = game.play(defender.choose(game) if game.to_move else stacko.solve(game, None).best)
    assert game.winners == [0]


def test_a_crowded_table_changes_no_value(monkeypatch):
    games = [teeter.new("stacko", seed=seed, levels=4) for seed in range(10)]
    values = [stacko.solve(game, LONG).value for game in games]
    monkeypatch.setattr(proving, "_FIRST_STEPS", 2)
    monkeypatch.setattr(proving, "_LARGE_TABLE", 8)
    monkeypatch.setattr(proving, "_SLICE", 7)
    for seconds in LONG, None:
        assert [stacko.solve(game, seconds).value for game in games] == values


@pytest.mark.parametrize("faces", [FULL_SET[::-1] + FULL_SET[:9], ("W", "R1", "W") * 18])
def test_with_no_time_the_tallest_tower_is_unknown(faces, monkeypatch):
    monkeypatch.setattr(proving, "_FIRST_STEPS", 5)
    game = from_tower([" ".join(faces[start : start + 3]) for start in range(0, 54, 3)])
    found = stacko.solve(game, 0)
    assert found.value == "unknown"
    assert found.best in safe(game.legal_moves())
