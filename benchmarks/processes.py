"""Runs a server as a process, and reads what it costs from Linux's /proc."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path


def require_linux() -> None:
    if sys.platform != "linux":
        sys.exit("This benchmark reads a process's memory and time from /proc, so it needs Linux.")


def serve_arguments(database: str, port: int = 0) -> list[str]:
    return ["serve", "--no-browser", "--port", str(port), "--db", database]


def port_in(banner: str) -> int | None:
    address = re.search(r"http://127\.0\.0\.1:(\d+)", banner)
    return int(address[1]) if address else None


@contextmanager
def running(module: list[str]) -> Iterator[tuple[int, int]]:
    """Gives the process's id and its port."""
    root = Path(__file__).parent.parent
    with subprocess.Popen([sys.executable, "-m", *module], cwd=root, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            if (port := port_in(process.stdout.readline())) is None:
                sys.exit(f"{module[0]} did not start.")
            yield process.pid, port
        finally:
            process.kill()


def wait_until_compiled(port: int) -> None:
    """A server answers before it has loaded its compiled code."""
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        while True:
            connection.request("GET", "/api/compiling")
            if not json.load(connection.getresponse())["games"]:
                return
            time.sleep(0.2)


def megabytes(pid: int, which: str = "VmRSS") -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{which}:")[2].split()[0]) * 1024 / 1e6


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def over_family(cost: Callable[[int], float], pid: int) -> float:
    """The sum for a process and all its descendants. One that has just ended counts as nothing."""
    total = 0.0
    with suppress(OSError, IndexError):
        total += cost(pid)
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                total += sum(over_family(cost, int(child)) for child in (thread / "children").read_text().split())
    return total
