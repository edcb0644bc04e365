"""A seat that stops playing with cards still in its hand: it leaves, or is knocked out."""

from unoadventure.engine.catalog import cards_of
from unoadventure.engine.events import Event
from unoadventure.engine.round import ending
from unoadventure.engine.round.state import Exit, State

KNOCKED_OUT_POINTS = 250


def leave(state: State, seat: int) -> None:
    _depart(state, Exit(seat, "leave", sum(face.points for face in state.hands[seat])))


def is_at_the_limit(state: State, seat: int) -> bool:
    return 0 < state.rules.hand_limit <= len(state.hands[seat])


def knock_out(state: State, seat: int) -> None:
    _depart(state, Exit(seat, "knocked_out", KNOCKED_OUT_POINTS))


def _depart(state: State, exit: Exit) -> None:
    seat, hand = exit.seat, state.hands[exit.seat]
    state.hands[seat], state.discards = [], hand + state.discards
    state.order, state.exits = state.order.without(seat), (*state.exits, exit)
    state.events.append(Event(kind=exit.how, seat=seat, count=len(hand), cards=cards_of(hand)))
    state.close_interruptions()

    if state.challenge is not None and state.challenge.accused == seat:
        state.challenge = None  # The penalty stands.
    if seat == state.turn:
        _pass_the_turn_on(state)
    if ending.are_one_team(state.order.seats, state.rules):
        ending.finish(state)


def _pass_the_turn_on(state: State) -> None:
    """What the seat faced is dropped, but an opening Wild still needs its colour."""
    needs_color = state.decision == "color"
    state.pending_draw, state.challenge = 0, None
    state.end_turn()
    if needs_color:
        state.decision = "color"
