"""Fills a database through the routes, and lists the requests whose answers are kept."""

import json

import teeter
from teeter.learn.course import Switches, make_task
from tests.library import towers
from tests.released.data import send
from tests.released.make.records import a_miss, of_every_kind
from tests.released.pins import LESSONS
from tests.servers import wait_until

PEOPLE = [{"name": "Łucja 🦊"}, {"name": "João <b>"}]
OPEN = {"open": True}
SMALL = {"match": "off", "levels": 5}
BY_TIME = ("now", "left_ms")
DEALT = ("board", "legal")  # A rematch deals by chance.
PUZZLES = ("tower-easy-1", "stacko-1-1", "stacko-2-7", "angles-1-7", "angles-2-1", "daily-2026-12-22")


def get(path, token=None, **more):
    return {"route": f"GET {path}", **({"token": token} if token else {}), **more}


def post(path, token, body, **more):
    return get(path, token, **more) | {"route": f"POST {path}", "json": body}


def without(value, keys):
    if isinstance(value, dict):
        return {key: without(each, keys) for key, each in value.items() if key not in keys}
    return [without(each, keys) for each in value] if isinstance(value, list) else value


def answered(http, requests, refused=False):
    """Each request with its answer. Keys that depend on the time, or that the request says `vary`, are left out."""
    for request in requests:
        got = send(http, request)
        assert (got["status"] >= 400) == refused and got["status"] < 500, (request, got)
        yield request, without(got, (*BY_TIME, *request.get("vary", ())))


class Scenario:
    """`reads` show what is stored, `retries` were already carried out once, and `writes` go on from there."""

    def __init__(self, http):
        self.http, self.tokens = http, {}
        self.reads, self.retries, self.writes = [], [], []
        self.steady_tables()
        self.shared_tables()
        self.tables_by_hand()
        self.angles_tables()
        self.classes()
        for table, tokens in self.tokens.items():
            self.read_table(table, tokens)
        self.clock = get(self.table(game="stacko", options=SMALL, seats=PEOPLE, clock=5)[0], vary=["answer"])

    def ask(self, request):
        got = send(self.http, request)
        assert got["status"] < 300, (request, got)
        return got["answer"]

    def do(self, path, token, /, **body):
        """Carries out a request that may be sent again after the upgrade."""
        self.retries.append(post(path, token, body))
        return self.ask(self.retries[-1])

    def later(self, path, token, /, vary=(), **body):
        self.writes.append(post(path, token, body) | ({"vary": vary} if vary else {}))

    def table(self, **body):
        made = self.ask(post("/api/tables", None, body))
        path = f"/api/tables/{made['id']}"
        self.tokens[path] = [made["token"]]
        return path, made["token"]

    def join(self, table, name):
        self.tokens[table].append(self.do(f"{table}/join", None, name=name, key=f"key of {name}")["token"])
        return self.tokens[table][-1]

    def next_move(self, table, token):
        view = self.ask(get(table, token))
        return {"version": view["version"], "move": next(move for move in view["legal"] if "!" not in move)}

    def play(self, table, *tokens):
        for token in tokens:
            self.do(f"{table}/moves", token, **self.next_move(table, token))

    def play_later(self, table, token):
        self.later(f"{table}/moves", token, **self.next_move(table, token))

    def read_table(self, table, tokens):
        view = self.ask(get(table))
        plies = range(len(view["moves"]))
        self.reads += [get(f"/api/codes/{view['code']}"), *(get(table, token) for token in (None, *tokens))]
        self.reads += [get(f"{table}?ply={ply}", tokens[0]) for ply in plies[:2]]
        self.reads += [get(f"{table}/record?game={number}") for number in range(1, view["game_number"])]
        if view["over"] or view["options"].get("hand") != "pile":
            self.reads.append(get(f"{table}/record"))
        if view["options"].get("mode") == "hands":
            self.reads += [get(f"{table}/motion?ply={ply + 1}") for ply in plies]

    def steady_tables(self):
        table, host = self.table(record=teeter.new("stacko", ["Łucja 🦊", "李", "Zoë"], 7, match="symbols").record())
        self.play(table, host, host, host)
        self.do(f"{table}/takeback", host, version=3, revision=3)
        self.play_later(table, host)

        table, host = self.table(game="stacko", options=SMALL, seats=PEOPLE)
        for version in (0, 3):
            self.play(table, host)
            self.do(f"{table}/resign", host, version=version + 1, seat=0)
            self.do(f"{table}/rematch", host, version=version + 2, first=1)
        self.play_later(table, host)

        self.resigned = table, host = self.table(game="stacko", options=SMALL, seats=PEOPLE)
        self.play(table, host)
        self.do(f"{table}/resign", host, version=1)
        self.later(f"{table}/retry", None, ply=1, vary=["id", "token"])
        self.later(f"{table}/rematch", host, version=2, first=1, vary=DEALT)
        self.writes.append(get(f"{table}/record?game=1"))

        table, host = self.table(game="stacko", options=SMALL, seats=[{"bot": "easy"}, PEOPLE[0]])
        wait_until(lambda: self.ask(get(table))["moves"], "the bot's move")
        self.later(f"{table}/resign", host)

    def shared_tables(self):
        table, host = self.table(game="stacko", options=SMALL, seats=[PEOPLE[0], OPEN, OPEN], hints=True)
        guest, other = self.join(table, "Zoë"), self.join(table, "李")
        self.play(table, host, guest)
        self.do(f"{table}/takeback", host, version=2, revision=4)
        self.do(f"{table}/takeback", guest, version=2, revision=5)
        self.later(f"{table}/takeback", other, version=2, revision=6)

        table, host = self.table(game="stacko", options=SMALL, seats=[PEOPLE[0], OPEN])
        guest = self.join(table, "Rui")
        self.play(table, host, guest)
        self.do(f"{table}/takeback", host, version=2, revision=3)
        self.do(f"{table}/takeback", guest, version=2, revision=4, decline=True)
        self.shared = table, host, guest
        self.play_later(table, host)

        self.waiting = table, host = self.table(game="stacko", options=SMALL, seats=[PEOPLE[0], OPEN, OPEN], clock=3600)
        self.do(f"{table}/seats/2", host, bot="medium")
        self.later(f"{table}/join", None, name="Inês", key="a key for later")
        self.play_later(table, host)

        table, host = self.table(game="stacko", options=SMALL, seats=[PEOPLE[0], OPEN])
        guest = self.join(table, "Ola")
        self.do(f"{table}/seats/1", guest, bot="easy")
        self.later(f"{table}/seats/1", guest, bot=None)

    def tables_by_hand(self):
        game = towers.dealt()
        table, host = self.table(record=game.record(), seats=PEOPLE)
        self.do(f"{table}/moves", host, version=0, move="1b-a", motion=towers.motion(game, "1b-a", 2))
        game = game.play("1b-a")
        self.do(f"{table}/touch", host, version=1, place="2a", poses=towers.stacked(game.view(None).board(), lean=0.5))
        self.do(f"{table}/touch", host, version=2, place="2b", drawn=True, toppled=False)
        self.drawn = table, host
        self.later(f"{table}/moves", host, version=3, move="2b-b", motion=towers.motion(game, "2b-b", 2))
        self.writes.append(get(f"{table}/record"))

        table, host = self.table(record=towers.played(towers.dealt(1), "1b-a").play("2b-b").record())
        self.do(f"{table}/touch", host, version=0, place="1a", toppled=True)
        self.falling = table, host
        fall = towers.motion(teeter.load(self.ask(get(f"{table}/record"))), "1a!", 3) | {"fall": 1}
        self.later(f"{table}/moves", host, version=1, move="1a!", motion=fall)

        table, host = self.table(record=towers.dealt().record(), seats=[{"bot": "easy"}, PEOPLE[0]])
        move = self.do(f"{table}/lease", host, runner="tab-1")["moves"][0]
        self.do(f"{table}/touch", host, version=0, place=move[:2], drawn=True, runner="tab-1")
        self.leased = table, host
        self.later(
            f"{table}/moves", host, version=1, move=move, motion=towers.motion(towers.dealt(), move), runner="tab-1"
        )

    def angles_tables(self):
        self.angles = table, host = self.table(record=teeter.new("angles", 2, 1, reading="path").record(), seats=PEOPLE)
        self.play(table, host, host)
        self.play_later(table, host)

        pile = teeter.new("angles", 2, 1, hand="pile", stuck="out").record()
        self.pile = table, host = self.table(record=pile, seats=[PEOPLE[0], OPEN])
        guest = self.join(table, "Ana")
        for play in (self.play, self.play, self.play_later):
            play(table, (host, guest)[self.ask(get(table))["to_move"]])
        self.later(f"{table}/resign", guest)
        self.writes.append(get(f"{table}/record"))

        game = teeter.new("angles", 1, 2, side="picture")
        table, host = self.table(record=game.record())
        self.play(table, host)
        self.do(f"{table}/moves", host, version=1, move=a_miss(teeter.load(self.ask(get(f"{table}/record")))))
        self.later(f"{table}/takeback", host)

    def classes(self):
        plan = {"lessons": ["stand", "naming", "compass"], "switches": {"tasks": 2, "flat": True}, "language": "pl"}
        for body in ({}, plan):
            made = self.ask(post("/api/classes", None, body))
            room, teacher = f"/api/classes/{made['id']}", made["token"]
            reports = [f"{room}/report", f"{room}/export"]
            self.reads += [
                get(room),
                get(f"/api/class-codes/{made['code']}"),
                *(get(each, teacher) for each in reports),
            ]
        first, second = (self.do(f"{room}/pupils", None, key=f"the key of pupil {n}")["token"] for n in (1, 2))
        self.ask(post(f"{room}/pupils", None, {}))
        self.ask(post(f"{room}/pupils/3/erase", teacher, {}))
        self.room = room, teacher, first

        def attempt(lesson, number, retry=0, answer=None):
            task = make_task(lesson, 2, 2**40 + number, Switches(**plan["switches"]))
            place = {"lesson": lesson, "run": 0, "number": number, "try": retry, "level": 2, "seed": task.seed}
            return place | {"answer": answer(task) if answer else task.solution}

        def swapped(task):
            return task.solution[::-1]

        def falling(task):
            return next(move for move in task.choices if move != task.solution)

        given = [attempt("compass", 0), attempt("compass", 1), attempt("stand", 0, 0, falling), attempt("stand", 0, 1)]
        self.do(f"{room}/attempts", first, attempts=given)
        self.do(f"{room}/attempts", second, attempts=[attempt("naming", 0, retry, swapped) for retry in (0, 1)])
        revision = self.ask(get(f"{room}/report", teacher))["revision"]
        self.reads.append(get(f"{room}/report?since={revision}", teacher))
        self.retries.append(get(f"{room}/export", teacher, vary=["active_at"]))
        self.later(f"{room}/attempts", second, attempts=[attempt("naming", 0, 2), attempt("naming", 1)])
        self.later(f"{room}/pupils", None, key="the key of a late pupil")
        self.writes += [get(each, teacher, vary=["active_at"]) for each in reports]
        self.later(f"{room}/pupils/1/erase", first)
        self.writes.append(get(f"{room}/report", teacher, vary=["active_at"]))
        self.later(f"{room}/erase", teacher)


def stateless():
    """Requests whose answers depend on nothing that is stored."""
    yield from (get(path) for path in ("/healthz", "/api/server", "/api/print/block?cube=12.5"))
    yield get("/api/print/worksheet?lesson=compass&lesson=words&tasks=1&flat=1&compass=no&lang=pl&paper=letter")
    yield from (post(f"/api/lessons/{verb}", None, {}) for verb in ("task", "answer"))
    for lesson in LESSONS:
        draw = {"lesson": lesson, "level": 2, "seed": 9, "switches": {"side": "picture"}}
        yield post("/api/lessons/task", None, draw | {"after": {"level": 2, "seed": 9}})
    yield post("/api/lessons/answer", None, {"lesson": "views", "answer": "EN@a1.1 WS@d2.3"})
    yield from (get(f"/api/puzzles/{name}") for name in PUZZLES)
    yield post("/api/puzzles/stacko-1-1/solution", None, {})
    yield {"route": "POST /api/records", "text": "\r\n".join(map(json.dumps, of_every_kind()[-8:-2]))}
    # A null stands for a missing key wherever the key is optional.
    nulls = {"options": None, "record": None, "clock": None, "hints": None}
    seats = [{"name": "Ada", "bot": None, "open": False}, {"name": "Robo", "bot": "easy", "open": None}]
    yield post("/api/tables", None, {"game": "stacko", "seats": seats, **nulls}, vary=["id", "token"])
