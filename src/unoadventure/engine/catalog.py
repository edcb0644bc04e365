"""The cards as a running game holds them.

Comparing two of the port's cards calls Python code, and a game compares cards all the time. So
inside the engine each distinct card is one `Face`, compared by identity, with its facts at hand.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common.checks import quoted
from unoadventure._common.limits import MAX_PLAYERS
from unoadventure.engine.cards import effects
from unoadventure.engine.cards.facts import (
    STANDARD_CARDS,
    Cards,
    color_of,
    format_card,
    kind_of,
    read_card,
    read_cards,
)
from unoadventure.engine.cards.kinds import OwnCard, Shared, spellings_of
from unoadventure.engine.events import Event
from unoadventure.engine.moves import Move
from unoadventure.engine.notation.words import CARD_SPELLINGS, Reading


class Face(Shared):
    """One distinct card, and what it does under the rules of its catalog."""

    __slots__ = (
        "_catalog",
        "_variants",
        "card",
        "color",
        "draws",
        "effect",
        "is_drawing_wild",
        "is_plain",
        "needs_target",
        "plays",
        "points",
        "rank",
        "turn_up_event",
        "value",
    )

    def __init__(self, catalog: Catalog, card: Card, rank: int) -> None:
        kind = kind_of(card)
        self._catalog = catalog
        self.card = card
        self.rank = rank
        self.color = color_of(card)
        self.value = kind.name
        self.points = kind.points
        self.turn_up_event = Event(kind="turn_up", card=card)
        self.draws = kind.draws
        self.effect, self.needs_target = catalog.house_effects.get(
            kind.name, (kind.effect, kind.needs_target)
        )
        self.is_drawing_wild = kind.wild and kind.draws > 0
        self.is_plain = not (self.is_drawing_wild or self.needs_target)
        self._variants: dict[tuple[tuple[int, ...], bool], tuple[Move, ...]] = {}
        self.plays: tuple[Move, ...] = ()  # Set once the catalog has all its faces.

    def plays_with(self, targets: tuple[int, ...], with_uno: bool) -> tuple[Move, ...]:
        """Return the moves that play this card: by colour, then target, then the call."""
        if (targets, with_uno) not in self._variants:
            self._variants[targets, with_uno] = tuple(
                self._make_play(color, target, uno)
                for color in (ColorEnum if self.color is None else [self.color])
                for target in targets or [None]
                for uno in ([True, False] if with_uno else [False])
            )
        return self._variants[targets, with_uno]

    def _make_play(self, color: ColorEnum, target: int | None, uno: bool) -> Move:
        move = Move(kind="play", card=self.card, color=color, target=target, uno=uno)
        events = tuple(
            Event(kind="play", seat=seat, card=self.card, color=color, target=target)
            for seat in range(MAX_PLAYERS)
        )
        object.__setattr__(move, "_face", self)
        object.__setattr__(move, "_fitting", self._catalog.fitting(self, color))
        object.__setattr__(move, "_event_by_seat", events)
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        return self._catalog.face, (self.card,)


class Catalog(Shared):
    """Every card that a set of rules knows: the standard ones, and a user's own."""

    def __init__(self, own_cards: frozenset[Card], seven_zero: bool, wild_skips: bool) -> None:
        self._key = (own_cards, seven_zero, wild_skips)
        own = sorted(own_cards, key=format_card)
        self.own_kinds = tuple(dict.fromkeys(map(kind_of, own)))
        self.runs_users_code = any(kind.effect is not None for kind in self.own_kinds)
        self.spellings = self._all_spellings()
        self.cards = STANDARD_CARDS | {(kind_of(card).name, color_of(card)): card for card in own}

        self.house_effects = effects.house_effects(seven_zero, wild_skips)

        by_color = sorted(self.cards.values(), key=_color_rank)
        self._faces = {card: Face(self, card, rank) for rank, card in enumerate(by_color)}
        self._faces_by_id = {id(card): face for card, face in self._faces.items()}
        self._fitting: dict[tuple[Face, ColorEnum | None], frozenset[Face]] = {}
        for face in self._faces.values():
            face.plays = face.plays_with((), with_uno=False)

    def fitting(self, top: Face, color: ColorEnum | None) -> frozenset[Face]:
        """A card fits by the colour in force, by value, or by being wild."""
        if (top, color) not in self._fitting:
            self._fitting[top, color] = frozenset(
                face
                for face in self._faces.values()
                if color is None or face.color in (color, None) or face.value == top.value
            )
        return self._fitting[top, color]

    def face(self, card: Card) -> Face:
        face = self._faces_by_id.get(id(card)) or self._faces.get(card)
        if face is not None:
            return face
        if isinstance(card, OwnCard):
            raise UnoException(f"{format_card(card)} is not in the rules' deck: add it to `deck`")
        raise UnoException(f"{quoted(card)} is not a card that the engine can play")

    def faces(self, cards: Cards) -> list[Face]:
        return [self.face(card) for card in read_cards(cards, self.read_card)]

    def hands(self, hands: Iterable[Cards]) -> list[list[Face]]:
        if isinstance(hands, str) or not isinstance(hands, Iterable):
            raise UnoException(f"hands must be a list with one for each seat, not {quoted(hands)}")
        return [self.faces(hand) for hand in hands]

    def read_card(self, text: str) -> Card:
        return read_card(text, self.spellings, self.cards)

    def _all_spellings(self) -> dict[str, Reading]:
        known = dict(CARD_SPELLINGS)
        for kind in self.own_kinds:
            new = spellings_of(kind)
            for text in new:
                if text in known:
                    raise UnoException(
                        f"the cards {known[text][0]} and {kind.name} would both be written"
                        f" {text!r}: give each its own name and code"
                    )
            known |= new
        return known

    def __reduce__(self) -> tuple[Any, ...]:
        return catalog_for, self._key


@lru_cache(maxsize=64)
def catalog_for(own_cards: frozenset[Card], seven_zero: bool, wild_skips: bool) -> Catalog:
    return Catalog(own_cards, seven_zero, wild_skips)


def cards_of(faces: Iterable[Face]) -> tuple[Card, ...]:
    return tuple([face.card for face in faces])


def census_of(faces: Iterable[Face]) -> dict[Face, int]:
    """Count the copies of each card. Sorted, so it tells nothing of where they are."""
    return dict(Counter(sorted(faces, key=lambda face: face.rank)))


def _color_rank(card: Card) -> int:
    color = color_of(card)
    return len(ColorEnum) if color is None else color
