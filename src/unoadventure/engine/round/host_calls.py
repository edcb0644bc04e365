"""What the host can do, which no player's move can: the checks, and then the deeds."""

from collections.abc import Callable
from dataclasses import dataclass

from unoadventure._common.limits import MAX_PLAYERS, MAX_SEAT_NUMBERS
from unoadventure._common.text import counted
from unoadventure.engine.errors import mention, refusal
from unoadventure.engine.events import event
from unoadventure.engine.moves import Move
from unoadventure.engine.round import dealer, ending
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import Rules

# How many numbers each call takes: a seat, and then a count of cards. A match has `rejoin`.
ARGUMENT_COUNTS = {"leave": 1, "join": 0, "penalize": 2, "end": 0, "rejoin": 1}


@dataclass(frozen=True)
class HostCall:
    """What the host did: `kind` is the method's name, and `arguments` what it was given."""

    kind: str
    arguments: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join(map(str, (self.kind, *self.arguments)))


# An entry of `game.moves`: who made it (None for the host), what, and whether out of turn.
LoggedStep = tuple[int | None, Move | HostCall, bool]


def check(state: State, call: HostCall) -> None:
    if state.outcome is not None:
        raise refusal(f"{call.kind} is not allowed, because the round is over", "round_over")
    if call.kind == "join":
        if obstacle := _obstacle_to_joining(state):
            raise refusal(f"nobody can join, because {obstacle}")
    elif call.arguments:
        seat = call.arguments[0]
        if seat not in state.order.seats:
            raise refusal(f"{call.kind} is not allowed, because {mention(seat)} is not in play")
        if call.kind == "penalize" and seat == state.turn and state.decision == "drawn_card":
            raise refusal(
                f"penalize is not allowed while {mention(seat)} decides on a drawn card:"
                " wait for that move"
            )


def _obstacle_to_joining(state: State) -> str | None:
    if obstacle := obstacle_to_a_new_seat(state.rules, len(state.order.seats), len(state.hands)):
        return obstacle
    if dealer.cards_to_draw(state) < state.rules.hand_size:
        return (
            f"a hand needs {counted(state.rules.hand_size, 'card')},"
            f" and the piles can give {dealer.cards_to_draw(state)}"
        )
    return None


def obstacle_to_a_new_seat(rules: Rules, players: int, numbers_used: int) -> str | None:
    if rules.teams:
        return "that would make the teams uneven"
    if players == MAX_PLAYERS:
        return f"{MAX_PLAYERS} seats are in play, which is the most"
    if numbers_used == MAX_SEAT_NUMBERS:
        return f"all {MAX_SEAT_NUMBERS} seat numbers have been used"
    return None


def join(state: State) -> None:
    seat = len(state.hands)
    state.hands.append([])
    state.order = state.order.with_a_new_seat()
    for _ in range(state.rules.hand_size):
        dealer.draw_card(state, seat)
    state.events_since_copy.append(event("join", seat, state.rules.hand_size))


def penalize(state: State, seat: int, count: int) -> None:
    state.events_since_copy.append(event("penalized", seat))
    dealer.draw_penalty(state, seat, count)


def end(state: State) -> None:
    state.events_since_copy.append(event("end", None))
    ending.break_off(state)


MAKE: dict[str, Callable[..., None]] = {
    "leave": ending.leave,
    "join": join,
    "penalize": penalize,
    "end": end,
}
