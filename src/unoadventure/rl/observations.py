"""A view as numbers. Version 0: trained weights depend on this layout, so it must never change."""

from array import array
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unoadventure import ColorEnum, UnoException
from unoadventure.engine import Event, View
from unoadventure.engine.catalog import Face

Observation = NDArray[np.float32]

_FLOAT = np.dtype(np.float32)
_COLORS = len(ColorEnum)
_DECISIONS = {"turn": 0, "drawn_card": 1, "penalty": 2, "color": 3, "interrupt": 4}


class Observer:
    """Encodes views by the table in README.md, with seats counted up from the view's own.

    The result depends on the view alone. But the discards and the history mostly just grow from
    one view to the next, so their sums are kept, and only what is new is read. For speed this
    also reads the view's own slots, rather than have it build tuples of cards.
    """

    def __init__(self, players: int, copies: dict[Face, int]) -> None:
        self._players, self._copies, self._total = players, copies, sum(copies.values())
        self._seats_from = [
            [(place, (seat + place) % players) for place in range(players)]
            for seat in range(players)
        ]
        self._numbers = {face.rank: number for number, face in enumerate(copies)}
        highest_by_part = [
            list(copies.values()),
            list(copies.values()),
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
        self._start_discards([])
        self._start_history([])

    def _start_discards(self, discards: list[Face]) -> None:
        self._discards, self._discards_read = discards, 0
        self._with_discards = self._zeros[:]

    def _start_history(self, events: list[Event]) -> None:
        self._events, self._events_read = events, 0
        self._in_force: ColorEnum | None = None
        self._drew_on: list[ColorEnum | None] = [None] * self._players

    def observe(self, view: View) -> Observation:
        try:
            self._catch_up(view)
            self._fill_in(view)
        except (KeyError, ValueError):  # An unknown card, or more than a byte can count.
            self._start_discards([])
            raise UnoException("this game has cards that the rules' deck lacks") from None
        return self._values_in_numpy.astype(_FLOAT)

    def _fill_in(self, view: View) -> None:
        top, color, decision, sizes, turn, drew_on, rest = self._starts
        players, seat, numbers, values = self._players, view._seat, self._numbers, self._values

        values[:] = self._with_discards
        for face in view._hand:
            values[numbers[face.rank]] += 1
        values[top + numbers[view._discards[view._discard_count - 1].rank]] = 1
        if view._color is not None:
            values[color + view._color] = 1
        if view._decision is not None:
            values[decision + _DECISIONS[view._decision]] = 1
        for place, other in self._seats_from[seat]:
            values[sizes + place] = view._hand_sizes[other]
            if (lacked := self._drew_on[other]) is not None:
                values[drew_on + place * _COLORS + lacked] = 1
        values[turn + (view._turn - seat) % players] = 1
        values[rest] = view._direction == 1
        if view._pending_draw:
            values[rest + 1] = min(view._pending_draw, self._total)
        values[rest + 2] = view._draw_pile_size

    def _catch_up(self, view: View) -> None:
        if view._discards is not self._discards or view._discard_count < self._discards_read:
            self._start_discards(view._discards)
        while self._discards_read < view._discard_count:
            face = self._discards[self._discards_read]
            self._with_discards[self._discards_start + self._numbers[face.rank]] += 1
            self._discards_read += 1

        if view._events is not self._events or view._event_count < self._events_read:
            self._start_history(view._events)
        for event in self._events[self._events_read : view._event_count]:
            if event.color is not None:
                self._in_force = event.color
            elif event.kind == "draw" and event.seat is not None:
                self._drew_on[event.seat] = self._in_force
        self._events_read = view._event_count

    def __reduce__(self) -> tuple[Any, ...]:
        return Observer, (self._players, self._copies)  # A copy's two arrays would come apart.
