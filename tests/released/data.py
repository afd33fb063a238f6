"""Reads a release's data, and compares what the release answered with what today's code answers."""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import httpx

from tests.servers import ServerProcess

RELEASES = sorted(dump.parent for dump in Path(__file__).parent.glob("*/database.sql"))


def read(release, name):
    """The entries of one JSON Lines file."""
    with (release / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def differences(released, today, place="$"):
    """Every place where `today` lacks or changes something released. An object may have gained keys."""
    if isinstance(released, dict) and isinstance(today, dict):
        lost = [f"{place}.{key} is missing" for key in released if key not in today]
        pairs = [(released[key], today[key], f"{place}.{key}") for key in released if key in today]
        return lost + [found for pair in pairs for found in differences(*pair)]
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        pairs = enumerate(zip(released, today, strict=True))
        return [found for index, pair in pairs for found in differences(*pair, f"{place}[{index}]")]
    same = released == today and isinstance(released, bool) == isinstance(today, bool)
    return [] if same else [f"{place} was {released!r:.300}, and is {today!r:.300}"]


def assert_kept(released, today):
    found = differences(released, today)
    assert not found, "\n".join(found)


@contextmanager
def serving(dump, folder):
    """A client of a new server, whose database is a copy of the dump."""
    server = ServerProcess(folder)
    with closing(sqlite3.connect(server.database)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    with server, client(server) as http:
        yield http
    assert "Traceback" not in server.errors, server.errors


def client(server):
    return httpx.Client(base_url=server.url, timeout=180, trust_env=False)


def send(http, request):
    """A request is a `route`, such as "GET /healthz", with an optional `token`, `headers`, and `json` or `text`."""
    headers = {"Content-Type": "application/json"} | request.get("headers", {})
    if "token" in request:
        headers["Authorization"] = f"Bearer {request['token']}"
    body = json.dumps(request["json"]) if "json" in request else request.get("text")
    response = http.request(*request["route"].split(" ", 1), content=body, headers=headers)
    kind = response.headers["Content-Type"]
    return {"status": response.status_code, "answer": response.json() if kind == "application/json" else kind}
