"""Plays at a table over HTTP, as an outside bot would."""

import copy
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.service.helpers import HOST_AND_OPEN as HOST_AND_OPEN
from tests.service.helpers import PEOPLE as PEOPLE
from tests.service.helpers import stacko as stacko

PATIENCE = 30


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call(), calls))


def refusal(response):
    body = response.json()
    assert body["message"]
    return response.status_code, body["reason"]


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def receive(socket):
    return json.loads(socket.recv(timeout=PATIENCE))


def receive_until(socket, **wanted):
    """The first message that has these values."""
    while not wanted.items() <= (message := receive(socket)).items():
        pass
    return message


def say(socket, event, **more):
    socket.send(json.dumps({"event": event, **more}))


def drain(socket):
    """All that the server had for this socket by the time it had dealt with everything sent on it."""
    say(socket, "ping")
    return list(iter(lambda: receive(socket), {"event": "pong"}))


class Sitting:
    def __init__(self, http, created=None, **request):
        created = created or http.post("/api/tables", json=request)
        assert created.status_code == 201, created.text
        self.http, self.id, self.token = http, created.json()["id"], created.json()["token"]
        self.path = f"/api/tables/{self.id}"
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def with_token(self, token):
        other = copy.copy(self)
        other.token, other.headers = token, {"Authorization": f"Bearer {token}"} if token else {}
        return other

    def through(self, http):
        """The same person, served by another process."""
        other = copy.copy(self)
        other.http = http
        return other

    def guest(self, name="Bo", **more):
        return self.with_token(ok(self.with_token(None).post("join", name=name, **more))["token"])

    def take_back(self, **more):
        view = self.view()
        return self.post("takeback", version=view["version"], revision=view["revision"], **more)

    def events(self):
        return self.live(json.dumps({"token": self.token, "events": True}))

    def get(self, route="", **query):
        return self.http.get(self.path + route, params=query, headers=self.headers)

    def post(self, route, **body):
        return self.http.post(f"{self.path}/{route}", json=body or None, headers=self.headers)

    def view(self, **query):
        return ok(self.get(**query))

    def play(self, move):
        return ok(self.post("moves", version=self.view()["version"], move=move))

    def wait_for_bots(self):
        deadline = time.monotonic() + PATIENCE
        while not (view := self.view())["over"] and view["to_move"] not in view["you"]:
            assert time.monotonic() < deadline, "no bot moved"
            time.sleep(0.01)
        return view

    def play_out(self):
        chooser = random.Random(0)
        while not (view := self.wait_for_bots())["over"]:
            self.play(chooser.choice([move for move in view["legal"] if "!" not in move] or view["legal"]))
        return view

    @contextmanager
    def live(self, greeting=None):
        with connect(f"ws://{self.http.base_url.netloc.decode()}{self.path}/live", proxy=None) as socket:
            socket.send(json.dumps({"token": self.token}) if greeting is None else greeting)
            yield socket


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
