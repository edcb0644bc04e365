import pytest

from tests.engine.helpers import (
    BLUE,
    HOUSE_RULES,
    OWN_DECK,
    RED,
    YELLOW,
    hand_sizes,
    hands,
    kinds,
    legal,
    make_moves,
    opening,
    text,
)
from unoadventure.engine import Game, Rules


def test_cards_are_dealt_one_at_a_time_from_the_first_seat():
    game = Game(3, Rules(hand_size=2), order="R1 R2 R3 R4 R5 R6 R7 R8 R9", first=1)
    assert hands(game) == ["R3 R6", "R1 R4", "R2 R5"]
    assert (text(game.discard_pile), text(game.draw_pile)) == ("R7", "R8 R9")
    assert (game.turn, game.direction, game.color, kinds(game)) == (1, 1, RED, "turn_up")


def test_on_a_skip_the_next_seat_starts():
    assert opening("Rb", first=2).turn == 0


def test_on_a_draw_two_the_first_seat_draws_and_the_next_starts():
    game = opening("Rp B1 B2 B3", first=1)
    assert (hand_sizes(game), game.turn) == ([2, 4, 2], 2)


@pytest.mark.parametrize("players", [2, 4])
def test_on_a_reverse_the_seat_before_starts_backwards(players):
    game = opening("Rr", players)
    assert (game.turn, game.direction) == (players - 1, -1)


def test_on_a_wild_the_first_seat_names_the_colour_and_then_plays():
    game = opening("Cx B1", wild_skips=True)
    assert (game.view(0).decision, game.color, legal(game)) == ("color", None, "Gz, Rz, Bz, Yz")
    make_moves(game, "Bz")
    assert (game.turn, game.color, legal(game)) == (0, BLUE, "draw")


def test_a_drawing_wild_goes_under_the_draw_pile():
    game = opening("P+ P8 R1 R2")
    assert (text(game.discard_pile), text(game.draw_pile)) == ("R1", "R2 P+ P8")


def test_with_only_drawing_wilds_left_the_first_is_ignored():
    game = opening("P+ P8")
    assert (text(game.discard_pile), game.color, hand_sizes(game)) == ("P+", None, [2, 2, 2])
    assert legal(game) == "G1 uno, G1, draw"


@pytest.mark.parametrize("card", ["Rb", "Rr", "Rp", "Cx", "P+"])
def test_under_ignore_the_card_has_no_effect(card):
    game = opening(f"{card} B1 B2", opening="ignore")
    assert (game.turn, game.direction, hand_sizes(game)) == (0, 1, [2, 2, 2])
    assert (text(game.discard_pile), game.view(0).decision) == (card, "turn")


def test_under_ignore_every_card_fits_a_wild_until_one_is_played():
    game = make_moves(opening("P+ B1 B2", opening="ignore"), "draw", "pass")
    assert (game.color, legal(game)) == (None, "G1 uno, G1, draw")
    make_moves(game, "G1 uno", "draw")
    assert game.turn == 0  # The blue 2 no longer fits.


def test_yellow_zero_is_an_extra_card_and_nothing_is_turned():
    game = opening("Rb", opening="yellow_zero")
    assert (text(game.discard_pile), text(game.draw_pile), game.color) == ("Y0", "Rb", YELLOW)
    assert game.history == ()


@pytest.mark.parametrize(("card", "turn"), [("Gp", 1), ("G7", 0), ("G0", 0), ("G1", 0)])
def test_an_opening_card_starts_no_stack_swap_or_jump_in(card, turn):
    game = opening(f"{card} B1 B2", **HOUSE_RULES)
    assert (game.pending_draw, game.turn, game.next_to_ask) == (0, turn, turn)
    assert "hands_moved" not in kinds(game)
    assert legal(game, 2) == ""


def test_of_a_users_card_only_its_draws_apply():
    assert hand_sizes(opening("Rf " + "B1 " * 6, deck=OWN_DECK)) == [7, 2, 2]
    assert kinds(opening("Sh B1", deck=OWN_DECK)) == "turn_up"
