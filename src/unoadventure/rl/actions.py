"""Moves as numbers. Version 0: trained weights depend on this order, so it must never change."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from unoadventure import Card, UnoException
from unoadventure._common import checks
from unoadventure.engine import Move, Rules, parse_move, possible_moves
from unoadventure.rl.numbering import Numbering

Mask = NDArray[np.int8]

_WITHOUT_A_CARD = ("draw", "pass", "challenge", "catch", "uno", "Gz", "Rz", "Bz", "Yz")


class Actions:
    """Every move under these rules. A target counts up from the mover's own seat."""

    def __init__(self, players: int, rules: Rules, cards: Numbering[Card]) -> None:
        self._rules = rules
        for_seat_0 = [*map(parse_move, _WITHOUT_A_CARD), *_plays_of_seat_0(players, rules, cards)]
        self.size = len(for_seat_0)
        self._no_actions = np.zeros(self.size, np.int8)
        self._by_seat = [
            Numbering([_seen_from(seat, players, move) for move in for_seat_0])
            for seat in range(players)
        ]

    def legal(self, seat: int, legal_moves: tuple[Move, ...]) -> dict[int, Move]:
        """Return the seat's legal moves by their actions."""
        moves, legal = self._by_seat[seat], {}
        for move in legal_moves:
            try:
                legal[moves.by_id[id(move)]] = move
            except KeyError:
                legal[moves.meet(move)] = move
        return legal

    def mask(self, legal: Iterable[int]) -> Mask:
        mask = self._no_actions.copy()
        for action in legal:
            mask[action] = 1
        return mask

    def to_move(self, action: object, seat: int) -> Move:
        return self._by_seat[seat].things[self.checked(action)]

    def to_action(self, move: Move | str, seat: int) -> int:
        if isinstance(move, str):
            move = parse_move(move, self._rules)
        try:
            return self._by_seat[seat].number_of(move)
        except (KeyError, TypeError):
            raise UnoException(
                f"{checks.quoted(move)} is no move for seat {seat} under these rules"
            ) from None

    def checked(self, action: object) -> int:
        return checks.integer("an action", action, 0, self.size - 1)


def _plays_of_seat_0(players: int, rules: Rules, cards: Numbering[Card]) -> list[Move]:
    by_place = {
        (cards.number_of(move.card), move.color or 0, move.target or 0, move.uno): move
        for move in possible_moves(players, rules)
        if move.card is not None and move.target != 0
    }
    return [by_place[place] for place in sorted(by_place)]


def _seen_from(seat: int, players: int, move: Move) -> Move:
    return move if move.target is None else replace(move, target=(seat + move.target) % players)
