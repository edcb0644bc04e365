"""Hands that change owners: the seven-zero rule, and a user's own cards that do the like."""

from unoadventure.engine.events import Event
from unoadventure.engine.round.state import State


def seven_zero(state: State, seat: int, target: int | None) -> None:
    """A 7 swaps hands with its target. A 0, which has none, passes every hand on."""
    receivers = list(range(len(state.hands)))
    if target is not None:
        receivers[seat], receivers[target] = target, seat
    else:
        for giver in state.order.seats:
            receivers[giver] = state.order.next[giver]
    hand_over(state, seat, tuple(receivers))


def hand_over(state: State, player: int, receivers: tuple[int, ...]) -> None:
    """Give each seat's whole hand to `receivers[seat]`."""
    for receiver, hand in zip(receivers, state.hands.copy(), strict=True):
        state.hands[receiver] = hand
    state.events.append(Event(kind="hands_moved", seat=player, receivers=receivers))
