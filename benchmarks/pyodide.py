"""Runs Python under the page's Pyodide, in Node. The tests use this too."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "web/node_modules/pyodide"


def install(folder: Path, *arguments: str | Path) -> None:
    """Installs packages into `folder` with pip, from their wheels for this Pyodide."""
    info = json.loads((PACKAGE / "pyodide-lock.json").read_text(encoding="utf-8"))["info"]
    platform = ["--platform", f"pyemscripten_{info['abi_version']}_wasm32", "--python-version", info["python"]]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    # An older pip would check each package against its own Python, whatever version it is given.
    _output([*pip, "--ignore-requires-python", "--only-binary", ":all:", *platform, "--target", folder, *arguments])


def run(code: str, work: Path, path: Sequence[Path]) -> str:
    """Returns what the code prints. It can read the repository and the folder `work`, and imports from `path`."""
    folders = [ROOT] if work.is_relative_to(ROOT) else [ROOT, work]
    request = json.dumps({"code": code, "folders": folders, "path": [*path, ROOT]}, default=str)
    return _output(["node", Path(__file__).with_suffix(".mjs"), request])


def _output(command: Sequence[str | Path]) -> str:
    ended = subprocess.run(command, capture_output=True, text=True)
    if ended.returncode:
        raise RuntimeError(f"{command[0]} ended with status {ended.returncode}:\n{ended.stdout}{ended.stderr}")
    return ended.stdout
