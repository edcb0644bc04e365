"""The first card on the discard pile, and what it does."""

from itertools import chain

from unoadventure import ColorEnum, UnoException
from unoadventure.engine.cards.facts import STANDARD_CARDS
from unoadventure.engine.catalog import Face, census_of
from unoadventure.engine.events import event
from unoadventure.engine.round import penalties
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import Rules


def check_enough_cards(cards: int, players: int, rules: Rules) -> None:
    needed = players * rules.hand_size + (0 if rules.opening == "yellow_zero" else 1)
    if cards < needed:
        raise UnoException(
            f"the deck is too small to deal: {players} players with {rules.hand_size} cards each"
            f" need {needed} cards, and it has {cards}"
        )


def open_round(state: State) -> None:
    """Start the discard pile of a round that has just been dealt."""
    if state.rules.opening == "yellow_zero":
        extra = state.rules._catalog.face(STANDARD_CARDS["0", ColorEnum.ColorYellow])
        state.census = census_of(chain([extra], state.draw_pile, *state.hands))
        _put_down(state, extra)
    elif state.rules.opening == "ignore" or _only_drawing_wilds(state.draw_pile):
        _put_down(state, _turn_up(state))
    else:
        while (face := _turn_up(state)).is_drawing_wild:
            state.draw_pile.insert(0, face)
        _put_down(state, face)
        _act(state, face)


def _only_drawing_wilds(pile: list[Face]) -> bool:
    return pile[-1].is_drawing_wild and all(face.is_drawing_wild for face in pile)


def _turn_up(state: State) -> Face:
    face = state.draw_pile.pop()
    state.events.append(face.turn_up_event)
    return face


def _put_down(state: State, face: Face) -> None:
    state.discards.append(face)
    state.set_color(face.color)


def _act(state: State, face: Face) -> None:
    """Nobody played this card, so it starts no stack, swap or jump-in."""
    if face.color is None:
        state.decision = "color"
    elif face.draws:
        state.pending_draw = face.draws
        penalties.accept(state)
    elif face.value == "Skip":
        state.skip_turn()
    elif face.value == "Reverse":
        state.direction = -1
        state.events.append(event("reverse", None))
        state.end_turn()
