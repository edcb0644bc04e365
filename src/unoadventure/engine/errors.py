"""The engine's errors. None of them leaves a game changed."""

import re
from collections.abc import Callable, Sequence

from unoadventure import UnoException

# No user's text can pass for one of these marks, since messages escape control characters.
_SEAT_MARK = re.compile("\0(#?)([0-9]+)\0")


def mention(seat: int) -> str:
    """Stand for a seat in a wording. It reads "seat 1", or "Bob" once there are names."""
    return f"\0{seat}\0"


def mention_by_number(seat: int) -> str:
    """Stand for a seat whose number has to be typed. It reads "1", or "1 for Bob"."""
    return f"\0#{seat}\0"


class _Refusal(UnoException, ValueError):
    _wording: str | None = None

    def describe(self, names: Sequence[str]) -> str:
        """Return the message with the players' names, by seat, in place of seat numbers."""
        if self._wording is None:
            return str(self)
        return _fill_in(
            self._wording,
            lambda typed, seat: f"{f'{seat} for ' if typed else ''}{names[seat]}",
        )


class IllegalMoveError(_Refusal):
    """The move, or the host's call, was understood but may not be made now.

    `reason` is a word for a program to rely on, such as "not_your_turn". HOSTING.md lists them.
    """

    reason = "other"


class NotationError(_Refusal):
    """The text is no card or move. If it comes close to one, `advice` is what to write."""

    reason = "unreadable"
    advice: str | None = None


class RecordError(_Refusal):
    """A record cannot be loaded, or a game cannot be written as one.

    `needs_rules` tells that it has cards of a user's own, and that no rules were given.
    """

    needs_rules = False


def refusal(wording: str, reason: str = "other") -> IllegalMoveError:
    """Return the error for a wording that may `mention` seats."""
    message = _fill_in(wording, lambda typed, seat: str(seat) if typed else f"seat {seat}")
    error = IllegalMoveError(message)
    vars(error).update(_wording=wording, reason=reason)
    return error


def near_miss(problem: str, advice: str) -> NotationError:
    error = NotationError(f"{problem}: write {advice}")
    error.advice = advice
    return error


def _fill_in(wording: str, write: Callable[[bool, int], str]) -> str:
    return _SEAT_MARK.sub(lambda mark: write(bool(mark[1]), int(mark[2])), wording)
