"""Kinds of card, and the cards of a user's own kinds."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.spellings import (
    COLOR_LETTERS,
    Entry,
    as_color,
    is_reserved,
    squash,
    strict_spellings,
)
from unoadventure.engine.values import Shared

# It is called with a `Table`, which is defined with the round that it acts on: round/effects.py.
Effect = Callable[[Any], object]


class _Default(str):
    """Words that we filled in, and so must fill in again after `dataclasses.replace`."""


@dataclass(frozen=True, kw_only=True)
class CardKind(Shared):
    """What all cards of one value share, whatever their colour.

    `code` is how the notation writes it. When one is played, `effect` is called with a `Table`,
    and then the next seat faces a penalty of `draws` cards. With `needs_target`, the move names
    another seat. With `discards_color`, the hand's other cards of its colour go down with it.
    `title` is what players call it, and `description` what playing it does. Left out, they come
    from the other fields.
    """

    name: str
    code: str
    points: int
    wild: bool = False
    draws: int = 0
    needs_target: bool = False
    effect: Effect | None = None
    discards_color: bool = False
    title: str = ""
    description: str = ""

    # Only a standard kind can be or do these. What a user's own `effect` does is not known.
    is_number = False
    skips = False
    skips_everyone = False
    reverses = False
    rebounds = False  # With two seats, its penalty falls on the seat that played it.
    is_roulette = False  # The next seat names the colour, and draws until it gets one.
    swaps_hands = False
    passes_hands = False
    shuffles_hands = False

    def __post_init__(self) -> None:
        for field in ("points", "draws"):
            object.__setattr__(self, field, checks.integer(field, getattr(self, field), 0))
        if self.wild and self.discards_color:
            raise UnoException("a wild has no colour, so it cannot have discards_color")
        self._fill_in_the_words()
        self._check_spelling()

    def _fill_in_the_words(self) -> None:
        for field, default in (("title", self.name), ("description", self._what_it_does())):
            if isinstance(given := getattr(self, field), _Default) or not given:
                object.__setattr__(self, field, _Default(default))

    def _what_it_does(self) -> str:
        deeds = {
            "you name the colour": self.wild and not self.is_roulette,
            "your other cards of its colour go with it": self.discards_color,
            "you swap hands with another player": self.swaps_hands,
            "every hand is passed on": self.passes_hands,
            "all hands are shuffled together and dealt out again": self.shuffles_hands,
            "play changes direction": self.reverses,
            "the next player misses a turn": self.skips,
            "you play again": self.skips_everyone,
            f"the next player draws {self.draws}": self.draws > 0 and not self.rebounds,
            f"{self.draws} cards go to the next player, or to you if only two play": self.rebounds,
            "the next player names a colour, and draws until it comes": self.is_roulette,
        }
        *others, last = [deed for deed, is_done in deeds.items() if is_done] or [""]
        return ", ".join([*others, f"and {last}"]) if others else last

    def card(self, color: ColorEnum | str | None = None) -> Card:
        """Make a card of this kind: with a colour, or with none if it is wild."""
        if self.wild and color is not None:
            raise UnoException(f"{self.name} is wild, so its cards have no colour")
        if not self.wild and color is None:
            raise UnoException(f"a {self.name} card needs a ColorEnum")
        return self._make_card(None if color is None else as_color(color))

    def _make_card(self, color: ColorEnum | None) -> Card:
        return OwnCard(self, color)

    def _check_spelling(self) -> None:
        for field, word in (("name", self.name), ("code", self.code)):
            if not (word.isprintable() and squash(word)):
                raise UnoException(f"a card's {field} must be printable text, not {quoted(word)}")
            if any(map(is_reserved, strict_spellings([Entry(word, self.wild, (word,))]))):
                raise UnoException(
                    f"the {field} {quoted(word)} clashes with the notation: pick another"
                )
        if not self.title.isprintable():
            raise UnoException(f"a card's title must be printable text, not {quoted(self.title)}")
        if re.search(r"[ ,:!]", self.code):
            raise UnoException(f"the code {quoted(self.code)} cannot hold a space, ',', ':' or '!'")


class OwnCard(Card):
    """A card that the port lacks, and that carries its own kind. `CardKind.card` makes it."""

    __slots__ = ("_color", "_kind")

    def __init__(self, kind: CardKind, color: ColorEnum | None) -> None:
        super().__init__(kind.name)
        self._kind = kind
        self._color = color

    @property
    def kind(self) -> CardKind:
        """The kind that made this card."""
        return self._kind

    @property
    def color(self) -> ColorEnum | None:
        """The card's colour, or `None` if it is wild."""
        return self._color

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, OwnCard):
            return NotImplemented
        return self._color == other._color and self._kind == other._kind

    def __hash__(self) -> int:
        return hash((self._kind.name, self._color))

    def __repr__(self) -> str:
        return f"{self._kind!r}.card({'' if self._color is None else f'ColorEnum.{self._color}'})"

    def __str__(self) -> str:
        return ("" if self._color is None else COLOR_LETTERS[self._color]) + self._kind.name
