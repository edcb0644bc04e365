import pytest

from tests.engine.helpers import (
    OWN_DECK,
    hand_sizes,
    hands,
    legal,
    make_moves,
    no_mercy,
    position,
)
from unoadventure import UnoException
from unoadventure.engine import Game, Rules

OTHERS = ["Y1 Y2", "Y3 Y4", "Y5 Y6"]


def test_places_after_an_ordinary_round_go_by_points_and_then_by_number():
    outcome = make_moves(position(["Y9", "R1", "Y3", "Y3"], turn=1), "R1").outcome
    assert (outcome.places, outcome.winners) == ((1, 2, 3, 0), (1,))


def test_play_goes_on_until_one_seat_is_left():
    game = position(["R1", "R2", "Rp", "Y4", "Y5"], play_on=True)
    assert (make_moves(game, "R1", "host: leave 4", "R2").outcome, game.seats) == (None, (2, 3))
    outcome = make_moves(game, "Rp").outcome
    assert (outcome.winner, outcome.places) == (0, (0, 1, 2, 3, 4))
    assert (outcome.hand_points, outcome.score) == ((0, 0, 0, 4 + 9 + 9, 5), 27)


@pytest.mark.parametrize("ending", [["host: end"], ["draw", "pass", "pass"]])
def test_a_broken_off_round_is_no_draw_once_a_seat_has_gone_out(ending):
    game = position(["Cx", "Y4", "Y3"], draw="", play_on=True)
    make_moves(game, "Cx Gz", *ending)
    assert (game.outcome.winner, game.outcome.places) == (0, (0, 2, 1))


@pytest.mark.parametrize(
    ("card", "turn", "sizes"),
    [("Rb", 2, [2, 2, 2]), ("Rr", 3, [2, 2, 2]), ("Rp", 2, [4, 2, 2]), ("Re", 1, [2, 2, 2])],
)
def test_the_last_card_acts_from_its_players_place(card, turn, sizes):
    game = make_moves(position([card, *OTHERS], play_on=True), card)
    assert (game.turn, hand_sizes(game)[1:]) == (turn, sizes)


def test_a_last_reverse_skips_nobody():
    assert make_moves(position(["Rr", *OTHERS[:2]], play_on=True), "Rr").turn == 2


def test_a_last_wild_can_be_stacked_on_and_never_challenged():
    game = position(["P+", "P+ Y1 Y2", "Y3"], play_on=True, stacking=True)
    assert legal(make_moves(game, "P+ Gz")) == "P+ Gz, P+ Rz, P+ Bz, P+ Yz, draw"
    assert make_moves(game, "P+ Gz").pending_draw == 8


def test_a_last_roulette_starts():
    game = make_moves(no_mercy(["Cr", *OTHERS], play_on=True), "Cr")
    assert game.view(1).decision == "color"


def test_a_last_card_can_be_jumped_on():
    game = make_moves(position(["R1", "Y2", "R1 Y3 Y4"], play_on=True, jump_in=True), "R1")
    assert legal(game, 2) == "R1, pass"


@pytest.mark.parametrize("move", ["R7", "R0", "Sw Gz", "Sh Gz"])
def test_a_last_card_moves_no_hands(move):
    game = position([move[:2], *OTHERS], play_on=True, seven_zero=True, deck=OWN_DECK)
    assert hands(make_moves(game, move)) == ["", *OTHERS]


def test_a_team_scores_the_hands_outside_it():
    outcome = make_moves(position(["Y9", "R1", "Y3", "Cx"], teams=2, turn=1), "R1").outcome
    assert (outcome.winner, outcome.winners, outcome.score) == (1, (1, 3), 12)


def test_the_round_ends_when_one_team_is_left_and_its_lowest_hand_wins():
    game = position(["Y9", "R1", "Y3", "Cx"], teams=2)
    outcome = make_moves(game, "host: leave 1", "host: leave 3").outcome
    assert (outcome.places, outcome.winners, outcome.score) == ((2, 0, 3, 1), (0, 2), 51)


def test_with_play_on_a_team_plays_until_it_alone_is_left_or_gone():
    game = position(["R1", "Y2 Y3", "R4", "Y5"], teams=2, play_on=True)
    assert make_moves(game, "R1", "draw", "R4").outcome.places == (0, 2, 3, 1)


@pytest.mark.parametrize(("players", "teams"), [(5, 2), (4, 3), (2, 4)])
def test_teams_must_divide_the_seats(players, teams):
    with pytest.raises(UnoException, match="divided evenly"):
        Game(players, Rules(teams=teams))


def test_one_team_is_no_game():
    with pytest.raises(UnoException, match="teams must be from 2"):
        Rules(teams=1)


def test_outcomes_differ_if_their_places_do():
    def after(*moves):
        return make_moves(position(["R1", "R0", "G0", "B0"]), *moves, "R1").outcome

    assert after("host: leave 1", "host: leave 2") != after("host: leave 2", "host: leave 1")
