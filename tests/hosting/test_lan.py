import sys
from ipaddress import ip_address
from types import SimpleNamespace

import ifaddr
import pytest
import segno

from teeter.server import CannotStart, lan
from teeter.server.addresses import clean_name, clean_public_url
from teeter.server.start.launch import clean_proxy
from tests.server.client import ok

INTERFACES = [
    ("lo", "127.0.0.1"),
    ("docker0", "172.17.0.1"),
    ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ("eth0", "169.254.3.4"),
    ("eth1", "10.0.0.7"),
    ("wlan0", "192.168.1.20"),
    ("wlan0", ("fd00::20", 0, 0)),
]
IN_ORDER = ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1"]


def at_home(interfaces=INTERFACES):
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces]
    ifaddr.get_adapters = lambda: adapters


def unplugged():
    at_home(INTERFACES[:1])


def in_a_plain_terminal():
    at_home()
    sys.stdout.reconfigure(encoding="ascii")


def test_lan_prints_the_addresses_and_a_qr_code_of_the_likeliest(start):
    server = start("--lan", prepare=at_home)
    addresses = [f"http://{address}:{server.port}/" for address in IN_ORDER]
    assert ok(server.http.get("/api/server")) == {"loopback_only": False, "addresses": addresses}
    lines = server.output.splitlines()
    assert [line.split()[-1] for line in lines[1:5]] == addresses
    dark = [[int(cell not in light) for cell in line] for line in lines[5:] for light in ("█▀", "█▄")]
    code = [list(row) for row in segno.make_qr(addresses[0]).matrix_iter(border=4)]
    assert dark[: len(code)] == code


def test_a_terminal_without_block_letters_gets_a_code_too(start):
    assert "\x1b[7m" in start("--lan", prepare=in_a_plain_terminal).output


def test_a_machine_on_no_network_says_so(start):
    assert "no network" in start("--lan", prepare=unplugged).output


def test_by_default_no_other_device_is_invited(start):
    server = start(prepare=at_home)
    assert ok(server.http.get("/api/server")) == {"loopback_only": True, "addresses": []}
    assert len(server.output.splitlines()) == 1


@pytest.mark.parametrize("headers", [{"Host": "games.example.org"}, {"X-Forwarded-For": "10.0.0.9"}])
def test_a_visitor_from_outside_learns_no_private_address(start, headers):
    server = start("--lan", "--allow-host", "games.example.org", prepare=at_home)
    assert ok(server.http.get("/api/server", headers=headers)) == {"loopback_only": False, "addresses": []}


def test_this_machines_interfaces_can_be_listed():
    assert not any(ip_address(address).is_loopback for address in lan.reachable_at("0.0.0.0"))
    assert (lan.reachable_at("::1"), lan.reachable_at("10.0.0.7")) == ([], ["10.0.0.7"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" HTTPS://Example.org ", "https://example.org/"),
        ("http://wieża.example:8080/Gry//", "http://xn--wiea-dbb.example:8080/Gry/"),
        ("http://[fd00::20]:8000", "http://[fd00::20]:8000/"),
    ],
)
def test_a_public_url_as_people_type_it(typed, meant):
    assert clean_public_url(typed) == meant


@pytest.mark.parametrize(
    ("clean", "flag", "typed"),
    [
        (clean_public_url, "--public-url", ["example.org", "ftp://a.org", "http://a:b@a.org", "http://a.org:99999"]),
        (clean_public_url, "--public-url", ["http://", "http://a.org/?b", "http://[", "http://a..org"]),
        (clean_name, "--allow-host", ["*", "", "https://example.org", "a.org,b.org"]),
        (clean_proxy, "--trust-proxy", ["*", "localhost", "10.0.0.0/99"]),
    ],
)
def test_a_bad_value_names_its_flag(clean, flag, typed):
    for text in typed:
        with pytest.raises(CannotStart, match=flag):
            clean(text)
