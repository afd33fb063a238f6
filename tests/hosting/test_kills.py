"""SIGKILL at random moments, while people and bots play as fast as they can."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

import teeter
from tests.server.client import PATIENCE, PEOPLE, ok
from tests.servers import wait_until

KILLS = 20
WITH_BOT = [{"name": "Ada"}, {"bot": "random"}]


class Player:
    """Sends each request until it is answered, and checks every view against all the moves that it has seen."""

    def __init__(self, url, game, seats, seed):
        self.http = httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)
        self.request = {"game": game, "seats": seats}
        self.random = random.Random(seed)
        self.seen = {}
        self.answered = self.cut = 0

    def ask(self, method, path, **how):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                return self.http.request(method, path, **how)
            except httpx.ConnectError:
                time.sleep(0.02)
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                self.cut += path.endswith("/moves")
        raise AssertionError("The server did not come back.")

    def look(self, path, answer):
        view, seen = ok(answer), self.seen[path]
        assert view["moves"][: len(seen)] == seen, "a move was lost"
        assert view["version"] == len(view["moves"])
        assert all(view["seats"][seat]["bot"] for seat in view["movers"][len(seen) :]), "a move was doubled"
        self.seen[path] = view["moves"]
        return view

    def play(self, done):
        while not done.is_set():
            table = self.ask("POST", "/api/tables", json=self.request).json()
            path, headers = f"/api/tables/{table['id']}", {"Authorization": f"Bearer {table['token']}"}
            self.seen[path] = []
            while not (view := self.look(path, self.ask("GET", path, headers=headers)))["over"]:
                if view["to_move"] in view["you"]:
                    move = self.random.choice([move for move in view["legal"] if "!" not in move] or view["legal"])
                    body = {"version": view["version"], "move": move}
                    answer = self.ask("POST", f"{path}/moves", json=body, headers=headers)
                    self.seen[path] = [*view["moves"], move]
                    self.look(path, answer)
                    self.answered += 1


def test_no_answered_move_is_lost_or_doubled(start, location):
    server, moments, done = start(database=location), random.Random(4), threading.Event()
    plans = [("stacko", PEOPLE), ("angles", PEOPLE), ("stacko", WITH_BOT), ("angles", WITH_BOT)]
    players = [Player(server.url, game, seats, seed) for seed, (game, seats) in enumerate(plans)]
    with ThreadPoolExecutor(len(players)) as threads:
        playing = [threads.submit(player.play, done) for player in players]
        try:
            for _ in range(KILLS):
                goal = sum(player.answered for player in players) + 4
                wait_until(lambda goal=goal: sum(player.answered for player in players) >= goal, "moves")
                time.sleep(moments.uniform(0, 0.2))
                server.kill()
                server.start()
        finally:
            done.set()
            for thread in playing:
                thread.result(PATIENCE)
    server.kill()
    server.start()
    assert sum(player.cut for player in players) >= KILLS / 2, "too few kills fell inside a move"
    for player in players:
        for path, moves in player.seen.items():
            assert list(teeter.load(ok(server.http.get(f"{path}/record"))).moves) == moves
