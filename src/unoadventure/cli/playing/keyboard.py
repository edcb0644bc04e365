"""Several people at one keyboard: whose hand is on the screen, and passing it on.

Asking one person whether they want to jump in would tell the others that they hold the card. So
nobody is asked off turn. All are invited together, at moments that depend on no hidden card.
"""

from unoadventure import UnoException
from unoadventure.cli.playing.narrator import Narrator
from unoadventure.cli.playing.prompt import Prompt
from unoadventure.cli.playing.roster import Roster, is_a_name_of, name_key
from unoadventure.cli.playing.screen.cards import code_of
from unoadventure.cli.terminal.console import Console, words
from unoadventure.engine import Game, color_of


class SharedKeyboard:
    def __init__(
        self, console: Console, prompt: Prompt, narrator: Narrator, game: Game, roster: Roster
    ) -> None:
        self._console = console
        self._prompt = prompt
        self._narrator = narrator
        self._game = game
        self._names = roster.names
        self._people = roster.people
        self._holder: int | None = None

    def put_away(self) -> None:
        """Take any hand off the screen, and bring back what the terminal showed before."""
        self._give_to(None)
        self._console.restore()

    def _give_to(self, seat: int | None) -> None:
        if seat != self._holder and self._console.is_typed:
            self._console.conceal()
            self._narrator.start_again()
        self._holder = seat

    def is_with(self, seat: int) -> bool:
        """Tell whether this person's hand may be shown. A script has no keyboard to wait for."""
        return self._holder == seat or not self._console.is_typed

    def pass_on(self) -> None:
        """Wait for the person on turn to take the keyboard."""
        self._ask_everyone([])

    def invite_interruptions(self) -> int | None:
        """Just after a play, let any person catch or jump in. Return one who wants to jump in."""
        game, moves = self._game, self._game.move_stack
        if game.outcome is not None or not moves or moves[-1].kind != "play":
            return None
        waiting = [seat for seat in self._people if seat in game.seats and seat != game.turn]
        may_jump_in = game.rules.jump_in and color_of(game.top) is not None
        may_catch = any(self._has(seat, "catch") for seat in waiting)
        if not (waiting and (may_jump_in or may_catch)):
            return None
        return self._ask_everyone(waiting if may_jump_in else [], has_offers=True)

    def _ask_everyone(self, jumpers: list[int], *, has_offers: bool = False) -> int | None:
        self._give_to(None)
        turn = self._game.turn
        takes_over = turn in self._people and self._console.is_typed
        prompt = (
            f"{self._names[turn]}, take the keyboard and press Enter"
            if takes_over
            else "Press Enter to go on"
        )
        self._invite(jumpers, has_offers)
        while answer := self._prompt.ask(prompt, is_an_answer=is_a_name_of(jumpers, self._names)):
            try:
                if (jumper := self._read(answer, jumpers)) is not None:
                    self._give_to(jumper)
                    return jumper
            except UnoException as error:
                self._console.say(str(error))
            if self._game.outcome is not None or self._game.turn != turn:
                return None  # A catch has knocked someone out.
        self._give_to(turn if takes_over else None)
        return None

    def _invite(self, jumpers: list[int], has_offers: bool) -> None:
        self._narrator.tell_news()
        self._console.say()
        if has_offers and any(self._has(seat, "catch") for seat in self._people):
            self._console.say("There was no UNO call. Anyone else may type 'catch'.")
        if jumpers:
            start, end = words("To jump in with"), words("of your own, type your name.")
            self._console.show([*start, code_of(self._game.top), *end])

    def _read(self, answer: str, jumpers: list[int]) -> int | None:
        """Return the person who names themself to jump in, or make a call or a catch."""
        for seat in jumpers:
            if name_key(answer) == name_key(self._names[seat]):
                if not self._has(seat, "play"):
                    raise UnoException(f"{self._names[seat]} has no card to jump in with.")
                return seat
        kind = answer.lower().rstrip("!")
        if kind not in ("catch", "uno"):
            raise UnoException(
                "Moves wait until a hand is shown. Press Enter alone to go on, or type 'help'."
            )
        caller = next((seat for seat in self._people if self._has(seat, kind)), None)
        if caller is None:
            raise UnoException("Nobody has missed an UNO call.")
        self._game.apply(kind, seat=caller)
        self._narrator.tell_news()
        return None

    def _has(self, seat: int, kind: str) -> bool:
        return any(move.kind == kind for move in self._game.legal_moves(seat))
