"""The PettingZoo environment, in which every seat is an agent."""

from collections.abc import Iterable
from typing import Any, SupportsIndex, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.bots import rng_from
from unoadventure._common.limits import MAX_MOVES
from unoadventure.engine import Game, Move, Rules
from unoadventure.rl import episodes
from unoadventure.rl.encoding import Observer, encoding_for

MaskedObservation = dict[str, NDArray[Any]]


def env(
    players: int = 2,
    rules: Rules = Rules(),
    render_mode: str | None = None,
    max_moves: int = MAX_MOVES,
    *,
    encoding: int = 0,
) -> "UnoEnv":
    """Make a PettingZoo AEC environment, whose agents are "player_0", "player_1" and so on."""
    return UnoEnv(players, rules, render_mode, max_moves, encoding=encoding)


class UnoEnv(AECEnv[str, MaskedObservation, SupportsIndex | None]):
    """The environment that `env` makes.

    It makes the checks of PettingZoo's usual wrappers itself, as they cost more than a move.
    """

    metadata = {  # noqa: RUF012
        "name": "uno_v0",
        "render_modes": episodes.RENDER_MODES,
        "is_parallelizable": False,
        "render_fps": 1,
    }

    def __init__(
        self,
        players: int = 2,
        rules: Rules = Rules(),
        render_mode: str | None = None,
        max_moves: int = MAX_MOVES,
        *,
        encoding: int = 0,
    ) -> None:
        self._encoding = encoding_for(players, rules, encoding)
        self._actions = self._encoding.actions
        self.metadata = self.metadata | {"name": f"uno_v{self._encoding.version}"}
        self._max_moves = checks.integer("max_moves", max_moves, 1)
        self.render_mode = episodes.checked_render_mode(render_mode)
        self._game: Game | None = None
        self._is_running = False
        self._rng = rng_from(None)

        self.possible_agents = [f"player_{seat}" for seat in range(self._encoding.players)]
        self.agent_selection = self.possible_agents[0]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: self._encoding.action_space() for agent in self._seats}
        self.observation_spaces = {agent: self._masked_space() for agent in self._seats}

    def _masked_space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=self._encoding.observation_space(),
            action_mask=spaces.Box(0, 1, (self._actions.size,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return cast(spaces.Discrete, self.action_spaces[agent])

    @property
    def game(self) -> Game:
        """The game being played, to look at or to save. Make moves only through `step`."""
        return episodes.started(self._game)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = rng_from(seed)
        self._game = self._deal()
        self._observer = Observer(self._encoding)
        self._moves_left = self._max_moves
        self._is_running = True

        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._select_agent(self._game)

    def _deal(self) -> Game:
        for _ in range(episodes.MAX_DEALS):
            game = Game(
                self._encoding.players, self._encoding.rules, seed=self._rng.getrandbits(64)
            )
            if game.outcome is None:
                return game
        raise UnoException(
            f"{episodes.MAX_DEALS} games in a row were ended by the opening card: change the rules"
        )

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:  # type: ignore[override]
        episodes.started(self._game)
        return super().agent_iter(max_iter)

    def observe(self, agent: str) -> MaskedObservation:
        game = self.game
        if self._is_running and agent == self.agent_selection:
            observation = self._observer.of_game(game, self._seat, self._legal)
            return {"observation": observation, "action_mask": self._actions.mask(self._legal)}
        seat = self._seat_of(agent)
        observation = self._observer.of_game(game, seat, game.legal_moves(seat))
        return {"observation": observation, "action_mask": self._actions.mask(())}

    def step(self, action: SupportsIndex | None) -> None:
        game = self._game
        if game is None or not self._is_running:
            self._retire_agent(action)
            return

        move = self._legal.get(self._actions.checked(action))
        if move is None:
            rewards = [0.0] * len(self.agents)
            rewards[self._seat] = episodes.ILLEGAL_ACTION_REWARD
            self._end(self.terminations, rewards)
            return

        game.apply(move, seat=self._off_turn)
        self._moves_left -= 1
        self._select_agent(game)
        if not self._legal or not self._moves_left:
            flags = self.truncations if game.outcome is None else self.terminations
            self._end(flags, episodes.rewards_for(game.outcome, len(self.agents)))

    def _select_agent(self, game: Game) -> None:
        self._seat = seat = game.next_to_ask
        self.agent_selection = self.agents[seat]
        self._off_turn = None if seat == game.turn else seat  # The game is quicker with no seat.
        self._legal = self._actions.legal(seat, game.legal_moves(self._off_turn))
        if self.render_mode == "human":
            self.render()

    def action_to_move(self, action: SupportsIndex, agent: str | None = None) -> Move:
        """Return the move that the action means for this agent; by default, the selected one."""
        return self._actions.to_move(action, self._seat_of(agent))

    def move_to_action(self, move: Move | str, agent: str | None = None) -> int:
        """Return this agent's action for a move or its text; by default, the selected agent's."""
        return self._actions.to_action(move, self._seat_of(agent))

    def render(self) -> str | None:
        return episodes.render(self._game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _seat_of(self, agent: str | None) -> int:
        if agent is None:
            return self._seats[self.agent_selection]
        if agent not in self._seats:
            raise UnoException(f"unknown agent {checks.quoted(agent)}: see possible_agents")
        return self._seats[agent]

    def _end(self, flags: dict[str, bool], rewards: list[float]) -> None:
        self._is_running = False
        flags.update(dict.fromkeys(self.agents, True))
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._accumulate_rewards()

    def _retire_agent(self, action: SupportsIndex | None) -> None:
        episodes.started(self._game)
        if not self.agents:
            raise UnoException("the episode is over: call reset()")
        if action is not None:
            raise UnoException("the episode is over, so each agent's last action must be None")
        self._was_dead_step(None)
