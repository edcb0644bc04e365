"""What each move does. By now it is known to be legal."""

from collections.abc import Callable
from dataclasses import replace

from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.events import Event, event
from unoadventure.engine.moves import Move
from unoadventure.engine.round import (
    dealer,
    effects,
    ending,
    interruptions,
    legal_moves,
    penalties,
)
from unoadventure.engine.round.state import Exit, State


def play(state: State, seat: int, move: Move) -> None:
    """Put the card down, and let it act. Each rule's own module has the details."""
    rules, hand = state.rules, state.hands[seat]
    face, fitting, play_event = state.deck.catalog.play(seat, move)
    is_jump_in = seat != state.turn
    if is_jump_in:
        play_event = replace(play_event, jump_in=True)
        state.turn = seat  # Play goes on from here.
    state.events_since_copy.append(play_event)

    hand.remove(face)
    if face.discards_color:
        _discard_the_color(state, seat, face)
    state.discards.append(face)
    if face.draws:
        penalties.note_for_a_challenge(state, face)  # It needs the colour as it was.
    state.color, state.fitting, state.last_player = move.color, fitting, seat
    if rules.uno_penalty or rules.jump_in or len(hand) == 1:
        interruptions.open_after_play(state, seat, move)

    if not hand:
        _go_out(state, seat, face)
        if state.outcome is not None:
            return
    if face.acts:
        _act(state, seat, face, move)
        if state.uno_forgotten and len(state.hands[seat]) != 1:
            state.forgetful_seat = None  # Its card brought it more, so it could never be caught.
    elif rules.multi_play != "off" and not is_jump_in and _may_lay_another(state):
        state.decision = "another"
    else:
        state.turn, state.decision = state.order.next[seat], "turn"  # The next seat's turn.


def _may_lay_another(state: State) -> bool:
    return state.decision != "drawn_card" and bool(legal_moves.more_of_the_number(state))


def _discard_the_color(state: State, seat: int, face: Face) -> None:
    hand = state.hands[seat]
    if same_color := [other for other in hand if other.color == face.color]:
        hand[:] = [other for other in hand if other.color != face.color]
        state.discards += same_color
        shown = Event(kind="discard", seat=seat, count=len(same_color), cards=cards_of(same_color))
        state.events_since_copy.append(shown)


def _go_out(state: State, seat: int, last_card: Face) -> None:
    """If this ends the round, the card has no effect, but the next seat draws all that is owed."""
    state.order, state.exits = state.order.without(seat), (*state.exits, Exit(seat, "out", 0))
    goes_on = state.rules.play_on and not ending.are_one_team(state.order.seats, state.rules)
    if not goes_on:
        state.pending_draw += last_card.draws
        if state.pending_draw:
            penalties.collect(state, state.order.next[seat])
        ending.finish(state)
    state.events_since_copy.append(event("out", seat))


def _act(state: State, seat: int, face: Face, move: Move) -> None:
    """The card has its effect, the turn moves on, and the next seat faces what the card brings."""
    if state.pending_draw and not face.draws:
        penalties.deflect(state, seat, face)
        return
    skips = effects.run(state, seat, face.kind, move) if face.has_effect else 0
    if state.outcome is not None:
        return
    state.turn = seat if penalties.rebounds(state, face) else state.order.next[seat]
    state.decision = "turn"
    if face.draws:  # Its victim is the only seat to lose a turn.
        penalties.impose(state, face)
    elif skips:
        for _ in range(skips):
            state.skip_turn()
    elif face.kind.is_roulette:
        state.decision = "roulette"


def draw(state: State, seat: int, _: Move) -> None:
    rules = state.rules
    if state.interruptions_open:
        state.close_interruptions()
    if state.decision == "penalty":
        penalties.accept(state)
        return

    count, plays = 1, legal_moves.plays_of(state, dealer.draw_card(state, seat))
    while rules.draw_until_playable and not plays and dealer.most_to_draw(state, seat):
        count, plays = count + 1, legal_moves.plays_of(state, dealer.draw_card(state, seat))
    state.events_since_copy.append(event("draw", seat, count))

    if rules.hand_limit and ending.is_at_the_limit(state, seat):
        ending.knock_out(state, seat)
    elif plays and rules.drawn_card != "keep":
        state.decision = "drawn_card"
    else:
        state.end_turn()


def pass_(state: State, seat: int, _: Move) -> None:
    if seat != state.turn:
        interruptions.decline(state, seat)
    elif state.decision in ("drawn_card", "another"):
        state.end_turn()  # No event: it would tell the others of a card that was kept.
    else:
        state.close_interruptions()
        state.events_since_copy.append(event("pass", seat))
        state.end_turn()
        # Anything else, a host's call too, leaves an event that breaks the row.
        seats = len(state.order.seats)
        if [recent.kind for recent in state.history.since(-seats)] == ["pass"] * seats:
            ending.break_off(state)


def challenge(state: State, _seat: int, _: Move) -> None:
    state.close_interruptions()
    penalties.settle_challenge(state)


def name_color(state: State, seat: int, move: Move) -> None:
    """Name the colour of an opening Wild, or of a roulette."""
    state.close_interruptions()
    state.set_color(move.color)
    state.events_since_copy.append(Event(kind="color", seat=seat, color=move.color))
    if state.decision == "roulette":
        penalties.spin_roulette(state)
    else:
        state.decision = "turn"


# The function that makes each kind of move.
MAKE: dict[str, Callable[[State, int, Move], None]] = {
    "play": play,
    "draw": draw,
    "pass": pass_,
    "challenge": challenge,
    "color": name_color,
    "uno": interruptions.call,
    "catch": interruptions.catch,
}


def _play_or_change_nothing(state: State, seat: int, move: Move) -> None:
    backup = state.copy()
    try:
        play(state, seat, move)
    except BaseException:
        state.become(backup)
        raise


# For rules with a user's own effects, which may raise. Other games do not pay for the backup.
MAKE_OR_UNDO = MAKE | {"play": _play_or_change_nothing}
