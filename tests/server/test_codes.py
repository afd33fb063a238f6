import asyncio
from contextlib import suppress
from types import SimpleNamespace

import httpx
import pytest

from teeter.server.http import rate
from teeter.server.http.rate import address_of
from teeter.service.errors import Refused
from tests.server.client import PATIENCE, Sitting, at_once, ok, refusal, stacko


def test_a_code_is_found_however_it_is_typed(sit, http):
    table = sit(record=stacko())
    code = table.view()["code"]
    assert len(code) == 6
    assert not set(code) & set("0O1IL2568")
    for typed in (code, code.lower(), f" {code[:3]} - {code[3:]} ", f"{code[:3]}\u2013{code[3:]}\u00a0"):
        assert ok(http.get(f"/api/codes/{typed}")) == {"id": table.id}
    for typed in (code[:5], code + "B", "%00", "ż" * 500):
        assert refusal(http.get(f"/api/codes/{typed}")) == (404, "no-such-code")


def test_a_class_gets_in_at_once_and_guessing_does_not(own_server):
    with httpx.Client(base_url=own_server.url, timeout=PATIENCE, trust_env=False) as http:
        code = Sitting(http, record=stacko()).view()["code"]
        typo = code[:5] + ("B" if code[5] != "B" else "C")

        def pupil():
            return [http.get(f"/api/codes/{typed}").status_code for typed in [typo] * 4 + [code]]

        assert at_once(*[pupil] * 35) == [[404] * 4 + [200]] * 35
        guesses = [http.get(f"/api/codes/{typo}").status_code for _ in range(100)]
        assert 70 <= guesses.count(404) < 80
        limited = http.get(f"/api/codes/{code}")
        assert refusal(limited) == (429, "too-many-requests")
        assert 1 <= int(limited.headers["Retry-After"]) <= 10


def test_guesses_at_once_from_many_addresses_are_limited_too():
    now, looked_up = [0.0], []
    limits = rate.RateLimits(lambda: now[0])

    def right_code():
        with limits.guessing_a_code("school"):
            pass

    async def guess(address):
        with suppress(Refused), limits.guessing_a_code(address):
            looked_up.append(address)
            await asyncio.sleep(0)
            raise Refused("no-such-code", "")

    async def guess_at_once():
        await asyncio.gather(*(guess(str(number % 50)) for number in range(3000)))

    for _ in range(2 * rate.WRONG_CODES_FROM_ONE_ADDRESS):
        right_code()
    asyncio.run(guess_at_once())
    assert len(looked_up) == rate.WRONG_CODES_OVERALL
    with pytest.raises(Refused, match="on this server"):
        right_code()
    now[0] += 1
    right_code()


def test_one_ipv6_network_is_one_address():
    hosts = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    found = [address_of(SimpleNamespace(client=SimpleNamespace(host=host))) for host in hosts]
    assert found == ["2001:db8::", "2001:db8::", "2001:db8:0:1::", "192.0.2.1", "192.0.2.1"]
