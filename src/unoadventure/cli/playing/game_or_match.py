"""What the commands ask of a record, whether it holds one round or a match."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from unoadventure import Card
from unoadventure.engine import Event, Game, Match, View, parse_move


class MadeMove(NamedTuple):
    """A move's text, who made it (`None` for the host), and the game on either side of it."""

    seat: int | None
    text: str
    before: Game
    after: Game


def game_of(record: Game | Match) -> Game:
    return record.game if isinstance(record, Match) else record


def seat_count(record: Game | Match) -> int:
    return len(record.scores if isinstance(record, Match) else record.hands)


def is_over(record: Game | Match) -> bool:
    return (record.winner if isinstance(record, Match) else record.outcome) is not None


def playable_cards(view: View) -> set[Card]:
    return {move.card for move in view.legal_moves if move.card is not None}


def moves_made(game: Game) -> Iterator[MadeMove]:
    for seat, entry, games in zip(game.movers, game.moves, pairwise(game.replay()), strict=True):
        yield MadeMove(seat, _without_the_mover(entry), *games)


def story_of(game: Game) -> list[Event]:
    """Return the history, in which a play that deflects gains the penalty's count and target."""
    events = list(game.history)
    for before, after in pairwise(game.replay() if game.rules.deflect else ()):
        if after.pending_draw == before.pending_draw > 0:
            place = len(before.history)
            if any(event.kind == "play" for event in after.history_since(place)):
                events[place] = replace(events[place], count=after.pending_draw, target=after.turn)
    return events


def ends_with_a_play(game: Game) -> bool:
    if not game.moves or game.movers[-1] is None:
        return False
    return parse_move(_without_the_mover(game.moves[-1]), game.rules).kind == "play"


def _without_the_mover(entry: str) -> str:
    return entry.rpartition(": ")[2]
