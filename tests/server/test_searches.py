"""The sharing of cores, the queues, and the dropping of work that nobody wants."""

import asyncio
import os
import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import pytest

import teeter
from teeter.bots.search import assess
from teeter.core.sharing import give_way
from teeter.jit.threads import parallel_map
from teeter.server.compiling.compiler import Compiler
from teeter.server.search.cores import Cores, Dropped, Search
from teeter.server.search.inside import make_file
from teeter.server.search.worker import SearchWorker
from teeter.service.errors import Refused
from teeter.service.searches import Job
from tests.server.client import PATIENCE
from tests.servers import wait_until


def test_searches_share_a_core_by_weight_and_the_heaviest_goes_first():
    slices = []
    cores = Cores(1, clock=lambda: len(slices) / 1000)

    def work(weight):
        while len(slices) < 21_000:
            slices.append(weight)
            give_way()

    with ThreadPoolExecutor(3) as threads:

        def queue_them_up():
            for weight in 1, 4, 16:
                threads.submit(Search(cores, weight).run, partial(work, weight))
            wait_until(lambda: len(cores.claims) == 3, "the claims")

        Search(cores, 1).run(queue_them_up)
    assert list(dict.fromkeys(slices)) == [16, 4, 1]
    assert Counter(slices) == pytest.approx({16: 16_000, 4: 4000, 1: 1000}, rel=0.03)


@pytest.mark.parametrize("size", [1, 2, 5])
def test_every_core_is_used_and_no_more(size):
    cores, together, busy, most = Cores(size), threading.Barrier(size, timeout=PATIENCE), set(), []

    def job(number):
        busy.add(threading.get_ident())
        most.append(len(busy))
        time.sleep(0.001)
        busy.remove(threading.get_ident())
        return 1 // number

    def crowd(weight):
        with pytest.raises(ZeroDivisionError):
            parallel_map(job, [1, 1, 0, 1, 1])
        return parallel_map(job, [1, -1] * 20) + parallel_map(job, [])

    with ThreadPoolExecutor(6) as threads:
        found = threads.map(lambda weight: Search(cores, weight).run(partial(crowd, weight)), range(1, 7))
        assert list(found) == [[1, -1] * 20] * 6
    assert max(most) <= size
    # No core has been lost: each of these jobs ends only when all are running.
    met = Search(cores, 1).run(lambda: parallel_map(lambda _: together.wait(), range(size)))
    assert sorted(met) == list(range(size))


def test_a_dropped_search_starts_no_more_jobs():
    search, done = Search(Cores(1), 1), []
    with pytest.raises(Dropped):
        search.run(lambda: parallel_map(lambda job: (done.append(job), job == 2 and search.drop()), range(9)))
    assert done == [0, 1, 2]


@pytest.mark.usefixtures("searches")
def test_a_seed_gives_the_same_move_under_load():
    def judge(name, players, plies):
        game, bot = teeter.new(name, players, seed=3), teeter.bot("easy", 3)
        for _ in range(plies):
            game = game.play(bot.choose(game))
        return assess(game.view(game.to_move), "expert", random.Random(7))

    cases = [partial(judge, *case) for case in [("stacko", 2, 2), ("angles", 2, 8), ("angles", 1, 9)]]
    # By this clock every slice is long, so the searches change places wherever they can.
    cores = Cores(2, clock=partial(next, count()))
    with ThreadPoolExecutor(len(cases)) as threads:
        assert list(threads.map(lambda case: Search(cores, 1).run(case), cases)) == [case() for case in cases]


def endless(mark):
    mark.touch()
    while True:
        time.sleep(0.001)
        give_way()


def in_a_worker(story):
    async def tell():
        workers = SearchWorker(Compiler())
        try:
            async with asyncio.timeout(4 * PATIENCE):
                await story(workers)
        finally:
            workers.stop()

    asyncio.run(tell())


def test_a_full_queue_refuses_holds_up_no_other_and_is_freed_by_dropping(tmp_path):
    def begun():
        return len(list(tmp_path.iterdir()))

    async def story(workers):
        queue, job = workers.queues["strong-bot"], Job("strong-bot")
        queue.limit = queue.at_once + 1
        hogs = [asyncio.create_task(workers.search(job, endless, tmp_path / str(n))) for n in range(queue.limit)]
        await asyncio.to_thread(wait_until, lambda: begun() == queue.at_once, "the searches to begin")
        with pytest.raises(Refused, match="Too many bots") as refused:
            await workers.search(job, abs, -1)
        assert refused.value.retry_after
        for kind in workers.queues.keys() - {"strong-bot", "print"}:
            assert await workers.search(Job(kind), abs, -1) == 1
        for hog in reversed(hogs):
            hog.cancel()
        await asyncio.wait(hogs)
        assert (await workers.search(job, abs, -2), begun()) == (2, queue.at_once)

    in_a_worker(story)


def has_numba():
    return "numba" in sys.modules


def test_printing_loads_no_compiler():
    async def story(workers):
        assert await workers.search(Job("print"), make_file, "worksheet:worksheet", 1, "en", "a4", ["stand"])
        assert not await workers.search(Job("print"), has_numba)

    in_a_worker(story)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness.")
def test_the_processes_rank_below_the_server_and_come_back_after_dying():
    async def story(workers):
        with pytest.raises(Refused, match="cut off"):
            await workers.search(Job("hint"), os._exit, 1)
        with pytest.raises(ZeroDivisionError):
            await workers.search(Job("hint"), divmod, 1, 0)
        for kind, lower in ("hint", 5), ("print", 10):
            assert await workers.search(Job(kind), os.nice, 0) == min(19, os.nice(0) + lower)
            assert await workers.search(Job(kind), os.getpgrp) != os.getpgrp()

    in_a_worker(story)
