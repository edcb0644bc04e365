"""A move, and how it is written."""

from dataclasses import dataclass
from typing import Any

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure.engine.cards.facts import as_card, color_of, format_card
from unoadventure.engine.cards.spellings import COLOR_CODES, as_color
from unoadventure.engine.errors import IllegalMoveError
from unoadventure.engine.values import NONE, Converted


class _Remembering:
    """What is worked out about a move is kept on it. A base class keeps that out of the fields."""

    __slots__ = ("_hash", "_plays")
    _hash: int
    _plays: dict[int, Any]  # See `Catalog.play`.


@dataclass(frozen=True, kw_only=True, slots=True)
class Move(_Remembering):
    """Something that a seat does. `str(move)` is its text, which `parse_move` reads back.

    `kind` is "play", "draw", "pass", "challenge", "catch", "uno" or "color". `color` is the colour
    in force afterwards, `target` the seat named, and `uno` whether a play comes with the call.
    """

    kind: str
    card: Converted[Card | str | None, Card | None] = NONE
    color: Converted[ColorEnum | str | None, ColorEnum | None] = NONE
    target: int | None = None
    uno: bool = False

    def __post_init__(self) -> None:
        card = None if self.card is None else as_card(self.card)
        try:
            printed_color = None if card is None else color_of(card)
            color = printed_color if self.color is None else as_color(self.color)
            target = None if self.target is None else checks.integer("target", self.target)
        except UnoException as error:
            raise IllegalMoveError(str(error)) from None
        for name, value in (("card", card), ("color", color), ("target", target)):
            object.__setattr__(self, name, value)

    def __hash__(self) -> int:
        try:
            return self._hash
        except AttributeError:
            values = (self.kind, self.card, self.color, self.target, self.uno)
            object.__setattr__(self, "_hash", hash(values))
            return self._hash

    def __str__(self) -> str:
        words = [] if self.kind in ("play", "color") else [self.kind]
        if self.card is not None:
            words.append(format_card(self.card))
        if self.color is not None and (self.card is None or self.color != color_of(self.card)):
            words.append(COLOR_CODES[self.color])
        if self.target is not None:
            words.append(f"swap {self.target}")
        if self.uno:
            words.append("uno")
        return " ".join(words) or self.kind

    def __repr__(self) -> str:
        return f"<Move {self}>"


DRAW = Move(kind="draw")
PASS = Move(kind="pass")
CHALLENGE = Move(kind="challenge")
CATCH = Move(kind="catch")
UNO = Move(kind="uno")
COLOR_MOVES = tuple(Move(kind="color", color=color) for color in ColorEnum)
