"""Rounds played until someone reaches the target score."""

from collections.abc import Container, Iterable
from itertools import islice
from typing import Any, NamedTuple, Self

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine import records
from unoadventure.engine.errors import RecordError, mention, refusal
from unoadventure.engine.game import Game
from unoadventure.engine.records import Json, blaming, field, write_step
from unoadventure.engine.refusals import checked_seat
from unoadventure.engine.round import ending, setup
from unoadventure.engine.round.host_calls import HostCall, LoggedStep
from unoadventure.engine.round.shuffling import key_from, next_key
from unoadventure.engine.round.state import turn_order
from unoadventure.engine.rules import CLASSIC, Rules, checked_rules, deck_of


class Match:
    """Rounds until a seat has `target` points. Play `game` to its end, then call `next_round`.

    `scores` gives each seat a head start. `meta` is yours: any JSON in it is kept in the record.
    """

    def __init__(
        self,
        players: int,
        rules: Rules = CLASSIC,
        *,
        target: int = 500,
        seed: int | None = None,
        scores: Iterable[int] | None = None,
    ) -> None:
        players = checks.player_count(players)
        self._target = checks.integer("target", target, 1)
        self._key = next_key(key_from(seed))
        earlier_scores = self._checked_scores([0] * players if scores is None else scores, players)
        self._deal(checked_rules(rules), 0, earlier_scores, first=0, absent=())
        self.meta: dict[str, Any] = {}

    def _checked_scores(
        self, scores: Iterable[int], players: int, absent: Container[int] = ()
    ) -> tuple[int, ...]:
        listed = list(islice(scores, players + 1)) if isinstance(scores, Iterable) else []
        if len(listed) != players or isinstance(scores, dict | set | bytes):
            raise UnoException(
                f"it takes a score for each of {players} seats, not {quoted(scores)}"
            )
        return tuple(
            checks.integer("a score", score, 0, None if seat in absent else self._target - 1)
            for seat, score in enumerate(listed)
        )

    def _deal(
        self, rules: Rules, index: int, scores: tuple[int, ...], first: int, absent: tuple[int, ...]
    ) -> None:
        # Each round has a seed of its own, however the earlier ones were played.
        key = key_from((self._key << 32) + index)
        start = setup.deal(len(scores), rules, key, None, first, absent)
        self._set_round(Game.__new__(Game)._begin(start), index, scores)

    def _set_round(self, game: Game, index: int, earlier_scores: tuple[int, ...]) -> None:
        self._game, self._round, self._earlier_scores = game, index, earlier_scores
        self._attendance = Attendance(game)

    @property
    def game(self) -> Game:
        """The current round."""
        return self._game

    @property
    def round_number(self) -> int:
        """The number of the current round, from 1."""
        return self._round + 1

    @property
    def target(self) -> int:
        """The score that wins the match."""
        return self._target

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores by seat. A round counts as soon as it ends."""
        joined = len(self._game._state.hands) - len(self._earlier_scores)
        scores, outcome = [*self._earlier_scores, *[0] * joined], self._game.outcome
        if outcome is not None:
            for seat in outcome.winners:
                scores[seat] += outcome.score
        return tuple(scores)

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that have not left the match, in rising order."""
        return self._attendance.present()

    @property
    def winner(self) -> int | None:
        """A seat that has reached the target, or is of the only team left. Until then, `None`."""
        outcome = self._game.outcome
        if outcome is None:
            return None
        seats, scores = self.seats, self.scores
        if not ending.are_one_team(seats, self._game.rules):
            seats = tuple(seat for seat in seats if scores[seat] >= self._target)
        return min(seats, key=outcome.places.index, default=None)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats of the winner's team, or none while the match goes on."""
        seat = self.winner
        return () if seat is None else ending.teammates(seat, len(self.scores), self._game.rules)

    def next_round(self) -> Game:
        """Deal the next round, which the next seat present opens, and return it."""
        game, scores = self._game, self.scores
        if game.outcome is None:
            raise UnoException("the round is not over: play match.game to its end first")
        self._refuse_if_over()
        first = turn_order(self.seats, len(scores)).next[game._start.turn]
        self._deal(game.rules, self._round + 1, scores, first, self._attendance.absent())
        game._watcher = None
        return self._game

    def _refuse_if_over(self) -> None:
        if (winner := self.winner) is not None:
            raise refusal(f"the match is over: {mention(winner)} has won")

    def leave(self, seat: int) -> None:
        """Take a seat out of this round, if it is in play, and out of every later one."""
        game = self._game
        seat = checked_seat(seat, len(game.hands))
        if game.outcome is None and seat in game.seats:
            game.leave(seat)
            return
        self._refuse_if_over()
        if seat not in self.seats:
            raise refusal(f"leave is not allowed, because {mention(seat)} has left already")
        self._attendance.leave_late(seat)

    def join(self) -> int:
        """Deal a new seat into the round being played, and return its number. It starts at 0."""
        return self._game.join()

    def penalize(self, seat: int, count: int) -> None:
        """The same as `game.penalize`."""
        self._game.penalize(seat, count)

    def end(self) -> None:
        """The same as `game.end`: it ends the round, not the match."""
        self._game.end()

    @property
    def moves(self) -> tuple[str, ...]:
        """The round's `moves`, and among them any `leave` by a seat that was not in play."""
        return tuple(map(write_step, self._attendance.steps()))

    def undo(self) -> None:
        """Take back the last of `moves`. An earlier round cannot be reopened."""
        self._attendance.undo()

    def to_json(self) -> str:
        """Return the record: the scores so far, and the current round."""
        match = {
            "target": self._target,
            "rounds_before": self._round,
            "scores_before": list(self._earlier_scores),
            "deal_key": self._key,
            "round_meta": self._game.meta,
        }
        field(match, "round_meta", dict)
        if late := self._attendance.write():
            match["left_later"] = late
        record = self._game._to_record(2 if late or not self._opens_in_rotation() else 1)
        return records.dump(
            {"format": record.pop("format"), "match": match, **record, "meta": self.meta}
        )

    def _opens_in_rotation(self) -> bool:
        """Until a seat joins or leaves, the round's number says who is first."""
        return self._game._start.turn == self._round % len(self._earlier_scores)

    @classmethod
    def from_json(cls, text: str | bytes, *, rules: Rules | None = None) -> Self:
        """Load a record, checking every move. Pass `rules` if it has cards of your own."""
        record = records.load(text)
        if "match" not in record:
            raise RecordError("the record holds a single game: use Game.from_json or load_record")
        return cls._from_record(record, rules)

    @classmethod
    def _from_record(cls, record: Json, rules: Rules | None) -> Self:
        entry, match = field(record, "match", dict), cls.__new__(cls)
        game = Game._from_record(record, rules)
        match.meta, game.meta = record["meta"], field(entry, "round_meta", dict)
        with blaming("match"):
            start = game._start
            match._target = checks.integer("target", field(entry, "target", int), 1)
            match._key = field(entry, "deal_key", int)
            index = checks.integer("rounds_before", field(entry, "rounds_before", int), 0)
            scores = field(entry, "scores_before", list)
            absent = [exit.seat for exit in start.exits]
            match._set_round(game, index, match._checked_scores(scores, len(start.hands), absent))
            if start.discards or start.census != deck_of(game.rules).census:
                raise UnoException("its round must start with a deal of the rules' deck")
            if record["format"] == 1 and not match._opens_in_rotation():
                raise UnoException(f"seat {start.turn} cannot be first in round {index + 1}")
            late = field(entry, "left_later", list) if "left_later" in entry else []
            match._attendance.read(late)
        return match

    def __repr__(self) -> str:
        return f"<Match to {self.target}: round {self.round_number}, scores {list(self.scores)}>"


def load_record(text: str | bytes, *, rules: Rules | None = None) -> Game | Match:
    """Load a record of either kind. Pass `rules` if it has cards of your own."""
    record = records.load(text)
    return (Match if "match" in record else Game)._from_record(record, rules)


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
