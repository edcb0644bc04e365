"""Start a Python solution, from a copy, so that nothing is written in its folder."""

import ast
import contextlib
import shutil
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from unoadventure.checker.solutions import python_driver
from unoadventure.checker.solutions.finding import Sources, read_text
from unoadventure.checker.solutions.process import Solution

_LARGEST_DATA_FILE = 1 << 20


def prepare(sources: Sources, scratch: Path) -> Solution:
    imports = [found for file in sources.code for found in _imports_of(file)]
    names = [name for name in imports if isinstance(name, tuple)]
    copy = scratch / "solution" / _package_name(sources, names)
    _copy(sources, copy)

    def copied(file: Path) -> Path:
        return copy / file.relative_to(sources.folder)

    # A module must be loaded under the name that the solution gives it, or it would exist twice.
    modules = [_module_path(copied(file)) for file in sources.code]
    roots_of = {
        module: [module.parents[len(name) - 1] for name in names if _ends_with(module, name)]
        for module in modules
    }
    votes = Counter(root for roots in roots_of.values() for root in roots)
    roots = [root for root, _ in votes.most_common()]
    folders = [folder for folder in imports if isinstance(folder, Path)]
    packages = {copied(folder) for folder in folders if folder.is_relative_to(sources.folder)}
    homes = {}
    for class_name, file in sources.homes.items():
        module = _module_path(copied(file))
        above = [root for root in roots_of[module] + roots if root in module.parents]
        if not above or any(above[0].is_relative_to(package) for package in packages):
            above.insert(0, _above_packages(module, packages))
        roots.append(above[0])
        homes[class_name] = module.relative_to(above[0]).parts
    greeting = {"folder": str(copy), "roots": list(map(str, dict.fromkeys(roots))), "homes": homes}
    command = [sys.executable, "-I", "-B", "-X", "utf8", python_driver.__file__]
    return Solution(command, scratch, greeting)


def _imports_of(file: Path) -> Iterator[tuple[str, ...] | Path]:
    """Yield each name that may be a module, and each folder that a relative import starts from."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(read_text(file))
    except (SyntaxError, ValueError, RecursionError):
        return  # If the file is needed, loading it will say what is wrong.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            module = tuple((node.module or "").split("."))
            yield from (module, *((*module, alias.name) for alias in node.names))
        elif isinstance(node, ast.ImportFrom) and node.level == 1:
            yield file.parent
        elif isinstance(node, ast.ImportFrom):
            yield from file.parents[node.level - 1 : node.level]


def _package_name(sources: Sources, names: list[tuple[str, ...]]) -> str:
    """Return what the solution calls its own folder, which a teacher may have renamed."""
    inside = {_module_path(file).relative_to(sources.folder).parts for file in sources.code}
    taken = {part for parts in inside for part in parts} | sys.stdlib_module_names
    votes = Counter(name[0] for name in names if name[1:] and name[1:] in inside)
    return next((name for name, _ in votes.most_common() if name not in taken), "unoadventure")


def _copy(sources: Sources, copy: Path) -> None:
    for file in sources.code:
        target = copy / file.relative_to(sources.folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
    # The code may read a file that lies beside it.
    for folder in {file.parent for file in sources.homes.values()}:
        for file in folder.iterdir():
            with contextlib.suppress(OSError):
                if file.is_file() and file.stat().st_size <= _LARGEST_DATA_FILE:
                    shutil.copyfile(file, copy / file.relative_to(sources.folder))


def _module_path(file: Path) -> Path:
    return file.parent if file.name == "__init__.py" else file.with_suffix("")


def _ends_with(module: Path, name: tuple[str, ...]) -> bool:
    return module.parts[-len(name) :] == name and name[0] not in sys.stdlib_module_names


def _above_packages(module: Path, packages: set[Path]) -> Path:
    root = module.parent
    while (root / "__init__.py").exists() or any(map(root.is_relative_to, packages)):
        root = root.parent
    return root
