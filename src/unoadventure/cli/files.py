"""Saved games on disk: opening them, and writing them so that nothing is lost.

No file is left half written, or replaced by mistake.
"""

import io
import json
import os
import shutil
import stat
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TextIO

from unoadventure import UnoException
from unoadventure._common.limits import MAX_RECORD_BYTES
from unoadventure.cli.terminal.console import Console, Span
from unoadventure.cli.terminal.streams import decoded
from unoadventure.engine import Game, Match, RecordError, load_record

_MAX_GAP = 1_000  # Lines in a row without a game. Endless input has to be refused somewhere.
_NEEDED = "--game needs one numbered game on each line, as 'simulate --records' writes them"


def load(path: str) -> Game | Match:
    with _opened(path) as file:
        data = file.read(MAX_RECORD_BYTES + 1)
        try:
            return load_record(data)
        except RecordError:
            lines = filter(str.strip, decoded(io.BufferedReader(io.BytesIO(data))))
            if _number_of(next(lines, "")) is None or next(lines, None) is None:
                raise
        raise RecordError("it holds several games: 'replay FILE --game N' tells one")


def load_numbered(path: str, number: int) -> Game | Match:
    """Return the game with this number from JSON Lines, as `simulate --records` writes them."""
    lowest = highest = first_damaged = None
    last_game_at = 0
    with _opened(path) as file, decoded(file) as text:
        for place, line in _numbered_lines(text):
            found = _number_of(line)
            if found == number:
                try:
                    return load_record(line)
                except RecordError as error:
                    raise RecordError(f"line {place}: {error}") from None
            if found is not None:
                lowest = found if lowest is None else min(lowest, found)
                highest = found if highest is None else max(highest, found)
                last_game_at = place
            elif place - last_game_at > _MAX_GAP:
                raise RecordError(
                    f"more than the limit of {_MAX_GAP:,} lines in a row hold no game: {_NEEDED}"
                )
            elif line.strip():
                first_damaged = first_damaged or place
        if lowest is None:
            raise RecordError(_NEEDED)
        damage = f", and line {first_damaged} is damaged" if first_damaged else ""
        raise RecordError(f"it has no game {number}: its games are {lowest} to {highest}{damage}")


def _numbered_lines(text: TextIO) -> Iterator[tuple[int, str]]:
    for place, line in enumerate(iter(lambda: text.readline(MAX_RECORD_BYTES + 1), ""), 1):
        line = line.removesuffix("\n")
        if len(line) > MAX_RECORD_BYTES:  # It may have no end, so it cannot be skipped.
            limit = f"{MAX_RECORD_BYTES // 10**6} MB"
            raise RecordError(f"line {place} is longer than the limit of {limit}")
        yield place, line


def _number_of(line: str) -> int | None:
    try:
        number = json.loads(line.removeprefix("\ufeff"))["meta"]["number"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    return number if type(number) is int else None


@contextmanager
def _opened(path: str) -> Iterator[io.BufferedReader]:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            yield file
    except (OSError, ValueError) as error:  # A `RecordError` is a `ValueError` too.
        raise UnoException(f"cannot open {path}: {cause_of(error)}") from None


class Saver:
    def __init__(self, console: Console, record: Game | Match) -> None:
        self._console = console
        self._record = record
        self.has_unsaved_moves = False

    def save(self, path: str) -> bool:
        """Save to the file, or say why not. Any other kind of file is replaced only on a "yes"."""
        path = path.strip("\"'")
        try:
            try:
                with replacing(path, holds_a_saved_game) as file:
                    file.write(self._record.to_json())
            except FileInTheWay:
                if not self._console.is_typed:
                    raise
                self._replace_if_wanted(path)
        except UnoException as error:
            self._console.say(str(error))
            return False
        self.has_unsaved_moves = False
        self._console.write([Span(f"Saved to {path}")])
        return True

    def _replace_if_wanted(self, path: str) -> None:
        answer = self._console.ask(f"{path} is not a saved game. Replace it? (yes or no)")
        if answer.lower() not in ("y", "yes"):
            raise UnoException(f"Not saved: {path} is as it was.")
        with replacing(path, lambda _: True) as file:
            file.write(self._record.to_json())

    def save_as_new(self) -> Path:
        """Save to a new file in the current directory or, failing that, the temporary one."""
        text = self._record.to_json()
        try:
            return _write_numbered(Path(), text)
        except OSError as error:
            with suppress(OSError):
                return _write_numbered(Path(tempfile.gettempdir()), text)
            raise UnoException(f"cannot save the game: {cause_of(error)}") from None


def _write_numbered(folder: Path, text: str) -> Path:
    numbers = count(1)
    while True:
        path = folder / f"uno-save-{next(numbers)}.json"
        with suppress(FileExistsError):
            with creating(path) as file:
                file.write(text)
            return path


class FileInTheWay(UnoException):
    """The file holds something other than what was to be written over it."""


def holds_a_saved_game(file: BinaryIO) -> bool:
    try:
        load_record(file.read(MAX_RECORD_BYTES + 1))
    except RecordError:
        return False
    return True


def holds_numbered_games(file: BinaryIO) -> bool:
    """Tell whether every line is a record with a number, as `simulate --records` writes them."""
    try:
        for line in filter(bytes.strip, iter(lambda: file.readline(MAX_RECORD_BYTES + 1), b"")):
            record = json.loads(line)
            if "moves" not in record or "number" not in record["meta"]:
                return False
    except (ValueError, TypeError, KeyError, RecursionError):
        return False
    return True


@contextmanager
def replacing(path: str, may_replace: Callable[[BinaryIO], bool]) -> Iterator[TextIO]:
    """Yield a draft, which takes the file's place in one step if the block ends without an error.

    A file that is not empty is replaced only if `may_replace` says so of its content.
    """
    try:
        target = _checked_target(path, may_replace)
        draft = target.with_name(f".uno-{uuid.uuid4().hex}.tmp")
        with creating(draft) as file:
            yield file
        try:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise  # The block printed to a closed pipe, which is no fault of the file.
    except OSError as error:
        raise UnoException(f"cannot save to {path}: {cause_of(error)}") from None


@contextmanager
def creating(path: Path) -> Iterator[TextIO]:
    """Yield a file that did not exist, and remove it again unless it is written in full."""
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def cause_of(error: Exception) -> str:
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)


def _checked_target(path: str, may_replace: Callable[[BinaryIO], bool]) -> Path:
    if not os.path.basename(path):
        raise OSError("that is not a file")
    try:
        name = os.path.expanduser(path)
        status = os.stat(name)
    except FileNotFoundError:
        target = Path(os.path.realpath(name))
        if target.exists():  # Reached through a folder that is missing, as in "no/../file".
            raise
        return target
    except ValueError as error:  # A name that no file can have.
        raise OSError(str(error)) from None
    if not stat.S_ISREG(status.st_mode):
        raise OSError("that is not a file")
    if _is_our_output(status):
        raise OSError("this command's own output goes to that file")
    # The mode is looked at too, since the system lets an administrator write anything.
    if not os.access(name, os.W_OK) or not status.st_mode & 0o222:
        raise OSError("the file is read-only")
    with open(name, "rb") as file:
        if status.st_size and not may_replace(file):
            raise FileInTheWay(f"{path} holds something else: choose another name")
    return Path(os.path.realpath(name))


def _is_our_output(status: os.stat_result) -> bool:
    for descriptor in (1, 2):
        with suppress(OSError):  # It may be closed.
            if os.path.samestat(status, os.fstat(descriptor)):
                return True
    return False
