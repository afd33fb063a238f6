"""`teeter serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from teeter.server import CannotStart


def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")] = 8000,
    db: Annotated[
        str | None, typer.Option(help="A database URL, or an SQLite file.", show_default="in your data folder")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let other devices on this network connect.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
) -> None:
    """Serve the games, and open them in the browser."""
    try:
        with suppress(KeyboardInterrupt):
            # Imported late, so that the other commands do not wait for the web stack.
            from teeter.server.launch import launch

            launch(host or ("0.0.0.0" if lan else "127.0.0.1"), port, db, browser=not no_browser)
    except CannotStart as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
