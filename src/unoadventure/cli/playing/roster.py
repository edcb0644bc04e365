"""Who sits where: the names and opponents that a save keeps in its `meta`."""

from collections.abc import Sequence
from typing import Any


def default_names(opponents: Sequence[str]) -> list[str]:
    """Several opponents are named by bot and seat, so that `swap 2` means the one numbered 2."""
    if len(opponents) == 1:
        return ["You", "Computer"]
    bots = [name.rpartition(":")[2].capitalize() for name in opponents]
    return ["You", *(f"{bot} {seat}" for seat, bot in enumerate(bots, start=1))]


def listed_in(meta: dict[str, Any], key: str, length: int) -> list[str] | None:
    """Return the entry if it is a list of that many strings. Any host may have written it."""
    entry = meta.get(key)
    if isinstance(entry, list) and len(entry) == length and all(type(e) is str for e in entry):
        return entry
    return None
