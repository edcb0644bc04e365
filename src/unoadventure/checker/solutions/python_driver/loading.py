"""Import a solution's files, wherever it expects to be run from, and without its script.

Each file is a module of one package: `src/card.py` is `solution.src.card`. So it is loaded once,
under whichever name it is imported, and it hides none of our own modules.
"""

import ast
import builtins
import contextlib
import functools
import importlib
import importlib.util
import re
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from unoadventure.checker.parts import COLORS, color_meant
from unoadventure.checker.solutions.python_driver.repair import repair
from unoadventure.checker.solutions.python_driver.scripts import FORGIVE, IGNORE, remove_scripts

_TOP, _REPAIR = "solution", "__repair__"
_DEEPEST_CODE = 10_000
_SECONDS_FOR_A_STATEMENT = 5
_usual_import, _usual_import_module = builtins.__import__, importlib.import_module


class _Loader(SourceFileLoader):
    code: CodeType | None = None
    has_a_class = False

    def get_code(self, fullname: str) -> CodeType | None:
        try:
            return self.code or super().get_code(fullname)
        except (SyntaxError, ValueError):
            data = self.get_data(self.path)
            if b"\0" in data or data.decode(errors="ignore").encode() != data:
                name = Path(self.path).name
                raise UnicodeError(f"{name} is not in UTF-8. Save it again, as UTF-8") from None
            raise

    def exec_module(self, module: ModuleType) -> None:
        try:
            super().exec_module(module)
        except Exception:
            # Loose modules never run the `__init__.py` beside them, so it may well be broken.
            if self.has_a_class or not self.is_package(self.name):
                raise


class Importer:
    """Takes over `import` for the solution. `errors` are those that were forgiven."""

    def __init__(self, folder: Path, homes: dict[str, str], repaired: list[str]) -> None:
        self._folder = folder
        self._homes = {name: self._name_of(folder / file) for name, file in homes.items()}
        files = sorted(folder.rglob("*.py"))
        folders = sorted({it for file in files for it in file.parents if it.is_relative_to(folder)})
        self._paths = {self._name_of(path): path for path in folders + files}
        self._packages = list(map(self._name_of, folders))
        self._code = _compiled(files, set(".".join(self._homes.values()).split(".")), repaired)
        self._folder_names: set[str] = set()
        self.errors: list[BaseException] = []

        signal.signal(signal.SIGINT, _give_up)
        ignore = functools.partial(contextlib.suppress, BaseException)
        vars(builtins).update({FORGIVE: self._forgiving, IGNORE: ignore, _REPAIR: repair})
        vars(builtins).update(__import__=self._import)
        vars(importlib).update(import_module=self._import_module)
        sys.meta_path.insert(0, self)

    def classes(self) -> dict[str, type]:
        # Modules that import each other may load in one order only, so each gets a second try.
        for module in reversed(self._homes.values()):
            with contextlib.suppress(ImportError):
                _usual_import_module(module)
        names = {name: vars(_usual_import_module(it)).get(name) for name, it in self._homes.items()}
        found = {name: it for name, it in names.items() if isinstance(it, type)}
        if self.errors and len(found) < len(names):
            raise self.errors[0]
        return found if "ColorEnum" in found else found | self._colors_without_their_class()

    def _colors_without_their_class(self) -> dict[str, type]:
        """Return a `ColorEnum` made of four globals, if there are such."""
        for module in filter(None, map(sys.modules.get, self._paths)):
            colors = {
                color: it for name, it in vars(module).items() if (color := color_meant(name))
            }
            if len(colors) == len(COLORS):
                return {"ColorEnum": type("ColorEnum", (), colors)}
        return {}

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if (path := self._paths.get(name)) is None:
            return None
        if path.is_dir():
            return ModuleSpec(name, None, is_package=True)
        loader = _Loader(name, str(path))
        loader.code, loader.has_a_class = self._code.get(path), name in self._homes.values()
        return importlib.util.spec_from_file_location(name, path, loader=loader)

    def _name_of(self, path: Path) -> str:
        module = Path(str(path).removesuffix("__init__.py").removesuffix(".py"))
        parts = module.relative_to(self._folder).parts
        return ".".join([_TOP, *(part.replace(".", "-") for part in parts)])

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """What an `import` statement calls."""
        importer = (globals or {}).get("__name__", "")
        if level or importer not in self._paths:
            return _usual_import(name, globals, locals, fromlist, level)
        full_name = self._full_name(name, importer, fromlist or ())
        try:
            module = _usual_import(full_name, fromlist=fromlist)
        except ModuleNotFoundError as error:
            if error.name and full_name.startswith(error.name):  # Not one that it imports in turn.
                self._refuse_a_renamed_copy(error.name.rpartition(".")[2])
            raise
        # `import cards.joker` gives `cards`.
        return module if fromlist else sys.modules[full_name.rsplit(".", name.count("."))[0]]

    def _refuse_a_renamed_copy(self, wanted: str) -> None:
        """A second download of `cards.py` is saved as `cards-1.py` or `cards (1).py`."""
        for path in self._paths.values():
            if re.fullmatch(rf"(?i){re.escape(wanted)}([^a-z].*)?\.py", path.name):
                advice = f"Rename {path.name} to {wanted}.py"
                raise ModuleNotFoundError(f"there is no module named {wanted}. {advice}")

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        return _usual_import_module(name if package else self._full_name(name, _TOP), package)

    def _full_name(self, name: str, importer: str, members: Sequence[str] = ()) -> str:
        """Return the name of the solution's module that is meant, or else the name as it is."""
        first, *rest = name.split(".")
        if first in sys.stdlib_module_names:  # Only a loose module beside the importer hides it.
            folder = self._paths[importer].parent
            beside = folder / f"{first}.py"
            is_hidden = beside.exists() and not (folder / "__init__.py").exists()
            is_itself = beside == self._paths[importer]
            return self._name_of(beside) if is_hidden and not is_itself else name

        def distance(package: str) -> tuple[bool, bool, int]:
            is_around_importer = importer.startswith(f"{package}.")
            return not is_around_importer, self._paths[package].is_file(), -len(package)

        packages = sorted(self._packages, key=distance)
        if found := [it for it in packages if f"{it}.{name}" in self._paths]:
            return f"{found[0]}.{name}"
        # It may start with the name of the solution's folder, which a teacher may have changed.
        is_inside = any(f"{_TOP}.{it}" in self._paths for it in rest[:1] or members)
        if first == "unoadventure":  # The installed port must not stand in for the solution.
            if not (is_inside or self._paths[_TOP].is_file() or first in self._folder_names):
                raise ImportError("unoadventure is the checker's own package. Remove that import")
            self._folder_names.add(first)
        if first in self._folder_names or (is_inside and not importlib.util.find_spec(first)):
            self._folder_names.add(first)
            return ".".join([_TOP, *rest])
        # If only its start is the solution's, let the error name the part that is not there.
        return next((f"{it}.{name}" for it in packages if f"{it}.{first}" in self._paths), name)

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


def _give_up(*_: object) -> None:
    raise TimeoutError("it takes too long")


def _compiled(files: list[Path], names: set[str], repaired: list[str]) -> dict[Path, CodeType]:
    usual_depth = sys.getrecursionlimit()
    sys.setrecursionlimit(_DEEPEST_CODE)  # Each `elif` is one level deeper in a syntax tree.
    trees = dict(_trees(files, names))
    remove_scripts(trees)
    for node in (node for tree in trees.values() for node in ast.walk(tree)):
        if isinstance(node, ast.ClassDef) and node.name in repaired:
            node.decorator_list.insert(0, ast.copy_location(ast.Name(_REPAIR, ast.Load()), node))
    code = {it: compile(tree, it, "exec", dont_inherit=True) for it, tree in trees.items()}
    sys.setrecursionlimit(usual_depth)
    return code


def _trees(files: list[Path], names: set[str]) -> Iterator[tuple[Path, ast.Module]]:
    """Parse the modules with these names, and any that they may import."""
    left = {it: (it.parent if it.stem == "__init__" else it.with_suffix("")).name for it in files}
    while file := next((it for it in left if left[it].replace(".", "-") in names), None):
        del left[file]
        # If a file with an error is really imported, its loader will say so.
        with contextlib.suppress(SyntaxError, ValueError, OSError):
            tree = ast.parse(file.read_bytes())
            compile(tree, file, "exec", dont_inherit=True)  # Only this refuses a stray `return`.
            for node in ast.walk(tree):
                match node:
                    case ast.alias(name) | ast.ImportFrom(str(name)):
                        names.update(name.split("."))
            yield file, tree
