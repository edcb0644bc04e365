"""Which files of a folder or an archive are the solution, and a copy of them to work on."""

import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.checker.parts import CLASSES
from unoadventure.checker.solutions import archives
from unoadventure.checker.solutions.archives import MEGABYTE

_LARGEST_SOURCE, _LARGEST_COPY = MEGABYTE, 50 * MEGABYTE
_MOST_FILES, _MOST_NESTED_ARCHIVES = 50_000, 2
_LANGUAGES = {".cs": "C#", ".py": "Python"}

_CLASS = rf"({'|'.join(CLASSES)})\b"
_DEFINITION = {
    "C#": re.compile(rf"\b(?:class|enum|record|struct)\s+{_CLASS}"),
    "Python": re.compile(
        rf"\bclass\s+{_CLASS}(?!.*\bProtocol\b)"  # A protocol only describes a class.
        r"|^[ \t]*(ColorEnum)\s*(?::.*)?= *(?!None)\w"  # ColorEnum = Enum(...)
        r"|\bas (ColorEnum)\b",
        re.MULTILINE,
    ),
}
_STRING_OR_COMMENT = {
    "C#": re.compile(r'(?s)"(?:\\.|[^"\\\n])*"|//[^\r\n]*|/\*.*?(?:\*/|\Z)'),
    "Python": re.compile(
        r"""(?s)('{3}|"{3})(?:\\.|[^\\])*?\1"""  # In triple quotes.
        r"""|(['"])(?:\\.|[^\\\n])*?\2"""  # On one line.
        r"|#[^\r\n]*"
    ),
}
_TEST_FRAMEWORK = re.compile(
    r"\busing\s+(Xunit|NUnit|Microsoft\.VisualStudio\.TestTools)\b"
    r"|(^|[\s{])\[(Fact|Theory|Test\w*)[](]"
)


@dataclass(frozen=True)
class Sources:
    """A solution: every file that came with it, those that are its code, and that of each class."""

    language: str
    folder: Path
    files: list[Path]
    code: list[Path]
    homes: dict[str, Path]


def find_solution(path: str, unpacked: Path) -> Sources:
    """Return the one solution at the path, or raise. Archives are opened under `unpacked`."""
    given = Path(os.path.realpath(path))
    typed = path if given.is_dir() else None
    for depth in range(_MOST_NESTED_ARCHIVES + 1):
        folder, files = (given, _files_under(given)) if given.is_dir() else (given.parent, [given])
        code = [it for it in files if _language(it) and it.stat().st_size <= _LARGEST_SOURCE]
        if defined := _definitions(code, folder):
            _refuse_several(_rivals(defined), folder, typed)
            homes = _homes(defined)
            language = _language(next(iter(homes.values())))
            if not given.is_dir():  # It may import or read the files beside it.
                beside = sorted(filter(os.path.isfile, folder.iterdir()))
                files += [it for it in beside if it.suffix.lower() not in (".cs", ".csproj")]
            code = [file for file in code if _language(file) == language]
            return Sources(language, folder, files, code, homes)
        packed = _ending_in(archives.READABLE, files)
        if len(packed) > 1:
            packed = [
                it for it in packed if archives.holds_any(it, (*_LANGUAGES, *archives.READABLE))
            ]
        if not packed or depth == _MOST_NESTED_ARCHIVES:
            break
        _refuse_several(packed, folder, typed)
        given, typed = unpacked / str(depth), None
        archives.unpack(packed[0], given)

    cause = "found no solution: no .cs or .py file defines Card, Player or GameManager"
    if too_large := [file for file in files if _language(file) and file not in code]:
        cause += f" ({_name(too_large[0], folder)} is over the limit of 1 MB for code)"
    elif unread := _ending_in(archives.READABLE + archives.UNREADABLE, files):
        cause += (
            f" (we cannot look inside {_name(unread[0], folder)}: unpack it, or use one zip file)"
        )
    raise UnoException(cause)


def copy_solution(sources: Sources, copy: Path, work: Path, left_out: Iterable[Path] = ()) -> None:
    """Copy the code, and as many other files as fit, the small and the near first.

    The solution runs in `work`, where it finds the other files as it would from the folder of its
    last class, or from any above that.
    """
    home, code = [*sources.homes.values()][-1], set(sources.code)
    bases = [folder for folder in reversed(home.parents) if folder.is_relative_to(sources.folder)]
    sizes = {file: file.stat().st_size for file in set(sources.files).difference(left_out)}
    room = _LARGEST_COPY
    for file in sorted(sizes, key=lambda it: (sizes[it] // MEGABYTE, -_nearness(it, home), it)):
        targets = [copy / file.relative_to(sources.folder)]
        if _language(file) == "Python":  # Only Windows would import "card.PY".
            targets = [targets[0].with_suffix(".py")]
        elif file not in code:
            targets += [work / file.relative_to(it) for it in bases if file.is_relative_to(it)]
        if file not in code:
            cost = (sizes[file] + 10_000) * len(targets)  # Even an empty file takes room.
            if cost > room:
                continue
            room -= cost
        for target in targets:
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
            except OSError:
                if file in code:  # The solution can probably do without any other file.
                    raise


def uses_a_test_framework(file: Path) -> bool:
    return bool(_TEST_FRAMEWORK.search(_bare_code(file)))


def _bare_code(file: Path) -> str:
    """Return the text without its strings and comments."""
    data = file.read_bytes()
    text = data.decode(json.detect_encoding(data), errors="replace")
    return _STRING_OR_COMMENT[_language(file)].sub(" ", text)


def _language(file: Path) -> str:
    return _LANGUAGES.get(file.suffix.lower(), "")


def _name(file: Path, folder: Path) -> str:
    return printable(file.relative_to(folder).as_posix())


def _ending_in(endings: tuple[str, ...], files: list[Path]) -> list[Path]:
    return [file for file in files if file.name.lower().endswith(endings)]


def _files_under(folder: Path) -> list[Path]:
    """Return every file but those in folders that are hidden, built or installed."""
    os.listdir(folder)  # `walk` would take a folder that cannot be read for an empty one.

    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        kept = filter(archives.may_hold_sources, sorted(folders))
        folders[:] = [name for name in kept if not os.path.exists(Path(parent, name, "pyvenv.cfg"))]
        # macOS adds a "._" file beside each one that it packs.
        files += [Path(parent, name) for name in sorted(names) if not name.startswith("._")]
        if len(files) > _MOST_FILES:
            raise UnoException(f"it holds over {_MOST_FILES:,} files: give the solution's folder")
    return list(filter(os.path.isfile, files))


# The spec's classes among the files.


def _definitions(code: list[Path], folder: Path) -> dict[Path, set[str]]:
    """Return the classes of each file that has some. Tests and builds only make up a lack."""
    defined = {file: names for file in code if (names := classes_of(file))}
    paths = {file: file.relative_to(folder) for file in defined}
    spare = [file for file, path in paths.items() if is_test(path) or "build" in path.parts]
    main = {file: names for file, names in defined.items() if file not in spare}
    lacking = set(CLASSES).difference(*main.values())
    fewest = 2 if main else 1  # Beside other code, one class alone is more likely a test's fake.
    return main | {file: defined[file] for file in spare if len(defined[file] & lacking) >= fewest}


def classes_of(file: Path) -> set[str]:
    return {it[it.lastindex or 0] for it in _DEFINITION[_language(file)].finditer(_bare_code(file))}


def is_test(relative: Path) -> bool:
    names = relative.with_suffix("").parts
    return any(re.search(r"(^|[._])[Tt]ests?($|_)|[a-z]Tests?$", name) for name in names)


def _rivals(defined: dict[Path, set[str]]) -> list[Path]:
    """Return a file of each solution, if there are several. A stray class or two is not one."""
    whole = [it for it in defined if not re.search(r"\bpartial\s+class\b", _bare_code(it))]
    counts = Counter(name for file in whole for name in defined[file])
    repeated = [name for name, count in counts.items() if count > 1]
    if not repeated or len(repeated) < min(3, len(counts)):
        return []
    commonest = max(CLASSES, key=counts.__getitem__)
    return [file for file in whole if commonest in defined[file]]


def _refuse_several(files: list[Path], folder: Path, typed: str | None) -> None:
    if len(files) < 2:
        return
    common = Path(os.path.commonpath(files))
    places = sorted({common / file.relative_to(common).parts[0] for file in files})
    names = ", ".join(_name(it, folder) for it in places[:3]) + (", ..." if places[3:] else "")
    advice = "unpack it, and give one of them"
    if typed is not None:
        pattern = printable(os.path.normpath(os.path.join(typed, common.relative_to(folder), "*")))
        quoted = pattern if re.fullmatch(r"[\w./\\:*-]+", pattern) else f'"{pattern}"'
        advice = f"give one of them, or check them all with: unoadventure check {quoted}"
    raise UnoException(f"found {len(places)} solutions ({names}): {advice}")


def _homes(defined: dict[Path, set[str]]) -> dict[str, Path]:
    """Choose a file for each class: near the fullest folder, `player.py` before `player_old.py`."""
    in_folder: dict[Path, set[str]] = {}
    for file, names in defined.items():
        in_folder.setdefault(file.parent, set()).update(names)
    center = max(defined, key=lambda file: (len(in_folder[file.parent]), len(defined[file])))
    files = [file for file in defined if _language(file) == _language(center)]
    files.sort(key=lambda file: (-_nearness(file, center), -len(defined[file]), len(file.name)))
    candidates = {name: [file for file in files if name in defined[file]] for name in CLASSES}
    return {name: found[0] for name, found in candidates.items() if found}


def _nearness(file: Path, other: Path) -> int:
    return len(Path(os.path.commonpath([file.parent, other.parent])).parts)
