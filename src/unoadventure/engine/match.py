"""Rounds played until someone reaches the target score."""

from typing import Any, Self

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure.engine.errors import RecordError
from unoadventure.engine.game import Game
from unoadventure.engine.records import json_text
from unoadventure.engine.records.json_text import Json, blaming, field
from unoadventure.engine.round.shuffling import key_from, next_key
from unoadventure.engine.rules import CLASSIC, Rules


class Match:
    """Rounds until a seat has `target` points. Play `game` to its end, then call `next_round`.

    `meta` is yours: any JSON in it is kept in the record.
    """

    def __init__(
        self, players: int, rules: Rules = CLASSIC, *, target: int = 500, seed: int | None = None
    ) -> None:
        self._target = checks.integer("target", target, 1)
        self._earlier_scores = (0,) * checks.player_count(players)
        self._key = next_key(key_from(seed))
        self._round = 0
        self._game = self._deal(rules, self._round)
        self.meta: dict[str, Any] = {}

    @property
    def game(self) -> Game:
        """The current round."""
        return self._game

    @property
    def target(self) -> int:
        """The score that wins the match."""
        return self._target

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores by seat. A round counts as soon as it ends."""
        scores, outcome = list(self._earlier_scores), self._game.outcome
        if outcome is not None and outcome.winner is not None:
            scores[outcome.winner] += outcome.score
        return tuple(scores)

    @property
    def winner(self) -> int | None:
        """The seat that has reached the target, or `None` while the match goes on."""
        return next((seat for seat, score in enumerate(self.scores) if score >= self.target), None)

    def next_round(self) -> Game:
        """Deal the next round, which the next seat opens, and return it."""
        if self._game.outcome is None:
            raise UnoException("the round is not over: play match.game to its end first")
        if self.winner is not None:
            raise UnoException(f"the match is over: seat {self.winner} has won")
        game = self._deal(self._game.rules, self._round + 1)
        self._earlier_scores, self._round, self._game = self.scores, self._round + 1, game
        return game

    def _deal(self, rules: Rules, round_index: int) -> Game:
        players = len(self._earlier_scores)
        # Each round has a seed of its own, however the earlier ones were played.
        seed = (self._key << 32) + round_index
        return Game(players, rules, seed=seed, first=round_index % players)

    def to_json(self) -> str:
        """Return the record: the scores so far, and the current round."""
        match = {
            "target": self._target,
            "rounds_before": self._round,
            "scores_before": list(self._earlier_scores),
            "deal_key": self._key,
            "round_meta": self._game.meta,
        }
        field(match, "round_meta", dict)
        return json_text.dump({"match": match, **self._game._to_record(), "meta": self.meta})

    @classmethod
    def from_json(cls, text: str | bytes, *, rules: Rules | None = None) -> Self:
        """Load a record, checking every move. Pass `rules` if it has cards of your own."""
        record = json_text.load(text)
        if "match" not in record:
            raise RecordError("the record holds a single game: use Game.from_json or load_record")
        return cls._from_record(record, rules)

    @classmethod
    def _from_record(cls, record: Json, rules: Rules | None) -> Self:
        written, match = field(record, "match", dict), cls.__new__(cls)
        match._game = game = Game._from_record(record, rules)
        match.meta, game.meta = record["meta"], field(written, "round_meta", dict)
        with blaming("match"):
            match._target = checks.integer("target", field(written, "target", int), 1)
            match._round = checks.integer("rounds_before", field(written, "rounds_before", int), 0)
            match._key = field(written, "deal_key", int)
            match._earlier_scores = tuple(
                checks.integer("a score", score, 0, match._target - 1)
                for score in field(written, "scores_before", list)
            )
            if len(match._earlier_scores) != len(game.hands):
                raise UnoException(f"it needs a score for each of {len(game.hands)} seats")
            start = game._start
            if start.discards or start.census != game.rules._census:
                raise UnoException("its round must start with a deal of the rules' deck")
            if start.turn != match._round % len(game.hands):
                raise UnoException(f"seat {start.turn} cannot be first in round {match._round + 1}")
        return match

    def __repr__(self) -> str:
        return f"<Match to {self.target}: round {self._round + 1}, scores {list(self.scores)}>"


def load_record(text: str | bytes, *, rules: Rules | None = None) -> Game | Match:
    """Load a record of either kind. Pass `rules` if it has cards of your own."""
    record = json_text.load(text)
    return (Match if "match" in record else Game)._from_record(record, rules)
