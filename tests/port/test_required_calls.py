"""Where the spec has one method call another, an override takes part."""

import pytest

from tests.port.helpers import BLUE, RED, card, cards, dealing, game_of, player, queue, watch_turns
from unoadventure import GameManager, JokerCard, Player, SpecialCard


@pytest.fixture
def calls_to(monkeypatch):
    def spy(owner, name):
        calls, method = [], getattr(owner, name)

        def counting(*arguments):
            calls.append(arguments)
            return method(*arguments)

        monkeypatch.setattr(owner, name, counting)
        return calls

    return spy


def test_sort_hand_splits_by_colour_and_sorts_each(calls_to):
    splits = calls_to(Player, "get_cards_by_color")
    sorts = calls_to(Player, "sort_cards_with_same_color")
    player("Alice", "R1 R2 B3").sort_hand()
    assert (len(splits), len(sorts)) == (1, 5)


def test_the_sort_selects_a_maximum_for_each_place(calls_to):
    searches = calls_to(Player, "get_max_index_card")
    Player("Alice").sort_cards_with_same_color(cards("R1 R2 R3"))
    assert [start for _, _, start in searches] == [0, 1, 2]


def test_deal_cards_draws_each_card(calls_to):
    draws, game = calls_to(Player, "draw_card"), game_of(3)
    game.deal_cards()
    assert [drawer for drawer, _ in draws] == list(game.players) * 7


@pytest.mark.parametrize(
    ("text", "ability"),
    [("RPickTwo", "pick_two_card"), ("RSkip", "skip_card"), ("RReverse", "reverse_card")],
)
def test_special_card_use_capacity_calls_its_ability(calls_to, text, ability):
    calls = calls_to(SpecialCard, ability)
    card(text).use_capacity(Player("Alice"), queue("Bob"), cards("G1 G2"))
    assert len(calls) == 1


def test_play_uses_the_card_and_its_capacity(calls_to):
    spies = (Player, "use_card"), (JokerCard, "use_capacity"), (Player, "draw_card")
    calls = [calls_to(*spy) for spy in spies]
    player("Alice", "Joker2").play([], cards("G1 G2 G3"), queue("Bob"), RED)
    assert [len(made) for made in calls] == [1, 1, 2]


def test_play_draws_with_draw_card(calls_to):
    draws = calls_to(Player, "draw_card")
    player("Alice", "G1").play(cards("R6"), cards("G2"), queue("Bob"), RED)
    assert len(draws) == 1


def test_pick_two_draws_with_draw_card(calls_to):
    draws = calls_to(Player, "draw_card")
    card("RPickTwo").pick_two_card(Player("Alice"), queue("Bob"), cards("G1 G2"))
    assert len(draws) == 2


def test_play_game_asks_get_best_color_for_a_jokers_colour(monkeypatch):
    monkeypatch.setattr(Player, "get_best_color", lambda _: BLUE)
    turns = watch_turns(monkeypatch)
    game_of(2, dealing("Joker0" + " R1" * 6, "G2 " * 7, then="B1 " * 30)).play_game()
    assert turns[1][:2] == ("0", BLUE)


def test_play_game_refills_the_deck_with_shuffle_deck(calls_to):
    shuffles = calls_to(GameManager, "shuffle_deck")
    game_of(2, dealing("Y1 " * 7, "Y2 " * 7)).play_game()
    assert len(shuffles) == 1  # After the first turn. Nobody draws, so the deck then lasts.


def test_play_game_deals_plays_and_counts(calls_to):
    spies = (GameManager, "deal_cards"), (Player, "play"), (GameManager, "count_points")
    calls = [calls_to(*spy) for spy in spies]
    game_of(2).play_game()
    assert [len(made) for made in calls] == [1, 12, 1]


def test_a_subclass_of_player_takes_part():
    class Concedes(Player):
        def play(self, pile, deck, players, actual_color):
            players.append(self)
            return False

    game, idle, busy = game_of(0), Concedes("Alice"), Player("Bob")
    game.add_players([idle, busy])
    game.play_game()
    assert busy.hand == []
    assert idle.nb_cards >= 7
