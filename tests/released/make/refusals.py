"""Requests that are refused, over all routes. Many have two faults, to show which refusal wins."""

import teeter
from tests.library import towers
from tests.released.make.exchanges import OPEN, PEOPLE, get, post

NO_TABLE, NO_CLASS = "/api/tables/nothing", "/api/classes/nothing"


def posts(path, token, *bodies):
    return [post(path, token, body) for body in bodies]


def changed(path, token, body, **wrong):
    """One request for each wrong value of each key."""
    return [post(path, token, body | {key: value}) for key, values in wrong.items() for value in values]


def requests(scenario):
    return [*new_tables(), *moves(scenario), *seats(scenario), *reads(scenario), *classes(scenario), *learning()]


def new_tables():
    path, good = "/api/tables", {"game": "stacko", "seats": PEOPLE}
    record = teeter.new("stacko", 2, 1, levels=3).record()
    bad_seats = [{}, "Ada", {"name": 5}, {"name": ""}, {"name": "x" * 41}, {"bot": "genius"}, {"open": 1}]
    bad_seats += [{"name": "Ada", "open": True}, {"name": "Ada", "age": 9}]
    return [
        *posts(path, None, {}, [], None, "stacko", {"game": "stacko"}, {"colour": 1, "clock": 1, "game": "chess"}),
        *changed(path, None, good, game=["chess", 1, None], clock=[4, 3601, "30", 30.0, True], hints=["yes"]),
        *changed(path, None, good, options=[[], {"match": "odd"}, {"colour": 1}, {"levels": 16}], colour=["red"]),
        *changed(path, None, good, seats=[{}, [], [OPEN] * 11, *([PEOPLE[0], seat] for seat in bad_seats)]),
        *changed(path, None, {"record": record}, game=["angles"], options=[{"match": "off"}], seats=[[OPEN]]),
        *changed(path, None, {}, record=["text", {}, record | {"moves": ["9a-a"]}, record | {"format": 2}]),
        *({"route": f"POST {path}", "text": text} for text in ("", "{", '{"clock": NaN}', "[" * 40 + "]" * 40)),
        post(path, None, good, headers={"Content-Type": "text/plain"}),
        post(path, None, good, headers={"Origin": "http://elsewhere.example"}),
        *({"route": f"POST /api/records{query}", "text": "{"} for query in ("", "?lang=pl&name=gra.json", "?lang=de")),
        {"route": f"POST /api/records?name={'x' * 256}", "text": ""},
    ]


def moves(scenario):
    table, host, guest = scenario.shared
    good = scenario.next_move(table, host)
    drawn, falling, leased, over, angles = (
        scenario.drawn,
        scenario.falling,
        scenario.leased,
        scenario.resigned,
        scenario.angles,
    )
    touch, poses = {"version": 3, "place": "2b", "drawn": True}, towers.motion(towers.dealt(), "1a-a")
    return [
        *posts(f"{table}/moves", host, {}, {"version": 2}, {"move": "1a-a"}, {"move": 1, "version": "2", "a": 1}),
        *changed(f"{table}/moves", host, good, version=[-1, "2", 2.0, True, None, 1, 99, 2**70], extra=[None]),
        *changed(f"{table}/moves", host, good, move=[None, 7, "", "x" * 101, "nonsense", "5a-a", "1a-c", "2b!"]),
        *changed(f"{table}/moves", host, good, motion=[[], poses], runner=["", "a b", "x" * 65, 1]),
        *(post(f"{table}/moves", token, good) for token in (None, "wrong", guest, over[1])),
        *(post(f"{table}/moves", token, good | {"version": 99}) for token in ("wrong", guest)),
        post(f"{table}/moves", guest, good | {"move": "nonsense"}),
        post(f"{table}/moves", host, {"version": 99, "move": "nonsense"}),
        post(f"{table}/moves", "wrong", {}),
        *posts(f"{NO_TABLE}/moves", None, good, {}),
        post(f"{over[0]}/moves", over[1], good),
        *changed(f"{angles[0]}/moves", angles[1], good, move=["ES@z9.1", "ES@a4.6", "NU@a1.5", "ES@b3.5", "1a-a"]),
        *changed(f"{drawn[0]}/moves", drawn[1], {"version": 3, "move": "2b-b"}, motion=[None, {}, poses]),
        *changed(f"{drawn[0]}/touch", drawn[1], touch, place=[2, "2a", "2b-a"], drawn=[False, None, 1], poses=[{}, []]),
        post(f"{drawn[0]}/touch", drawn[1], touch | {"version": 2}),
        post(f"{falling[0]}/touch", falling[1], touch | {"version": 1, "place": "3a"}),
        post(f"{leased[0]}/touch", leased[1], touch | {"version": 1, "runner": "tab-2"}),
        post(f"{table}/touch", host, touch | {"version": 2}),
        *posts(f"{table}/lease", host, {}, {"runner": None}, {"runner": "żółw"}, {"runner": "tab"}),
        post(f"{leased[0]}/lease", None, {"runner": "tab"}),
        *changed(f"{table}/takeback", host, {}, version=["2", 99], revision=[-1, 0], decline=[0]),
        *(post(f"{each}/takeback", token, {}) for each, token in (scenario.pile, scenario.waiting, (table, None))),
        *changed(f"{table}/resign", host, {}, seat=["0", 1, 2, -1], version=[0], why=["tired"]),
        *posts(f"{table}/rematch", host, {}, [], {"first": 9}),
        *changed(f"{over[0]}/rematch", over[1], {}, first=[2, -1, "1"], version=[0]),
        *posts(f"{table}/hint", host, {}, {"version": 0}, {"version": 2}),
        post(f"{table}/hint", None, {"version": 0}),
        *posts(f"{over[0]}/retry", None, {}, {"ply": 0}, {"ply": 2}, {"ply": "1"}),
        post(f"{table}/retry", None, {"ply": 99}),
    ]


def seats(scenario):
    (full, _, guest), (table, host) = scenario.shared, scenario.waiting
    return [
        *changed(f"{table}/join", None, {"name": "Bo"}, name=[None, 1, " ", "a\x00b"], seat=[0, 3, -1, "1"]),
        *changed(f"{table}/join", None, {"name": "Bo"}, key=["short", "x" * 201, 12345678]),
        *posts(f"{full}/join", None, {}, {"name": "Bo"}, {"name": ""}, {"name": "Bo", "seat": 9}),
        *posts(f"{NO_TABLE}/join", None, {"name": "Bo"}, {"name": ""}),
        *posts(f"{table}/seats/1", host, {}, {"bot": "genius"}, {"bot": 1}, {"bot": None}),
        *(post(f"{table}/seats/{seat}", host, {"bot": "easy"}) for seat in (2, 3, -1, "one", 1.5)),
        post(f"{table}/seats/one", None, {}),
        post(f"{table}/seats/9", guest, {"bot": "easy"}),
    ]


def reads(scenario):
    table = scenario.shared[0]
    ends = "?ply=-1 ?ply=3 ?ply=x ?ply= /motion /motion?ply=0 /motion?ply=3 /record?game=0 /record?game=2"
    ends += " /record?game=1.5 /outlook /review /plan /plan?paper=a3 /moves /nothing"
    printed = "kit?cube=9 kit?cube=big kit?cube=nan kit?lang=de block?cube=999 plan?seed=-1 worksheet?level=4"
    printed += " worksheet?tasks=41 worksheet?lesson=chess worksheet?flat=maybe worksheet?side=back"
    return [
        *(get(table + end) for end in ends.split()),
        *(get(NO_TABLE + end) for end in ("", "?ply=x", "/record", "/motion?ply=1", "/outlook", "/review", "/plan")),
        *(get(path) for path in (f"{scenario.pile[0]}/record", "/api/tables", "/api/codes/AAAAAA", "/api/nothing")),
        get("/healthz", headers={"Host": "elsewhere.example"}),
        {"route": f"DELETE {table}"},
        *(get(f"/api/print/{end}") for end in printed.split()),
        *posts("/api/print/plan", None, {}, {"record": []}, {"record": {}}, {"record": towers.dealt().record()}),
    ]


def classes(scenario):
    room, teacher, pupil = scenario.room
    good = {"lesson": "compass", "run": 1, "number": 0, "try": 0, "level": 1, "seed": 1, "answer": "N"}
    wrong = [{"lesson": "chess"}, {"lesson": "views"}, {"run": -1}, {"number": 2}, {"try": 1_000_001}, {"level": 0}]
    wrong += [{"seed": 2**53}, {"answer": "Q"}, {"answer": None}, {"answer": "N" * 64}, {"retry": 0}]
    switches = [None, {"tasks": 0}, {"tasks": 41}, {"side": "back"}, {"flat": 1}, {"flat": None}, {"fast": True}]
    return [
        *changed("/api/classes", None, {}, lessons=[[], None, "compass", ["chess"], [1], ["words"] * 9], name=["4b"]),
        *changed("/api/classes", None, {}, language=["de", None], switches=switches),
        {"route": "POST /api/classes"},
        *changed(f"{room}/pupils", None, {}, key=["short", "x" * 65, 1], name=["Ada"]),
        *changed(f"{room}/attempts", pupil, {}, attempts=[None, {}, [{}], [1], [good] * 21]),
        *(post(f"{room}/attempts", pupil, {"attempts": [good, good | each]}) for each in wrong),
        *(post(f"{room}/attempts", token, {"attempts": [good | {"number": 2}]}) for token in (None, teacher)),
        post(f"{room}/attempts", "wrong", {"attempts": 1}),
        *(get(f"{room}/{end}", token) for end in ("report", "export", "report?since=x") for token in (None, pupil)),
        *(post(f"{room}/pupils/{number}/erase", pupil, {}) for number in (2, 0, 2**31, "x")),
        post(f"{room}/erase", pupil, {}),
        *(get(path, teacher) for path in (NO_CLASS, f"{NO_CLASS}/report", "/api/class-codes/BBBBBB")),
        *(post(f"{NO_CLASS}/{end}", teacher, {}) for end in ("pupils", "attempts", "erase")),
    ]


def learning():
    puzzle = "/api/puzzles/stacko-1-1"
    return [
        *changed("/api/lessons/task", None, {}, lesson=["chess", None], level=[0, 4, "1"], seed=[-1, 2**53, 1.5]),
        *changed("/api/lessons/task", None, {}, after=[1, {"level": 9}, {"lesson": "words"}], switches=[[]]),
        post("/api/lessons/task", None, {"lesson": "chess", "level": 9}),
        *changed("/api/lessons/answer", None, {}, answer=["Q", 1, None, "N" * 64], after=[None]),
        post("/api/lessons/answer", None, {"lesson": "views", "answer": "N"}),
        *(get(f"/api/puzzles/{name}") for name in ("stacko-4-1", "tower-easy-01", "daily-2026-02-30")),
        *changed(f"{puzzle}/moves", None, {}, moves=[None, "1a-a", [1], ["x" * 101], ["1a-a"] * 13, ["x"], ["30a-a"]]),
        *posts(f"{puzzle}/solution", None, {"moves": ["x"]}, {"move": "1a-a"}),
        *posts("/api/puzzles/nothing/moves", None, {}, {"moves": 1}),
    ]
