"""Cards that make the next seat draw: the challenge, stacking, deflecting and the roulette."""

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
    """Return the cards with which the seat on turn may answer its penalty."""
    return [
        face
        for face in state.hands[state.turn]
        if _stacks(state, face) or (state.rules.deflect and turns_away(face, state.color))
    ]


def _stacks(state: State, face: Face) -> bool:
    rules, last = state.rules, state.penalty_card
    if not rules.stacking or last is None:
        return False
    if rules.stack_rule == "same":
        return face.kind.name == last.kind.name
    return face.draws >= (last.draws if rules.stack_rule == "higher" else 1)


def turns_away(face: Face, color: ColorEnum | None) -> bool:
    """Under `deflect`, a Skip or a Reverse of the colour in force answers a penalty."""
    return (face.kind.skips or face.kind.reverses) and face.color == color


def deflect(state: State, seat: int, face: Face) -> None:
    """The whole total goes on to the next seat, after a Reverse in the new direction."""
    if face.kind.reverses:
        state.turn_direction(seat)
    state.turn, state.decision, state.challenge = state.order.next[seat], "penalty", None
    state.events_since_copy.append(event("deflect", seat, state.pending_draw, state.turn))


def note_for_a_challenge(state: State, face: Face) -> None:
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


def impose(state: State, face: Face) -> None:
    """Add to what the seat on turn owes. It is asked if the rules give it a choice."""
    state.pending_draw += face.draws
    state.penalty_card = face
    if state.rules.stacking or state.rules.deflect or state.challenge:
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
        state.events_since_copy.append(event("challenge_lost", state.turn, target=accused))
        state.pending_draw = state.challenge.cost
        accept(state)
    else:
        state.events_since_copy.append(event("challenge_won", state.turn, target=accused))
        state.decision = "turn"
        collect(state, accused)


def collect(state: State, seat: int) -> None:
    """Make the seat draw all that is pending."""
    count, state.pending_draw, state.challenge = state.pending_draw, 0, None
    dealer.draw_penalty(state, seat, count)


def spin_roulette(state: State) -> None:
    """The seat on turn turns up cards until it gets the colour it named, and loses its turn."""
    seat = state.turn
    dealer.draw_until(state, seat, state.color, face_up=True)
    _lose_the_turn(state, seat)


def _lose_the_turn(state: State, seat: int) -> None:
    if seat in state.order.seats:  # If it was knocked out, the turn has moved on already.
        state.skip_turn()
