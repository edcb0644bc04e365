"""What does not wait for a turn: a late UNO call, a catch, and a jump-in.

They are open from a play until the seat on turn moves, someone jumps in, or a seat departs.
The early UNO call is here too.
"""

from unoadventure.engine.catalog import Face
from unoadventure.engine.events import event
from unoadventure.engine.moves import CATCH, UNO, Move
from unoadventure.engine.round import dealer
from unoadventure.engine.round.state import State


def open_after_play(state: State, seat: int, move: Move) -> None:
    state.interruptions_open, state.uno_forgotten, state.declined = True, False, ()
    if len(state.hands[seat]) == 1:
        has_called = move.uno or seat in state.early_callers
        state.forgetful_seat = None if has_called else seat
        if state.rules.uno_penalty:
            state.uno_forgotten = not has_called
            if has_called:
                state.events_since_copy.append(event("uno", seat))


def are_open_to(state: State, seat: int) -> bool:
    return state.interruptions_open and seat not in state.declined and seat in state.order.seats


def decline(state: State, seat: int) -> None:
    """A pass off turn gives up every interruption until the next play."""
    state.declined += (seat,)


def calls(state: State, seat: int) -> tuple[Move, ...]:
    """A player who forgot UNO may still call it, and until then anyone else may catch them.

    Both are over once that player holds more than one card, however that came about.
    """
    player = state.last_player
    if not state.uno_forgotten or player is None or len(state.hands[player]) != 1:
        return ()
    return (UNO if seat == player else CATCH,)


def call(state: State, seat: int, _: Move) -> None:
    """A late call is told at once. An early one is told with the play, if that comes."""
    if UNO in calls(state, seat):
        state.events_since_copy.append(event("uno", seat))
        state.uno_forgotten = False
    elif seat not in state.early_callers:
        state.early_callers += (seat,)


def is_needless(state: State, seat: int, move: Move) -> bool:
    """Tell whether a call that is not legal is honest all the same."""
    if move == UNO:
        return len(state.hands[seat]) == 1 or seat == state.forgetful_seat
    return move == CATCH and state.forgetful_seat not in (None, seat)


def stop_excusing_late_calls(state: State) -> None:
    """The turn is back with the seat that forgot UNO, unless its own card has kept it there."""
    is_a_second_go = state.interruptions_open or state.decision == "drawn_card"
    if not (is_a_second_go and state.turn == state.last_player):
        state.forgetful_seat = None


def end_early_call(state: State, seat: int) -> None:
    """An early call holds until the seat's next move, whatever the others do."""
    state.early_callers = tuple(caller for caller in state.early_callers if caller != seat)


def catch(state: State, seat: int, _: Move) -> None:
    assert state.last_player is not None
    state.events_since_copy.append(event("catch", seat, target=state.last_player))
    state.uno_forgotten = False
    dealer.draw_penalty(state, state.last_player, state.rules.uno_penalty)


def jump_ins(state: State, seat: int) -> list[Face]:
    """Jump-in: a seat may play the very same coloured card as the top one."""
    top = state.discards[-1]
    may_jump = state.rules.jump_in and top.color is not None and top in state.hands[seat]
    return [top] if may_jump else []
