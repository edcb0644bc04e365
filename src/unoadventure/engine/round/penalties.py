"""Cards that make the next seat draw: lawful wilds, the challenge, and stacking."""

from unoadventure import ColorEnum
from unoadventure.engine.catalog import Face
from unoadventure.engine.events import event
from unoadventure.engine.round import dealer
from unoadventure.engine.round.state import OpenChallenge, State

LOST_CHALLENGE_EXTRA = 2


def is_lawful(hand: list[Face], color: ColorEnum | None) -> bool:
    """A drawing wild is lawful from a hand with no card of the colour in force."""
    return color is None or color not in [face.color for face in hand]


def _is_lawful_now(state: State) -> bool:
    onto_a_stack = state.pending_draw > 0
    return onto_a_stack or is_lawful(state.hands[state.turn], state.color)


def bars_drawing_wilds(state: State) -> bool:
    """Under "strict" an unlawful wild may not even be played."""
    return state.rules.wild_draw_four == "strict" and not _is_lawful_now(state)


def stackable(state: State) -> list[Face]:
    """Stacking: the seat that faces a penalty may answer with any card of the same value."""
    if not state.rules.stacking:
        return []
    return [face for face in state.hands[state.turn] if face.value == state.discards[-1].value]


def judge(state: State) -> None:
    """Note what a challenge would find, before a drawing wild changes the colour or any hand."""
    if state.rules.wild_draw_four == "challenge" and not state.pending_draw:
        state.challenge = OpenChallenge(state.turn, state.color, len(state.hands[state.turn]))
        state.wild_was_lawful = _is_lawful_now(state)
    else:
        state.challenge = None


def impose(state: State, count: int) -> None:
    """Add to what the seat on turn owes. It is asked if the rules give it a choice."""
    state.pending_draw += count
    if state.rules.stacking or state.challenge:
        state.decision = "penalty"
    else:
        accept(state)


def accept(state: State) -> None:
    """The seat on turn draws the whole total and loses its turn."""
    collect(state, state.turn)
    state.skip_turn()


def challenge(state: State) -> None:
    assert state.challenge is not None
    accused = state.challenge.accused
    if state.wild_was_lawful:
        state.events.append(event("challenge_lost", state.turn, target=accused))
        state.pending_draw += LOST_CHALLENGE_EXTRA
        accept(state)
    else:
        state.events.append(event("challenge_won", state.turn, target=accused))
        collect(state, accused)
        state.decision = "turn"


def collect(state: State, seat: int) -> None:
    """Make the seat draw all that is pending."""
    dealer.draw_penalty(state, seat, state.pending_draw)
    state.pending_draw = 0
    state.challenge = None
