"""One round of UNO. `Game` holds the state, and the modules in round/ have the rules."""

from __future__ import annotations

import copy
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Protocol, Self, TypeVar

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine import plain_data, records
from unoadventure.engine.cards.facts import format_card
from unoadventure.engine.cards.reader import Cards
from unoadventure.engine.catalog import cards_of
from unoadventure.engine.errors import RecordError, refusal
from unoadventure.engine.events import Event
from unoadventure.engine.moves import Move
from unoadventure.engine.notation import Names
from unoadventure.engine.refusals import checked_call, checked_seat, legal_version
from unoadventure.engine.round import host_calls, interruptions, legal_moves, setup, turns
from unoadventure.engine.round.host_calls import HostCall, LoggedStep
from unoadventure.engine.round.shuffling import key_from, next_key
from unoadventure.engine.round.state import Journal, OpenChallenge, Outcome, State
from unoadventure.engine.rules import CLASSIC, Rules
from unoadventure.engine.view import View, guess, scene_of

AnyGame = TypeVar("AnyGame", bound="Game")


class Watcher(Protocol):
    """How a match hears of what the host does to its round."""

    def before_call(self, call: HostCall) -> None: ...
    def after_undo(self) -> None: ...


class Game:
    """One round for 2 to 15 seats, which stops at every decision.

    The same `seed` and moves give the same game. `order` replaces the shuffled deck, and `first`
    is the seat that is dealt to first. `meta` is yours: any JSON in it is kept in the record.
    """

    __slots__ = ("_is_guess", "_log", "_maker_of", "_start", "_state", "_watcher", "meta")

    def __init__(
        self,
        players: int,
        rules: Rules = CLASSIC,
        *,
        seed: int | None = None,
        order: Cards | None = None,
        first: int = 0,
    ) -> None:
        key = key_from(seed) if order is None else next_key(key_from(seed))
        self._begin(setup.deal(checks.player_count(players), rules, key, order, first))

    @classmethod
    def from_position(
        cls,
        hands: Iterable[Cards],
        discard_pile: Cards,
        draw_pile: Cards = (),
        *,
        color: ColorEnum | str | None = None,
        turn: int = 0,
        direction: int = 1,
        rules: Rules = CLASSIC,
        seed: int | None = None,
    ) -> Self:
        """Start at the beginning of a turn, with the top discard's effect spent.

        The last discard is the top card, and the draw pile's first card is drawn first. `color`
        is the colour in force on a wild; without one, every card fits.
        """
        key = next_key(key_from(seed))
        start = setup.position(hands, discard_pile, draw_pile, color, turn, direction, rules, key)
        return cls.__new__(cls)._begin(start)

    @classmethod
    def from_view(
        cls, view: View, rng: random.Random, *, hands: Iterable[Cards] | None = None
    ) -> Self:
        """Make a game that the view could have come from, for a bot to play out.

        The unseen cards are dealt at random, unless you give `hands`. It has no record.
        """
        return cls.__new__(cls)._begin(guess(view, rng, hands), is_guess=True)

    def _begin(self, start: State, *, is_guess: bool = False) -> Self:
        self._start, self._is_guess = start, is_guess
        self._watcher: Watcher | None = None
        self._log: Journal[LoggedStep] = Journal([])
        self._maker_of = turns.MAKE_OR_UNDO if start.deck.catalog.runs_users_code else turns.MAKE
        self.meta: dict[str, Any] = {}
        self._state = state = start.copy()
        if not state.discards:
            setup.open_round(state)
        legal_moves.refresh(state)
        return self

    def legal_moves(self, seat: int | None = None) -> tuple[Move, ...]:
        """Return what the seat may do; by default, the seat on turn."""
        return self._state.legal_moves if seat is None else self.view(seat).legal_moves

    def apply(
        self, move: Move | str, *, seat: int | None = None, names: Names | None = None
    ) -> None:
        """Make a move, or its text, for the seat; by default, for the seat on turn.

        Anything not in `legal_moves` raises `IllegalMoveError`, and unreadable text raises
        `NotationError`. The game is then unchanged. `names` is as for `parse_move`.
        """
        state = self._state
        if seat is not state.turn:  # The game's own number needs no check.
            seat = state.turn if seat is None else checked_seat(seat, len(state.hands))
        is_off_turn = seat != state.turn
        for listed in state.legal_moves:
            if listed is move and not is_off_turn:
                break  # The usual case: the caller hands back a move that it was given.
        else:  # Text, an equal move, or one to refuse.
            move, listed = legal_version(state, seat, move, names)

        self._maker_of[move.kind](state, seat, move)
        if state.early_callers and move.kind != "uno":
            interruptions.end_early_call(state, seat)
        self._log.own.append((seat, listed, is_off_turn))
        legal_moves.refresh(state)

    def leave(self, seat: int) -> None:
        """Take a seat out of the round. Its hand goes under the discard pile."""
        self._call("leave", seat)

    def join(self) -> int:
        """Deal a hand to a new seat, and return its number."""
        self._call("join")
        return len(self._state.hands) - 1

    def penalize(self, seat: int, count: int) -> None:
        """Make a seat draw that many cards at once. It loses no turn."""
        self._call("penalize", seat, count)

    def end(self) -> None:
        """End the round as it stands. That is a draw, unless a seat has gone out."""
        self._call("end")

    def _call(self, kind: str, *arguments: int) -> None:
        call = checked_call(self._state, kind, arguments)
        if self._watcher is not None:
            self._watcher.before_call(call)
        host_calls.MAKE[kind](self._state, *call.arguments)
        self._log.own.append((None, call, False))
        legal_moves.refresh(self._state)

    def undo(self) -> None:
        """Take back the last of `moves`, as if it had never been made."""
        log = self._log.since(0)
        if not log:
            raise refusal("there is no move to take back")
        earlier = self._restarted()
        for seat, step, _ in log[:-1]:
            records.redo(earlier, seat, step)
        self._state, self._log = earlier._state, earlier._log
        if self._watcher is not None:
            self._watcher.after_undo()

    def _restarted(self) -> Self:
        return type(self).__new__(type(self))._begin(self._start, is_guess=self._is_guess)

    def view(self, seat: int | None) -> View:
        """Return what the seat may know, as it stands now. `None` is a spectator."""
        state = self._state
        if seat is not None and seat is not state.turn:  # The game's own number needs no check.
            seat = checks.seat_number(seat, len(state.hands))
        return View(state, seat)

    @property
    def outcome(self) -> Outcome | None:
        """How the round ended, or `None` while it goes on."""
        return self._state.outcome

    @property
    def turn(self) -> int:
        """The seat on turn."""
        return self._state.turn

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats in play, in rising order."""
        return self._state.order.seats

    @property
    def next_to_ask(self) -> int:
        """The first seat that can catch or jump in off turn, or else the seat on turn."""
        state = self._state
        return legal_moves.next_to_ask(state) if state.interruptions_open else state.turn

    @property
    def top(self) -> Card:
        """The top card of the discard pile."""
        return self._state.discards[-1].card

    @property
    def color(self) -> ColorEnum | None:
        """The colour in force, or `None` while a wild lies on top without one."""
        return self._state.color

    @property
    def direction(self) -> int:
        """1 while play goes up the seat numbers, -1 while it goes down."""
        return self._state.order.direction

    @property
    def pending_draw(self) -> int:
        """The penalty that the seat on turn faces."""
        return self._state.pending_draw

    @property
    def open_challenge(self) -> OpenChallenge | None:
        """The wild that the seat on turn may challenge, if there is one."""
        return self._state.challenge

    @property
    def discard_pile(self) -> tuple[Card, ...]:
        """The discards, with the top card last."""
        return cards_of(self._state.discards)

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._state.rules

    @property
    def history(self) -> tuple[Event, ...]:
        """All that has happened in the open, oldest first."""
        return self.history_since(0)

    def history_since(self, start: int) -> tuple[Event, ...]:
        """Return `history[start:]`, without the work of making the whole history."""
        return tuple(self._state.history.since(start))

    @property
    def moves(self) -> tuple[str, ...]:
        """The text of every move and host's call so far. For the host, not for the players."""
        return tuple(map(records.write_step, self._log.since(0)))

    @property
    def move_stack(self) -> tuple[Move | HostCall, ...]:
        """The same as `moves`, but as values: a `Move`, or a `HostCall` for what the host did."""
        return tuple(step for _, step, _ in self._log.since(0))

    @property
    def movers(self) -> tuple[int | None, ...]:
        """The seat that made each of `moves`, or `None` for the host."""
        return tuple(seat for seat, _, _ in self._log.since(0))

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every hand, by seat. For the host, not for the players."""
        return tuple(map(cards_of, self._state.hands))

    @property
    def draw_pile(self) -> tuple[Card, ...]:
        """The draw pile, with the next card first. For the host, not for the players."""
        return cards_of(reversed(self._state.draw_pile))

    def copy(self) -> Self:
        """Return an independent game that goes on the same way."""
        twin = type(self).__new__(type(self))
        twin._start, twin._is_guess, twin._watcher = self._start, self._is_guess, None
        twin._state, twin._log, twin._maker_of = (
            self._state.copy(),
            self._log.copy(),
            self._maker_of,
        )
        twin.meta = copy.deepcopy(self.meta) if self.meta else {}
        return twin

    def replay(self) -> Iterator[Self]:
        """Yield the game at its start and after each move, each time as a game of its own."""
        game = self._restarted()
        game.meta, log = self.meta, self._log.since(0)
        yield game.copy()
        for seat, step, _ in log:
            records.redo(game, seat, step)
            yield game.copy()

    def to_dict(self, seat: int | None = None, *, since: int = 0) -> dict[str, Any]:
        """Return what the seat may know, or a spectator, as plain data for `json.dumps`.

        Its `history` starts at event number `since`.
        """
        return plain_data.describe(self.view(seat), since, len(self._state.history))

    def to_json(self, *, one_line: bool = False) -> str:
        """Return the record, from which `from_json` resumes this very decision."""
        return records.dump(record_of(self), one_line=one_line)

    @classmethod
    def from_json(cls, text: str | bytes, *, rules: Rules | None = None) -> Self:
        """Load a record, checking every move. Pass `rules` if it has cards of your own."""
        record = records.load(text)
        if "match" in record:
            raise RecordError("the record holds a match: use Match.from_json or load_record")
        return replayed(cls, record, rules)

    __copy__ = copy

    def _repr_svg_(self) -> str:
        return to_svg(self)

    def __repr__(self) -> str:
        status = f"seat {self.turn} to move" if self.outcome is None else "over"
        sizes = [len(hand) for hand in self._state.hands]
        return f"<Game: top {format_card(self.top)}, hand sizes {sizes}, {status}>"


def to_svg(game_or_view: Game | View, names: Sequence[str] | None = None) -> str:
    """Draw the table. A game's picture shows every hand, and a view's only its own seat's."""
    if isinstance(names, str):
        raise UnoException(f"names must be a list with one for each seat, not {quoted(names)}")
    if isinstance(game := game_or_view, Game):
        scene = replace(scene_of(game.view(game.turn)), hands=dict(enumerate(game.hands)))
    else:
        scene = scene_of(game)
    return scene.to_svg() if names is None else scene.to_svg(names.__getitem__)


# What a match needs of its rounds, and the learning encoding of its games, beyond what is public.


def state_of(game: Game) -> State:
    return game._state


def game_from(start: State) -> Game:
    return Game.__new__(Game)._begin(start)


def replayed(kind: type[AnyGame], record: records.Json, rules: Rules | None) -> AnyGame:
    game = kind.__new__(kind)._begin(records.read_start(record, rules))
    game.meta = record["meta"]
    records.replay(record, game, game._state)
    return game


def start_of(game: Game) -> State:
    return game._start


def move_count(game: Game) -> int:
    return len(game._log)


def watch(game: Game, watcher: Watcher | None) -> None:
    game._watcher = watcher


def record_of(game: Game) -> records.Json:
    if game._is_guess:
        raise RecordError("a game made by from_view has no record")
    return records.write_round(game._start, game._log.since(0), game._state, game.meta)
