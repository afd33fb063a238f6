import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from teeter.server.start import launch
from tests.hosting.forked import Forked
from tests.server.client import PATIENCE, Sitting, ok, receive, refusal, stacko

PUBLIC = "https://Games.example.org/teeter"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    flags = ["--public-url", PUBLIC, "--allow-host", "Wieża.example", "--allow-host", "pc.fritz.box:8000"]
    with Forked(tmp_path_factory.mktemp("hosted"), flags=flags) as server:
        yield server


def open_socket(server, table, host, origin):
    """Names `host`, but goes to loopback."""
    link = socket.create_connection(("127.0.0.1", server.port))
    return connect(f"ws://{host}{table.path}/live", sock=link, origin=origin, proxy=None)


@pytest.mark.parametrize(
    "host",
    [
        *("localhost:8000", "192.168.1.20:8000", "[fe80::1]:8000", "LAPTOP", "my_pc", socket.gethostname()),
        *("pi.local", "pi.local.:80", "pi.lan", "pi.home.arpa", "pi.internal", "teeter.test", "a.localhost"),
        *("games.example.org", "xn--wiea-dbb.example", "pc.fritz.box:8000"),
    ],
)
def test_home_names_and_given_names_are_answered(hosted, host):
    assert hosted.http.get("/healthz", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "name", ["example.com", "localhost.example.com", "127.0.0.1.example.com", "a.games.example.org", "pi.milan"]
)
@pytest.mark.parametrize("path", ["/", "/api/server", "/docs"])
def test_other_names_are_told_the_flag(hosted, name, path):
    answer = hosted.http.get(path, headers={"Host": f"{name}:8000"})
    assert refusal(answer) == (400, "bad-host")
    assert f"--allow-host {name}" in answer.json()["message"]


@pytest.mark.parametrize("host", ["", "a b", "a; script-src *", "localhost:80@example.com", "x" * 999, "[::1"])
def test_a_host_that_is_no_name_is_refused(hosted, host):
    answer = hosted.http.get("/", headers={"Host": host})
    assert refusal(answer) == (400, "bad-host")
    assert "connect-src 'self';" in answer.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("pi.local:8000", None),
        ("pi.local:8000", "http://pi.local:8000"),
        ("pi.local:443", "https://pi.local"),
        ("127.0.0.1:8000", "https://games.example.org"),
    ],
)
def test_our_own_page_and_programs_may_write_and_listen(hosted, host, origin):
    table = Sitting(hosted.http, record=stacko())
    table.headers |= {"Host": host} | ({"Origin": origin} if origin else {})
    assert table.play("1b-a")["version"] == 1
    with open_socket(hosted, table, host, origin) as live:
        live.send("null")
        assert receive(live)["version"] == 1


@pytest.mark.parametrize("origin", ["https://example.com", "null", "http://pi.local:8001", "http://other.local:8000"])
def test_another_sites_page_may_not(hosted, origin):
    table = Sitting(hosted.http, record=stacko())
    table.headers |= {"Host": "pi.local:8000", "Origin": origin}
    assert refusal(table.post("moves", version=0, move="1b-a")) == (403, "bad-origin")
    assert table.view()["version"] == 0
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(hosted, table, "pi.local:8000", origin)


def test_a_socket_under_another_name_is_refused(hosted):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(hosted, Sitting(hosted.http, record=stacko()), "example.com", "http://example.com")


@pytest.mark.parametrize("path", ["/", "/docs", "/healthz", "/api/tables/none"])
def test_every_answer_has_the_policy(hosted, path):
    headers = hosted.http.get(path).headers
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert (policy["script-src"], policy["style-src"]) == ("'self' 'wasm-unsafe-eval'", "'self'")
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "same-origin")
    assert headers["Permissions-Policy"] == "camera=(self), microphone=(), geolocation=()"


def test_a_hosted_server_gives_its_public_url(hosted):
    address = "https://games.example.org/teeter"
    assert ok(hosted.http.get("/api/server")) == {"loopback_only": False, "addresses": [f"{address}/"]}
    assert ok(hosted.http.get("/openapi.json"))["servers"] == [{"url": address}]


def ping_often():
    launch.PING_SECONDS = 0.5


def test_pings_keep_a_quiet_socket_and_reap_a_dead_one(start):
    server = start(prepare=ping_often)
    table = Sitting(server.http, record=stacko())
    handshake = (
        f"GET {table.path}/live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    with table.live() as quiet, socket.create_connection(("127.0.0.1", server.port), PATIENCE) as dead:
        receive(quiet)
        dead.sendall(handshake.encode())
        heard = dead.makefile("rb").read()
        assert heard.startswith(b"HTTP/1.1 101")
        assert heard.partition(b"\r\n\r\n")[2].startswith(b"\x89"), "a ping"
        table.play("1b-a")
        assert receive(quiet)["version"] == 1
