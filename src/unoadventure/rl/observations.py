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
        self._seats_from = [
            [(place, (seat + place) % players) for place in range(players)]
            for seat in range(players)
        ]
        highest_by_part = [
            copies,
            copies,
            [1] * len(copies),
            [1] * _COLORS,
            [1] * len(_DECISIONS),
            [self._total] * players,
            [1] * players,
            [1] * (players * _COLORS),
            [1, self._total, self._total],
        ]
        self._discards_start, *self._starts = accumulate(map(len, highest_by_part[:-1]))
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
        self._drew_on: list[ColorEnum | None] = [None] * self._players
        self.forget_discards()

    def forget_discards(self) -> None:
        """Have the discards counted afresh, from the next view."""
        self._knows_discards = False

    def observe(self, view: View) -> Observation:
        try:
            self._read_history(view)
            if not self._knows_discards:
                self._count_discards(view)
            self._fill_in(view)
        except (KeyError, ValueError):  # An unknown card, or more than a byte can count.
            self.restart()
            raise UnoException("this game has cards that the rules' deck lacks") from None
        return self._values_in_numpy.astype(_FLOAT)

    def _read_history(self, view: View) -> None:
        for event in view.history_since(self._events_read):
            self._events_read += 1
            if event.color is not None:
                self._in_force = event.color
            if event.kind == "draw" and event.seat is not None:
                self._drew_on[event.seat] = self._in_force
            elif event.kind == "play" and event.card is not None and self._knows_discards:
                self._discard((event.card,))
            elif event.kind == "reshuffle" or event.cards:  # These `cards` go under the top one.
                self.forget_discards()

    def _count_discards(self, view: View) -> None:
        self._with_discards = self._zeros[:]
        self._discard(view.discard_pile)
        self._knows_discards = True

    def _discard(self, cards: Sequence[Card]) -> None:
        for number in self._cards.numbers_of(cards):
            self._with_discards[self._discards_start + number] += 1
        self._top_number = number

    def _fill_in(self, view: View) -> None:
        top, color, decision, sizes, turn, drew_on, rest = self._starts
        seat, hand_sizes, values = view.seat, view.hand_sizes, self._values

        values[:] = self._with_discards
        for number in self._cards.numbers_of(view.hand):
            values[number] += 1
        values[top + self._top_number] = 1
        if (in_force := view.color) is not None:
            values[color + in_force] = 1
        if (asked := view.decision) is not None:
            values[decision + _DECISIONS[asked]] = 1
        for place, other in self._seats_from[seat]:
            values[sizes + place] = hand_sizes[other]
            if (lacked := self._drew_on[other]) is not None:
                values[drew_on + place * _COLORS + lacked] = 1
        values[turn + (view.turn - seat) % self._players] = 1
        values[rest] = view.direction == 1
        if owed := view.pending_draw:
            values[rest + 1] = min(owed, self._total)
        values[rest + 2] = view.draw_pile_size

    def __reduce__(self) -> tuple[Any, ...]:
        # Built anew, as a copy's two arrays would come apart.
        return Observer, (self._players, self._cards, self._copies)
