"""A test for each ruling in the port's manual, under its number."""

import copy
import pickle
import random
from collections import deque
from unittest import mock

import pytest

from tests.port.helpers import (
    BLUE,
    GREEN,
    RED,
    YELLOW,
    card,
    cards,
    dealing,
    game_of,
    names,
    player,
    queue,
    watch_turns,
)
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


@pytest.mark.parametrize(
    ("held", "order"),
    [
        ("R1", "Bob Charlie Alice"),
        ("RSkip", "Charlie Alice Bob"),
        ("RPickTwo", "Charlie Alice Bob"),
        ("Joker4", "Charlie Alice Bob"),
        ("RReverse", "Charlie Bob Alice"),
    ],
)
def test_r1_the_queue_from_the_front(held, order):
    players = queue("Bob", "Charlie")
    player("Alice", held).play(cards("R6"), cards("G1 G2 G3 G4"), players, RED)
    assert names(players) == order.split()


def test_r2_the_leftmost_playable_card_is_played():
    alice, pile = player("Alice", "G1 B6 R2 Joker0"), cards("R6")
    assert alice.play(pile, [], queue("Bob"), RED) is False
    assert pile == cards("R6 B6")
    assert alice.hand == cards("G1 R2 Joker0")


def test_r2_a_drawn_card_is_not_played():
    alice, pile, players = player("Alice", "G1"), cards("R6"), queue("Bob")
    assert alice.play(pile, cards("R6 R7"), players, RED) is False
    assert (alice.hand, pile) == (cards("G1 R6"), cards("R6"))
    assert names(players) == ["Bob", "Alice"]


def test_r2_a_last_cards_effect_applies():
    bob = Player("Bob")
    assert player("Alice", "RPickTwo").play(cards("R6"), cards("G1 G2 G3"), deque([bob]), RED)
    assert bob.hand == cards("G1 G2")


@pytest.mark.parametrize(
    ("held", "pile", "color", "is_played"),
    [
        ("GSkip", "R1 RSkip", RED, True),
        ("GSkip", "RSkip RReverse", RED, False),
        ("G4", "Joker4", RED, False),
        ("R1", "R6", BLUE, False),
        ("R1", "", RED, True),
        ("Joker0", "", RED, True),
        ("G1", "", RED, False),
    ],
)
def test_r3_a_card_matches_by_colour_or_value(held, pile, color, is_played):
    assert player("Alice", held).play(cards(pile), [], queue("Bob"), color) is is_played


def test_r4_joker0_skips_without_a_draw():
    players, deck = queue("Bob", "Charlie"), cards("G1")
    JokerCard(0).use_capacity(Player("Alice"), players, deck)
    assert names(players) == ["Charlie", "Alice", "Bob"]
    assert deck == cards("G1")


def test_r4_reverse_with_two_players_skips_nobody():
    players = queue("Bob")
    card("RReverse").reverse_card(Player("Alice"), players)
    assert names(players) == ["Bob", "Alice"]


def test_r5_a_jokers_colour_stands_while_others_draw(monkeypatch):
    turns = watch_turns(monkeypatch)
    deck = dealing("Joker0 B1 B2 B3 B4 B5 B6", "G1 " * 7, "R9 " * 7, then="R9 " * 30)
    game_of(3, deck).play_game()
    assert [turn[:2] for turn in turns[:3]] == [("0", YELLOW), ("2", BLUE), ("0", BLUE)]


def test_r5_asking_the_jokers_player_after_every_turn_gives_the_same_colour(monkeypatch):
    """The spec's loop asks again after each draw. The same colour each turn is the same game."""
    play, last_to_play, draws, asked_again = Player.play, None, 0, 0

    def watched(self, pile, deck, players, actual_color):
        nonlocal last_to_play, draws, asked_again
        if isinstance(pile[-1], JokerCard):
            assert actual_color is last_to_play.get_best_color()
            asked_again += draws > 0
        size = len(pile)
        has_won = play(self, pile, deck, players, actual_color)
        if len(pile) > size:
            last_to_play, draws = self, 0
        else:
            draws += 1
        return has_won

    monkeypatch.setattr(Player, "play", watched)
    for seed, seats in enumerate([*range(2, 11)] * 20):
        game = game_of(seats)
        random.Random(seed).shuffle(game.deck)
        game.play_game()
    assert asked_again > 0


@pytest.mark.parametrize(
    ("hand", "best"),
    [
        ("Y1 Y2 B1 B2 G1", BLUE),
        ("Y1 B1 R1 G1", GREEN),
        ("Joker0 Joker4 Y1", YELLOW),
        ("Joker0", GREEN),
        ("", GREEN),
    ],
)
def test_r6_ties_go_to_the_lowest_colour(hand, best):
    assert player("Alice", hand).get_best_color() is best


@pytest.mark.parametrize(
    ("kind", "arguments", "cause"),
    [
        *[(BasicCard, (value, RED), "one digit") for value in ("", "10", "01", "²", "٣", "a")],
        *[(SpecialCard, (value, RED), "special card") for value in ("", "skip", "Skip ", "7")],
        *[(JokerCard, (n,), "penalty") for n in (-2, 1, 10, False, 4.0, "4", None, BLUE)],
        (Card, (7,), "7 is not a card value"),
        (BasicCard, (7, RED), "7 is not a card value"),
        (BasicCard, ("7", 1), "1 is not a colour"),
        (SpecialCard, ("Skip", None), "None is not a colour"),
    ],
)
def test_r7_invalid_cards_are_refused(kind, arguments, cause):
    with pytest.raises(UnoException, match=cause):
        kind(*arguments)


@pytest.mark.parametrize("penalty", [0, 2, 4, 6, 8])
def test_r7_a_joker_makes_the_next_player_draw_its_penalty(penalty):
    bob = Player("Bob")
    JokerCard(penalty).use_capacity(Player("Alice"), deque([bob]), cards("G1 " * 9))
    assert bob.nb_cards == penalty


def test_r8_the_sort_swaps_and_takes_the_first_of_equal_maxima():
    mixed = cards("R1 G1 B5")
    Player("Alice").sort_cards_with_same_color(mixed)
    assert mixed == cards("B5 G1 R1")  # A stable sort would leave R1 before G1.


def test_r8_the_sort_takes_a_list_of_any_length():
    numbered = [Card(f"{number:03}") for number in range(120)]
    shuffled = numbered[::2] + numbered[1::2]
    Player("Alice").sort_cards_with_same_color(shuffled)
    assert shuffled == numbered[::-1]


def test_r8_jokers_and_bare_cards_are_sorted_last():
    alice = Player("Alice")
    alice.hand = [Card("7"), *cards("Joker0 Y1 Joker8 G1")]
    alice.sort_hand()
    assert alice.hand == [*cards("G1 Y1 Joker8 Joker0"), Card("7")]


@pytest.mark.parametrize(("held", "start"), [("R1 R2", 2), ("R1 R2", -1), ("", 0)])
def test_r8_a_start_outside_the_list_raises(held, start):
    with pytest.raises(UnoException, match=f"start {start} is outside"):
        Player("Alice").get_max_index_card(cards(held), start)


def test_r9_use_card_prefers_that_very_object():
    alice, stack = player("Alice", "R1 G2 R1"), []
    last = alice.hand[2]
    alice.use_card(last, stack)
    assert alice.hand == cards("R1 G2")
    assert stack[0] is last


def test_r9_use_card_else_takes_the_first_equal_card():
    alice = player("Alice", "B3 R1 G2 R1")
    alice.use_card(card("R1"), [])
    assert alice.hand == cards("B3 G2 R1")


def test_r9_use_card_raises_for_a_card_not_held():
    alice, stack = player("Alice", "R1"), []
    with pytest.raises(UnoException, match="Alice does not hold"):
        alice.use_card(card("G1"), stack)
    assert (alice.hand, stack) == (cards("R1"), [])


def test_r10_create_deck_replaces_the_deck_in_this_order():
    values = [*"0123456789", "Skip", "PickTwo", "Reverse"]
    colored = [card(color + value) for color in "GRBY" for value in values]
    game = game_of(0, cards("R1"))
    game.create_deck()
    assert game.deck == (colored + cards("Joker0 Joker4 Joker8")) * 2


def test_r11_27_shuffles_restore_a_full_deck():
    game = game_of(0)
    original, restored = list(game.deck), []
    for shuffles in range(1, 28):
        game.shuffle_deck()
        if all(now is before for now, before in zip(game.deck, original, strict=True)):
            restored.append(shuffles)
    assert restored == [27]


def test_r11_the_shuffle_keeps_the_deck_live():
    game = game_of(0, cards("R1 R2 R3 R4 R5 R6"))
    deck = game.deck
    game.shuffle_deck()
    assert deck is game.deck
    assert deck == cards("R1 R3 R5 R2 R4 R6")


def test_r12_draw_card_raises_on_an_empty_deck():
    with pytest.raises(UnoException, match="the deck is empty"):
        Player("Alice").draw_card([])


@pytest.mark.parametrize("text", ["RPickTwo", "Joker8"])
def test_r12_a_penalty_takes_what_is_left(text):
    bob = Player("Bob")
    card(text).use_capacity(Player("Alice"), deque([bob]), cards("G1"))
    assert bob.hand == cards("G1")


def test_r12_with_nothing_to_play_or_draw_a_player_passes():
    alice, players = player("Alice", "G1"), queue("Bob")
    assert alice.play(cards("R6"), [], players, RED) is False
    assert (alice.hand, names(players)) == (cards("G1"), ["Bob", "Alice"])


def test_r12_a_player_with_no_cards_and_nothing_to_draw_is_reported_as_out():
    assert Player("Alice").play(cards("R6"), [], queue("Bob"), RED) is True
    assert Player("Alice").play(cards("R6"), cards("G1"), queue("Bob"), RED) is False


def test_r13_the_deck_is_used_as_it_stands_and_play_starts_on_a_new_yellow_0(monkeypatch):
    turns, game = watch_turns(monkeypatch), game_of(2)
    deck = list(game.deck)
    game.discard_pile.append(card("R9"))
    game.play_game()
    assert turns[0] == ("0", YELLOW, deck[14:], cards("Y0"))


@pytest.mark.parametrize(
    ("players", "size", "cause"),
    [
        (0, 110, "at least 2 players, not 0"),
        (1, 110, "at least 2 players, not 1"),
        (16, 110, "16 players need 112 cards, but the deck has 110"),
        (2, 13, "need 14 cards, but the deck has 13"),
        (2, 0, "the deck has 0"),
    ],
)
def test_r13_a_game_needs_two_players_and_seven_cards_each(players, size, cause):
    game = game_of(players, cards("Y1") * size)
    with pytest.raises(UnoException, match=cause):
        game.play_game()
    assert (len(game.deck), game.discard_pile) == (size, [])
    assert all(player.hand == [] for player in game.players)


@pytest.mark.parametrize("holder", [0, 1, 2])
def test_r13_a_game_is_refused_if_a_player_holds_cards(holder):
    game = game_of(3)
    game.players[holder].hand = cards("R9")
    game.discard_pile.append(card("G1"))
    before = copy.deepcopy((game.deck, [player.hand for player in game.players]))
    with pytest.raises(UnoException, match=r"still holds cards.*`hand = \[\]`"):
        game.play_game()
    assert (game.deck, [player.hand for player in game.players]) == before
    assert (names(game.players), game.discard_pile) == (["0", "1", "2"], cards("G1"))


def test_r13_a_second_round_starts_once_the_hands_are_emptied():
    game = game_of(3)
    game.play_game()
    game.create_deck()
    with pytest.raises(UnoException, match="still holds cards"):
        game.play_game()
    for each in game.players:
        each.hand = []
    game.play_game()
    held = sum(each.nb_cards for each in game.players)
    assert held + len(game.deck) + len(game.discard_pile) == 110 + 1  # And the yellow 0.


def test_r13_deal_cards_adds_to_the_cards_held():
    game = game_of(2, cards("Y1") * 14)
    game.players[0].hand = cards("R9")
    game.deal_cards()
    assert game.players[0].hand == cards("R9" + " Y1" * 7)


def test_r14_the_pile_is_recycled_under_its_top_card(monkeypatch):
    turns = watch_turns(monkeypatch)
    game_of(2, dealing("Y8 Y9 Y8 YPickTwo Y1 Y2 Y3", "Y7 " * 7, then="G1")).play_game()
    # The PickTwo empties the deck. Popped: Y7 Y8 Y7 Y9 Y7 Y8 Y0, in a grid of two rows.
    assert turns[7][2:] == (cards("Y7 Y7 Y7 Y0 Y8 Y9 Y8"), cards("YPickTwo"))


def test_r14_with_nothing_to_recycle_turns_go_on(monkeypatch):
    turns = watch_turns(monkeypatch)
    game_of(2, dealing("R1 " * 7, "Y2 " * 7)).play_game()
    assert turns[:2] == [("0", YELLOW, [], cards("Y0")), ("1", YELLOW, [], cards("Y0"))]


def test_r15_a_game_that_cannot_end_raises(monkeypatch):
    turns = watch_turns(monkeypatch)
    with pytest.raises(UnoException, match="10,000 turns"):
        game_of(2, cards("R1") * 14).play_game()
    assert len(turns) == 10_000


def test_r16_points_are_in_queue_order():
    game = GameManager()
    players = [player("Charlie", "Joker0 R9"), player("Alice"), player("Bob", "G0")]
    game.add_players(players)
    assert list(game.count_points().items()) == list(zip(players, [59, 0, 0], strict=True))


def test_r16_a_bare_card_has_no_points_and_is_never_played():
    game = game_of(2)
    holder = game.players[0]
    holder.hand = [Card("6")]
    with pytest.raises(UnoException, match="has no points"):
        game.count_points()
    assert holder.play(cards("R6"), [], queue("Bob"), RED) is False


@pytest.mark.parametrize("penalty", [0, 2, 4, 6, 8])
def test_r16_every_joker_is_worth_50(penalty):
    game, alice = GameManager(), player("Alice", f"Joker{penalty}")
    game.add_player(alice)
    assert game.count_points() == {alice: 50}


def test_r16_a_game_may_score_cards_of_its_own():
    class CountsCards(GameManager):
        def count_points(self):
            return {player.name: player.nb_cards for player in self.players}

    game = CountsCards()
    game.add_players([Player("Alice"), Player("Bob")])
    game.deck = [card("Y1"), Card("Blank")] * 7 + cards("G2 " * 9)
    assert game.play_game() == {"Alice": 0, "Bob": 13}  # Bob draws in each of his six turns.


@pytest.mark.parametrize("text", ["RSkip", "RPickTwo", "Joker0", "Joker4"])
def test_r17_a_card_that_needs_a_next_player_raises_without_one(text):
    held = f"B1 {text} B2"
    alice, pile, deck, players = player("Alice", held), cards("R6"), cards("G1"), deque()
    hand = alice.hand
    with pytest.raises(UnoException, match="the queue is empty"):
        alice.play(pile, deck, players, RED)
    with pytest.raises(UnoException, match=r"^this card acts on .* the queue is empty$"):
        card(text).use_capacity(alice, players, deck)
    assert (hand, pile, deck, players) == (cards(held), cards("R6"), cards("G1"), deque())
    assert alice.hand is hand


@pytest.mark.parametrize("text", ["RReverse", "R1"])
def test_r17_other_cards_need_no_next_player(text):
    assert player("Alice", text).play(cards("R6"), [], deque(), RED) is True


EVERY_KIND_OF_TURN = ["G1", "R1", "RSkip", "RPickTwo", "RReverse", "Joker0", "Joker4"]


@pytest.mark.parametrize("held", EVERY_KIND_OF_TURN)
def test_r17_a_list_and_a_deque_serve_alike(held):
    def after_turn(make_cards, make_queue):
        alice, players = player("Alice", held), make_queue(queue("Bob", "Charlie"))
        pile, deck = make_cards(cards("R6")), make_cards(cards("G2 G3 G4 G5 G6"))
        alice.play(pile, deck, players, RED)
        return [(each.name, each.hand) for each in players], list(pile), list(deck)

    assert after_turn(list, list) == after_turn(deque, deque) == after_turn(list, deque)


EVERY_WAY_TO_REJOIN = {
    "skip_card": lambda who, players, deck: card("RSkip").skip_card(who, players),
    "reverse_card": lambda who, players, deck: card("RReverse").reverse_card(who, players),
    "pick_two_card": card("RPickTwo").pick_two_card,
    **{text: card(text).use_capacity for text in ("RSkip", "RReverse", "RPickTwo", "Joker4")},
    "play": lambda who, players, deck: Player.play(who, cards("R6"), deck, players, RED),
    "by keyword": lambda who, players, deck: card("Joker4").use_capacity(
        deck=deck, players=players, actual_player=who
    ),
}


@pytest.mark.parametrize("way", EVERY_WAY_TO_REJOIN)
def test_r17_nobody_rejoins_a_queue_that_they_are_still_in(way):
    alice, bob, deck = player("Alice", "R1"), Player("Bob"), cards("G1 G2")
    players = deque([bob, alice])
    with pytest.raises(UnoException, match=r"^Alice would be in the queue twice$"):
        EVERY_WAY_TO_REJOIN[way](alice, players, deck)
    assert (list(players), deck) == ([bob, alice], cards("G1 G2"))
    assert (alice.hand, bob.hand) == (cards("R1"), [])


@pytest.mark.parametrize("method", [GameManager.deal_cards, GameManager.play_game])
def test_r17_nothing_is_dealt_if_a_player_is_in_the_queue_twice(method):
    game = game_of(2)
    game.players.append(game.players[0])
    with pytest.raises(UnoException, match=r"^a player is in the queue twice$"):
        method(game)
    assert (len(game.deck), game.players[0].hand) == (110, [])


@pytest.mark.parametrize("has_won", [False, True])
def test_r17_a_play_that_forgets_the_queue_stops_the_game(has_won):
    class Forgetful(Player):
        def play(self, pile, deck, players, actual_color):
            return has_won

    game = game_of(2)
    game.add_player(Forgetful("Charlie"))
    with pytest.raises(UnoException, match="forgot to put Charlie back in the queue"):
        game.play_game()


def test_r17_a_play_that_returns_nothing_is_refused_when_it_wins():
    class Silent(Player):
        def play(self, *position):
            super().play(*position)

    game = GameManager()
    game.add_players([Silent("Alice"), Silent("Bob")])
    game.create_deck()
    with pytest.raises(UnoException, match="has won, but `play` forgot to return True"):
        game.play_game()
    assert [player.nb_cards for player in game.players].count(0) == 1


def test_r17_players_are_added_once_and_all_or_none():
    game, alice, bob = GameManager(), Player("Alice"), Player("Bob")
    game.add_player(alice)
    for add, argument, cause in [
        (game.add_player, alice, "Alice cannot join the game twice"),
        (game.add_players, [bob, alice], "Alice cannot join"),
        (game.add_players, [bob, bob], "Bob cannot join"),
    ]:
        with pytest.raises(UnoException, match=cause):
            add(argument)
        assert list(game.players) == [alice]


def test_r18_cards_are_equal_by_class_value_and_colour():
    distinct = [*cards("R7 G7 R8 RSkip GSkip Joker0 Joker4"), Card("7"), Card("Joker4")]
    for index, one in enumerate(copy.deepcopy(distinct)):
        assert [one == other for other in distinct] == [place == index for place in range(9)]
    assert Card("7") != "7"
    assert distinct == [mock.ANY] * 9  # What is no card has its own say.


def test_r18_twins_share_a_hash_and_other_cards_do_not():
    distinct = [*game_of(0).deck[:55], *cards("Joker2 Joker6"), Card("7"), Card("Skip")]
    hashes = [hash(each) for each in distinct]
    assert len(set(hashes)) == 59
    assert [hash(twin) for twin in copy.deepcopy(distinct)] == hashes


@pytest.mark.parametrize(("kind", "value"), [(BasicCard, "7"), (SpecialCard, "Skip")])
def test_r18_a_subclass_of_card_is_another_card(kind, value):
    class Shiny(kind):
        pass

    assert Shiny(value, RED) == Shiny(value, RED) != kind(value, RED)


def test_r18_a_subclass_may_keep_a_colour_of_its_own():
    class Wild(JokerCard):
        def choose(self, color):
            self._color = color

    wild = Wild(4)
    held = {wild}
    wild.choose(RED)
    assert wild in held
    assert (str(wild), repr(wild)) == ("Joker4", "Wild(4)")


@pytest.mark.parametrize("original", [*cards("G7 RSkip Joker4"), Card("it's")], ids=str)
def test_r18_cards_survive_repr_pickle_and_copy(original):
    twins = [
        eval(repr(original), {"ColorEnum": ColorEnum, type(original).__name__: type(original)}),
        copy.deepcopy(original),
        *(pickle.loads(pickle.dumps(original, protocol)) for protocol in range(6)),
    ]
    assert set(twins) == {original}


@pytest.mark.parametrize(("owner", "name"), [(Player("Alice"), "hand"), (GameManager(), "deck")])
def test_r18_an_assigned_hand_or_deck_is_copied(owner, name):
    given = cards("R1 G2")
    setattr(owner, name, given)
    given.clear()
    assert getattr(owner, name) == cards("R1 G2")
    setattr(owner, name, iter(cards("B3")))
    assert getattr(owner, name) == cards("B3")


def test_r18_two_players_may_share_a_name():
    game = GameManager()
    game.add_players([Player("Alice"), Player("Alice")])
    assert len(game.count_points()) == 2
