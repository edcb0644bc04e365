"""What a card's effect may see and do, and hands that change owners."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar, overload

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure.engine.cards.kinds import CardKind
from unoadventure.engine.cards.reader import Cards
from unoadventure.engine.cards.spellings import as_color
from unoadventure.engine.catalog import cards_of
from unoadventure.engine.events import Event, event
from unoadventure.engine.moves import Move
from unoadventure.engine.round import dealer, ending
from unoadventure.engine.round.shuffling import shuffle
from unoadventure.engine.round.state import State

Item = TypeVar("Item")


class Table:
    """The table as an effect finds it: the card is down, and the turn has not moved on.

    A verb does nothing to a seat that is not in play, or once a knock-out has ended the round.
    """

    __slots__ = ("_hands_shown", "_live_state", "_move", "_seat", "_skips")

    def __init__(self, state: State, seat: int, move: Move) -> None:
        self._live_state: State | None = state
        self._seat = seat
        self._move = move
        self._skips = 0
        self._hands_shown: tuple[tuple[Card, ...], ...] = ()

    @property
    def seat(self) -> int:
        """The seat that played the card."""
        return self._seat

    @property
    def card(self) -> Card:
        """The card that was played."""
        return self._state().discards[-1].card

    @property
    def color(self) -> ColorEnum:
        """The colour now in force: the card's own, or the one named for a wild."""
        assert self._move.color is not None, "only a roulette has none, and it has no effect"
        return self._move.color

    @property
    def target(self) -> int | None:
        """The seat named in the move, if the card needs one."""
        return self._move.target

    @property
    def others(self) -> tuple[int, ...]:
        """The other seats in play, in the direction of play."""
        return self._state().order.others[self._seat]

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every hand, by seat. That of a seat which is not in play is empty."""
        hands = tuple(map(cards_of, self._state().hands))
        if hands != self._hands_shown:  # Keep the same objects, for `set_hands` to know again.
            self._hands_shown = hands
        return self._hands_shown

    def skip(self) -> None:
        """Make one more seat miss its turn, once the effect is over."""
        self._skips += 1

    def reverse(self) -> None:
        """Turn the direction. Between two seats, under `reverse_skips`, this also skips."""
        state = self._state()
        if state.outcome is None:
            self._skips += _reverse(state, self._seat)

    def draw(self, seat: int, count: int) -> None:
        """Make a seat draw cards at once. It does not miss a turn for that."""
        count = checks.integer("count", count, 0)
        if self._may_draw(seat):
            dealer.draw_penalty(self._state(), int(seat), count)

    def draw_until(self, seat: int, color: ColorEnum | str) -> None:
        """Make a seat draw until it gets a card of that colour, or none is left."""
        color = as_color(color)
        if self._may_draw(seat):
            dealer.draw_until(self._state(), int(seat), color)

    def set_hands(self, hands: Iterable[Cards]) -> None:
        """Replace the hands with others that hold the same cards between them.

        Each seat in play must get a card, and no other seat may.
        """
        state = self._state()
        if state.outcome is not None:
            return
        given = list(hands) if isinstance(hands, Iterator) else hands
        new_hands = state.deck.catalog.hands(given)
        if list(map(bool, new_hands)) != list(map(bool, state.hands)):
            raise UnoException(
                f"set_hands needs {len(state.hands)} hands, by seat, and none of them empty"
                " except for the seats that are not in play"
            )
        if Counter(chain(*new_hands)) != Counter(chain(*state.hands)):
            raise UnoException("set_hands must be given the same cards that the hands hold now")

        if receivers := self._receivers(given):
            _hand_over(state, self._seat, receivers)
            return
        state.hands = new_hands
        state.events_since_copy.append(event("hands_moved", self._seat))
        for seat in state.order.seats:
            if state.outcome is None and ending.is_at_the_limit(state, seat):
                ending.knock_out(state, seat)

    @overload
    def shuffled(self, cards: str) -> list[Card]: ...
    @overload
    def shuffled(self, cards: Iterable[Item]) -> list[Item]: ...
    def shuffled(self, cards: Iterable[Item] | str) -> list[Item] | list[Card]:
        """Return the cards shuffled by the game's own randomness, so that a record replays it."""
        state = self._state()
        items = state.deck.catalog.reader.cards(cards) if isinstance(cards, str) else [*cards]
        state.shuffle_key = shuffle(items, state.shuffle_key)
        return items

    def _receivers(self, hands: Iterable[Cards]) -> tuple[int, ...] | None:
        """Return where each hand goes, if these are the tuples of `self.hands` in a new order.

        Comparing their cards instead would tell everyone when two hands are alike.
        """
        receivers: list[int] = []
        for giver, hand in enumerate(self.hands):
            takers = [seat for seat, given in enumerate(hands) if given is hand]
            receivers += takers[-1:] if hand else [giver]
        return tuple(receivers) if len(receivers) == len(self.hands) else None

    def _may_draw(self, seat: int) -> bool:
        state = self._state()
        seat = checks.seat_number(seat, len(state.hands))
        return state.outcome is None and seat in state.order.seats

    def _state(self) -> State:
        if self._live_state is None:
            raise UnoException("a Table can be used only while its effect runs")
        return self._live_state


def run(state: State, seat: int, kind: CardKind, move: Move) -> int:
    """Do what the card just played does, but for a penalty. Return how many seats it skips."""
    if kind.skips:
        return 1
    if kind.reverses:
        return _reverse(state, seat)
    if kind.skips_everyone:
        return len(state.order.others[seat])
    if not state.hands[seat]:
        return 0  # A last card moves no hands, and runs no code of a user's.
    if kind.effect is not None:
        table = Table(state, seat, move)
        try:
            kind.effect(table)
        finally:
            table._live_state = None
        return table._skips
    if kind.shuffles_hands:
        _shuffle_hands(state, seat)
    else:
        _swap_or_pass_hands(state, seat, move.target)
    return 0


def _reverse(state: State, seat: int) -> int:
    """Turn the direction, and return how many seats that skips: one, between two seats."""
    state.turn_direction(seat)
    seats = state.order.seats
    return 1 if state.rules.reverse_skips and len(seats) == 2 and seat in seats else 0


def _shuffle_hands(state: State, player: int) -> None:
    """Deal all the hands' cards out again, one at a time, starting with the next seat."""
    cards, seats = list(chain(*state.hands)), (*state.order.others[player], player)
    state.shuffle_key = shuffle(cards, state.shuffle_key)
    for place, seat in enumerate(seats):
        state.hands[seat] = cards[place :: len(seats)]
    state.events_since_copy.append(event("hands_moved", player))


def _swap_or_pass_hands(state: State, seat: int, target: int | None) -> None:
    """Swap hands with the target. A card that has none passes every hand on."""
    receivers = list(range(len(state.hands)))
    if target is not None:
        receivers[seat], receivers[target] = target, seat
    else:
        for giver in state.order.seats:
            receivers[giver] = state.order.next[giver]
    _hand_over(state, seat, tuple(receivers))


def _hand_over(state: State, player: int, receivers: tuple[int, ...]) -> None:
    """Give each seat's whole hand to `receivers[seat]`."""
    for receiver, hand in zip(receivers, state.hands.copy(), strict=True):
        state.hands[receiver] = hand
    state.events_since_copy.append(Event(kind="hands_moved", seat=player, receivers=receivers))
