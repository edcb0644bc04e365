"""The one encoding that both environments and `as_bot` share."""

from collections import Counter
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces

from unoadventure._common import checks
from unoadventure.engine import Game, Rules, sorted_cards
from unoadventure.rl.actions import Actions
from unoadventure.rl.numbering import Numbering
from unoadventure.rl.observations import Observer


class Encoding:
    def __init__(self, players: int, rules: Rules) -> None:
        self.players, self.rules = players, rules
        # From a deal rather than from the deck, to include an opening's extra yellow 0.
        view = Game(players, rules, seed=0).view(0)
        copies = Counter(sorted_cards(view.hand + view.discard_pile + view.unseen))
        self._cards, self._copies = Numbering(list(copies)), list(copies.values())
        self.actions = Actions(players, rules, self._cards)

    def new_observer(self) -> Observer:
        """Return an observer for one user, as it keeps its place in the game last seen."""
        return Observer(self.players, self._cards, self._copies)

    def action_space(self) -> spaces.Discrete:
        return spaces.Discrete(self.actions.size)

    def observation_space(self) -> "spaces.Box[np.float32]":
        high = self.new_observer().high
        return spaces.Box(np.zeros_like(high), high, dtype=np.float32)

    def __reduce__(self) -> tuple[Any, ...]:
        return encoding_for, (self.players, self.rules)  # Far smaller than its tables.


def encoding_for(players: int, rules: Rules) -> Encoding:
    Game(players, rules)  # Refuses bad arguments, which the cache might not even take.
    return _cached_encoding(checks.player_count(players), rules)


_cached_encoding = lru_cache(maxsize=16)(Encoding)
