import asyncio
import gzip
import re

import httpx
import pytest

from teeter.server.addresses import Addresses
from teeter.server.app import create_app
from teeter.server.db.engine import open_database
from teeter.server.db.store import SqlStore
from teeter.server.live.relay import Relay
from teeter.server.state import ServerState
from tests.server.client import ok, refusal


@pytest.fixture
def page(tmp_path):
    folder = tmp_path / "page"
    (folder / "assets").mkdir(parents=True)
    (folder / "index.html").write_text("<!doctype html>")
    (folder / "sw.js").write_text("keep()")
    (folder / "assets/app-1.js").write_text("play()")
    (folder / "assets/app-1.js.gz").write_bytes(gzip.compress(b"play()"))
    (folder / ".stamp").write_text("private")
    (tmp_path / "outside.txt").write_text("private")
    return folder


@pytest.fixture
def fetch(page):
    with open_database("sqlite://") as engine:
        client = httpx.AsyncClient(
            transport=httpx.ASGITransport(create_app(ServerState(SqlStore(engine), Relay()), Addresses(), page)),
            base_url="http://localhost",
        )
        yield lambda path, encoding="gzip": asyncio.run(client.get(path, headers={"Accept-Encoding": encoding}))


def test_the_index_is_never_cached(fetch):
    answer = fetch("/")
    assert (answer.text, answer.headers["Cache-Control"]) == ("<!doctype html>", "no-cache")


@pytest.mark.parametrize(("accepted", "sent"), [("br, gzip;q=0.5", "gzip"), ("gzip;q=0", None), ("identity", None)])
def test_assets_are_cached_and_come_compressed_to_those_who_ask(fetch, accepted, sent):
    answer = fetch("/assets/app-1.js", accepted)
    assert (answer.text, answer.headers.get("Content-Encoding")) == ("play()", sent)
    assert answer.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert "immutable" in answer.headers["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["/.stamp", "/assets/%2e%2e/%2e%2e/outside.txt", "/assets/%00", "/assets/gone.js", "/" + "x" * 999]
)
def test_nothing_else_is_served(fetch, path):
    assert refusal(fetch(path)) == (404, "not-found")


def test_a_page_that_was_not_built_says_so(fetch, page):
    (page / "index.html").unlink()
    assert refusal(fetch("/")) == (503, "no-page")


def test_the_openapi_page_needs_no_other_origin(http):
    html = http.get("/docs").text
    assert "://" not in html
    assert [http.get(link).status_code for link in re.findall(r'(?:src|href)="(.*?)"', html)] == [200] * 4
    assert "/api/tables/{id}/moves" in ok(http.get("/openapi.json"))["paths"]
    assert "HTTPValidationError" not in http.get("/openapi.json").text
