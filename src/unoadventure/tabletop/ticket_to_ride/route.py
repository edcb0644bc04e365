"""One stretch of track."""

from dataclasses import dataclass, field

from unoadventure.tabletop.checks import check_type, whole_number
from unoadventure.tabletop.ticket_to_ride.enums import City, PlayerColor, TrainColor
from unoadventure.tabletop.ticket_to_ride.errors import TicketToRideError, check_ends

_POINTS_BY_LENGTH = {1: 1, 2: 2, 3: 4, 4: 7, 5: 10, 6: 15}


@dataclass(frozen=True, eq=False)
class BoardRoute:
    """Track between two cities, which one player may claim. Only `claim` changes it.

    Routes are compared by identity, as the two halves of a double route can look the same.
    """

    origin: City
    destination: City
    color: TrainColor
    length: int
    occupying_player_color: PlayerColor | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        check_ends(self.origin, self.destination)
        check_type(self.color, TrainColor, TicketToRideError)
        if self.color is TrainColor.Locomotive:
            raise TicketToRideError("a route cannot be Locomotive: only train cards are")
        if whole_number("length", self.length, TicketToRideError) not in _POINTS_BY_LENGTH:
            raise TicketToRideError(f"a route's length is from 1 to 6, not {self.length}")

    @property
    def point_value(self) -> int:
        """What claiming the route scores."""
        return _POINTS_BY_LENGTH[self.length]

    @property
    def is_occupied(self) -> bool:
        """Whether someone has claimed it."""
        return self.occupying_player_color is not None

    def claim(self, player: PlayerColor) -> None:
        """Give the route to a player. A second claim raises."""
        check_type(player, PlayerColor, TicketToRideError)
        if self.occupying_player_color is not None:
            raise TicketToRideError(
                f"this route from {self.origin.name} to {self.destination.name} is already"
                f" claimed by {self.occupying_player_color.name}"
            )
        object.__setattr__(self, "occupying_player_color", player)
