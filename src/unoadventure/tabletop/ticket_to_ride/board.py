"""The board, set up for a new game."""

import csv
from importlib import resources
from random import Random

from unoadventure.tabletop.ticket_to_ride.cards import DestinationCard, TrainCard, shuffle
from unoadventure.tabletop.ticket_to_ride.enums import City, TrainColor
from unoadventure.tabletop.ticket_to_ride.routes import BoardRouteCollection

_CARDS_OF_EACH_COLOR = 12
_LOCOMOTIVES = 14


class Board:
    """The `routes`, the shuffled `destination_cards` and the shuffled `deck` of train cards.

    `discard_pile` and `shown_cards` start empty.
    """

    def __init__(self, seed: int | None = None) -> None:
        rng = Random(None if seed is None else str(seed))  # Random takes -7 for 7.
        self.routes = _create_board_routes()
        self.destination_cards = shuffle(_create_destination_cards(), rng)
        self.deck = shuffle(_create_train_card_deck(), rng)
        self.discard_pile: list[TrainCard] = []
        self.shown_cards: list[TrainCard] = []


def _create_board_routes() -> BoardRouteCollection:
    routes = BoardRouteCollection()
    for origin, destination, color, length in _rows_of("routes.csv"):
        routes.add_route(City[origin], City[destination], TrainColor[color], int(length))
    return routes


def _create_destination_cards() -> list[DestinationCard]:
    return [
        DestinationCard(City[origin], City[destination], int(points))
        for origin, destination, points in _rows_of("destinations.csv")
    ]


def _create_train_card_deck() -> list[TrainCard]:
    counts = dict.fromkeys(TrainColor, _CARDS_OF_EACH_COLOR)
    counts |= {TrainColor.Locomotive: _LOCOMOTIVES, TrainColor.Grey: 0}
    return [TrainCard(color) for color, count in counts.items() for _ in range(count)]


def _rows_of(name: str) -> list[list[str]]:
    text = (resources.files(__package__) / "data" / name).read_text(encoding="utf-8")
    _heading, *rows = csv.reader(text.splitlines())
    return rows
