"""Accepting a move or a host's call, or else saying why it is refused."""

from dataclasses import replace

from unoadventure import Card, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import color_of, fits, format_card, is_wild, kind_of
from unoadventure.engine.errors import IllegalMoveError, mention, mention_by_number, refusal
from unoadventure.engine.moves import Move
from unoadventure.engine.notation.read_moves import parse_move
from unoadventure.engine.notation.spellings import COLOR_CODES, COLOR_NAMES
from unoadventure.engine.round import host_calls, legal_moves
from unoadventure.engine.round.host_calls import HostCall
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import deck_of
from unoadventure.engine.view import View


def accepted(state: State, seat: int, move: Move | str) -> Move:
    """Return the legal move that equals this one, or that this text means."""
    if isinstance(move, str):
        move = parse_move(move, state.rules)
    elif not isinstance(move, Move):
        raise IllegalMoveError(f"{quoted(move)} is not a move: pass a Move, or its text")
    if move.uno and not state.rules.uno_penalty and _leaves_one_card(state, seat, move):
        move = replace(move, uno=False)  # These rules need no call, but a correct one is welcome.

    listed = state.legal_moves if seat == state.turn else legal_moves.off_turn(state, seat)
    for legal in listed:
        if legal == move:
            return legal
    if state.outcome is not None:
        raise IllegalMoveError(f"{move} is not allowed, because the round is over")
    raise refusal(explain(View(state, seat), move))


def checked_seat(state: State, seat: int) -> int:
    try:
        return checks.seat_number(seat, len(state.hands))
    except UnoException as error:
        raise IllegalMoveError(str(error)) from None


def checked_call(state: State, kind: str, arguments: tuple[int, ...]) -> HostCall:
    seat = [checked_seat(state, seat) for seat in arguments[:1]]
    try:
        count = [checks.integer("count", count, 1) for count in arguments[1:]]
    except UnoException as error:
        raise IllegalMoveError(str(error)) from None
    call = HostCall(kind, (*seat, *count))
    host_calls.check(state, call)
    return call


def _leaves_one_card(state: State, seat: int, move: Move) -> bool:
    hand = state.hands[seat]
    return move.kind == "play" and any(
        face.card == move.card and legal_moves.cards_left_after(hand, face) == 1 for face in hand
    )


_ANY_COLOR = ", ".join(COLOR_CODES.values())
_NOT_NOW = {
    "pass": "you may pass only on a card just drawn, or with nothing to play or draw",
    "challenge": "there is no wild that you may challenge",
    "catch": "there is nobody whom you may catch for a missed UNO call",
    "uno": "you have no call to make now (it goes with the play that leaves you one card)",
    "color": "a colour is named together with a wild",
}


def explain(view: View, move: Move) -> str:
    """Say what was refused, why, and what would do. The wording may `mention` seats."""
    if view.seat not in view.seats:
        return f"{move} is not allowed, because {mention(view.seat)} is not in play"
    if move.kind == "play" and move.card is not None:
        if move.card not in view.hand:
            return f"{format_card(move.card)} is not in your hand: {_advice(view)}"
        if ways := [legal for legal in view.legal_moves if legal.card == move.card]:
            return _explain_details(move, move.card, ways)
        if _is_a_barred_last_card(view, move.card):
            return _explain_last_card(view, move.card)
        if view.decision == "turn":
            return _explain_misfit(view, move.card)
    or_draw = view.decision == "turn" and {"play", "draw"} <= {m.kind for m in view.legal_moves}
    advice = _advice(view) + (", or draw" if or_draw else "")
    return f"{move} is not allowed, because {_reason(view, move)}: {advice}"


def _explain_details(move: Move, card: Card, ways: list[Move]) -> str:
    """The card may be played, but not like this."""
    targets = dict.fromkeys(way.target for way in ways)
    if move.color not in [way.color for way in ways]:
        problem = f"needs a colour ({_ANY_COLOR})" if is_wild(card) else "cannot change the colour"
        if ways[0].color is None:
            problem = "leaves the colour to the next seat"
    elif move.target in targets:
        problem = "takes no UNO call here"
    elif None in targets:
        problem = "names no seat here"
    else:
        seats = [mention_by_number(seat) for seat in targets if seat is not None]
        problem = f"needs another seat to name ({', '.join(seats)})"
    closest = max(ways, key=lambda way: (way.color == move.color, way.target == move.target))
    return f"{move} is not allowed, because {format_card(card)} {problem}: try {closest}"


def _is_a_barred_last_card(view: View, card: Card) -> bool:
    """Tell whether the `last_card` rule stands in the way of a card that would go here."""
    face = deck_of(view.rules).catalog.face(card)
    if view.seat != view.turn:
        would_go = view.rules.jump_in and card == view.top
    elif view.decision == "penalty":
        is_deflecting = face.kind.skips or face.kind.reverses
        would_go = (view.rules.stacking and face.draws > 0) or (
            view.rules.deflect and is_deflecting
        )
    else:
        would_go = view.decision != "color" and fits(card, view.top, view.color)
    is_last = legal_moves.cards_left_after(view._hand, face) == 0
    return would_go and is_last and not legal_moves.may_be_last(face, view.rules)


def _explain_last_card(view: View, card: Card) -> str:
    rule = "only on a number" if view.rules.last_card == "number" else "on anything but a wild"
    others = " or ".join(map(str, view.legal_moves)) or "wait for your turn"
    return f"{format_card(card)} cannot empty your hand, because you may go out {rule}: {others}"


def _explain_misfit(view: View, card: Card) -> str:
    assert view.color is not None, "with no colour in force, every card fits"
    if color_of(card) is None:
        color = COLOR_NAMES[view.color]
        return (
            f"{format_card(card)} is not allowed while you hold a {color} card: play that instead"
        )
    named = f" ({COLOR_NAMES[view.color]})" if is_wild(view.top) else ""
    return f"{format_card(card)} does not match {format_card(view.top)}{named}: {_advice(view)}"


def _reason(view: View, move: Move) -> str:
    if move.kind not in ("draw", *_NOT_NOW) and move.card is None:
        return "it is no move of UNO"
    if any(legal.kind == move.kind != "play" for legal in view.legal_moves):
        return "it is not written that way"
    if move.kind in ("catch", "uno"):
        return _NOT_NOW[move.kind]
    if view.seat != view.turn:
        return f"it is {mention(view.turn)}'s turn"
    if view.decision == "color":
        card = "roulette" if view.pending_roulette else "opening wild"
        return f"the {card} needs its colour first"
    if view.decision == "drawn_card":
        must = "must" if view.rules.drawn_card == "must_play" else "alone may"
        return f"you have drawn a card, which {must} be played"
    if view.decision == "another":
        return f"you have laid {format_card(view.top)}"
    if view.decision == "penalty":
        if move.kind == "challenge":
            return "this card cannot be challenged"
        return f"you face a penalty of +{view.pending_draw}"
    if move.kind != "draw":
        return _NOT_NOW.get(move.kind, "it is no move of UNO")
    if view.draw_pile_size == 0 and len(view.discard_pile) == 1:
        return "there is nothing left to draw"
    return "these rules let you draw only when you cannot play"


def _advice(view: View) -> str:
    """Say what would do."""
    kinds = list(dict.fromkeys(legal.kind for legal in view.legal_moves))
    if view.decision == "turn":
        fallback = "" if "play" in kinds else f"; you have none to play, so {kinds[-1]}"
        return f"play {_what_fits(view)}{fallback}"
    wording = {
        "color": f"name one of {_ANY_COLOR}",
        "play": {
            "drawn_card": "play the card you drew",
            "another": f"lay {_playable(view)}",
            "penalty": f"answer with {_playable(view)}",
        }.get(view.decision or "", f"jump in with {format_card(view.top)}"),
    }
    return " or ".join(wording.get(kind, kind) for kind in kinds) or "wait for your turn"


def _what_fits(view: View) -> str:
    if view.color is None:
        return "any card"
    same_value = "" if is_wild(view.top) else f", {_a(view.top)}"
    return f"a {COLOR_NAMES[view.color]} card{same_value} or a wild"


def _playable(view: View) -> str:
    cards = [format_card(move.card) for move in view.legal_moves if move.card is not None]
    return " or ".join(dict.fromkeys(cards))


def _a(card: Card) -> str:
    title = kind_of(card).title
    return f"{'an' if title[0] in '8AEIOU' else 'a'} {title}"
