"""All that there is to know about a round in progress. The other modules act on it."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from functools import lru_cache
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from unoadventure import ColorEnum
from unoadventure.engine.cards.spellings import as_color
from unoadventure.engine.catalog import Face, Fitting
from unoadventure.engine.events import Event, event
from unoadventure.engine.moves import Move
from unoadventure.engine.rules import PreparedDeck, Rules


@dataclass(frozen=True, slots=True)
class TurnOrder:
    """Play goes round the seat numbers, and passes over the seats that are not in play."""

    seats: tuple[int, ...]  # Those in play, in rising order.
    direction: int
    others: tuple[tuple[int, ...], ...]  # For every seat, those in play that come after it.
    next: tuple[int, ...]  # For every seat, the first of those.

    def reversed(self) -> TurnOrder:
        return turn_order(self.seats, len(self.next), -self.direction)

    def without(self, seat: int) -> TurnOrder:
        place = self.seats.index(seat)
        seats = self.seats[:place] + self.seats[place + 1 :]
        return turn_order(seats, len(self.next), self.direction)

    def with_a_new_seat(self) -> TurnOrder:
        new = len(self.next)
        return turn_order((*self.seats, new), new + 1, self.direction)


@lru_cache(maxsize=1024)
def turn_order(seats: tuple[int, ...], numbers_used: int, direction: int = 1) -> TurnOrder:
    def after(seat: int) -> tuple[int, ...]:
        circle = [(seat + step * direction) % numbers_used for step in range(1, numbers_used)]
        return tuple(other for other in circle if other in seats)

    others = tuple(map(after, range(numbers_used)))
    following = tuple(rest[0] if rest else seat for seat, rest in enumerate(others))
    return TurnOrder(seats, direction, others, following)


Entry = TypeVar("Entry")


class Journal(Generic[Entry]):
    """A list that only grows, and that costs the same to copy however long it is.

    A copy borrows the entries made so far, and keeps only its later ones in `own`. With plain
    lists, the copies that `replay --step` keeps of 10,000 moves took 901 MB in place of 39.
    """

    __slots__ = ("_borrowed", "_lender", "own")

    def __init__(self, own: list[Entry], lender: Journal[Entry] | None = None, borrowed: int = 0):
        self.own = own  # Append to this.
        self._lender = lender
        self._borrowed = borrowed

    def __len__(self) -> int:
        return self._borrowed + len(self.own)

    def copy(self, own_count: int | None = None) -> Journal[Entry]:
        """Copy the journal as it is, or as it was when `own` had that many entries."""
        count = len(self.own) if own_count is None else own_count
        return Journal([], self if count else self._lender, self._borrowed + count)

    def since(self, start: int, own_count: int | None = None) -> list[Entry]:
        """Return the entries from that index on. Only those cost any time."""
        if start >= self._borrowed:
            return self.own[start - self._borrowed : own_count]
        end = self._borrowed + (len(self.own) if own_count is None else own_count)
        start = max(0, end + start) if start < 0 else start
        parts: list[list[Entry]] = []
        journal: Journal[Entry] | None = self
        while journal is not None and start < end:
            first = journal._borrowed
            parts.append(journal.own[max(0, start - first) : end - first])
            journal, end = journal._lender, first
        return [entry for part in reversed(parts) for entry in part]

    def __reduce__(self) -> tuple[Any, ...]:
        # A long line of lenders would overflow the stack, so they are pickled as one.
        earlier = Journal(self.since(0, own_count=0)) if self._borrowed else None
        return Journal, (self.own, earlier, self._borrowed)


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

    def __post_init__(self) -> None:
        if isinstance(self.color_before, str):
            vars(self).update(color_before=as_color(self.color_before))


class Exit(NamedTuple):
    """How a seat stopped being in play, and what it counts in the score."""

    seat: int
    how: str  # The kind of its event: "out", "leave" or "knocked_out".
    points: int


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """The `winner`'s seat, the points left in each hand, and the `score` that the winner gains.

    `places` has every seat, best first, and `winners` the winner's team. In a draw, `winner` is
    `None`, `winners` is empty and `score` is 0.
    """

    winner: int | None
    hand_points: tuple[int, ...]
    score: int
    places: tuple[int, ...]
    winners: tuple[int, ...]


@dataclass(slots=True, eq=False)
class State:
    """Only the hands, the piles and the history change in place. All else is replaced."""

    rules: Rules
    deck: PreparedDeck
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
    fitting: Fitting = ()  # What goes on the top card and that colour.
    last_player: int | None = None  # Who played the top card.
    decision: str | None = "turn"  # As in a view, but a "roulette" is told from a "color".
    legal_moves: tuple[Move, ...] = ()  # Its answers. See legal_moves.py.
    outcome: Outcome | None = None

    # See penalties.py.
    pending_draw: int = 0
    penalty_card: Face | None = None  # The last card that added to it.
    challenge: OpenChallenge | None = None
    wild_was_lawful: bool = True

    # See interruptions.py.
    interruptions_open: bool = False
    uno_forgotten: bool = False
    forgetful_seat: int | None = None  # A call about it may still arrive, too late.
    declined: tuple[int, ...] = ()
    early_callers: tuple[int, ...] = ()

    events_since_copy: list[Event] = field(init=False)  # The end of `history`, to append to.

    def __post_init__(self) -> None:
        self.events_since_copy = self.history.own

    def set_color(self, color: ColorEnum | None) -> None:
        self.color, self.fitting = color, self.deck.catalog.fitting(self.discards[-1], color)

    def end_turn(self) -> None:
        self.turn = self.order.next[self.turn]
        self.decision = "turn"

    def skip_turn(self) -> None:
        self.events_since_copy.append(event("skip", self.turn))
        self.end_turn()

    def turn_direction(self, player: int | None) -> None:
        self.order = self.order.reversed()
        self.events_since_copy.append(event("reverse", player))

    def close_interruptions(self) -> None:
        self.interruptions_open = self.uno_forgotten = False

    def copy(self) -> State:
        twin = State(*_every_field(self))
        twin.hands = [hand.copy() for hand in self.hands]
        twin.draw_pile = self.draw_pile.copy()
        twin.discards = self.discards.copy()
        twin.history = self.history.copy()
        twin.events_since_copy = twin.history.own
        return twin

    def become(self, other: State) -> None:
        for each in fields(State):
            setattr(self, each.name, getattr(other, each.name))


_every_field = attrgetter(*(field.name for field in fields(State) if field.init))
