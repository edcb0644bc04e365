"""Writing files so that nothing is lost: no file is left half written, or replaced by mistake."""

import contextlib
import json
import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TextIO

from unoadventure import UnoException
from unoadventure._common.limits import MAX_RECORD_BYTES
from unoadventure.engine import RecordError, load_record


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


@contextlib.contextmanager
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
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise  # The block printed to a closed pipe, which is no fault of the file.
    except OSError as error:
        raise UnoException(f"cannot save to {path}: {cause_of(error)}") from None


@contextlib.contextmanager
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
    try:
        target = Path(os.path.realpath(os.path.expanduser(path)))
    except ValueError as error:  # A name that no file can have.
        raise OSError(str(error)) from None
    if path.endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
        raise OSError("that is not a file")
    if target.exists():
        # The mode is looked at too, since the system lets an administrator write anything.
        if not os.access(target, os.W_OK) or not target.stat().st_mode & 0o222:
            raise OSError("the file is read-only")
        with target.open("rb") as file:
            if target.stat().st_size and not may_replace(file):
                raise FileInTheWay(f"{path} holds something else: choose another name")
    return target
