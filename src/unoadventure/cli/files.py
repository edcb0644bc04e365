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
from unoadventure.engine import Game, Match, RecordError, load_record


def load(path: str) -> Game | Match:
    with _opened(path) as file:
        data = file.read(MAX_RECORD_BYTES + 1)
        try:
            return load_record(data)
        except RecordError:
            first_line, _, rest = data.strip().partition(b"\n")
            if rest and _number_of(first_line) is not None:
                raise RecordError("it has several games: use 'replay FILE --game N'") from None
            raise


def load_numbered(path: str, number: int) -> Game | Match:
    """Return the game with this number from JSON Lines, as `simulate --records` writes them."""
    others = []
    with _opened(path) as file, io.TextIOWrapper(file, json.detect_encoding(file.peek(4))) as text:
        while line := text.readline(MAX_RECORD_BYTES + 1):
            found = _number_of(line)
            if found == number or len(line) > MAX_RECORD_BYTES:
                return load_record(line)  # That refuses a line over the limit.
            if found is not None:
                others.append(found)
        if not others:
            raise RecordError("--game needs a file that 'simulate --records' has written")
        first, last = min(others), max(others)
        raise RecordError(f"game {number} is missing or damaged: its games are {first} to {last}")


def _number_of(line: str | bytes) -> int | None:
    try:
        record = json.loads(line)
        number = record["meta"]["number"] if "moves" in record else None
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
    lines = iter(lambda: file.readline(MAX_RECORD_BYTES + 1), b"")
    return all(_number_of(line) is not None for line in lines if line.strip())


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
