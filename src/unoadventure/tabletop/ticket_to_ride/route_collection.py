"""All the routes, and the searches through them."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count

from unoadventure.tabletop.checks import check_type
from unoadventure.tabletop.ticket_to_ride.enums import City, PlayerColor, TrainColor
from unoadventure.tabletop.ticket_to_ride.errors import TicketToRideError, check_cities
from unoadventure.tabletop.ticket_to_ride.route import BoardRoute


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
        check_cities(a, b)
        return [route for route, neighbor in self._exits[a] if neighbor is b]

    def ideal_route(
        self, origin: City, destination: City, player: PlayerColor | None = None
    ) -> list[BoardRoute] | None:
        """Return the way that needs the fewest new trains, and of those the fewest routes.

        The player's own routes are free, and all other claimed routes are closed. Return `None`
        if there is no way.
        """
        if player is not None:
            check_type(player, PlayerColor, TicketToRideError)
        return self._cheapest_way(
            origin, destination, lambda route: route.occupying_player_color in (None, player)
        )

    def are_connected(self, origin: City, destination: City, player: PlayerColor) -> bool:
        """Tell whether the player's own routes lead from one city to the other."""
        check_type(player, PlayerColor, TicketToRideError)
        way = self._cheapest_way(
            origin, destination, lambda route: route.occupying_player_color is player
        )
        return way is not None

    def _cheapest_way(
        self, origin: City, destination: City, is_open: Callable[[BoardRoute], bool]
    ) -> list[BoardRoute] | None:
        """Dijkstra's search, by new trains and then by routes. The first found wins a tie."""
        check_cities(origin, destination)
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
