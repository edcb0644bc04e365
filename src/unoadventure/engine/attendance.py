"""Who is present in a match, and whether there is room for one more.

Most seats leave while in play, so the round's own moves say who has left. A seat can also leave
after going out, or between rounds. Those late leavers are listed here.
"""

from typing import Any, NamedTuple

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.errors import refusal
from unoadventure.engine.game import Game
from unoadventure.engine.records.json_text import Json, field
from unoadventure.engine.round import setup
from unoadventure.engine.round.host_calls import HostCall
from unoadventure.engine.round.turns import LoggedStep


class LateLeaver(NamedTuple):
    seat: int
    after_moves: int


class Attendance:
    def __init__(self, game: Game) -> None:
        self._game, game._watcher = game, self
        self._late: list[LateLeaver] = []

    def present(self) -> tuple[int, ...]:
        absent = self.absent()
        return tuple(seat for seat in range(len(self._game._state.hands)) if seat not in absent)

    def absent(self) -> tuple[int, ...]:
        """Return the seats that have left, the earliest first."""
        before = [exit.seat for exit in self._game._start.exits]
        calls = [step for _, step, _ in self.steps() if isinstance(step, HostCall)]
        return (*before, *(call.arguments[0] for call in calls if call.kind == "leave"))

    def steps(self) -> list[LoggedStep]:
        """Return the round's steps, with the late leavers' among them."""
        steps = self._game._log.since(0)
        for seat, after_moves in reversed(self._late):
            steps.insert(after_moves, (None, HostCall("leave", (seat,)), False))
        return steps

    def leave_late(self, seat: int) -> None:
        self._late.append(LateLeaver(seat, self._move_count()))

    def undo(self) -> None:
        if self._late and self._late[-1].after_moves == self._move_count():
            self._late.pop()
        else:
            self._game.undo()

    def before_join(self) -> None:
        try:
            self._check_next_deal(len(self.present()) + 1)
        except UnoException as error:
            raise refusal(f"nobody can join, because of the next round: {error}") from None

    def after_undo(self) -> None:
        """A late leaver that is in play again is back in the match too."""
        self._late = [
            LateLeaver(seat, min(after_moves, self._move_count()))
            for seat, after_moves in self._late
            if _can_leave_late(self._game, seat)
        ]

    def _check_next_deal(self, players: int) -> None:
        rules = self._game.rules
        setup.check_enough_cards(len(rules.deck), checks.player_count(players), rules)

    def _move_count(self) -> int:
        return len(self._game._log.since(0))

    def write(self) -> list[Json]:
        return [leaver._asdict() for leaver in self._late]

    def read(self, entries: list[Any]) -> None:
        """Take the late leavers from a record, and check that the match could have come to this."""
        after_moves, games = 0, enumerate(self._game.replay())
        moves_made, game = next(games)
        for entry in entries:
            if not isinstance(entry, dict):
                raise UnoException(f'"left_later" must hold objects, not {quoted(entry)}')
            seat, written = field(entry, "seat", int), field(entry, "after_moves", int)
            after_moves = checks.integer("after_moves", written, after_moves, self._move_count())
            while moves_made < after_moves:
                moves_made, game = next(games)
            if not _can_leave_late(game, seat) or seat in self.absent():
                raise UnoException(f"seat {quoted(seat)} cannot have left after move {after_moves}")
            self._late.append(LateLeaver(seat, after_moves))
        if not self.present():
            raise UnoException("every seat has left")
        if len(self.present()) > len(self._game._start.order.seats):
            self._check_next_deal(len(self.present()))


def _can_leave_late(game: Game, seat: int) -> bool:
    return 0 <= seat < len(game.hands) and (game.outcome is not None or seat not in game.seats)
