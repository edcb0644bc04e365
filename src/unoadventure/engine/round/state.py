"""All that there is to know about a round in progress. The other modules act on it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import NamedTuple

from unoadventure import ColorEnum
from unoadventure.engine.catalog import Face
from unoadventure.engine.events import Event, event
from unoadventure.engine.moves import Move
from unoadventure.engine.outcome import Outcome
from unoadventure.engine.rules import Rules


class OpenChallenge(NamedTuple):
    """What everyone knows of a drawing wild that may be challenged."""

    accused: int
    color_before: ColorEnum | None
    cards_held: int  # A catch may add to them before the challenge.


@dataclass(slots=True, eq=False)
class State:
    rules: Rules
    census: dict[Face, int]  # Every card in the round. It never changes.
    hands: list[list[Face]]
    draw_pile: list[Face]  # Drawn from the end.
    shuffle_key: int
    turn: int
    # Views share these two lists, so they are only ever appended to, or replaced.
    discards: list[Face]
    events: list[Event]

    direction: int = 1
    color: ColorEnum | None = None
    fitting: frozenset[Face] = frozenset()  # What goes on the top card and that colour.
    decision: str | None = "turn"  # What the seat on turn is asked.
    legal_moves: tuple[Move, ...] = ()  # Its answers, worked out once after each move.
    outcome: Outcome | None = None

    # See penalties.py.
    pending_draw: int = 0
    challenge: OpenChallenge | None = None
    wild_was_lawful: bool = True

    # See interruptions.py.
    can_interrupt: bool = False  # Whether these rules have any interruption.
    last_player: int | None = None  # None while nobody may interrupt.
    uno_forgotten: bool = False
    declined: tuple[int, ...] = ()

    def set_color(self, color: ColorEnum | None) -> None:
        self.color, self.fitting = color, self.rules._catalog.fitting(self.discards[-1], color)

    def seat_after(self, seat: int) -> int:
        return (seat + self.direction) % len(self.hands)

    def seats_after(self, seat: int) -> list[int]:
        """Return the other seats, in the direction of play."""
        players = len(self.hands)
        return [(seat + step * self.direction) % players for step in range(1, players)]

    def end_turn(self) -> None:
        self.turn = (self.turn + self.direction) % len(self.hands)
        self.decision = "turn"

    def skip_turn(self) -> None:
        self.events.append(event("skip", self.turn))
        self.end_turn()

    def copy(self) -> State:
        twin = self._copy_but_for_events()
        twin.events = self.events.copy()
        return twin

    @contextmanager
    def undone_on_error(self) -> Iterator[None]:
        # The history is cut back rather than copied, or a long game would slow down.
        before, event_count = self._copy_but_for_events(), len(self.events)
        try:
            yield
        except BaseException:
            del self.events[event_count:]
            for name in _FIELDS:
                setattr(self, name, getattr(before, name))
            raise

    def _copy_but_for_events(self) -> State:
        twin = State(*_values_of(self))
        twin.hands = [hand.copy() for hand in self.hands]
        twin.draw_pile = self.draw_pile.copy()
        twin.discards = self.discards.copy()
        return twin


_FIELDS = [field.name for field in fields(State)]
_values_of = attrgetter(*_FIELDS)
