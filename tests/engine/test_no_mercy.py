from collections import Counter

import pytest

from tests.engine.helpers import (
    DRAW_FIVE,
    GREEN,
    RED,
    hand_sizes,
    hands,
    kinds,
    legal,
    make_moves,
    no_mercy,
    opening,
    position,
    refusal,
    text,
)
from unoadventure import JokerCard
from unoadventure.engine import CardKind, Game, Rules, kind_of, parse_card, parse_move, points_of

NO_MERCY = Rules.preset("no_mercy")
OTHERS = ["Y1 Y2", "Y3 Y4"]


def test_the_168_cards():
    colored = {c + v: 3 if v in "brpa" else 2 for c in "GRBY" for v in "0123456789brpafe"}
    wilds = {"Pr": 8, "P6": 4, "P10": 4, "Cr": 8}
    assert (Counter(text(NO_MERCY.deck).split()), len(NO_MERCY.deck)) == (colored | wilds, 168)
    assert parse_card("P6", NO_MERCY) == JokerCard(6)


def test_action_cards_count_20_and_wilds_50():
    assert list(map(points_of, ["Rf", "Re", "Ra", "Pr", "P10", "Cr"])) == [20] * 3 + [50] * 3


@pytest.mark.parametrize(("move", "count"), [("Rf", 4), ("P6 Gz", 6), ("P10 Gz", 10)])
def test_penalties(move, count):
    game = make_moves(no_mercy([f"{move.split()[0]} G1 G2", *OTHERS]), move, "draw")
    assert (hand_sizes(game), game.turn) == ([2, 2 + count, 2], 2)


def test_a_draw_four_is_a_coloured_card():
    assert legal(no_mercy(["Gf Rf Y1", *OTHERS])) == "Rf"


def test_after_skip_everyone_its_player_moves_again():
    game = make_moves(no_mercy(["Re G1 G2", *OTHERS]), "Re")
    assert (game.turn, kinds(game)) == (0, "play skip skip")


def test_discard_all_takes_its_colour_down_under_it_with_no_effect():
    game = make_moves(no_mercy(["Rb G1 Ra Rp Pr Ra G2", *OTHERS]), "Ra")
    assert (hands(game)[0], text(game.discard_pile)) == ("G1 Pr G2", "R5 Rb Rp Ra Ra")
    assert (game.turn, game.pending_draw) == (1, 0)


def test_the_call_the_last_card_and_going_out_count_what_discard_all_leaves():
    assert legal(no_mercy(["Ra R1 R2 G3", *OTHERS])) == "Ra uno, Ra, R1, R2"
    assert legal(no_mercy(["Ra R1 R2", *OTHERS], last_card="number")) == "R1, R2"
    assert make_moves(no_mercy(["Ra R1 R2", *OTHERS]), "Ra").outcome.winner == 0


def test_wild_reverse_draw_four_turns_and_then_strikes():
    game = make_moves(no_mercy(["Pr G1 G2", *OTHERS]), "Pr Gz")
    assert (game.direction, game.turn, game.pending_draw) == (-1, 2, 4)


def test_with_two_seats_it_strikes_its_own_player_who_cannot_challenge():
    game = make_moves(no_mercy(["Pr G1 G2", "Y1"], wild_draw_four="challenge"), "Pr Gz")
    assert (game.turn, legal(game)) == (0, "draw")
    assert (hand_sizes(make_moves(game, "draw")), game.turn) == ([6, 1], 1)


def test_as_the_card_that_ends_the_round_it_does_not_turn():
    game = make_moves(no_mercy(["Pr", *OTHERS]), "Pr Gz")
    assert (game.direction, hand_sizes(game)) == (1, [0, 6, 2])


def test_from_a_seat_that_goes_out_it_does_not_rebound():
    assert make_moves(no_mercy(["Pr", *OTHERS], play_on=True), "Pr Gz").turn == 2


def test_the_roulettes_victim_names_a_colour_and_draws_until_it_comes():
    game = make_moves(no_mercy(["Cr G1", *OTHERS], draw="B1 P6 G7 G8"), "Cr")
    assert (game.color, legal(game)) == (None, "catch, Gz, Rz, Bz, Yz")
    make_moves(game, "Gz")
    assert (hands(game)[1], game.color, game.turn) == ("Y1 Y2 B1 P6 G7", GREEN, 2)
    assert (legal(game, 0), kinds(game)) == ("", "play color penalty skip")


def test_the_roulette_stops_when_no_card_is_left():
    game = make_moves(no_mercy(["Cr G1 G2", *OTHERS], draw="B1"), "Cr", "Gz")
    assert hands(game)[1] == "Y1 Y2 B1 R5"


def test_the_roulette_can_knock_out():
    assert make_moves(no_mercy(["Cr G1 G2", *OTHERS]), "Cr", "Gz").seats == (0, 2)


def test_the_roulette_is_never_stacked_or_barred_and_takes_no_colour():
    game = no_mercy(["Cr Rp R1 R2", "Cr Y1"], stack_rule="any", wild_draw_four="strict")
    assert "leaves the colour to the next seat: try Cr" in refusal(game, "Cr Gz")
    assert legal(make_moves(game, "Rp")) == "draw"


@pytest.mark.parametrize(
    ("turned", "turn", "sizes", "decision"),
    [
        ("Pr P10 R1", 0, [2, 2, 2], "turn"),
        ("Rf", 1, [6, 2, 2], "turn"),
        ("Re", 0, [2, 2, 2], "turn"),
        ("Ga", 0, [2, 2, 2], "turn"),
        ("Cr", 0, [2, 2, 2], "color"),
    ],
)
def test_as_the_opening_card(turned, turn, sizes, decision):
    game = opening(turned + " B9" * 5)
    assert (game.turn, hand_sizes(game), game.view(turn).decision) == (turn, sizes, decision)


def test_an_opening_roulette_is_a_plain_wild():
    game = make_moves(opening("Cr B9 G9"), "Gz")
    assert (game.turn, hand_sizes(game)) == (0, [2, 2, 2])


@pytest.mark.parametrize("typed", ["red +4", "r+4", "red draw four", "r d4"])
def test_the_deck_decides_what_plus_four_means(typed):
    assert str(parse_move(typed, NO_MERCY)) == "Rf"
    assert str(parse_move(typed, Rules(deck="Rf P+"))) == "P+ Rz"


def test_its_records_load_without_rules():
    assert Game.from_json(Game(4, NO_MERCY).to_json()).rules == NO_MERCY


def test_a_users_card_with_one_of_these_codes_stays_the_users():
    assert parse_card("Rf", Rules(deck=[DRAW_FIVE.card(RED)])) == DRAW_FIVE.card(RED)


def test_a_user_can_write_a_discard_all():
    dump = CardKind(name="Dump", code="x", points=30, discards_color=True)
    game = position(["R1 Rx G1 G2", "Y1"], deck=[dump.card(RED)])
    assert hands(make_moves(game, "Rx"))[0] == "G1 G2"
    assert Game.from_json(game.to_json(), rules=game.rules).hands == game.hands


def test_a_roulette_shows_its_cards_and_no_other_penalty_does():
    game = make_moves(no_mercy(["Cr Gp G2", "B1 B2"], draw="Y1 Cx G3 R4 R6 R8"), "Cr", "Gz")
    assert str(game.history[-2]) == "Seat 1 took a penalty of 3 cards, face up: Y1 Cx G3."
    assert make_moves(game, "Gp uno", "draw").history[-2].cards is None


def test_a_wild_reverse_draw_four_says_who_draws_with_two_seats():
    assert kind_of("Pr").description.endswith("or to you if only two play")


def test_as_the_last_card_it_hits_the_next_seat_in_the_old_direction():
    game = make_moves(no_mercy(["Pr", "B1", "G1"]), "Pr Gz")
    assert [len(hand) for hand in game.hands] == [0, 5, 1]
