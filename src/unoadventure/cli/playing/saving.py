"""Saving the game that is being played, to the file that a person names or to a new one."""

import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from unoadventure import UnoException
from unoadventure.cli.files import FileInTheWay, cause_of, creating, replacing
from unoadventure.cli.records import holds_a_saved_game
from unoadventure.cli.terminal.console import Console, Span
from unoadventure.engine import Game, Match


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
