"""A record's "moves": `R5` by the seat on turn, `2: catch` by another, and `host: leave 2`."""

import re

from unoadventure import UnoException
from unoadventure._common.limits import MAX_DIGITS
from unoadventure.engine.round.host_calls import ARGUMENT_COUNTS, HostCall
from unoadventure.engine.round.turns import LoggedStep

_SEAT_IN_FRONT = re.compile(r"\s*([0-9]{1,3})\s*:(.*)", re.DOTALL)
_HOST_IN_FRONT = re.compile(r"\s*host\s*:(.*)", re.DOTALL | re.IGNORECASE)
_NUMBER = re.compile(rf"[0-9]{{1,{MAX_DIGITS}}}")


def write_step(logged: LoggedStep) -> str:
    seat, step, is_off_turn = logged
    if seat is None:
        return f"host: {step}"
    return f"{seat}: {step}" if is_off_turn else str(step)


def read_step(text: object, version: int) -> tuple[int | None, HostCall | str]:
    """Return the host's call, or else the seat, if there is one in front, and the move's text."""
    if not isinstance(text, str):
        raise UnoException("a move is written as a string")
    if found := _HOST_IN_FRONT.match(text):
        if version == 1:
            raise UnoException("format 1 has no calls by the host")
        return None, _read_call(found[1].casefold().split())
    found = _SEAT_IN_FRONT.match(text)
    return (int(found[1]), found[2]) if found else (None, text)


def _read_call(words: list[str]) -> HostCall:
    kind, *numbers = words or [""]
    if ARGUMENT_COUNTS.get(kind) != len(numbers) or not all(map(_NUMBER.fullmatch, numbers)):
        raise UnoException("the host's calls are leave SEAT, join, penalize SEAT COUNT and end")
    return HostCall(kind, tuple(map(int, numbers)))
