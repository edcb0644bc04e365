"""Which files of a folder or a zip file are the solution, and a copy of them to work on."""

import ast
import contextlib
import json
import os
import re
import shutil
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath
from threading import Lock

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.checker.parts import CLASSES

_MEGABYTE = 1_000_000
_LARGEST_SOURCE, _LARGEST_COPY, _LARGEST_ZIP = _MEGABYTE, 50 * _MEGABYTE, 200 * _MEGABYTE
_MOST_FILES, _MOST_UNPACKED, _MOST_NESTED_ZIPS = 50_000, 5_000, 2
_LANGUAGES = {".cs": "C#", ".py": "Python"}
_NOT_SOURCES = {"bin", "obj", "dist", "node_modules", "site-packages"}
_NOT_SOURCES |= {"__pycache__", "__MACOSX"}

_DEFINITION = re.compile(rf"\b(?:class|enum|record|struct)\s+({'|'.join(CLASSES)})\b")
_STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|//[^\r\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_TEST_FRAMEWORK = re.compile(
    r"\busing\s+(Xunit|NUnit|Microsoft\.VisualStudio\.TestTools)\b"
    r"|(^|[\s{])\[(Fact|Theory|Test\w*)[](]"
)
_PARSING = Lock()  # Neither `catch_warnings` nor, in Python 3.11, `ast.parse` suits threads.


@dataclass(frozen=True)
class Sources:
    """A solution: every file that came with it, those that are its code, and that of each class."""

    language: str
    folder: Path
    files: list[Path]
    code: list[Path]
    homes: dict[str, Path]


def find_solution(path: str, unpacked: Path) -> Sources:
    """Return the one solution at the path, or raise. Zip files are opened under `unpacked`."""
    given = Path(os.path.realpath(path))
    is_folder = given.is_dir()
    for depth in range(_MOST_NESTED_ZIPS + 1):
        folder = given if given.is_dir() else given.parent
        files = _files_under(given) if given.is_dir() else [given] * given.is_file()
        code = [it for it in files if _language(it) and it.stat().st_size <= _LARGEST_SOURCE]
        if defined := _definitions(code, folder):
            _refuse_several(_rivals(defined), folder, path if is_folder and not depth else None)
            homes = _homes(defined)
            language = _language(next(iter(homes.values()))) or ""
            if not given.is_dir():  # It may import or read the files beside it.
                beside = sorted(filter(os.path.isfile, folder.iterdir()))
                files += [it for it in beside if it.suffix.lower() not in (".cs", ".csproj")]
            code = [file for file in code if _language(file) == language]
            return Sources(language, folder, files, code, homes)
        zips = [file for file in files if file.suffix.lower() == ".zip"]
        zips = list(filter(_may_hold_a_solution, zips)) if zips[1:] else zips
        if not zips or depth == _MOST_NESTED_ZIPS:
            break
        _refuse_several(zips, folder, path if is_folder and not depth else None)
        given = _unpack(zips[0], unpacked / str(depth))
    cause = "found no solution: no .cs or .py file defines Card, Player or GameManager"
    if too_large := [file for file in files if _language(file) and file not in code]:
        cause += f" ({_name(too_large[0], folder)} is over the limit of 1 MB for code)"
    raise UnoException(cause)


def copy_solution(sources: Sources, copy: Path, work: Path, left_out: Iterable[Path] = ()) -> None:
    """Copy the code, and as many other files as fit, the small and the near first.

    The solution runs in `work`, where it finds the other files as it would from the folder of its
    last class, or from any above that.
    """
    home, code = [*sources.homes.values()][-1], set(sources.code)
    bases = [folder for folder in home.parents if folder.is_relative_to(sources.folder)][::-1]
    sizes = {file: file.stat().st_size for file in set(sources.files).difference(left_out)}
    room = _LARGEST_COPY
    for file in sorted(sizes, key=lambda it: (sizes[it] // _MEGABYTE, -_nearness(it, home), it)):
        targets = [copy / file.relative_to(sources.folder)]
        if _language(file) == "Python":  # Only Windows would import "card.PY".
            targets = [targets[0].with_suffix(".py")]
        elif file not in code:
            targets += [work / file.relative_to(it) for it in bases if file.is_relative_to(it)]
        if file in code or (cost := (sizes[file] + 10_000) * len(targets)) <= room:
            room -= 0 if file in code else cost
            for target in targets:
                with contextlib.suppress(*[] if file in sources.homes.values() else [OSError]):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, target)


def python_tree(file: Path) -> ast.Module | None:
    """Parse a file as Python would. If one that does not parse is needed, loading it says why."""
    try:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            return ast.parse(file.read_bytes())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def csharp_code(file: Path) -> str:
    """Return the text without its strings and comments."""
    return _STRING_OR_COMMENT.sub(" ", _text(file))


def uses_a_test_framework(file: Path) -> bool:
    return bool(_TEST_FRAMEWORK.search(csharp_code(file)))


def _text(file: Path) -> str:
    data = file.read_bytes()
    return data.decode(json.detect_encoding(data), errors="replace")


def _language(file: Path) -> str | None:
    return _LANGUAGES.get(file.suffix.lower())


def _name(file: Path, folder: Path) -> str:
    return printable(file.relative_to(folder).as_posix())


# Folders and zip files.


def _files_under(folder: Path) -> list[Path]:
    """Return every file but those in folders that are hidden, built or installed."""
    os.listdir(folder)  # `walk` would take a folder that cannot be read for an empty one.

    def walk() -> Iterator[Path]:
        for parent, folders, files in os.walk(folder):
            kept = (Path(parent, name) for name in sorted(folders) if _is_kept(name))
            folders[:] = [it.name for it in kept if not os.path.exists(it / "pyvenv.cfg")]
            names = (name for name in sorted(files) if not name.startswith("._"))  # From macOS.
            yield from (Path(parent, name) for name in names)

    files = list(islice(walk(), _MOST_FILES + 1))
    if len(files) > _MOST_FILES:
        raise UnoException(f"it holds over {_MOST_FILES:,} files: give the solution's own folder")
    return list(filter(os.path.isfile, files))


def _is_kept(folder_name: str) -> bool:
    return not folder_name.startswith(".") and folder_name not in _NOT_SOURCES


@contextlib.contextmanager
def _opened(file: Path) -> Iterator[tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]]:
    """Open a zip file, and list the files in it that a folder's check would not pass over."""
    name = printable(file.name)
    if file.stat().st_size > _LARGEST_ZIP:
        raise UnoException(f"{name} is over the limit of {_LARGEST_ZIP // _MEGABYTE} MB")
    try:
        with zipfile.ZipFile(file) as archive:
            for member in archive.infolist():  # Some Windows tools write backslashes.
                member.filename = member.filename.replace("\\", "/").removeprefix("./")
            paths = ((it, PurePosixPath(it.filename)) for it in archive.infolist() if it.filename)
            kept = [it for it, path in paths if all(map(_is_kept, path.parent.parts))]
            yield archive, [member for member in kept if not member.is_dir()]
    except (UnoException, PermissionError):
        raise
    except NotImplementedError:
        raise UnoException(f"{name} is packed in a way that Python cannot read") from None
    except Exception as error:  # Each way of packing has errors of its own.
        cause = getattr(error, "strerror", None) or error
        raise UnoException(f"{name} cannot be unpacked, and may be damaged: {cause}") from None


def _may_hold_a_solution(file: Path) -> bool:
    with contextlib.suppress(UnoException), _opened(file) as (_, members):
        return any(it.filename.lower().endswith((*_LANGUAGES, ".zip")) for it in members)
    return True


def _unpack(file: Path, folder: Path) -> Path:
    with _opened(file) as (archive, members):
        # `zipfile` reads no more than the size that a member declares.
        if len(members) > _MOST_UNPACKED or sum(it.file_size for it in members) > _LARGEST_COPY:
            limits = f"{_MOST_UNPACKED:,} files or {_LARGEST_COPY // _MEGABYTE} MB"
            raise UnoException(f"{printable(file.name)} unpacks to over the limit of {limits}")
        if any(member.flag_bits & 1 for member in members):
            raise UnoException(f"{printable(file.name)} needs a password")
        folder.mkdir(parents=True)
        archive.extractall(folder, members)
    return folder


# The spec's classes among the files.


def _definitions(code: list[Path], folder: Path) -> dict[Path, set[str]]:
    """Return the classes of each file that has some. Tests and builds only make up a lack."""
    defined = {file: names for file in code if (names := classes_of(file))}
    relative = {file: file.relative_to(folder) for file in defined}
    spare = {file for file, it in relative.items() if is_test(it) or "build" in it.parts}
    main = {file: names for file, names in defined.items() if file not in spare}
    lacking = CLASSES.keys() - set().union(*main.values())
    # One class alone is more likely a test's fake.
    return main | {
        it: defined[it] for it in sorted(spare) if len(defined[it] & lacking) > bool(main)
    }


def classes_of(file: Path) -> set[str]:
    if _language(file) == "C#":
        return set(_DEFINITION.findall(csharp_code(file)))
    if not re.search(rf"class\s+({'|'.join(CLASSES)})\b|ColorEnum", text := _text(file)):
        return set()
    if (tree := python_tree(file)) is None:
        return set(_DEFINITION.findall(text))
    return CLASSES.keys() & _names_defined(tree)


def _names_defined(node: ast.AST) -> Iterator[str]:
    """Yield a module's classes, under `if` and `try` too. A protocol only describes one."""
    match node:
        case ast.ClassDef() if not any("Protocol" in ast.unparse(it) for it in node.bases):
            yield node.name
        case ast.Assign([ast.Name("ColorEnum")], ast.Call() | ast.Name()):
            yield "ColorEnum"
        case ast.Module() | ast.If() | ast.Try() | ast.ExceptHandler() | ast.With():
            for child in ast.iter_child_nodes(node):
                yield from _names_defined(child)


def is_test(relative: Path) -> bool:
    names = relative.with_suffix("").parts
    return any(re.search(r"(^|[._])[Tt]ests?($|_)|[a-z]Tests?$", name) for name in names)


def _rivals(defined: dict[Path, set[str]]) -> list[Path]:
    """Return a file of each solution, if there are several. A stray class or two is not one."""
    whole = [it for it in defined if _language(it) != "C#" or "partial" not in csharp_code(it)]
    counts = Counter(name for file in whole for name in defined[file])
    if not counts or sum(count > 1 for count in counts.values()) < min(3, len(counts)):
        return []
    commonest = max(CLASSES, key=counts.__getitem__)
    return [file for file in whole if commonest in defined[file]]


def _refuse_several(files: list[Path], folder: Path, typed: str | None) -> None:
    if len(files) < 2:
        return
    common = Path(os.path.commonpath(files))
    places = sorted({common / file.relative_to(common).parts[0] for file in files})
    names = ", ".join([_name(it, folder) for it in places[:3]] + ["..."] * (len(places) > 3))
    advice = "unzip it, and give one of them"
    if typed is not None:
        pattern = printable(os.path.normpath(os.path.join(typed, common.relative_to(folder), "*")))
        quoted = pattern if re.fullmatch(r"[\w./\\:*-]+", pattern) else f'"{pattern}"'
        advice = f"give one of them, or check them all with: unoadventure check {quoted}"
    raise UnoException(f"found {len(places)} solutions ({names}): {advice}")


def _homes(defined: dict[Path, set[str]]) -> dict[str, Path]:
    """Choose a file for each class: near the fullest folder, `player.py` before `player_old.py`."""
    placed = {(file.parent, name) for file, names in defined.items() for name in names}
    fullness = Counter(folder for folder, _ in placed)
    start = max(defined, key=lambda file: (fullness[file.parent], len(defined[file])))
    files = sorted(
        (file for file in defined if _language(file) == _language(start)),
        key=lambda file: (-_nearness(file, start), -len(defined[file]), len(file.name)),
    )
    homes = {name: file for file in reversed(files) for name in defined[file]}
    return {name: homes[name] for name in CLASSES if name in homes}


def _nearness(file: Path, other: Path) -> int:
    return len(Path(os.path.commonpath([file.parent, other.parent])).parts)
