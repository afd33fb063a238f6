import json
import pickle
import random

import pytest

import teeter
from teeter import records
from teeter.bots.hands import LEVELS, shortlist
from teeter.core.limits import RECORD_BYTES
from teeter.stacko import Turn
from tests.library.samples import refusal, stacko
from tests.library.towers import dealt, motion, played, turned


def test_thickness_is_dealt_from_the_seed():
    setup = teeter.new("stacko", seed=3, mode="hands").record()["setup"]
    assert setup == teeter.new("stacko", seed=3, mode="hands").record()["setup"]
    assert setup["tower"] == teeter.new("stacko", seed=3).record()["setup"]["tower"]
    assert len(setup["thickness"]) == 45
    assert len(set(setup["thickness"])) > 30
    assert all(14.9 <= value <= 15.1 and value == round(value, 3) for value in setup["thickness"])


def test_any_block_in_reach_may_topple_and_any_match_may_be_laid():
    game = stacko("Y1 Y2 Y3\nB1 R2 G3\nR1 G2 R3", "1b-a", mode="hands")
    assert game.view(0).board()["hands"] == {"thickness": [15] * 9, "poses": None, "drawn": None, "toppled": None}
    assert game.legal_moves() == ["1a!", "1c!", "2a!", "2b!", "2b-b", "2b-c", "2c!", "2c-b", "2c-c"]
    assert [refusal(game, move).reason for move in ("1a-b", "3a!", "1b!")] == ["no-match", "too-high", "no-block"]
    assert game.play("2a!").winners == [0]
    assert played(dealt(), "1b-a", "1a-b").moves == ["1b-a", "1a-b"]


def test_no_move_empties_a_level():
    game = dealt().play("1a-a").play("1b-b")
    assert refusal(game, "1c-c").reason == refusal(game, "1c-a").reason == "falls"
    with pytest.raises(teeter.IllegalMove, match="falls"):
        played(game, "1c-c")
    assert game.legal_moves() == game.view(0).legal_moves()
    assert set(game.view(0, Turn()).legal_moves()) - set(game.legal_moves()) == {"1c-c"}
    floating = game.record() | {"moves": ["1a-a", "1b-b", "1c-c"], "motion": [None] * 3}
    assert records.verdict(floating) == {"ok": False, "ply": 3, "reason": "falls"}
    assert records.load_stored(floating).at(3).record() == floating


@pytest.mark.parametrize("move", ["1a-a", "1b-a", "1c-a"])
def test_alone_every_action_comes_back_and_a_fall_has_no_winner(move):
    game = stacko("Y1 Y2 Y3\nR1 R2 R3\nRS RR RD", move, players=1, mode="hands")
    assert (game.to_move, game.view(0).board()["last"]["skipped"]) == (0, None)
    assert (game.play("2a!").over, game.play("2a!").winners) == (True, [])


def test_motion_is_rounded_kept_and_part_of_the_game():
    game = played(dealt(), "1b-a").play("2b-b")
    rubble = [[1234.56789, -2000, -0.0001, 0.12345678, 0, 0, 0.99]] * 12
    game = game.play("1a!", {"poses": rubble, "tracks": [{"id": 3, "keys": [[4.2, *rubble[0]]]}], "fall": 2.7})
    record, pose = game.record(), [1234.568, -2000, 0, 0.123457, 0, 0, 0.99]
    assert record["motion"][1:] == [
        None,
        {"poses": [pose] * 12, "tracks": [{"id": 3, "keys": [[4, *pose]]}], "fall": 3},
    ]
    assert {teeter.load(record), pickle.loads(pickle.dumps(game)), game} == {game}
    assert game.at(1) == played(dealt(), "1b-a") != dealt().play("1b-a")
    assert game.at(1).resign(0).view(0).board()["hands"]["poses"] == record["motion"][0]["poses"]
    assert game.at(2).view(0).board()["hands"]["poses"] is None


@pytest.mark.parametrize(
    ("block", "pose", "cause"),
    [
        (1, None, "missing"),
        (1, [0, float("nan"), 0, 0, 0, 0, 1], "malformed"),
        (1, [0, 10**400, 0, 0, 0, 0, 1], "malformed"),
        (1, [0, 67.5, 25, 0, 0, 0, 0], "malformed"),
        (1, [0, 67.5, 25, 0, 0, 0, True], "malformed"),
        (1, [0, 67.5, 25, *turned("x", 16)], "tilted"),
        (1, [0, 67.5, 25, *turned("y", 41)], "twisted"),
        (1, [0, 74, 25, 0, 0, 0, 1], "wrong-height"),
        (1, [0, 7.5, 0, 0, 0, 0, 1], "wrong-height"),
        (1, [0, 67.5, 60, 0, 0, 0, 1], "unsupported"),
        (1, [0, 65.5, 25, 0, 0, 0, 1], "inside"),
        (2, [0, 7.5, 50, 0, 0, 0, 1], "out-of-order"),
        (5, [22, 22.5, 0, *turned("y", 90)], "inside"),
    ],
)
def test_poses_that_do_not_fit(block, pose, cause):
    moved = motion(dealt(), "1b-a")
    moved["poses"][block] = pose
    with pytest.raises(teeter.IllegalMove, match=f"block {block} ") as caught:
        dealt().play("1b-a", moved)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.reason, error.detail["block"], error.detail["cause"]) == ("bad-poses", block, cause)
    assert len({error.message(lang) for lang in ("en", "pl", "pt")}) == 3
    record = dealt().record() | {"moves": ["1b-a"], "motion": [moved]}
    assert records.verdict(record) == {"ok": False, "ply": 1, "reason": "bad-poses"}


@pytest.mark.parametrize("seed", range(6))
def test_leaning_twisted_and_nudged_towers_fit(seed):
    rng, game = random.Random(seed), dealt(1, seed, levels=18)
    while len(game.moves) < 30:
        move = shortlist(game.view(0), "expert", seed)[0]
        moved = motion(game, move, twist=rng.uniform(-12, 12), lean=rng.uniform(-2, 2))
        for pose in moved["poses"]:
            x, y, z, w = pose[3:]
            out = rng.uniform(-30, 30) if rng.random() < 0.1 else rng.uniform(-3, 3)
            pose[0], pose[2] = pose[0] + out * (1 - 2 * y * y), pose[2] - out * 2 * y * w
            # A half turn about any of its own axes.
            pose[3:] = rng.choice([(x, y, z, w), (w, z, -y, -x), (-z, w, x, -y), (y, -x, w, -z)])
        game = game.play(move, moved)
    assert teeter.load(game.record()) == game


KEY = [0, 0, 0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"track": []}, "no keys but poses, tracks, fall"),
        ({"tracks": 3}, "must be a list"),
        ({"tracks": [{"id": 12, "keys": []}]}, "from 0 to 11"),
        ({"tracks": [{"id": 1, "keys": []}] * 2}, "no other track"),
        ({"tracks": [{"id": 1, "keys": [KEY, KEY]}]}, "at least 1 ms"),
        ({"tracks": [{"id": 1, "keys": [[]]}]}, "unit quaternion"),
        ({"tracks": [{"id": 1, "keys": [[-1, *KEY[1:]]]}]}, "from 0 to 9999999 ms"),
        ({"tracks": [{"id": 1, "keys": [KEY]}, {"id": 2, "keys": [KEY] * 800}]}, "up to 800 keys"),
        ({"fall": 5}, "only to a move with “!”"),
    ],
)
def test_motion_of_the_wrong_shape(change, words):
    with pytest.raises(teeter.BadArgument, match=words):
        dealt().play("1b-a", motion(dealt(), "1b-a") | change)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"motion": []}, "Moves: 1; entries: 0"),
        ({"motion": ["x"]}, "move 1: “motion” must be an object"),
        ({"options": {"mode": "steady"}}, "takes a “motion”"),
        ({"setup": {"tower": ["R1 R2 R3"] * 4, "thickness": [15]}}, "Blocks: 12; thicknesses: 1"),
        ({"setup": {"tower": ["R1 R2 R3"] * 4, "thickness": [16.1] * 12}}, "14 to 16 mm"),
    ],
)
def test_unreadable_records(change, words):
    with pytest.raises(teeter.BadRecord, match=words):
        records.verdict(played(dealt(), "1b-a").record() | change)


def test_the_longest_game_fits_in_a_record():
    def widest(keys, far):
        pose = [-far, -far, -far, -0.499999, -0.499999, -0.499999, -0.499999]
        tracks = [{"id": block, "keys": []} for block in range(54)]
        tracks[0]["keys"] = [[9_999_999 - keys + ms, *pose] for ms in range(keys)]
        return {"poses": [pose] * 54, "tracks": tracks}

    # No level may be left empty, so the game is longest when each keeps a single block: 49 of them, under 3 and 2.
    game = dealt(["\U0001f600" * 40] * 10, levels=18)
    while move := next((move for move in game.legal_moves() if move[-3:-1] in ("a-", "c-")), None):
        game = played(game, move, keys=0)
    assert len(game.moves) == 98
    assert all(move.endswith("!") for move in game.legal_moves())
    standing = widest(800, 9999.999)
    dealt(levels=18).play("1b-a", standing | {"poses": motion(dealt(levels=18), "1b-a")["poses"]})
    record = game.play("1b!", widest(8000, 999_999.999) | {"fall": 9_999_999}).record()
    record["motion"][:-1] = [standing] * 98
    assert 0.9 * RECORD_BYTES < len(json.dumps(record)) < RECORD_BYTES


def blocks(moves):
    return list(dict.fromkeys(move.partition("-")[0] for move in moves))


def test_shortlists():
    view = dealt(levels=15).play("1a-a").view(1)
    lists = {level: shortlist(view, level, 5) for level in LEVELS}
    assert [len(blocks(moves)) for moves in lists.values()] == [1, 3, 5, 8, 8]
    assert all(moves == [f"{block}-{slot}" for block in blocks(moves) for slot in "bc"] for moves in lists.values())
    assert not any(block.endswith("b") for block in blocks(lists["expert"] + lists["hard"]))
    assert lists["easy"] == shortlist(view, "easy", 5) != shortlist(view, "easy", 6)
    assert all("1b-b" not in shortlist(view, "medium", seed) for seed in range(50))


@pytest.mark.parametrize("seed", range(5))
def test_shortlists_in_a_corner(seed):
    stuck = dealt(levels=2).play("1a-a").play("1c-b")
    assert shortlist(stuck.view(0, Turn()), "easy", seed) == ["1b-c"]
    stuck = stacko("Y1 Y2 Y3\nR1 G1 B2\nG2 R2 G3", "1a-a 1c-b 2b-c", mode="hands", match="off")
    stuck = stuck.play("3b-a")
    assert blocks(shortlist(stuck.view(0, Turn()), "expert", seed))[-1] == "1b"
    wild = stacko("Y1 Y2 Y3\nR1 W B2", mode="hands")
    picked = [move for move in shortlist(wild.view(0), "expert", seed) if "=" in move]
    assert len(picked) == 3
    assert shortlist(wild.view(0, Turn(drawn="1b")), "expert", seed) == picked
    assert shortlist(wild.view(0, Turn(toppled="1c")), "expert", seed) == ["1c!"]
