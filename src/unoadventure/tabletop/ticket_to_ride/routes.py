"""A route, the collection of them all, and the searches through it."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from unoadventure.tabletop.ticket_to_ride.enums import City, PlayerColor, TrainColor

_POINTS_BY_LENGTH = {1: 1, 2: 2, 3: 4, 4: 7, 5: 10, 6: 15}


class TicketToRideError(ValueError):
    """A call was refused, and has changed nothing."""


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
        if self.color is TrainColor.Locomotive:
            raise TicketToRideError("a route cannot be Locomotive: only train cards are")
        if self.length not in _POINTS_BY_LENGTH:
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
        _check_type(PlayerColor, player)
        if self.occupying_player_color is not None:
            raise TicketToRideError(
                f"this route from {self.origin.name} to {self.destination.name} is already"
                f" claimed by {self.occupying_player_color.name}"
            )
        object.__setattr__(self, "occupying_player_color", player)


class BoardRouteCollection:
    """Routes, in the order they were added. Each can be travelled in both directions."""

    def __init__(self) -> None:
        self._routes: list[BoardRoute] = []
        self._exits: defaultdict[City, list[tuple[BoardRoute, City]]] = defaultdict(list)

    def __iter__(self) -> Iterator[BoardRoute]:
        return iter(self._routes)

    def __len__(self) -> int:
        return len(self._routes)

    def add_route(self, origin: City, destination: City, color: TrainColor, length: int) -> None:
        """Add an unclaimed route."""
        route = BoardRoute(origin, destination, color, length)
        self._routes.append(route)
        self._exits[origin].append((route, destination))
        self._exits[destination].append((route, origin))

    def between(self, a: City, b: City) -> list[BoardRoute]:
        """Return the routes that join two cities directly, in either direction."""
        _check_type(City, a, b)
        return [route for route, neighbor in self._exits[a] if neighbor is b]

    def ideal_route(
        self, origin: City, destination: City, player: PlayerColor | None = None
    ) -> list[BoardRoute] | None:
        """Return the way that needs the fewest new trains, and of those the fewest routes.

        The player's own routes are free, and all other claimed routes are closed. Return `None`
        if there is no way.
        """
        if player is not None:
            _check_type(PlayerColor, player)
        return self._cheapest_way(
            origin, destination, lambda route: route.occupying_player_color in (None, player)
        )

    def are_connected(self, origin: City, destination: City, player: PlayerColor) -> bool:
        """Tell whether the player's own routes lead from one city to the other."""
        _check_type(PlayerColor, player)
        way = self._cheapest_way(
            origin, destination, lambda route: route.occupying_player_color is player
        )
        return way is not None

    def _cheapest_way(
        self, origin: City, destination: City, is_open: Callable[[BoardRoute], bool]
    ) -> list[BoardRoute] | None:
        """Dijkstra's search, by new trains and then by routes. The first found wins a tie."""
        _check_type(City, origin, destination)
        order = count()
        frontier: list[tuple[int, int, int, City, list[BoardRoute]]]
        frontier = [(0, 0, next(order), origin, [])]
        settled = set()
        while frontier:
            trains, steps, _, city, way = heapq.heappop(frontier)
            if city is destination:
                return way
            if city in settled:
                continue
            settled.add(city)
            for route, neighbor in self._exits[city]:
                if is_open(route):
                    cost = trains + (0 if route.is_occupied else route.length)
                    heapq.heappush(
                        frontier, (cost, steps + 1, next(order), neighbor, [*way, route])
                    )
        return None


def _check_type(kind: type, *values: object) -> None:
    """A search would take "Denver", or a train's colour for a player's, and just find nothing."""
    for value in values:
        if not isinstance(value, kind):
            raise TicketToRideError(f"{value!r} is not a {kind.__name__}")


def check_ends(origin: City, destination: City) -> None:
    _check_type(City, origin, destination)
    if origin is destination:
        raise TicketToRideError(f"both ends are {origin.name}: two different cities are needed")
