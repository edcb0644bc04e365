"""Moving cards from the piles to the hands, and what happens when they run out."""

from unoadventure.engine.catalog import Face
from unoadventure.engine.events import event
from unoadventure.engine.round.shuffling import shuffle
from unoadventure.engine.round.state import State


def can_draw(state: State) -> bool:
    return bool(state.draw_pile) or len(state.discards) > 1


def draw_card(state: State, seat: int) -> Face:
    """Give the seat one card. There must be one to draw."""
    if not state.draw_pile:
        _reshuffle(state)
    face = state.draw_pile.pop()
    state.hands[seat].append(face)
    return face


def draw_penalty(state: State, seat: int, count: int) -> None:
    """Give the seat that many cards. What cannot be found is dropped."""
    drawn = 0
    while drawn < count and can_draw(state):
        draw_card(state, seat)
        drawn += 1
    if drawn:
        state.events.append(event("penalty", seat, drawn))


def _reshuffle(state: State) -> None:
    state.draw_pile, state.discards = state.discards[:-1], state.discards[-1:]
    state.shuffle_key = shuffle(state.draw_pile, state.shuffle_key)
    state.events.append(event("reshuffle", None, len(state.draw_pile)))
