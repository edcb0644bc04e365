"""The Gymnasium environment: one agent against bots."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.bots import bots_in
from unoadventure._common.limits import MAX_MOVES
from unoadventure.bots import Bot, advance, random_bot
from unoadventure.engine import Game, Move, Rules
from unoadventure.rl import episodes
from unoadventure.rl.encoding import VERSIONS, Mask, Observation, Observer, encoding_for

ENV_IDS = [f"unoadventure/Uno-v{version}" for version in VERSIONS]


def single_agent_env(
    opponents: Iterable[Bot] | Mapping[str, Bot],
    rules: Rules = Rules(),
    seat: int | None = None,
    max_moves: int = MAX_MOVES,
    *,
    encoding: int = 0,
) -> "SingleAgentEnv":
    """Make a Gymnasium environment against these bots, who sit after the agent in this order.

    The agent has `seat`, or a random seat in each episode.
    """
    options: dict[str, Any] = {"opponents": bots_in(opponents), "rules": rules, "seat": seat}
    options |= {"max_moves": max_moves, "encoding": encoding}
    made = SingleAgentEnv(**options)
    made.spec = replace(gymnasium.spec(ENV_IDS[encoding]), kwargs=options)
    return made


class SingleAgentEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """The environment that `single_agent_env` and `gymnasium.make` make."""

    action_space: spaces.Discrete
    observation_space: "spaces.Box[np.float32]"  # Quoted for a Gymnasium before 1.4.
    metadata = {"render_modes": episodes.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Iterable[Bot] | Mapping[str, Bot] = (random_bot,),
        rules: Rules = Rules(),
        seat: int | None = None,
        max_moves: int = MAX_MOVES,
        render_mode: str | None = None,
        *,
        encoding: int = 0,
    ) -> None:
        self._opponents = bots_in(opponents)
        checks.opponent_count(len(self._opponents))
        players = len(self._opponents) + 1
        self._encoding = encoding_for(players, rules, encoding)
        self._fixed_seat = None if seat is None else checks.seat_number(seat, players)
        self._seat = self._fixed_seat or 0
        self._max_moves = checks.integer("max_moves", max_moves, 1)
        self._game: Game | None = None
        self._legal: dict[int, Move] = {}  # The agent's moves, by action.
        self._is_over = False

        self.render_mode = episodes.checked_render_mode(render_mode)
        self.action_space = self._encoding.action_space()
        self.observation_space = self._encoding.observation_space()

    @property
    def game(self) -> Game:
        """The game being played, to look at or to save. Make moves only through `step`."""
        return episodes.started(self._game)

    @property
    def seat(self) -> int:
        """The agent's seat in this episode."""
        return self._seat

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else checks.integer("seed", seed, 0))
        self._rng = Random(int(self.np_random.integers(2**63)))
        players = self._encoding.players
        self._seat = self._rng.randrange(players) if self._fixed_seat is None else self._fixed_seat
        from_agent: list[Bot | None] = [None, *self._opponents]
        self._bots = [from_agent[(seat - self._seat) % players] for seat in range(players)]

        for _ in range(episodes.MAX_DEALS):
            self._game = Game(players, self._encoding.rules, seed=self._rng.getrandbits(64))
            self._observer = Observer(self._encoding)
            self._moves_left = self._max_moves
            self._let_opponents_move()
            if not self._is_over:
                return self._observe()
        raise UnoException(
            f"{episodes.MAX_DEALS} games in a row ended before seat {self._seat} had a decision:"
            " change the rules, the seat or max_moves"
        )

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game, seat = self.game, self._seat
        if self._is_over:
            raise UnoException("the episode is over: call reset()")
        move = self._legal.get(self._encoding.actions.checked(action))
        if move is None:
            self._is_over, terminated, reward = True, True, episodes.ILLEGAL_ACTION_REWARD
        else:
            game.apply(move, seat=seat)
            self._moves_left -= 1
            self._let_opponents_move()
            terminated = game.outcome is not None
            reward = episodes.rewards_for(game.outcome, self._encoding.players)[seat]
        observation, info = self._observe()
        return observation, reward, terminated, self._is_over and not terminated, info

    def action_masks(self) -> Mask:
        """Return 1 for each legal action and 0 for the rest, as masked-PPO libraries expect."""
        episodes.started(self._game)
        return self._encoding.actions.mask(self._legal)

    def action_to_move(self, action: SupportsIndex) -> Move:
        """Return the move that the action means in the agent's present seat."""
        return self._encoding.actions.to_move(action, self._seat)

    def move_to_action(self, move: Move | str) -> int:
        """Return the action for a move or its text, in the agent's present seat."""
        return self._encoding.actions.to_action(move, self._seat)

    def render(self) -> Any:
        return episodes.render(self._game, self.render_mode)

    def _let_opponents_move(self) -> None:
        self._is_over = True  # It stays so if a bot raises.
        self._moves_left -= advance(self.game, self._bots, self._rng, max_moves=self._moves_left)
        self._is_over = self.game.outcome is not None or not self._moves_left

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        game, seat = self.game, self._seat
        self._legal = self._encoding.actions.legal(seat, game.legal_moves(seat))
        return self._observer.of_game(game, seat, self._legal), {"action_mask": self.action_masks()}


# Without wrappers, which would hide `action_masks`; the environment makes their checks itself.
for version in VERSIONS:
    gymnasium.register(
        ENV_IDS[version],
        f"{__name__}:SingleAgentEnv",
        kwargs={"encoding": version},
        order_enforce=False,
        disable_env_checker=True,
    )
# Gymnasium urges the latest version on everyone, but weights trained on v0 need v0.
warnings.filterwarnings("ignore", f".*{ENV_IDS[0]} is out of date", DeprecationWarning)
