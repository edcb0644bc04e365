"""A game's own randomness: one integer, the key, and a shuffle that is the same everywhere.

Records rest on this, so it must never change. It is built on SHAKE-128, which a standard fixes,
because the shuffle in `random` may differ between versions of Python.
"""

import os
import struct
from hashlib import shake_128
from typing import Any

from unoadventure._common import checks

# Small enough to survive any JSON reader.
KEY_BITS = 48


def key_from(seed: int | None) -> int:
    return int.from_bytes(os.urandom(16)) if seed is None else checks.integer("seed", seed)


def next_key(key: int) -> int:
    return shuffle([], key)


def shuffle(items: list[Any], key: int) -> int:
    """Shuffle in place, by Fisher-Yates, and return the key for the next shuffle."""
    layout = f"<Q{len(items)}I"
    stream = shake_128(b"%x" % key).digest(struct.calcsize(layout))
    following, *numbers = struct.unpack(layout, stream)
    size = 0
    for number in numbers:
        last, size = size, size + 1
        other = number % size
        items[last], items[other] = items[other], items[last]
    return int(following % (1 << KEY_BITS))
