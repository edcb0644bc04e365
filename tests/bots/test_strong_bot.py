"""strong_bot, in positions where a good player's move is clear, and over many games."""

from contextlib import suppress
from itertools import product
from random import Random
from string import printable

import pytest

from tests.engine.helpers import BLUE, HOUSE_RULES, OWN_DECK, RED, make_moves, no_mercy, position
from unoadventure.bots import first_bot, play, random_bot, strong_bot
from unoadventure.bots.strong.bot import DEADLOCK_IN_EVENTS
from unoadventure.bots.strong.habits import PATIENCE_IN_EVENTS
from unoadventure.engine import CardKind, Game, NotationError, Rules, format_card
from unoadventure.simulation import simulate

SEVEN_CARDS = "Y1 Y2 Y3 Y4 Y6 Y8 Y9"
TEN = CardKind(name="10", code="10", points=10)
SEATS = pytest.mark.parametrize("others", [1, 3])
COLORS = pytest.mark.parametrize("color", "GRBY")


def choice(game):
    return str(strong_bot(game.view(game.next_to_ask), Random(0)))


def lead(hands, *piles, make=position, **options):
    """Ask seat 0 with its hand both ways round, so that taking the first move cannot pass."""
    cards = hands[0].split()
    [move] = {
        choice(make([" ".join(order), *hands[1:]], *piles, **options))
        for order in (cards, cards[::-1])
    }
    return move


@SEATS
def test_saves_a_wild_while_a_number_will_do(others):
    assert lead(["Cx R1 G2 B3 B4", *[SEVEN_CARDS] * others]) == "R1"


@SEATS
def test_keeps_the_wild_for_the_last_card(others):
    assert lead(["Cx R1", *[SEVEN_CARDS] * others]) == "R1 uno"


@SEATS
def test_moves_to_the_color_that_it_holds_most_of(others):
    assert lead(["Y5 Y1 G5 G1 G2 G3 G4", *[SEVEN_CARDS] * others], "B5") == "G5"


@SEATS
@COLORS
def test_names_the_color_of_its_last_card(others, color):
    hands = [f"Cx {color}1", *[SEVEN_CARDS] * others]
    assert lead(hands, "G5" if color == "R" else "R5", voluntary_draw=False) == f"Cx {color}z uno"


@SEATS
def test_makes_a_seat_on_uno_draw(others):
    assert lead(["R1 Rp R2 G3 B4", "Y1", *[SEVEN_CARDS] * (others - 1)]) == "Rp"


def test_does_not_reverse_into_a_seat_on_uno():
    assert lead(["Rr R1 G2 G3", SEVEN_CARDS, SEVEN_CARDS, "Y1"]) == "R1"


def test_of_one_colors_numbers_plays_the_one_that_is_hardest_to_match():
    assert lead(["R1 R2 G2 B2 G3", *[SEVEN_CARDS] * 3], "R9") == "R2"


@pytest.mark.parametrize("lacked", ["G", "B"])
def test_returns_to_the_color_that_the_opponent_drew_on(lacked):
    game = position([f"{lacked}1 R1 G5 B5 G2 B2", "R5 Y8"], f"{lacked}3", draw="Y9")
    make_moves(game, f"{lacked}1", "draw", "R1", "R5")
    assert choice(game) == f"{lacked}5"


def test_leads_the_color_that_has_been_played_out():
    game = position(["B1 B3 B6 G6 B6 G2 B2", "B4 B7 R6 Y8 Y9"], "B9")
    make_moves(game, "B1", "B4", "B3", "B7", "B6", "R6")
    assert choice(game) == "B6"


@pytest.mark.parametrize(
    ("hand", "options"),
    [
        ("R1 Rb Gb Gr Rr", {}),
        ("B7 Rp Gp P+ Bb", {}),
        ("G1 Cx Cx Rb", {"wild_skips": True}),
        ("R1 P+ Gb Rb", {"wild_draw_four": "free"}),
    ],
)
def test_goes_out_in_one_chain_when_there_is_one(hand, options):
    game = position([hand, "R2 G2 B2"], draw="Y9 " * 20, **options)
    outcome = play(game, [strong_bot, first_bot])
    assert outcome.winner == 0
    assert {event.seat for event in game.history if event.kind in ("play", "draw")} == {0}


def test_draws_rather_than_spend_its_only_wild_early():
    assert lead(["Cx G1 G2 B3 Y4 Y6", SEVEN_CARDS]) == "draw"


def test_does_not_draw_by_choice_when_that_may_take_many_cards():
    game = position(["Cx G1 G2 B3 Y4 Y6", SEVEN_CARDS], draw_until_playable=True)
    assert choice(game).startswith("Cx")


def test_stops_holding_back_in_a_long_game():
    game = position(["Cx G2 G3 B3 Y4 Y6", "R1 " * 200], "R1", "R1 " * 200, turn=1)
    while len(game.history) < PATIENCE_IN_EVENTS:
        make_moves(game, "R1", "draw", "R1")
    make_moves(game, "R1")
    assert choice(game).startswith("Cx")


def test_plays_at_random_in_a_game_that_goes_round_in_circles():
    game = position(["Cx R1 G2", "R1 G3"], "R1", "R1")
    while len(game.history) <= DEADLOCK_IN_EVENTS:
        make_moves(game, "draw", "R1", "draw", "R1")
    assert len({strong_bot(game.view(0), Random(seed)) for seed in range(20)}) > 1


def test_catches_a_missed_call():
    assert choice(make_moves(position(["R1 R2", "R3 R4", "G1"]), "R1")) == "catch"


@COLORS
def test_names_its_longest_color_on_an_opening_wild(color):
    game = Game(2, Rules(hand_size=2), order=f"{color}1 " * 4 + "Cx")
    assert choice(game) == f"{color}z"


def test_never_bluffs_where_it_may_be_challenged():
    assert lead(["P+ R1 G2 G3", "Y1"]) == "R1"


def test_keeps_a_drawn_wild_that_would_be_a_bluff():
    assert choice(make_moves(position(["Rb G2", "Y1"], draw="P+"), "draw")) == "pass"


def test_plays_a_drawn_bluff_when_it_must():
    game = position(["Rb G2", "Y1"], draw="P+", drawn_card="must_play")
    assert choice(make_moves(game, "draw")).startswith("P+")


def test_challenges_a_hand_so_long_that_it_probably_held_the_color():
    assert choice(make_moves(position([f"P+ {SEVEN_CARDS}", "G1"]), "P+ Yz")) == "challenge"


def test_stops_challenging_a_seat_that_proved_honest():
    game = position([f"P+ P+ {SEVEN_CARDS}", "G1"])
    assert choice(make_moves(game, "P+ Gz", "challenge", "P+ Yz")) == "draw"


def test_does_not_challenge_a_seat_that_has_just_drawn_on_the_color():
    game = position(["R1 R2 G1 G2", SEVEN_CARDS], draw="P+")
    assert choice(make_moves(game, "R1", "draw", "P+ Yz")) == "draw"


def test_stacks_instead_of_drawing():
    assert choice(make_moves(position(["Rp R1 R2", "Gp G1 G2"], stacking=True), "Rp")) == "Gp"


def test_jumps_in():
    game = position(["R1 G1 G2", "B1 B2", "R1 Y2 Y3"], jump_in=True)
    assert choice(make_moves(game, "R1")) == "R1"


def test_swaps_a_long_hand_for_the_shortest():
    hands = ["R1 R7 G1 G2 B3 B4", "Y1 Y2 Y3", "Y1", SEVEN_CARDS]
    assert lead(hands, seven_zero=True) == "R7 swap 2"


@pytest.mark.parametrize("card", ["R7", "R0"])
def test_does_not_give_a_short_hand_away(card):
    assert lead([f"{card} R1 G1", SEVEN_CARDS], seven_zero=True) == "R1"


def test_does_not_jump_in_to_give_a_short_hand_away():
    game = position([f"R7 {SEVEN_CARDS}", SEVEN_CARDS, "R7 G1"], seven_zero=True, jump_in=True)
    assert choice(make_moves(game, "R7 swap 1")) == "pass"


@SEATS
def test_discards_a_whole_color_to_go_out(others):
    assert lead(["R1 Ra R2 R3", *[SEVEN_CARDS] * others], make=no_mercy) == "Ra"


@SEATS
def test_discards_a_long_color_rather_than_one_card_of_it(others):
    assert lead(["R1 R2 R3 R4 Ra G1 G2", *[SEVEN_CARDS] * others], make=no_mercy) == "Ra"


def test_does_not_play_a_wild_whose_penalty_comes_back_to_it():
    assert lead(["Pr R1 G1 G2 B3", SEVEN_CARDS], make=no_mercy) == "R1"


def test_knocks_out_a_seat_that_is_near_the_hand_limit():
    assert lead(["R1 R2 Rf G2 B3", "Y1 " * 22], make=no_mercy) == "Rf"


@COLORS
def test_names_the_color_that_a_roulette_will_turn_up_soonest(color):
    seen = " ".join(f"{other}{value}" for other in "GRBY" if other != color for value in "123")
    assert choice(make_moves(no_mercy(["Cr R1 R2", seen]), "Cr")) == f"{color}z"


def test_keeps_a_card_that_it_may_go_out_on():
    assert lead(["R1 Rb", *[SEVEN_CARDS] * 3], last_card="number") == "Rb uno"


def test_does_not_make_its_partner_draw():
    game = position(["Rp R1 R2", "Y1", "Y1", SEVEN_CARDS], teams=2)
    assert choice(game) == "Rp"
    game.leave(1)  # Seat 2, the partner, is now the next.
    assert choice(game) in ("R1", "R2")


@pytest.mark.parametrize(("teams", "answer"), [(0, "catch"), (2, "pass")])
def test_does_not_catch_its_partner(teams, answer):
    game = make_moves(position(["R1 R2", *[SEVEN_CARDS] * 3], teams=teams), "R1")
    assert str(strong_bot(game.view(2), Random(0))) == answer


def every_standard_card():
    for first, rest in product("GRPC", [*printable, *range(10, 30)]):
        with suppress(NotationError):
            yield format_card(f"{first}{rest}")


def test_plays_a_position_with_any_standard_card_that_the_deck_lacks():
    cards = set(every_standard_card())
    assert {"P2", "P8", "P10", "Ra"} <= cards
    for card in sorted(cards):
        game = position([f"{card} {card} R1 R2 Rb", f"{card} G1 G2"], f"{card} R5", deck="B9")
        assert play(game, [strong_bot] * 2, max_moves=4) or len(game.moves) == 4


def test_takes_no_card_of_your_own_for_a_number():
    hands, deck = ["R1 R10", *[SEVEN_CARDS] * 3], [*Rules().deck, *map(TEN.card, [RED, BLUE] * 9)]
    assert lead(hands, last_card="number", deck=deck) == "R10 uno"


@SEATS
@pytest.mark.parametrize("multi_play", ["twins", "number"])
def test_lays_another(others, multi_play):
    game = position(["R1 R1 Cx G2 B3", *[SEVEN_CARDS] * others], multi_play=multi_play)
    assert choice(make_moves(game, "R1")) == "R1"


@SEATS
@pytest.mark.parametrize(("kept", "first"), ["GB", "BG"])
def test_ends_a_run_on_the_color_that_it_holds(others, kept, first):
    hand = f"R1 G1 B1 {kept}2 {kept}3 {kept}4"
    game = make_moves(position([hand, *[SEVEN_CARDS] * others], multi_play="number"), "R1")
    assert choice(game) == f"{first}1"


def test_goes_out_in_a_chain_that_ends_on_a_run():
    game = position(["R1 B1 Y1 Gb Rb Gr Rr", "R2 G2 B2"], multi_play="number")
    assert play(game, [strong_bot, first_bot]).winner == 0
    assert {event.seat for event in game.history if event.kind in ("play", "draw")} == {0}


@SEATS
def test_deflects_instead_of_drawing(others):
    hands = ["Rp R1 R2 R3 R4 R6", "Rb G1 G2 B3 Y4 Y6", *[SEVEN_CARDS] * (others - 1)]
    assert choice(make_moves(position(hands, deflect=True), "Rp")) == "Rb"


@pytest.mark.parametrize(
    ("before", "after", "answer"), [("Y1", SEVEN_CARDS, "Rr"), (SEVEN_CARDS, "Y1", "Rb")]
)
def test_deflects_to_the_seat_that_is_nearer_to_going_out(before, after, answer):
    game = position([f"Rp {before}", "Rb Rr G1 G2", after], deflect=True, uno_penalty=0)
    assert choice(make_moves(game, "Rp")) == answer


def test_does_not_deflect_to_its_partner():
    game = position([f"Rp {SEVEN_CARDS}", "Rb Rr G1 G2", "Y1", "Y1"], deflect=True, teams=2)
    game.leave(2)  # Seat 3, the partner, is now the next.
    assert choice(make_moves(game, "Rp")) == "Rr"


def test_the_move_depends_on_the_view_alone():
    games = [Game(3, seed=1), Game(3, seed=1)]
    for seed, game in enumerate(games):
        play(game, [strong_bot] * 3, seed=seed)
    assert games[0].history == games[1].history


@pytest.mark.parametrize(
    ("rules", "opponents", "games", "floor"),
    [
        (Rules.preset("simple"), [random_bot], 150, 0.69),
        (Rules.preset("simple"), [random_bot] * 3, 200, 0.33),
        (Rules.preset("simple"), [first_bot], 100, 0.58),
        (Rules(), [random_bot], 60, 0.62),
        (Rules(**HOUSE_RULES), [random_bot], 50, 0.6),
        (Rules.preset("no_mercy"), [random_bot], 80, 0.68),
        (Rules.preset("simple", multi_play="number"), [random_bot], 80, 0.65),
        (Rules.preset("simple", deflect=True), [random_bot], 60, 0.65),
    ],
    ids=["simple", "four seats", "first_bot", "classic", "house", "no_mercy", "runs", "deflect"],
)
@pytest.mark.slow
def test_wins_far_more_than_its_share(rules, opponents, games, floor):
    """These few games show a bot that is broken. The benchmark `strength` shows a small loss."""
    assert simulate([strong_bot, *opponents], games, rules=rules, seed=1).win_rates[0] > floor


@pytest.mark.parametrize("deck", [Rules().deck, OWN_DECK], ids=["standard", "a user's"])
@pytest.mark.parametrize(
    ("hands", "top", "move"),
    [
        (["Sw R1", "Y1 " * 9], "R5", "R1 uno"),
        (["Sw R1", "Y1 " * 9], "G5", "draw"),
        (["Sw", "Y1 " * 9], "G5", "Sw Gz"),
        (["Sw G1 R1 B1 B2", "Y1"], "R5", "Sw Yz swap 1"),
        (["Sw G1 R1 B1 B2", "Y1 Y2 Y3", "Y1"], "R5", "Sw Yz swap 2"),
    ],
)
def test_it_swaps_only_for_a_smaller_hand(deck, hands, top, move):
    assert str(strong_bot(position(hands, top, deck=deck).view(0), Random(1))) == move


@pytest.mark.parametrize(
    ("hands", "move"), [(["Sh G1", "Y1 " * 9], "draw"), (["Sh R1 G1 B1 B2 B3", "Y1"], "Sh Yz")]
)
def test_it_shuffles_only_for_a_smaller_hand(hands, move):
    assert str(strong_bot(position(hands).view(0), Random(1))) == move
