"""Moving cards from the piles to the hands, and what happens when they run out."""

from unoadventure import ColorEnum
from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.events import Event, event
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
    if count:
        _settle(state, seat, event("penalty", seat, count))


def draw_until(state: State, seat: int, color: ColorEnum | None, *, face_up: bool = False) -> None:
    """Give the seat cards until one has the colour, or none is left."""
    drawn: list[Face] = []
    for _ in range(most_to_draw(state, seat)):
        drawn.append(draw_card(state, seat))
        if drawn[-1].color == color:
            break
    if drawn:
        shown = cards_of(drawn) if face_up else None
        _settle(state, seat, Event(kind="penalty", seat=seat, count=len(drawn), cards=shown))


def _settle(state: State, seat: int, penalty: Event) -> None:
    state.events_since_copy.append(penalty)
    if state.rules.hand_limit and ending.is_at_the_limit(state, seat):
        ending.knock_out(state, seat)


def _reshuffle(state: State) -> None:
    state.draw_pile, state.discards = state.discards[:-1], state.discards[-1:]
    state.shuffle_key = shuffle(state.draw_pile, state.shuffle_key)
    state.events_since_copy.append(event("reshuffle", None, len(state.draw_pile)))
