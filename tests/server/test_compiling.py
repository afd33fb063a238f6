"""The server's compiler. The real pieces take minutes, so most of these tests give it small ones."""

import asyncio
import os
import sys

import httpx
import pytest

from teeter.core import worker
from teeter.server.compiling.compiler import Compiler
from teeter.server.compiling.pieces import PIECES, Piece
from tests.server.client import PATIENCE
from tests.servers import ServerProcess, wait_until

# Between its two functions, it waits for as long as the file `hold` exists.
SMALL_PIECE = """
import os, pathlib, time
from teeter.jit.compiling import compiled

@compiled
def first(): return 1

@compiled
def second(): return 2

def warm_up():
    here = pathlib.Path(__file__)
    here.with_suffix(".niceness").write_text(str(os.nice(0)))
    first()
    while here.with_suffix(".hold").exists():
        time.sleep(0.02)
    second()
"""


@pytest.fixture
def small(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    names = []

    def make(name, source=SMALL_PIECE, **more):
        (tmp_path / f"{name}.py").write_text(source)
        names.append(name)
        return Piece(name, (name,), **more)

    yield make
    for name in names:
        sys.modules.pop(name, None)


@pytest.fixture
def no_process(monkeypatch):
    started = []
    monkeypatch.setattr(worker.Worker, "call", lambda *call: started.append(call))
    yield
    assert started == []


def run(compiler, steps):
    async def main():
        try:
            async with asyncio.timeout(180):
                await steps()
        finally:
            compiler.stop()

    asyncio.run(main())


def test_a_game_that_is_asked_for_does_not_wait_behind_another(small, tmp_path):
    slow = small("slow_piece")
    compiler = Compiler({"slow": [slow], "asked": [small("asked_piece")], "later": []})
    (tmp_path / "slow_piece.hold").touch()

    async def steps():
        background = asyncio.create_task(compiler.run())
        await compiler.ready("asked")
        await asyncio.to_thread(wait_until, lambda: compiler.progress()["slow"]["done"], "progress", PATIENCE)
        assert compiler.progress() == {
            "slow": {"done": 1, "total": 2, "awaited": False},
            "later": {"done": 0, "total": 0, "awaited": False},
        }
        # One who gives up waiting does not end the compile.
        impatient = asyncio.create_task(compiler.ready("slow"))
        await asyncio.sleep(0)
        assert compiler.progress()["slow"]["awaited"]
        impatient.cancel()
        (tmp_path / "slow_piece.hold").unlink()
        await background

    run(compiler, steps)
    assert (compiler.progress(), slow.progress()) == ({}, (2, 2))
    assert int((tmp_path / "slow_piece.niceness").read_text()) > os.nice(0)
    assert sys.modules["slow_piece"].first.signatures == []


def test_a_failed_compile_is_logged_and_holds_no_search_back(small, caplog):
    compiler = Compiler({"game": [small("dying_piece", SMALL_PIECE + "def warm_up(): os._exit(1)")]})
    run(compiler, lambda: compiler.ready("game"))
    assert "Compiling failed" in caplog.text


def test_where_nothing_can_be_cached_the_server_compiles_its_own_code(small, monkeypatch, no_process):
    monkeypatch.setattr("numba.core.caching.CacheImpl._locator_classes", [])
    piece = small("homeless_piece", load=lambda: sys.modules["homeless_piece"].warm_up())
    compiler = Compiler({"game": [piece]})
    run(compiler, compiler.run)
    assert sys.modules["homeless_piece"].second.signatures == [()]


def test_the_real_pieces_fill_the_cache_so_that_a_warm_start_needs_no_process(searches, no_process):
    for pieces in PIECES.values():
        for piece in pieces:
            done, total = piece.progress()
            assert done == total > 0
    compiler = Compiler()
    run(compiler, compiler.run)


@pytest.mark.slow
def test_with_an_empty_cache_both_games_are_played_while_a_strong_bot_waits(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    with (
        ServerProcess(tmp_path) as server,
        httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as http,
    ):

        def table(game, bot):
            made = http.post("/api/tables", json={"game": game, "seats": [{"bot": bot}, {"name": "Ada"}]}).json()
            return lambda: http.get(f"/api/tables/{made['id']}").json()["moves"]

        strong = table("angles", "hard")
        for game, bot in ("stacko", "easy"), ("angles", "easy"), ("angles", "medium"):
            wait_until(table(game, bot), f"{bot} in {game}", PATIENCE)
        assert http.get("/api/print/worksheet?tasks=4").content.startswith(b"%PDF")
        wait_until(lambda: http.get("/api/compiling").json()["games"]["angles"]["total"], "the count", PATIENCE)
        progress = http.get("/api/compiling").json()["games"]["angles"]
        assert progress["awaited"] and progress["done"] < progress["total"]
        assert strong() == []
        assert (server.stop(), server.errors) == (0, "")
