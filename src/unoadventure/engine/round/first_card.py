"""The first card on the discard pile, and what it does. The rule is called `opening`."""

from itertools import chain

from unoadventure import ColorEnum
from unoadventure.engine.cards.standard import PORT_CARDS
from unoadventure.engine.catalog import Face, census_of
from unoadventure.engine.round import penalties
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import Rules


def open_round(state: State) -> None:
    """Start the discard pile of a round that has just been dealt."""
    opening, pile = state.rules.opening, state.draw_pile
    if extra := extra_cards(state.rules):
        state.census = census_of(chain(extra, pile, *state.hands))
        _put_down(state, *extra)
    elif opening == "act" and not _only_drawing_wilds(pile):
        while (face := _turn_up(state)).is_drawing_wild:
            pile.insert(0, face)
        _put_down(state, face)
        _act(state, face)
    else:
        _put_down(state, _turn_up(state))
        if opening == "number" and any(face.is_number for face in pile):
            while not state.discards[-1].is_number:
                _put_down(state, _turn_up(state))


def extra_cards(rules: Rules) -> list[Face]:
    """Under "yellow_zero" the first card does not come from the deck."""
    if rules.opening != "yellow_zero":
        return []
    return [rules._catalog.face(PORT_CARDS["0", ColorEnum.ColorYellow])]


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
    elif face.effect is not None and face.is_standard:
        face.effect(_NobodysTable(state))


class _NobodysTable:
    """The verbs of a `Table`, for a card with no player. They act on the seat that would start."""

    others = ()

    def __init__(self, state: State) -> None:
        self._state = state

    def skip(self) -> None:
        self._state.skip_turn()

    def reverse(self) -> None:
        self._state.turn_direction(None)
        self._state.end_turn()
