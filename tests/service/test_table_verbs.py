"""The contract of the tables' verbs. Each request gets new Tables, so that only the store carries anything over."""

import json
from functools import partial

import pytest

import teeter
from teeter.records import load_stored
from teeter.service import keys
from teeter.service.tables import Tables, coaching, creating, rows, verbs
from tests.library.towers import dealt, floating, motion, played
from tests.service.helpers import HOST_AND_OPEN, Audience, as_json, reason, stacko, tables_on


class Player:
    def __init__(self, store, made, audience=None):
        self.store, self.id, self.token, self.audience = store, made["id"], made["token"], audience or Audience()

    @property
    def tables(self):
        return Tables(self.store, self.audience)

    def ask(self, verb, *arguments, **body):
        return as_json(getattr(self.tables, verb)(self.id, self.token, *arguments, body))

    def refusal(self, verb, *arguments, **body):
        return reason(lambda: self.ask(verb, *arguments, **body))

    def view(self, ply=None):
        return json.loads(self.tables.view(self.id, self.token, ply))

    def play(self, move, **more):
        return self.ask("move", version=self.view()["version"], move=move, **more)

    def guest(self, **body):
        joined = self.tables.join(self.id, None, {"name": "Bo", **body})
        return Player(self.store, {"id": self.id, "token": joined["token"]}, self.audience)


@pytest.fixture
def sit(store):
    return lambda **body: Player(store, tables_on(store).create(body))


@pytest.mark.parametrize(("game", "options"), [("stacko", {}), ("angles", {}), ("angles", {"hand": "pile"})])
def test_a_whole_game_against_a_bot_gives_a_record_that_replays(sit, game, options):
    ada = sit(game=game, options=options, seats=[{"name": "Ada"}, {"bot": "easy"}])
    while not (view := ada.view())["over"]:
        if not ada.tables.advance(ada.id):
            ada.play(view["legal"][-1])
    replayed = teeter.load(ada.tables.record(ada.id))
    assert (replayed.over, replayed.winners, replayed.moves) == (True, view["winners"], view["moves"])
    assert ada.audience.revisions == list(range(1, len(view["moves"]) + 1))
    assert ada.audience.writers == [0] * view["movers"].count(0)


def test_a_retry_plays_once_and_a_refused_move_is_neither_stored_nor_announced(sit):
    ada = sit(record=stacko())
    assert (ada.refusal("move", version=0, move="4a-a"), ada.refusal("move", move="1b-a")) == (
        "too-high",
        "bad-request",
    )
    assert (ada.view()["revision"], ada.audience.revisions) == (0, [])
    first = ada.ask("move", version=0, move="1b-a")
    assert ada.ask("move", version=0, move="1b-a") == first
    assert ada.refusal("move", version=0, move="2b-b") == "stale-version"
    assert ada.ask("take_back")["moves"] == ada.ask("move", version=0, move="1b-a")["moves"] == []


def test_a_guest_finds_the_table_joins_once_and_moves_only_for_their_seat(sit):
    ada = sit(record=stacko(), seats=HOST_AND_OPEN)
    assert ada.tables.find(ada.view()["code"].lower()) == {"id": ada.id}
    bo, again = ada.guest(key="a long key"), ada.guest(key="a long key")
    assert (bo.token, bo.view()["you"], bo.view()["host"]) == (again.token, [1], False)
    assert (reason(ada.guest), bo.refusal("move", version=0, move="1b-a")) == ("table-full", "not-your-seat")
    assert reason(ada.tables.resign, ada.id, "wrong") == "bad-token"
    assert reason(ada.tables.view, f"{ada.id}/game/1", None) == reason(ada.tables.view, "x", None) == "no-such-table"
    ada.play("1b-a")
    assert ada.ask("take_back")["takeback"]["asked_by"] == 0
    assert bo.ask("take_back")["moves"] == []


def test_a_bot_stands_in_only_for_someone_who_is_away(sit):
    ada = sit(record=stacko("1b-a"), seats=HOST_AND_OPEN)
    bo = ada.guest()
    ada.audience.here = {0, 1}
    assert ada.refusal("set_seat", 1, bot="easy") == "present"
    ada.audience.here = {0}
    assert ada.ask("set_seat", 1, bot="easy")["bot_to_move"] == "easy"
    assert bo.ask("set_seat", 1, bot=None)["bot_to_move"] is None


def test_a_searching_bot_moves_only_by_a_search_of_the_present_version(sit):
    ada = sit(record=stacko(), seats=[{"bot": "expert"}, {"name": "Ada"}])
    assert ada.tables.advance(ada.id) is ada.tables.advance(ada.id, verbs.BotMove(5, "1b-a")) is None
    assert ada.tables.advance(ada.id, verbs.BotMove(0, "1b-a")).table.game.moves == ["1b-a"]


def test_a_rematch_and_a_second_try_leave_the_earlier_game_whole(sit, store):
    ada = sit(record=stacko("1b-a", "2b-b", note="kept"))
    ada.ask("resign")
    assert Player(store, ada.tables.second_try(ada.id, {"ply": 2})).view()["moves"] == ["1b-a"]
    assert [ada.ask("rematch", first=1)["game_number"] for _ in range(2)] == [2, 2]
    earlier = ada.tables.record(ada.id, 1)
    assert (earlier["moves"], earlier["note"], earlier["end"]["seat"]) == (["1b-a", "2b-b"], "kept", 0)
    assert (ada.tables.record(ada.id)["players"], len(ada.view()["board"]["levels"])) == (["Bo", "Ada"], 4)
    assert (reason(ada.tables.record, ada.id, 3), reason(ada.tables.record, ada.id, 0)) == (
        "no-such-game",
        "bad-request",
    )


def players(view, key):
    return [player[key] for player in view["players"]]


def test_looks_and_the_score_follow_each_person_and_earlier_games_stay_open(sit):
    mira = {"name": "Mira", "animal": "owl", "colour": "teal"}
    ada = sit(record=stacko("1b-a"), seats=[mira, mira | {"animal": "frog"}])
    first = ada.ask("resign", seat=1)
    assert (players(first, "colour"), players(first, "wins")) == (["teal", "orange"], [1, 0])
    second = ada.ask("rematch", first=1)
    assert second["players"] == first["players"][::-1]
    assert (players(second, "person"), players(ada.ask("resign", seat=0), "wins")) == ([1, 0], [0, 2])
    assert players(ada.ask("take_back"), "wins") == [0, 1]
    again = json.loads(ada.tables.view(ada.id, ada.token, game=1))
    assert [again[key] for key in ("players", "moves", "game_number")] == [first["players"], ["1b-a"], 1]
    assert json.loads(ada.tables.view(ada.id, ada.token, ply=0, game=1))["moves"] == []
    assert reason(ada.tables.view, ada.id, ada.token, None, 3) == "no-such-game"


def test_a_rematch_that_is_asked_for_waits_for_the_others(sit):
    ada = sit(record=stacko("1b-a", "1a!"), seats=HOST_AND_OPEN)
    bo = ada.guest()
    for _ in range(2):
        assert players(ada.ask("rematch", ask=True, first=1, version=0), "wants_rematch") == [True, False]
    assert players(bo.ask("rematch", decline=True), "wants_rematch") == [False, False]
    assert ada.ask("rematch", ask=True, first=1, version=0)["game_number"] == 1
    for who in (bo, bo, ada):
        view = who.ask("rematch", ask=True, version=0)
        assert (view["game_number"], players(view, "wants_rematch")) == (2, [False, False])
    assert view["you"] == [1]
    ada.ask("resign")
    ada.ask("rematch", ask=True)
    assert ada.ask("set_seat", 0, bot="easy")["game_number"] == 3


def test_a_player_changes_only_their_own_seat_and_needs_a_name_that_shows(sit):
    ada = sit(game="stacko", seats=HOST_AND_OPEN)
    view = ada.ask("set_player", 0, name="Ola 👩‍🚀", colour="teal")
    assert (view["seats"][0]["name"], view["version"]) == ("Ola 👩‍🚀", 0)
    assert reason(lambda: ada.guest(name="\u200b")) == ada.refusal("set_player", 0, name="\u3164 \ufe0f") == "bad-setup"
    bo = ada.guest(colour="teal")
    assert players(bo.view(), "colour") == ["teal", "orange"]
    assert bo.refusal("set_player", 0, name="Cy") == "not-your-seat"
    assert sit(record=stacko(players=["\u200b", "Bo"])).view()["seats"][0]["name"] == "\u200b"


def test_a_record_says_who_moved_with_help(sit):
    game = played(dealt(), "1b-a", "2b-b")
    ada = sit(record=dealt().record(), seats=[{"name": "Ada"}, {"name": "Bo", "help": True}])
    for move, moved, helped in zip(game.moves, game.record()["motion"], (None, [1]), strict=True):
        ada.play(move, motion=moved)
        assert ada.tables.record(ada.id).get("help") == helped
    ada.ask("set_player", 1, help=False)
    assert teeter.load(ada.tables.record(ada.id)).record()["help"] == [1]


def test_whoever_tries_a_bots_move_keeps_their_own_name(sit, store):
    ada = sit(record=stacko("1b-a", "1a!"), seats=[{"name": "Ada"}, {"bot": "easy"}])
    view = Player(store, ada.tables.second_try(ada.id, {"ply": 2})).view()
    assert (view["you"], view["seats"][1]["name"]) == ([1], "Ada")


def test_motion_and_a_turn_in_progress_are_kept_and_taken_back(sit):
    game = played(dealt(), "1b-a", "2b-b")
    ada, motions = sit(record=game.at(1).record()), game.record()["motion"]
    poses = [[5.0, *motions[0]["poses"][0][1:]], *motions[0]["poses"][1:]]
    ada.ask("touch", version=0, place="2b", poses=poses, drawn=True)
    assert (ada.view()["board"]["hands"]["drawn"], ada.view()["board"]["hands"]["poses"]) == ("2b", poses)
    ada.play("2b-b", motion=motions[1])
    assert ada.tables.record(ada.id) == game.record()
    assert [json.loads(ada.tables.motion(ada.id, ply)) for ply in (1, 2)] == motions
    assert ada.view(ply=1)["board"]["hands"]["poses"] == motions[0]["poses"]
    assert ada.ask("take_back")["board"]["hands"]["poses"] == motions[0]["poses"]
    assert ada.tables.record(ada.id) == game.at(1).record()


def test_a_lease_keeps_other_runners_out_until_it_lapses(sit, monkeypatch):
    ada = sit(record=dealt().record(), seats=[{"bot": "easy"}, {"open": True}])
    bo = ada.guest()
    move = ada.ask("lease", runner="first")["moves"][0]
    assert (ada.refusal("lease", runner="second"), ada.tables.advance(ada.id)) == ("leased", None)
    monkeypatch.setattr(verbs, "LEASE_SECONDS", 0)
    assert ada.ask("lease", runner="first")["moves"] == ada.ask("lease", runner="second")["moves"]
    request = {"version": 0, "move": move, "motion": motion(dealt(), move)}
    assert ada.refusal("move", **request, runner="first") == "not-your-seat"
    assert bo.refusal("move", **request, runner="second") == "not-your-seat"
    assert ada.ask("move", **request, runner="second")["movers"] == [0]
    assert ada.refusal("lease", runner="second") == "no-bot-to-move"


def test_a_code_that_is_in_use_is_drawn_again(sit, monkeypatch):
    codes = iter(["BBBBBB", "BBBBBB", "CCCCCC"])
    monkeypatch.setattr(keys, "new_code", lambda _kind: next(codes))
    assert [sit(record=stacko()).view()["code"] for _ in range(2)] == ["BBBBBB", "CCCCCC"]


def test_a_cached_table_never_decides(sit, store):
    ada, other = sit(record=stacko()), tables_on(store)
    start, _ = other.saved.get(ada.id, ada.token)
    ada.play("1b-a")
    assert other.saved.swap(start, start.table.play(0, "2b-a")) is None
    assert reason(other.move, ada.id, ada.token, {"version": 0, "move": "2b-a"}) == "stale-version"
    ada.ask("set_seat", 1, bot="easy")
    assert reason(other.move, ada.id, ada.token, {"version": 1, "move": "2b-b"}) == "stand-in"
    ada.ask("set_seat", 1, bot=None)
    assert as_json(other.move(ada.id, ada.token, {"version": 1, "move": "2b-b"}))["moves"] == ["1b-a", "2b-b"]


def test_a_rematch_and_a_second_try_keep_the_floors(store):
    made = tables_on(store).create({"game": "angles", "options": {"floors": 3}, "seats": [{"name": "Ada"}]})
    ada = Player(store, made)
    while not (view := ada.view())["over"]:
        ada.play(view["legal"][0])
    record = ada.tables.record(ada.id)
    assert record["options"]["floors"] == "3"
    assert coaching.second_try(ada.tables.saved.get(ada.id)[0].table, 2).game.options["floors"] == "3"
    ada.ask("rematch")
    assert (ada.view()["moves"], ada.view()["options"]["floors"]) == ([], "3")
    assert ada.tables.record(ada.id, 1) == record


@pytest.mark.parametrize("unknown", [{"floors": "3"}, {"floors": 3}, {"floors": "many"}, {" Floors": [1], "floors": 0}])
def test_a_table_stored_before_floors_had_a_meaning_keeps_six(store, unknown, monkeypatch):
    game = teeter.new("angles", ["Ada"], 0).play("UE@a1.1").play("UN@a1.4")
    write_for = rows.write_for

    def as_released(*arguments):
        write = write_for(*arguments)
        write.head["options"] |= unknown
        return write

    with monkeypatch.context() as patch:
        patch.setattr(rows, "write_for", as_released)
        ada = Player(store, tables_on(store).create({"record": game.record()}))
    assert (ada.view()["options"], ada.view()["legal"]) == (game.options, game.legal_moves())
    record = ada.tables.record(ada.id)
    assert record["options"] == game.options | {f"former_{key}": value for key, value in unknown.items()}
    assert teeter.load(record) == game


def test_a_table_stored_with_an_emptied_level_opens_and_goes_on(store, sit, monkeypatch):
    game = floating()
    assert reason(tables_on(store).create, {"record": game.record()}) == "bad-record"
    with monkeypatch.context() as patch:
        patch.setattr(creating, "new_table", partial(creating.new_table, load=load_stored))
        ada = sit(record=game.record())
    assert ada.view()["moves"] == ada.view(3)["moves"] == game.moves
    assert ada.play("2b!", motion=motion(game, "2b!"))["over"]
    ada.ask("rematch")
    assert ada.tables.saved.get_game(ada.id, None, 1)[0].table.game.moves == [*game.moves, "2b!"]
