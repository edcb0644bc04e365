"""What release 5709f96 pickled still loads, though its classes have moved."""

import pickle
from pathlib import Path

from unoadventure.tabletop import poker
from unoadventure.tabletop.ticket_to_ride import City, PlayerColor, TicketToRideError


def load(name):
    return pickle.loads((Path(__file__).parent / "data" / f"{name}.pickle").read_bytes())


def test_a_pickled_deck_deals_on_from_its_seed():
    deck, function, error = load("poker")
    assert deck.get_cards(5) == poker.CardSet(1).get_cards(5)
    assert (function, type(error)) == (poker.flush, poker.PokerError)


def test_pickled_routes_keep_their_claims():
    routes, error = load("ticket_to_ride")
    assert routes.are_connected(City.Atlanta, City.Boston, PlayerColor.Red)
    assert type(error) is TicketToRideError
