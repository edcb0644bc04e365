"""A sitting at the table: the person in seat 0 against bots, for a round or a match."""

import random
import shlex
from collections.abc import Sequence

from unoadventure import UnoException
from unoadventure._common.limits import MAX_MOVES
from unoadventure.bots import Bot, advance
from unoadventure.cli.options.bots import own_bots_among
from unoadventure.cli.playing import saves, screen
from unoadventure.cli.playing.person import Person
from unoadventure.cli.terminal.console import Console, Quit, Span
from unoadventure.cli.terminal.signals import stopping_once
from unoadventure.engine import Game, Match

_SEAT = 0


class Host:
    def __init__(
        self, record: Game | Match, names: Sequence[str], bots: Sequence[Bot], rng: random.Random
    ) -> None:
        self._record = record
        self._names = names
        self._bots = [None, *bots]
        self._rng = rng
        self._console = Console()
        self._person = Person(self._console, names, self._save)
        self._has_unsaved_moves = False

    def play(self) -> None:
        """Play to the end. However it stops before that, the game is not lost."""
        self._console.say("UNO! Play a card in [brackets], or 'draw'. For more, type 'help'.")
        with stopping_once() as ignore_signals:
            try:
                try:
                    self._play_rounds()
                finally:
                    ignore_signals()
            except Quit:
                if self._has_unsaved_moves:
                    self._save_as_new()
            except EOFError:
                self._save_as_new()
            except BaseException:
                self._save_as_new()
                raise

    def _play_rounds(self) -> None:
        record = self._record
        if isinstance(record, Match) and record.game.outcome is None:
            screen.show_scores(self._console, record, self._names)
        while True:
            game = screen.game_of(record)
            self._play_round(game)
            self._console.say()
            screen.show_hands(self._console, game, self._names)
            screen.show_result(self._console, record, self._names)
            if isinstance(record, Game) or record.winner is not None:
                return
            record.next_round()
            self._console.say()
            self._console.say("A new round is dealt.", "bold")

    def _play_round(self, game: Game) -> None:
        told = _start_of_news(game)
        while True:
            if advance(game, self._bots, self._rng) == MAX_MOVES:
                raise UnoException(f"the bots made {MAX_MOVES:,} moves without giving you a turn")
            news = game.history[told:]
            told += len(news)
            self._console.say()
            screen.show_events(self._console, news, self._names)
            if game.outcome is not None:
                return
            view = game.view(_SEAT)
            screen.show_new_cards(self._console, view, news)
            screen.show_table(self._console, view, self._names)
            self._person.move(game, view)
            self._has_unsaved_moves = True

    def _save(self, path: str) -> None:
        try:
            saves.save(self._record, path)
        except UnoException as error:
            self._console.say(str(error))
        else:
            self._has_unsaved_moves = False
            self._console.write([Span(f"Saved to {path}")])

    def _save_as_new(self) -> None:
        record = self._record
        if (record.winner if isinstance(record, Match) else record.outcome) is None:
            path, opponents = saves.save_as_new(record), record.meta["opponents"]
            named = ["--opponents", *opponents] if own_bots_among(opponents) else []
            command = shlex.join(["unoadventure", "play", *named, "--resume", str(path)])
            self._console.write([Span(f"Saved. To go on: {command}")])


def _start_of_news(game: Game) -> int:
    """A resumed game is told from the person's last card or draw."""
    own = [
        index
        for index, event in enumerate(game.history)
        if event.seat == _SEAT and event.kind in ("play", "draw")
    ]
    return own[-1] if own else 0
