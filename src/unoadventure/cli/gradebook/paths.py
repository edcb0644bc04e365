"""Which student a path means, however it is written and wherever the command is run."""

import os
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from unoadventure import UnoException
from unoadventure._common.text import printable


def key_of(path: str, folder: str | Path = "") -> str:
    """Return the same text for every way of writing one path."""
    key = _plain(_real(os.path.join(folder, _plain(path))).as_posix())
    return key.lower() if sys.platform in ("win32", "darwin") else key


def seen_from(folder: Path, path: str) -> str:
    """Return the way from a real folder to the path, with the same slashes on every system."""
    full = Path(os.path.abspath(path))
    full = full if full.is_relative_to(folder) else _real(path)
    way = Path(os.path.relpath(full, folder)) if full.drive == folder.drive else full
    return unicodedata.normalize("NFC", printable(way.as_posix()))


class Students:
    """The paths of one run."""

    def __init__(self, paths: list[str]) -> None:
        self._by_key: dict[str, str] = {}
        self._by_tail: dict[str, set[str]] = defaultdict(set)
        for path in paths:
            other = self._by_key.setdefault(key := key_of(path), path)
            if os.path.exists(path) and os.path.exists(other) and not os.path.samefile(path, other):
                raise UnoException(f'"{other}" and "{path}" would share a row: rename one')
            for folder in _real(path).parents:
                self._by_tail[_loose(seen_from(folder, path))].add(key)

    def keys_of(self, written: Iterable[str], folder: Path) -> dict[str, str]:
        """Return the key of each path that was written in this folder.

        One that leads nowhere was written from another folder, or something has moved since. It
        goes to the one student whose path ends like it, unless that student has another.
        """
        keys = {path: key_of(path, folder) for path in written}
        taken = set(keys.values())
        for path, key in keys.items():
            alike = self._by_tail[_loose(path)]
            is_lost = key not in self._by_key and not os.path.exists(key)
            if is_lost and len(alike) == 1 and alike.isdisjoint(taken):
                (keys[path],) = alike
        return keys


def _real(path: str) -> Path:
    """Follow every link but a last one, since a pair of students may share a folder."""
    full = Path(os.path.abspath(path))
    return Path(os.path.realpath(full.parent), full.name)


def _plain(path: str) -> str:
    """Undo what typing and saving do to a path, such as the apostrophe that guards a formula."""
    path = re.sub(r"'(?=[\s\"]*[=+@-])", "", printable(path.strip()))
    return unicodedata.normalize("NFC", path).replace("\\", "/")


def _loose(path: str) -> str:
    """Leave out the way up, capitals, the zeros that a spreadsheet drops, and `.zip`."""
    path = PurePosixPath(_plain(path)).as_posix().lstrip("./0").lower()
    return re.sub(r"\.(zip|rar|7z|tgz|tar(\.\w+)?)$", "", path)
