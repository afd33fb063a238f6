"""A real Dask scheduler and worker processes, on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
from typer.testing import CliRunner

from teeter.cli import app
from tests.servers import free_port, wait_until

pytestmark = pytest.mark.slow

SCHEDULER = "Scheduler(host='127.0.0.1', port={port}, dashboard=False, dashboard_address='127.0.0.1:0')"
WORKER = "Worker('{address}', host='127.0.0.1', nthreads=1, dashboard=False, dashboard_address='127.0.0.1:0')"
NODE = """
import asyncio, pathlib, sys
from distributed import Scheduler, Worker
if {bare}:
    sys.modules["teeter"] = None
async def main():
    async with {node} as node:
        pathlib.Path("ready").touch()
        await node.finished()
asyncio.run(main())
"""
# On a worker, it waits in the middle of a game while there is a file `hold`.
BOT = """
import os, pathlib, random, time
def bot(view):
    while os.path.exists("hold"):
        pathlib.Path("held").touch()
        time.sleep(0.02)
    if random.random() < 0.02:
        raise ValueError(os.getpid())
    return random.choice(view.legal_moves())
"""


class Dask(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.port = folder, free_port()
        self.address = f"tcp://127.0.0.1:{self.port}"

    def start(self, name, node=WORKER, bare=False):
        """A `bare` node cannot import Teeter."""
        (folder := self.folder / name).mkdir()
        program = NODE.format(node=node.format(port=self.port, address=self.address), bare=bare)
        log = self.enter_context((folder / "log").open("w"))
        process = self.enter_context(subprocess.Popen([sys.executable, "-c", program], cwd=folder, stderr=log))
        self.callback(process.kill)
        wait_until((folder / "ready").exists, name, 120)
        return process


@pytest.fixture
def dask(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(BOT)
    with Dask(tmp_path) as cluster:
        cluster.scheduler = cluster.start("scheduler", SCHEDULER, bare=True)
        yield cluster


def run(*flags, bots="mine:bot,easy"):
    return CliRunner().invoke(app, ["match", "stacko", "--bots", bots, "--json", *map(str, flags)])


def test_a_cluster_resumes_loses_a_worker_and_gives_the_local_records(dask, tmp_path):
    local = run("--games", 120, "--seed", 3, "--jobs", 1, "--out", "local")
    records = (tmp_path / "local").read_bytes()
    assert json.loads(local.stdout)["forfeits"]
    (tmp_path / "far").write_bytes(records[:3000])
    doomed, survivor = dask.start("doomed"), dask.start("survivor")
    (tmp_path / "doomed/hold").touch()
    flags = f"--bots mine:bot,easy --games 120 --move-seconds 600 --out far --json --cluster {dask.address}"
    command = [sys.executable, "-m", "teeter", "match", "stacko", *flags.split()]
    match = dask.enter_context(subprocess.Popen(command, stdout=-1, stderr=-1, text=True))
    dask.callback(match.kill)
    wait_until((tmp_path / "doomed/held").exists, "a game on the first worker", 120)
    doomed.kill()
    output, errors = match.communicate(timeout=120)
    assert (output, (tmp_path / "far").read_bytes()) == (local.stdout, records), errors
    assert "Traceback" not in errors
    wait_until(lambda: not psutil.Process(survivor.pid).children(), "the match's processes to end")


def test_a_league_on_a_cluster_gives_the_local_records_and_ratings(dask, tmp_path):
    dask.start("worker")
    command = "league stacko --bots mine:bot,easy,medium --option levels=4 --games 4 --seed 3 --json"
    local = CliRunner().invoke(app, f"{command} --out local --jobs 1")
    far = CliRunner().invoke(app, f"{command} --out far --cluster {dask.address}")
    assert (far.stdout, (tmp_path / "far").read_bytes()) == (local.stdout, (tmp_path / "local").read_bytes())
    assert json.loads(far.stdout)["games"] == 12


def test_what_a_cluster_lacks_is_named(dask, tmp_path, monkeypatch):
    def refusal(bots="mine:bot,easy"):
        result = run("--cluster", dask.address, "--out", "out", bots=bots)
        assert (result.exit_code, (tmp_path / "out").exists()) == (2, False)
        return result.stderr

    monkeypatch.setattr("teeter.matches.cluster.START_SECONDS", 3)
    assert "no workers" in refusal()
    monkeypatch.setattr("teeter.matches.cluster.START_SECONDS", 60)

    dask.start("worker")
    (tmp_path / "private").mkdir()
    (tmp_path / "private/secret.py").write_text(BOT)
    monkeypatch.syspath_prepend(tmp_path / "private")
    assert "lacks a bot. The bot secret:bot cannot be imported" in refusal("secret:bot,easy")
    (tmp_path / "worker/secret.py").write_text(BOT + "# changed")
    assert "another version of the bot secret:bot" in refusal("secret:bot,easy")

    dask.start("bare", bare=True)
    assert "lacks Teeter" in refusal()


def test_no_scheduler_and_no_dask_are_named(monkeypatch):
    monkeypatch.setattr("teeter.matches.cluster.START_SECONDS", 0.2)
    address = f"127.0.0.1:{free_port()}"
    assert f"{address} cannot be reached" in run("--cluster", address, bots="easy,easy").stderr
    monkeypatch.setitem(sys.modules, "distributed", None)
    [line] = run("--cluster", address, bots="easy,easy").stderr.splitlines()
    assert "teeter[cluster]" in line
