"""`teeter site` writes the app as static files. Its imports are inside the command, as they are slow to load."""

from pathlib import Path
from typing import Annotated

import typer

from teeter.cli.common import fail
from teeter.core.errors import printable


def site(
    out: Annotated[Path, typer.Option(metavar="DIR", readable=False, help="The folder to write. It may exist.")],
) -> None:
    """Write the whole app as static files, which need no server."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    from teeter.site.folder import SiteError
    from teeter.site.writing import write_site

    progress = Progress(console=Console(stderr=True))
    steps: dict[str, TaskID] = {}

    def show(step: str, done: int, total: int) -> None:
        if step not in steps:
            progress.start()
            steps[step] = progress.add_task(step, total=total)
        progress.update(steps[step], completed=done)

    typer.echo("Making the site. Its puzzles take some minutes.", err=True)
    try:
        try:
            write_site(out, on_progress=show)
        finally:
            progress.stop()
    except SiteError as error:
        fail(str(error))
    except OSError as error:
        fail(f"{printable(str(out))}: The folder cannot be written ({error.strerror}).")
    typer.echo(f"The site is in {printable(str(out))}. Put that folder on any static host that has HTTPS.")
