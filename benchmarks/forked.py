"""The real `teeter serve`, forked from a process that has loaded its code, for whatever starts it a hundred times."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from benchmarks.processes import port_in, serve_arguments

FORKS = multiprocessing.get_context("forkserver")
PRELOADED = ["benchmarks.warm"]
FORKS.set_forkserver_preload(PRELOADED)

START_SECONDS = 180


def _serve(arguments: list[str], output: Path, log: Path, prepare: Callable[[], None] | None) -> None:
    from teeter.cli import app

    for stream, file in ((sys.stdout, output), (sys.stderr, log)):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream.fileno())
    if prepare:
        prepare()
    app(arguments)


class ForkedServer:
    """A new start keeps the port and the database. `prepare` is a module's function, which the server calls first."""

    def __init__(
        self,
        folder: Path,
        *,
        flags: Sequence[str] = (),
        database: str | Path | None = None,
        prepare: Callable[[], None] | None = None,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.database, self.flags, self.port = database or folder / "teeter.db", flags, 0
        self._prepare, self._output, self._log = prepare, folder / "output.txt", folder / "server.log"

    def start(self) -> Self:
        self._output.write_text("")
        self._log.touch()
        arguments = [*serve_arguments(str(self.database), self.port), *self.flags]
        self._process = FORKS.Process(target=_serve, args=[arguments, self._output, self._log, self._prepare])
        self._process.start()
        deadline = time.monotonic() + START_SECONDS
        while not self.output.endswith("\n") and self._process.is_alive() and time.monotonic() < deadline:
            time.sleep(0.02)
        if (port := port_in(self.output)) is None:
            self.kill()
            raise RuntimeError(f"The server did not start:\n{self.errors}")
        self.port = port
        return self

    def stop(self, how: signal.Signals = signal.SIGINT) -> int | None:
        """Stops the server as Ctrl-C does, and gives its exit status."""
        if self._process.is_alive():
            os.kill(self.pid, how)
        self._process.join(30)
        status = self._process.exitcode
        self._process.kill()
        return status

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def restart(self) -> Self:
        self.stop()
        return self.start()

    @property
    def pid(self) -> int:
        assert self._process.pid
        return self._process.pid

    @property
    def output(self) -> str:
        return self._output.read_text(encoding="utf-8", errors="replace")

    @property
    def errors(self) -> str:
        """All that the server has written to standard error."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
