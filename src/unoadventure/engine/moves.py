"""A move, and how it is written."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from unoadventure import Card, ColorEnum
from unoadventure.engine.cards.facts import color_of, format_card, read_card
from unoadventure.engine.notation.words import COLOR_CODES

if TYPE_CHECKING:
    from unoadventure.engine.catalog import Face
    from unoadventure.engine.events import Event


class _Prepared:
    """What a play always comes to, set by the catalog on the moves that it makes."""

    __slots__ = ("_event_by_seat", "_face", "_fitting")
    _event_by_seat: tuple[Event, ...]
    _face: Face
    _fitting: frozenset[Face]  # What may follow it.


@dataclass(frozen=True, kw_only=True, slots=True)
class Move(_Prepared):
    """Something that a seat does. `str(move)` is its text, which `parse_move` reads back.

    `kind` is "play", "draw", "pass", "challenge", "catch", "uno" or "color". `color` is the colour
    in force afterwards, `target` the seat named, and `uno` whether a play comes with the call.
    """

    kind: str
    card: Card | None = None
    color: ColorEnum | None = None
    target: int | None = None
    uno: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.card, str):
            object.__setattr__(self, "card", read_card(self.card))
        if self.card is not None and self.color is None:
            object.__setattr__(self, "color", color_of(self.card))

    def __str__(self) -> str:
        words = [] if self.kind in ("play", "color") else [str(self.kind)]
        if self.card is not None:
            words.append(format_card(self.card))
        if self.color is not None and (self.card is None or self.color != color_of(self.card)):
            words.append(COLOR_CODES[self.color] if isinstance(self.color, ColorEnum) else "?")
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
