"""Moves as numbers. Version 0: trained weights depend on this order, so it must never change."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from unoadventure import ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure.engine import Move, Rules, parse_move
from unoadventure.engine.catalog import Face

Mask = NDArray[np.int8]

_WITHOUT_A_CARD = ("draw", "pass", "challenge", "catch", "uno", "Gz", "Rz", "Bz", "Yz")


class Actions:
    """Every move under these rules. A target counts up from the mover's own seat."""

    def __init__(self, players: int, rules: Rules, faces: Sequence[Face]) -> None:
        self._rules = rules
        for_seat_0 = [parse_move(text) for text in _WITHOUT_A_CARD]
        for face in faces:
            for_seat_0 += _plays(face, players, rules)
        self.size = len(for_seat_0)
        self._no_actions = np.zeros(self.size, np.int8)
        self._moves = [
            [_seen_from(seat, players, move) for move in for_seat_0] for seat in range(players)
        ]
        self._actions = [{move: n for n, move in enumerate(moves)} for moves in self._moves]
        # Hashing moves is slow, but the engine lists the same few objects again and again.
        # So each seat's are looked up once, and then known by identity.
        self._action_by_id: list[dict[int, int]] = [{} for _ in range(players)]
        self._kept_alive: list[Move] = []

    def legal(self, seat: int, legal_moves: Sequence[Move]) -> dict[int, Move]:
        """Return the seat's legal moves by their actions."""
        known, legal = self._action_by_id[seat], {}
        for move in legal_moves:
            action = known.get(id(move))
            if action is None:
                action = known[id(move)] = self.to_action(move, seat)
                self._kept_alive.append(move)
            legal[action] = move
        return legal

    def mask(self, legal: Iterable[int]) -> Mask:
        mask = self._no_actions.copy()
        for action in legal:
            mask[action] = 1
        return mask

    def to_move(self, action: object, seat: int) -> Move:
        return self._moves[seat][self.checked(action)]

    def to_action(self, move: Move | str, seat: int) -> int:
        if isinstance(move, str):
            move = parse_move(move, self._rules)
        if not isinstance(move, Move) or move not in self._actions[seat]:
            raise UnoException(
                f"{checks.quoted(move)} is no move for seat {seat} under these rules"
            )
        return self._actions[seat][move]

    def checked(self, action: object) -> int:
        return checks.integer("an action", action, 0, self.size - 1)


def _plays(face: Face, players: int, rules: Rules) -> Iterator[Move]:
    targets = range(1, players) if face.needs_target else ()
    for color in ColorEnum if face.color is None else [face.color]:
        for target in (None, *targets):  # A last card names nobody.
            for uno in (False, True) if rules.uno_penalty else (False,):
                yield Move(kind="play", card=face.card, color=color, target=target, uno=uno)


def _seen_from(seat: int, players: int, move: Move) -> Move:
    return move if move.target is None else replace(move, target=(seat + move.target) % players)
