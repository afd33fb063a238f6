"""Compiles what the cache lacks, in other processes, and tells searches when their code is ready."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Annotated

from typing_extensions import TypedDict

from teeter.core.shapes import Field
from teeter.core.worker import Worker
from teeter.server.compiling.pieces import PIECES, Piece

log = logging.getLogger("uvicorn.error")

PROGRESS_SECONDS = 1.0
NICENESS = 5


class Progress(TypedDict):
    done: Annotated[int, Field("How many of the game's functions are compiled. Some take much longer than others.")]
    total: Annotated[int, Field("How many there are. It is 0 until the server has looked.")]
    awaited: Annotated[bool, Field("Whether a search has had to wait for them.")]


class Compiler:
    """Prepares one game after another, but starts at once on a game that is asked for. Use it from the event loop."""

    def __init__(self, pieces: Mapping[str, Sequence[Piece]] = PIECES) -> None:
        self._pieces = pieces
        self._counts = {piece: (0, 0) for game in pieces for piece in pieces[game]}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._awaited: set[str] = set()
        # One thread does all that imports Numba, because Python can fail to import a package from two at once.
        self._loader = ThreadPoolExecutor(1, thread_name_prefix="loader")
        self._callers = ThreadPoolExecutor(len(pieces), thread_name_prefix="compiler")

    async def run(self) -> None:
        """Prepares every game, and then deletes the caches of earlier versions."""
        for game in self._pieces:
            await self._task(game)
        await asyncio.wrap_future(self._loader.submit(lambda: import_module("teeter.jit.caches").prune()))

    def is_ready(self, game: str) -> bool:
        return game in self._tasks and self._tasks[game].done()

    async def ready(self, game: str) -> None:
        """Returns once a search of this game can run. The wait takes no thread."""
        self._awaited.add(game)
        await asyncio.shield(self._task(game))

    def progress(self) -> dict[str, Progress]:
        """The games that are not ready."""
        return {game: self._progress(game) for game in self._pieces if not self.is_ready(game)}

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        for threads in (self._loader, self._callers):
            threads.shutdown(wait=False, cancel_futures=True)

    def _progress(self, game: str) -> Progress:
        done, total = (sum(self._counts[piece][part] for piece in self._pieces[game]) for part in (0, 1))
        return Progress(done=done, total=total, awaited=game in self._awaited)

    def _task(self, game: str) -> asyncio.Task[None]:
        if game not in self._tasks:
            self._tasks[game] = asyncio.create_task(self._prepare(self._pieces[game]))
        return self._tasks[game]

    async def _prepare(self, pieces: Sequence[Piece]) -> None:
        worker = Worker(NICENESS)
        try:
            await self._count(pieces)
            for piece in pieces:
                done, total = self._counts[piece]
                if done < total:
                    await self._compile(piece, worker)
                if piece.load:
                    await asyncio.wrap_future(self._loader.submit(piece.load))
        except Exception as error:
            # The searches go ahead, and compile for themselves.
            cause = error.strerror if isinstance(error, OSError) else type(error).__name__
            log.warning("Compiling failed (%s). Games may be slow until the server is started again.", cause)
        finally:
            worker.stop()

    async def _compile(self, piece: Piece, worker: Worker) -> None:
        call = asyncio.wrap_future(self._callers.submit(worker.call, piece.compile))
        try:
            while not call.done():
                await asyncio.wait([call], timeout=PROGRESS_SECONDS)
                await self._count([piece])
            call.result()
        finally:
            call.cancel()

    async def _count(self, pieces: Sequence[Piece]) -> None:
        counts = self._loader.submit(lambda: {piece: piece.progress() for piece in pieces})
        self._counts |= await asyncio.wrap_future(counts)
