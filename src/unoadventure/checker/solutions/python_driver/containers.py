"""Containers of any kind: lists, deques, tuples, those of `queue`, or the solution's own."""

import contextlib
import copy
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

MOST_SHOWN = 1000


def _operation(container: object, *names: str) -> Any:
    spellings = (each for name in names for each in (name, name.title()))
    return next((getattr(container, it) for it in spellings if hasattr(container, it)), None)


def put(container: object, items: Iterable[Any]) -> None:
    put = _operation(container, "append", "enqueue", "push", "put", "add")
    for item in items:
        put(item)


def drained(container: object) -> list[Any]:
    take = _operation(container, "dequeue", "get_nowait", "popleft", "pop", "get")
    taken: list[Any] = []
    with contextlib.suppress(Exception):
        while len(taken) < MOST_SHOWN and (item := take()) is not None:
            taken.append(item)
    return taken


def contents_of(container: Any) -> list[Any] | None:
    """Return the items in the order in which they were put, or None if it is no container."""
    if isinstance(container, Sequence):
        return None if isinstance(container, str) else list(islice(container, MOST_SHOWN))
    if not _operation(container, "enqueue", "push", "put", "append"):
        return None
    # Twice, since once would leave a stack upside down.
    put(container, drained(container))
    put(container, items := drained(container))
    return items


def filled(empty: Any, items: list[Any]) -> Any:
    if (kind := type(empty)) in (list, tuple, deque):
        return kind(items)
    try:
        container = kind()
    except TypeError:  # It wants arguments, such as a capacity.
        container = copy.deepcopy(empty)
    put(container, items)
    return container
