"""Which files of a folder are the solution."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.checker.parts import CLASSES

_NAMES = "|".join(CLASSES)
_LANGUAGES = {".cs": "C#", ".py": "Python"}
_DEFINITION = {
    ".cs": re.compile(rf"\b(?:class|enum|record|struct)\s+({_NAMES})\b"),
    ".py": re.compile(rf"^(?:class\s+|(?=ColorEnum\s*=\s*[\w.]*Enum\())({_NAMES})\b", re.MULTILINE),
}
_COMMENT_OR_STRING = {
    ".cs": re.compile(r'"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/', re.DOTALL),
    ".py": re.compile(r"#[^\n]*|\"\"\".*?\"\"\"|'''.*?'''", re.DOTALL),
}
_TEST_FRAMEWORK = re.compile(
    r"\busing\s+(Xunit|NUnit|Microsoft\.VisualStudio\.TestTools)\b|\[(Fact|Theory|Test\w*)[](]"
)
_NOT_SOURCES = {"bin", "obj", "build", "dist", "node_modules", "site-packages"}
_CACHES = {"__pycache__", "__MACOSX"}


@dataclass(frozen=True)
class Sources:
    """A solution: the code of each file, less its comments, and the file of each class."""

    language: str
    folder: Path
    code: dict[Path, str]
    homes: dict[str, Path]


def find_solution(path: str) -> Sources:
    """Return the one solution in a folder or a file, or raise."""
    given = Path(os.path.realpath(path))
    if not path or not given.exists():
        raise UnoException("there is no such folder")
    folder = given if given.is_dir() else given.parent
    files = _files_under(given) if given.is_dir() else [given]
    code = {file: _code_of(file) for file in files if _suffix(file) in _LANGUAGES}
    defined = {file: set(_DEFINITION[_suffix(file)].findall(code[file])) for file in code}
    defining = [file for file in code if defined[file]]
    defining = [file for file in defining if not _is_test(file, folder)] or defining
    if not defining:
        raise UnoException(
            "found no solution: no .cs or .py file defines Card, Player or GameManager"
        )

    first, *others = _separate(defining, defined)
    rivals = [homes for homes in others if _is_rival(homes, first)]
    if rivals:
        names = ", ".join(sorted(_name(homes, folder) for homes in (first, *rivals)))
        raise UnoException(f"found {len(rivals) + 1} solutions, so give one of them: {names}")
    suffix = _suffix(next(iter(first.values())))
    own = {
        file: text
        for file, text in code.items()
        if _suffix(file) == suffix and (file in first.values() or not _TEST_FRAMEWORK.search(text))
    }
    return Sources(_LANGUAGES[suffix], folder, own, first)


def _files_under(folder: Path) -> Iterator[Path]:
    """Yield every file but those that are hidden, built or installed."""
    os.listdir(folder)  # `walk` would take a folder that cannot be read for an empty one.
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if _may_hold_sources(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(files) if not name.startswith("."))
        yield from filter(Path.is_file, paths)


def read_text(file: Path) -> str:
    """Read UTF-8, UTF-16 or what an older Windows editor saves, with any line ends."""
    data = file.read_bytes()
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", text)


def project_of(file: Path, folder: Path) -> Path | None:
    """Return the nearest C# project file at or above this file, within the folder."""
    parents = (parent for parent in file.parents if parent.is_relative_to(folder))
    return next((found for parent in parents for found in sorted(parent.glob("*.csproj"))), None)


def _may_hold_sources(folder: Path) -> bool:
    is_named_so = folder.name.startswith(".") or folder.name in _NOT_SOURCES | _CACHES
    return not is_named_so and not os.path.exists(folder / "pyvenv.cfg")


def _suffix(file: Path) -> str:
    """A C# project takes "Card.CS", but Python would not import "card.PY"."""
    return ".cs" if file.suffix.lower() == ".cs" else file.suffix


def _code_of(file: Path) -> str:
    return _COMMENT_OR_STRING[_suffix(file)].sub(" ", read_text(file))


def _is_test(file: Path, folder: Path) -> bool:
    names = file.relative_to(folder).with_suffix("").parts
    return any(re.search(r"(^|[._])[Tt]ests?($|_)|[a-z]Tests?$", name) for name in names)


def _separate(files: list[Path], defined: dict[Path, set[str]]) -> list[dict[str, Path]]:
    """Sort the files into solutions, each with one home for a class, the fullest first."""
    solutions = []
    while files:
        # The fullest folder comes first, and in it `player.py` before `player_old.py`.
        start = max(files, key=lambda file: _classes_near(file, files, defined))
        near = sorted(
            (file for file in files if _suffix(file) == _suffix(start)),
            key=lambda file: (-len(_common([start, file]).parts), len(file.name)),
        )
        homes: dict[str, Path] = {}
        taken = []
        for file in near:
            if len(defined[file] & homes.keys()) < len(defined[file]) / 2 or _is_partial(file):
                homes = dict.fromkeys(defined[file], file) | homes
                taken.append(file)
        solutions.append(homes)
        files = [file for file in files if file not in taken]
    return sorted(solutions, key=len, reverse=True)


def _classes_near(file: Path, files: list[Path], defined: dict[Path, set[str]]) -> int:
    return len({name for other in files if other.parent == file.parent for name in defined[other]})


def _is_partial(file: Path) -> bool:
    return _suffix(file) == ".cs" and bool(re.search(r"\bpartial\s+class\b", _code_of(file)))


def _is_rival(homes: dict[str, Path], first: dict[str, Path]) -> bool:
    """Tell a second solution from a stray class or two of the same name."""
    return len(homes) >= min(3, len(first))


def _common(files: list[Path]) -> Path:
    return Path(os.path.commonpath([file.parent for file in files]))


def _name(homes: dict[str, Path], folder: Path) -> str:
    files = sorted(set(homes.values()))
    place = files[0] if len(files) == 1 or _common(files) == folder else _common(files)
    return printable(place.relative_to(folder).as_posix())
