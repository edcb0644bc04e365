"""Which moves are legal. `Game.apply` accepts exactly what is listed here."""

from collections.abc import Container

from unoadventure.engine.catalog import Face
from unoadventure.engine.moves import CHALLENGE, COLOR_MOVES, DRAW, PASS, Move
from unoadventure.engine.round import dealer, interruptions, penalties
from unoadventure.engine.round.state import State


def moves_on_turn(state: State) -> tuple[Move, ...]:
    seat, decision = state.turn, state.decision
    if decision == "turn":
        moves = _plays(state, seat, state.fitting)
        if not moves:
            moves = (DRAW,) if dealer.can_draw(state) else (PASS,)
        elif state.rules.voluntary_draw and dealer.can_draw(state):
            moves += (DRAW,)
    elif decision == "drawn_card":
        moves = _ways_to_play(state, seat, state.hands[seat][-1])
        if state.rules.drawn_card == "may_play":
            moves += (PASS,)
    elif decision == "penalty":
        moves = _plays(state, seat, penalties.stackable(state))
        moves += (DRAW, CHALLENGE) if state.challenge else (DRAW,)
    else:
        moves = COLOR_MOVES if decision == "color" else ()
    return interruptions.calls(state, seat) + moves if state.uno_forgotten else moves


def moves_off_turn(state: State, seat: int) -> tuple[Move, ...]:
    if not interruptions.are_open_to(state, seat):
        return ()
    jump_ins = _plays(state, seat, interruptions.jump_ins(state, seat))
    moves = interruptions.calls(state, seat) + jump_ins
    return (*moves, PASS) if moves else ()


def may_play(state: State, face: Face) -> bool:
    """Tell whether the seat on turn may put this card of its own on the top card."""
    return face in state.fitting and _ways_to_play(state, state.turn, face) != ()


def _plays(state: State, seat: int, wanted: Container[Face]) -> tuple[Move, ...]:
    """Return every way for the seat to play one of the wanted cards, in hand order."""
    moves: tuple[Move, ...] = ()
    seen: tuple[Face, ...] = ()
    for face in state.hands[seat]:
        if face in wanted and face not in seen:
            seen += (face,)
            if face.is_plain and not state.rules.uno_penalty:
                moves += face.plays
            else:
                moves += _ways_to_play(state, seat, face)
    return moves


def _ways_to_play(state: State, seat: int, face: Face) -> tuple[Move, ...]:
    if face.is_drawing_wild and penalties.bars_drawing_wilds(state):
        return ()
    cards_left = len(state.hands[seat]) - 1
    with_uno = cards_left == 1 and state.rules.uno_penalty > 0
    if face.needs_target and cards_left:
        return face.plays_with(tuple(sorted(state.seats_after(seat))), with_uno)
    return face.plays_with((), with_uno) if with_uno else face.plays
