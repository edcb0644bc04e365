"""`opening="number"`, `stack_rule`, `last_card` and `hand_limit`."""

import pytest

from tests.engine.helpers import (
    hand_sizes,
    kinds,
    legal,
    make_moves,
    opening,
    position,
    refusal,
    text,
)
from unoadventure import UnoException
from unoadventure.engine import CardKind, Rules


def test_cards_are_turned_until_one_is_a_number():
    game = opening("Rp P+ Gr B4 B5", opening="number")
    assert (text(game.discard_pile), text(game.draw_pile)) == ("Rp P+ Gr B4", "B5")
    assert (game.turn, game.direction, hand_sizes(game)) == (0, 1, [2, 2, 2])


def test_with_no_number_to_turn_the_first_card_is_ignored():
    game = opening("Cx Rb Gp", opening="number")
    assert (text(game.discard_pile), game.color, game.view(0).decision) == ("Cx", None, "turn")


@pytest.mark.parametrize(
    ("stack_rule", "answers"),
    [("same", "Gf"), ("higher", "Gf P+ P6"), ("any", "Rp Gf P+ P6")],
)
def test_which_cards_answer_a_draw_four(stack_rule, answers):
    game = position(["Rf G1 G2", "Rp Gf P+ P6 Cx Rb"], stacking=True, stack_rule=stack_rule)
    cards = [move.card for move in make_moves(game, "Rf").legal_moves() if move.card]
    assert text(dict.fromkeys(cards)) == answers


def test_higher_compares_with_the_top_card_and_not_the_total():
    game = position(["Rp Yp G1 G2", "Gp B1 B2"], stacking=True, stack_rule="higher")
    assert make_moves(game, "Rp", "Gp", "Yp").pending_draw == 6


def test_a_stack_rule_needs_stacking():
    game = make_moves(position(["P+ G1 G2", "P6 Gp"], stack_rule="any"), "P+ Gz")
    assert legal(game) == "draw, challenge"


@pytest.mark.parametrize(
    ("last_card", "playable"), [("any", "R1 Rb Cx"), ("no_wild", "R1 Rb"), ("number", "R1")]
)
def test_which_cards_may_be_last(last_card, playable):
    for card in ("R1", "Rb", "Cx"):
        game = position([card, "Y1"], last_card=last_card, voluntary_draw=False)
        assert (legal(game) != "draw") == (card in playable)


def test_the_last_card_rule_holds_for_stacking_and_jumping_in():
    game = position(["Rp G1 G2", "Gp", "Rp"], last_card="number", stacking=True, jump_in=True)
    assert (legal(make_moves(game, "Rp")), legal(game, 2)) == ("draw", "")
    assert "only on a number: draw" in refusal(game, "Gp")
    assert "only on a number" in refusal(game, "2: Rp")


def test_the_last_card_rule_holds_for_a_drawn_card():
    game = position(["Ra", "Y1"], draw="Ra R1", last_card="number")
    assert make_moves(game, "draw").turn == 1


def test_a_barred_wild_is_explained():
    game = position(["Cx", "Y1"], last_card="no_wild")
    assert "anything but a wild: draw" in refusal(game, "Cx Gz")


LIMIT = {"hand_size": 2, "hand_limit": 4}


@pytest.mark.parametrize(
    ("moves", "options"),
    [
        (["Rp"], {}),
        (["P+ Gz", "draw"], {}),
        (["P+ Gz", "challenge"], {}),
        (["Gp", "draw"], {"stacking": True}),
        (["G5", "draw"], {"draw_until_playable": True}),
        (["G5", "host: penalize 1 9"], {}),
    ],
)
def test_the_card_that_reaches_the_limit_knocks_the_seat_out(moves, options):
    first = moves[0].split()[0]
    top = "Gb" if first == "Gp" else "R5"
    game = position([f"{first} G1 G2", "Y1 Y2", "Y3"], top=top, **LIMIT, **options)
    make_moves(game, *moves)
    assert (game.seats, game.turn, game.pending_draw) == ((0, 2), 2, 0)
    assert text(game.discard_pile) == f"Y1 Y2 B9 B9 {top} {first}"
    assert (len(game.draw_pile), kinds(game).split()[-1]) == (18, "knocked_out")


def test_a_playable_card_knocks_out_too():
    game = make_moves(position(["G1 G2 G3", "Y1", "Y2"], draw="R1", **LIMIT), "draw")
    assert (game.seats, game.view(1).decision) == ((1, 2), "turn")


def test_a_draw_that_stays_under_the_limit_is_an_ordinary_one():
    game = make_moves(position(["G1 G2", "Y1", "Y2"], **LIMIT), "draw")
    assert (game.seats, hand_sizes(game), game.turn) == ((0, 1, 2), [3, 1, 1], 1)


def test_an_effect_that_piles_cards_on_a_seat_can_knock_it_out():
    def dump_two_cards(table):
        own, victim, third = table.hands
        table.set_hands([own[2:], victim + own[:2], third])

    dump = CardKind(name="Dump", code="Du", points=40, wild=True, effect=dump_two_cards)
    options = {"hand_size": 2, "hand_limit": 5, "deck": (*Rules().deck, dump.card())}
    game = make_moves(position(["Du G1 G2 G3", "Y1 Y2 Y3", "Y4"], **options), "Du Gz")
    assert (game.seats, game.turn) == ((0, 2), 2)


def test_a_catch_can_knock_out():
    game = position(["R1 G1", "Y2", "Y3"], uno_penalty=5, **LIMIT)
    assert (make_moves(game, "R1", "2: catch").seats, game.turn) == ((1, 2), 1)


def test_a_bluffer_who_is_knocked_out_leaves_the_challenger_on_turn():
    game = make_moves(position(["P+ R1 G2", "Y1", "Y2"], **LIMIT), "P+ Yz", "challenge")
    assert (game.seats, game.turn, legal(game)) == ((1, 2), 1, "Y1, draw")


def test_a_seat_that_is_knocked_out_counts_250():
    outcome = make_moves(position(["Rp G1 G2", "Y1 Y2"], **LIMIT), "Rp").outcome
    assert (outcome.winner, outcome.hand_points, outcome.score) == (0, (3, 250), 250)


def test_the_last_cards_penalty_can_knock_out():
    outcome = make_moves(position(["Rp", "Y1 Y2", "Cx"], **LIMIT), "Rp").outcome
    assert (outcome.places, outcome.score) == ((0, 2, 1), 300)


def test_the_opening_card_can_end_a_round():
    assert opening("Rp B1 B2", players=2, hand_limit=4).outcome.places == (1, 0)


def test_a_position_with_a_hand_at_the_limit_is_refused():
    with pytest.raises(UnoException, match="seat 1 holds 4 cards"):
        position(["R1", "Y1 Y2 Y3 Y4"], **LIMIT)


def test_the_limit_must_be_more_than_the_hand():
    with pytest.raises(UnoException, match="more than hand_size, which is 7"):
        Rules(hand_limit=7)
