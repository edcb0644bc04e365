"""What holds for any cards and any number of players."""

from collections import Counter, deque
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.port.helpers import RED, card, cards, game_of
from unoadventure import Card, JokerCard, Player, UnoException

FULL_DECK = game_of(0).deck
real_cards = st.sampled_from([*FULL_DECK[:55], JokerCard(2), JokerCard(6)])
card_lists = st.lists(
    real_cards | st.builds(Card, st.text("07AZaé\U0001f0cf", max_size=3)), max_size=25
)
tables = st.integers(2, 15).map(lambda count: [Player(str(seat)) for seat in range(count)])


def code_points(card):
    return [ord(char) for char in card.get_card_value()]


def selection_sorted(cards):
    result = list(cards)
    Player("Alice").sort_cards_with_same_color(result)
    return result


@given(card_lists)
def test_selection_sort_is_a_permutation(cards):
    assert Counter(map(id, selection_sorted(cards))) == Counter(map(id, cards))


@given(card_lists)
def test_selection_sort_descends_by_code_point(cards):
    assert all(code_points(a) >= code_points(b) for a, b in pairwise(selection_sorted(cards)))


@given(card_lists)
def test_selection_sort_gives_the_same_values_as_sorted(cards):
    expected = sorted((card.get_card_value() for card in cards), reverse=True)
    assert [card.get_card_value() for card in selection_sorted(cards)] == expected


@given(card_lists)
def test_selection_sort_is_idempotent(cards):
    once = selection_sorted(cards)
    assert selection_sorted(once) == once


@given(card_lists)
def test_get_max_index_card_finds_the_first_maximum_from_every_start(cards):
    keys = [code_points(card) for card in cards]
    for start in range(len(cards)):
        expected = keys.index(max(keys[start:]), start)
        assert Player("Alice").get_max_index_card(cards, start) == expected


@given(st.lists(real_cards, max_size=30))
def test_sort_hand_orders_by_colour_then_descending_value(hand):
    alice = Player("Alice")
    alice.hand = hand
    alice.sort_hand()
    by_value = sorted(hand, key=code_points, reverse=True)
    assert alice.hand == sorted(by_value, key=lambda card: getattr(card, "color", 4))


PENALTIES = {"RSkip": 0, "RPickTwo": 2, "Joker0": 0, "Joker2": 2, "Joker8": 8}


@given(tables, st.sampled_from(list(PENALTIES)))
def test_skip_pick_two_and_jokers_rotate_the_queue_by_two_and_the_skipped_player_draws(table, text):
    players, deck, penalty = deque(table), list(FULL_DECK), PENALTIES[text]
    card(text).use_capacity(players.popleft(), players, deck)
    assert list(players) == table[2:] + table[:2]
    assert [player.hand for player in table] == [[], FULL_DECK[:penalty], *[[]] * len(table[2:])]
    assert deck == FULL_DECK[penalty:]


@given(tables)
def test_reverse_turns_the_queue_round(table):
    players = deque(table)
    card("RReverse").use_capacity(players.popleft(), players, [])
    assert list(players) == table[::-1]


@given(tables)
def test_reverse_twice_gives_the_turn_back_in_the_first_direction(table):
    players = deque(table)
    for _ in range(2):
        card("RReverse").use_capacity(players.popleft(), players, [])
    assert list(players) == table


@given(tables, st.lists(real_cards, min_size=1, max_size=4), st.lists(real_cards, max_size=9))
def test_play_leaves_each_player_in_the_queue_once_and_in_order(table, hand, deck):
    players, pile = deque(table[1:]), cards("R6")
    table[0].hand = hand
    table[0].play(pile, deck, players, RED)

    value = pile[-1].get_card_value()
    steps = 1 if value.isdigit() else 2
    assert list(players) == (table[::-1] if value == "Reverse" else table[steps:] + table[:steps])


def test_the_shuffle_is_a_permutation_for_every_length():
    for length in range(200):
        game = game_of(0, [Card(str(number)) for number in range(length)])
        game.shuffle_deck()
        rows = (length + 4) // 5
        expected = [number for row in range(rows) for number in range(row, length, rows)]
        assert [int(card.get_card_value()) for card in game.deck] == expected


@settings(max_examples=50)
@given(st.integers(2, 15), st.permutations(FULL_DECK))
def test_a_whole_game_makes_and_loses_no_card(players, deck):
    game = game_of(players, deck)
    try:
        game.play_game()
    except UnoException as error:  # A game that cannot end must keep its cards too.
        if "after 10,000 turns" not in str(error):
            raise
    held = [card for player in game.players for card in player.hand]
    assert Counter(held + game.deck + game.discard_pile) == Counter([*deck, card("Y0")])
    assert game.discard_pile
