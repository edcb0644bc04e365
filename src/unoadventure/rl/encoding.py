"""Views and moves as numbers, by the tables in README.md.

Trained weights depend on these numbers, so a released version of the encoding never changes.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Generic, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure.engine import Game, Move, Rules, View, parse_move, possible_moves, sorted_cards

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]
Entries = Any  # See `Layout.zeros`.
Thing = TypeVar("Thing")

VERSIONS = (0, 1)
FLOAT = np.dtype(np.float32)
COLORS = len(ColorEnum)
DECISIONS = {"turn": 0, "drawn_card": 1, "another": 1, "penalty": 2, "color": 3, "interrupt": 4}
MOVES_WITHOUT_A_CARD = ("draw", "pass", "challenge", "catch", "uno", "Gz", "Rz", "Bz", "Yz")


def observe(view: View, *, encoding: int = 0) -> tuple[Observation, Mask]:
    """Return the observation and the mask that the environments give for a seat's view."""
    if not isinstance(view, View):
        raise UnoException(f"observe needs a View, as game.view(seat), not {checks.quoted(view)}")
    chosen = encoding_for(len(view.hand_sizes), view.rules, encoding)
    observation, legal = Observer(chosen).observe_any(view)
    return observation, chosen.actions.mask(legal)


class Encoding:
    """One version of the observations and actions, for a table with these seats and rules."""

    def __init__(self, players: int, rules: Rules, version: int) -> None:
        self.players, self.rules, self.version = players, rules, version
        # From a deal rather than from the deck, to include an opening's extra yellow 0.
        view = Game(players, rules, seed=0).view(0)
        copies = Counter(sorted_cards(view.hand + view.discard_pile + view.unseen))
        self.cards = Numbering(list(copies))
        self.layout = Layout(players, list(copies.values()), version)
        self.actions = Actions(players, rules, self.cards)

    def action_space(self) -> spaces.Discrete:
        return spaces.Discrete(self.actions.size)

    def observation_space(self) -> spaces.Box[np.float32]:
        highest = np.array(self.layout.highest, FLOAT)
        return spaces.Box(np.zeros_like(highest), highest, dtype=np.float32)

    def __reduce__(self) -> tuple[Any, ...]:
        return encoding_for, (self.players, self.rules, self.version)


def encoding_for(players: int, rules: Rules, version: int = 0) -> Encoding:
    """Return the encoding, which is made only once. A pickled bot calls this by name."""
    version = checks.integer("encoding", version, VERSIONS[0], VERSIONS[-1])
    # Anything but rules is refused by the deal, and might not pass for a key of the cache.
    make = _cached_encoding if isinstance(rules, Rules) else Encoding
    return make(checks.player_count(players), rules, version)


_cached_encoding = lru_cache(maxsize=16)(Encoding)


class Layout:
    """Where each part of an observation starts, and the highest value of each entry."""

    def __init__(self, players: int, copies: list[int], version: int) -> None:
        self.highest: list[int] = []
        self.deck_size = deck_size = sum(copies)

        self.hand = self._add(copies)
        self.discard_pile = self._add(copies)
        self.top = self._add([1] * len(copies))
        self.color = self._add([1] * COLORS)
        self.decision = self._add([1] * len(set(DECISIONS.values())))
        self.hand_sizes = self._add([deck_size] * players)
        self.turn = self._add([1] * players)
        self.color_drawn_on = self._add([1] * COLORS * players)
        self.direction = self._add([1])
        self.pending_draw = self._add([deck_size])
        self.draw_pile = self._add([deck_size])
        if version == 1:
            self.color_before = self._add([1] * COLORS)
            self.cards_held = self._add([deck_size])
            self.last_penalty = self._add([deck_size])
            self.another = self._add([1])

        # For each viewer: every seat, and its place when counting up from the viewer's.
        self.places = [
            [((viewer + place) % players, place) for place in range(players)]
            for viewer in range(players)
        ]

    def _add(self, highest: list[int]) -> int:
        start = len(self.highest)
        self.highest += highest
        return start

    def zeros(self) -> Entries:
        """Return entries to fill in: bytes, which are the quickest to set, if they will do."""
        size = len(self.highest)
        return bytearray(size) if self.deck_size < 256 else array("H", [0] * size)


class Observer:
    """Makes the observations of one game as it goes on, and reads each event only once."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding, self._cards, self._at = encoding, encoding.cards, encoding.layout
        self._entries = self._at.zeros()
        self._entries_in_numpy = np.asarray(memoryview(self._entries))

        self._events_read = 0
        self._last_color: ColorEnum | None = None
        self._color_drawn_on: dict[int | None, ColorEnum | None] = {}
        self._discards: Entries | None = None  # With the pile's part alone filled in.

    def observe(self, view: View) -> Observation:
        at, entries = self._at, self._entries
        self._catch_up(view)
        entries[:] = self._discards
        self._cards.count(view.hand, entries, at.hand)
        entries[at.top + self._top] = 1
        if (color := view.color) is not None:
            entries[at.color + color] = 1
        if (decision := view.decision) is not None:
            entries[at.decision + DECISIONS[decision]] = 1
        hand_sizes, turn = view.hand_sizes, view.turn
        for seat, place in at.places[view.seat]:
            entries[at.hand_sizes + place] = hand_sizes[seat]
            if seat == turn:
                entries[at.turn + place] = 1
            if (color := self._color_drawn_on.get(seat)) is not None:
                entries[at.color_drawn_on + place * COLORS + color] = 1
        if view.direction == 1:
            entries[at.direction] = 1
        if owed := view.pending_draw:
            entries[at.pending_draw] = min(owed, at.deck_size)
        entries[at.draw_pile] = view.draw_pile_size
        if self._encoding.version == 1:
            self._add_version_1(view)
        return self._entries_in_numpy.astype(FLOAT)

    def observe_any(self, view: View) -> tuple[Observation, dict[int, Move]]:
        """Return the observation and the legal moves, by action, of a view that a user gave.

        Its history must go on from the last view's, but it may be of another position.
        """
        if view.seat is None:
            raise UnoException("a spectator has no observation: use a seat's view, game.view(seat)")
        self._discards = None
        try:
            moves = self._encoding.actions.of_seat[view.seat]
            return self.observe(view), moves.numbered(view.legal_moves)
        except (KeyError, ValueError):  # A card has no number, or a count does not fit its entry.
            raise UnoException("this game has cards that the rules' deck lacks") from None

    def _add_version_1(self, view: View) -> None:
        at, entries = self._at, self._entries
        if (challenge := view.open_challenge) is not None:
            if challenge.color_before is not None:
                entries[at.color_before + challenge.color_before] = 1
            entries[at.cards_held] = challenge.cards_held
        if view.pending_draw:
            entries[at.last_penalty] = min(_last_penalty(view), at.deck_size)
        if view.decision == "another":
            entries[at.another] = 1

    def _catch_up(self, view: View) -> None:
        for event in view.history_since(self._events_read):
            self._events_read += 1
            if event.color is not None:
                self._last_color = event.color
            if event.kind == "play" and self._discards is not None:
                self._top = self._cards.number_of(event.card)
                self._discards[self._at.discard_pile + self._top] += 1
            elif event.kind == "draw":
                self._color_drawn_on[event.seat] = self._last_color
            elif event.kind == "reshuffle" or event.cards:  # Such `cards` may join the pile.
                self._discards = None
        if self._discards is None:
            self._top, self._discards = self._cards.number_of(view.top), self._at.zeros()
            self._cards.count(view.discard_pile, self._discards, self._at.discard_pile)

    def __reduce__(self) -> tuple[Any, ...]:
        return Observer, (self._encoding,)  # A copy's entries would come apart from their array.


def _last_penalty(view: View) -> int:
    """Return the penalty of the last card that had one. A deflection may have covered it."""
    cards = (event.card for event in reversed(view.history) if event.card is not None)
    return next(draws for card in cards if (draws := view.rules.kind_of(card).draws))


class Actions:
    """Every move under these rules. A target counts up from the mover's own seat."""

    def __init__(self, players: int, rules: Rules, cards: Numbering[Card]) -> None:
        self._rules = rules
        moves = [*map(parse_move, MOVES_WITHOUT_A_CARD), *_plays_of_seat_0(players, rules, cards)]
        self.size = len(moves)
        self.of_seat = [
            Numbering([_made_by(seat, players, move) for move in moves]) for seat in range(players)
        ]
        self._empty_mask = np.zeros(self.size, np.int8)

    def mask(self, legal: Iterable[int]) -> Mask:
        mask = self._empty_mask.copy()
        for action in legal:
            mask[action] = 1
        return mask

    def to_move(self, action: object, seat: int) -> Move:
        return self.of_seat[seat].things[self.checked(action)]

    def to_action(self, move: Move | str, seat: int) -> int:
        if isinstance(move, str):
            move = parse_move(move, self._rules)
        try:
            return self.of_seat[seat].number_of(move)
        except (KeyError, TypeError):
            raise UnoException(
                f"{checks.quoted(move)} is no move for seat {seat} under these rules"
            ) from None

    def checked(self, action: object) -> int:
        return checks.integer("an action", action, 0, self.size - 1)


def _plays_of_seat_0(players: int, rules: Rules, cards: Numbering[Card]) -> list[Move]:
    plays = [move for move in possible_moves(players, rules) if move.card and move.target != 0]
    return sorted(
        plays,
        key=lambda move: (cards.number_of(move.card), move.color or 0, move.target or 0, move.uno),
    )


def _made_by(seat: int, players: int, move: Move) -> Move:
    """Return the seat's counterpart of a move by seat 0."""
    return move if move.target is None else replace(move, target=(seat + move.target) % players)


class Numbering(Generic[Thing]):
    """Numbers cards, or moves, by their places in a list. Any other raises `KeyError`.

    Hashing one runs Python code, but the engine hands out the same few objects again and again.
    So `count` and `numbered` look an object up once, and know it by its `id` from then on.
    """

    def __init__(self, things: Sequence[Thing]) -> None:
        self.things = things
        self._by_value: dict[object, int] = {thing: number for number, thing in enumerate(things)}
        self._by_id: dict[int, int] = {}
        self._kept_alive: list[Thing] = []  # Or a new object could get a known id.

    def number_of(self, thing: Thing | None) -> int:
        return self._by_value[thing]

    def count(self, things: Iterable[Thing], entries: Entries, start: int) -> None:
        """Add 1 to each thing's entry, in the part that begins at `start`."""
        for thing in things:
            try:
                entries[start + self._by_id[id(thing)]] += 1
            except KeyError:
                entries[start + self._remember(thing)] += 1

    def numbered(self, things: Iterable[Thing]) -> dict[int, Thing]:
        by_number = {}
        for thing in things:
            try:
                by_number[self._by_id[id(thing)]] = thing
            except KeyError:
                by_number[self._remember(thing)] = thing
        return by_number

    def _remember(self, thing: Thing) -> int:
        number = self.number_of(thing)
        self._kept_alive.append(thing)
        self._by_id[id(thing)] = number
        return number
