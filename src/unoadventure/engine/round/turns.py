"""What each kind of move does. By now it is known to be legal."""

from collections.abc import Callable

from unoadventure.engine.catalog import Face
from unoadventure.engine.events import Event, event
from unoadventure.engine.moves import Move
from unoadventure.engine.outcome import Outcome
from unoadventure.engine.round import dealer, interruptions, legality, penalties
from unoadventure.engine.round.state import State
from unoadventure.engine.round.table import run_effect


def _play(state: State, seat: int, move: Move) -> None:
    face, hand = move._face, state.hands[seat]
    state.turn = seat  # After a jump-in, play goes on from here.
    hand.remove(face)
    state.discards.append(face)
    state.events.append(move._event_by_seat[seat])
    if move.uno:
        state.events.append(event("uno", seat))
    if face.is_drawing_wild:
        penalties.judge(state)
    state.color, state.fitting = move.color, move._fitting
    if not hand:
        _go_out(state, seat, face)
        return

    if state.can_interrupt:
        interruptions.open_after_play(state, seat, move)
    if face.effect is not None:
        _take_effect(state, face, move.target)
    else:
        state.end_turn()
    if face.draws:
        penalties.impose(state, face.draws)


def _take_effect(state: State, face: Face, target: int | None) -> None:
    assert face.effect is not None
    skips = run_effect(state, face.effect, target)
    state.end_turn()
    while skips and not face.draws:  # A penalty is the only skip.
        state.skip_turn()
        skips -= 1
    if state.uno_forgotten:
        interruptions.review_after_effect(state)


def _draw(state: State, seat: int, _: Move) -> None:
    if state.can_interrupt:
        interruptions.close(state)
    if state.decision == "penalty":
        penalties.accept(state)
        return

    count, may_play = 1, legality.may_play(state, dealer.draw_card(state, seat))
    while state.rules.draw_until_playable and not may_play and dealer.can_draw(state):
        count, may_play = count + 1, legality.may_play(state, dealer.draw_card(state, seat))
    state.events.append(event("draw", seat, count))

    if may_play and state.rules.drawn_card != "keep":
        state.decision = "drawn_card"
    else:
        state.end_turn()


def _pass(state: State, seat: int, _: Move) -> None:
    if seat != state.turn:
        interruptions.decline(state, seat)
    elif state.decision == "drawn_card":
        state.end_turn()  # No event: it would tell the others that the card fitted.
    else:
        interruptions.close(state)
        state.events.append(event("pass", seat))
        state.end_turn()
        players = len(state.hands)
        if [recent.kind for recent in state.events[-players:]] == ["pass"] * players:
            _finish(state, winner=None)


def _challenge(state: State, _seat: int, _: Move) -> None:
    interruptions.close(state)
    penalties.challenge(state)


def _name_color(state: State, seat: int, move: Move) -> None:
    state.set_color(move.color)
    state.decision = "turn"
    state.events.append(Event(kind="color", seat=seat, color=move.color))


def _go_out(state: State, seat: int, last_card: Face) -> None:
    """The last card has no effect, but the next seat still draws all that is owed."""
    state.pending_draw += last_card.draws
    penalties.collect(state, state.seat_after(seat))
    state.events.append(event("out", seat))
    _finish(state, winner=seat)


def _finish(state: State, winner: int | None) -> None:
    points = tuple([sum([face.points for face in hand]) for hand in state.hands])
    score = 0 if winner is None else sum(points)
    state.outcome = Outcome(winner=winner, hand_points=points, score=score)
    state.decision = None
    interruptions.close(state)


MAKE_MOVE: dict[str, Callable[[State, int, Move], None]] = {
    "play": _play,
    "draw": _draw,
    "pass": _pass,
    "challenge": _challenge,
    "color": _name_color,
    "uno": interruptions.call_uno,
    "catch": interruptions.catch,
}


def _play_or_undo(state: State, seat: int, move: Move) -> None:
    with state.undone_on_error():
        _play(state, seat, move)


# For rules with a user's own effects, which may raise.
MAKE_MOVE_OR_UNDO = MAKE_MOVE | {"play": _play_or_undo}
