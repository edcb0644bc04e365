"""Who has left a match.

Most seats leave while in play, so the round's own moves say so, and `undo` needs nothing more.
A seat can also leave after going out, or between rounds. Those late leavers are listed here.
"""

from typing import Any, NamedTuple

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.game import Game
from unoadventure.engine.records.json_text import Json, field
from unoadventure.engine.round.host_calls import HostCall
from unoadventure.engine.round.steps import LoggedStep


class LateLeaver(NamedTuple):
    seat: int
    after_moves: int


class Attendance:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._late: list[LateLeaver] = []

    def absent(self) -> tuple[int, ...]:
        """Return the seats that have left, the earliest first."""
        before = [exit.seat for exit in self._game._start.exits]
        calls = [step for step in self.steps() if isinstance(step, HostCall)]
        leaving = [call.arguments[0] for call in calls if call.kind == "leave"]
        return tuple(dict.fromkeys(before + leaving))

    def steps(self) -> list[LoggedStep]:
        """Return the round's steps, with the late leavers' among them."""
        steps = self._game._log.since(0)
        for seat, after_moves in reversed(self._standing()):
            steps.insert(after_moves, HostCall("leave", (seat,)))
        return steps

    def leave_late(self, seat: int) -> None:
        self._late = [*self._standing(), LateLeaver(seat, self._move_count())]

    def undo(self) -> None:
        late = self._standing()
        if late and late[-1].after_moves == self._move_count():
            self._late = late[:-1]
        else:
            self._game.undo()

    def forget_undone_seats(self) -> None:
        """A join is about to give the number of such a seat to someone else."""
        self._late = self._standing()

    def _standing(self) -> list[LateLeaver]:
        """`game.undo` may have taken back moves before a late leave, even that seat's join."""
        numbers_used = len(self._game._state.hands)
        return [
            LateLeaver(seat, min(after_moves, self._move_count()))
            for seat, after_moves in self._late
            if seat < numbers_used
        ]

    def _move_count(self) -> int:
        return len(self._game._log.since(0))

    def write(self) -> list[Json]:
        return [leaver._asdict() for leaver in self._standing()]

    def read(self, entries: list[Any]) -> None:
        after_moves = 0
        for entry in entries:
            if not isinstance(entry, dict):
                raise UnoException(f'"left_later" must hold objects, not {quoted(entry)}')
            seat = checks.seat_number(field(entry, "seat", int), len(self._game._state.hands))
            after_moves = checks.integer(
                "after_moves", field(entry, "after_moves", int), after_moves, self._move_count()
            )
            if seat in [leaver.seat for leaver in self._late]:
                raise UnoException(f'seat {seat} is in "left_later" twice')
            self._late.append(LateLeaver(seat, after_moves))
