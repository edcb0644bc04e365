"""Unpickling a value whose class has gained fields."""

from dataclasses import fields
from typing import Any


def restore(value: Any, pickled: dict[str, object] | list[object]) -> None:
    """An older pickle is a list of the first few fields. The others keep their defaults."""
    if isinstance(pickled, list):
        pickled = {field.name: item for field, item in zip(fields(value), pickled, strict=False)}
    vars(value).update(pickled)
