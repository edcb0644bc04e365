"""A step is a seat's move or a host's call. This says which function makes each kind."""

from collections.abc import Callable
from typing import Any

from unoadventure.engine.moves import Move
from unoadventure.engine.round import host_calls, interruptions, plays, turns
from unoadventure.engine.round.host_calls import HostCall
from unoadventure.engine.round.state import State

Step = Move | HostCall

# Who made a step (None for the host), the step, and whether that was out of turn.
LoggedStep = tuple[int | None, Step, bool]

Makers = dict[str, Callable[[State, int, Any], None]]

MAKE_STEP: Makers = {
    "play": plays.play,
    "draw": turns.draw,
    "pass": turns.pass_,
    "challenge": turns.challenge,
    "color": turns.name_color,
    "uno": interruptions.call_uno,
    "catch": interruptions.catch,
    "leave": host_calls.leave,
    "join": host_calls.join,
    "penalize": host_calls.penalize,
    "end": host_calls.end,
}


def _play_or_change_nothing(state: State, seat: int, move: Move) -> None:
    backup = state.copy()
    try:
        plays.play(state, seat, move)
    except BaseException:
        state.become(backup)
        raise


# For rules with a user's own effects, which may raise. Other games do not pay for the backup.
MAKE_STEP_OR_NOTHING: Makers = MAKE_STEP | {"play": _play_or_change_nothing}
