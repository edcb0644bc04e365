"""Putting each kind of decision to a person in plain words."""

from collections.abc import Sequence
from typing import NamedTuple

from unoadventure._common.text import counted
from unoadventure.engine import Move, View, format_card
from unoadventure.engine.notation.words import COLOR_NAMES

COLOR_PROMPT = "Which colour? Rz, Gz, Yz or Bz"

HELP = """\
Cards:     R5 is a red 5; the colours are R, G, Y and B. Gb is a Skip, Br a
           Reverse, Yp a Draw Two, Cx a Wild and P+ a Wild Draw Four.
           P2, P6 and P8 are wilds that make the next player draw that many.
           Those in [brackets] can be played now.
Moves:     a card, as 'R5', 'red 5', 'green skip' or 'wild blue'; or 'draw'.
           When offered: 'pass', 'challenge', 'catch', 'uno'.
Any time:  'help', 'hint', 'save FILE', 'quit'."""


class Question(NamedTuple):
    """What to say before the prompt, and the moves that "yes" and "no" stand for, if any."""

    lines: list[str]
    yes: Move | None = None
    no: Move | None = None


def question_for(view: View, names: Sequence[str]) -> Question:
    moves = view.legal_moves
    kinds = {move.kind for move in moves}
    play = next((move for move in moves if move.card is not None), None)
    card = "" if play is None or play.card is None else format_card(play.card)

    lines = []
    if "catch" in kinds:
        lines.append(f"{_last_player(view, names)} did not call UNO. Catch them? Type 'catch'.")
    if "uno" in kinds:
        lines.append("You have not called UNO. Type 'uno' before you are caught.")
    if view.decision == "penalty":
        lines += _penalty_lines(view, names, card)
    elif view.decision == "drawn_card":
        keep = ", or 'pass' to keep it" if "pass" in kinds else ""
        lines.append(f"You drew {card}. Type '{card}' to play it{keep}.")
    elif view.decision == "color":
        lines.append("The opening card is a Wild, so you name the colour: Rz, Gz, Yz or Bz.")
    elif view.decision == "interrupt":
        if card:
            lines.append(f"You hold {card} too. Jump in out of turn? Type '{card}'.")
        lines.append("Type 'pass' to let the chance go.")
    elif play is None:
        lines.append(f"You have nothing to play, so type '{moves[-1]}'.")
    if play is not None and play.uno:
        lines.append(f"This leaves you one card, so call UNO with it, as in '{card} uno'.")

    return Question(lines, _meaning_of_yes(view), _meaning_of_no(view))


def _meaning_of_yes(view: View) -> Move | None:
    """Take what is offered: a catch or a call if there is one, or else the only offer."""
    first = view.legal_moves[0]
    if first.kind in ("catch", "uno"):
        return first
    offers = {move.card or move.kind for move in view.legal_moves} - {"draw", "pass"}
    if view.decision == "turn" or len(offers) != 1:
        return None
    if first.card is None:
        return next(move for move in view.legal_moves if move.kind in offers)
    return Move(kind="play", card=first.card, uno=first.uno)  # A colour or seat is asked next.


def _meaning_of_no(view: View) -> Move | None:
    if view.decision == "turn":
        return None
    return next((move for move in view.legal_moves if move.kind in ("draw", "pass")), None)


def _penalty_lines(view: View, names: Sequence[str], stackable: str) -> list[str]:
    owed = view.pending_draw
    lines = [f"You face a penalty of {counted(owed, 'card')}. Type 'draw' to take it."]
    if stackable:
        lines.append(f"Or stack a card of the same value to pass it on: type '{stackable}'.")
    if (challenge := view.open_challenge) is not None:
        accused, color = challenge.accused, challenge.color_before
        held = "a card that forbade it" if color is None else f"a {COLOR_NAMES[color]} card"
        lines.append(
            f"Or type 'challenge' if you think that {names[accused]} held {held}."
            f" If so they draw {owed}; if not, you draw {challenge.cost}."
        )
    return lines


def _last_player(view: View, names: Sequence[str]) -> str:
    play = next(event for event in reversed(view.history) if event.kind == "play")
    return names[play.seat or 0]
