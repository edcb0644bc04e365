"""Which moves are legal. `Game.apply` accepts what is listed here.

Whether a card fits on the top card is `fits`, in cards/facts.py.
"""

from collections.abc import Container

from unoadventure.engine.catalog import Face
from unoadventure.engine.moves import CHALLENGE, COLOR_MOVES, DRAW, PASS, UNO, Move
from unoadventure.engine.round import dealer, interruptions, penalties
from unoadventure.engine.round.state import State


def refresh(state: State) -> None:
    """Work out the legal moves of the seat on turn, once for each decision."""
    seat, decision = state.turn, state.decision
    if decision == "turn":
        moves = _plays(state, seat, state.fitting)
        if not moves:
            moves = (DRAW,) if dealer.cards_to_draw(state) else (PASS,)
        elif state.rules.voluntary_draw and dealer.cards_to_draw(state):
            moves += (DRAW,)
    elif decision == "drawn_card":
        moves = plays_of_drawn_card(state)
        if state.rules.drawn_card == "may_play" or not moves:
            moves += (PASS,)
    elif decision == "penalty":
        moves = _plays(state, seat, penalties.stackable(state))
        moves += (DRAW, CHALLENGE) if state.challenge else (DRAW,)
    else:
        moves = COLOR_MOVES if decision == "color" else ()
    state.legal_moves = interruptions.calls(state, seat) + moves if state.uno_forgotten else moves


def moves_off_turn(state: State, seat: int) -> tuple[Move, ...]:
    if not interruptions.are_open_to(state, seat):
        return ()
    moves = interruptions.calls(state, seat) + _plays(state, seat, interruptions.jump_ins(state))
    return (*moves, PASS) if moves else ()


def next_to_ask(state: State) -> int:
    """Return the first seat after the last player that can catch or jump in off turn."""
    player = state.last_player
    if player is not None and (state.uno_forgotten or state.rules.jump_in):
        for seat in (*state.order.others[player], player):
            moves = () if seat == state.turn else moves_off_turn(state, seat)
            if any(move is not UNO and move is not PASS for move in moves):
                return seat
    return state.turn


def plays_of_drawn_card(state: State) -> tuple[Move, ...]:
    face = state.hands[state.turn][-1]
    return _ways_to_play(state, state.turn, face) if face in state.fitting else ()


def cards_left_after(hand: list[Face], face: Face) -> int:
    if face.discards_color:
        return sum(other.color != face.color for other in hand)
    return len(hand) - 1


def _plays(state: State, seat: int, wanted: Container[Face]) -> tuple[Move, ...]:
    """Return every way for the seat to play one of the wanted cards, in hand order."""
    hand = state.hands[seat]
    moves: tuple[Move, ...] = ()
    seen: tuple[Face, ...] = ()
    for face in hand:
        if face in wanted and face not in seen:
            seen += (face,)
            if face.is_plain and len(hand) > 2:  # Only a shortcut.
                moves += face.plays
            else:
                moves += _ways_to_play(state, seat, face)
    return moves


def _ways_to_play(state: State, seat: int, face: Face) -> tuple[Move, ...]:
    if face.is_drawing_wild and penalties.bars_drawing_wilds(state):
        return ()
    cards_left = cards_left_after(state.hands[seat], face)
    if not cards_left:
        return face.plays if may_be_last(face, state.rules.last_card) else ()
    with_uno = cards_left == 1 and state.rules.uno_penalty > 0
    if face.needs_target:
        return face.plays_with[tuple(sorted(state.order.others[seat])), with_uno]
    return face.plays_with[(), True] if with_uno else face.plays


def may_be_last(face: Face, last_card: str) -> bool:
    if last_card == "number":
        return face.is_number
    return last_card == "any" or face.color is not None
