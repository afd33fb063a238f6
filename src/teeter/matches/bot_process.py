"""Runs a custom bot inside its own worker process. The bot gets only views and a seed, and only text is sent back."""

import copy
import inspect
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module, util
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any

from teeter.core import View
from teeter.core.errors import printable, quote
from teeter.matches.match import ForfeitCause
from teeter.matches.versions import digest

# A call that succeeds returns None and its result. A call that fails returns the cause and a description.
Answer = tuple[ForfeitCause | None, str]

_target: Any = None
_choose: Any = None


def load(path: str, folder: str) -> Answer:
    """Imports the bot, and returns a digest of its module's file."""
    global _target
    where, _, name = path.rpartition(":")
    sys.path[:0] = [folder, str(Path.cwd())]
    if not where or not name:
        return ForfeitCause.RAISED, "a path has the form module:Name"
    try:
        module = _import_file(where) if where.endswith(".py") else import_module(where)
        _target = attrgetter(name)(module)
        if not callable(_target) and not hasattr(_target, "choose"):
            return ForfeitCause.RAISED, f"{printable(name)} is no class, function or object with a method `choose`"
        if inspect.isclass(_target) and not hasattr(_target, "choose") and "__call__" not in dir(_target):
            return ForfeitCause.RAISED, f"{printable(name)} has no method `choose`"
    except BaseException as error:
        return ForfeitCause.RAISED, _describe(error)
    return None, digest([Path(getattr(module, "__file__", None) or "")])


def start_game(seed: int, view: View) -> Answer:
    """Makes a fresh bot for one game."""
    global _choose
    view.board()  # This loads what a view needs, so that the loading does not count against the first move's time.
    try:
        import numpy as np  # It is imported here so that other commands start without it.

        random.seed(seed)
        np.random.seed(seed % 2**32)
        _choose = _new_bot(_target, seed)
    except BaseException as error:
        return _failure(error)
    return None, ""


def choose(view: View) -> Answer:
    try:
        move = _choose(view)
        if not isinstance(move, str):
            return ForfeitCause.NO_MOVE, f"it returned {quote(move)}, not a move's text"
    except BaseException as error:
        return _failure(error)
    return None, str.__str__(move)[:1000]


def _import_file(where: str) -> ModuleType:
    """Imports this file, even if another module has the same name."""
    file = next((file for start in sys.path if (file := Path(start, where).absolute()).is_file()), None)
    if file is None:
        raise FileNotFoundError(f"there is no file {where}")
    sys.path.insert(0, str(file.parent))
    spec = util.spec_from_file_location(f"_bot_{file.stem}" if file.stem in sys.modules else file.stem, file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _new_bot(target: Any, seed: int) -> Any:
    """Makes a bot from a class, factory, object or function, and returns its function from a view to a move."""
    if inspect.isclass(target) or (not hasattr(target, "choose") and not _takes_view(target)):
        made = _with_seed(target, seed)()
        return getattr(made, "choose", made)
    with suppress(Exception):  # What cannot be copied, such as a module or an open file, is used as it is.
        target = copy.deepcopy(target)
    return _with_seed(getattr(target, "choose", target), seed)


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return []


def _takes_view(function: Callable[..., Any]) -> bool:
    """Tells a function that chooses moves from a factory, which needs no argument but `seed`."""
    return any(
        p.name == "view" or (p.name != "seed" and p.default is p.empty and p.kind is not p.VAR_KEYWORD)
        for p in _parameters(function)
    )


def _with_seed(function: Callable[..., Any], seed: int) -> Callable[..., Any]:
    return partial(function, seed=seed) if any(p.name == "seed" for p in _parameters(function)) else function


def _failure(error: BaseException) -> Answer:
    if isinstance(error, SystemExit):
        return ForfeitCause.EXITED, f"it exited with {_describe(error)}"
    return ForfeitCause.RAISED, f"it raised {_describe(error)}"


def _describe(error: BaseException) -> str:
    """Describes the error and where it was raised, in one line."""
    message = type(error).__name__
    with suppress(Exception):
        message = f"{message}: {' '.join(str(error).split())[:200]}".rstrip(":. ")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        if not (frame.filename.startswith("<") or file.parent.name == "importlib" or Path(__file__) == file):
            return printable(f"{message} ({file.name}, line {frame.lineno})")
    return printable(message)
