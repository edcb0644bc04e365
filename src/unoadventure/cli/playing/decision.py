"""One decision of a person: putting it in plain words, and getting from the answer to a move."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from unoadventure import UnoException
from unoadventure._common.checks import quoted
from unoadventure._common.text import color_name, counted
from unoadventure.cli.playing.prompt import Prompt
from unoadventure.cli.playing.roster import is_a_name_of
from unoadventure.cli.playing.shorthand import (
    COLORS,
    choices,
    is_a_call,
    read_line,
    read_target,
    without_the_call,
)
from unoadventure.cli.terminal.console import Console, Span
from unoadventure.engine import (
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    View,
    format_card,
    kind_of,
    parse_move,
)

_COLOR_PROMPT = f"Which colour: {COLORS}?"


class _Back(Exception):
    """The person wants to choose another card."""


class Decision:
    """One decision of the person in that seat."""

    def __init__(
        self, console: Console, prompt: Prompt, game: Game, seat: int, names: Sequence[str]
    ) -> None:
        self._console = console
        self._prompt = prompt
        self._game = game
        self._view = game.view(seat)
        self._names = names
        self._briefing = _briefing_for(self._view, names)
        self._calls_with_a_jump_in = False

    def make(self, prompt: str) -> None:
        """Ask for a move until one is legal, and make it."""
        for line in self._briefing.lines:
            self._console.say(line)
        while True:
            try:
                for move in self._read(self._ask(prompt, self._briefing.forced)):
                    self._apply(move)
            except _Back:
                continue
            except IllegalMoveError as error:
                self._console.say(error.describe(self._names))
            except UnoException as error:
                self._console.say(str(error))
            else:
                return

    def _read(self, answer: str) -> list[Move]:
        yes, no = self._briefing.yes, self._briefing.no
        meanings = {"y": yes, "yes": yes, "n": no, "no": no}
        if self._view.decision != "color" and answer.lower() in meanings:
            if (move := meanings[answer.lower()]) is None:
                raise UnoException("Type the move that you want to make.")
            return [move]
        return read_line(answer, self._game, self._view.seat, self._names)

    def _apply(self, move: Move) -> None:
        """Make the move, after asking for a colour or a seat that it lacks."""
        if self._calls_with_a_jump_in and move.kind == "play":
            move = replace(move, uno=True)
        try:
            # From text, the engine fills in the seat if there is only one opponent.
            self._game.apply(str(move), seat=self._view.seat)
        except IllegalMoveError as error:
            if error.reason == "needs_color" and self._view.decision != "color":
                self._apply(self._insist(_COLOR_PROMPT, lambda text: self._with_color(move, text)))
            elif error.reason == "needs_target" and move.target is None:
                self._apply(self._ask_for_a_seat(move))
            else:
                raise

    def _with_color(self, move: Move, text: str) -> Move:
        """Read a colour, or the whole move again, as a hint gives it."""
        rest, has_a_call = without_the_call(text)
        with suppress(NotationError):
            answer = parse_move(rest, self._view.rules)
            if answer.color is not None and answer.card in (None, move.card):
                return replace(move, color=answer.color, uno=move.uno or has_a_call)
        raise UnoException(f"{quoted(text)} is not a colour")

    def _ask_for_a_seat(self, move: Move) -> Move:
        seats = sorted(self._view.others)
        for seat in seats:
            cards = counted(self._view.hand_sizes[seat], "card")
            self._console.write([Span(f"  {seat}: {self._names[seat]} ({cards})")])
        swaps = move.card is not None and self._view.rules.kind_of(move.card).swaps_hands
        prompt = "Swap hands with whom?" if swaps else "Which player?"
        return self._insist(prompt, lambda text: self._with_target(move, text), seats)

    def _with_target(self, move: Move, text: str) -> Move:
        assert move.card is not None
        rest, has_a_call = without_the_call(text)
        target = read_target(rest, move.card, self._view, self._names)
        return replace(move, target=target, uno=move.uno or has_a_call)

    def _insist(self, prompt: str, read: Callable[[str], Move], seats: Sequence[int] = ()) -> Move:
        while (answer := self._ask(prompt, None, seats)).lower() != "back":
            try:
                return read(answer)
            except UnoException as error:
                self._console.say(f"{error} (or type 'back')")
        raise _Back

    def _ask(self, prompt: str, default: str | None, seats: Sequence[int] = ()) -> str:
        # A script must spell out its moves, so that a stray empty line does nothing.
        default = default if self._console.is_interactive else None
        prompt = f"{prompt} (Enter: {default})" if default else prompt
        notes, is_a_name = self._briefing.lines, is_a_name_of(seats, self._names)
        can_call_late = any(move.kind == "uno" for move in self._view.legal_moves)
        while True:
            answer = self._prompt.ask(prompt, self._view, notes=notes, is_an_answer=is_a_name)
            answer = answer or default or ""
            if is_a_call(answer) and not is_a_name(answer) and not can_call_late:
                self._console.say(self._call_early())
            elif answer:
                return answer

    def _call_early(self) -> str:
        """Call UNO for the card that is to follow, and return what to reply."""
        view = self._view
        if not view.rules.uno_penalty:
            return "UNO! Under these rules, a missed call costs nothing."
        if view.decision == "interrupt" and any(move.uno for move in view.legal_moves):
            self._calls_with_a_jump_in = True  # The engine takes an early call only on turn.
        else:
            try:
                self._game.apply("uno", seat=view.seat)
            except IllegalMoveError as error:
                return error.describe(self._names)
        return "UNO! The call goes with your card."


class Briefing(NamedTuple):
    """What to say before the prompt, and what "yes", "no" and Enter stand for, if anything."""

    lines: list[str]
    yes: Move | None
    no: Move | None
    forced: str | None


def _briefing_for(view: View, names: Sequence[str]) -> Briefing:
    moves = view.legal_moves
    kinds = {move.kind for move in moves}
    cards = [format_card(card) for card in view.playable_cards]
    card = cards[0] if cards else ""

    lines = []
    if "catch" in kinds and view.last_player is not None:
        lines.append(f"{names[view.last_player]} did not call UNO. Catch them? Type 'catch'.")
    if "uno" in kinds:
        lines.append("You have not called UNO. Type 'uno' before you are caught.")
    if view.decision == "penalty":
        lines += _penalty_lines(view, names)
    elif view.decision == "drawn_card":
        keep = ", or 'pass' to keep it" if "pass" in kinds else ""
        lines.append(f"You drew {card}. Type '{card}' to play it{keep}.")
    elif view.decision == "another":
        lines.append(f"You may lay another: {choices(cards)}. Type 'pass' to end your turn.")
    elif view.decision == "color":
        lines.append(f"{_why_a_color(view)}: {COLORS}.")
    elif view.decision == "interrupt":
        if card:
            lines.append(f"You hold {card} too. Jump in out of turn? Type '{card}'.")
        lines.append("Type 'pass' to do nothing.")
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


def _penalty_lines(view: View, names: Sequence[str]) -> list[str]:
    owed, answers = view.pending_draw, view.playable_cards
    lines = [f"You face a penalty of {counted(owed, 'card')}. Type 'draw' to take it."]
    if stackable := [format_card(card) for card in answers if kind_of(card).draws]:
        lines.append(f"Or stack a card to pass it on: type {choices(stackable)}.")
    if deflecting := [format_card(card) for card in answers if not kind_of(card).draws]:
        lines.append(f"Or deflect it, to pass it on as it is: type {choices(deflecting)}.")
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
