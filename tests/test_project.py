import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from scripts import node

ROOT = Path(__file__).parents[1]


def test_the_lock_file_pins_every_dependency_and_names_no_host():
    lock = (ROOT / "constraints.txt").read_text()
    pins = re.findall(r"^([\w-]+)==(\S+)", lock, re.MULTILINE)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    extras = project["project"]["optional-dependencies"].values()
    for group in (project["project"]["dependencies"], *extras, *project["dependency-groups"].values()):
        for wanted in map(Requirement, group):
            assert any(name == wanted.name and version in wanted.specifier for name, version in pins), "./run lock"
    assert "://" not in lock


@pytest.mark.parametrize("version", ["v20.19.0", "v22.12.0", "v24.0.1"])
def test_a_new_node_is_used(version):
    assert node.new_enough(version)


@pytest.mark.parametrize("version", ["v18.20.4", "v20.18.3", "v21.7.3", "v22.11.0", ""])
def test_an_old_node_is_not(version):
    assert not node.new_enough(version)
