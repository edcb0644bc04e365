"""Playing a card. By now the move is known to be legal."""

from dataclasses import replace

from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.events import Event, event
from unoadventure.engine.moves import Move
from unoadventure.engine.round import ending, hand_moves, interruptions, penalties
from unoadventure.engine.round.state import Exit, State
from unoadventure.engine.round.table import run_effect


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
        hand_moves.seven_zero(state, seat, move.target)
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
