"""Running a game with people in it: the rounds, whose move it is, undo, and how it all ends."""

import random
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from unoadventure import UnoException
from unoadventure._common.limits import MAX_MOVES
from unoadventure.bots import Bot, advance
from unoadventure.cli.options import own_bots_among
from unoadventure.cli.playing import rulebook
from unoadventure.cli.playing.decision import Decision
from unoadventure.cli.playing.game_or_match import game_of, seat_count
from unoadventure.cli.playing.keyboard import SharedKeyboard
from unoadventure.cli.playing.narrator import Narrator
from unoadventure.cli.playing.prompt import Prompt, UndoWanted
from unoadventure.cli.playing.roster import Roster
from unoadventure.cli.playing.saving import Saver
from unoadventure.cli.playing.screen import results
from unoadventure.cli.terminal.console import Console, Quit, Span, command_line
from unoadventure.cli.terminal.signals import raise_if_stopped, stopping_once
from unoadventure.engine import Game, Match


class Host:
    def __init__(
        self,
        record: Game | Match,
        roster: Roster,
        bots: Sequence[Bot],
        rng: random.Random,
        pace: float,
        rule_options: Sequence[str],
        resumed_from: str | None,
    ) -> None:
        self._rule_options = rule_options  # What a command needs to open this game's record.
        self._record = record
        self._roster = roster
        self._pace = pace
        self._bots = [*(None for _ in roster.people), *bots]
        self._rng = rng
        # The bots' randomness at each decision of this round, so that `undo` does not change luck.
        self._luck: dict[int, tuple[Any, ...]] = {}
        self._has_shown_the_end = False
        self._console = Console()
        self._saver = Saver(self._console, record, resumed_from)
        self._seat_the_players()

    def _seat_the_players(self) -> None:
        """Fit the roster to the record, which has fewer seats once a join has been undone."""
        self._roster = self._roster.cut_to(seat_count(self._record))
        self._record.meta.update(self._roster._asdict())
        self._prompt = Prompt(self._console, self._record, self._roster, self._saver)

    def play(self) -> None:
        """Play to the end. However it stops before that, the game is not lost."""
        with stopping_once(last_act=self._save_if_unfinished) as ignore_signals:
            try:
                try:
                    self._welcome()
                    self._play_rounds()
                finally:
                    ignore_signals()
            except Quit:
                if self._saver.has_unsaved_moves:
                    self._save_if_unfinished()
                elif self._saver.last_path:
                    self._save_if_unfinished(saved_already=self._saver.last_path)
            except EOFError:
                self._save_if_unfinished()
            except BaseException:
                self._save_if_unfinished()
                raise

    def _welcome(self) -> None:
        record = self._record
        playable = "a raised card" if self._console.is_interactive else "a card in [brackets]"
        self._console.say(f"UNO! Play {playable}, or 'draw'. For more, type 'help'.")
        rules = rulebook.name_of(record.rules)
        self._console.say(f"Rules: {rules}. To read them, type 'rules'.")
        if isinstance(record, Match) and record.game.outcome is None:
            results.show_scores(self._console, record, self._roster.names)

    def _play_rounds(self) -> None:
        record = self._record
        while True:
            try:
                self._play_round(game_of(record))
                results.show_hands(self._console, game_of(record), self._roster.names)
                results.show_result(self._console, record, self._roster.names)
                if isinstance(record, Game) or record.winner is not None:
                    self._has_shown_the_end = True
                    self._offer_to_save()
                    return
                self._deal_again(record)
            except UndoWanted as wish:
                self._has_shown_the_end = False
                self._undo(wish.seat)

    def _play_round(self, game: Game) -> None:
        console, names = self._console, self._roster.names
        narrator, keyboard = Narrator(console, game, self._roster, self._pace), None
        if len(self._roster.people) > 1:
            keyboard = SharedKeyboard(console, self._prompt, narrator, game, self._roster)
        try:
            while (seat := self._next_person(game, narrator, keyboard)) is not None:
                narrator.show_seat(game.view(seat))
                prompt = "Your move" if keyboard is None else f"Your move, {names[seat]}"
                self._let_decide(game, seat, prompt)
        finally:
            if keyboard is not None:
                keyboard.put_away()
        narrator.tell_all()

    def _let_decide(self, game: Game, seat: int, prompt: str) -> None:
        moves_before = len(game.move_stack)
        self._luck[moves_before] = self._rng.getstate()
        try:
            Decision(self._console, self._prompt, game, seat, self._roster.names).make(prompt)
        finally:  # An early call is a move, even if `quit` comes next.
            self._saver.has_unsaved_moves |= len(game.move_stack) > moves_before

    def _next_person(
        self, game: Game, narrator: Narrator, keyboard: SharedKeyboard | None
    ) -> int | None:
        """Let the bots move until a person has to, or the round is over."""
        has_paused = not self._console.is_interactive
        for _ in range(MAX_MOVES):
            raise_if_stopped()
            narrator.take_note()
            if keyboard is not None and (jumper := keyboard.invite_interruptions()) is not None:
                return jumper
            if game.outcome is not None:
                return None
            if not has_paused and not any(seat in game.seats for seat in self._roster.people):
                narrator.tell_all()  # Or the bots' play would push it off the screen.
                self._wait("Only bots are left. Press Enter to see how it ends")
                has_paused = True
                narrator.hurry()
            seat = game.next_to_ask
            if self._bots[seat] is not None:
                advance(game, self._bots[: len(game.hands)], self._rng, max_moves=1)
            elif keyboard is not None and seat != game.turn:
                game.apply("pass", seat=seat)  # They have had their invitation.
            elif keyboard is not None and not keyboard.is_with(seat):
                keyboard.pass_on()
            else:
                return seat
        raise UnoException(f"the bots made {MAX_MOVES:,} moves without giving you a turn")

    def _undo(self, seat: int | None) -> None:
        """Go back to the last decision of that person, or of any."""
        game, people = game_of(self._record), self._roster.people
        decisions = [
            index
            for index, mover in _starts_of_decisions(game, is_shared=len(people) > 1)
            if mover in people and seat in (None, mover)
        ]
        if not decisions:
            self._console.say("You have made no move in this round, so there is none to undo.")
            return
        while len(game.move_stack) > decisions[-1]:  # A match may have steps that its round lacks.
            self._record.undo()
        if decisions[-1] in self._luck:
            self._rng.setstate(self._luck[decisions[-1]])
        self._saver.has_unsaved_moves = True
        self._console.say("Undone: back to the last decision.", "bold")
        for name in self._roster.names[seat_count(self._record) :]:
            self._console.say(f"{name} joined after it, and so is no longer at the table.")
        self._seat_the_players()

    def _deal_again(self, match: Match) -> None:
        self._console.say()
        self._wait("Press Enter for the next round")
        match.next_round()
        self._luck.clear()
        self._console.say(f"A new round is dealt: round {match.round_number}.", "bold")

    def _wait(self, prompt: str) -> None:
        while self._console.is_interactive and self._prompt.ask(prompt):
            self._console.say("Enter alone goes on. To stop here, type 'quit'.")

    def _offer_to_save(self) -> None:
        while self._console.is_interactive:
            prompt = "Save this game, to replay it? (yes, no or 'save FILE')"
            answer = self._prompt.ask(
                prompt, is_an_answer=lambda text: text.lower().startswith("save")
            )
            match answer.lower().split():
                case [] | ["n" | "no"]:
                    return
                case ["y" | "yes"]:
                    self._say_how("To see it again", "replay", str(self._saver.save_as_new()))
                    return
                case ["save", *_]:
                    if self._saver.save(answer[len("save") :].strip()):
                        return
                case _:
                    if answer.lower().endswith(".json") and self._saver.save(answer):
                        return

    def _save_if_unfinished(self, saved_already: str | None = None) -> None:
        self._console.restore()  # A signal may have got in the way of that.
        if not self._has_shown_the_end:
            self._seat_the_players()  # An undo may have been cut short.
            path, opponents = saved_already or self._saver.save_as_new(), self._roster.opponents
            named = ["--opponents", *opponents] if own_bots_among(opponents) else []
            self._say_how("To go on", "play", *named, "--resume", str(path))

    def _say_how(self, purpose: str, command: str, *words: str) -> None:
        line = command_line(*_program(), command, *self._rule_options, *words)
        self._console.write([Span(f"Saved. {purpose}: {line}")])


def _starts_of_decisions(game: Game, is_shared: bool) -> Iterator[tuple[int, int | None]]:
    """Yield the number and the seat of each move, unless it goes on with a run or an early call."""
    early_callers = set()
    steps = zip(game.movers, game.move_stack, game.replay(), strict=False)
    for index, (seat, move, before) in enumerate(steps):
        view = before.view(seat)
        # At a shared keyboard a pass off turn is made for the person, and would betray a card.
        is_automatic = is_shared and view.decision == "interrupt" and move.kind == "pass"
        if view.decision != "another" and seat not in early_callers and not is_automatic:
            yield index, seat
        if move.kind == "uno" and move not in view.legal_moves:
            early_callers.add(seat)
        else:
            early_callers.discard(seat)


def _program() -> list[str]:
    """Return what starts this program again. Its script is not always on the PATH."""
    is_run_as_a_module = Path(sys.argv[0]).parts[-2:] == ("unoadventure", "__main__.py")
    if not is_run_as_a_module or shutil.which("unoadventure"):
        return ["unoadventure"]
    python = Path(sys.executable)
    is_on_the_path = Path(shutil.which(python.name) or "") == python
    return [python.name if is_on_the_path else str(python), "-m", "unoadventure"]
