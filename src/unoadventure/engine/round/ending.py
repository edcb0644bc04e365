"""The end of a round: teams, places and the score."""

from collections.abc import Iterable

from unoadventure.engine.outcome import Outcome
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import Rules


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
        for face in state.hands[seat]:
            points[seat] += face.points
    places = sorted(state.order.seats, key=points.__getitem__)
    for seat, how, counted in reversed(state.exits):
        points[seat] = counted
        places.insert(0 if how == "out" else len(places), seat)

    winners = () if is_draw else teammates(places[0], len(points), state.rules)
    score = 0 if is_draw else sum(points)
    for seat in winners:
        score -= points[seat]
    state.outcome = Outcome(
        winner=None if is_draw else places[0],
        hand_points=tuple(points),
        score=score,
        places=tuple(places),
        winners=winners,
    )
    state.decision, state.pending_draw, state.challenge = None, 0, None
    state.close_interruptions()
