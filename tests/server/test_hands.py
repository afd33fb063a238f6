import json
import math

import sqlalchemy as sa

import teeter
from teeter.server.db.store import SqlStore
from tests.library.towers import dealt, motion, played, stacked
from tests.server.client import PEOPLE, ok, receive, refusal, stacko
from tests.service.helpers import tables_on

START = dealt()
BOT_FIRST = [{"bot": "expert"}, {"name": "Ada"}]


def hands(view):
    return view["board"]["hands"]


def move(table, written, **more):
    game = teeter.load(ok(table.get("/record")))
    return table.post("moves", version=table.view()["version"], move=written, motion=motion(game, written, 2), **more)


def touch(table, place, **more):
    return table.post("touch", version=table.view()["version"], place=place, **more)


def test_motion_is_stored_shown_and_taken_back(sit):
    table = sit(record=played(START, "1b-a").play("2b-b").record())
    game = played(played(START, "1b-a").play("2b-b"), "3a-c")
    motions = game.record()["motion"]
    view = ok(move(table, "3a-c"))
    assert hands(view)["poses"] == motions[2]["poses"]
    assert "tracks" not in json.dumps(view)
    assert [ok(table.get("/motion", ply=ply)) for ply in (1, 2, 3)] == motions
    assert refusal(table.get("/motion", ply=4)) == (404, "no-such-ply")
    ok(table.post("resign"))
    assert [hands(table.view(ply=ply))["poses"] for ply in (0, 1, 2)] == [None, motions[0]["poses"], None]
    assert ok(table.get("/record")) == game.resign(1).record()
    for _ in range(3):
        view = ok(table.take_back())
    assert hands(view)["poses"] == motions[0]["poses"]
    ok(move(table, "1a!"))
    again = ok(table.post("rematch"))
    assert hands(again)["poses"] is None
    assert len(hands(again)["thickness"]) == 12
    assert hands(again)["thickness"] != hands(view)["thickness"]
    assert ok(table.get("/record", game=1)) == played(START, "1b-a", "1a!").record()


def test_refusals(sit):
    table, steady = sit(record=START.record()), sit(record=stacko())
    moved = motion(START, "1b-a")
    assert refusal(table.post("moves", version=0, move="1b-a")) == (422, "bad-motion")
    assert refusal(table.post("moves", version=0, move="1b-a", motion=moved | {"fall": 1})) == (422, "bad-motion")
    misfit = table.post("moves", version=0, move="1a-a", motion=moved)
    assert (*refusal(misfit), misfit.json()["block"]) == (422, "bad-poses", 1)
    assert refusal(touch(table, "1b", poses=moved["poses"])) == (422, "bad-poses")
    assert refusal(touch(table, "4b", toppled=True)) == (422, "too-high")
    assert refusal(touch(table, "1b-a", drawn=True)) == (422, "bad-move")
    assert refusal(touch(table, "1b", drawn=False)) == (422, "bad-request")
    assert refusal(steady.post("moves", version=0, move="1b-a", motion=moved)) == (422, "bad-motion")
    assert refusal(touch(steady, "1b", drawn=True)) == (422, "not-hands")
    assert refusal(steady.post("lease", runner="tab")) == (409, "no-bot-to-move")
    unknown = {"game": "stacko", "options": {"mode": "hands"}, "seats": [{"bot": "genius"}, {"name": "Ada"}]}
    assert refusal(table.http.post("/api/tables", json=unknown)) == (422, "bad-request")
    assert table.view()["version"] == 0


def test_a_nudge_a_drawn_block_and_a_fall_cannot_be_escaped(sit):
    table = sit(game="stacko", options={"mode": "hands", "match": "off"}, seats=PEOPLE)
    poses = stacked(table.view()["board"])
    poses[1][0] = 20
    with table.live() as socket:
        receive(socket)
        nudged = ok(table.post("touch", version=0, place="1b", poses=poses))
        assert receive(socket) == nudged == ok(table.post("touch", version=0, place="1b", poses=poses))
    assert (nudged["version"], hands(nudged)["poses"][1][0]) == (1, 20)
    assert refusal(table.post("touch", version=0, place="1b", drawn=True)) == (409, "stale-version")

    drawn = ok(touch(table, "1B", drawn=True))
    assert (drawn["legal"], hands(drawn)["poses"][1][0]) == (["1b!", "1b-a", "1b-b", "1b-c"], 20)
    assert refusal(move(table, "2b-a")) == refusal(touch(table, "2b", toppled=True)) == (422, "drawn")
    assert hands(ok(touch(table, "1b", poses=poses, drawn=False)))["drawn"] == "1b"
    assert refusal(table.post("takeback")) == (409, "no-takeback")
    assert hands(ok(move(table, "1b-a")))["drawn"] is None

    assert ok(touch(table, "2a", toppled=True, poses=[poses[0]] * 45))["legal"] == ["2a!"]
    assert refusal(move(table, "2a-b")) == refusal(move(table, "2b!")) == (422, "toppled")
    back = ok(table.post("takeback"))
    assert (back["moves"], hands(back)["toppled"], hands(back)["poses"]) == ([], None, None)

    ok(touch(table, "2a", toppled=True))
    ok(table.post("resign"))
    assert refusal(table.post("takeback")) == (409, "no-takeback")
    assert hands(ok(table.post("rematch")))["toppled"] is None


def test_only_a_matching_block_can_be_drawn(sit):
    table = sit(record=stacko("1a-a", options={"mode": "hands"}))
    assert refusal(touch(table, "2b", drawn=True)) == (422, "no-match")
    assert ok(touch(table, "2b", toppled=True))["legal"] == ["2b!"]


def test_a_bot_waits_for_the_runner_with_the_lease(sit):
    table = sit(game="stacko", options={"mode": "hands"}, seats=BOT_FIRST)
    assert refusal(table.http.post(table.path + "/lease", json={"runner": "one"})) == (403, "bad-token")
    lease = ok(table.post("lease", runner="one"))
    assert (lease["version"], lease["level"], lease["seconds"]) == (0, "expert", 10)
    assert refusal(table.post("lease", runner="two")) == (409, "leased")
    assert ok(table.post("lease", runner="one")) == lease
    pick = lease["moves"][-1]
    place = pick.partition("-")[0]
    assert refusal(move(table, pick)) == refusal(move(table, pick, runner="two")) == (403, "not-your-seat")
    assert refusal(touch(table, place, drawn=True)) == (403, "not-your-seat")
    middle = next(legal for legal in table.view()["legal"] if "b-" in legal)
    assert refusal(move(table, middle, runner="one")) == (422, "not-picked")
    assert refusal(touch(table, middle.partition("-")[0], drawn=True, runner="one")) == (422, "not-picked")
    ok(touch(table, "1b", poses=stacked(table.view()["board"]), runner="one"))
    assert ok(table.post("lease", runner="one")) == lease | {"version": 1}
    ok(touch(table, place, drawn=True, runner="one"))
    assert ok(table.post("lease", runner="one"))["moves"] == lease["moves"][-3:]
    assert ok(move(table, pick, runner="one"))["movers"] == [0]


def test_a_bot_by_hand_is_never_due(engine):
    store = SqlStore(engine)
    tables_on(store).create({"record": START.record(), "seats": BOT_FIRST})
    assert store.due(math.inf) == []


def test_a_move_reads_no_earlier_tracks(engine):
    game, tables = played(START, "1b-a", "2b-b"), tables_on(SqlStore(engine))
    made = tables.create({"record": game.record()})
    assert "keys" not in json.dumps(tables.saved.cached(made["id"])[0].table.game.record())
    with engine.begin() as connection:
        connection.execute(sa.text("UPDATE moves SET motion = 'not to be read' WHERE ply = 1"))
    body = {"version": 0, "move": "3b-c", "motion": motion(game, "3b-c")}
    view = json.loads(tables_on(SqlStore(engine)).move(made["id"], made["token"], body))
    assert view["moves"] == ["1b-a", "2b-b", "3b-c"]
