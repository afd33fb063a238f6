"""Runs a match or a league for a command: resumes its file, plays the rest, and reports what goes wrong."""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import TextIO

from rich.console import Console
from rich.progress import track

from teeter.cli.common import INTERRUPTED, fail, say
from teeter.cli.compiling_notice import compiling_notice
from teeter.cli.match_file import MatchFile
from teeter.cli.match_flags import MAX_JOBS
from teeter.core import Json, TeeterError
from teeter.core.errors import printable
from teeter.core.worker import WorkerLost
from teeter.matches.cluster import Cluster
from teeter.matches.league import League, Standings
from teeter.matches.match import GameResult, Match, MatchError, Scores, is_import_path
from teeter.matches.runner import GameRunner, warm_up


def run(match: Match, games: int, *, seeded: bool, jobs: int | None, cluster: str | None, out: Path | None) -> Json:
    """Plays `games` games for each pairing, and returns the summary. Unless `seeded`, the file's seed comes first."""
    if cluster is not None and (jobs or not cluster.strip()):
        fail("--cluster takes a scheduler's address, and no --jobs: each thread of a worker plays one game at a time.")
    scores, total = None, games * match.pairings
    try:
        file = MatchFile(out) if out else None
        if not seeded and file and (saved := file.seed()) is not None:
            match = replace(match, seed=saved)
        scores = _resume(match, total, file)
        with closing(GameRunner(match)) as runner:
            if scores.games < total:
                _play(runner, scores, total, min(jobs or os.cpu_count() or 1, MAX_JOBS), cluster, file)
            else:
                with suppress(MatchError):  # The scores of a finished match can be read without its bots.
                    _warn_of_changes(runner.load_bots(), file)
        return {"game": match.deal(0).name, "seed": match.seed, **scores.summary()}
    except KeyboardInterrupt:
        fail(f"Stopped. {_how_to_resume(match, scores, out)}", INTERRUPTED)
    except (TeeterError, MatchError) as error:
        fail(str(error))
    except WorkerLost:
        fail(f"A process that was playing has died, perhaps for lack of memory. {_how_to_resume(match, scores, out)}")
    except OSError as error:
        fail(f"{printable(str(out or 'The match'))}: {error.strerror}.")


def show_heading(summary: Json) -> None:
    say(f"{summary['game'].title()}, seed {summary['seed']}, games: {summary['games']}")


def show_forfeits(summary: Json) -> None:
    for row in summary["forfeits"]:
        say(f"Forfeits by {row['bot']} ({row['cause']}): {row['games']}")


def _how_to_resume(match: Match, scores: Scores | None, out: Path | None) -> str:
    if out and out.is_file():
        kept = f", which holds {scores.games} of the games" if scores else ""
        return f"Run the same command again to resume from {printable(str(out))}{kept}."
    return f"The seed was {match.seed}. To be able to resume a match, give it --out FILE."


def _resume(match: Match, total: int, file: MatchFile | None) -> Scores:
    """Returns the scores of the games that the file already holds."""
    scores = Standings(match) if isinstance(match, League) else Scores(match)
    if file:
        for result in file.games(match):
            scores.add(result)
        if scores.games > total:
            least = 2 * ceil(scores.games / match.pairings / 2) if isinstance(match, League) else scores.games
            raise MatchError(f"{file.name} already holds {scores.games} games: give --games {least} or more.")
        if scores.games:
            print(f"Resuming from {file.name}, which holds {scores.games} of {total} games.", file=sys.stderr)
    return scores


def _warn_of_changes(versions: dict[str, str], file: MatchFile | None) -> None:
    if not file:
        return
    for (bot, played), games in file.versions.items():
        if bot in versions and played != versions[bot]:
            if not is_import_path(bot):
                change = f"{bot} of another release of Teeter"
            else:
                change = f"{'another' if played else 'an unrecorded'} version of {printable(bot)}"
            advice = "They count in the scores. To score today's bot alone, use a new --out file."
            print(f"Warning: {games} of the games in {file.name} were played by {change}. {advice}", file=sys.stderr)


def _play(
    runner: GameRunner, scores: Scores, total: int, jobs: int, address: str | None, file: MatchFile | None
) -> None:
    match, numbers, versions = runner.match, range(scores.games, total), runner.load_bots()
    _warn_of_changes(versions, file)
    with ExitStack() as stack:
        if address:
            runner.close()
            results = stack.enter_context(closing(Cluster(address.strip(), match, versions))).play(numbers)
        else:
            with compiling_notice():
                warm_up(match)
            results = runner.play_all(numbers, min(jobs, len(numbers)))
        stack.enter_context(closing(results))
        stream = stack.enter_context(file.appending()) if file else None
        try:
            _collect(match, versions, scores, total, results, stream)
        except MatchError as error:
            raise MatchError(f"{error}\n{_how_to_resume(match, scores, file.path if file else None)}") from None


def _collect(
    match: Match,
    versions: dict[str, str],
    scores: Scores,
    total: int,
    results: Iterable[GameResult],
    stream: TextIO | None,
) -> None:
    console, reported = Console(stderr=True), set()
    quiet = not console.is_terminal
    for result in track(results, "Playing", total, scores.games, console=console, transient=True, disable=quiet):
        if stream:
            print(json.dumps(match.record(scores.games, result, versions)), file=stream, flush=True)
        scores.add(result)
        if (end := result.game.end) and (forfeit := (result.game.players[end["seat"]], result.cause)) not in reported:
            reported.add(forfeit)
            print(f"{forfeit[0]} forfeits game {scores.games}: {result.detail}.", file=sys.stderr)
