"""`teeter print` writes the PDFs and the STL. Its imports are inside the commands, as ReportLab is slow to load."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from teeter import records
from teeter.cli.common import REFUSED, UNUSABLE, fail, read
from teeter.cli.compiling_notice import compiling_notice
from teeter.cli.help import Command, Group
from teeter.core import BadRecord, TeeterError
from teeter.core.arguments import choice, whole
from teeter.core.errors import printable
from teeter.printing.choices import BLOCK_CUBES, CUBE, FRESH_SEEDS, KIT_CUBES, PAPERS, SEEDS, language
from teeter.texts import LANGUAGES

printing = typer.Typer(cls=Group, help="Make Angles on paper: PDFs, and the block as an STL.", no_args_is_help=True)

Out = Annotated[Path, typer.Option(metavar="FILE", readable=False, help="The file to write.")]
Lang = Annotated[str, typer.Option(metavar="L", help=f"{', '.join(LANGUAGES[:-1])} or {LANGUAGES[-1]}.")]
Paper = Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")]
Seed = Annotated[int | None, typer.Option(metavar="S", help="Makes the same file again. By default, a new one.")]
# Every command accepts --lang, --paper, --seed and --cube, so that a script can pass the same options to all of them.
UnusedText = Annotated[str, typer.Option(hidden=True)]
UnusedSeed = Annotated[int | None, typer.Option(hidden=True)]
UnusedCube = Annotated[float, typer.Option(hidden=True)]


def _cube_option(limits: tuple[int, int]) -> Any:
    return typer.Option(metavar="MM", help=f"A cube's edge in millimetres, from {limits[0]} to {limits[1]}.")


@printing.command(cls=Command)
def kit(
    out: Out,
    lang: Lang = "en",
    paper: Paper = "a4",
    cube: Annotated[float, _cube_option(KIT_CUBES)] = CUBE,
    seed: UnusedSeed = None,
) -> None:
    """The rules, 24 two-sided cards, the field, and a net to fold a block."""
    from teeter.printing.kit import kit

    _write(out, lang, paper, lambda: kit(lang, paper, cube))


@printing.command(cls=Command)
def worksheet(
    out: Out,
    lang: Lang = "en",
    paper: Paper = "a4",
    seed: Seed = None,
    lessons: Annotated[
        str,
        typer.Option(
            metavar="A,B", help="Of compass, picture, words, naming, updown, camera, stand, views. By default, all."
        ),
    ] = "",
    level: Annotated[int, typer.Option(metavar="N", help="From 1 to 3.")] = 1,
    tasks: Annotated[int, typer.Option(metavar="N", help="For each lesson, from 1 to 40.")] = 8,
    flat: Annotated[bool, typer.Option("--flat", help="Only cards that lie flat.")] = False,
    side: Annotated[str, typer.Option("--side", metavar="SIDE", help="Of the cards: words or picture.")] = "words",
    compass: Annotated[bool, typer.Option(help="Show the compass.")] = True,
    fixed_camera: Annotated[bool, typer.Option("--fixed-camera", help="Look north where a lesson allows it.")] = False,
    cube: UnusedCube = CUBE,
) -> None:
    """Exercises from the course, with an answer key."""
    from teeter.learn.course import Switches
    from teeter.learn.course.task import Side
    from teeter.printing.worksheet import worksheet

    def make() -> bytes:
        switches = Switches(flat, cast(Side, side), compass, fixed_camera, tasks)
        return worksheet(_seed_or_random(seed), lang, paper, lessons.replace(",", " ").split(), level, switches)

    _write(out, lang, paper, make)


@printing.command(cls=Command)
def plan(
    out: Out,
    file: Annotated[
        str | None,
        typer.Argument(metavar="RECORD", help="An Angles record, or - to read input. By default, a perfect tower."),
    ] = None,
    lang: Lang = "en",
    paper: Paper = "a4",
    seed: Seed = None,
    cube: UnusedCube = CUBE,
) -> None:
    """How to build a tower, step by step."""
    from teeter.printing.perfect import perfect_tower
    from teeter.printing.plan import plan

    def make() -> bytes:
        if file is not None:
            return plan(records.load(records.only(read(file))).view(None), lang, paper)
        chosen = _seed_or_random(seed)
        return plan(perfect_tower(chosen), lang, paper, chosen)

    _write(out, lang, paper, make)


@printing.command(cls=Command)
def block(
    out: Out,
    cube: Annotated[float, _cube_option(BLOCK_CUBES)] = CUBE,
    lang: UnusedText = "en",
    paper: UnusedText = "a4",
    seed: UnusedSeed = None,
) -> None:
    """The block as an STL, for a 3D printer."""
    from teeter.printing.stl import block_stl

    _write(out, lang, paper, lambda: block_stl(cube))


def _seed_or_random(seed: int | None) -> int:
    return secrets.choice(FRESH_SEEDS) if seed is None else whole("seed", seed, SEEDS)


def _write(out: Path, lang: str, paper: str, make: Callable[[], bytes]) -> None:
    """Writes what `make` returns to `out`. If `make` fails, the file is left as it was."""
    try:
        language(lang)
        choice("paper", paper, list(PAPERS))
        with compiling_notice():
            content = make()
    except TeeterError as error:
        fail(str(error), REFUSED if isinstance(error, BadRecord) and error.reason else UNUSABLE)
    try:
        out.write_bytes(content)
    except OSError as error:
        fail(f"{printable(str(out))}: The file cannot be written ({error.strerror}).")
