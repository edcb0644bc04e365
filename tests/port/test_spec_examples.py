"""Every example in the spec, in its order. Each test is named after the spec's heading.

The spec draws a queue back to front; the lists here start at the front (R1).
"""

from collections import Counter, deque

import pytest

from tests.port.helpers import BLUE, GREEN, RED, YELLOW, cards, game_of, names, player, queue
from unoadventure import (
    BasicCard,
    Card,
    ColorEnum,
    GameManager,
    JokerCard,
    Player,
    SpecialCard,
    UnoException,
)


def values(cards):
    return [card.get_card_value() for card in cards]


def test_uno_exception():
    assert issubclass(UnoException, Exception)


def test_color_enum():
    assert {color.name: color.value for color in ColorEnum} == {
        "ColorGreen": 0,
        "ColorRed": 1,
        "ColorBlue": 2,
        "ColorYellow": 3,
    }


def test_card_get_card_value():
    assert Card("7").get_card_value() == "7"
    assert Card("Reverse").get_card_value() == "Reverse"


def test_basic_card_constructor():
    card = BasicCard("7", RED)
    assert isinstance(card, Card)
    assert card.get_card_value() == "7"
    assert str(card.color) == "ColorRed"
    with pytest.raises(UnoException):
        BasicCard("Reverse", RED)


def test_special_card_constructor():
    card = SpecialCard("Reverse", BLUE)
    assert isinstance(card, Card)
    assert card.get_card_value() == "Reverse"
    assert str(card.color) == "ColorBlue"
    with pytest.raises(UnoException):
        SpecialCard("2", GREEN)


def test_joker_card_constructor():
    assert isinstance(JokerCard(4), Card)
    assert JokerCard(4).get_card_value() == "Joker4"
    assert JokerCard(0).get_card_value() == "Joker0"
    with pytest.raises(UnoException):
        JokerCard(7)


def test_player_constructor():
    alice = Player("Alice")
    assert alice.name == "Alice"
    assert alice.nb_cards == 0
    assert alice.hand == []


def test_get_number_of_cards_by_color():
    alice = player("Alice", "R7 BReverse")
    assert alice.get_number_of_cards_by_color() == {RED: 1, BLUE: 1, GREEN: 0, YELLOW: 0}


def test_get_best_color():
    assert player("Alice", "R7 BReverse").get_best_color() is RED
    assert player("Bob", "RPickTwo B7 B8").get_best_color() is BLUE


def test_get_cards_by_color():
    cards_by_color = player("Alice", "R7 R2 BReverse Joker4").get_cards_by_color()
    assert len(cards_by_color) == 5
    assert cards_by_color[RED] == cards("R7 R2")
    assert cards_by_color[BLUE] == cards("BReverse")
    assert cards_by_color[GREEN] == []
    assert cards_by_color[YELLOW] == []
    assert cards_by_color[4] == cards("Joker4")


@pytest.mark.parametrize(
    ("pair", "greater"), [("R7 RReverse", 1), ("R7 R7", 0), ("RReverse R7", 0)]
)
def test_selection_sort_string_compare(pair, greater):
    assert Player("Alice").get_max_index_card(cards(pair), 0) == greater


def test_selection_sort_get_max_index_card():
    reds = cards("R7 RReverse R2")
    assert Player("Alice").get_max_index_card(reds, 0) == 1
    assert Player("Alice").get_max_index_card(reds, 2) == 2


def test_selection_sort_sort_cards_with_same_color():
    reds = cards("R7 RReverse R2")
    Player("Alice").sort_cards_with_same_color(reds)
    assert values(reds) == ["Reverse", "7", "2"]


def test_sort_hand():
    alice = player("Alice", "R7 BReverse R2")
    alice.sort_hand()
    assert values(alice.hand) == ["7", "2", "Reverse"]


def test_game_manager_constructor():
    game = GameManager()
    assert game.players == deque()
    assert game.deck == []
    assert game.discard_pile == []


def test_add_player():
    game = GameManager()
    game.add_player(Player("Alice"))
    game.add_player(Player("Bob"))
    assert len(game.players) == 2
    assert game.players.popleft().name == "Alice"
    assert game.players[0].name == "Bob"


def test_add_players():
    game = GameManager()
    game.add_players([Player("Alice"), Player("Bob")])
    assert len(game.players) == 2
    assert game.players.popleft().name == "Alice"
    assert game.players[0].name == "Bob"


def test_create_deck_has_110_cards():
    game = GameManager()
    game.create_deck()
    assert len(game.deck) == 110
    assert set(Counter(game.deck).values()) == {2}


def test_draw_card():
    alice, deck = Player("Alice"), cards("R6 B6 G6")
    alice.draw_card(deck)
    assert alice.hand == cards("R6")
    assert deck == cards("B6 G6")


def test_use_card():
    alice, stack = player("Alice", "R6 B6"), []
    alice.use_card(alice.hand[0], stack)
    assert alice.hand == cards("B6")
    assert stack == cards("R6")


def test_play():
    alice, players = player("Alice", "B6"), queue("Bob", "Charlie")
    pile, deck = cards("R6"), cards("B6 G6")
    assert alice.play(pile, deck, players, RED) is True
    assert names(players) == ["Bob", "Charlie", "Alice"]
    assert pile == cards("R6 B6")
    assert alice.nb_cards == 0


def test_pick_two_card():
    alice, bob = player("Alice", "R7"), player("Bob", "Y0")
    players = deque([bob, Player("Charlie")])
    SpecialCard("PickTwo", RED).pick_two_card(alice, players, cards("R6 B6 G6"))
    assert names(players) == ["Charlie", "Alice", "Bob"]
    assert bob.hand == cards("Y0 R6 B6")


def test_skip_card():
    players = queue("Alice", "Bob", "Charlie")
    SpecialCard("Skip", RED).skip_card(players.popleft(), players)
    assert names(players) == ["Charlie", "Alice", "Bob"]


def test_reverse_card():
    players = queue("Alice", "Bob", "Charlie")
    SpecialCard("Reverse", RED).reverse_card(players.popleft(), players)
    assert names(players) == ["Charlie", "Bob", "Alice"]


def test_joker_card_use_capacity():
    players, deck = queue("Alice", "Bob", "Charlie"), cards("R6 B6 G6")
    bob = players[1]
    JokerCard(2).use_capacity(players.popleft(), players, deck)
    assert names(players) == ["Charlie", "Alice", "Bob"]
    assert bob.hand == cards("R6 B6")
    assert deck == cards("G6")


def test_shuffle_deck_nine_cards_column_by_column():
    game = GameManager()
    game.deck = cards("R1 B2 G3 Y4 R5 B6 G7 Y8 R9")
    game.shuffle_deck()
    assert game.deck == cards("R1 G3 R5 G7 R9 B2 Y4 B6 Y8")


def test_count_points_18_and_60():
    alice, bob = player("Alice", "R6 B6 G6"), player("Bob", "RPickTwo BSkip GReverse")
    game = GameManager()
    game.add_players([alice, bob])
    assert game.count_points() == {alice: 18, bob: 60}


def test_deal_cards_goes_round_the_table():
    game = game_of(3)
    deck = list(game.deck)
    game.deal_cards()
    assert [player.hand for player in game.players] == [deck[seat:21:3] for seat in range(3)]
    assert game.deck == deck[21:]
