"""The entries of a game's history: what everyone at the table saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common.limits import MAX_PLAYERS
from unoadventure.engine.cards.facts import format_card, is_wild, read_card
from unoadventure.engine.notation.words import COLOR_NAMES

# In the past tense, which suits any name, "You" among them.
_SENTENCES = {
    "turn_up": "{card} was turned up",
    "play": "{seat} played {card}",
    "color": "{seat} chose {color}",
    "draw": "{seat} drew {cards}",
    "penalty": "{seat} took a penalty of {cards}",
    "pass": "{seat} passed, with nothing to play or draw",
    "skip": "{seat} missed a turn",
    "reverse": "{seat} reversed the direction",
    "uno": "{seat} called UNO",
    "catch": "{seat} caught {target} not calling UNO",
    "challenge_won": "{seat} challenged {target} and won",
    "challenge_lost": "{seat} challenged {target} and lost",
    "hands_moved": "{seat} made hands change owners",
    "reshuffle": "The discards were shuffled into a draw pile of {cards}",
    "out": "{seat} went out",
}


@dataclass(frozen=True, kw_only=True, slots=True)
class Event:
    """One thing that happened. Fields that do not apply to its `kind` are `None`."""

    kind: str
    seat: int | None = None
    card: Card | None = None
    color: ColorEnum | None = None
    count: int | None = None
    target: int | None = None

    def __post_init__(self) -> None:
        if isinstance(self.card, str):
            object.__setattr__(self, "card", read_card(self.card))

    def describe(self, names: Sequence[str]) -> str:
        """Return a sentence about the event, given the players' names by seat."""
        sentence = _SENTENCES.get(self.kind, "{kind}")
        if self.kind == "play" and self.card is not None and is_wild(self.card):
            sentence += " and chose {color}"
        if self.kind == "play" and self.target is not None:
            is_seven = self.card is not None and self.card.get_card_value() == "7"
            sentence += " to swap with {target}" if is_seven else ", naming {target}"
        return f"{sentence}.".format(
            kind=self.kind,
            seat="The opening card" if self.seat is None else _name(names, self.seat),
            target=None if self.target is None else _name(names, self.target),
            card=None if self.card is None else format_card(self.card),
            color=None if self.color is None else COLOR_NAMES[self.color],
            cards="1 card" if self.count == 1 else f"{self.count} cards",
        )

    def __str__(self) -> str:
        sentence = self.describe([f"seat {seat}" for seat in range(MAX_PLAYERS)])
        return sentence[0].upper() + sentence[1:]


def _name(names: Sequence[str], seat: int) -> str:
    try:
        return names[seat]
    except (LookupError, TypeError):
        raise UnoException(f"seat {seat} has no name: give one name for each seat") from None


@cache
def event(
    kind: str, seat: int | None, count: int | None = None, target: int | None = None
) -> Event:
    """Return an event without a card. The same few recur, so each is made only once."""
    return Event(kind=kind, seat=seat, count=count, target=target)
