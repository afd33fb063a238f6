"""Behind a real nginx, with the config that the hosting doc gives."""

import json

import httpx
import pytest
from websockets.sync.client import connect

from teeter.core import limits
from teeter.server import state
from teeter.server.http.rate import RateLimit, RateLimits
from tests.server.client import PATIENCE, Sitting, ok, receive, refusal, stacko
from tests.servers import Nginx


def client(url, address="127.0.0.1"):
    transport = httpx.HTTPTransport(local_address=address)
    return httpx.Client(base_url=url, transport=transport, timeout=PATIENCE, trust_env=False)


@pytest.fixture
def proxied(server, tmp_path):
    with Nginx(tmp_path, server) as nginx, client(nginx.url) as http:
        http.headers["Origin"] = f"http://127.0.0.1:{nginx.port}"
        yield nginx.url, http


def test_a_move_reaches_a_socket(proxied):
    url, http = proxied
    table = Sitting(http, record=stacko())
    with connect(f"ws{url[4:]}{table.path}/live", origin=http.headers["Origin"], proxy=None) as live:
        live.send("null")
        assert receive(live)["version"] == 0
        table.play("1b-a")
        assert receive(live)["moves"] == ["1b-a"]


@pytest.mark.parametrize(("asked", "reached"), [("", "/"), ("?lang=pl", "/?lang=pl"), ("/docs/", "/docs")])
def test_redirects_stay_under_the_sub_path(proxied, asked, reached):
    url, http = proxied
    answer = http.get(url + asked, follow_redirects=True)
    assert (answer.status_code, answer.url) == (200, url + reached)


def test_the_largest_record_passes_and_a_larger_one_gets_our_refusal(proxied):
    _, http = proxied
    largest = json.dumps(stacko("1b-a")).ljust(limits.RECORD_BYTES)
    assert ok(http.post("/api/records", content=largest))["records"][0]["moves"] == ["1b-a"]
    assert refusal(http.post("/api/records", content=largest + " ")) == (413, "too-large")


def one_table_each():
    limits = RateLimits()
    limits.requests = RateLimit(1, 0.001)
    state.RateLimits = lambda: limits


def create(url, address, claimed):
    with client(url, address) as http:
        return http.post("/api/tables", json={"record": stacko()}, headers={"X-Forwarded-For": claimed}).status_code


@pytest.mark.skipif("sys.platform != 'linux'", reason="only Linux has more than one loopback address by default")
def test_only_the_proxy_is_believed_about_a_clients_address(start, tmp_path):
    server = start("--trust-proxy", "127.0.0.1", prepare=one_table_each)
    with Nginx(tmp_path, server) as nginx:
        assert [create(nginx.url, "127.0.0.2", claimed) for claimed in ("127.0.1.1", "127.0.1.2")] == [201, 429]
        assert create(nginx.url, "127.0.0.3", "127.0.1.1") == 201
    assert [create(server.url, "127.0.0.4", claimed) for claimed in ("127.0.1.3", "127.0.1.4")] == [201, 429]


def test_by_default_nobody_is(start):
    server = start(prepare=one_table_each)
    assert [create(server.url, "127.0.0.1", claimed) for claimed in ("127.0.1.1", "127.0.1.2")] == [201, 429]
