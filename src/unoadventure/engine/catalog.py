"""The cards as a running game holds them.

Comparing two of the port's cards calls Python code, and a game compares cards all the time. So
inside the engine each distinct card is one `Face`, compared by identity, with its kind at hand.
README.md has a table of the classes that describe cards.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import color_of, fits, format_card, kind_of, sorted_cards
from unoadventure.engine.cards.kinds import CardKind
from unoadventure.engine.cards.reader import Cards, Reader
from unoadventure.engine.cards.standard import SEVEN_ZERO, SKIPPING_WILD
from unoadventure.engine.events import Event
from unoadventure.engine.moves import Move
from unoadventure.engine.values import Shared


class Face(Shared):
    """One distinct card, with the facts of its kind that every move asks for."""

    def __init__(self, catalog: Catalog, card: Card, index: int) -> None:
        self._catalog = catalog
        self.card = card
        self.index = index  # Its place among the sorted cards.
        self.color = color_of(card)
        self.kind = kind = catalog.kind_of(card)

        self.points, self.draws, self.rebounds = kind.points, kind.draws, kind.rebounds
        self.is_drawing_wild = kind.wild and kind.draws > 0
        self.discards_color, self.needs_target = kind.discards_color, kind.needs_target
        changes_the_order = kind.skips or kind.skips_everyone or kind.reverses
        moves_hands = kind.swaps_hands or kind.passes_hands or kind.shuffles_hands
        self.has_effect = changes_the_order or moves_hands or kind.effect is not None
        self.acts = self.has_effect or kind.draws > 0 or kind.is_roulette

        self.turn_up_event = Event(kind="turn_up", card=card)
        self.plays_with = cache(self._plays_with)
        self.plays = self.plays_with((), False)

    def _plays_with(self, targets: tuple[int, ...], with_uno: bool) -> tuple[Move, ...]:
        """Return the moves that play this card: by colour, then target, then the call."""
        names_a_color = self.kind.wild and not self.kind.is_roulette
        return tuple(
            Move(kind="play", card=self.card, color=color, target=target, uno=uno)
            for color in (ColorEnum if names_a_color else [self.color])
            for target in targets or [None]
            for uno in ([True, False] if with_uno else [False])
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return self._catalog.face, (self.card,)


# Whether each card fits, by its `index`.
Fitting = tuple[bool, ...]

# What a seat's move with a card comes to: the card, what fits on it afterwards, and the event.
Play = tuple[Face, Fitting, Event]


class Catalog(Shared):
    """Every card that a set of rules knows: the standard ones, and a user's own in its deck."""

    def __init__(self, deck: frozenset[Card], seven_zero: bool, wild_skips: bool) -> None:
        self._deck, self._seven_zero, self._wild_skips = deck, seven_zero, wild_skips
        self.reader = Reader(deck)
        self.runs_users_code = any(kind.effect is not None for kind in self.reader.own_kinds)
        cards = sorted_cards(self.reader.known.values())
        self._faces = {card: Face(self, card, index) for index, card in enumerate(cards)}
        self.size = len(cards)
        self.fitting = cache(self._fitting)

    def kind_of(self, card: Card | str) -> CardKind:
        """Return the card's kind, as the options change it."""
        kind = kind_of(self.reader.card(card) if isinstance(card, str) else card)
        if self._wild_skips and kind.name == SKIPPING_WILD.name:
            return SKIPPING_WILD
        return SEVEN_ZERO.get(kind.name, kind) if self._seven_zero else kind

    def _fitting(self, top: Face, color: ColorEnum | None) -> Fitting:
        """Return what fits on that card while that colour is in force."""
        return tuple(fits(card, top.card, color) for card in self._faces)

    def play(self, seat: int, move: Move) -> Play:
        """Return what a listed move comes to. The move keeps the answer for each seat."""
        try:
            play: Play = move._plays[seat]
        except (AttributeError, KeyError):
            face, color = self.face(move.card), move.color
            event = Event(kind="play", seat=seat, card=face.card, color=color, target=move.target)
            play = face, self.fitting(face, color), event
            object.__setattr__(move, "_plays", getattr(move, "_plays", {}) | {seat: play})
        return play

    def face(self, card: Any) -> Face:
        if (face := self._faces.get(card)) is None:
            raise UnoException(f"{format_card(card)} is not in the rules' deck: add it to `deck`")
        return face

    def faces(self, cards: Cards) -> list[Face]:
        return [self.face(card) for card in self.reader.cards(cards)]

    def hands(self, hands: Iterable[Cards]) -> list[list[Face]]:
        if isinstance(hands, str):  # A type checker lets that through.
            raise UnoException(f"hands must be a list with one for each seat, not {quoted(hands)}")
        return [self.faces(hand) for hand in hands]

    def __reduce__(self) -> tuple[Any, ...]:
        return catalog_for, (self._deck, self._seven_zero, self._wild_skips)


@lru_cache(maxsize=64)
def catalog_for(deck: frozenset[Card], seven_zero: bool, wild_skips: bool) -> Catalog:
    return Catalog(deck, seven_zero, wild_skips)


def cards_of(faces: Iterable[Face]) -> tuple[Card, ...]:
    return tuple([face.card for face in faces])


def census_of(faces: Iterable[Face]) -> dict[Face, int]:
    """Count the copies of each card. Sorted, so it tells nothing of where they are."""
    return dict(Counter(sorted(faces, key=lambda face: face.index)))
