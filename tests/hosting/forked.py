"""The real `teeter serve`, forked from a process that has loaded the kernels: these tests start a hundred servers."""

import multiprocessing
import os
import re
import signal
import sys
from pathlib import Path

import httpx

from tests.server.client import PATIENCE
from tests.servers import START_SECONDS, ServerProcess, wait_until

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["tests.hosting.warm"])


def _serve(arguments, output, log, prepare):
    from teeter.cli import app

    for stream, file in ((sys.stdout, output), (sys.stderr, log)):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream.fileno())
    if prepare:
        prepare()
    app(arguments)


class Forked(ServerProcess):
    """`prepare` is a module's function, which the server's process calls first."""

    def __init__(self, folder, *, prepare=None, **how):
        super().__init__(folder, **how)
        self._prepare = prepare
        self._output = Path(folder, "output.txt")
        # No connection is kept, since the server may not be.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.Client(timeout=PATIENCE, limits=limits, trust_env=False)

    def start(self):
        self._output.write_text("")
        self._log.touch()
        self._process = FORKS.Process(target=_serve, args=[self.arguments(), self._output, self._log, self._prepare])
        self._process.start()
        wait_until(lambda: self.output.endswith("\n") or not self._process.is_alive(), "the server", START_SECONDS)
        address = re.match(r"Teeter is at (http://127\.0\.0\.1:(\d+))", self.output)
        assert address, self.errors
        self.http.base_url = self.url = address[1]
        self.port = int(address[2])
        return self

    def stop(self, how=signal.SIGINT):
        if self._process.is_alive():
            os.kill(self.pid, how)
        self._process.join(30)
        status = self._process.exitcode
        self._process.kill()
        return status

    @property
    def output(self):
        return self._output.read_text(encoding="utf-8", errors="replace")
