"""Opening a saved game, or one game of a file that holds many."""

import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager

from unoadventure import UnoException
from unoadventure._common.limits import MAX_RECORD_BYTES
from unoadventure.cli.files import cause_of
from unoadventure.cli.terminal.streams import decoded
from unoadventure.engine import Game, Match, RecordError, load_record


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
    with _opened(path) as file, decoded(file) as text:
        for place, line in enumerate(iter(lambda: text.readline(MAX_RECORD_BYTES + 1), ""), 1):
            found = _number_of(line)
            if found == number:
                try:
                    return load_record(line)
                except RecordError as error:
                    raise RecordError(f"line {place}: {error}") from None
            if found is not None:
                lowest = found if lowest is None else min(lowest, found)
                highest = found if highest is None else max(highest, found)
            elif line.strip():
                first_damaged = first_damaged or place
        if lowest is None:
            raise RecordError(
                "--game needs one numbered game on each line, as 'simulate --records' writes them"
            )
        damage = f", and line {first_damaged} is damaged" if first_damaged else ""
        raise RecordError(f"it has no game {number}: its games are {lowest} to {highest}{damage}")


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
