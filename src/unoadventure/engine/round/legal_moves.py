"""Which moves are legal. `Game.apply` accepts what is listed here.

Whether a card fits on the top card is `fits`, in cards/facts.py.
"""

from unoadventure._common import checks
from unoadventure.engine.catalog import Face, census_of
from unoadventure.engine.moves import CATCH, CHALLENGE, COLOR_MOVES, DRAW, PASS, UNO, Move
from unoadventure.engine.round import dealer, interruptions, penalties
from unoadventure.engine.round.setup import extra_cards
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import CLASSIC, Rules, checked_rules


def refresh(state: State) -> None:
    """Work out the legal moves of the seat on turn, once for each decision."""
    if state.decision == "turn":
        hand, fitting = state.hands[state.turn], state.fitting
        moves: tuple[Move, ...] = ()
        seen: tuple[Face, ...] = ()
        for face in hand:
            if fitting[face.rank] and face not in seen:
                seen += (face,)
                if face.is_plain and (not state.rules._minds_the_last_cards or len(hand) > 2):
                    moves += face.plays  # Only a shortcut.
                else:
                    moves += _ways_to_play(state, state.turn, face)
        if not moves:
            moves = (DRAW,) if state.draw_pile or dealer.cards_to_draw(state) else (PASS,)
        elif state.rules.voluntary_draw and dealer.cards_to_draw(state):
            moves += (DRAW,)
    else:
        moves = _answers(state)
    if state.uno_forgotten:
        moves = interruptions.calls(state, state.turn) + moves
    state.legal_moves = moves


def _answers(state: State) -> tuple[Move, ...]:
    """Return the moves for any decision but an ordinary turn."""
    if state.decision == "drawn_card":
        plays = plays_of(state, state.hands[state.turn][-1])
        return plays if plays and state.rules.drawn_card == "must_play" else (*plays, PASS)
    if state.decision == "penalty":
        plays = _plays(state, state.turn, penalties.stackable(state))
        return (*plays, DRAW, CHALLENGE) if state.challenge else (*plays, DRAW)
    return () if state.decision is None else COLOR_MOVES


def moves_off_turn(state: State, seat: int) -> tuple[Move, ...]:
    if not interruptions.are_open_to(state, seat):
        return ()
    jump_ins = _plays(state, seat, interruptions.jump_ins(state, seat))
    moves = interruptions.calls(state, seat) + jump_ins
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


def plays_of(state: State, drawn: Face) -> tuple[Move, ...]:
    """Return the ways for the seat on turn to play the card that it has just drawn."""
    if not state.fitting[drawn.rank]:
        return ()
    if drawn.is_plain and not state.rules._minds_the_last_cards:
        return drawn.plays  # Only a shortcut.
    return _ways_to_play(state, state.turn, drawn)


def cards_left_after(hand: list[Face], face: Face) -> int:
    if face.discards_color:
        return sum(other.color != face.color for other in hand)
    return len(hand) - 1


def _plays(state: State, seat: int, faces: list[Face]) -> tuple[Move, ...]:
    moves: tuple[Move, ...] = ()
    for face in dict.fromkeys(faces):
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


def possible_moves(players: int, rules: Rules = CLASSIC) -> tuple[Move, ...]:
    """Return every move that could be legal in a deal to that many seats. Some never will be."""
    seats, rules = tuple(range(checks.player_count(players))), checked_rules(rules)
    with_uno = rules.uno_penalty > 0
    plays: list[Move] = []
    for face in census_of([*rules._census, *extra_cards(rules)]):
        plays += face.plays_with[(), with_uno]  # A last card names no seat.
        if face.needs_target:
            plays += face.plays_with[seats, with_uno]
    return (*plays, *COLOR_MOVES, DRAW, PASS, CHALLENGE, CATCH, UNO)
