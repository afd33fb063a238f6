"""Behind a real Caddy, set up as the manual's recipe says."""

import json
import os
import re
import shlex
import socket
import ssl
import subprocess
import sys

import httpx
import pytest
from websockets.sync.client import connect

from teeter.core import limits
from teeter.server import state
from teeter.server.http.rate import RateLimit, RateLimits
from tests.server.client import HOST_AND_OPEN, PATIENCE, Sitting, ok, receive, receive_until, refusal, stacko
from tests.servers import DOMAIN, Caddy, SecureCaddy, recipe, wait_until


def client(url, address="127.0.0.1"):
    transport = httpx.HTTPTransport(local_address=address)
    return httpx.Client(base_url=url, transport=transport, timeout=PATIENCE, trust_env=False)


@pytest.fixture
def proxied(server, tmp_path):
    with Caddy(tmp_path, server) as proxy, client(proxy.url) as http:
        http.headers["Origin"] = f"http://127.0.0.1:{proxy.port}"
        yield proxy.url, http


def trust(proxy):
    return ssl.create_default_context(cafile=proxy.certificate)


def visitor(proxy):
    """Asks for the recipe's domain and checks its certificate, but connects to the loopback address."""
    return httpx.Client(
        base_url=proxy.url,
        headers={"Host": DOMAIN, "Origin": f"https://{DOMAIN}"},
        verify=trust(proxy),
        event_hooks={"request": [lambda request: request.extensions.update(sni_hostname=DOMAIN)]},
        timeout=PATIENCE,
        trust_env=False,
    )


def test_the_recipe_serves_a_game_over_https_and_backs_it_up(start, tmp_path):
    home = tmp_path / "home"
    flags = re.search(r"^ExecStart=\S+/teeter serve (.*)", recipe("ini")[0], re.MULTILINE)[1]
    server = start(*shlex.split(flags), database=home / ".local/share/teeter/teeter.db")
    with SecureCaddy(tmp_path, server) as proxy, visitor(proxy) as http:
        assert "<title>" in http.get("/").text
        host = Sitting(http, record=stacko(), seats=HOST_AND_OPEN)
        guest = host.guest()
        link = socket.create_connection(("127.0.0.1", proxy.port))
        with connect(
            f"wss://{DOMAIN}{host.path}/live", sock=link, ssl=trust(proxy), origin=f"https://{DOMAIN}"
        ) as live:
            live.send(json.dumps({"token": guest.token}))
            host.play("1b-a")
            guest.play("2b-b")
            receive_until(live, moves=["1b-a", "2b-b"])

        if sys.platform == "linux":  # Elsewhere, the default database is in another folder.
            assert backups_after_a_night(home) == 1

        server.kill()
        assert http.get(host.path, headers={"Teeter-Token": host.token}).status_code == 502
    assert [secret for secret in (host.id, host.token) if secret in proxy.log] == []


def backups_after_a_night(home):
    (home / "backups").mkdir()
    (old := home / "backups/teeter-old.db").touch()
    os.utime(old, (0, 0))
    command = recipe("cron")[0].split(maxsplit=6)[6]
    command = command.replace("/opt/teeter/.venv/bin/teeter", shlex.join([sys.executable, "-m", "teeter"]))
    environment = os.environ | {"HOME": str(home), "XDG_DATA_HOME": ""}
    subprocess.run(command, shell=True, cwd=home, env=environment, check=True, timeout=120)
    assert not old.exists()
    return len(list((home / "backups").iterdir()))


def test_play_goes_on_when_one_of_two_processes_is_killed(start, postgres, tmp_path):
    database = postgres.new_database()
    one, other = (start("--public-url", f"https://{DOMAIN}/", database=database) for _ in range(2))
    with SecureCaddy(tmp_path, one, other) as proxy, visitor(proxy) as http:
        table = Sitting(http, record=stacko())
        table.play("1b-a")
        one.kill()
        wait_until(lambda: all(table.get().is_success for _ in range(30)), "Caddy to pass over the killed process")
        assert [table.play(move)["version"] for move in ("2b-b", "3b-c")] == [2, 3]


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
    with Caddy(tmp_path, server) as proxy:
        assert [create(proxy.url, "127.0.0.2", claimed) for claimed in ("127.0.1.1", "127.0.1.2")] == [201, 429]
        assert create(proxy.url, "127.0.0.3", "127.0.1.1") == 201
    assert [create(server.url, "127.0.0.4", claimed) for claimed in ("127.0.1.3", "127.0.1.4")] == [201, 429]


def test_by_default_nobody_is(start):
    server = start(prepare=one_table_each)
    assert [create(server.url, "127.0.0.1", claimed) for claimed in ("127.0.1.1", "127.0.1.2")] == [201, 429]
