"""All that there is to know about a round in progress. The other modules act on it."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import NamedTuple

from unoadventure import ColorEnum
from unoadventure.engine.catalog import Face, Fitting
from unoadventure.engine.events import SKIPPED, Event, event
from unoadventure.engine.moves import Move
from unoadventure.engine.outcome import Outcome
from unoadventure.engine.round.journal import Journal
from unoadventure.engine.round.turn_order import TurnOrder
from unoadventure.engine.rules import Rules


@dataclass(frozen=True, kw_only=True)
class OpenChallenge:
    """What everyone knows of a drawing wild that the seat on turn may challenge.

    `accused` played it while `color_before` was in force, and was left with `cards_held` cards.
    A challenger who is wrong draws `cost` cards in all.
    """

    accused: int
    color_before: ColorEnum | None
    cards_held: int
    cost: int


class Exit(NamedTuple):
    """How a seat stopped being in play, and what it counts in the score."""

    seat: int
    how: str  # The kind of its event: "out", "leave" or "knocked_out".
    points: int


@dataclass(slots=True, eq=False)
class State:
    """Only the hands, the piles and the history change in place. All else is replaced."""

    rules: Rules
    census: dict[Face, int]  # Every card in the round.
    hands: list[list[Face]]
    draw_pile: list[Face]  # Drawn from the end.
    discards: list[Face]  # Views share this list, so it is only appended to, or replaced.
    history: Journal[Event]
    shuffle_key: int

    order: TurnOrder
    turn: int
    exits: tuple[Exit, ...] = ()  # The earliest first.

    color: ColorEnum | None = None
    last_player: int | None = None  # Who played the top card.
    fitting: Fitting = ()  # What goes on the top card and that colour.
    decision: str | None = "turn"  # As in a view, but a "roulette" is told from a "color".
    legal_moves: tuple[Move, ...] = ()  # Its answers. See legality.py.
    outcome: Outcome | None = None

    # See penalties.py.
    pending_draw: int = 0
    challenge: OpenChallenge | None = None
    wild_was_lawful: bool = True

    # See interruptions.py.
    interruptions_open: bool = False
    uno_forgotten: bool = False
    declined: tuple[int, ...] = ()

    events: list[Event] = field(init=False)  # The end of the history, to append to.

    def __post_init__(self) -> None:
        self.events = self.history.own

    def set_color(self, color: ColorEnum | None) -> None:
        self.color, self.fitting = color, self.discards[-1].followers[color]

    def end_turn(self) -> None:
        self.turn = self.order.next[self.turn]
        self.decision = "turn"

    def skip_turn(self) -> None:
        self.events.append(SKIPPED[self.turn])
        self.end_turn()

    def turn_direction(self, player: int | None) -> None:
        self.order = self.order.reversed()
        self.events.append(event("reverse", player))

    def close_interruptions(self) -> None:
        self.interruptions_open = self.uno_forgotten = False

    def copy(self) -> State:
        twin = State(*_every_field(self))
        twin.hands = [hand.copy() for hand in self.hands]
        twin.draw_pile = self.draw_pile.copy()
        twin.discards = self.discards.copy()
        twin.history = self.history.copy()
        twin.events = twin.history.own
        return twin

    def become(self, other: State) -> None:
        for each in fields(State):
            setattr(self, each.name, getattr(other, each.name))


_every_field = attrgetter(*(field.name for field in fields(State) if field.init))
