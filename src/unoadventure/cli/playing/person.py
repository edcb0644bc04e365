"""The person at the keyboard: asking until they have made a move."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from unoadventure import UnoException
from unoadventure._common.text import counted
from unoadventure.bots import strong_bot
from unoadventure.cli.playing.questions import COLOR_PROMPT, HELP, Question, question_for
from unoadventure.cli.terminal.console import Console, Span
from unoadventure.engine import Game, Move, View, parse_move


class _Back(Exception):
    """The person wants to choose another card."""


class Person:
    def __init__(self, console: Console, names: Sequence[str], save: Callable[[str], None]) -> None:
        self._console = console
        self._names = names
        self._save = save

    def move(self, game: Game, view: View) -> None:
        """Ask for a move until one is legal, and make it."""
        question = question_for(view, self._names)
        for line in question.lines:
            self._console.say(line)
        only_move = str(view.legal_moves[0]) if len(view.legal_moves) == 1 else None
        while True:
            try:
                move = self._read(self._ask("Your move", view, only_move), question, view)
                game.apply(self._completed(move, view), seat=view.seat)
            except _Back:
                continue
            except UnoException as error:
                self._console.say(str(error))
            else:
                return

    def _read(self, answer: str, question: Question, view: View) -> Move:
        meanings = {"y": question.yes, "yes": question.yes, "n": question.no, "no": question.no}
        if view.decision == "color" or answer.lower() not in meanings:
            return parse_move(re.sub(r"(?i)^uno[ !,]+(\w.*)", r"\1 uno", answer), view.rules)
        move = meanings[answer.lower()]
        if move is None:
            raise UnoException("Type the move that you want to make.")
        return move

    def _completed(self, move: Move, view: View) -> Move:
        """Ask for a colour or a seat that the move lacks, if its card can be played at all."""
        ways = [way for way in view.legal_moves if way.kind == "play" and way.card == move.card]
        if ways and move.color is None:
            move = self._insist(COLOR_PROMPT, view, lambda text: _with_color(move, text, view))
        targets = sorted({way.target for way in ways if way.target is not None})
        if targets and move.target is None:
            for seat in targets:
                cards = counted(view.hand_sizes[seat], "card")
                self._console.say(f"  {seat}: {self._names[seat]} ({cards})")
            only_name = self._names[targets[0]] if len(targets) == 1 else None
            return self._insist(
                "Swap hands with whom?",
                view,
                lambda text: replace(move, target=self._seat_named(text, targets)),
                only_name,
            )
        return move

    def _seat_named(self, text: str, seats: Sequence[int]) -> int:
        wanted = "".join(re.sub(r".*\bswap (\d).*", r"\1", text.casefold()).split())
        names = {seat: "".join(self._names[seat].casefold().split()) for seat in seats}
        exact = [seat for seat in seats if wanted in (str(seat), names[seat])]
        found = exact or [seat for seat in seats if names[seat].startswith(wanted)]
        if len(found) != 1:
            raise UnoException(f"{text!r} does not pick one player: type a name or a number above")
        return found[0]

    def _insist(
        self, prompt: str, view: View, read: Callable[[str], Move], default: str | None = None
    ) -> Move:
        while (answer := self._ask(prompt, view, default)).lower() != "back":
            try:
                return read(answer)
            except UnoException as error:
                self._console.say(f"{error} (or type 'back')")
        raise _Back

    def _ask(self, prompt: str, view: View, default: str | None) -> str:
        """Return the first answer that is not one of the commands, which work at every prompt."""
        # A script must spell out its moves, so that a stray empty line does nothing.
        default = default if self._console.is_interactive else None
        while True:
            answer = self._console.ask(f"{prompt} (Enter: {default})" if default else prompt)
            command, *rest = answer.split(maxsplit=1) or [""]
            match command.lower(), rest:
                case "", []:
                    if default:
                        return default
                case "help" | "?", _:
                    for line in HELP.splitlines():
                        self._console.write([Span(line)])
                case "hint", []:
                    # With randomness of its own, so that asking does not change the game.
                    self._console.say(f"Hint: {strong_bot(view, random.Random(0))}")
                case "save", []:
                    self._console.say("Name a file, as in 'save game.json'.")
                case "save", [path]:
                    self._save(path.strip("\"'"))
                case _:
                    return answer


def _with_color(move: Move, text: str, view: View) -> Move:
    """Read a colour, with or without a call; or the whole move again, as a hint gives it."""
    text, calls = re.subn(r"(?i)\s*uno!*$", "", text)
    answer = parse_move(text, view.rules)
    if answer.color is None or answer.card not in (None, move.card):
        raise UnoException(f"{text!r} is not a colour: choose Rz, Gz, Yz or Bz")
    return replace(move, color=answer.color, uno=move.uno or calls > 0)
