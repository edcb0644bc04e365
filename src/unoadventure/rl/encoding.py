"""Views and moves as numbers. Trained weights depend on them, so they must never change."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, Generic, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure.engine import Game, Move, Rules, View, parse_move, possible_moves, sorted_cards

Thing = TypeVar("Thing")


class Numbering(Generic[Thing]):
    """Numbers things by their place in a list.

    Hashing a card or a move is slow, but the engine hands out the same few objects again and
    again. So each object is looked up once, and known by its identity from then on.
    """

    def __init__(self, things: Sequence[Thing]) -> None:
        self.things = things
        self._by_value = {thing: number for number, thing in enumerate(things)}
        self.by_id: dict[int, int] = {}  # Of the objects that `meet` was given.
        self._kept_alive: dict[int, Thing] = {}  # Or a new object could get the same id.

    def meet(self, thing: Thing) -> int:
        """Return the thing's number, and add it to `by_id`."""
        if id(thing) not in self.by_id:
            number = self.number_of(thing)
            self._kept_alive[id(thing)], self.by_id[id(thing)] = thing, number
        return self.by_id[id(thing)]

    def number_of(self, thing: Thing) -> int:
        """Raise `KeyError` for a thing that is not in the list."""
        return self._by_value[thing]

    def __reduce__(self) -> tuple[Any, ...]:
        return Numbering, (self.things,)  # The identities would be wrong in a copy.


Mask = NDArray[np.int8]

_WITHOUT_A_CARD = ("draw", "pass", "challenge", "catch", "uno", "Gz", "Rz", "Bz", "Yz")


class Actions:
    """Every move under these rules. A target counts up from the mover's own seat."""

    def __init__(self, players: int, rules: Rules, cards: Numbering[Card]) -> None:
        self._rules = rules
        for_seat_0 = [*map(parse_move, _WITHOUT_A_CARD), *_plays_of_seat_0(players, rules, cards)]
        self.size = len(for_seat_0)
        self._no_actions = np.zeros(self.size, np.int8)
        self._by_seat = [
            Numbering([_seen_from(seat, players, move) for move in for_seat_0])
            for seat in range(players)
        ]

    def legal(self, seat: int, legal_moves: tuple[Move, ...]) -> dict[int, Move]:
        """Return the seat's legal moves by their actions."""
        moves, legal = self._by_seat[seat], {}
        for move in legal_moves:
            try:
                legal[moves.by_id[id(move)]] = move
            except KeyError:
                legal[moves.meet(move)] = move
        return legal

    def mask(self, legal: Iterable[int]) -> Mask:
        mask = self._no_actions.copy()
        for action in legal:
            mask[action] = 1
        return mask

    def to_move(self, action: object, seat: int) -> Move:
        return self._by_seat[seat].things[self.checked(action)]

    def to_action(self, move: Move | str, seat: int) -> int:
        if isinstance(move, str):
            move = parse_move(move, self._rules)
        try:
            return self._by_seat[seat].number_of(move)
        except (KeyError, TypeError):
            raise UnoException(
                f"{checks.quoted(move)} is no move for seat {seat} under these rules"
            ) from None

    def checked(self, action: object) -> int:
        return checks.integer("an action", action, 0, self.size - 1)


def _plays_of_seat_0(players: int, rules: Rules, cards: Numbering[Card]) -> list[Move]:
    by_place = {
        (cards.number_of(move.card), move.color or 0, move.target or 0, move.uno): move
        for move in possible_moves(players, rules)
        if move.card is not None and move.target != 0
    }
    return [by_place[place] for place in sorted(by_place)]


def _seen_from(seat: int, players: int, move: Move) -> Move:
    return move if move.target is None else replace(move, target=(seat + move.target) % players)


Observation = NDArray[np.float32]

_FLOAT = np.dtype(np.float32)
_COLORS = len(ColorEnum)
_DECISIONS = {"turn": 0, "drawn_card": 1, "penalty": 2, "color": 3, "interrupt": 4}


class Observer:
    """Encodes one game's views by the table in README.md, with seats counted up from the view's.

    What the history and the discards add up to is kept from one view to the next, and only the
    new events are read. So call `restart` before going back, or to another game.
    """

    def __init__(self, players: int, cards: Numbering[Card], copies: Sequence[int]) -> None:
        self._players, self._cards, self._copies = players, cards, copies
        self._total = sum(copies)
        highest_by_part = [
            copies,
            copies,
            [1] * len(copies),
            [1] * _COLORS,
            [1] * len(_DECISIONS),
            [self._total] * players,
            [1] * players,
            [1] * (players * _COLORS),
            [1],
            [self._total],
            [self._total],
        ]
        starts = accumulate(map(len, highest_by_part[:-1]))
        self._discards_start, top, color, decision, hand_sizes, turn, drew_on, *rest = starts
        self._starts = top, color, decision, *rest
        # For each viewer: every seat, with the starts of its entries in the three parts by seat.
        self._starts_seen_from = [
            [
                ((seat + n) % players, hand_sizes + n, turn + n, drew_on + n * _COLORS)
                for n in range(players)
            ]
            for seat in range(players)
        ]
        self.high = np.concatenate(highest_by_part).astype(np.float32)

        # Single entries are set many times faster in a bytearray than in a NumPy array.
        size = len(self.high)
        self._zeros: Any = bytearray(size) if self._total < 256 else array("h", [0]) * size
        self._values = self._zeros[:]
        self._values_in_numpy = np.asarray(memoryview(self._values))
        self.restart()

    def restart(self) -> None:
        self._events_read = 0
        self._in_force: ColorEnum | None = None
        self._drew_on: dict[int | None, ColorEnum | None] = dict.fromkeys(range(self._players))
        self.forget_discards()

    def forget_discards(self) -> None:
        """Have the discards counted afresh, from the next view."""
        self._knows_discards = False

    def observe(self, view: View) -> Observation:
        try:
            self._catch_up(view)
            self._fill_in(view)
        except (KeyError, ValueError):  # A card not met before, or more than a byte can count.
            self._start_again_from(view)
        return self._values_in_numpy.astype(_FLOAT)

    def _start_again_from(self, view: View) -> None:
        self.restart()
        try:
            for card in view.hand:
                self._cards.meet(card)
            self._catch_up(view)
            self._fill_in(view)
        except (KeyError, ValueError):
            raise UnoException("this game has cards that the rules' deck lacks") from None

    def _catch_up(self, view: View) -> None:
        for event in view.history_since(self._events_read):
            self._events_read += 1
            kind = event.kind
            if event.color is not None:
                self._in_force = event.color
            if kind == "play" and self._knows_discards:
                self._top_number = number = self._cards.by_id[id(event.card)]
                self._with_discards[self._discards_start + number] += 1
            elif kind == "draw":
                self._drew_on[event.seat] = self._in_force
            elif kind == "reshuffle" or event.cards:  # Such `cards` go under the top one.
                self.forget_discards()
        if not self._knows_discards:
            self._count_discards(view)

    def _count_discards(self, view: View) -> None:
        self._with_discards = self._zeros[:]
        for number in map(self._cards.meet, view.discard_pile):
            self._with_discards[self._discards_start + number] += 1
        self._top_number, self._knows_discards = number, True

    def _fill_in(self, view: View) -> None:
        top, color, decision, direction, pending_draw, draw_pile = self._starts
        hand_sizes, turn, number_by_id = view.hand_sizes, view.turn, self._cards.by_id

        values = self._values
        values[:] = self._with_discards
        for card in view.hand:
            values[number_by_id[id(card)]] += 1
        values[top + self._top_number] = 1
        if (in_force := view.color) is not None:
            values[color + in_force] = 1
        if (asked := view.decision) is not None:
            values[decision + _DECISIONS[asked]] = 1
        for seat, hand_size, on_turn, drew_on in self._starts_seen_from[view.seat]:
            values[hand_size] = hand_sizes[seat]
            if seat == turn:
                values[on_turn] = 1
            if (lacked := self._drew_on[seat]) is not None:
                values[drew_on + lacked] = 1
        if view.direction == 1:
            values[direction] = 1
        if owed := view.pending_draw:
            values[pending_draw] = min(owed, self._total)
        values[draw_pile] = view.draw_pile_size

    def __reduce__(self) -> tuple[Any, ...]:
        # Built anew, as a copy's two arrays would come apart.
        return Observer, (self._players, self._cards, self._copies)


class Encoding:
    def __init__(self, players: int, rules: Rules) -> None:
        self.players, self.rules = players, rules
        # From a deal rather than from the deck, to include an opening's extra yellow 0.
        view = Game(players, rules, seed=0).view(0)
        copies = Counter(sorted_cards(view.hand + view.discard_pile + view.unseen))
        self._cards, self._copies = Numbering(list(copies)), list(copies.values())
        self.actions = Actions(players, rules, self._cards)

    def new_observer(self) -> Observer:
        """Return an observer for one user, as it keeps its place in the game last seen."""
        return Observer(self.players, self._cards, self._copies)

    def action_space(self) -> spaces.Discrete:
        return spaces.Discrete(self.actions.size)

    def observation_space(self) -> "spaces.Box[np.float32]":
        high = self.new_observer().high
        return spaces.Box(np.zeros_like(high), high, dtype=np.float32)

    def __reduce__(self) -> tuple[Any, ...]:
        return encoding_for, (self.players, self.rules)  # Far smaller than its tables.


def encoding_for(players: int, rules: Rules) -> Encoding:
    Game(players, rules)  # Refuses bad arguments, which the cache might not even take.
    return _cached_encoding(checks.player_count(players), rules)


_cached_encoding = lru_cache(maxsize=16)(Encoding)
