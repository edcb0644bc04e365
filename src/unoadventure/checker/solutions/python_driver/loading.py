"""Import a solution's modules as if it were run from its own folder, but without its script."""

import ast
import builtins
import contextlib
import functools
import importlib.machinery
import importlib.util
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import CodeType
from typing import Any

from unoadventure.checker.solutions.python_driver.repair import repair
from unoadventure.checker.solutions.python_driver.scripts import FORGIVE, IGNORE, remove_scripts

_REPAIR = "__repair__"
_DEEPEST_CODE = 10_000
_SECONDS_FOR_A_STATEMENT = 5


class _Loader(importlib.machinery.SourceFileLoader):
    code: CodeType | None = None

    def get_code(self, fullname: str) -> CodeType | None:
        try:
            return self.code or super().get_code(fullname)
        except SyntaxError as error:
            error.filename = error.filename or self.path
            raise


class Importer:
    """Finds the solution's modules for `import`. `errors` are those that were forgiven."""

    def __init__(self, greeting: dict[str, Any]) -> None:
        self._roots, self._folder = greeting["roots"], greeting["folder"]
        self._homes: dict[str, list[str]] = greeting["homes"]
        self._code = _compiled(greeting["code"], self._homes, greeting["repaired"])
        self.errors: list[BaseException] = []
        ignore = functools.partial(contextlib.suppress, BaseException)
        signal.signal(signal.SIGINT, _give_up)
        vars(builtins).update({FORGIVE: self._forgiving, IGNORE: ignore, _REPAIR: repair})

        find = importlib.machinery.PathFinder.find_spec
        own = {name for name in greeting["imported"] if find(name, self._roots)}
        self._not_own = (sys.stdlib_module_names - own) | {"__main__"}
        sys.path[:0] = self._roots
        sys.meta_path.insert(0, self)
        hidden = {"unoadventure", *(own - self._not_own)}  # Its `queue.py` hides ours, say.
        for name in [it for it in sys.modules if it.partition(".")[0] in hidden]:
            del sys.modules[name]

    @contextlib.contextmanager
    def _forgiving(self) -> Iterator[None]:
        timer = threading.Timer(_SECONDS_FOR_A_STATEMENT, signal.raise_signal, [signal.SIGINT])
        timer.start()
        try:
            yield
        except BaseException as error:
            self.errors.append(error)
        finally:
            timer.cancel()
            timer.join()

    def classes(self) -> dict[str, type]:
        homes = self._homes
        # Modules that import each other may load in one order only, so each gets a second try.
        modules = {name: tuple(homes[name]) for name in sorted(homes, key="GameManager".__ne__)}
        loaded = {}
        for module in dict.fromkeys(modules.values()):
            with contextlib.suppress(ImportError):
                loaded[module] = self._import(module)
        names = {name: vars(loaded.get(it) or self._import(it)) for name, it in modules.items()}
        found = {name: it[name] for name, it in names.items() if isinstance(it.get(name), type)}
        if self.errors and len(found) < len(homes):
            raise self.errors[0]
        return found

    def find_spec(self, name: str, path: Sequence[str] | None = None, *_: object) -> Any:
        spec = importlib.machinery.PathFinder.find_spec(name, path or self._roots)
        file = spec and spec.origin
        if spec and file and file.startswith(self._folder) and file.endswith(".py"):
            spec.loader = self._loader(name, file)
            return None if name in self._not_own else spec
        folders = spec and spec.submodule_search_locations
        if folders and not file and name not in self._not_own and any(map(_has_code, folders)):
            return spec  # With no `__init__.py`, it would lose to an installed package.
        if name == "unoadventure" and not spec:  # The installed port must not stand in for it.
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return spec if name == "unoadventure" else None

    def _loader(self, name: str, file: str) -> _Loader:
        loader = _Loader(name, file)
        loader.code = self._code.get(Path(file))
        return loader

    def _import(self, module: tuple[str, ...]) -> Any:
        if "." not in "".join(module) and module[0] not in self._not_own:
            return importlib.import_module(".".join(module))
        # No import statement names this file: "uno.v2.py", say, or a lone "code.py".
        files = (os.path.join(root, *module) + ".py" for root in self._roots)
        loader = self._loader("solution", next(filter(os.path.exists, files)))
        spec = importlib.util.spec_from_loader(loader.name, loader)
        assert spec is not None
        sys.modules[spec.name] = loaded = importlib.util.module_from_spec(spec)
        loader.exec_module(loaded)
        return loaded


def _give_up(*_: object) -> None:
    raise TimeoutError("it takes too long")


def _compiled(
    files: list[str], homes: dict[str, list[str]], repaired: list[str]
) -> dict[Path, CodeType]:
    usual_depth = sys.getrecursionlimit()
    sys.setrecursionlimit(_DEEPEST_CODE)  # Each `elif` is one level deeper in a syntax tree.
    trees = dict(_trees(files, {name for module in homes.values() for name in module}))
    remove_scripts(trees)
    for node in (node for tree in trees.values() for node in ast.walk(tree)):
        if isinstance(node, ast.ClassDef) and node.name in repaired:
            node.decorator_list.insert(0, ast.copy_location(ast.Name(_REPAIR, ast.Load()), node))
    code = {Path(it): compile(tree, it, "exec", dont_inherit=True) for it, tree in trees.items()}
    sys.setrecursionlimit(usual_depth)
    return code


def _trees(files: list[str], names: set[str]) -> Iterator[tuple[str, ast.Module]]:
    """Parse the modules with these names, and any that they may import."""
    left = {it: Path(it.removesuffix("__init__.py")).name.removesuffix(".py") for it in files}
    while file := next((it for it in left if left[it] in names), None):
        del left[file]
        # If a file with an error is really imported, its loader will say so.
        with contextlib.suppress(SyntaxError, ValueError, OSError):
            tree = ast.parse(Path(file).read_bytes())
            for node in ast.walk(tree):
                match node:
                    case ast.alias(name) | ast.ImportFrom(str(name)):
                        names.update(name.split("."))
            yield file, tree


def _has_code(folder: str) -> bool:
    return any(name.endswith(".py") for *_, names in os.walk(folder) for name in names)
