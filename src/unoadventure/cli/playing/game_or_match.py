"""What the commands ask of a record, whether it holds one round or a match."""

from unoadventure.engine import Game, Match


def game_of(record: Game | Match) -> Game:
    return record.game if isinstance(record, Match) else record


def seat_count(record: Game | Match) -> int:
    return len(record.scores if isinstance(record, Match) else record.hands)
