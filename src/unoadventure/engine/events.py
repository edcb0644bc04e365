"""The entries of a game's history: what everyone at the table saw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from unoadventure import Card, ColorEnum
from unoadventure._common.text import counted
from unoadventure.engine.cards.facts import as_card, format_card, format_cards, is_wild
from unoadventure.engine.cards.spellings import COLOR_NAMES, as_color
from unoadventure.engine.errors import name_at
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
    "hands_moved": "{seat} dealt the hands out again",
    "reshuffle": "The discards were shuffled into a draw pile of {count}",
    "out": "{seat} went out",
    "knocked_out": "{seat} reached {count} and dropped out",
    "leave": "{seat} left the table",
    "join": "{seat} joined the table with {count}",
    "penalized": "The host penalized {seat}",
    "end": "The host ended the round",
}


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
        values["color"] = None if self.color is None else as_color(self.color, or_its_number=True)

    def describe(self, names: Sequence[str]) -> str:
        """Return a sentence about the event, given the players' names by seat."""
        return self._sentence(partial(name_at, names))

    def __str__(self) -> str:
        sentence = self._sentence("seat {}".format)
        return sentence[0].upper() + sentence[1:]

    def _sentence(self, name: Callable[[int], str]) -> str:
        if self.receivers is not None and self.seat is not None:
            return f"{_where_hands_went(self.seat, self.receivers, name)}."
        wording = self._play_wording() if self.kind == "play" else _SENTENCES.get(self.kind)
        if self.kind == "penalty" and self.cards:
            wording = f"{wording}, face up: {{cards}}"
        return f"{wording or '{kind}'}.".format(
            kind=self.kind,
            seat="The opening card" if self.seat is None else name(self.seat),
            target=None if self.target is None else name(self.target),
            card=None if self.card is None else format_card(self.card),
            cards=format_cards(self.cards or ()),
            color=None if self.color is None else COLOR_NAMES[self.color],
            count=counted(self.count or 0, "card"),
        )

    def _play_wording(self) -> str:
        wording = "{seat} jumped in with {card}" if self.jump_in else _SENTENCES["play"]
        if self.color is not None and self.card is not None and is_wild(self.card):
            wording += " and chose {color}"
        return wording if self.target is None else wording + ", naming {target}"


def _where_hands_went(player: int, receivers: tuple[int, ...], name: Callable[[int], str]) -> str:
    moved = {giver: taker for giver, taker in enumerate(receivers) if giver != taker}
    if len(moved) == 2 and player in moved:
        return f"{name(player)} swapped hands with {name(moved[player])}"
    steps = [f"{name(giver)} to {name(taker)}" for giver, taker in moved.items()]
    return f"Hands were passed on: {', '.join(steps)}" if steps else "No hand changed owners"


@cache
def event(
    kind: str, seat: int | None, count: int | None = None, target: int | None = None
) -> Event:
    """Return an event without a card. The same few recur, so each is made only once."""
    return Event(kind=kind, seat=seat, count=count, target=target)
