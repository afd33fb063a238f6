"""`teeter serve`."""

from contextlib import suppress
from datetime import timedelta
from typing import Annotated

import typer

from teeter.server import CannotStart

LONGEST_RETENTION_DAYS = 36_500


def serve(
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int, typer.Option("--port", metavar="PORT", min=0, max=65535, help="The port; 0 picks a free one.")
    ] = 8000,
    db: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="An SQLite file, or a postgresql:// URL.", show_default="in your data folder"
        ),
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let other devices on this network connect.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that players use, when hosted.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A further name to answer to. Can be repeated.")
    ] = None,
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Believe this proxy's X-Forwarded-For. Can be repeated."),
    ] = None,
    retention_days: Annotated[
        int | None,
        typer.Option(
            metavar="DAYS",
            min=1,
            max=LONGEST_RETENTION_DAYS,
            help="Delete tables and classes that have not changed for this long.",
            show_default="keep all",
        ),
    ] = None,
) -> None:
    """Serve the games, and open them in the browser."""
    try:
        with suppress(KeyboardInterrupt):
            # Imported late, so that the other commands do not wait for the web stack.
            from teeter.server.start.launch import launch

            launch(
                host or ("0.0.0.0" if lan else "127.0.0.1"),
                port,
                db,
                browser=not no_browser,
                public_url=public_url,
                names=allow_host or (),
                proxies=trust_proxy or (),
                retention=timedelta(days=retention_days) if retention_days else None,
            )
    except CannotStart as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
