"""Import a solution's modules as if it were run from its own folder."""

import contextlib
import importlib.machinery
import importlib.util
import os
import sys
import traceback
from collections.abc import Sequence
from types import ModuleType
from typing import Any


class _Loader(importlib.machinery.SourceFileLoader):
    """Runs a module up to where a game, below its classes, asks for input, exits or crashes."""

    cut_short: BaseException | None = None

    def exec_module(self, module: ModuleType) -> None:
        try:
            super().exec_module(module)
        except (EOFError, SystemExit) as error:
            _Loader.cut_short = error
        except SyntaxError as error:
            error.filename = error.filename or self.path
            raise
        except Exception as error:
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            if isinstance(error, ImportError) or frame.f_code.co_name == "<module>":
                raise
            _Loader.cut_short = error


class Importer:
    """Imports a solution's modules as if it were run from its own folder."""

    def __init__(self, roots: list[str], imported: list[str], folder: str) -> None:
        self._roots, self._folder = roots, folder
        own = {it for it in imported if importlib.machinery.PathFinder.find_spec(it, roots)}
        self._not_own = (sys.stdlib_module_names - own) | {"__main__"}
        sys.path[:0] = roots
        sys.meta_path.insert(0, self)
        hidden = {"unoadventure", *(own - self._not_own)}  # Its `queue.py` hides ours, say.
        for name in [it for it in sys.modules if it.partition(".")[0] in hidden]:
            del sys.modules[name]

    def classes(self, homes: dict[str, list[str]]) -> dict[str, type]:
        # Modules that import each other may load in one order only, so each gets a second try.
        modules = {name: tuple(homes[name]) for name in sorted(homes, key="GameManager".__ne__)}
        loaded = {}
        for module in dict.fromkeys(modules.values()):
            with contextlib.suppress(ImportError):
                loaded[module] = self._import(module)
        names = {name: vars(loaded.get(it) or self._import(it)) for name, it in modules.items()}
        found = {name: it[name] for name, it in names.items() if isinstance(it.get(name), type)}
        if _Loader.cut_short and len(found) < len(homes):
            raise _Loader.cut_short
        return found

    def find_spec(self, name: str, path: Sequence[str] | None = None, *_: object) -> Any:
        spec = importlib.machinery.PathFinder.find_spec(name, path or self._roots)
        file = spec and spec.origin
        if spec and file and file.startswith(self._folder) and file.endswith(".py"):
            spec.loader = _Loader(name, file)
            return None if name in self._not_own else spec
        folders = spec and spec.submodule_search_locations
        if folders and not file and name not in self._not_own and any(map(_has_code, folders)):
            return spec  # With no `__init__.py`, it would lose to an installed package.
        if name == "unoadventure" and not spec:  # The installed port must not stand in for it.
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return spec if name == "unoadventure" else None

    def _import(self, module: tuple[str, ...]) -> Any:
        if "." not in "".join(module) and module[0] not in self._not_own:
            return importlib.import_module(".".join(module))
        # No import statement names this file: "uno.v2.py", say, or a lone "code.py".
        files = (os.path.join(root, *module) + ".py" for root in self._roots)
        loader = _Loader("solution", next(filter(os.path.exists, files)))
        spec = importlib.util.spec_from_loader(loader.name, loader)
        assert spec is not None
        sys.modules[spec.name] = loaded = importlib.util.module_from_spec(spec)
        loader.exec_module(loaded)
        return loaded


def _has_code(folder: str) -> bool:
    return any(name.endswith(".py") for *_, names in os.walk(folder) for name in names)
