"""The earlier release that some benchmarks compare with. It is taken from git, and kept with its compiled code."""

import io
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

COMMIT = "fd92402"
_ROOT = Path(__file__).resolve().parents[1]
_SERVE = """
import json, sys
for line in sys.stdin:
    print(json.dumps(answer(*json.loads(line))), flush=True)
"""


def checkout() -> Path:
    folder = _ROOT / ".tools" / COMMIT
    if not folder.exists():
        command = ["git", "-C", str(_ROOT), "archive", "--format=zip", COMMIT, "src"]
        try:
            archive = subprocess.run(command, capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError):
            raise SystemExit(
                f"This benchmark compares with the commit {COMMIT}, and git cannot find it here. "
                "Use a clone with the whole history, or run `git fetch --unshallow`."
            ) from None
        ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


@contextmanager
def running(code: str) -> Iterator[Callable[..., Any]]:
    """Runs the code on that release, in another process. Gives a way to call its function `answer`, through JSON."""
    environment = os.environ | {"PYTHONPATH": str(checkout() / "src")}
    pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code + _SERVE], env=environment, **pipes) as process:

        def ask(*arguments: object) -> Any:
            assert process.stdout
            print(json.dumps(arguments), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask
