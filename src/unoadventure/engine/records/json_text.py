"""A record's JSON: reading and writing it within the limits, and taking fields from it."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from unoadventure import UnoException
from unoadventure._common.checks import quoted
from unoadventure._common.limits import MAX_RECORD_BYTES, MAX_RECORD_MOVES
from unoadventure.engine.errors import RecordError
from unoadventure.engine.records.versions import NEWEST_FORMAT

MAX_DEPTH = 100

Json = dict[str, Any]
Value = TypeVar("Value")

_TYPE_NAMES = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}


def dump(record: Json) -> str:
    """Write a record, or refuse one that would not load as it was."""
    _check_contents(record)
    try:
        text = json.dumps(record, indent=2) + "\n"
    except ValueError as error:
        raise RecordError(f"the record cannot be written as JSON: {error}") from None
    _check_size(len(text))
    return text


def load(text: str | bytes) -> Json:
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError(f"a record is JSON text or bytes, not {quoted(text)}")
    _check_size(len(text))
    try:
        # Given bytes, json itself tells UTF-8 from UTF-16 and drops a byte-order mark.
        data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        _check_size(len(data))
        record = json.loads(data, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise _too_deep() from None
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError(f"the record is not valid JSON: {error}") from None

    if not isinstance(record, dict) or "format" not in record:
        raise RecordError('this is not a UNO record: it has no "format"')
    version = field(record, "format", int)
    if not 1 <= version <= NEWEST_FORMAT:
        problem = "which does not exist" if version < 1 else "which is newer: upgrade unoadventure"
        raise RecordError(f"the record has format {quoted(version)}, {problem}")
    _check_contents(record)
    return record


def field(parent: Json, name: str, kind: type[Value]) -> Value:
    if name not in parent:
        raise RecordError(f'the record lacks "{name}"')
    value = parent[name]
    if type(value) is not kind:
        raise RecordError(
            f'the record\'s "{name}" must be {_TYPE_NAMES[kind]}, not {quoted(value)}'
        )
    return value


@contextmanager
def blaming(part: str) -> Iterator[None]:
    """Turn any refusal into a `RecordError` that says where in the record it arose."""
    try:
        yield
    except RecordError:
        raise
    except UnoException as error:
        raise RecordError(f'the record\'s "{part}" is damaged: {error}') from None


def _check_size(size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise RecordError(f"the record is larger than the limit of {MAX_RECORD_BYTES // 10**6} MB")


def _check_contents(record: Json) -> None:
    moves = len(field(record, "moves", list))
    if moves > MAX_RECORD_MOVES:
        raise RecordError(f"the record has {moves:,} moves, and the limit is {MAX_RECORD_MOVES:,}")
    field(record, "meta", dict)
    _check_is_json(record, depth=1)


def _check_is_json(value: object, depth: int) -> None:
    if isinstance(value, dict | list | tuple):
        if depth > MAX_DEPTH:
            raise _too_deep()
        if isinstance(value, dict):
            for key in value:
                if not isinstance(key, str):
                    raise RecordError(f"JSON cannot keep the key {quoted(key)}: use a string")
        for item in value.values() if isinstance(value, dict) else value:
            _check_is_json(item, depth + 1)
    elif not (
        isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value))
    ):
        raise RecordError(f"a record holds only JSON, and {quoted(value)} is none")


def _too_deep() -> RecordError:
    return RecordError(f"the record is nested more than {MAX_DEPTH} levels deep")


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise RecordError(f"the record has {quoted(key)} twice")
        found[key] = value
    return found
