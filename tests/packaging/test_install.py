"""Builds and installs Teeter as its users do. These tests need the package registries."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from teeter.site.python import python_zip
from tests.server.client import Sitting
from tests.servers import ServerProcess

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    ended = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a fresh clone would have it, uncommitted work included."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", f"core.hooksPath={os.devnull}"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Test"]):
        run("git", *settings, *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built from the source distribution, which shows that it too is complete."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=repository)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def page(wheel):
    prefix = "teeter/server/page/"
    with zipfile.ZipFile(wheel) as archive:
        return {name.removeprefix(prefix): archive.read(name) for name in archive.namelist() if name.startswith(prefix)}


def test_the_wheel_carries_all_that_the_page_links_to(page):
    links = re.findall(r'(?:src|href)="\./(.*?)"', page["index.html"].decode())
    scripts = [link for link in links if link.endswith(".js")]
    assert scripts
    assert set(links) <= set(page)
    assert all(gzip.decompress(page[f"{script}.gz"]) == page[script] for script in scripts)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_teeter_serves_that_page_and_plays(source, wheel, repository, page, tmp_path):
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", environment, cwd=tmp_path)
    pip = [environment / "bin" / "python", "-m", "pip"]
    package = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package, cwd=tmp_path)

    with (
        ServerProcess(tmp_path, [environment / "bin" / "teeter"]) as server,
        httpx.Client(base_url=server.url, timeout=30, trust_env=False) as http,
    ):
        # The server adds its settings to the first of these, and its list of files to the second.
        changed = [name for name in page if not name.endswith(".gz") and http.get(f"/{name}").content != page[name]]
        assert sorted(changed) == ["index.html", "sw.js"]
        assert http.get("/" + re.search(r"assets/teeter-\w+\.zip", http.get("/").text)[0]).content == python_zip()
        for game in ("stacko", "angles"):
            assert Sitting(http, game=game, seats=[{"name": "Ada"}, {"bot": "easy"}]).play_out()["winners"]
    assert server.errors == ""
    if source == "wheel":
        writes_a_site_with_no_node(environment / "bin" / "python", page, tmp_path / "site")


def writes_a_site_with_no_node(python, page, out):
    code = "import pathlib, sys, teeter.site.writing as w; w.write_site(pathlib.Path(sys.argv[1]), days=1, per_level=1)"
    subprocess.run([python, "-c", code, out], env={"PATH": str(python.parent)}, check=True, timeout=900)
    assert [name for name in page if not name.endswith(".gz") and not (out / name).is_file()] == []
    assert list(out.glob("assets/puzzles-*.json"))
