import re

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from teeter.cli import app


def commands(command, path=""):
    yield path, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}".strip())


COMMANDS = dict(commands(get_command(app)))


@pytest.mark.parametrize("path", COMMANDS)
def test_help_names_each_value_and_shows_no_python_type(path):
    shown = CliRunner().invoke(app, f"{path} --help").stdout
    assert "--help" in shown and not re.findall(r"[<>{}].*", shown)
    options = [each for each in COMMANDS[path].params if each.param_type_name == "option" and not each.hidden]
    assert [option.name for option in options if not option.is_flag and not option.metavar] == []
