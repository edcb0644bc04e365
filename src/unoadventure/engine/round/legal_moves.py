"""Which moves are legal. `Game.apply` accepts what is listed here.

Whether a card fits on the top card is `fits`, in cards/facts.py.
"""

from unoadventure._common import checks
from unoadventure.engine.catalog import Face, census_of
from unoadventure.engine.moves import CATCH, CHALLENGE, COLOR_MOVES, DRAW, PASS, UNO, Move
from unoadventure.engine.round import dealer, interruptions, penalties, setup
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import CLASSIC, Rules, deck_of


def refresh(state: State) -> None:
    """List the moves of the seat on turn. That is done once for each decision."""
    if state.decision == "turn":
        hand, fitting = state.hands[state.turn], state.fitting
        prepared = state.deck.prepared_plays[len(hand)]  # What `_prepare` has kept.
        moves: tuple[Move, ...] = ()
        seen: tuple[Face, ...] = ()
        for face in hand:
            if fitting[face.index] and face not in seen:
                seen += (face,)
                moves += prepared[face.index] or _prepare(state, face)
        if not moves:
            is_stuck = not state.draw_pile and not dealer.cards_to_draw(state)
            moves = (PASS,) if is_stuck else (DRAW,)
        elif state.rules.voluntary_draw and dealer.cards_to_draw(state):
            moves += (DRAW,)
    else:
        moves = _moves_in_reply(state)
    if state.forgetful_seat is not None:
        if state.uno_forgotten:
            moves = interruptions.calls(state, state.turn) + moves
        elif state.forgetful_seat == state.turn:
            interruptions.stop_excusing_late_calls(state)
    state.legal_moves = moves


def _moves_in_reply(state: State) -> tuple[Move, ...]:
    """Return the moves for any decision but an ordinary turn."""
    if state.decision == "drawn_card":
        plays = plays_of(state, state.hands[state.turn][-1])
        return plays if plays and state.rules.drawn_card == "must_play" else (*plays, PASS)
    if state.decision == "another":
        return (*_plays(state, state.turn, more_of_the_number(state)), PASS)
    if state.decision == "penalty":
        plays = _plays(state, state.turn, penalties.answers(state))
        return (*plays, DRAW, CHALLENGE) if state.challenge else (*plays, DRAW)
    return () if state.decision is None else COLOR_MOVES


def off_turn(state: State, seat: int) -> tuple[Move, ...]:
    """Return the moves of a seat that is not on turn."""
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
            moves = () if seat == state.turn else off_turn(state, seat)
            if any(move.kind in ("catch", "play") for move in moves):
                return seat
    return state.turn


def plays_of(state: State, drawn: Face) -> tuple[Move, ...]:
    """Return the ways for the seat on turn to play the card that it has just drawn."""
    if not state.fitting[drawn.index]:
        return ()
    prepared = state.deck.prepared_plays[len(state.hands[state.turn])]
    return prepared[drawn.index] or _prepare(state, drawn)


def more_of_the_number(state: State) -> list[Face]:
    """`multi_play`: return the cards that the seat on turn may lay on the one that it has laid."""
    top, hand = state.discards[-1], state.hands[state.turn]
    if not top.kind.is_number:
        return []
    if state.rules.multi_play == "twins":
        return [face for face in hand if face is top]
    return [face for face in hand if face.kind.name == top.kind.name]


def _plays(state: State, seat: int, faces: list[Face]) -> tuple[Move, ...]:
    return tuple(move for face in dict.fromkeys(faces) for move in ways_to_play(state, seat, face))


def ways_to_play(state: State, seat: int, face: Face) -> tuple[Move, ...]:
    """Return the moves that play a card which would go here: none, if a rule bars it."""
    if face.is_drawing_wild and penalties.bars_drawing_wilds(state):
        return ()
    cards_left = cards_left_after(state.hands[seat], face)
    if cards_left == 0:
        return face.plays if may_be_last(face, state.rules) else ()
    with_uno = cards_left == 1 and state.rules.uno_penalty > 0
    if face.needs_target:
        return face.plays_with(tuple(sorted(state.order.others[seat])), with_uno)
    return face.plays_with((), True) if with_uno else face.plays


def _prepare(state: State, face: Face) -> tuple[Move, ...]:
    """Apply `ways_to_play`, and keep its answer if it will always be the same.

    For most cards it depends only on the rules and the size of the hand.
    """
    plays = ways_to_play(state, state.turn, face)
    if not (face.is_drawing_wild or face.needs_target or face.discards_color):
        state.deck.prepared_plays[len(state.hands[state.turn])][face.index] = plays
    return plays


def cards_left_after(hand: list[Face], face: Face) -> int:
    if face.discards_color:
        return len([other for other in hand if other.color != face.color])
    return len(hand) - 1


def may_be_last(face: Face, rules: Rules) -> bool:
    if rules.last_card == "number":
        return face.kind.is_number
    return rules.last_card == "any" or not face.kind.wild


def possible_moves(players: int, rules: Rules = CLASSIC) -> tuple[Move, ...]:
    """Return every move that could be legal in a deal to that many seats. Some never will be."""
    seats = tuple(range(checks.player_count(players)))
    with_uno = rules.uno_penalty > 0
    plays: list[Move] = []
    for face in census_of([*deck_of(rules).census, *setup.extra_cards(rules)]):
        plays += face.plays_with((), with_uno)  # A last card names no seat.
        if face.needs_target:
            plays += face.plays_with(seats, with_uno)
    return (*plays, *COLOR_MOVES, DRAW, PASS, CHALLENGE, CATCH, UNO)
