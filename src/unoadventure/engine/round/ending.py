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
    return tuple(range(team_of(seat, rules), numbers_used, rules.teams or numbers_used))


def are_one_team(seats: Iterable[int], rules: Rules) -> bool:
    return len({team_of(seat, rules) for seat in seats}) <= 1


def break_off(state: State) -> None:
    """End a round that nobody can or may go on with. It is a draw, unless a seat has gone out."""
    finish(state, is_draw=all(exit.how != "out" for exit in state.exits))


def finish(state: State, *, is_draw: bool = False) -> None:
    points = [sum([face.points for face in hand]) for hand in state.hands]
    first: list[int] = []
    last: list[int] = []
    for seat, how, counted in state.exits:
        points[seat] = counted
        (first if how == "out" else last).append(seat)
    places = (*first, *sorted(state.order.seats, key=points.__getitem__), *reversed(last))

    winners = () if is_draw else teammates(places[0], len(points), state.rules)
    state.outcome = Outcome(
        winner=None if is_draw else places[0],
        hand_points=tuple(points),
        score=0 if is_draw else sum(points) - sum([points[seat] for seat in winners]),
        places=places,
        winners=winners,
    )
    state.decision, state.pending_draw, state.challenge = None, 0, None
    state.close_interruptions()
