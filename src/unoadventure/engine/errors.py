"""The engine's errors. None of them leaves a game changed."""

from unoadventure import UnoException


class IllegalMoveError(UnoException, ValueError):
    """The move was understood, but may not be made now."""


class NotationError(UnoException, ValueError):
    """The text is no card or move."""


class RecordError(UnoException, ValueError):
    """A record cannot be loaded, or a game cannot be written as one."""
