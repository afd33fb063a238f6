"""The `teeter` command. Each subcommand has its own file, and this one registers them."""

from importlib import metadata
from typing import Annotated

import typer

from teeter.cli.backup import backup, restore
from teeter.cli.help import Command, Group
from teeter.cli.league import league
from teeter.cli.match import match
from teeter.cli.play import play
from teeter.cli.printing import printing
from teeter.cli.replay import replay
from teeter.cli.serve import serve
from teeter.cli.site import site
from teeter.cli.solve import solve

app = typer.Typer(
    cls=Group,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (serve, backup, restore, site, play, replay, solve, match, league):
    app.command(cls=Command)(command)
app.add_typer(printing, name="print")


@app.callback(invoke_without_command=True)
def teeter(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Two tower games, Stacko and Angles. With no command, serves them in the browser."""
    if version:
        typer.echo(f"teeter {metadata.version('teeter')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    app(prog_name="teeter")
