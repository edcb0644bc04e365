"""What the commands ask of a record, whether it holds one round or a match."""

from collections.abc import Iterator
from typing import NamedTuple

from unoadventure.engine import Game, Match


class Step(NamedTuple):
    """A move, who made it (`None` for the host), and the game after it."""

    seat: int | None
    move: str
    is_off_turn: bool
    game: Game


def game_of(record: Game | Match) -> Game:
    return record.game if isinstance(record, Match) else record


def is_over(record: Game | Match) -> bool:
    return (record.winner if isinstance(record, Match) else record.outcome) is not None


def steps_of(game: Game) -> Iterator[Step]:
    games = game.replay()
    turn = next(games).turn
    for text, after in zip(game.moves, games, strict=True):
        mover, _, move = text.rpartition(": ")
        seat = None if mover == "host" else int(mover or turn)
        yield Step(seat, move, mover.isdigit(), after)
        turn = after.turn
