"""Rounds played until someone reaches the target score, and who is there to play them."""

from __future__ import annotations

import copy
from collections.abc import Container, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, Self

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine import records
from unoadventure.engine.errors import IllegalMoveError, RecordError, mention, refusal
from unoadventure.engine.game import (
    Game,
    game_from,
    move_count,
    record_of,
    replayed,
    start_of,
    state_of,
    watch,
)
from unoadventure.engine.moves import Move
from unoadventure.engine.notation import Names
from unoadventure.engine.plain_data import plain
from unoadventure.engine.records import Json, blaming, field
from unoadventure.engine.refusals import checked_seat
from unoadventure.engine.round import ending, setup
from unoadventure.engine.round.host_calls import HostCall, obstacle_to_a_new_seat
from unoadventure.engine.round.shuffling import key_from, next_key
from unoadventure.engine.round.state import turn_order
from unoadventure.engine.rules import CLASSIC, Rules, deck_of
from unoadventure.engine.view import View

_PLAIN_FIELDS = ("scores", "target", "round_number", "seats", "winner", "winners")


class Match:
    """Rounds until a seat has `target` points. Play `game` to its end, then call `next_round`.

    `scores` gives each seat a head start. `meta` is yours: any JSON in it is kept in the record.
    """

    def __init__(
        self,
        players: int,
        rules: Rules = CLASSIC,
        *,
        target: int | None = None,
        seed: int | None = None,
        scores: Iterable[int] | None = None,
    ) -> None:
        players = checks.player_count(players)
        if target is None:
            target = 1000 if rules.nearest_preset()[0] == "no_mercy" else 500  # As Mattel plays.
        self._target = checks.integer("target", target, 1)
        self._key = next_key(key_from(seed))
        earlier_scores = self._checked_scores([0] * players if scores is None else scores, players)
        self._deal(rules, 0, earlier_scores, first=0, absent=())
        self.meta: dict[str, Any] = {}

    def _checked_scores(
        self, scores: Iterable[int], players: int, absent: Container[int] = ()
    ) -> tuple[int, ...]:
        listed = list(scores)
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
        game = game_from(setup.deal(len(scores), rules, key, None, first, absent))
        self._set_round(game, index, scores)

    def _set_round(self, game: Game, index: int, earlier_scores: tuple[int, ...]) -> None:
        self._game, self._round, self._earlier_scores = game, index, earlier_scores
        self._attendance = _Attendance(game, [])

    @property
    def game(self) -> Game:
        """The current round."""
        return self._game

    @property
    def rules(self) -> Rules:
        """The rules of every round."""
        return self._game.rules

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
        joined = self._attendance.roll.numbers_used - len(self._earlier_scores)
        scores, outcome = [*self._earlier_scores, *[0] * joined], self._game.outcome
        if outcome is not None:
            for seat in outcome.winners:
                scores[seat] += outcome.score
        return tuple(scores)

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that are in the match, in rising order. The next round is dealt to them."""
        return self._attendance.roll.present

    @property
    def winner(self) -> int | None:
        """A seat that has reached the target, or is of the only team left. Until then, `None`."""
        outcome = self._game.outcome
        if outcome is None:
            return None
        seats, scores = self.seats, self.scores
        if not ending.are_one_team(seats, self.rules):
            seats = tuple(seat for seat in seats if scores[seat] >= self._target)
        best_first = (*outcome.places, *seats)  # A seat that joined after the round has no place.
        return min(seats, key=best_first.index, default=None)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats of the winner's team, or none while the match goes on."""
        seat = self.winner
        return () if seat is None else ending.teammates(seat, len(self.scores), self.rules)

    def apply(
        self, move: Move | str, *, seat: int | None = None, names: Names | None = None
    ) -> None:
        """The same as `game.apply`."""
        # Only a finished round lacks a seat of the match, and it refuses a move from anyone.
        is_newcomer = seat is not None and self._checked(seat) >= len(self._game.hands)
        self._game.apply(move, seat=None if is_newcomer else seat, names=names)

    def next_round(self) -> Game:
        """Deal the next round, which the next seat present opens, and return it."""
        game, scores = self._game, self.scores
        if game.outcome is None:
            raise refusal("the round is not over: play it to its end first")
        self._refuse_if_over()
        first = turn_order(self.seats, len(scores)).next[start_of(game).turn]
        self._deal(game.rules, self._round + 1, scores, first, self._attendance.roll.absent)
        watch(game, None)
        return self._game

    def leave(self, seat: int) -> None:
        """Take a seat out of this round, if it is in play, and out of every later one."""
        seat = self._checked(seat)
        if _is_playing(self._game, seat):
            self._game.leave(seat)
        else:
            self._call("leave", seat)

    def join(self) -> int:
        """Add a seat with no points, and return its number. It is dealt into a round under way."""
        if self._game.outcome is None:
            return self._game.join()
        self._call("join")
        return self.seats[-1]

    def rejoin(self, seat: int) -> None:
        """Take back a seat that has left, with its score. It plays from the next round on."""
        self._call("rejoin", self._checked(seat))

    def penalize(self, seat: int, count: int) -> None:
        """The same as `game.penalize`."""
        self._game.penalize(seat, count)

    def end(self) -> None:
        """The same as `game.end`: it ends the round, not the match."""
        self._game.end()

    def _call(self, kind: str, *arguments: int) -> None:
        self._refuse_if_over()
        self._attendance.call_outside_the_round(HostCall(kind, arguments))

    def _refuse_if_over(self) -> None:
        if (winner := self.winner) is not None:
            raise refusal(f"the match is over: {mention(winner)} has won")

    def _checked(self, seat: int) -> int:
        return checked_seat(seat, self._attendance.roll.numbers_used)

    @property
    def moves(self) -> tuple[str, ...]:
        """The round's `moves`, and among them the calls that changed only the match's seats."""
        moves: list[str] = []
        rounds_own, taken = iter(self._game.moves), 0
        for change in self._attendance.outside_the_round():
            moves += islice(rounds_own, change.after_moves - taken)
            moves.append(records.write_step((None, change.call, False)))
            taken = change.after_moves
        return (*moves, *rounds_own)

    def undo(self) -> None:
        """Take back the last of `moves`. An earlier round cannot be reopened."""
        self._attendance.undo()

    def copy(self) -> Self:
        """Return an independent match that goes on the same way."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        twin._game, twin.meta = self._game.copy(), copy.deepcopy(self.meta)
        twin._attendance = _Attendance(twin._game, self._attendance.changes.copy())
        return twin

    __copy__ = copy

    def view(self, seat: int | None) -> View:
        """Return the seat's view of the round. A seat that was not dealt in is a spectator."""
        if seat is not None:
            seat = checks.seat_number(seat, len(self.scores))
            if seat >= len(self._game.hands) or seat in self._attendance.at_the_deal.absent:
                seat = None
        return self._game.view(seat)

    def to_dict(self, seat: int | None = None, *, since: int = 0) -> dict[str, Any]:
        """Return that view as the round's `to_dict` does, with one more key, "match"."""
        match = {name: plain(getattr(self, name)) for name in _PLAIN_FIELDS}
        return self._game.to_dict(self.view(seat).seat, since=since) | {"match": match}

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
        record = record_of(self._game) | {"meta": self.meta, "moves": list(self.moves)}
        return records.dump({"format": records.FORMAT, "match": match} | record)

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
        start = records.read_start(record, rules)
        game = game_from(start)
        match.meta, game.meta = record["meta"], field(entry, "round_meta", dict)
        with blaming("match"):
            match._target = checks.integer("target", field(entry, "target", int), 1)
            match._key = field(entry, "deal_key", int)
            index = checks.integer("rounds_before", field(entry, "rounds_before", int), 0)
            scores = field(entry, "scores_before", list)
            absent = [exit.seat for exit in start.exits]
            match._set_round(game, index, match._checked_scores(scores, len(start.hands), absent))
            if start.discards or start.census != deck_of(game.rules).census:
                raise UnoException("its round must start with a deal of the rules' deck")
            match._replay(record, field(entry, "left_later", list) if "left_later" in entry else [])
        return match

    def _replay(self, record: Json, left_later: list[Any]) -> None:
        """Make the record's moves. Format 2 lists the seats that left outside the round apart."""
        made, state = 0, state_of(self._game)
        for entry in left_later:
            if not isinstance(entry, dict):
                raise UnoException(f'"left_later" must hold objects, not {quoted(entry)}')
            seat, after_moves = field(entry, "seat", int), field(entry, "after_moves", int)
            checks.integer("after_moves", after_moves, made, len(record["moves"]))
            records.replay(record, self, state, made, after_moves)
            made = after_moves
            try:
                self._call("leave", seat)
            except IllegalMoveError:
                raise UnoException(
                    f"seat {quoted(seat)} cannot have left after move {after_moves}"
                ) from None
        records.replay(record, self, state, made)

    def __repr__(self) -> str:
        return f"<Match to {self.target}: round {self.round_number}, scores {list(self.scores)}>"


def load_record(text: str | bytes, *, rules: Rules | None = None) -> Game | Match:
    """Load a record of either kind. Pass `rules` if it has cards of your own."""
    record = records.load(text)
    return Match._from_record(record, rules) if "match" in record else replayed(Game, record, rules)


class _Roll(NamedTuple):
    """Who is in a match."""

    numbers_used: int
    absent: tuple[int, ...]  # The earliest to leave comes first.

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.numbers_used) if seat not in self.absent)


class _Change(NamedTuple):
    """A `leave`, `join` or `rejoin`, and the roll that it led to."""

    call: HostCall
    after_moves: int  # How many moves the round had once it was made.
    is_in_the_round: bool  # Then it is the last of those.
    roll: _Roll


class _Attendance:
    """The comings and goings since the deal. It watches the round, which a host may call too."""

    def __init__(self, game: Game, changes: list[_Change]) -> None:
        start = start_of(game)
        self._game, self.changes = game, changes
        self.at_the_deal = _Roll(len(start.hands), tuple(exit.seat for exit in start.exits))
        watch(game, self)

    @property
    def roll(self) -> _Roll:
        return self.changes[-1].roll if self.changes else self.at_the_deal

    def outside_the_round(self) -> list[_Change]:
        return [change for change in self.changes if not change.is_in_the_round]

    def before_call(self, call: HostCall) -> None:
        if call.kind in ("leave", "join"):
            self._note(call, is_in_the_round=True)

    def call_outside_the_round(self, call: HostCall) -> None:
        game, roll = self._game, self.roll
        if call.kind == "join":
            if obstacle := obstacle_to_a_new_seat(game.rules, len(roll.present), roll.numbers_used):
                raise refusal(f"nobody can join, because {obstacle}")
        elif call.kind == "rejoin":
            if (seat := call.arguments[0]) not in roll.absent:
                raise refusal(f"rejoin is not allowed, because {mention(seat)} has not left")
        elif (seat := call.arguments[0]) not in roll.present or _is_playing(game, seat):
            raise refusal(f"leave is not allowed, because {mention(seat)} has left already")
        self._note(call, is_in_the_round=False)

    def _note(self, call: HostCall, *, is_in_the_round: bool) -> None:
        numbers_used, absent = self.roll
        if call.kind == "leave":
            roll = _Roll(numbers_used, absent + call.arguments)
        else:
            still_absent = tuple(seat for seat in absent if seat not in call.arguments)
            roll = _Roll(numbers_used + (call.kind == "join"), still_absent)
            self._check_next_deal(call, len(roll.present))
        after_moves = move_count(self._game) + is_in_the_round
        self.changes.append(_Change(call, after_moves, is_in_the_round, roll))

    def _check_next_deal(self, call: HostCall, players: int) -> None:
        rules = self._game.rules
        try:
            setup.check_enough_cards(len(rules.deck), checks.player_count(players), rules)
        except UnoException as error:
            raise refusal(f"nobody can {call.kind}, because of the next round: {error}") from None

    def undo(self) -> None:
        last = self.changes[-1] if self.changes else None
        if last and not last.is_in_the_round and last.after_moves == move_count(self._game):
            self.changes.pop()
        else:
            self._game.undo()

    def after_undo(self) -> None:
        """Calls that came after the move that was taken back are kept, if they can still stand."""
        moves, later = move_count(self._game), []
        while self.changes and self.changes[-1].after_moves > moves:
            later.append(self.changes.pop())
        for change in reversed(later):
            # The round is under way again, so nobody has joined after it.
            if not change.is_in_the_round and change.call.kind != "join":
                with suppress(IllegalMoveError):
                    self.call_outside_the_round(change.call)


def _is_playing(game: Game, seat: int) -> bool:
    return game.outcome is None and seat in game.seats
