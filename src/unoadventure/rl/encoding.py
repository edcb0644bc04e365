"""Views and moves as numbers, by the tables in README.md.

Trained weights depend on these numbers, so a released version of the encoding never changes.

Making a view at every step would be slow, so this module reads the engine's `State`. It takes only
what the seat may know: the tests hold that equal to what comes of the seat's view alone.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sized
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure._common.limits import MAX_PLAYERS
from unoadventure.engine import Game, Move, Rules, View, parse_move, possible_moves
from unoadventure.engine.catalog import Face
from unoadventure.engine.game import state_of
from unoadventure.engine.round.state import State
from unoadventure.engine.view import state_behind

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]

VERSIONS = (0, 1)
FLOAT = np.dtype(np.float32)
COLORS = len(ColorEnum)
DECISIONS: dict[str | None, int] = {
    "turn": 0,
    "drawn_card": 1,
    "another": 1,
    "penalty": 2,
    "color": 3,
    "roulette": 3,
    "interrupt": 4,
}
MOVES_WITHOUT_A_CARD = ("draw", "pass", "challenge", "catch", "uno", "Gz", "Rz", "Bz", "Yz")


def observe(view: View, *, encoding: int = 0) -> tuple[Observation, Mask]:
    """Return the observation and the mask that the environments give for a seat's view."""
    if (seats := len(view.hand_sizes)) > MAX_PLAYERS:
        raise UnoException(
            f"an observation has room for {MAX_PLAYERS} seat numbers, and this table has used"
            f" {seats}, since a seat that has left keeps its number: start a new game or match"
        )
    chosen = encoding_for(seats, view.rules, encoding)
    observation = Observer(chosen).of_view(view)
    return observation, chosen.actions.mask(chosen.actions.legal(view.seat, view.legal_moves))


class Encoding:
    """One version of the observations and actions, for a table with these seats and rules."""

    def __init__(self, players: int, rules: Rules, version: int) -> None:
        self.players, self.rules, self.version = players, rules, version
        # From a deal rather than from the deck, to include an opening's extra yellow 0.
        copies = state_of(Game(players, rules, seed=0)).census
        self.card_numbers = {face.index: number for number, face in enumerate(copies)}
        self.layout = Layout(players, list(copies.values()), version)
        self.actions = Actions(players, rules, [face.card for face in copies])

    def action_space(self) -> spaces.Discrete:
        return spaces.Discrete(self.actions.size)

    def observation_space(self) -> spaces.Box[np.float32]:
        highest = np.array(self.layout.highest, np.float32)
        return spaces.Box(np.zeros_like(highest), highest, dtype=np.float32)

    def __reduce__(self) -> tuple[Any, ...]:
        return encoding_for, (self.players, self.rules, self.version)


def encoding_for(players: int, rules: Rules, version: int) -> Encoding:
    """Return the encoding, which is made only once."""
    version = checks.integer("encoding", version, VERSIONS[0], VERSIONS[-1])
    return _cached_encoding(checks.player_count(players), rules, version)


_cached_encoding = lru_cache(maxsize=16)(Encoding)


class Layout:
    """Where each part of an observation starts, and the highest value of each entry."""

    def __init__(self, players: int, copies: list[int], version: int) -> None:
        self.highest: list[int] = []
        self.deck_size = deck_size = sum(copies)

        self.hand = self._add(copies)
        self.discard_pile = self._add(copies)
        self.top = self._add([1] * len(copies))
        self.color = self._add([1] * COLORS)
        self.decision = self._add([1] * len(set(DECISIONS.values())))
        self.hand_sizes = self._add([deck_size] * players)
        self.turn = self._add([1] * players)
        self.color_drawn_on = self._add([1] * COLORS * players)
        self.direction = self._add([1])
        self.pending_draw = self._add([deck_size])
        self.draw_pile = self._add([deck_size])
        if version == 1:
            self.color_before = self._add([1] * COLORS)
            self.cards_held = self._add([deck_size])
            self.last_penalty = self._add([deck_size])
            self.another = self._add([1])

        # For each viewer: every seat, and its place when counting up from the viewer's.
        self.places = [
            [((viewer + place) % players, place) for place in range(players)]
            for viewer in range(players)
        ]

    def _add(self, highest: list[int]) -> int:
        start = len(self.highest)
        self.highest += highest
        return start

    def zeros(self) -> Any:
        """Return entries to fill in: bytes, which are the quickest to set, if they will do."""
        size = len(self.highest)
        return bytearray(size) if self.deck_size < 256 else array("H", [0] * size)


class Observer:
    """Makes the observations of one game as it goes on, and reads each event and discard once."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        self._entries = encoding.layout.zeros()
        self._entries_in_numpy = np.asarray(memoryview(self._entries))
        self._events_read = 0
        self._last_color: ColorEnum | None = None
        self._color_drawn_on: list[ColorEnum | None] = [None] * encoding.players
        self._start_counting([])

    def of_game(self, game: Game, seat: int, moves: Sized) -> Observation:
        """Return the seat's observation, given its legal moves."""
        return self._observe(state_of(game), seat, moves)

    def of_view(self, view: View) -> Observation:
        if view.seat is None:
            raise UnoException("a spectator has no observation: use a seat's view, game.view(seat)")
        try:
            return self._observe(state_behind(view), view.seat, view.legal_moves)
        except (KeyError, ValueError):  # A card has no number, or a count does not fit its entry.
            raise UnoException("this game has cards that the rules' deck lacks") from None

    def _observe(self, state: State, seat: int, moves: Sized) -> Observation:
        self._catch_up(state)
        at, number_of = self._encoding.layout, self._encoding.card_numbers
        entries = self._entries
        entries[:] = self._discards
        for face in state.hands[seat]:
            entries[at.hand + number_of[face.index]] += 1
        entries[at.top + number_of[state.discards[-1].index]] = 1
        if state.color is not None:
            entries[at.color + state.color] = 1
        if moves:
            decision = state.decision if seat == state.turn else "interrupt"
            entries[at.decision + DECISIONS[decision]] = 1
        for other, place in at.places[seat]:
            entries[at.hand_sizes + place] = len(state.hands[other])
            if other == state.turn:
                entries[at.turn + place] = 1
            if (color := self._color_drawn_on[other]) is not None:
                entries[at.color_drawn_on + place * COLORS + color] = 1
        if state.order.direction == 1:
            entries[at.direction] = 1
        if state.pending_draw:
            entries[at.pending_draw] = min(state.pending_draw, at.deck_size)
        entries[at.draw_pile] = len(state.draw_pile)
        if self._encoding.version == 1:
            self._add_version_1(state, seat)
        return self._entries_in_numpy.astype(FLOAT)

    def _add_version_1(self, state: State, seat: int) -> None:
        at, entries = self._encoding.layout, self._entries
        if state.challenge is not None:
            if state.challenge.color_before is not None:
                entries[at.color_before + state.challenge.color_before] = 1
            entries[at.cards_held] = state.challenge.cards_held
        if state.pending_draw and state.penalty_card is not None:
            entries[at.last_penalty] = min(state.penalty_card.draws, at.deck_size)
        if seat == state.turn and state.decision == "another":
            entries[at.another] = 1

    def _catch_up(self, state: State) -> None:
        for event in state.history.since(self._events_read):
            self._events_read += 1
            if event.color is not None:
                self._last_color = event.color
            elif event.kind == "draw" and event.seat is not None:
                self._color_drawn_on[event.seat] = self._last_color

        if state.discards is not self._pile:  # The engine only appends to a pile, or replaces it.
            self._start_counting(state.discards)
        start, number_of = self._encoding.layout.discard_pile, self._encoding.card_numbers
        for face in self._pile[self._discards_read :]:
            self._discards[start + number_of[face.index]] += 1
            self._discards_read += 1

    def _start_counting(self, pile: list[Face]) -> None:
        self._pile, self._discards_read = pile, 0
        self._discards = self._encoding.layout.zeros()  # With the pile's part alone filled in.

    def __reduce__(self) -> tuple[Any, ...]:
        return Observer, (self._encoding,)  # A copy's entries would come apart from their array.


class Actions:
    """Every move under these rules. A target counts up from the mover's own seat."""

    def __init__(self, players: int, rules: Rules, cards: list[Card]) -> None:
        self._rules = rules
        by_text = {str(move): move for move in possible_moves(players, rules) if move.card is None}
        moves = [by_text[text] for text in MOVES_WITHOUT_A_CARD]
        moves += _plays_of_seat_0(players, rules, cards)
        self.size = len(moves)
        self._moves = [[_made_by(seat, players, move) for move in moves] for seat in range(players)]
        self._actions = [{move: n for n, move in enumerate(listed)} for listed in self._moves]
        self._empty_mask = np.zeros(self.size, np.int8)

    def legal(self, seat: int, moves: Iterable[Move]) -> dict[int, Move]:
        """Return the seat's moves by their actions."""
        action_of, legal = self._actions[seat], {}
        for move in moves:
            legal[action_of[move]] = move
        return legal

    def mask(self, legal: Iterable[int]) -> Mask:
        mask = self._empty_mask.copy()
        for action in legal:
            mask[action] = 1
        return mask

    def to_move(self, action: object, seat: int) -> Move:
        return self._moves[seat][self.checked(action)]

    def to_action(self, move: Move | str, seat: int) -> int:
        if isinstance(move, str):
            move = parse_move(move, self._rules)
        try:
            return self._actions[seat][move]
        except KeyError:
            raise UnoException(
                f"{checks.quoted(move)} is no move for seat {seat} under these rules"
            ) from None

    def checked(self, action: object) -> int:
        return checks.integer("an action", action, 0, self.size - 1)


def _plays_of_seat_0(players: int, rules: Rules, cards: list[Card]) -> list[Move]:
    by_place = {
        (cards.index(move.card), move.color or 0, move.target or 0, move.uno): move
        for move in possible_moves(players, rules)
        if move.card is not None and move.target != 0
    }
    return [by_place[place] for place in sorted(by_place)]


def _made_by(seat: int, players: int, move: Move) -> Move:
    """Return the seat's counterpart of a move by seat 0."""
    return move if move.target is None else replace(move, target=(seat + move.target) % players)
