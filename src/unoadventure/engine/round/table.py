"""What a card's effect may see and do."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeVar, overload

from unoadventure import Card, UnoException
from unoadventure._common import checks
from unoadventure.engine.cards.facts import Cards
from unoadventure.engine.catalog import cards_of
from unoadventure.engine.events import event
from unoadventure.engine.round import dealer
from unoadventure.engine.round.shuffling import shuffle
from unoadventure.engine.round.state import State

Item = TypeVar("Item")


class Table:
    """The table as an effect finds it: the card is down, and the turn has not moved on."""

    __slots__ = ("_live_state", "_skips", "_target")

    def __init__(self, state: State, target: int | None) -> None:
        self._live_state: State | None = state
        self._target = target
        self._skips = 0

    @property
    def seat(self) -> int:
        """The seat that played the card."""
        return self._state().turn

    @property
    def target(self) -> int | None:
        """The seat named in the move, if the card needs one."""
        return self._target

    @property
    def others(self) -> tuple[int, ...]:
        """The other seats, in the direction of play."""
        return tuple(self._state().seats_after(self.seat))

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every hand, by seat."""
        return tuple(map(cards_of, self._state().hands))

    def skip(self) -> None:
        """Make one more seat miss its turn, once the effect is over."""
        self._skips += 1

    def reverse(self) -> None:
        """Turn the direction. With two seats and `reverse_skips`, this also skips."""
        state = self._state()
        state.direction = -state.direction
        state.events.append(event("reverse", state.turn))
        if state.rules.reverse_skips and len(state.hands) == 2:
            self.skip()

    def draw(self, seat: int, count: int) -> None:
        """Make a seat draw cards at once. It does not miss a turn for that."""
        state = self._state()
        seat = checks.seat_number(seat, len(state.hands))
        dealer.draw_penalty(state, seat, checks.integer("count", count, 0))

    def set_hands(self, hands: Iterable[Cards]) -> None:
        """Replace the hands with others that hold the same cards between them, none empty."""
        state = self._state()
        new_hands = state.rules._catalog.hands(hands)
        if len(new_hands) != len(state.hands) or not all(new_hands):
            raise UnoException(f"set_hands needs {len(state.hands)} hands, and none of them empty")
        if Counter(chain(*new_hands)) != Counter(chain(*state.hands)):
            raise UnoException("set_hands must be given the same cards that the hands hold now")
        state.hands = new_hands
        state.events.append(event("hands_moved", state.turn))

    @overload
    def shuffled(self, cards: str) -> list[Card]: ...
    @overload
    def shuffled(self, cards: Iterable[Item]) -> list[Item]: ...
    def shuffled(self, cards: Iterable[Item] | str) -> list[Item] | list[Card]:
        """Return the cards shuffled by the game's own randomness, so that a record replays it."""
        state = self._state()
        items = (
            list(cards_of(state.rules._catalog.faces(cards)))
            if isinstance(cards, str)
            else [*cards]
        )
        state.shuffle_key = shuffle(items, state.shuffle_key)
        return items

    def _state(self) -> State:
        if self._live_state is None:
            raise UnoException("a Table can be used only while its effect runs")
        return self._live_state


def run_effect(state: State, effect: Callable[[Table], object], target: int | None) -> int:
    """Run the effect for the seat on turn, and return how many seats it skips."""
    table = Table(state, target)
    try:
        effect(table)
    finally:
        table._live_state = None
    return table._skips
