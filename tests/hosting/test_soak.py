"""A short run of the soak benchmark, and proof that its checks can fail."""

import asyncio
import sqlite3
from contextlib import closing

from benchmarks.crowd import FAULTS, Crowd
from benchmarks.link import Link
from benchmarks.players import Table
from benchmarks.pupils import Classroom
from benchmarks.soak import Soak


def test_kills_cut_links_and_double_sends_lose_and_double_nothing(start, location):
    figures = asyncio.run(Soak(start(database=location), seed=4).run(kills=12))
    assert figures["met"], figures
    assert figures["moves_checked"] >= 36
    assert figures["answers_checked"] >= 36


def faults_after(mischief, server):
    """Two people and a pupil act twice, and then `mischief` happens."""

    async def run():
        link = Link(server.port)
        crowd = Crowd([Table(link, "stacko", None, seed=1)], Classroom(link, 1, seed=1))
        await crowd.sit()
        await act(crowd)
        await act(crowd)
        assert not any(map((await crowd.audit(server.port)).get, FAULTS))
        await mischief(crowd, link)
        crowd.leave()
        found = await crowd.audit(server.port)
        return {fault: found[fault] for fault in FAULTS if found[fault]}

    return asyncio.run(asyncio.wait_for(run(), 60))


async def act(crowd):
    for person in crowd.people:
        await person.act()


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)


def test_the_audit_finds_what_a_server_forgot(start, tmp_path):
    server = start()

    async def forget(crowd, _):
        copy_database(server.database, tmp_path / "earlier.db")
        await act(crowd)
        crowd.leave()
        server.kill()
        copy_database(tmp_path / "earlier.db", server.database)
        server.start()

    assert faults_after(forget, server) == {"moves_lost": 1, "answers_lost": 1, "sockets_astray": 2}


def test_the_audit_finds_what_nobody_sent_and_a_changed_order(start):
    async def add(crowd, link):
        [table, pupil] = crowd.people
        crowd.leave()
        move = {"version": table.view["version"], "move": table.view["legal"][0]}
        await link.ask("move", f"{table.path}/moves", move, table.tokens[table.view["to_move"]])
        again = {**pupil.given[0], "try": 1, "at": None}
        await link.ask("answer", f"{crowd.classroom.path}/answers", {"answers": [again]}, pupil.token)
        pupil.given.reverse()

    found = faults_after(add, start())
    assert found == {"moves_doubled": 1, "answers_doubled": 1, "answers_out_of_order": 1, "sockets_astray": 2}
