"""A view as numbers. Version 0: trained weights depend on this layout, so it must never change."""

from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unoadventure import Card, ColorEnum, UnoException
from unoadventure.engine import View
from unoadventure.rl.numbering import Numbering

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
