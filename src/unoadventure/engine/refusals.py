"""Accepting a move or a host's call, or else saying why it is refused.

What is legal is decided in round/legal_moves.py. An explanation sees only the mover's own view, so
it cannot give away another seat's cards.
"""

from dataclasses import replace

from unoadventure import Card, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure._common.text import listed
from unoadventure.engine.cards.facts import fits, format_card, is_wild
from unoadventure.engine.cards.spellings import COLOR_CODES, COLOR_NAMES
from unoadventure.engine.errors import IllegalMoveError, mention, mention_by_number, refusal
from unoadventure.engine.moves import UNO, Move
from unoadventure.engine.notation import Names, parse_move
from unoadventure.engine.round import host_calls, interruptions, legal_moves, penalties
from unoadventure.engine.round.host_calls import HostCall
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import deck_of
from unoadventure.engine.view import View

_ANY_COLOR = ", ".join(COLOR_CODES.values())
_NOT_NOW = {
    "pass": "you may pass only on a card just drawn, or with nothing to play or draw",
    "challenge": "there is no wild that you may challenge",
    "catch": "there is nobody whom you may catch for a missed UNO call",
    "uno": "you have no call to make now (it goes with the play that leaves you one card)",
    "color": "a colour is named together with a wild",
}
_NEEDLESS = {"uno": "you cannot be caught now", "catch": "it comes too late"}


def legal_version(
    state: State, seat: int, move: Move | str, names: Names | None
) -> tuple[Move, Move]:
    """Return the legal move that this one, or this text, stands for. Or else raise.

    It comes twice, as it is to be made and as it is to be recorded. Only a call may differ.
    """
    legal = state.legal_moves if seat == state.turn else legal_moves.off_turn(state, seat)
    if isinstance(move, str):
        move = parse_move(move, state.rules, names=names, legal_moves=legal)
        targets = [way.target for way in legal if way.target is not None and way.card == move.card]
        if move.target is None and len(set(targets)) == 1:  # There is only one opponent.
            move = replace(move, target=targets[0])
    elif not isinstance(move, Move):
        raise refusal(f"{quoted(move)} is not a move: pass a Move, or its text", "unreadable")
    if move.uno and not state.rules.uno_penalty and _leaves_one_card(state, seat, move):
        # These rules list no call, but a correct one is welcome.
        _, play = legal_version(state, seat, replace(move, uno=False), names)
        return replace(play, uno=True), play

    for candidate in legal:
        if candidate == move:
            return candidate, candidate
    may_call_early = seat == state.turn and any(_leaves_one_card(state, seat, way) for way in legal)
    if move == UNO and may_call_early:
        return UNO, UNO
    if state.outcome is not None:
        raise refusal(f"{move} is not allowed, because the round is over", "round_over")
    if seat in state.order.seats and move in interruptions.calls(state, seat):  # So it is true.
        raise refusal(f"{move} is not allowed, because you have passed: wait for the next play")
    if seat in state.order.seats and interruptions.is_needless(state, seat, move):
        cause = _NEEDLESS[move.kind] if state.rules.uno_penalty else "these rules need no UNO call"
        raise refusal(f"{move} is not needed, because {cause}", "needless_call")
    raise _explained(View(state, seat), move)


def checked_seat(seat: object, numbers_used: int) -> int:
    try:
        return checks.seat_number(seat, numbers_used)
    except UnoException as error:
        raise refusal(str(error)) from None


def checked_call(state: State, kind: str, arguments: tuple[int, ...]) -> HostCall:
    seat = [checked_seat(seat, len(state.hands)) for seat in arguments[:1]]
    try:
        count = [checks.integer("count", count, 1) for count in arguments[1:]]
    except UnoException as error:
        raise refusal(str(error)) from None
    call = HostCall(kind, (*seat, *count))
    host_calls.check(state, call)
    return call


def _leaves_one_card(state: State, seat: int, move: Move) -> bool:
    hand = state.hands[seat]
    return move.kind == "play" and any(
        face.card == move.card and legal_moves.cards_left_after(hand, face) == 1 for face in hand
    )


def _explained(view: View, move: Move) -> IllegalMoveError:
    """Say what was refused, why, and what would do."""
    if view.seat not in view.seats:
        return refusal(f"{move} is not allowed, because {mention(view.seat)} is not in play")
    if move.kind == "play" and (card := move.card) is not None:
        if card not in view.hand:
            wording = f"{format_card(card)} is not in your hand: {_advice(view)}"
            return refusal(wording, "not_in_hand")
        if ways := [legal for legal in view.legal_moves if legal.card == card]:
            return _wrong_way(view, move, card, ways)
        if _is_a_barred_last_card(view, card):
            return _barred_last_card(view, card)
        if view.decision == "turn":
            return _misfit(view, card)
    cause, reason = _cause(view, move)
    return refusal(f"{move} is not allowed, because {cause}: {_advice(view)}", reason)


def _wrong_way(view: View, move: Move, card: Card, ways: list[Move]) -> IllegalMoveError:
    """The card may be played, but not like this."""
    colors, targets = [way.color for way in ways], dict.fromkeys(way.target for way in ways)
    if move.color in colors and move.target in targets:
        gets_one_card = move.target is not None and view.hand_sizes[move.target] == 1
        is_honest = gets_one_card and view.rules.kind_of(card).swaps_hands
        problem, reason = "takes no UNO call here", "needless_call" if is_honest else "false_call"
    elif move.color in colors and None in targets:
        problem, reason = "names no seat here", "other"
    elif move.color in colors:
        seats = [mention_by_number(seat) for seat in targets if seat is not None]
        problem, reason = f"must name another seat ({', '.join(seats)})", "needs_target"
    elif None in colors:
        problem, reason = "leaves the colour to the next seat", "other"
    elif is_wild(card):
        problem, reason = f"needs a colour ({_ANY_COLOR})", "needs_color"
    else:
        problem, reason = "cannot change the colour", "other"
    closest = max(ways, key=lambda way: (way.color == move.color, way.target == move.target))
    wording = f"{move} is not allowed, because {format_card(card)} {problem}: try {closest}"
    return refusal(wording, reason)


def _is_a_barred_last_card(view: View, card: Card) -> bool:
    """Tell whether the `last_card` rule stands in the way of a card that would go here."""
    rules, catalog = view.rules, deck_of(view.rules).catalog
    face = catalog.face(card)
    if view.seat != view.turn:
        would_go = rules.jump_in and card == view.top
    elif view.decision == "penalty":
        deflects = rules.deflect and penalties.turns_away(face, view.color)
        would_go = deflects or (rules.stacking and face.draws > 0)
    else:
        would_go = view.decision in ("turn", "drawn_card") and fits(card, view.top, view.color)
    is_last = legal_moves.cards_left_after(catalog.faces(view.hand), face) == 0
    return would_go and is_last and not legal_moves.may_be_last(face, rules)


def _barred_last_card(view: View, card: Card) -> IllegalMoveError:
    rule = "only on a number" if view.rules.last_card == "number" else "on anything but a wild"
    cause = f"you may go out {rule}"
    return refusal(f"{format_card(card)} cannot empty your hand, because {cause}: {_advice(view)}")


def _misfit(view: View, card: Card) -> IllegalMoveError:
    assert view.color is not None, "with no colour in force, every card fits"
    played, color = format_card(card), COLOR_NAMES[view.color]
    if is_wild(card):
        return refusal(f"{played} is not allowed while you hold a {color} card: {_advice(view)}")
    top = format_card(view.top) + (f" ({color})" if is_wild(view.top) else "")
    return refusal(f"{played} does not match {top}: {_advice(view)}", "does_not_fit")


def _cause(view: View, move: Move) -> tuple[str, str]:
    """Return why this is not the moment for the move: in words, and as a `reason`."""
    as_an_answer = "does_not_fit" if move.kind == "play" else "other"
    if move.kind not in ("draw", *_NOT_NOW) and move.card is None:
        return "it is no move of UNO", "other"
    if any(legal.kind == move.kind != "play" for legal in view.legal_moves):
        return "it is not written that way", "other"
    if move.kind in ("catch", "uno"):
        return _NOT_NOW[move.kind], "false_call"
    if view.seat != view.turn:
        return f"it is {mention(view.turn)}'s turn", "not_your_turn"
    if view.decision == "color":
        card = "roulette" if view.pending_roulette else "opening wild"
        return f"the {card} needs its colour first", "needs_color"
    if view.decision == "drawn_card":
        must = "must" if view.rules.drawn_card == "must_play" else "alone may"
        return f"you have drawn a card, which {must} be played", "other"
    if view.decision == "another":
        return f"you have laid {format_card(view.top)}", as_an_answer
    if view.decision == "penalty" and move.kind == "challenge":
        return "this card cannot be challenged", "other"
    if view.decision == "penalty" and view.color and _would_deflect_in_its_own_color(view, move):
        color = COLOR_NAMES[view.color]
        return f"it has the wrong colour to deflect the penalty, which takes {color}", as_an_answer
    if view.decision == "penalty":
        return f"you face a penalty of +{view.pending_draw}", as_an_answer
    if move.kind != "draw":
        return _NOT_NOW.get(move.kind, "it is no move of UNO"), "other"
    if view.draw_pile_size == 0 and len(view.discard_pile) == 1:
        return "there is nothing left to draw", "other"
    return "these rules let you draw only when you cannot play", "other"


def _would_deflect_in_its_own_color(view: View, move: Move) -> bool:
    if not view.rules.deflect or move.card is None or is_wild(move.card):
        return False
    face = deck_of(view.rules).catalog.face(move.card)
    return penalties.turns_away(face, face.color)


def _advice(view: View) -> str:
    """Say what would do. It comes from the legal moves alone, so it is always true."""
    if view.decision == "color":
        return f"name one of {_ANY_COLOR}"
    cards = [format_card(card) for card in view.playable_cards]
    plays = [f"play {listed(cards, 'or')}"] if cards else []
    others = [str(move) for move in view.legal_moves if move.card is None]
    return ", or ".join(plays + others) or "wait for your turn"
