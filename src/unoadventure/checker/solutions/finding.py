"""Which files of a folder or an archive are the solution, and a copy of them to work on."""

import codecs
import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.checker.parts import CLASSES
from unoadventure.checker.solutions import archives
from unoadventure.checker.solutions.archives import MEGABYTE

_LARGEST_SOURCE, _LARGEST_COPY = MEGABYTE, 50 * MEGABYTE
_MOST_FILES, _MOST_ARCHIVES, _MOST_NESTED_ARCHIVES = 50_000, 10, 2
_FEWEST_CLASSES = 3  # Beside a solution, a stray class or two is not another one.
_LANGUAGES = {".cs": "C#", ".py": "Python"}
_ARCHIVES = archives.READABLE + archives.UNREADABLE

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
    given, search = Path(os.path.realpath(path)), _Search(unpacked)
    if given.is_dir():
        search.look(given, _files_under(given), Path(path))
    else:
        search.look(given.parent, [given], Path(path).parent)
    if len(search.places) > 1 and (search.errors or search.has_rivals):
        raise UnoException(_several(search))
    if not search.solutions:
        raise UnoException([*search.errors, f"found no solution: {search.lack}"][0])
    best = max(search.solutions, key=lambda it: len(_contents(it.code)))
    if not all(_contents(it.code) <= _contents(best.code) for it in search.solutions):
        raise UnoException(_several(search))
    if best.code == [given]:  # It may import or read the files beside it.
        beside = sorted(filter(os.path.isfile, given.parent.iterdir()))
        best.files.extend(it for it in beside if it.suffix.lower() not in (".cs", ".csproj"))
    return best


@dataclass
class _Search:
    """All that may be a solution. In `places`, an archive stands for the folder that it holds."""

    unpacked: Path
    solutions: list[Sources] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # Of the archives that cannot be read.
    places: list[Path] = field(default_factory=list)
    has_rivals: bool = False  # Whether one folder holds different solutions.
    lack: str = "no .cs or .py file defines Card, Player or GameManager"
    opened: int = 0

    def look(self, folder: Path, files: list[Path], place: Path, depth: int = 0) -> None:
        earlier = len(self.solutions)
        for archive in _ending_in(_ARCHIVES, files):
            if archives.holds_any(archive, (*_LANGUAGES, *_ARCHIVES, ".ipynb")):
                self._look_inside(archive, folder, place / archive.relative_to(folder), depth + 1)
        code = [it for it in files if _language(it) and it.stat().st_size <= _LARGEST_SOURCE]
        if defined := _definitions(code, folder):
            sources, rivals = _sources(folder, files, code, defined), _rivals(defined)
            found = rivals or [*sources.homes.values()][-1:]
            self.places += [place / file.relative_to(folder) for file in found]
            packed = max((len(it.homes) for it in self.solutions[earlier:]), default=0)
            if not len(sources.homes) < _FEWEST_CLASSES <= packed:
                self.solutions.append(sources)
                self.has_rivals |= bool(rivals) and _differ(code, defined)
        elif too_large := [file for file in files if _language(file) and file not in code]:
            self.lack = f"{_name(too_large[0], folder)} is over the limit of 1 MB for code"
        elif notebooks := _ending_in((".ipynb",), files):
            self.lack = f"{_name(notebooks[0], folder)} is a notebook: export it as a .py file"

    def _look_inside(self, archive: Path, folder: Path, place: Path, depth: int) -> None:
        self.opened += 1
        inside = self.unpacked / str(self.opened)
        is_beyond = depth > _MOST_NESTED_ARCHIVES or self.opened > _MOST_ARCHIVES
        try:
            if is_beyond or _ending_in(archives.UNREADABLE, [archive]):
                advice = "unpack it, or use one zip file"
                raise UnoException(f"we cannot look inside {_name(archive, folder)}: {advice}")
            archives.unpack(archive, inside)
        except UnoException as error:
            self.errors.append(str(error))
            self.places.append(place)
        else:
            self.look(inside, _files_under(inside), place, depth)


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
            except OSError as error:
                # The solution can probably do without another file that cannot be read.
                if file in code or error.errno in archives.NO_ROOM:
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
    """Return a file of each solution, if there are several."""
    whole = [it for it in defined if not re.search(r"\bpartial\s+class\b", _bare_code(it))]
    counts = Counter(name for file in whole for name in defined[file])
    repeated = [name for name, count in counts.items() if count > 1]
    if not repeated or len(repeated) < min(_FEWEST_CLASSES, len(counts)):
        return []
    commonest = max(CLASSES, key=counts.__getitem__)
    return [file for file in whole if commonest in defined[file]]


def _content(file: Path) -> int:
    """Return the same number for copies of a file, whichever system saved them."""
    return hash(tuple(file.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()))


def _contents(files: Iterable[Path]) -> set[int]:
    return set(map(_content, files))


def _differ(code: list[Path], defined: dict[Path, set[str]]) -> bool:
    """Tell whether a class, or another file of code, comes in two versions."""
    names = {file: {file.name} for file in code if file.name != "__init__.py"} | defined
    versions = {(name, _content(file)) for file in names for name in names[file]}
    return len(versions) > len({name for name, _ in versions})


def _several(search: _Search) -> str:
    places = search.places
    common = Path(os.path.commonpath(places))
    names = sorted({place.relative_to(common).parts[0] for place in places})
    shown = ", ".join(names[:4]) + (", ..." if names[4:] else "")
    endings = "|".join(map(re.escape, archives.READABLE))
    folder = re.sub(rf"(?i)({endings})(?=$|[\\/])", "", str(common))
    unpack = "" if folder == str(common) else "unpack it, then "
    pattern = os.path.normpath(os.path.join(folder, "*"))
    quoted = pattern if re.fullmatch(r"[\w./\\:*-]+", pattern) else f'"{pattern}"'
    unread = " (an archive that we cannot read counts as one)" if search.errors else ""
    advice = f"{unpack}keep only one{unread}, or check them all with: unoadventure check {quoted}"
    return printable(f"found {len(names)} solutions ({shown}): {advice}")


def _sources(
    folder: Path, files: list[Path], code: list[Path], defined: dict[Path, set[str]]
) -> Sources:
    homes = _homes(defined)
    chosen = [*homes.values()]
    home = chosen[-1]
    code = [file for file in code if _language(file) == _language(home)]
    if _language(home) == "C#":  # Two copies of a file would not compile. The nearest stays.
        ranked = sorted(code, key=lambda it: (it in chosen, _nearness(it, home), -len(it.parts)))
        copies = set(code).difference({_content(file): file for file in ranked}.values())
        files, code = ([it for it in each if it not in copies] for each in (files, code))
    return Sources(_language(home), folder, files, code, homes)


def _homes(defined: dict[Path, set[str]]) -> dict[str, Path]:
    """Choose a file for each class: near the fullest folder, `player.py` before `player_old.py`."""
    in_folder: dict[Path, set[str]] = {}
    for file, names in defined.items():
        in_folder.setdefault(file.parent, set()).update(names)
    center = max(defined, key=lambda file: (len(in_folder[file.parent]), len(defined[file])))
    files = [file for file in defined if _language(file) == _language(center)]
    files.sort(key=lambda it: (-_nearness(it, center), -len(defined[it]), len(str(it))))
    candidates = {name: [file for file in files if name in defined[file]] for name in CLASSES}
    return {name: found[0] for name, found in candidates.items() if found}


def _nearness(file: Path, other: Path) -> int:
    return len(Path(os.path.commonpath([file.parent, other.parent])).parts)
