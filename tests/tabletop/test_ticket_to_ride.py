import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import require
from unoadventure.tabletop.ticket_to_ride import (
    Board,
    BoardRoute,
    BoardRouteCollection,
    City,
    DestinationCard,
    PlayerColor,
    TicketToRideError,
    TrainCard,
    TrainColor,
    pop,
    shuffle,
)

RED, BLUE, GREY = PlayerColor.Red, PlayerColor.Blue, TrainColor.Grey
A, B, C, D = list(City)[:4]


def described(route):
    return f"{route.origin.name} {route.destination.name} {route.color.name} {route.length}"


def collection(*links):
    routes = BoardRouteCollection()
    for origin, destination, length in links:
        routes.add_route(origin, destination, GREY, length)
    return routes, list(routes)


def test_the_enums():
    assert (len(City), len(TrainColor), len(PlayerColor)) == (36, 10, 5)


def test_the_board_has_100_routes_between_78_pairs_with_309_spaces():
    routes = Board().routes
    pairs = {frozenset((route.origin, route.destination)) for route in routes}
    assert (len(routes), len(pairs), sum(route.length for route in routes)) == (100, 78, 309)
    assert set().union(*pairs) == set(City)


def test_the_routes_that_the_spec_quotes_come_first_and_last():
    routes = [described(route) for route in Board().routes]
    assert routes[:4] + routes[-6:] == [
        "Vancouver Calgary Grey 3",
        "Calgary Winnipeg White 6",
        "Winnipeg SaultSaintMarie Grey 6",
        "SaultSaintMarie Montreal Black 5",
        "Houston NewOrleans Grey 2",
        "NewOrleans Atlanta Yellow 4",
        "NewOrleans Atlanta Orange 4",
        "NewOrleans Miami Red 6",
        "Atlanta Miami Blue 5",
        "Charleston Miami Purple 4",
    ]


def test_there_are_30_destination_cards_with_those_that_the_spec_quotes():
    cards = Board().destination_cards
    found = {(card.origin.name, card.destination.name, card.point_value) for card in cards}
    assert len(found) == len(cards) == 30
    assert found > {
        ("NewYork", "Atlanta", 6),
        ("Boston", "Miami", 12),
        ("LosAngeles", "Chicago", 16),
        ("Winnipeg", "Houston", 12),
        ("Denver", "ElPaso", 4),
        ("LosAngeles", "Miami", 20),
        ("Portland", "Phoenix", 11),
    }


def test_the_deck_has_12_of_eight_colours_and_14_locomotives():
    board = Board()
    colors = ["Red", "Orange", "Yellow", "Green", "Blue", "Purple", "Black", "White"]
    counts = Counter(card.color.name for card in board.deck)
    assert counts == dict.fromkeys(colors, 12) | {"Locomotive": 14}
    assert board.discard_pile == board.shown_cards == []


@pytest.mark.parametrize("pile", ["deck", "destination_cards"])
def test_a_seed_repeats_the_shuffles(pile):
    assert getattr(Board(7), pile) == getattr(Board(7), pile) != getattr(Board(-7), pile)


def test_points_by_length():
    points = [BoardRoute(A, B, GREY, length).point_value for length in range(1, 7)]
    assert points == [1, 2, 4, 7, 10, 15]


def test_a_route_is_claimed_once_and_on_its_own_board_alone():
    route, twin = Board().routes.between(City.Seattle, City.Vancouver)
    assert (route.is_occupied, route.occupying_player_color) == (False, None)
    route.claim(RED)
    for player in (RED, BLUE):
        with pytest.raises(TicketToRideError, match="already claimed by Red"):
            route.claim(player)
    assert (route.is_occupied, route.occupying_player_color, twin.is_occupied) == (True, RED, False)
    assert not any(route.is_occupied for route in Board().routes)


def test_between_looks_both_ways():
    routes, (one, _, other) = collection((A, B, 1), (B, C, 1), (B, A, 2))
    assert routes.between(A, B) == routes.between(B, A) == [one, other]
    assert routes.between(A, C) == routes.between(A, A) == []


def test_the_ideal_route_needs_fewest_trains_then_fewest_routes():
    routes, (ab, bc, cd, bd, _) = collection((A, B, 1), (B, C, 1), (C, D, 1), (B, D, 2), (A, D, 4))
    assert routes.ideal_route(D, A) == [bd, ab]
    bc.claim(RED)
    assert routes.ideal_route(A, D, RED) == [ab, bc, cd]
    assert routes.ideal_route(A, C) == routes.ideal_route(A, C, BLUE) == [ab, bd, cd]


def test_no_way_and_no_distance():
    routes, _ = collection((A, B, 1))
    assert (routes.ideal_route(A, C), routes.ideal_route(C, C)) == (None, [])
    assert (routes.are_connected(A, B, RED), routes.are_connected(C, C, RED)) == (False, True)


def test_25_destinations_are_worth_their_shortest_path_and_five_a_little_more():
    board = Board()
    extras = [
        card.point_value
        - sum(route.length for route in board.routes.ideal_route(card.origin, card.destination))
        for card in board.destination_cards
    ]
    assert extras.count(0) == 25
    assert set(extras) == {0, 1, 2}


@settings(max_examples=40)
@given(st.integers(), st.floats(0, 1), st.sampled_from([RED, BLUE]), st.sampled_from(City))
def test_the_searches_agree_with_networkx(seed, claimed, player, origin):
    require("networkx")
    import networkx

    rng, routes = random.Random(seed), Board().routes
    usable, owned = networkx.MultiGraph(), networkx.Graph()
    usable.add_node(origin)
    owned.add_node(origin)
    for route in routes:
        if rng.random() < claimed:
            route.claim(rng.choice([RED, RED, BLUE]))
        if route.occupying_player_color is player:
            owned.add_edge(route.origin, route.destination)
            usable.add_edge(route.origin, route.destination, weight=1)
        elif not route.is_occupied:
            usable.add_edge(route.origin, route.destination, weight=1000 * route.length + 1)

    costs = networkx.single_source_dijkstra_path_length(usable, origin)
    connected = networkx.node_connected_component(owned, origin)
    for city in City:
        assert routes.are_connected(origin, city, player) is (city in connected)
        way = routes.ideal_route(origin, city, player)
        assert (way is None) is (city not in costs)
        if way is not None:
            trains = sum(route.length for route in way if not route.is_occupied)
            assert (trains, len(way)) == divmod(costs[city], 1000)
            here = origin
            for route in way:
                assert route.occupying_player_color in (None, player)
                (here,) = {route.origin, route.destination} - {here}
            assert here is city


def test_shuffle_is_fisher_yates_from_the_back():
    class AlwaysFirst(random.Random):
        def randrange(self, stop):
            asked.append(stop)
            return 0

    asked = []
    assert shuffle([1, 2, 3, 4], AlwaysFirst()) == [2, 3, 4, 1]
    assert asked == [4, 3, 2]


@settings(max_examples=40)
@given(st.lists(st.integers()), st.integers(), st.data())
def test_shuffle_and_pop_keep_every_card(original, seed, data):
    cards = list(original)
    assert shuffle(cards, random.Random(seed)) is cards
    assert sorted(cards) == sorted(original)
    before, count = list(cards), data.draw(st.integers(0, len(cards)))
    assert (pop(cards, count), cards) == (before[:count], before[count:])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda routes, cards: routes.add_route(A, B, GREY, 0), "from 1 to 6"),
        (lambda routes, cards: routes.add_route(A, B, GREY, 7), "from 1 to 6"),
        (lambda routes, cards: routes.add_route(A, B, TrainColor.Locomotive, 1), "Locomotive"),
        (lambda routes, cards: routes.add_route(A, A, GREY, 1), "both ends"),
        (lambda routes, cards: routes.between("Atlanta", B), "not a City"),
        (lambda routes, cards: routes.ideal_route(A, "Boston"), "not a City"),
        (lambda routes, cards: routes.ideal_route(A, B, TrainColor.Red), "not a PlayerColor"),
        (lambda routes, cards: routes.are_connected(A, B, None), "not a PlayerColor"),
        (lambda routes, cards: routes.between(A, B)[0].claim("Red"), "not a PlayerColor"),
        (lambda routes, cards: TrainCard(GREY), "no grey train cards"),
        (lambda routes, cards: DestinationCard(A, B, 0), "at least 1"),
        (lambda routes, cards: pop(cards, 3), "cannot take 3 of 2"),
        (lambda routes, cards: pop(cards, -1), "cannot take -1"),
    ],
)
def test_a_refused_call_changes_nothing(call, cause):
    (routes, (only,)), cards = collection((A, B, 1)), [1, 2]
    with pytest.raises(TicketToRideError, match=cause) as error:
        call(routes, cards)
    assert isinstance(error.value, ValueError)
    assert (routes.between(A, B), only.is_occupied, cards) == ([only], False, [1, 2])
