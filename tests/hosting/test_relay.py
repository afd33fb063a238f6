import asyncio
from contextlib import asynccontextmanager

import pytest

from teeter.server.db.engine import open_database
from teeter.server.live import relay
from tests.server.client import PATIENCE

GAP = "gap"


@pytest.fixture
def engine(postgres):
    with open_database(postgres.new_database()) as opened:
        yield opened


@asynccontextmanager
async def two_relays(engine):
    """The first relay, and a queue of what the second hears. The first must hear no message."""
    echoes, heard = [], asyncio.Queue()
    sender = relay.relay_for(engine)
    async with (
        asyncio.timeout(PATIENCE),
        relay.relay_for(engine).listening(lambda *news: heard.put_nowait(news), lambda: heard.put_nowait(GAP)),
        sender.listening(lambda *news: echoes.append(news), lambda: None),
    ):
        yield sender, heard
    assert echoes == []


def test_messages_reach_the_others_in_order_and_equal_ones_stay_apart(engine):
    sent = [(f"t{number // 2}", {"text": "ż'\\\0" * (number // 2 % 400)}) for number in range(1000)]

    async def run():
        async with two_relays(engine) as (sender, heard):
            for news in sent:
                sender.send(*news)
            return [await heard.get() for _ in sent]

    assert asyncio.run(run()) == sent


@pytest.mark.parametrize("unfit", [{"text": "x" * 8000}, {"set": {1}}])
def test_an_unfit_message_holds_up_no_other(engine, unfit):
    async def run():
        async with two_relays(engine) as (sender, heard):
            sender.send("t", unfit)
            sender.send("t", {})
            assert await heard.get() == ("t", {})

    asyncio.run(run())


def test_cut_connections_are_a_gap_and_then_heal(engine, postgres):
    async def run():
        async with two_relays(engine) as (sender, heard):
            ours = f"datname = '{engine.url.database}'"
            postgres.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {ours}")
            assert await heard.get() == GAP
            sender.send("t", {})
            assert await heard.get() == ("t", {})

    asyncio.run(run())


def test_the_backlog_is_bounded(engine):
    unheard = relay.relay_for(engine)
    for _ in range(2 * relay.BACKLOG):
        unheard.send("t", {})
    assert unheard._unsent.qsize() == relay.BACKLOG


def test_only_postgres_is_shared(location):
    with open_database(location) as engine:
        assert relay.relay_for(engine).shared == location.startswith("postgresql")
