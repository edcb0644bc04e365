"""The spec's UnoException.cs."""


class UnoException(Exception):
    """A card, a move or a game was refused. The message names the cause."""
