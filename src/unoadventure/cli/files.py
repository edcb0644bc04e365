"""Reading and writing saved games, so that none is lost or left half written."""

import contextlib
import os
import shutil
import tempfile
import uuid
from itertools import count
from pathlib import Path

from unoadventure import UnoException
from unoadventure._common.limits import MAX_RECORD_BYTES
from unoadventure.engine import Game, Match, RecordError, load_record


def load(path: str) -> Game | Match:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            return load_record(file.read(MAX_RECORD_BYTES + 1))
    except (OSError, RecordError) as error:
        raise UnoException(f"cannot open {path}: {_cause(error)}") from None


def save(record: Game | Match, path: str) -> None:
    """Replace the file in one step: it holds either what it held, or the whole record."""
    try:
        target = Path(os.path.realpath(os.path.expanduser(path)))
        if path.endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
            raise ValueError("that is not a file")
        draft = target.with_name(f".uno-{uuid.uuid4().hex}.tmp")
        _write_new(draft, record.to_json())
        try:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise UnoException(f"cannot save to {path}: {_cause(error)}") from None


def save_as_new(record: Game | Match) -> Path:
    """Save to a new file in the current directory or, failing that, the temporary one."""
    text = record.to_json()
    try:
        return _write_numbered(Path(), text)
    except OSError as error:
        with contextlib.suppress(OSError):
            return _write_numbered(Path(tempfile.gettempdir()), text)
        raise UnoException(f"cannot save the game: {_cause(error)}") from None


def _write_numbered(folder: Path, text: str) -> Path:
    numbers = count(1)
    while True:
        path = folder / f"uno-save-{next(numbers)}.json"
        with contextlib.suppress(FileExistsError):
            _write_new(path, text)
            return path


def _write_new(path: Path, text: str) -> None:
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def _cause(error: Exception) -> str:
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)
