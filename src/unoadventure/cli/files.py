"""Writing a file so that nothing is lost: none is left half written, or replaced by mistake."""

import filecmp
import os
import shutil
import stat
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TextIO

from unoadventure import UnoException
from unoadventure._common.text import printable


@contextmanager
def replacing(
    path: str,
    may_replace: Callable[[BinaryIO], bool],
    *,
    on_kept: Callable[[Path], object] | None = None,
    keep_in: Path | None = None,
) -> Iterator[TextIO]:
    """Yield a draft, which takes the file's place in one step if the block ends without an error.

    A file that is not empty is replaced only if `may_replace` says so of its content. With
    `on_kept`, content that differs from the draft is first copied to NAME.1.bak or the next free
    number, beside the file or else in the folder `keep_in`, and `on_kept` is told where.
    """
    try:
        target = _checked_target(path, may_replace)
        draft = target.with_name(f".uno-{uuid.uuid4().hex}.tmp")
        with creating(draft) as file:
            yield file
        try:
            if on_kept and _would_be_lost(target, draft):
                named = Path(os.path.expanduser(path))
                on_kept(_keep_copy(named, keep_in or named.parent))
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


def tell_of_copy(copy: Path) -> None:
    print(printable(f"The old file is kept as {copy}"))


def cause_of(error: Exception) -> str:
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)


def _would_be_lost(file: Path, draft: Path) -> bool:
    return file.exists() and file.stat().st_size > 0 and not filecmp.cmp(file, draft, shallow=False)


def _keep_copy(file: Path, folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    names = (folder / f"{file.name}.{number}.bak" for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with file.open("rb") as old, creating(copy) as new:
        shutil.copymode(file, copy)
        shutil.copyfileobj(old, new.buffer)
    return copy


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
            raise UnoException(f"{path} holds something else: choose another name")
    return Path(os.path.realpath(name))


def _is_our_output(status: os.stat_result) -> bool:
    for descriptor in (1, 2):
        with suppress(OSError):  # It may be closed.
            if os.path.samestat(status, os.fstat(descriptor)):
                return True
    return False
