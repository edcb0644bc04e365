"""One round of UNO: the public face of the state and the rules that act on it."""

from __future__ import annotations

import copy
import random
from collections.abc import Iterable, Iterator
from typing import Any, Self

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import Cards, format_card
from unoadventure.engine.catalog import cards_of
from unoadventure.engine.errors import IllegalMoveError, RecordError
from unoadventure.engine.events import Event
from unoadventure.engine.moves import Move
from unoadventure.engine.outcome import Outcome
from unoadventure.engine.parsing import parse_move
from unoadventure.engine.records import json_text, parts
from unoadventure.engine.records.json_text import Json
from unoadventure.engine.refusals import explain
from unoadventure.engine.round import interruptions, legality, setup
from unoadventure.engine.round.first_card import open_round
from unoadventure.engine.round.shuffling import key_from, next_key
from unoadventure.engine.round.state import State
from unoadventure.engine.round.turns import MAKE_MOVE, MAKE_MOVE_OR_UNDO
from unoadventure.engine.rules import CLASSIC, Rules, checked_rules
from unoadventure.engine.view import View


class Game:
    """One round for 2 to 10 seats, which stops at every decision.

    The same `seed` and moves give the same game. `order` replaces the shuffled deck, and `first`
    is the seat that is dealt to first. `meta` is yours: any JSON in it is kept in the record.
    """

    __slots__ = ("_is_guess", "_log", "_make_move", "_start", "_state", "meta")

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
        self._begin(setup.deal(players, checked_rules(rules), key, order, first))

    @classmethod
    def from_position(
        cls,
        hands: Iterable[Cards],
        discard_pile: Cards,
        draw_pile: Cards = (),
        *,
        color: ColorEnum | None = None,
        turn: int = 0,
        direction: int = 1,
        rules: Rules = CLASSIC,
        seed: int | None = None,
    ) -> Self:
        """Start at the beginning of a turn, with the top discard's effect spent.

        The last discard is the top card, and the draw pile's first card is drawn first. `color`
        is the colour in force on a wild; without one, every card fits.
        """
        rules, key = checked_rules(rules), next_key(key_from(seed))
        start = setup.position(hands, discard_pile, draw_pile, color, turn, direction, rules, key)
        return cls.__new__(cls)._begin(start)

    @classmethod
    def from_view(
        cls, view: View, rng: random.Random, *, hands: Iterable[Cards] | None = None
    ) -> Self:
        """Make a game that the view could have come from, for a bot to play out.

        The unseen cards are dealt at random, unless you give `hands`. It has no record.
        """
        return cls.__new__(cls)._begin(setup.guess(view, rng, hands), is_guess=True)

    def _begin(self, start: State, *, is_guess: bool = False) -> Self:
        self._start, self._is_guess = start, is_guess
        self._log: list[parts.LoggedMove] = []
        self.meta: dict[str, Any] = {}
        self._make_move = MAKE_MOVE_OR_UNDO if start.rules._catalog.runs_users_code else MAKE_MOVE
        self._state = state = start.copy()
        state.can_interrupt = state.rules.jump_in or state.rules.uno_penalty > 0
        if not state.discards:
            open_round(state)
        state.legal_moves = legality.moves_on_turn(state)
        return self

    def legal_moves(self, seat: int | None = None) -> tuple[Move, ...]:
        """Return what the seat may do; by default, the seat on turn."""
        if seat is None or seat is self._state.turn:
            return self._state.legal_moves
        return self.view(seat).legal_moves

    def apply(self, move: Move | str, *, seat: int | None = None) -> None:
        """Make a move, or its text, for the seat; by default, for the seat on turn.

        Anything not in `legal_moves` raises `IllegalMoveError`, and unreadable text raises
        `NotationError`. The game is then unchanged.
        """
        state = self._state
        # The usual case is quick to see: on turn, with one of the very objects that were listed.
        if seat is None or seat is state.turn:
            for legal in state.legal_moves:
                if legal is move:
                    self._make_move[legal.kind](state, state.turn, legal)
                    self._log.append(legal)
                    state.legal_moves = legality.moves_on_turn(state)
                    return

        seat = state.turn if seat is None else _mover(seat, state)
        legal = self._find_equal(move, seat)
        logged = legal if seat == state.turn else (seat, legal)
        self._make_move[legal.kind](state, seat, legal)
        self._log.append(logged)
        state.legal_moves = legality.moves_on_turn(state)

    def _find_equal(self, move: Move | str, seat: int) -> Move:
        legal_moves = self.legal_moves(seat)
        if isinstance(move, str):
            move = parse_move(move, self.rules)
        elif not isinstance(move, Move):
            raise IllegalMoveError(f"{quoted(move)} is not a move: pass a Move, or its text")
        if move in legal_moves:
            return legal_moves[legal_moves.index(move)]
        if self.outcome is not None:
            raise IllegalMoveError(f"{move} is not allowed, because the round is over")
        raise IllegalMoveError(explain(self.view(seat), move))

    def view(self, seat: int) -> View:
        """Return what the seat may know, as it stands now."""
        state = self._state
        if seat is not state.turn:  # Only a shortcut: the engine's own number needs no check.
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
    def next_to_ask(self) -> int:
        """The first seat that can catch or jump in off turn, or else the seat on turn."""
        state = self._state
        return state.turn if state.last_player is None else interruptions.next_to_ask(state)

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
        return self._state.direction

    @property
    def pending_draw(self) -> int:
        """The penalty that the seat on turn faces."""
        return self._state.pending_draw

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
        return tuple(self._state.events)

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
        twin._start, twin._is_guess, twin._make_move = self._start, self._is_guess, self._make_move
        twin._state, twin._log = self._state.copy(), self._log.copy()
        twin.meta = copy.deepcopy(self.meta) if self.meta else {}
        return twin

    def replay(self) -> Iterator[Self]:
        """Yield the game at its start and after each move, each time as a game of its own."""
        game = type(self).__new__(type(self))._begin(self._start, is_guess=self._is_guess)
        game.meta, log = self.meta, self._log.copy()
        yield game.copy()
        for logged in log:
            seat, move = logged if isinstance(logged, tuple) else (None, logged)
            game.apply(move, seat=seat)
            yield game.copy()

    def to_json(self) -> str:
        """Return the record, from which `from_json` resumes this very decision."""
        return json_text.dump(self._to_record())

    @classmethod
    def from_json(cls, text: str | bytes, *, rules: Rules | None = None) -> Self:
        """Load a record, checking every move. Pass `rules` if it has cards of your own."""
        record = json_text.load(text)
        if "match" in record:
            raise RecordError("the record holds a match: use Match.from_json or load_record")
        return cls._from_record(record, rules)

    def _to_record(self) -> Json:
        if self._is_guess:
            raise RecordError("a game made by from_view has no record")
        return {
            "rules": parts.write_rules(self.rules),
            **parts.write_start(self._start),
            "meta": self.meta,
            "moves": [parts.write_move(logged) for logged in self._log],
        }

    @classmethod
    def _from_record(cls, record: Json, rules: Rules | None) -> Self:
        start = parts.read_start(record, parts.read_rules(record, rules))
        game = cls.__new__(cls)._begin(start)
        game.meta = record["meta"]
        for number, text in enumerate(record["moves"], start=1):
            try:
                seat, move = parts.read_move(text)
                game.apply(move, seat=seat)
            except UnoException as error:
                raise RecordError(f"move {number} of the record, {quoted(text)}: {error}") from None
        return game

    __copy__ = copy

    def __setstate__(self, pickled: tuple[Json | None, Json]) -> None:
        for name, value in ((pickled[0] or {}) | pickled[1]).items():
            setattr(self, name, value)
        # Unpickled moves are equal to the catalog's, but `apply` needs the catalog's own.
        self._state.legal_moves = legality.moves_on_turn(self._state)

    def __repr__(self) -> str:
        status = f"seat {self.turn} to move" if self.outcome is None else "over"
        sizes = [len(hand) for hand in self._state.hands]
        return f"<Game: top {format_card(self.top)}, hand sizes {sizes}, {status}>"


def _mover(seat: int, state: State) -> int:
    try:
        return checks.seat_number(seat, len(state.hands))
    except UnoException as error:
        raise IllegalMoveError(str(error)) from None
