"""Every move that a set of rules could ever allow, for a program that has to number them."""

from unoadventure._common import checks
from unoadventure.engine.catalog import census_of
from unoadventure.engine.moves import CATCH, CHALLENGE, COLOR_MOVES, DRAW, PASS, UNO, Move
from unoadventure.engine.round.first_card import extra_cards
from unoadventure.engine.rules import CLASSIC, Rules, checked_rules


def possible_moves(players: int, rules: Rules = CLASSIC) -> tuple[Move, ...]:
    """Return every move that could be legal in a deal to that many seats. Some never will be."""
    seats, rules = tuple(range(checks.player_count(players))), checked_rules(rules)
    with_uno = rules.uno_penalty > 0
    plays: list[Move] = []
    for face in census_of([*rules._census, *extra_cards(rules)]):
        plays += face.plays_with[(), with_uno]  # A last card names no seat.
        if face.needs_target:
            plays += face.plays_with[seats, with_uno]
    return (*plays, *COLOR_MOVES, DRAW, PASS, CHALLENGE, CATCH, UNO)
