from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unoadventure.tabletop.poker import (
    CardSet,
    PokerError,
    Rank,
    Suit,
    SuperCard,
    compare_hands,
    computer_draws_one,
    flush,
    player_draws_one,
)

SUITS = {suit.name[0]: suit for suit in Suit}


def hand(text):
    """Cards written as "2C 14S"."""
    return [SuperCard(Rank(int(word[:-1])), SUITS[word[-1]]) for word in text.split()]


def in_play(deck):
    return {card for card in deck.card_array if card.inplay}


def deck_with_only(text):
    deck = CardSet()
    for card in deck.card_array:
        card.inplay = card not in hand(text)
    return deck


def test_ranks_run_from_deuce_to_a_high_ace():
    assert list(Rank) == list(range(2, 15))
    assert (Rank.Deuce, Rank.Eight, Rank.Jack, Rank.Ace) == (2, 8, 11, 14)


def test_cards_sort_by_suit_then_rank():
    assert sorted(hand("2S 14C 3H 9D 2C")) == hand("2C 14C 9D 3H 2S")


def test_equals_compares_suits_and_the_operator_both():
    two, three, other_two, twin = hand("2C 3C 2D 2C")
    twin.inplay = True
    assert [two.equals(card) for card in (three, other_two, twin)] == [True, False, True]
    assert [two == card for card in (three, other_two, twin)] == [False, False, True]


def test_a_deck_has_52_distinct_cards_and_none_in_play():
    deck = CardSet()
    assert len(set(deck.card_array)) == len(deck.card_array) == 52
    assert in_play(deck) == set()


@settings(max_examples=40)
@given(st.integers(), st.lists(st.integers(0, 30), max_size=6))
def test_no_card_comes_twice_in_a_round(seed, requests):
    deck, given_out = CardSet(seed), []
    for count in requests:
        if len(given_out) + count > 52:
            with pytest.raises(PokerError, match=f"the {52 - len(given_out)} cards that are left"):
                deck.get_cards(count)
        else:
            given_out += deck.get_cards(count)
        assert sorted(given_out) == sorted(in_play(deck))
    deck.reset_usage()
    assert len(set(deck.get_cards(52))) == 52


def test_each_seed_has_its_own_deal():
    assert CardSet(7).get_cards(9) == CardSet(7).get_cards(9) != CardSet(-7).get_cards(9)


def test_1144_of_the_22100_three_card_hands_are_flushes():
    flushes = [flush(three) for three in combinations(CardSet().card_array, 3)]
    assert (len(flushes), sum(flushes)) == (22_100, 1_144)


def test_flush_goes_through_equals(monkeypatch):
    monkeypatch.setattr(SuperCard, "equals", lambda self, other: True)
    assert flush(hand("2C 3D"))


@pytest.mark.parametrize(
    ("position", "after"), [(0, "2C 3D 4H"), (1, "14S 3D 4H"), (3, "2C 3D 14S")]
)
def test_the_player_replaces_a_card_counted_from_one(position, after):
    cards = hand("2C 3D 4H")
    player_draws_one(cards, deck_with_only("14S"), position)
    assert cards == hand(after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("9C 7D 10H", "9C 14S 10H"),
        ("9C 8D 10H", "9C 8D 10H"),
        ("5C 2D 2H", "5C 14S 2H"),
        ("2C 3C 4C", "2C 3C 4C"),
    ],
    ids=["a 7 goes", "an 8 stays", "one of two lowest goes", "a flush stays"],
)
def test_the_computer_replaces_a_lowest_card_under_eight(before, after):
    cards = hand(before)
    computer_draws_one(cards, deck_with_only("14S"))
    assert cards == hand(after)


@pytest.mark.parametrize(
    ("computer", "player", "player_wins"),
    [
        pytest.param("2C 3D 4H", "2D 3H 5S", True, id="no flush, player higher"),
        pytest.param("2D 3H 5S", "2C 3D 4H", False, id="no flush, player lower"),
        pytest.param("2C 3C 4C", "14C 14D 14H", False, id="only the computer has a flush"),
        pytest.param("14C 14D 14H", "2C 3C 4C", True, id="only the player has a flush"),
        pytest.param("2C 3C 4C", "12S 13S 14S", False, id="both have a flush"),
        pytest.param("2C 3D 7H", "3H 4S 5S", False, id="a tie"),
    ],
)
def test_who_wins(computer, player, player_wins):
    assert compare_hands(hand(computer), hand(player)) is player_wins


@given(st.integers(), st.integers(1, 25), st.data())
def test_a_round_changes_at_most_one_card_of_each_hand_and_repeats_none(seed, size, data):
    deck = CardSet(seed)
    computer, player = deck.get_cards(size), deck.get_cards(size)
    dealt = computer + player
    player_draws_one(player, deck, data.draw(st.integers(0, size)))
    computer_draws_one(computer, deck)
    assert len(set(computer + player)) == 2 * size
    assert len(set(computer) - set(dealt[:size])) <= 1
    assert len(set(player) - set(dealt[size:])) <= 1
    assert not (compare_hands(computer, player) and compare_hands(player, computer))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda cards, deck: player_draws_one(cards, deck, 3), "no card 3"),
        (lambda cards, deck: player_draws_one(cards, deck, -1), "no card -1"),
        (lambda cards, deck: player_draws_one([], deck, 0), "empty"),
        (lambda cards, deck: computer_draws_one([], deck), "empty"),
        (lambda cards, deck: computer_draws_one(cards, deck_with_only("")), "0 cards that are"),
        (lambda cards, deck: compare_hands(cards[:1], []), "empty"),
        (lambda cards, deck: deck.get_cards(-1), "cannot give out -1"),
    ],
)
def test_a_refused_call_changes_nothing(call, cause):
    cards, deck = hand("2C 3D"), CardSet()
    with pytest.raises(PokerError, match=cause) as error:
        call(cards, deck)
    assert isinstance(error.value, ValueError)
    assert (cards, in_play(deck)) == (hand("2C 3D"), set())
