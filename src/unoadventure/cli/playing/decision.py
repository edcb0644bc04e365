"""One decision of a person: putting it in plain words, and getting from the answer to a move."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from unoadventure import UnoException
from unoadventure._common.checks import quoted
from unoadventure._common.text import color_name, counted
from unoadventure.cli.playing.prompt import Prompt
from unoadventure.cli.playing.roster import is_a_name_of, seat_named
from unoadventure.cli.playing.shorthand import COLORS, choices, read_move
from unoadventure.cli.terminal.console import Console, Span
from unoadventure.engine import (
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    View,
    format_card,
    parse_move,
)

_SWAP = re.compile(r"\bswap\s+(?:with\s+)?", re.IGNORECASE)
_COLOR_PROMPT = f"Which colour: {COLORS}?"


class _Back(Exception):
    """The person wants to choose another card."""


class Decision:
    """One decision of the person whose view this is."""

    def __init__(self, console: Console, prompt: Prompt, view: View, names: Sequence[str]) -> None:
        self._console = console
        self._prompt = prompt
        self._view = view
        self._names = names
        self._briefing = _briefing_for(view, names)
        self._has_called = False

    def make(self, game: Game, prompt: str) -> None:
        """Ask for a move until one is legal, and make it."""
        for line in self._briefing.lines:
            self._console.say(line)
        while True:
            try:
                move = self._completed(self._read(self._ask(prompt, self._briefing.forced)))
                called = replace(move, uno=True)
                is_a_call = self._has_called and called in self._view.legal_moves
                game.apply(called if is_a_call else move, seat=self._view.seat)
            except _Back:
                continue
            except (IllegalMoveError, NotationError) as error:
                self._console.say(error.describe(self._names))
            except UnoException as error:
                self._console.say(str(error))
            else:
                return

    def _read(self, answer: str) -> Move:
        yes, no = self._briefing.yes, self._briefing.no
        meanings = {"y": yes, "yes": yes, "n": no, "no": no}
        if self._view.decision != "color" and answer.lower() in meanings:
            if (move := meanings[answer.lower()]) is None:
                raise UnoException("Type the move that you want to make.")
            return move
        card, *target = _SWAP.split(answer, maxsplit=1)
        if target and not target[0][:1].isdigit():
            move = read_move(card, self._view)
            return self._with_target(move, target[0], self._view.others)
        return read_move(answer, self._view)

    def _completed(self, move: Move) -> Move:
        """Ask for a colour or a seat that the move lacks, if its card can be played at all."""
        ways = [w for w in self._view.legal_moves if w.kind == "play" and w.card == move.card]
        if move.color is None and any(way.color is not None for way in ways):
            move = self._insist(_COLOR_PROMPT, lambda text: self._with_color(move, text))
        targets = sorted({way.target for way in ways if way.target is not None})
        if move.target is not None or not targets:
            return move
        for seat in targets:
            cards = counted(self._view.hand_sizes[seat], "card")
            self._console.write([Span(f"  {seat}: {self._names[seat]} ({cards})")])
        return self._insist(
            "Swap hands with whom?",
            lambda text: self._with_target(move, text, targets),
            self._names[targets[0]] if len(targets) == 1 else None,
            targets,
        )

    def _with_color(self, move: Move, text: str) -> Move:
        """Read a colour, or the whole move again, as a hint gives it."""
        with suppress(NotationError):
            answer = parse_move(self._without_call(text), self._view.rules)
            if answer.color is not None and answer.card in (None, move.card):
                return replace(move, color=answer.color)
        raise UnoException(f"{quoted(text)} is not a colour")

    def _with_target(self, move: Move, text: str, seats: Sequence[int]) -> Move:
        """Read a name or a number, or the whole move again."""
        name = _SWAP.split(self._without_call(text))[-1]
        return replace(move, target=seat_named(name, self._names, seats))

    def _without_call(self, text: str) -> str:
        """Take note of an UNO call that comes with other words, and return those."""
        rest = [word for word in text.split() if not _is_a_call(word)] or text.split()
        self._has_called |= rest != text.split()
        return " ".join(rest)

    def _insist(
        self,
        prompt: str,
        read: Callable[[str], Move],
        default: str | None = None,
        seats: Sequence[int] = (),
    ) -> Move:
        while (answer := self._ask(prompt, default, seats)).lower() != "back":
            try:
                return read(answer)
            except UnoException as error:
                self._console.say(f"{error} (or type 'back')")
        raise _Back

    def _ask(self, prompt: str, default: str | None, seats: Sequence[int] = ()) -> str:
        # A script must spell out its moves, so that a stray empty line does nothing.
        default = default if self._console.is_interactive else None
        prompt = f"{prompt} (Enter: {default})" if default else prompt
        is_a_name = is_a_name_of(seats, self._names)
        while True:
            answer = (
                self._prompt.ask(
                    prompt, self._view, notes=self._briefing.lines, is_an_answer=is_a_name
                )
                or default
            )
            if answer and not (_is_a_call(answer) and self._accepts_an_early_call()):
                return answer

    def _accepts_an_early_call(self) -> bool:
        """Keep a lone `uno` for the card that follows, unless it is a move in itself."""
        moves = self._view.legal_moves
        if not self._view.rules.uno_penalty:
            self._console.say("UNO! Under these rules, a missed call costs nothing.")
            return True
        if any(move.uno for move in moves) and not any(move.kind == "uno" for move in moves):
            self._console.say("UNO! The call goes with your card.")
            self._has_called = True
            return True
        return False


def _is_a_call(text: str) -> bool:
    return text.lower().rstrip("!, ") == "uno"


class Briefing(NamedTuple):
    """What to say before the prompt, and what "yes", "no" and Enter stand for, if anything."""

    lines: list[str]
    yes: Move | None
    no: Move | None
    forced: str | None


def _briefing_for(view: View, names: Sequence[str]) -> Briefing:
    moves = view.legal_moves
    kinds = {move.kind for move in moves}
    cards = list(dict.fromkeys(format_card(move.card) for move in moves if move.card is not None))
    card = cards[0] if cards else ""

    lines = []
    if "catch" in kinds and view.last_player is not None:
        lines.append(f"{names[view.last_player]} did not call UNO. Catch them? Type 'catch'.")
    if "uno" in kinds:
        lines.append("You have not called UNO. Type 'uno' before you are caught.")
    if view.decision == "penalty":
        lines += _penalty_lines(view, names, cards)
    elif view.decision == "drawn_card":
        keep = ", or 'pass' to keep it" if "pass" in kinds else ""
        lines.append(f"You drew {card}. Type '{card}' to play it{keep}.")
    elif view.decision == "color":
        lines.append(f"{_why_a_color(view)}: {COLORS}.")
    elif view.decision == "interrupt":
        if card:
            lines.append(f"You hold {card} too. Jump in out of turn? Type '{card}'.")
        lines.append("Type 'pass' to let the chance go.")
    elif not cards:
        lines.append(f"You have nothing to play, so type '{moves[-1]}'.")
    if last_but_one := next((move.card for move in moves if move.uno), None):
        example = f"{format_card(last_but_one)} uno"
        lines.append(f"Call UNO with a play that leaves you one card, as in '{example}'.")

    return Briefing(lines, _meaning_of_yes(view), _meaning_of_no(view), _forced(view, cards))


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
        lines.append(f"Or stack a card to pass it on: type {choices(stackable)}.")
    if (challenge := view.open_challenge) is not None:
        color = challenge.color_before
        held = "a card that forbade it" if color is None else f"a {color_name(color)} card"
        lines.append(
            f"Or type 'challenge' if you think that {names[challenge.accused]} held {held}."
            f" If so they draw {owed}; if not, you draw {challenge.cost}."
        )
    return lines


def _why_a_color(view: View) -> str:
    if view.pending_roulette:
        return "Roulette! You draw until you get the colour that you name"
    return "The opening card is a wild, so you name the colour"
