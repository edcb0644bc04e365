"""The one encoding that both environments and `as_bot` share."""

from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces

from unoadventure._common import checks
from unoadventure.engine import Game, Rules
from unoadventure.engine.rules import checked_rules
from unoadventure.rl.actions import Actions
from unoadventure.rl.observations import Observer


class Encoding:
    def __init__(self, players: int, rules: Rules) -> None:
        self.players, self.rules = players, rules
        # From a deal rather than from the deck, to include an opening's extra yellow 0.
        self._copies = Game(players, rules, seed=0).view(0)._census
        self.actions = Actions(players, rules, list(self._copies))

    def new_observer(self) -> Observer:
        """Return an observer for one user, as it keeps its place in the game last seen."""
        return Observer(self.players, self._copies)

    def action_space(self) -> spaces.Discrete:
        return spaces.Discrete(self.actions.size)

    def observation_space(self) -> "spaces.Box[np.float32]":
        high = self.new_observer().high
        return spaces.Box(np.zeros_like(high), high, dtype=np.float32)

    def __reduce__(self) -> tuple[Any, ...]:
        # Built anew, as what it knows by identity would be wrong in a copy.
        return encoding_for, (self.players, self.rules)


def encoding_for(players: int, rules: Rules) -> Encoding:
    return _cached_encoding(checks.player_count(players), checked_rules(rules))


_cached_encoding = lru_cache(maxsize=16)(Encoding)
