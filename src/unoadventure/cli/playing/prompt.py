"""The prompt, and the commands that work at every one."""

from collections.abc import Callable, Iterable, Sequence

from unoadventure._common.text import counted
from unoadventure.cli.playing import rulebook
from unoadventure.cli.playing.game_or_match import game_of
from unoadventure.cli.playing.hints import hint_for, reason_for
from unoadventure.cli.playing.roster import Roster
from unoadventure.cli.playing.saving import Saver
from unoadventure.cli.playing.screen import results, story, table
from unoadventure.cli.terminal.console import Console, Quit, Span, words
from unoadventure.engine import Game, Match, View, points_of

_COMMANDS = "table, hint, undo, rules, scores, history, save FILE, help, quit"


class UndoWanted(Exception):
    """Someone has typed `undo`: the person in `seat` or, if that is `None`, whoever moved last."""

    def __init__(self, seat: int | None) -> None:
        self.seat = seat


class Prompt:
    def __init__(
        self, console: Console, record: Game | Match, roster: Roster, saver: Saver
    ) -> None:
        self._console = console
        self._record = record
        self._roster = roster
        self._saver = saver

    def ask(
        self,
        text: str,
        view: View | None = None,
        *,
        notes: Sequence[str] = (),
        is_an_answer: Callable[[str], bool] | None = None,
    ) -> str:
        """Return the first answer that is no command. Without a `view`, all are asked together.

        `notes` are repeated under the table. `is_an_answer` claims a word before any command can,
        for a player may be called Q.
        """
        while True:
            answer = self._console.ask(text)
            if is_an_answer is not None and is_an_answer(answer):
                return answer
            command, *rest = answer.split(maxsplit=1) or [""]
            match command.lower(), rest:
                case "table" | "hand" | "cards" | "look", []:
                    self._table(view, notes)
                case "help" | "?", _:
                    self._help()
                    self._point_to_the_table(view)
                case "rules", []:
                    self._rules()
                    self._point_to_the_table(view)
                case "history", []:
                    history = game_of(self._record).history
                    story.show_events(self._console, history, self._roster.names)
                    self._point_to_the_table(view)
                case "scores" | "score", []:
                    self._scores(view)
                case "hint", []:
                    self._hint(view)
                case "undo", []:
                    raise UndoWanted(None if view is None else view.seat)
                case "save", _:
                    self._saver.save("".join(rest))
                case "q", []:
                    raise Quit
                case _:
                    return answer

    def _table(self, view: View | None, notes: Sequence[str]) -> None:
        game, names = game_of(self._record), self._roster.names
        if game.outcome is not None:
            results.show_hands(self._console, game, names)
        elif view is None:
            table.show_table(self._console, game.view(None), names)
        else:
            table.show_table(self._console, view, names, self._roster.whose(view.seat, "Your"))
        for line in notes:
            self._console.say(line)

    def _point_to_the_table(self, view: View | None) -> None:
        if view is not None and self._console.is_interactive:
            self._console.say("To see your hand again, type 'table'.")

    def _help(self) -> None:
        game = game_of(self._record)
        self._explain("Cards", rulebook.cards_in(game))
        self._explain("Moves", rulebook.moves_in(game))
        self._console.show([Span("At any time:", "bold"), *words(_COMMANDS)], indent=2)

    def _explain(self, heading: str, entries: Iterable[rulebook.Entry]) -> None:
        meanings = dict(entries)
        width = max(map(len, meanings)) + 3
        self._console.say(heading, "bold")
        for typed, meaning in meanings.items():
            self._console.show([Span(f"  {typed}".ljust(width)), *words(meaning)], width + 1)

    def _rules(self) -> None:
        game = game_of(self._record)
        self._console.say(f"Rules: {rulebook.name_of(game.rules)}.", "bold")
        for sentence in rulebook.rules_of(game):
            self._console.show([Span("-"), *words(sentence)], indent=2)

    def _scores(self, view: View | None) -> None:
        if isinstance(self._record, Match):
            results.show_scores(self._console, self._record, self._roster.names)
        else:
            self._console.say("This is a single round, so there are no scores until it ends.")
        if view is not None:
            points = counted(sum(map(points_of, view.hand)), "point")
            self._console.say(f"Your hand would give the winner {points}.")

    def _hint(self, view: View | None) -> None:
        if view is None:
            self._console.say("A hint comes only when it is your move.")
        else:
            move = hint_for(view, self._roster)
            self._console.say(f"Hint: {move}")
            self._console.say(f"Why: {reason_for(move, view, self._roster)}.")
