"""How a seat stops playing with cards in its hand, and how a round ends and is scored."""

from collections.abc import Iterable

from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.events import Event
from unoadventure.engine.round.state import Exit, Outcome, State
from unoadventure.engine.rules import Rules

KNOCKED_OUT_POINTS = 250


def leave(state: State, seat: int) -> None:
    _depart(state, Exit(seat, "leave", _points_in(state.hands[seat])))


def is_at_the_limit(state: State, seat: int) -> bool:
    return 0 < state.rules.hand_limit <= len(state.hands[seat])


def knock_out(state: State, seat: int) -> None:
    _depart(state, Exit(seat, "knocked_out", KNOCKED_OUT_POINTS))


def _depart(state: State, exit: Exit) -> None:
    seat, hand = exit.seat, state.hands[exit.seat]
    state.hands[seat], state.discards = [], hand + state.discards
    state.order, state.exits = state.order.without(seat), (*state.exits, exit)
    departure = Event(kind=exit.how, seat=seat, count=len(hand), cards=cards_of(hand))
    state.events_since_copy.append(departure)
    state.close_interruptions()

    if state.challenge is not None and state.challenge.accused == seat:
        state.challenge = None  # The penalty stands.
    if seat == state.turn:
        _pass_the_turn_on(state)
    if are_one_team(state.order.seats, state.rules):
        finish(state)


def _pass_the_turn_on(state: State) -> None:
    """What the seat faced is dropped, but an opening Wild still needs its colour."""
    needs_color = state.decision == "color"
    state.pending_draw, state.challenge = 0, None
    state.end_turn()
    if needs_color:
        state.decision = "color"


def team_of(seat: int, rules: Rules) -> int:
    """Without `teams`, each seat is a team of its own."""
    return seat % rules.teams if rules.teams else seat


def teammates(seat: int, numbers_used: int, rules: Rules) -> tuple[int, ...]:
    """Return the seats of that seat's team, itself among them."""
    return tuple(range(seat % rules.teams, numbers_used, rules.teams)) if rules.teams else (seat,)


def are_one_team(seats: Iterable[int], rules: Rules) -> bool:
    return len({team_of(seat, rules) for seat in seats}) <= 1


def break_off(state: State) -> None:
    """End a round that nobody can or may go on with. It is a draw, unless a seat has gone out."""
    finish(state, is_draw=all(exit.how != "out" for exit in state.exits))


def finish(state: State, *, is_draw: bool = False) -> None:
    points = [0] * len(state.hands)
    for seat in state.order.seats:
        points[seat] = _points_in(state.hands[seat])
    places = sorted(state.order.seats, key=points.__getitem__)
    for seat, how, counted in reversed(state.exits):
        points[seat] = counted
        places.insert(0 if how == "out" else len(places), seat)

    winners = () if is_draw else teammates(places[0], len(points), state.rules)
    score = 0 if is_draw else sum(points) - sum([points[seat] for seat in winners])
    state.outcome = Outcome(
        winner=None if is_draw else places[0],
        hand_points=tuple(points),
        score=score,
        places=tuple(places),
        winners=winners,
    )
    state.decision, state.pending_draw, state.challenge = None, 0, None
    state.close_interruptions()


def _points_in(hand: list[Face]) -> int:
    return sum([face.points for face in hand])
