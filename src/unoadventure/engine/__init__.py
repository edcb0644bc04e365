"""UNO by any rule set, one decision at a time. The manual is README.md in this folder."""

from unoadventure.engine.cards.facts import (
    color_of,
    fits,
    format_card,
    is_wild,
    kind_of,
    points_of,
    sorted_cards,
)
from unoadventure.engine.cards.kinds import CardKind
from unoadventure.engine.errors import IllegalMoveError, NotationError, RecordError
from unoadventure.engine.events import Event
from unoadventure.engine.game import Game, to_svg
from unoadventure.engine.match import Match, load_record
from unoadventure.engine.moves import Move
from unoadventure.engine.notation import parse_card, parse_move
from unoadventure.engine.round.effects import Table
from unoadventure.engine.round.host_calls import HostCall
from unoadventure.engine.round.legal_moves import possible_moves
from unoadventure.engine.round.state import OpenChallenge, Outcome
from unoadventure.engine.rules import Rules
from unoadventure.engine.view import View

__all__ = [
    "CardKind",
    "Event",
    "Game",
    "HostCall",
    "IllegalMoveError",
    "Match",
    "Move",
    "NotationError",
    "OpenChallenge",
    "Outcome",
    "RecordError",
    "Rules",
    "Table",
    "View",
    "color_of",
    "fits",
    "format_card",
    "is_wild",
    "kind_of",
    "load_record",
    "parse_card",
    "parse_move",
    "points_of",
    "possible_moves",
    "sorted_cards",
    "to_svg",
]
