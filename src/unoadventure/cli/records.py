"""Saved games on disk: opening them, and telling them from other files."""

import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from unoadventure import UnoException
from unoadventure._common.limits import MAX_RECORD_BYTES
from unoadventure.cli.files import cause_of
from unoadventure.cli.options import OWN_RULES
from unoadventure.engine import Game, Match, RecordError, Rules, load_record


def load(path: str, rules: Rules | None) -> Game | Match:
    with _opened(path) as file:
        data = file.read(MAX_RECORD_BYTES + 1)
        try:
            return load_record(data, rules=rules)
        except RecordError:
            first_line, _, rest = data.strip().partition(b"\n")
            if rest and _number_of(first_line) is not None:
                raise RecordError("it has several games: use 'replay FILE --game N'") from None
            raise


def load_numbered(path: str, number: int, rules: Rules | None) -> Game | Match:
    """Return the game with this number from JSON Lines, as `simulate --records` writes them."""
    others = []
    with _opened(path) as file, io.TextIOWrapper(file, json.detect_encoding(file.peek(4))) as text:
        while line := text.readline(MAX_RECORD_BYTES + 1):
            found = _number_of(line)
            if found == number or len(line) > MAX_RECORD_BYTES:
                return load_record(line, rules=rules)  # That refuses a line over the limit.
            if found is not None:
                others.append(found)
        if not others:
            raise RecordError("--game needs a file that 'simulate --records' has written")
        first, last = min(others), max(others)
        raise RecordError(f"game {number} is missing or damaged: its games are {first} to {last}")


def holds_a_saved_game(file: BinaryIO) -> bool:
    try:
        load_record(file.read(MAX_RECORD_BYTES + 1))
    except RecordError as error:
        return error.needs_rules
    return True


def holds_numbered_games(file: BinaryIO) -> bool:
    """Tell whether every line is a record with a number, as `simulate --records` writes them."""
    lines = iter(lambda: file.readline(MAX_RECORD_BYTES + 1), b"")
    return all(_number_of(line) is not None for line in lines if line.strip())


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
        cause = cause_of(error)
        if isinstance(error, RecordError) and error.needs_rules:
            cause = f"it has cards of your own, so give its rules too: --rules {OWN_RULES}"
        raise UnoException(f"cannot open {path}: {cause}") from None
