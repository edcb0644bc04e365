"""What does not wait for a turn: a late UNO call, a catch, and a jump-in.

They are open from a play until the seat on turn moves or someone jumps in.
"""

from unoadventure.engine.catalog import Face
from unoadventure.engine.events import event
from unoadventure.engine.moves import CATCH, UNO, Move
from unoadventure.engine.round import dealer
from unoadventure.engine.round.state import State


def open_after_play(state: State, seat: int, move: Move) -> None:
    state.last_player = seat
    state.declined = ()
    state.uno_forgotten = (
        len(state.hands[seat]) == 1 and not move.uno and state.rules.uno_penalty > 0
    )


def review_after_effect(state: State) -> None:
    """A missed call counts only if the card's effect leaves its player with one card too."""
    assert state.last_player is not None
    state.uno_forgotten = len(state.hands[state.last_player]) == 1


def close(state: State) -> None:
    state.last_player = None
    state.uno_forgotten = False


def are_open_to(state: State, seat: int) -> bool:
    return state.last_player is not None and seat not in state.declined


def decline(state: State, seat: int) -> None:
    """A pass off turn gives up every interruption until the next play."""
    state.declined += (seat,)


def calls(state: State, seat: int) -> tuple[Move, ...]:
    """A player who forgot UNO may still call it, and until then anyone else may catch them."""
    if not state.uno_forgotten:
        return ()
    return (UNO if seat == state.last_player else CATCH,)


def call_uno(state: State, seat: int, _: Move) -> None:
    state.events.append(event("uno", seat))
    state.uno_forgotten = False


def catch(state: State, seat: int, _: Move) -> None:
    assert state.last_player is not None
    state.events.append(event("catch", seat, target=state.last_player))
    dealer.draw_penalty(state, state.last_player, state.rules.uno_penalty)
    state.uno_forgotten = False


def jump_ins(state: State, seat: int) -> list[Face]:
    """Jump-in: a seat may play the very same coloured card as the top one."""
    top = state.discards[-1]
    may_jump = state.rules.jump_in and top.color is not None and top in state.hands[seat]
    return [top] if may_jump else []


def next_to_ask(state: State) -> int:
    player = state.last_player
    if player is not None and (state.uno_forgotten or state.rules.jump_in):
        for seat in (*state.seats_after(player), player):
            can_interrupt = CATCH in calls(state, seat) or jump_ins(state, seat)
            if seat != state.turn and can_interrupt and are_open_to(state, seat):
                return seat
    return state.turn
