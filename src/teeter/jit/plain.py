"""Loads a second copy of compiled code, as plain Python. It can run while the first is still being compiled."""

import builtins
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

_ROOT = Path(__file__).parents[2]


def plain_copy(package: str) -> ModuleType:
    """The package as it is where Numba and NumPy are missing. The copy is private, and is not in `sys.modules`."""
    copies: dict[str, ModuleType] = {}

    def load(name: str) -> ModuleType:
        if name not in copies:
            path = _ROOT.joinpath(*name.split("."))
            spec = spec_from_file_location(name, path / "__init__.py" if path.is_dir() else path.with_suffix(".py"))
            assert spec and spec.loader
            copies[name] = module = module_from_spec(spec)
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": import_plainly}
            spec.loader.exec_module(module)
        return copies[name]

    def import_plainly(name: str, scope: Any = None, _locals: Any = None, names: Any = (), level: int = 0) -> Any:
        if name.partition(".")[0] in ("numba", "numpy"):
            raise ModuleNotFoundError(name)
        if not f"{name}.".startswith((f"{package}.", "teeter.jit.")):
            return builtins.__import__(name, scope, None, names, level)
        module = load(name)
        vars(module).update({part: load(f"{name}.{part}") for part in names if not hasattr(module, part)})
        return module

    return load(package)
