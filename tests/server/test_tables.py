import json

import pytest
from pydantic import TypeAdapter

import teeter
from teeter.service.tables.views import View
from tests.server.client import HOST_AND_OPEN, PEOPLE, at_once, drain, ok, receive, refusal, stacko

WITH_BOT = [{"name": "Ada"}, {"bot": "easy"}]
PILES = teeter.new("angles", players=2, seed=1, hand="pile").record()
CARDS = sorted({card for hand in PILES["setup"]["hands"] for card in hand})


@pytest.mark.parametrize(("game", "options"), [("stacko", {}), ("angles", {}), ("angles", {"hand": "pile"})])
def test_a_whole_game_against_a_bot_gives_a_record_that_replays(sit, game, options):
    table = sit(game=game, options=options, seats=WITH_BOT)
    view = table.play_out()
    assert TypeAdapter(View).validate_python(view, strict=True) == view
    assert set(view["movers"]) == {0, 1}
    replayed = teeter.load(ok(table.get("/record")))
    assert (replayed.over, list(replayed.winners), list(replayed.moves)) == (True, view["winners"], view["moves"])


def test_the_token_holds_every_named_seat(sit, http):
    table = sit(game="stacko", seats=[{"name": "Ada"}, {"bot": "random"}, {"name": "<b>Żaneta</b>"}])
    view = table.view()
    assert view["you"] == [0, 2]
    assert [seat["bot"] for seat in view["seats"]] == [None, "random", None]
    assert view["seats"][2]["name"] == "<b>Żaneta</b>"
    assert ok(http.get(table.path)) == {**view, "you": [], "host": False}


def test_only_the_tables_own_token_changes_it(sit, http):
    table, other = sit(record=stacko()), sit(record=stacko())
    for route in ("moves", "takeback", "resign", "rematch"):
        for headers in ({}, other.headers, {"Authorization": "Basic abc"}):
            body = {"version": 0, "move": "1b-a"} if route == "moves" else {}
            assert refusal(http.post(f"{table.path}/{route}", json=body, headers=headers)) == (403, "bad-token")
    assert table.view()["version"] == 0


def test_a_retry_plays_once_and_another_stale_move_not_at_all(sit):
    table = sit(record=stacko())
    first = ok(table.post("moves", version=0, move="1b-a"))
    assert ok(table.post("moves", version=0, move="1b-a")) == first
    assert refusal(table.post("moves", version=0, move="2b-b")) == (409, "stale-version")
    assert refusal(table.post("moves", version=10**30, move="2b-b")) == (409, "stale-version")
    ok(table.post("takeback"))
    assert ok(table.post("moves", version=0, move="1b-a"))["moves"] == []


def test_of_racing_moves_one_wins(sit):
    table = sit(record=stacko())
    moves = ["1a-a", "1b-a", "1c-a", "2a-a", "2b-a", "2c-a"]
    answers = at_once(*(lambda move=move: table.post("moves", version=0, move=move) for move in moves))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert table.view()["moves"] == [move for move, answer in zip(moves, answers, strict=True) if answer.is_success]


def test_racing_retries_all_succeed(sit):
    table = sit(record=stacko())
    answers = at_once(*[lambda: table.post("moves", version=0, move="1b-a")] * 6)
    assert [ok(answer)["moves"] for answer in answers] == [["1b-a"]] * 6


@pytest.mark.parametrize(("move", "reason"), [("4a-a", "too-high"), ("1b!", "stands"), ("hello", "bad-move")])
def test_a_refused_move_costs_nothing(sit, move, reason):
    table = sit(record=stacko())
    assert refusal(table.post("moves", version=0, move=move)) == (422, reason)
    assert table.view()["version"] == 0


def test_a_block_that_would_tip_is_named(sit):
    answer = sit(game="angles", seats=PEOPLE[:1]).post("moves", version=0, move="ED@a1.2")
    assert refusal(answer) == (422, "falls")
    assert answer.json()["tipping"] == ["ED"]


def test_an_earlier_ply_is_shown_at_the_current_version(sit):
    table = sit(record=stacko())
    then = table.play("1b-a")
    now = table.play("2b-b")
    assert table.view(ply=1) == {**then, "version": 2, "revision": 2}
    assert table.view(ply=2) == now
    assert refusal(table.get(ply=3)) == (404, "no-such-ply")


def test_a_double_click_takes_back_once(sit):
    table = sit(record=stacko("1b-a", "2b-b"))
    for _ in range(2):
        view = ok(table.post("takeback", version=0))
        assert (view["moves"], view["version"]) == (["1b-a"], 1)


def test_a_rematch_keeps_the_earlier_record_and_starts_once(sit):
    table = sit(record=stacko("1b-a", note="kept"), seats=[{"name": "Cy"}, {"name": "Di"}])
    assert refusal(table.post("rematch")) == (409, "not-over")
    assert ok(table.post("resign"))["winners"] == [0]
    for answer in at_once(*[lambda: table.post("rematch", first=1)] * 4):
        assert ok(answer)["game_number"] == 2
    assert ok(table.get("/record"))["players"] == ["Di", "Cy"]
    earlier = ok(table.get("/record", game=1))
    assert (earlier["players"], earlier["moves"], earlier["note"]) == (["Cy", "Di"], ["1b-a"], "kept")
    assert earlier["end"] == {"seat": 1, "reason": "resign"}
    assert refusal(table.get("/record", game=3)) == (404, "no-such-game")


def all_that_is_said(table):
    """Every answer and message of a pile game's first four moves."""
    said = []
    guest = table.guest()
    with table.events() as host, table.with_token(None).live() as watcher:
        said += drain(host)
        said.append(receive(watcher))
        for ply in range(4):
            mover = (table, guest)[table.view()["to_move"]]
            view = mover.view()
            legal = [move.partition("^")[0] for move in view["legal"]]
            refused = [f"{card}@{place}" for card in CARDS for place in ("a1.3", "b2.2")]
            tries = [mover.post("moves", version=ply, move=move) for move in refused if move not in legal]
            tries += [mover.get("/record"), mover.get("/record", game=1), mover.get(ply=0), mover.get("/motion", ply=1)]
            tries += [mover.take_back(), mover.post("rematch"), mover.post("lease", runner="tab")]
            said += [view, *((answer.status_code, answer.text, len(answer.content)) for answer in tries)]
            said += [mover.play(view["legal"][0]), receive(watcher), *drain(host)]
    # Presence follows who connected when, and knows nothing of the game.
    said = [item for item in said if not (isinstance(item, dict) and item.get("event") == "presence")]
    return json.dumps(said).replace(table.id, "ID").replace(view["code"], "CODE")


def test_piles_that_differ_only_in_hidden_order_cannot_be_told_apart(sit):
    piles = PILES["setup"]["hands"]

    def reversed_after(counts):
        hands = [pile[:count] + pile[count:][::-1] for pile, count in zip(piles, counts, strict=True)]
        return all_that_is_said(sit(record={**PILES, "setup": {"hands": hands}}, seats=HOST_AND_OPEN))

    said = reversed_after(map(len, piles))
    # The cards that were played, those that went to the bottom, and the one on top.
    left = json.loads(said)[-1]["board"]["hands"]
    shown = [len(pile) - hand["size"] + len(hand["bottom"]) + 1 for pile, hand in zip(piles, left, strict=True)]
    assert max(shown) < 8
    assert reversed_after(shown) == said
    assert reversed_after(count - 1 for count in shown) != said


def test_a_piles_record_waits_for_the_end(sit):
    table = sit(record=PILES)
    assert refusal(table.get("/record")) == refusal(table.get("/record", game=1)) == (409, "record-hidden")
    ok(table.post("resign"))
    assert ok(table.get("/record"))["setup"] == PILES["setup"]
    assert refusal(table.post("takeback")) == (409, "no-takeback")
