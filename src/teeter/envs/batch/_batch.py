"""The batch as Python sees it: checks, threads, copies and records."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Lock
from typing import Any, NamedTuple, NoReturn, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from teeter.core import BadArgument, Game, IllegalMove
from teeter.core.arguments import seeded, whole
from teeter.core.errors import quote
from teeter.core.history import BaseGame
from teeter.envs._encoding import Bytes, encoding_for
from teeter.envs.batch._angles import AnglesRules
from teeter.envs.batch._games import DEAL, Rules, first_refused, new_games, pick
from teeter.envs.batch._stacko import StackoRules
from teeter.jit.compiling import Ints
from teeter.jit.threads import thread_count
from teeter.records import new
from teeter.texts import text

MOST_GAMES = 250_000  # About 1 GB.
MOST_THREADS = 256
_JOBS_PER_THREAD = 8  # So that a thread that is held up does not keep the others waiting.
_RULES: dict[str, Callable[[Any], Rules]] = {"angles": AnglesRules, "stacko": StackoRules}


class Step(NamedTuple):
    """A row for each game. The arrays are read-only, and the batch's next step overwrites them."""

    observations: Bytes  # As the seat to move sees the game.
    masks: Bytes
    seats: Ints  # To move.
    rewards: NDArray[np.float32]  # What the last action brought each seat.
    done: NDArray[np.bool_]  # The last action ended a game, so the first three arrays show a new one.


class _IllegalAction(IllegalMove):
    """`detail` also holds the `game`, by its index, and the `action`."""

    def message(self, lang: str = "en") -> str:
        return text(lang, "records.batch-refused", why=super().message(lang), **self.detail)


class Batch:
    """`size` games of `angles` or steady `stacko`, each of which is dealt again when it ends.

    `players` and the options are those of `teeter.new`. `threads` defaults to the number of cores, and never changes
    a result. Raises BadArgument.
    """

    def __init__(
        self,
        game: str,
        size: int,
        seed: int | None = None,
        players: int | Sequence[str] = 2,
        *,
        threads: int | None = None,
        **options: object,
    ) -> None:
        size = whole("size", size, range(1, MOST_GAMES + 1))
        self._threads = None if threads is None else whole("threads", threads, range(1, MOST_THREADS + 1))
        self._model = model = cast(BaseGame[Any], new(game, players, 0, **options))
        self._encoding = encoding_for(model)
        self._rules = _RULES[model.name](model)
        self._games = new_games(size, len(model.players), self._encoding, self._rules)
        self._lock = Lock()  # Compiled code checks no bounds, so nothing may come between a check and its step.
        self._seed(seed)
        self.reset()

    def __len__(self) -> int:
        return len(self._games.seats)

    def __repr__(self) -> str:
        model = self._model
        return f"<Batch game={model.name} size={len(self)} players={len(model.players)} options={model.options}>"

    @property
    def current(self) -> Step:
        """What the last `step` or `reset` returned. A new batch is already dealt."""
        games = self._games
        arrays = games.observations, games.masks.view(np.int8), games.seats, games.rewards, games.done
        views = [array.view() for array in arrays]
        for view in views:
            view.flags.writeable = False
        return Step._make(views)

    def reset(self, seed: int | None = None) -> Step:
        """Deals every game afresh. With a seed, the batch goes on as a new one with that seed would."""
        with self._lock:
            if seed is not None:
                self._seed(seed)
            self._games.finished[:] = 0
            self._advance(np.full(len(self), DEAL, np.int64))
        return self.current

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game. Raises BadArgument or IllegalMove, and then no game has changed."""
        given = self._read(actions)
        checked = given.astype(np.int64)
        with self._lock:
            if (index := first_refused(self._games.legal, checked)) >= 0:
                self._refuse(index, int(given[index]))
            self._advance(checked)
        return self.current

    def random_actions(self) -> Ints:
        """A new array with a legal action for each game, each as likely as any other. They follow from the seed."""
        actions = np.empty(len(self), np.int64)
        with self._lock:
            pick(self._games.legal, self._games.choices, self._picker.random(len(self)), actions)
        return actions

    def game(self, index: int) -> Game:
        """The game in play at this index, piles and all. Its `record()` can be saved."""
        index = whole("index", index, range(len(self)))
        with self._lock:
            return self._replay(index, self._games.finished[index])

    def last_game(self, index: int) -> Game | None:
        """The game that ended last at this index, or None if none has since the last reset."""
        index = whole("index", index, range(len(self)))
        with self._lock:
            finished = self._games.finished[index]
            return self._replay(index, finished - 1) if finished else None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Arrays of its own, even after a shallow copy or a pickle that lends read-only buffers.
        vars(self).update(deepcopy(state), _lock=Lock())

    def _seed(self, seed: int | None) -> None:
        # Two generators, so that asking for random actions changes no deal.
        dealer, self._picker = np.random.default_rng(seeded(seed).getrandbits(128)).spawn(2)
        self._games.generators[:, 0] = dealer.bit_generator.random_raw(len(self))

    def _read(self, actions: ArrayLike) -> NDArray[np.integer[Any]]:
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError):
            raise BadArgument("batch-not-array", size=len(self), value=quote(actions)) from None
        if given.shape != (len(self),):
            raise BadArgument("batch-shape", size=len(self), value=given.shape)
        if given.dtype.kind not in "iu":
            raise BadArgument("batch-dtype", value=given.dtype.name)
        return given

    def _refuse(self, index: int, action: int) -> NoReturn:
        """Lets the single game's rules say why."""
        if not 0 <= action < self._encoding.actions:
            raise BadArgument("batch-no-action", game=index, action=action, high=self._encoding.actions - 1)
        try:
            self._replay(index, self._games.finished[index]).play(self._encoding.move(action))
        except IllegalMove as error:
            raise _IllegalAction(error.move, error.reason, {**error.detail, "game": index, "action": action}) from None
        raise AssertionError(f"The rules accept action {action} in game {index}, and its mask does not.")

    def _advance(self, actions: Ints) -> None:
        size, threads = len(self), self._threads or thread_count()
        jobs = min(size // self._rules.min_games_per_job, _JOBS_PER_THREAD * threads)
        workers = min(jobs, threads) - 1
        if workers < 1:
            self._rules.advance(self._games, actions, 0, size)
            return
        spans = iter([(size * job // jobs, size * (job + 1) // jobs) for job in range(jobs)])

        def work() -> None:
            for start, stop in spans:
                self._rules.advance(self._games, actions, start, stop)

        # No thread outlives the step, so the process may fork. After Ctrl-C the workers finish the step.
        with ThreadPoolExecutor(workers) as pool:
            results = [pool.submit(work) for _ in range(workers)]
            work()
        for result in results:
            result.result()

    def _replay(self, index: int, number: int) -> Game:
        games, buffer = self._games, number & 1
        game = self._model._redealt(self._rules.dealt(games.deals[index, buffer].tolist()))
        for action in games.actions[index, : games.lengths[index, buffer], buffer].tolist():
            game = game.play(self._encoding.move(action))
        return game
