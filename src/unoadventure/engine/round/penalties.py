"""Cards that make the next seat draw: lawful wilds, the challenge, stacking and the roulette."""

from unoadventure import ColorEnum
from unoadventure.engine.catalog import Face
from unoadventure.engine.events import event
from unoadventure.engine.round import dealer
from unoadventure.engine.round.state import OpenChallenge, State

LOST_CHALLENGE_EXTRA = 2


def is_lawful(hand: list[Face], color: ColorEnum | None) -> bool:
    """A drawing wild is lawful from a hand with no card of the colour in force."""
    for face in hand:
        if face.color is color:
            return color is None
    return True


def bars_drawing_wilds(state: State) -> bool:
    """Under "strict" an unlawful wild may not even be played, except onto a stack."""
    return (
        state.rules.wild_draw_four == "strict"
        and not state.pending_draw
        and not is_lawful(state.hands[state.turn], state.color)
    )


def answers(state: State) -> list[Face]:
    """Stacking: return the cards with which the seat on turn may answer its penalty."""
    rules, top, hand = state.rules, state.discards[-1], state.hands[state.turn]
    if not rules.stacking:
        return []
    if rules.stack_rule == "same":
        return [face for face in hand if face.kind.name == top.kind.name]
    least = top.draws if rules.stack_rule == "higher" else 1
    return [face for face in hand if face.draws >= least]


def open_challenge(state: State, face: Face) -> None:
    """Note what a challenge would find, before the card changes the colour or any hand."""
    hand, state.challenge = state.hands[state.turn], None
    is_open = face.is_drawing_wild and state.rules.wild_draw_four == "challenge"
    if is_open and hand and not state.pending_draw and not rebounds(state, face):
        state.wild_was_lawful = is_lawful(hand, state.color)
        state.challenge = OpenChallenge(
            accused=state.turn,
            color_before=state.color,
            cards_held=len(hand),
            cost=face.draws + LOST_CHALLENGE_EXTRA,
        )


def rebounds(state: State, face: Face) -> bool:
    """Tell whether the card's penalty falls on the seat on turn, which is playing it."""
    return face.rebounds and len(state.order.seats) == 2 and state.turn in state.order.seats


def impose(state: State, count: int) -> None:
    """Add to what the seat on turn owes. It is asked if the rules give it a choice."""
    state.pending_draw += count
    if state.rules.stacking or state.challenge:
        state.decision = "penalty"
    else:
        accept(state)


def accept(state: State) -> None:
    """The seat on turn draws the whole total and loses its turn."""
    seat = state.turn
    collect(state, seat)
    _lose_the_turn(state, seat)


def settle_challenge(state: State) -> None:
    assert state.challenge is not None
    accused = state.challenge.accused
    if state.wild_was_lawful:
        state.events.append(event("challenge_lost", state.turn, target=accused))
        state.pending_draw = state.challenge.cost
        accept(state)
    else:
        state.events.append(event("challenge_won", state.turn, target=accused))
        state.decision = "turn"
        collect(state, accused)


def collect(state: State, seat: int) -> None:
    """Make the seat draw all that is pending."""
    count, state.pending_draw, state.challenge = state.pending_draw, 0, None
    dealer.draw_penalty(state, seat, count)


def spin_roulette(state: State) -> None:
    """The seat on turn has named a colour. It draws until it gets one, and loses its turn."""
    seat = state.turn
    dealer.draw_until(state, seat, state.color)
    _lose_the_turn(state, seat)


def _lose_the_turn(state: State, seat: int) -> None:
    if seat in state.order.seats:  # If it was knocked out, the turn has moved on already.
        state.skip_turn()
