"""Opening and writing saved games."""

import contextlib
import os
import tempfile
from itertools import count
from pathlib import Path

from unoadventure import UnoException
from unoadventure._common.limits import MAX_RECORD_BYTES
from unoadventure.cli import files
from unoadventure.engine import Game, Match, RecordError, load_record


def load(path: str) -> Game | Match:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            return load_record(file.read(MAX_RECORD_BYTES + 1))
    except (OSError, RecordError) as error:
        raise UnoException(f"cannot open {path}: {files.cause_of(error)}") from None


def save(record: Game | Match, path: str) -> None:
    with files.replacing(path, files.holds_a_saved_game) as file:
        file.write(record.to_json())


def save_as_new(record: Game | Match) -> Path:
    """Save to a new file in the current directory or, failing that, the temporary one."""
    text = record.to_json()
    try:
        return _write_numbered(Path(), text)
    except OSError as error:
        with contextlib.suppress(OSError):
            return _write_numbered(Path(tempfile.gettempdir()), text)
        raise UnoException(f"cannot save the game: {files.cause_of(error)}") from None


def _write_numbered(folder: Path, text: str) -> Path:
    numbers = count(1)
    while True:
        path = folder / f"uno-save-{next(numbers)}.json"
        with contextlib.suppress(FileExistsError):
            with files.creating(path) as file:
                file.write(text)
            return path
