"""From what a person types to a move: asking again, and for whatever the move lacks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from unoadventure import UnoException
from unoadventure._common.checks import quoted
from unoadventure._common.text import counted
from unoadventure.cli.playing.prompt import Prompt
from unoadventure.cli.playing.questions import COLOR_PROMPT, question_for
from unoadventure.cli.playing.roster import seat_named
from unoadventure.cli.terminal.console import Console, Span
from unoadventure.engine import Game, IllegalMoveError, Move, NotationError, View, parse_move

_SWAP = re.compile(r"\bswap\s+(?:with\s+)?", re.IGNORECASE)


class _Back(Exception):
    """The person wants to choose another card."""


class Decision:
    """One decision of the person whose view this is."""

    def __init__(self, console: Console, prompt: Prompt, view: View, names: Sequence[str]) -> None:
        self._console = console
        self._prompt = prompt
        self._view = view
        self._names = names
        self._question = question_for(view, names)
        self._has_called = False

    def make(self, game: Game, prompt: str) -> None:
        """Ask for a move until one is legal, and make it."""
        for line in self._question.lines:
            self._console.say(line)
        while True:
            try:
                move = self._completed(self._read(self._ask(prompt, self._question.forced)))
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
        yes, no = self._question.yes, self._question.no
        meanings = {"y": yes, "yes": yes, "n": no, "no": no}
        if self._view.decision != "color" and answer.lower() in meanings:
            if (move := meanings[answer.lower()]) is None:
                raise UnoException("Type the move that you want to make.")
            return move
        card, *target = _SWAP.split(answer, maxsplit=1)
        if target and not target[0][:1].isdigit():
            move = parse_move(card, self._view.rules)
            return self._with_target(move, target[0], self._view.others)
        return parse_move(answer, self._view.rules)

    def _completed(self, move: Move) -> Move:
        """Ask for a colour or a seat that the move lacks, if its card can be played at all."""
        ways = [w for w in self._view.legal_moves if w.kind == "play" and w.card == move.card]
        if move.color is None and any(way.color is not None for way in ways):
            move = self._insist(COLOR_PROMPT, lambda text: self._with_color(move, text))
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
        )

    def _with_color(self, move: Move, text: str) -> Move:
        """Read a colour, or the whole move again, as a hint gives it."""
        answer = parse_move(self._without_call(text), self._view.rules)
        if answer.color is None or answer.card not in (None, move.card):
            raise UnoException(f"{quoted(text)} is not a colour")
        return replace(move, color=answer.color)

    def _with_target(self, move: Move, text: str, seats: Sequence[int]) -> Move:
        """Read a name or a number, or the whole move again."""
        name = _SWAP.split(self._without_call(text))[-1]
        return replace(move, target=seat_named(name, self._names, seats))

    def _without_call(self, text: str) -> str:
        """Take note of an UNO call that comes with other words, and return those."""
        rest = [word for word in text.split() if not _is_a_call(word)] or text.split()
        self._has_called |= rest != text.split()
        return " ".join(rest)

    def _insist(self, prompt: str, read: Callable[[str], Move], default: str | None = None) -> Move:
        while (answer := self._ask(prompt, default)).lower() != "back":
            try:
                return read(answer)
            except UnoException as error:
                self._console.say(f"{error} (or type 'back')")
        raise _Back

    def _ask(self, prompt: str, default: str | None) -> str:
        # A script must spell out its moves, so that a stray empty line does nothing.
        default = default if self._console.is_interactive else None
        prompt = f"{prompt} (Enter: {default})" if default else prompt
        while True:
            answer = self._prompt.ask(prompt, self._view) or default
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
