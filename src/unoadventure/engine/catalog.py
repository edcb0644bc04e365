"""The cards as a running game holds them.

Comparing two of the port's cards calls Python code, and a game compares cards all the time. So
inside the engine each distinct card is one `Face`, compared by identity, with its facts at hand.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common.checks import quoted
from unoadventure._common.limits import MAX_PLAYERS, MAX_SEAT_NUMBERS
from unoadventure.engine.cards.facts import color_of, fits, format_card, kind_of, sorted_cards
from unoadventure.engine.cards.kinds import CardKind
from unoadventure.engine.cards.standard import SEVEN_ZERO, SKIPPING_WILD, StandardKind
from unoadventure.engine.events import Event
from unoadventure.engine.moves import Move
from unoadventure.engine.notation.read_cards import Cards, Reader
from unoadventure.engine.values import Memo, Shared

# Whether each card fits, by its `rank`. That is quicker to look up than a set.
Fitting = tuple[bool, ...]


class Face(Shared):
    """One distinct card, and what it does under the rules of its catalog."""

    __slots__ = (
        "_catalog",
        "acts",
        "card",
        "color",
        "discards_color",
        "draws",
        "effect",
        "followers",
        "is_drawing_wild",
        "is_number",
        "is_plain",
        "is_roulette",
        "is_standard",
        "kind",
        "moves_hands",
        "needs_target",
        "plays",
        "plays_with",
        "points",
        "rank",
        "rebounds",
        "turn_up_event",
        "value",
    )

    def __init__(self, catalog: Catalog, card: Card, rank: int) -> None:
        self.kind = kind = catalog.kind_of(card)
        self._catalog = catalog
        self.card = card
        self.rank = rank  # Its place among the sorted cards.
        self.color = color_of(card)
        self.value = kind.name
        self.points = kind.points
        self.is_standard = isinstance(kind, StandardKind)
        self.is_number = kind.is_number

        self.draws = kind.draws
        self.is_drawing_wild = kind.wild and kind.draws > 0
        self.rebounds = kind.rebounds
        self.is_roulette = kind.is_roulette
        self.discards_color = kind.discards_color
        self.effect = kind.effect
        self.moves_hands = kind.swaps_hands or kind.passes_hands
        self.needs_target = kind.needs_target

        # Two shortcuts, for the many cards that need none of the checks.
        self.is_plain = not (self.is_drawing_wild or self.needs_target or self.discards_color)
        self.acts = bool(self.effect or self.draws or self.moves_hands or self.is_roulette)

        self.followers = Memo(self._find_followers)
        self.plays_with = Memo(self._make_plays)
        self.plays = self.plays_with[(), False]
        self.turn_up_event = Event(kind="turn_up", card=card)

    def _find_followers(self, color: ColorEnum | None) -> Fitting:
        """Return what fits on this card while that colour is in force."""
        return tuple(fits(face.card, self.card, color) for face in self._catalog.all)

    def _make_plays(self, options: tuple[tuple[int, ...], bool]) -> tuple[Move, ...]:
        """Return the moves that play this card: by colour, then target, then the call."""
        targets, with_uno = options
        names_a_color = self.color is None and not self.is_roulette
        return tuple(
            Move(kind="play", card=self.card, color=color, target=target, uno=uno)
            for color in (ColorEnum if names_a_color else [self.color])
            for target in targets or [None]
            for uno in ([True, False] if with_uno else [False])
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return self._catalog.face, (self.card,)


# All that a move which plays a card comes to: the face, what fits afterwards, and the event.
Play = tuple[Face, Fitting, Event]


class Catalog(Shared):
    """Every card that a set of rules knows: the standard ones, and a user's own in its deck."""

    def __init__(self, deck: frozenset[Card], seven_zero: bool, wild_skips: bool) -> None:
        self._deck, self.seven_zero, self.wild_skips = deck, seven_zero, wild_skips
        self.reader = Reader(deck)
        self.runs_users_code = any(kind.effect is not None for kind in self.reader.own_kinds)

        # By seat, and then by the `id` of a move that a face lists, which is quicker than its hash.
        self.plays: list[dict[int, Play]] = [{} for _ in range(MAX_SEAT_NUMBERS)]
        cards = sorted_cards(self.reader.known.values())
        self.all = [Face(self, card, rank) for rank, card in enumerate(cards)]
        self._by_card = {face.card: face for face in self.all}
        self._by_id = {id(face.card): face for face in self.all}  # Quicker than hashing a card.

    def kind_of(self, card: Card | str) -> CardKind:
        """Return the card's kind, as the options change it."""
        kind = kind_of(self.reader.card(card) if isinstance(card, str) else card)
        if self.wild_skips and kind.name == SKIPPING_WILD.name:
            return SKIPPING_WILD
        return SEVEN_ZERO.get(kind.name, kind) if self.seven_zero else kind

    def prepare_play(self, seat: int, move: Move) -> Play:
        face, color = self.face(move.card), move.color
        event = Event(kind="play", seat=seat, card=face.card, color=color, target=move.target)
        play = face, face.followers[color], event
        # An `id` stays a move's own only while the move lives, as those that a face lists do.
        if any(move is listed for listed in chain(*face.plays_with.values())):
            self.plays[seat][id(move)] = play
        return play

    def face(self, card: Any) -> Face:
        face = self._by_id.get(id(card)) or self._by_card.get(card)
        if face is None:
            raise UnoException(f"{format_card(card)} is not in the rules' deck: add it to `deck`")
        return face

    def faces(self, cards: Cards) -> list[Face]:
        return [self.face(card) for card in self.reader.cards(cards)]

    def hands(self, hands: Iterable[Cards]) -> list[list[Face]]:
        if isinstance(hands, str) or not isinstance(hands, Iterable):
            raise UnoException(f"hands must be a list with one for each seat, not {quoted(hands)}")
        listed = list(islice(hands, MAX_SEAT_NUMBERS + 1))
        if len(listed) > MAX_SEAT_NUMBERS:
            raise UnoException(f"there are too many hands: a table has at most {MAX_PLAYERS} seats")
        return [self.faces(hand) for hand in listed]

    def __reduce__(self) -> tuple[Any, ...]:
        return catalog_for, (self._deck, self.seven_zero, self.wild_skips)


@lru_cache(maxsize=64)
def catalog_for(deck: frozenset[Card], seven_zero: bool, wild_skips: bool) -> Catalog:
    return Catalog(deck, seven_zero, wild_skips)


def cards_of(faces: Iterable[Face]) -> tuple[Card, ...]:
    return tuple([face.card for face in faces])


def census_of(faces: Iterable[Face]) -> dict[Face, int]:
    """Count the copies of each card. Sorted, so it tells nothing of where they are."""
    return dict(Counter(sorted(faces, key=lambda face: face.rank)))
