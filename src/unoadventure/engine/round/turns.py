"""What the moves other than a play do. By now the move is known to be legal."""

from unoadventure.engine.events import DREW_ONE, Event, event
from unoadventure.engine.moves import Move
from unoadventure.engine.round import dealer, departures, ending, interruptions, legality, penalties
from unoadventure.engine.round.state import State


def draw(state: State, seat: int, _: Move) -> None:
    rules = state.rules
    state.close_interruptions()
    if state.decision == "penalty":
        penalties.accept(state)
        return

    count, plays = 1, legality.plays_of(state, dealer.draw_card(state, seat))
    while rules.draw_until_playable and not plays and dealer.most_to_draw(state, seat):
        count, plays = count + 1, legality.plays_of(state, dealer.draw_card(state, seat))
    state.events.append(DREW_ONE[seat] if count == 1 else event("draw", seat, count))

    if rules.hand_limit and departures.is_at_the_limit(state, seat):
        departures.knock_out(state, seat)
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
