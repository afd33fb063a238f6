"""What runs in the process of someone's own bot. Views and the bot's seed come in, and plain text goes out."""

import copy
import hashlib
import inspect
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from importlib import import_module, util
from pathlib import Path
from types import ModuleType
from typing import Any

from teeter.core import View
from teeter.core.errors import printable, quote
from teeter.matches.match import Cause

# With no cause, what was asked for. With one, the words for what went wrong.
Answer = tuple[Cause | None, str]

_target: Any = None
_choose: Any = None


def load(path: str, folder: str) -> Answer:
    """Imports the bot, and answers with a digest of its module's file."""
    global _target
    where, _, name = path.rpartition(":")
    sys.path[:0] = [folder, str(Path.cwd())]
    if not where or not name:
        return Cause.RAISED, "a path has the form module:Name"
    try:
        module = _import_file(where) if where.endswith(".py") else import_module(where)
        _target = reduce(getattr, name.split("."), module)
        if not callable(_target) and not hasattr(_target, "choose"):
            return Cause.RAISED, f"{printable(name)} is no class, function or object with a method `choose`"
        if inspect.isclass(_target) and not hasattr(_target, "choose") and not any(map(_calls, _target.__mro__)):
            return Cause.RAISED, f"{printable(name)} has no method `choose`"
    except BaseException as error:
        return Cause.RAISED, _describe(error)
    source = b""
    with suppress(OSError):
        source = Path(getattr(module, "__file__", None) or "").read_bytes()
    return None, hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()


def begin(seed: int, view: View) -> Answer:
    """Makes a fresh bot for one game."""
    global _choose
    view.board()  # Whatever a view loads on first use is start-up too.
    try:
        import numpy as np  # Here, so that no other command waits for it.

        random.seed(seed)
        np.random.seed(seed % 2**32)
        _choose = _fresh(_target, seed)
    except BaseException as error:
        return _failure(error)
    return None, ""


def choose(view: View) -> Answer:
    try:
        move = _choose(view)
        if not isinstance(move, str):
            return Cause.NO_MOVE, f"it returned {quote(move)}, not a move's text"
    except BaseException as error:
        return _failure(error)
    return None, str.__str__(move)[:1000]


def _import_file(where: str) -> ModuleType:
    """That very file, and never another module of its name."""
    file = next((file for start in sys.path if (file := Path(start, where).absolute()).is_file()), None)
    if file is None:
        raise FileNotFoundError(f"there is no file {where}")
    sys.path.insert(0, str(file.parent))
    spec = util.spec_from_file_location(f"_bot_{file.stem}" if file.stem in sys.modules else file.stem, file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _calls(kind: type) -> bool:
    return "__call__" in vars(kind)


def _fresh(target: Any, seed: int) -> Any:
    """The function from a view to a move."""
    if inspect.isclass(target) or (not hasattr(target, "choose") and not _takes_view(target)):
        made = _seeded(target, seed)()
        return getattr(made, "choose", made)
    with suppress(Exception):  # What cannot be copied, such as a module or an open file, is used as it is.
        target = copy.deepcopy(target)
    return _seeded(getattr(target, "choose", target), seed)


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return []


def _takes_view(function: Callable[..., Any]) -> bool:
    """A factory needs no argument but `seed`."""
    return any(
        p.name == "view" or (p.name != "seed" and p.default is p.empty and p.kind is not p.VAR_KEYWORD)
        for p in _parameters(function)
    )


def _seeded(function: Callable[..., Any], seed: int) -> Callable[..., Any]:
    return partial(function, seed=seed) if any(p.name == "seed" for p in _parameters(function)) else function


def _failure(error: BaseException) -> Answer:
    if isinstance(error, SystemExit):
        return Cause.EXITED, f"it exited with {_describe(error)}"
    return Cause.RAISED, f"it raised {_describe(error)}"


def _describe(error: BaseException) -> str:
    """The error and the line that raised it, in place of a traceback."""
    words = type(error).__name__
    with suppress(Exception):
        words = f"{words}: {' '.join(str(error).split())[:200]}".rstrip(":. ")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        if not (frame.filename.startswith("<") or file.parent.name == "importlib" or Path(__file__) == file):
            return printable(f"{words} ({file.name}, line {frame.lineno})")
    return printable(words)
