"""A trained policy as a bot."""

import inspect
from collections.abc import Callable
from random import Random
from typing import SupportsIndex

from unoadventure import UnoException
from unoadventure._common.bots import name_of
from unoadventure.bots import Bot
from unoadventure.engine import IllegalMoveError, Move, Rules, View
from unoadventure.rl.encoding import Encoding, Mask, Observation, Observer, encoding_for

Policy = Callable[[Observation, Mask], SupportsIndex]


def as_bot(policy: Policy, players: int = 2, rules: Rules = Rules(), *, encoding: int = 0) -> Bot:
    """Turn a function `(observation, mask) -> action` into a bot for these seats and rules."""
    if _is_a_models_predict(policy):
        raise UnoException(
            "model.predict would take the mask for its `state`. With a MaskablePPO model, write"
            " as_bot(lambda o, m: model.predict(o, action_masks=m, deterministic=True)[0])"
        )
    return PolicyBot(policy, encoding_for(players, rules, encoding))


def _is_a_models_predict(policy: Policy) -> bool:
    """Know Stable-Baselines3's `predict` by its parameters, so as not to import the library."""
    try:
        second = list(inspect.signature(policy).parameters.values())[1]
    except (ValueError, IndexError):
        return False
    return second.name == "state" and second.default is None


class PolicyBot:
    def __init__(self, policy: Policy, encoding: Encoding) -> None:
        self.__name__ = name_of(policy)
        self._policy = policy
        self._encoding = encoding

    def __call__(self, view: View, rng: Random) -> Move:
        self.check_table(view)
        actions = self._encoding.actions
        observation = Observer(self._encoding).of_view(view)
        legal = actions.legal(view.seat, view.legal_moves)
        action = actions.checked(self._policy(observation, actions.mask(legal)))
        if action not in legal:
            meaning = actions.to_move(action, view.seat)
            raise IllegalMoveError(f"the policy chose action {action} ({meaning}), which is masked")
        return legal[action]

    def check_table(self, view: View) -> None:
        """Refuse other seats or rules. `unoadventure play` asks this before the first move."""
        players, rules = self._encoding.players, self._encoding.rules
        if (seats := len(view.hand_sizes)) != players:
            raise UnoException(
                f"this bot is for {players} seats, and the table has {seats}, counting any that"
                f" have left: change the table, or give as_bot players={seats}"
            )
        if view.rules != rules:
            raise UnoException(
                f"this bot is for other rules: start the game with {_as_options(rules)},"
                f" or give as_bot the game's rules, {view.rules}"
            )


def _as_options(rules: Rules) -> str:
    preset, changes = rules.nearest_preset()
    if "deck" in changes:
        return "--rules mymodule:my_rules"
    return f"--rules {preset}" + "".join(f" --rule {k}={v}".lower() for k, v in changes.items())
