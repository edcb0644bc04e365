"""strong_bot, in positions where a good player's move is clear, and over many games."""

import runpy
import sys
from random import Random

import pytest

from tests.engine.helpers import (
    BLUE,
    GREEN,
    HOUSE_RULES,
    OWN_DECK,
    RED,
    make_moves,
    opening,
    position,
)
from tests.support import ROOT, require, run_process
from unoadventure import UnoException
from unoadventure.bots import first_bot, play, random_bot, strong_bot
from unoadventure.bots.strong.bot import DEADLOCK_IN_EVENTS
from unoadventure.bots.strong.reading import RECENT_EVENTS, read_colors
from unoadventure.bots.strong.shortlist import PATIENCE_IN_EVENTS
from unoadventure.bots.strong.weights import Weights
from unoadventure.engine import Event, Game, Rules
from unoadventure.simulation import simulate

SEVEN_CARDS = "Y1 Y2 Y3 Y4 Y6 Y8 Y9"
SEATS = pytest.mark.parametrize("others", [1, 3])


def choice(game):
    return str(strong_bot(game.view(game.next_to_ask), Random(0)))


def drew_on(color, seat=1):
    return [Event(kind="play", seat=0, color=color), Event(kind="draw", seat=seat, count=1)]


@SEATS
def test_saves_a_wild_while_a_number_will_do(others):
    assert choice(position(["Cx R1 G2 B3 B4", *[SEVEN_CARDS] * others])) == "R1"


@SEATS
def test_keeps_the_wild_for_the_last_card(others):
    assert choice(position(["Cx R1", *[SEVEN_CARDS] * others])) == "R1 uno"


@SEATS
def test_moves_to_the_color_that_it_holds_most_of(others):
    assert choice(position(["Y5 Y1 G5 G1 G2 G3 G4", *[SEVEN_CARDS] * others], "B5")) == "G5"


@SEATS
def test_names_the_color_of_its_last_card(others):
    game = position(["Cx B1", *[SEVEN_CARDS] * others], voluntary_draw=False)
    assert choice(game) == "Cx Bz uno"


@SEATS
def test_makes_a_seat_on_uno_draw(others):
    game = position(["R1 Rp R2 G3 B4", "Y1", *[SEVEN_CARDS] * (others - 1)])
    assert choice(game) == "Rp"


def test_does_not_reverse_into_a_seat_on_uno():
    assert choice(position(["Rr R1 R2 G3", SEVEN_CARDS, SEVEN_CARDS, "Y1"])) != "Rr"


def test_of_one_colors_numbers_plays_the_one_it_has_twice():
    assert choice(position(["R1 R2 R2 G3", SEVEN_CARDS])) == "R2"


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
    assert choice(position(["Cx G1 G2 B3 Y4 Y6", SEVEN_CARDS])) == "draw"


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


def test_names_its_longest_color_on_an_opening_wild():
    assert choice(opening("Cx")) == "Gz"


def test_never_bluffs_where_it_may_be_challenged():
    assert choice(position(["P+ R1 G2 G3", "Y1"])) == "R1"


def test_keeps_a_drawn_wild_that_would_be_a_bluff():
    assert choice(make_moves(position(["Rb G2", "Y1"], draw="P+"), "draw")) == "pass"


def test_plays_a_drawn_bluff_when_it_must():
    game = position(["Rb G2", "Y1"], draw="P+", drawn_card="must_play")
    assert choice(make_moves(game, "draw")).startswith("P+")


@pytest.mark.parametrize(("rest", "answer"), [(SEVEN_CARDS, "challenge"), ("Y1 Y2", "draw")])
def test_challenges_only_a_hand_long_enough_to_have_held_the_color(rest, answer):
    assert choice(make_moves(position([f"P+ {rest}", "G1"]), "P+ Yz")) == answer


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
    game = position(["R1 R7 G1 G2 B3 B4", "Y1 Y2 Y3", "Y1", SEVEN_CARDS], seven_zero=True)
    assert choice(game) == "R7 swap 2"


@pytest.mark.parametrize("card", ["R7", "R0"])
def test_does_not_give_a_short_hand_away(card):
    assert choice(position([f"{card} R1 G1", SEVEN_CARDS], seven_zero=True)) == "R1"


def test_does_not_jump_in_to_give_a_short_hand_away():
    game = position([f"R7 {SEVEN_CARDS}", SEVEN_CARDS, "R7 G1"], seven_zero=True, jump_in=True)
    assert choice(make_moves(game, "R7 swap 1")) == "pass"


def test_refuses_a_view_without_a_decision():
    with pytest.raises(UnoException, match="no decision"):
        strong_bot(position(["R1", "R2"]).view(1), Random(0))


def test_a_lack_grows_doubtful_as_the_seat_takes_cards():
    _, lacks = read_colors(drew_on(RED), 2)
    assert lacks[RED] == {1: 1.0}
    assert lacks[GREEN] == {}
    _, lacks = read_colors([*drew_on(RED), Event(kind="penalty", seat=1, count=4)], 2)
    assert 0.25 < lacks[RED][1] < 0.4  # About (3/4) ** 4.


def test_lacks_are_forgotten_when_hands_move():
    _, lacks = read_colors([*drew_on(RED), Event(kind="hands_moved", seat=0)], 2)
    assert not any(lacks)


def test_reads_only_recent_events():
    played, lacks = read_colors(drew_on(RED) + drew_on(BLUE) * RECENT_EVENTS, 2)
    assert (played[RED], lacks[RED]) == (0, {})


@pytest.mark.parametrize("seats", [2, 3, 10])
@pytest.mark.parametrize(
    "rules",
    [
        *map(Rules.preset, ["classic", "simple", "duel", "adventure"]),
        Rules(**HOUSE_RULES),
        Rules(deck=OWN_DECK, stacking=True, jump_in=True),
    ],
    ids=["classic", "simple", "duel", "adventure", "house", "own cards"],
)
def test_copies_of_it_finish_their_games(rules, seats):
    assert simulate([strong_bot] * seats, 15, rules=rules, seed=1).unfinished == 0


def test_the_move_depends_on_the_view_alone():
    games = [Game(3, seed=1), Game(3, seed=1)]
    for seed, game in enumerate(games):
        play(game, [strong_bot] * 3, seed=seed)
    assert games[0].history == games[1].history


@pytest.mark.parametrize(
    ("rules", "opponents", "floor"),
    [
        (Rules.preset("simple"), [random_bot], 0.66),
        (Rules.preset("simple"), [random_bot] * 3, 0.32),
        (Rules.preset("simple"), [first_bot], 0.58),
        (Rules(), [random_bot], 0.62),
        (Rules(**HOUSE_RULES), [random_bot], 0.6),
    ],
    ids=["simple", "four seats", "first_bot", "classic", "house"],
)
def test_wins_far_more_than_its_share(rules, opponents, floor):
    assert simulate([strong_bot, *opponents], 1000, rules=rules, seed=1).win_rates[0] > floor


def test_the_tuning_script_writes_weights(tmp_path):
    require("numpy")
    output = tmp_path / "tuned.py"
    script = [sys.executable, "-m", "tests.benchmarks.tune_strong_bot"]
    result = run_process([*script, "--rounds=2", "--games=30", f"--output={output}"], cwd=ROOT)
    assert result.returncode == 0, result.stderr
    tuned = runpy.run_path(str(output))
    assert isinstance(tuned["TWO_SEATS"], Weights)
    assert tuned["TWO_SEATS"] != tuned["MORE_SEATS"]
