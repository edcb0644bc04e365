"""From what a caller passes to a step that may be made, or else to a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.errors import IllegalMoveError, refusal
from unoadventure.engine.moves import Move
from unoadventure.engine.parsing import parse_move
from unoadventure.engine.refusals import explain
from unoadventure.engine.round import host_calls, legal_moves
from unoadventure.engine.round.host_calls import HostCall
from unoadventure.engine.round.state import State
from unoadventure.engine.round.turns import Step
from unoadventure.engine.view import View


def accepted(state: State, seat: int | None, step: Step | str) -> tuple[int, Step]:
    """Return who makes which step. A host's call has been through `checked_call` by now."""
    seat = state.turn if seat is None else checked_seat(state, seat)
    return seat, step if isinstance(step, HostCall) else _legal_version(state, seat, step)


def _legal_version(state: State, seat: int, move: Move | str) -> Move:
    """Return the legal move that equals this one, or that this text means."""
    if isinstance(move, str):
        move = parse_move(move, state.rules)
    elif not isinstance(move, Move):
        raise IllegalMoveError(f"{quoted(move)} is not a move: pass a Move, or its text")
    if move.uno and not state.rules.uno_penalty and _leaves_one_card(state, seat, move):
        move = replace(move, uno=False)  # These rules need no call, but a correct one is welcome.

    listed = state.legal_moves if seat == state.turn else legal_moves.moves_off_turn(state, seat)
    for legal in listed:
        if legal == move:
            return legal
    if state.outcome is not None:
        raise IllegalMoveError(f"{move} is not allowed, because the round is over")
    raise refusal(explain(View(state, seat), move))


def checked_seat(state: State, seat: int) -> int:
    with _as_a_refusal():
        return checks.seat_number(seat, len(state.hands))


def checked_call(state: State, kind: str, arguments: tuple[int, ...]) -> HostCall:
    with _as_a_refusal():
        seat = [checked_seat(state, seat) for seat in arguments[:1]]
        count = [checks.integer("count", count, 1) for count in arguments[1:]]
    call = HostCall(kind, (*seat, *count))
    host_calls.check(state, call)
    return call


def _leaves_one_card(state: State, seat: int, move: Move) -> bool:
    hand = state.hands[seat]
    return move.kind == "play" and any(
        face.card == move.card and legal_moves.cards_left_after(hand, face) == 1 for face in hand
    )


@contextmanager
def _as_a_refusal() -> Iterator[None]:
    try:
        yield
    except UnoException as error:
        raise IllegalMoveError(str(error)) from None
