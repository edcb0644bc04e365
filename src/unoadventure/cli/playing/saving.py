"""Saving the game that is being played, to the file that a person names or to a new one."""

import os
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from unoadventure import UnoException
from unoadventure.cli.files import cause_of, creating, replacing, tell_of_copy
from unoadventure.cli.records import holds_a_saved_game
from unoadventure.cli.terminal.console import Console, Span
from unoadventure.engine import Game, Match


class Saver:
    def __init__(self, console: Console, record: Game | Match, resumed_from: str | None) -> None:
        self._console = console
        self._record = record
        self.has_unsaved_moves = False
        self.last_path = resumed_from
        self._own_files = {_stamp_of(resumed_from)} if resumed_from else set()

    def save(self, path: str) -> bool:
        """Save to the file, or say why not. Only this game's own files are simply replaced."""
        path, is_typed, last = path.strip("\"'"), self._console.is_typed, self.last_path
        if not path and last and is_typed and self._agrees(f"Save to {last}?"):
            path = last
        if not path:
            self._console.say(f"Not saved. Name a file, as in 'save {last or 'game.json'}'.")
            return False
        is_own = _stamp_of(path) in self._own_files

        def may_replace(file: BinaryIO) -> bool:
            if is_own or not is_typed:
                return is_own or holds_a_saved_game(file)
            holds = "holds another game" if holds_a_saved_game(file) else "is not a saved game"
            if not self._agrees(f"{path} {holds}. Replace it?"):
                raise UnoException(f"Not saved: {path} is as it was.")
            return True

        on_kept = None if is_own or is_typed else tell_of_copy
        try:
            with replacing(path, may_replace, on_kept=on_kept) as file:
                file.write(self._record.to_json())
        except UnoException as error:
            self._console.say(str(error))
            return False
        self.has_unsaved_moves, self.last_path = False, path
        self._own_files.add(_stamp_of(path))
        self._console.write([Span(f"Saved to {path}")])
        return True

    def _agrees(self, question: str) -> bool:
        return self._console.ask(f"{question} (yes or no)").lower() in ("y", "yes")

    def save_as_new(self) -> Path:
        """Save to a new file in the current directory or, failing that, the temporary one."""
        text = self._record.to_json()
        try:
            return _write_numbered(Path(), text)
        except OSError as error:
            with suppress(OSError):
                return _write_numbered(Path(tempfile.gettempdir()), text)
            raise UnoException(f"cannot save the game: {cause_of(error)}") from None


def _stamp_of(path: str) -> object:
    """Tell a file from others however it is named, and from itself once someone has changed it."""
    try:
        status = os.stat(os.path.expanduser(path))
    except (OSError, ValueError):
        return object()
    return status.st_dev, status.st_ino, status.st_mtime_ns


def _write_numbered(folder: Path, text: str) -> Path:
    numbers = count(1)
    while True:
        path = folder / f"uno-save-{next(numbers)}.json"
        with suppress(FileExistsError):
            with creating(path) as file:
                file.write(text)
            return path
