"""The entries of a game's history: what everyone at the table saw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from unoadventure import Card, ColorEnum
from unoadventure._common.text import counted
from unoadventure.engine.cards.facts import as_card, format_card, is_wild
from unoadventure.engine.cards.spellings import COLOR_NAMES, as_color
from unoadventure.engine.values import NONE, Converted

# In the past tense, which suits any name, "You" among them.
_SENTENCES = {
    "turn_up": "{card} was turned up",
    "play": "{seat} played {card}",
    "discard": "{seat} also discarded {cards}",
    "color": "{seat} chose {color}",
    "draw": "{seat} drew {count}",
    "penalty": "{seat} took a penalty of {count}",
    "pass": "{seat} passed, with nothing to play or draw",
    "skip": "{seat} missed a turn",
    "reverse": "{seat} reversed the direction",
    "deflect": "{seat} deflected a penalty of {count} to {target}",
    "uno": "{seat} called UNO",
    "catch": "{seat} caught {target} not calling UNO",
    "challenge_won": "{seat} challenged {target} and won",
    "challenge_lost": "{seat} challenged {target} and lost",
    "hands_moved": "{seat} rearranged the hands",
    "reshuffle": "The discards were shuffled into a draw pile of {count}",
    "out": "{seat} went out",
    "knocked_out": "{seat} reached {count} and dropped out",
    "leave": "{seat} left the table",
    "join": "{seat} joined the table with {count}",
    "penalized": "The host penalized {seat}",
    "end": "The host ended the round",
}


class Word(NamedTuple):
    """A piece of a sentence: its text, the card or colour that it names, and any punctuation."""

    text: str
    meaning: Card | ColorEnum | None = None
    tail: str = ""

    def __str__(self) -> str:
        return self.text + self.tail


@dataclass(frozen=True, kw_only=True)
class Event:
    """One thing that happened. Fields that do not apply to its `kind` are `None`."""

    kind: str
    seat: int | None = None
    card: Converted[Card | str | None, Card | None] = NONE
    color: Converted[ColorEnum | str | None, ColorEnum | None] = NONE
    count: int | None = None
    target: int | None = None
    jump_in: bool = False
    receivers: tuple[int, ...] | None = None
    cards: tuple[Card, ...] | None = None

    def __post_init__(self) -> None:
        values = vars(self)
        values["card"] = None if self.card is None else as_card(self.card)
        values["color"] = None if self.color is None else as_color(self.color)

    def describe(self, names: Sequence[str]) -> str:
        """Return a sentence about the event, given the players' names by seat."""
        return " ".join(map(str, self.words(names.__getitem__)))

    def __str__(self) -> str:
        sentence = " ".join(map(str, self.words("seat {}".format)))
        return sentence[0].upper() + sentence[1:]

    def words(self, name: Callable[[int], str]) -> list[Word]:
        """Return that sentence in pieces, for a screen that colours the cards."""
        fields = {
            "seat": [Word("The opening card" if self.seat is None else name(self.seat))],
            "target": [] if self.target is None else [Word(name(self.target))],
            "card": [] if self.card is None else [Word(format_card(self.card), self.card)],
            "cards": [Word(format_card(card), card) for card in self.cards or ()],
            "color": [] if self.color is None else [Word(COLOR_NAMES[self.color], self.color)],
            "count": [Word(counted(self.count or 0, "card"))],
            **{str(seat): [Word(name(seat))] for seat in self.receivers or ()},
        }
        words: list[Word] = []
        for token in f"{self._wording()}.".split():
            text = token.rstrip(".,:")
            words += fields[text[1:-1]] if text.startswith("{") else [Word(text)]
            if tail := token.removeprefix(text):
                words[-1] = words[-1]._replace(tail=tail)
        return words

    def _wording(self) -> str:
        if self.receivers is not None and self.seat is not None:
            return _where_hands_went(self.seat, self.receivers)
        if self.kind == "penalty" and self.cards:
            return _SENTENCES["penalty"] + ", face up: {cards}"
        if self.kind != "play":
            return _SENTENCES.get(self.kind, self.kind)
        wording = "{seat} jumped in with {card}" if self.jump_in else _SENTENCES["play"]
        if self.color is not None and self.card is not None and is_wild(self.card):
            wording += " and chose {color}"
        return wording if self.target is None else wording + ", naming {target}"


def _where_hands_went(player: int, receivers: tuple[int, ...]) -> str:
    moved = {giver: taker for giver, taker in enumerate(receivers) if giver != taker}
    if len(moved) == 2 and player in moved:
        return f"{{seat}} swapped hands with {{{moved[player]}}}"
    steps = [f"{{{giver}}} to {{{taker}}}" for giver, taker in moved.items()]
    return f"Hands were passed on: {', '.join(steps)}" if steps else "No hand changed owners"


@cache
def event(
    kind: str, seat: int | None, count: int | None = None, target: int | None = None
) -> Event:
    """Return an event without a card. The same few recur, so each is made only once."""
    return Event(kind=kind, seat=seat, count=count, target=target)
