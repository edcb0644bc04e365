"""What each move does. By now it is known to be legal."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.events import DREW_ONE, Event, event
from unoadventure.engine.moves import Move
from unoadventure.engine.round import (
    dealer,
    effects,
    ending,
    host_calls,
    interruptions,
    legal_moves,
    penalties,
)
from unoadventure.engine.round.effects import run_effect
from unoadventure.engine.round.host_calls import HostCall
from unoadventure.engine.round.state import Exit, State


def play(state: State, seat: int, move: Move) -> None:
    rules, hand = state.rules, state.hands[seat]
    try:
        face, state.fitting, news = rules._catalog.plays[seat][id(move)]
    except KeyError:
        face, state.fitting, news = rules._catalog.prepare_play(seat, move)
    if seat != state.turn:
        news, state.turn = replace(news, jump_in=True), seat  # Play goes on from here.
    state.events.append(news)

    hand.remove(face)
    if face.discards_color:
        _discard_the_color(state, seat, face)
    state.discards.append(face)
    if move.uno:
        state.events.append(event("uno", seat))
    if face.draws:
        penalties.judge(state, face)
    state.color, state.last_player = move.color, seat

    if not hand:
        _go_out(state, seat, face)
        if state.outcome is not None:
            return
    if rules.uno_penalty or rules.jump_in:
        interruptions.open_after_play(state, seat, move)
    if face.acts:
        _act(state, seat, face, move)
    else:
        state.turn, state.decision = state.order.next[seat], "turn"


def _discard_the_color(state: State, seat: int, face: Face) -> None:
    hand = state.hands[seat]
    if same_color := [other for other in hand if other.color == face.color]:
        hand[:] = [other for other in hand if other.color != face.color]
        state.discards += same_color
        cards = cards_of(same_color)
        state.events.append(Event(kind="discard", seat=seat, count=len(cards), cards=cards))


def _go_out(state: State, seat: int, last_card: Face) -> None:
    """If this ends the round, the card has no effect, but the next seat draws all that is owed."""
    state.order, state.exits = state.order.without(seat), (*state.exits, Exit(seat, "out", 0))
    goes_on = state.rules.play_on and not ending.are_one_team(state.order.seats, state.rules)
    if not goes_on:
        state.pending_draw += last_card.draws
        if state.pending_draw:
            penalties.collect(state, state.order.next[seat])
        ending.finish(state)
    state.events.append(event("out", seat))


def _act(state: State, seat: int, face: Face, move: Move) -> None:
    """The effect comes first, and then any penalty. A last card acts only in standard ways."""
    skips, rebounds = 0, face.rebounds and penalties.rebounds(state, face)
    if face.moves_hands and state.hands[seat]:
        effects.seven_zero(state, seat, move.target)
    if face.effect is not None and (face.is_standard or state.hands[seat]):
        skips = run_effect(state, face.effect, seat, move)
        if state.outcome is not None:
            return

    state.turn, state.decision = seat if rebounds else state.order.next[seat], "turn"
    if face.draws:  # Its victim is the only seat to lose a turn.
        penalties.impose(state, face.draws)
    elif face.is_roulette:
        penalties.start_roulette(state)
    else:
        while skips:
            state.skip_turn()
            skips -= 1


def draw(state: State, seat: int, _: Move) -> None:
    rules = state.rules
    state.close_interruptions()
    if state.decision == "penalty":
        penalties.accept(state)
        return

    count, plays = 1, legal_moves.plays_of(state, dealer.draw_card(state, seat))
    while rules.draw_until_playable and not plays and dealer.most_to_draw(state, seat):
        count, plays = count + 1, legal_moves.plays_of(state, dealer.draw_card(state, seat))
    state.events.append(DREW_ONE[seat] if count == 1 else event("draw", seat, count))

    if rules.hand_limit and ending.is_at_the_limit(state, seat):
        ending.knock_out(state, seat)
    elif plays and rules.drawn_card != "keep":
        state.decision = "drawn_card"
    else:
        state.end_turn()


def pass_(state: State, seat: int, _: Move) -> None:
    if seat != state.turn:
        interruptions.decline(state, seat)
    elif state.decision == "drawn_card":
        state.end_turn()  # No event: it would tell the others that the card fitted.
    else:
        state.close_interruptions()
        state.events.append(event("pass", seat))
        state.end_turn()
        # Anything else, a host's call too, leaves an event that breaks the row.
        seats = len(state.order.seats)
        if [recent.kind for recent in state.history.since(-seats)] == ["pass"] * seats:
            ending.break_off(state)


def challenge(state: State, _seat: int, _: Move) -> None:
    state.close_interruptions()
    penalties.challenge(state)


def name_color(state: State, seat: int, move: Move) -> None:
    """Name the colour of an opening Wild, or of a roulette."""
    state.close_interruptions()
    state.set_color(move.color)
    state.events.append(Event(kind="color", seat=seat, color=move.color))
    if state.decision == "roulette":
        penalties.spin_roulette(state)
    else:
        state.decision = "turn"


Step = Move | HostCall

# Who made a step (None for the host), the step, and whether that was out of turn.
LoggedStep = tuple[int | None, Step, bool]

Makers = dict[str, Callable[[State, int, Any], None]]

MAKE_STEP: Makers = {
    "play": play,
    "draw": draw,
    "pass": pass_,
    "challenge": challenge,
    "color": name_color,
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
        play(state, seat, move)
    except BaseException:
        state.become(backup)
        raise


# For rules with a user's own effects, which may raise. Other games do not pay for the backup.
MAKE_STEP_OR_NOTHING: Makers = MAKE_STEP | {"play": _play_or_change_nothing}
