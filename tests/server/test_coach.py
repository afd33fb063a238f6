import pytest

import teeter
from tests.library.samples import play_out, vectors
from tests.library.towers import dealt, played
from tests.server.client import HOST_AND_OPEN, Sitting, ok, refusal, stacko
from tests.servers import wait_until

pytestmark = pytest.mark.usefixtures("searches")
PERFECT = vectors("angles")[-1]["record"]


def lost_game():
    """Four plain levels are a win for the first player, by Zwick's theorem. Here she throws it away."""
    ends = (play_out(teeter.load(stacko()), teeter.bot("random", seed)) for seed in range(100))
    return next(end for end in ends if end.winners == [1]).record()


def hint(table):
    return table.post("hint", version=table.view()["version"])


def reviewed(table):
    wait_until(lambda: ok(table.get("/review"))["done"], "the review", 300)
    return ok(table.get("/review"))


def test_following_the_hints_beats_expert_from_a_won_position(sit):
    table = sit(record=stacko(), seats=[{"name": "Ada"}, {"bot": "expert"}])
    while not (view := table.wait_for_bots())["over"]:
        given = ok(hint(table))
        assert (given["chance"], given["proved"], given["outlook"]) == (1, True, None)
        table.play(given["move"])
    assert view["winners"] == [0]
    assert refusal(hint(table)) == (422, "game-over")


@pytest.mark.parametrize("allowed", [False, True])
def test_people_elsewhere_get_hints_only_if_the_table_allows_them(sit, allowed):
    table = sit(record=stacko(), seats=HOST_AND_OPEN, hints=allowed)
    assert table.view()["hints"] is allowed
    guest = table.guest()
    assert guest.view()["hints"] is allowed
    if allowed:
        assert ok(hint(table))["move"] in table.view()["legal"]
    else:
        assert refusal(hint(table)) == (403, "no-hints")
    assert refusal(hint(guest)) == (403, "not-your-seat")
    assert refusal(hint(table.with_token(None))) == (403, "bad-token")
    assert refusal(table.post("hint", version=7)) == (409, "stale-version")
    assert refusal(table.get("/review")) == refusal(table.post("retry", ply=1)) == (409, "not-over")
    assert refusal(table.get("/outlook")) == (422, "not-coached")


def test_a_review_names_the_slip_and_its_second_try_can_be_won(sit, http):
    record = lost_game()
    table = sit(record=record)
    review = reviewed(table)
    points, slip = review["points"], review["decisive"]
    assert len(points) == len(record["moves"]) + 1
    assert (points[0]["chances"], points[-1]) == ([1, 0], {"chances": [0, 1], "proved": True, "best": None})
    assert (slip["seat"], slip["before"], slip["after"], slip["proved"]) == (0, 1, 0, True)
    assert review["turning"].items() < slip.items()
    assert slip["played"] == record["moves"][slip["ply"] - 1] != slip["better"]["move"]

    assert refusal(table.post("retry", ply=99)) == (404, "no-such-ply")
    again = Sitting(http, table.with_token(None).post("retry", ply=slip["ply"]))
    view = again.view()
    assert (view["moves"], view["you"], view["seats"][1]["bot"]) == (record["moves"][: slip["ply"] - 1], [0], "hard")
    assert ok(hint(again)) == slip["better"]
    assert table.view()["moves"] == record["moves"]


def test_a_hint_by_hand_follows_the_turn(sit):
    table = sit(record=dealt().record())
    other = "2a" if ok(hint(table))["move"].startswith("1") else "1a"
    ok(table.post("touch", version=0, place=other, drawn=True))
    assert ok(hint(table))["move"].startswith(f"{other}-")
    ok(table.post("touch", version=1, place=other, toppled=True))
    assert ok(hint(table))["move"] == f"{other}!"


def test_a_game_by_hand_is_tried_again_steady(sit, http):
    table = sit(record=played(dealt(), "1b-a", "2a-b").resign(0).record())
    view = Sitting(http, table.post("retry", ply=2)).view()
    assert (view["options"]["mode"], view["moves"], view["you"]) == ("steady", ["1b-a"], [1])


def test_the_outlook_follows_a_solo_tower(sit):
    table = sit(record={**PERFECT, "moves": PERFECT["moves"][:22]})
    assert ok(table.get("/outlook")) == {"version": 0, "blocks": 24, "most": 24, "proved": True, "perfect": "yes"}
    ok(table.post("resign"))
    assert ok(table.get("/outlook")) == {"version": 1, "blocks": 22, "most": 22, "proved": True, "perfect": "no"}


def test_with_three_players_a_review_proves_nothing_that_a_third_can_undo(sit):
    game = teeter.new("stacko", players=3, seed=2, levels=4)
    for move in ("1b-b", "2a-a", "2c-c", "3a-b", "3c-c", "2b!"):
        game = game.play(move)
    assert [point["proved"] for point in reviewed(sit(record=game.record()))["points"]] == [False] * 6 + [True]
