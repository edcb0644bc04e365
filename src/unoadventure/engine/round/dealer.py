"""Moving cards from the piles to the hands, and what happens when they run out."""

from unoadventure import ColorEnum
from unoadventure.engine.catalog import Face
from unoadventure.engine.events import event
from unoadventure.engine.round import ending
from unoadventure.engine.round.shuffling import shuffle
from unoadventure.engine.round.state import State


def cards_to_draw(state: State) -> int:
    """Count the draw pile and the discards that could refill it."""
    return len(state.draw_pile) + len(state.discards) - 1


def most_to_draw(state: State, seat: int) -> int:
    """A seat stops drawing when the cards run out, or at the card that knocks it out."""
    available, limit = cards_to_draw(state), state.rules.hand_limit
    return min(available, limit - len(state.hands[seat])) if limit else available


def draw_card(state: State, seat: int) -> Face:
    """Give the seat one card. There must be one to draw."""
    if not state.draw_pile:
        _reshuffle(state)
    face = state.draw_pile.pop()
    state.hands[seat].append(face)
    return face


def draw_penalty(state: State, seat: int, count: int) -> None:
    """Give the seat that many cards. If the piles run out first, the rest is dropped."""
    count = min(count, most_to_draw(state, seat))
    for _ in range(count):
        draw_card(state, seat)
    _settle(state, seat, count)


def draw_until(state: State, seat: int, color: ColorEnum | None) -> None:
    """Give the seat cards until one has the colour, or none is left."""
    count, most = 0, most_to_draw(state, seat)
    while count < most:
        count += 1
        if draw_card(state, seat).color == color:
            break
    _settle(state, seat, count)


def _settle(state: State, seat: int, drawn: int) -> None:
    if drawn:
        state.events.append(event("penalty", seat, drawn))
        if state.rules.hand_limit and ending.is_at_the_limit(state, seat):
            ending.knock_out(state, seat)


def _reshuffle(state: State) -> None:
    state.draw_pile, state.discards = state.discards[:-1], state.discards[-1:]
    state.shuffle_key = shuffle(state.draw_pile, state.shuffle_key)
    state.events.append(event("reshuffle", None, len(state.draw_pile)))
