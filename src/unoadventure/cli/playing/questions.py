"""Putting each kind of decision to a person in plain words."""

from collections.abc import Sequence
from typing import NamedTuple

from unoadventure._common.text import color_name, counted
from unoadventure.engine import Move, View, format_card

COLOR_PROMPT = "Which colour? Rz, Gz, Yz or Bz"


class Question(NamedTuple):
    """What to say before the prompt, and what "yes", "no" and Enter stand for, if anything."""

    lines: list[str]
    yes: Move | None
    no: Move | None
    forced: str | None


def question_for(view: View, names: Sequence[str]) -> Question:
    moves = view.legal_moves
    kinds = {move.kind for move in moves}
    cards = list(dict.fromkeys(format_card(move.card) for move in moves if move.card is not None))
    card = cards[0] if cards else ""

    lines = []
    if "catch" in kinds:
        lines.append(f"{_last_player(view, names)} did not call UNO. Catch them? Type 'catch'.")
    if "uno" in kinds:
        lines.append("You have not called UNO. Type 'uno' before you are caught.")
    if view.decision == "penalty":
        lines += _penalty_lines(view, names, cards)
    elif view.decision == "drawn_card":
        keep = ", or 'pass' to keep it" if "pass" in kinds else ""
        lines.append(f"You drew {card}. Type '{card}' to play it{keep}.")
    elif view.decision == "color":
        lines.append(f"{_why_a_color(view)}: Rz, Gz, Yz or Bz.")
    elif view.decision == "interrupt":
        if card:
            lines.append(f"You hold {card} too. Jump in out of turn? Type '{card}'.")
        lines.append("Type 'pass' to let the chance go.")
    elif not cards:
        lines.append(f"You have nothing to play, so type '{moves[-1]}'.")
    if last_but_one := next((move.card for move in moves if move.uno), None):
        example = f"{format_card(last_but_one)} uno"
        lines.append(f"Call UNO with a play that leaves you one card, as in '{example}'.")

    return Question(lines, _meaning_of_yes(view), _meaning_of_no(view), _forced(view, cards))


def _forced(view: View, cards: Sequence[str]) -> str | None:
    """Return the only move, or the only card if all that is left to choose is asked next."""
    moves = view.legal_moves
    if len(moves) == 1:
        return str(moves[0])
    has_no_other_choice = all(move.kind == "play" and not move.uno for move in moves)
    return cards[0] if len(cards) == 1 and has_no_other_choice else None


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


def _penalty_lines(view: View, names: Sequence[str], stackable: Sequence[str]) -> list[str]:
    owed = view.pending_draw
    lines = [f"You face a penalty of {counted(owed, 'card')}. Type 'draw' to take it."]
    if stackable:
        choices = " or ".join(f"'{card}'" for card in stackable)
        lines.append(f"Or stack a card to pass it on: type {choices}.")
    if (challenge := view.open_challenge) is not None:
        color = challenge.color_before
        held = "a card that forbade it" if color is None else f"a {color_name(color)} card"
        lines.append(
            f"Or type 'challenge' if you think that {names[challenge.accused]} held {held}."
            f" If so they draw {owed}; if not, you draw {challenge.cost}."
        )
    return lines


def _why_a_color(view: View) -> str:
    if any(event.kind == "play" for event in view.history):
        return "Roulette! You draw until you get the colour that you name"
    return "The opening card is a wild, so you name the colour"


def _last_player(view: View, names: Sequence[str]) -> str:
    play = next(event for event in reversed(view.history) if event.kind == "play")
    return names[play.seat or 0]
