"""Start a Python solution, from a copy, so that nothing is written in its folder."""

import ast
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import unoadventure
from unoadventure.checker.solutions.finding import Sources, copy_solution, python_tree
from unoadventure.checker.solutions.process import MEMORY, Solution

Name = tuple[str, ...]

# NumPy reserves memory for each of its threads, and our limit counts that.
_SETTINGS = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_START = f"""
import sys
sys.path.insert(0, {str(Path(unoadventure.__file__).parent.parent)!a})
import unoadventure
del sys.path[0]
from unoadventure.checker.solutions.python_driver.server import Server
Server().serve()
"""


def prepare(sources: Sources, scratch: Path) -> Solution:
    imports = {found for file in sources.code for found in _imports_of(file)}
    names = {name for name in imports if isinstance(name, tuple)}
    copy = scratch / "source" / _package_name(sources, names)
    copy_solution(sources, copy, scratch / "work")

    def copied(file: Path) -> Path:
        return copy / file.relative_to(sources.folder)

    # A module must be loaded under the name that the solution gives it, or it would exist twice.
    modules = {file: _module_path(copied(file)) for file in sources.code}
    roots_of = {
        module: _roots_of(module, names, has_a_class=file in sources.homes.values())
        for file, module in modules.items()
    }
    votes = Counter(root for roots in roots_of.values() for root in roots)
    roots = [root for root, _ in votes.most_common()]
    folders = [folder for folder in imports if isinstance(folder, Path)]
    packages = {copied(folder) for folder in folders if folder.is_relative_to(sources.folder)}
    homes = {}
    for class_name, file in sources.homes.items():
        module = modules[file]
        above = [root for root in roots_of[module] + roots if root in module.parents]
        if not above or any(above[0].is_relative_to(package) for package in packages):
            above.insert(0, _above_packages(module, packages))
        roots.append(above[0])
        homes[class_name] = module.relative_to(above[0]).parts
    greeting = {
        "folder": str(copy),
        "roots": list(map(str, dict.fromkeys(roots))),
        "homes": homes,
        "code": [str(copied(file).with_suffix(".py")) for file in sources.code],
        "memory": MEMORY,
        "imported": sorted({name[0] for name in names}),
    }
    command = [sys.executable, "-P", "-B", "-X", "utf8", "-c", _START]
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PYTHON") or name in ("PYTHONHOME", "PYTHONPATH")
    }
    return Solution(command, scratch, greeting, environment | _SETTINGS)


def _imports_of(file: Path) -> Iterator[Name | Path]:
    """Yield each name that may be a module, and each folder that a relative import starts from."""
    tree = python_tree(file) if b"import" in file.read_bytes() else None
    for node in ast.walk(tree) if tree else ():
        names: list[Name] = []
        if isinstance(node, ast.Import):
            names = [tuple(alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            module = tuple((node.module or "").split("."))
            names = [module, *((*module, alias.name) for alias in node.names)]
        elif isinstance(node, ast.ImportFrom):
            yield from file.parents[node.level - 1 : node.level]
        # An `enum.py` that imports `enum` means the standard library's.
        yield from (it for it in names if it[0] not in {file.stem} & sys.stdlib_module_names)


def _package_name(sources: Sources, names: set[Name]) -> str:
    """Return what the solution calls its own folder, which a teacher may have renamed."""
    inside = {_module_path(file).relative_to(sources.folder).parts for file in sources.code}
    taken = {part for parts in inside for part in parts} | sys.stdlib_module_names
    votes = Counter(name[0] for name in sorted(names) if name[1:] and name[1:] in inside)
    return next((name for name, _ in votes.most_common() if name not in taken), "unoadventure")


def _module_path(file: Path) -> Path:
    return file.parent if file.name == "__init__.py" else file.with_suffix("")


def _roots_of(module: Path, names: set[Name], *, has_a_class: bool) -> list[Path]:
    """Return each folder from which one of the solution's imports would find this module."""
    endings = (module.parts[-length:] for length in range(1, len(module.parts)))
    return [
        module.parents[len(name) - 1]
        for name in endings
        if name in names and (has_a_class or name[0] not in sys.stdlib_module_names)
    ]


def _above_packages(module: Path, packages: set[Path]) -> Path:
    root = module.parent
    while (root / "__init__.py").exists() or any(map(root.is_relative_to, packages)):
        root = root.parent
    return root
