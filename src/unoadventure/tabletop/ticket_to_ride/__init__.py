"""The USA board of Ticket to Ride, and the searches that a player makes on it."""

from unoadventure.tabletop.ticket_to_ride.board import Board
from unoadventure.tabletop.ticket_to_ride.cards import DestinationCard, TrainCard, pop, shuffle
from unoadventure.tabletop.ticket_to_ride.enums import City, PlayerColor, TrainColor
from unoadventure.tabletop.ticket_to_ride.routes import (
    BoardRoute,
    BoardRouteCollection,
    TicketToRideError,
)

__all__ = [
    "Board",
    "BoardRoute",
    "BoardRouteCollection",
    "City",
    "DestinationCard",
    "PlayerColor",
    "TicketToRideError",
    "TrainCard",
    "TrainColor",
    "pop",
    "shuffle",
]
