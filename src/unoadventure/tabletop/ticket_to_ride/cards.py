"""The two kinds of card, and the spec's two extension methods for lists of them."""

from dataclasses import dataclass
from random import Random
from typing import TypeVar

from unoadventure.tabletop.ticket_to_ride.enums import City, TrainColor
from unoadventure.tabletop.ticket_to_ride.routes import TicketToRideError, check_ends

AnyCard = TypeVar("AnyCard")


@dataclass(frozen=True)
class TrainCard:
    """A card that pays for one space of a route. It is never grey."""

    color: TrainColor

    def __post_init__(self) -> None:
        if self.color is TrainColor.Grey:
            raise TicketToRideError("there are no grey train cards: only routes are grey")


@dataclass(frozen=True)
class DestinationCard:
    """Two cities, and the points for connecting them."""

    origin: City
    destination: City
    points: int

    def __post_init__(self) -> None:
        check_ends(self.origin, self.destination)
        if self.points < 1:
            raise TicketToRideError(f"points must be at least 1, not {self.points}")

    @property
    def point_value(self) -> int:
        """What the card is worth."""
        return self.points


def shuffle(cards: list[AnyCard], rng: Random) -> list[AnyCard]:
    """Shuffle the list in place by Fisher-Yates, from the back, and return it."""
    for last in range(len(cards) - 1, 0, -1):
        picked = rng.randrange(last + 1)
        cards[last], cards[picked] = cards[picked], cards[last]
    return cards


def pop(cards: list[AnyCard], count: int) -> list[AnyCard]:
    """Take `count` cards from the front of the list, or raise if there are too few."""
    if not 0 <= count <= len(cards):
        raise TicketToRideError(f"cannot take {count} of {len(cards)} cards")
    taken = cards[:count]
    del cards[:count]
    return taken
