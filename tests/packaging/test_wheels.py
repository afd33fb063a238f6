"""Resolves the pinned versions to wheels, for each system in the manual. It needs the package registry."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
# By the table's first column: uv's name for the platform, and the macOS version.
PLATFORMS = {
    "Linux on x86-64, glibc 2.28 or newer": ("x86_64-manylinux_2_28", ""),
    "Linux on 64-bit Arm, glibc 2.28 or newer": ("aarch64-manylinux_2_28", ""),
    "Windows on x86-64": ("x86_64-pc-windows-msvc", ""),
    "macOS 12 or newer, on an Apple chip": ("aarch64-apple-darwin", "12.0"),
    "macOS 11 or newer, on an Intel chip": ("x86_64-apple-darwin", "11.0"),
}
ROWS = re.findall(
    r"^\| (.+?) \| 3\.(\d+) to 3\.(\d+) \|",
    (ROOT / "docs/hosts/installing.md").read_text(encoding="utf-8"),
    re.MULTILINE,
)
CLAIMS = [(system, f"3.{minor}") for system, first, last in ROWS for minor in range(int(first), int(last) + 1)]


def resolve(system, python, *wanted):
    platform, macos = PLATFORMS[system]
    flags = f"--constraint constraints.txt --only-binary :all: --python-platform {platform} --python-version {python}"
    command = [find_uv_bin(), "pip", "compile", "pyproject.toml", "--python", sys.executable, *flags.split(), *wanted]
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {})
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=300)


def test_the_manual_lists_these_systems():
    assert [system for system, _, _ in ROWS] == list(PLATFORMS)


@pytest.mark.parametrize(("system", "python"), CLAIMS)
def test_all_that_run_installs_has_a_wheel(system, python):
    resolved = resolve(system, python, "--extra", "postgres", "--group", "build")
    assert resolved.returncode == 0, resolved.stderr
    assert re.search(r"^numba==", resolved.stdout, re.MULTILINE)


def test_a_missing_wheel_is_noticed():
    resolved = resolve("macOS 11 or newer, on an Intel chip", "3.14")
    assert (resolved.returncode, "numba" in resolved.stderr) == (1, True)
