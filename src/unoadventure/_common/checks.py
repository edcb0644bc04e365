"""Checks on arguments, each with a message that names the cause."""

import operator
from typing import Any

from unoadventure import UnoException
from unoadventure._common.limits import MAX_CARDS, MAX_PLAYERS, MIN_PLAYERS


def quoted(value: object) -> str:
    """Return a repr that is short enough for a one-line message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def integer(name: str, value: Any, low: int | None = None, high: int | None = None) -> int:
    """Return the value as an `int` within the bounds. NumPy's integers pass; `True` does not."""
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or type(value) is bool:
        raise UnoException(f"{name} must be a whole number, not {quoted(value)}")
    if (low is not None and number < low) or (high is not None and number > high):
        bounds = f"at least {low}" if high is None else f"from {low} to {high}"
        raise UnoException(f"{name} must be {bounds}, not {quoted(number)}")
    return number


def player_count(players: object) -> int:
    return integer("the number of players", players, MIN_PLAYERS, MAX_PLAYERS)


def opponent_count(opponents: int) -> None:
    integer("the number of opponents", opponents, MIN_PLAYERS - 1, MAX_PLAYERS - 1)


def seat_number(seat: object, players: int, name: str = "seat") -> int:
    if type(seat) is int and 0 <= seat < players:
        return seat
    return integer(name, seat, 0, players - 1)


def card_count(count: int) -> None:
    if count > MAX_CARDS:
        raise UnoException(f"a game can have at most {MAX_CARDS:,} cards, and these are more")
