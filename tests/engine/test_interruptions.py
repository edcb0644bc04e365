"""Calling UNO, catching, and jumping in."""

from tests.engine.helpers import hand_sizes, kinds, legal, make_moves, position, refusal

OTHERS = ["Y2 Y3 Y4", "Y2 Y3 Y4"]


def test_only_a_play_that_leaves_one_card_comes_with_uno():
    assert legal(position(["R1 R2", "Y1"])) == "R1 uno, R1, R2 uno, R2, draw"
    assert legal(position(["R1 R2", "Y1"], uno_penalty=0)) == "R1, R2, draw"
    refusal(position(["R1 R2 R3", "Y1"]), "R1 uno")
    refusal(position(["R1", "Y1"]), "R1 uno")


def test_plays_are_listed_by_colour_then_target_then_call():
    game = position(["R7 G1", *OTHERS], seven_zero=True)
    assert legal(game) == "R7 swap 1 uno, R7 swap 1, R7 swap 2 uno, R7 swap 2, draw"
    assert legal(position(["Cx G1", *OTHERS])).startswith("Cx Gz uno, Cx Gz, Cx Rz uno, Cx Rz,")


def test_a_player_who_called_cannot_be_caught():
    game = make_moves(position(["R1 G1", *OTHERS]), "R1 uno")
    assert (legal(game), legal(game, 2), kinds(game)) == ("draw", "", "play uno")


def test_any_other_seat_may_catch_and_it_uses_no_turn():
    game = make_moves(position(["R1 G1", *OTHERS], uno_penalty=3), "R1")
    assert [legal(game, seat) for seat in range(3)] == ["uno, pass", "catch, draw", "catch, pass"]
    make_moves(game, "catch")
    assert (hand_sizes(game), game.turn) == ([4, 3, 3], 1)
    assert [legal(game, seat) for seat in range(3)] == ["", "draw", ""]


def test_a_late_call_settles_it():
    game = make_moves(position(["R1 G1", *OTHERS]), "R1", "0: uno")
    assert (game.turn, legal(game), legal(game, 2)) == (1, "draw", "")


def test_a_late_call_on_ones_own_turn_comes_first():
    game = make_moves(position(["Rb R1", "Y1"]), "Rb")
    assert (legal(game), game.next_to_ask) == ("uno, R1, draw", 1)


def test_the_next_move_on_turn_closes_the_chance():
    game = make_moves(position(["R1 G1", "Y2", "R1 Y3"], jump_in=True), "R1", "draw")
    assert (legal(game), legal(game, 0)) == ("R1 uno, R1, draw", "")


def test_a_catch_on_turn_leaves_a_jump_in_open():
    game = make_moves(position(["R1 G1", "Y2", "R1"], jump_in=True), "R1", "catch")
    assert legal(game, 2) == "R1, pass"


def test_a_missed_call_counts_only_with_one_card_after_the_effect():
    def after(hands):
        return legal(make_moves(position(hands, seven_zero=True), "R7 swap 1"))

    assert after(["R7 G1", "Y1 Y2"]) == "draw"
    assert after(["R7 G1", "Y1"]) == "catch, draw"
    assert after(["R7 G1 G2", "Y1"]) == "draw"  # No call was due.


def test_only_the_very_same_coloured_card_jumps_in():
    game = position(["R1 Cx G2 G3", "Y2", "G1 R2 Cx R1"], jump_in=True)
    assert legal(make_moves(game.copy(), "R1"), 2) == "R1, pass"
    assert legal(make_moves(game, "Cx Gz"), 2) == ""


def test_there_is_no_jumping_in_before_a_play_or_without_the_rule():
    assert legal(position(["G1", "Y2", "R5"], jump_in=True), 2) == ""
    assert legal(make_moves(position(["R1 G1 G2", "Y2", "R1"]), "R1"), 2) == ""


def test_the_first_effect_stands_and_play_goes_on_from_the_jumper():
    game = position(["Rp G1 G2", "Y1", "Y1", "Rp B1 B2", "Y1"], jump_in=True)
    make_moves(game, "Rp", "3: Rp")
    assert (hand_sizes(game), game.turn) == ([2, 3, 1, 2, 3], 0)


def test_a_jump_in_adds_to_a_pending_total():
    game = position(["Rp G1 G2", "Y1", "Rp B1 B2", "Y1"], jump_in=True, stacking=True)
    make_moves(game, "Rp", "2: Rp")
    assert (game.turn, game.pending_draw) == (3, 4)


def test_a_jump_in_closes_the_chance_to_catch():
    game = make_moves(position(["R1 G1", "Y2", "R1 B1 B2"], jump_in=True), "R1", "2: R1")
    assert legal(game, 1) == ""


def test_a_pass_off_turn_gives_up_until_the_next_play():
    game = position(["R1 G1 G2", "R1 Y2 Y3", "Y2", "R1"], jump_in=True)
    make_moves(game, "R1", "3: pass")
    assert (legal(game, 3), kinds(game)) == ("", "play")
    assert legal(make_moves(game, "R1"), 3) == "R1, pass"


def test_next_to_ask_goes_round_in_the_direction_of_play_to_the_player():
    game = make_moves(position(["R1 R1", "Y2", "Y2", "Y2"], direction=-1, jump_in=True), "R1")
    asked = []
    while (seat := game.next_to_ask) != game.turn:
        asked.append(seat)
        game.apply("pass", seat=seat)
    assert (asked, game.turn) == ([2, 1, 0], 3)


def test_a_seat_that_can_only_call_uno_is_not_asked():
    assert make_moves(position(["R1 G1", "Y2"]), "R1").next_to_ask == 1
