"""Restoring tables from a backup, between stand-ins for two browsers' databases."""

import asyncio
import json
import random
from copy import deepcopy

import pytest

import teeter
from teeter.device import Device
from tests.device.test_host import Browser, ask, new_table
from tests.library.towers import dealt, floating, motion
from tests.service.helpers import stacko


def tables_in(rows):
    ids = dict.fromkeys(key.split("/")[1] for key in rows)
    return {each: {key: text for key, text in rows.items() if key.split("/")[1] == each} for each in ids}


async def restore(browser, backup):
    """Does what web/src/host/device/tables.ts does. Gives the reason of a refusal."""
    for table_id, rows in tables_in(backup).items():
        merged = await ask(Device(browser), "backup", id=table_id, rows=rows, held=tables_in(browser.rows))
        if isinstance(merged, str):
            return merged
        if merged["rows"]:
            browser.rows = {key: text for key, text in browser.rows.items() if merged["id"] not in key} | merged["rows"]
    return None


async def views(browser):
    return [await ask(Device(browser), f"tables/{each}") for each in tables_in(browser.rows)]


async def step(browser, rng):
    """One random change to one of the tables."""
    view = rng.choice(await views(browser))
    path, tab = f"tables/{view['id']}", Device(browser)
    if view["over"]:
        await ask(tab, f"{path}/rematch", version=view["version"])
    elif (verb := rng.choice(["moves"] * 6 + ["takeback", "resign"])) == "moves":
        record = json.loads(browser.rows[f"table/{view['id']}/game/{view['game_number']}"])
        await ask(tab, f"{path}/moves", version=view["version"], move=rng.choice(teeter.load(record).legal_moves()[:2]))
    else:
        await ask(tab, f"{path}/{verb}", version=view["version"])


def histories(browser):
    """Each table's deals, moves and resignations, as one text."""
    games = (
        [json.loads(text) for key, text in sorted(rows.items()) if "/game/" in key]
        for rows in tables_in(browser.rows).values()
    )
    return [
        "".join(f"{each['setup']}{''.join(each['moves'])}{each.get('end') or ''}" for each in table) for table in games
    ]


async def twins():
    first, second = Browser(), Browser()
    table = await new_table(Device(first), record=stacko())
    await restore(second, first.rows)
    return first, second, table


@pytest.mark.parametrize("seed", range(25))
def test_restoring_loses_no_play_and_restoring_again_changes_nothing(seed):
    async def story():
        rng, browsers = random.Random(seed), list((await twins())[:2])
        for _ in range(4):
            for browser in browsers:
                for _ in range(rng.randrange(4)):
                    await step(browser, rng)
            rng.shuffle(browsers)
            here, there = browsers
            wanted = histories(here) + histories(there)
            assert await restore(here, there.rows) is None
            assert all(any(kept.startswith(history) for kept in histories(here)) for history in wanted)
            once = dict(here.rows)
            await restore(here, there.rows)
            await restore(here, once)
            assert here.rows == once

    asyncio.run(story())


def test_the_further_played_copy_wins_and_copies_that_differ_are_both_kept():
    async def story():
        here, there, table = await twins()
        await ask(Device(here), f"{table}/moves", version=0, move="2b-a")
        await ask(Device(here), f"{table}/takeback", version=1)
        await ask(Device(there), f"{table}/moves", version=0, move="1b-a")
        await restore(here, there.rows)
        assert [view["moves"] for view in await views(here)] == [["1b-a"]]
        assert await ask(Device(here), f"{table}/moves", version=2, move="2b-b") == "stale-version"
        await ask(Device(here), f"{table}/moves", version=3, move="2b-b")
        await ask(Device(there), f"{table}/moves", version=1, move="3b-b")
        await restore(here, there.rows)
        await restore(there, here.rows)
        for browser in (here, there):
            assert sorted(view["moves"][1] for view in await views(browser)) == ["2b-b", "3b-b"]

    asyncio.run(story())


async def by_hand():
    browser = Browser()
    table = await new_table(Device(browser), record=dealt().record(), clock=3600)
    await ask(Device(browser), f"{table}/moves", version=0, move="1b-a", motion=motion(dealt(), "1b-a"))
    assert (await ask(Device(browser), f"{table}/touch", version=1, place="2b", drawn=True))["version"] == 2
    return browser, table


def test_a_game_by_hand_keeps_its_motion_and_its_drawn_block():
    async def story():
        (there, table), here = await by_hand(), Browser()
        await restore(here, there.rows)
        assert await views(here) == [(await views(there))[0] | {"clock": {"seconds": 3600, "left_ms": None}}]
        assert await ask(Device(here), f"{table}/record") == await ask(Device(there), f"{table}/record")

    asyncio.run(story())


@pytest.mark.parametrize("rematch", [False, True])
def test_a_table_stored_with_an_emptied_level_is_restored(rematch):
    async def story():
        here, there = Browser(), Browser()
        table = await new_table(Device(there), record=floating().at(2).record())
        key = f"{table.replace('tables', 'table')}/game/1"
        there.rows[key] = json.dumps(json.loads(there.rows[key]) | {"moves": floating().moves})
        if rematch:
            await ask(Device(there), f"{table}/resign", version=0)
            assert (await ask(Device(there), f"{table}/rematch", version=1))["game_number"] == 2
        assert await restore(here, there.rows) is None
        assert await views(here) == await views(there)
        assert json.loads(here.rows[key])["moves"] == floating().moves

    asyncio.run(story())


def damaged(value):
    """Copies of a JSON value, each with one part replaced or missing."""
    yield from (None, -1, 1e300, "x", "hard", [], [[]], {"x": 1})
    for key in value if isinstance(value, dict) else range(min(len(value), 1)) if isinstance(value, list) else ():
        copy = deepcopy(value)
        del copy[key]
        yield copy
        for part in damaged(value[key]):
            copy = deepcopy(value)
            copy[key] = part
            yield copy


def test_a_damaged_table_is_refused_or_else_can_be_played():
    async def story():
        (there, table), outcomes = await by_hand(), set()
        for key, text in there.rows.items():
            for row in damaged(json.loads(text)):
                here = Browser()
                outcomes.add(refusal := await restore(here, there.rows | {key: json.dumps(row)}))
                if not refusal:
                    version = (await ask(tab := Device(here), table))["version"]
                    assert (await ask(tab, f"{table}/resign", version=version))["over"]
                    assert (await ask(tab, f"{table}/rematch", first=0))["game_number"] == 2
        assert outcomes == {None, "bad-backup"}

    asyncio.run(story())


def test_angles_keeps_its_hidden_piles():
    async def story():
        here, there = Browser(), Browser()
        table = await new_table(Device(there), game="angles", seats=[{"name": "Ada"}], options={"hand": "pile"})
        await restore(here, there.rows)
        key = f"{table.replace('tables', 'table')}/game/1"
        assert (await views(here), here.rows[key]) == (await views(there), there.rows[key])

    asyncio.run(story())
