"""The error, and the check that cards and routes share."""

from unoadventure.tabletop.checks import check_type
from unoadventure.tabletop.ticket_to_ride.enums import City


class TicketToRideError(ValueError):
    """A call was refused, and has changed nothing."""


def check_cities(*cities: City) -> None:
    for city in cities:
        check_type(city, City, TicketToRideError)


def check_ends(origin: City, destination: City) -> None:
    check_cities(origin, destination)
    if origin is destination:
        raise TicketToRideError(f"both ends are {origin.name}: two different cities are needed")
