import pickle
import random
from collections import Counter

import pytest

from tests.engine.helpers import OWN_DECK, make_moves, opening, position
from unoadventure import UnoException
from unoadventure.bots import first_bot, random_bot, strong_bot

OTHERS = ["Y2 Y3", "Y2 Y3"]


def choice(bot, game):
    return str(bot(game.view(game.next_to_ask), random.Random(1)))


def shares(game, trials=6000):
    rng, view = random.Random(1), game.view(game.turn)
    counts = Counter(str(random_bot(view, rng)) for _ in range(trials))
    return {move: count / trials for move, count in counts.items()}


def test_random_bot_is_even_over_distinct_cards_then_colours_or_targets():
    expected = {"R1": 1 / 3, "R7 swap 1": 1 / 6, "R7 swap 2": 1 / 6}
    expected |= {f"Cx {color}z": 1 / 12 for color in "GRBY"}
    game = position(["R1 Cx R1 R7 R1 Cx G2", *OTHERS], seven_zero=True)
    assert shares(game) == pytest.approx(expected, abs=0.02)
    assert shares(pickle.loads(pickle.dumps(game))) == shares(game)


@pytest.mark.parametrize("hand", ["Ra R1 R2 G3", "R1 R2 Ra G3"])
def test_random_bot_keeps_every_card_when_only_discard_all_comes_with_the_call(hand):
    expected = {"Ra uno": 1 / 3, "R1": 1 / 3, "R2": 1 / 3}
    assert shares(position([hand, *OTHERS])) == pytest.approx(expected, abs=0.02)


def test_random_bot_counts_a_roulette_as_one_card_with_no_colour():
    assert shares(position(["Cr R1 G2", *OTHERS])) == pytest.approx(
        {"Cr": 0.5, "R1": 0.5}, abs=0.02
    )


def test_random_bot_counts_a_deflecting_card_as_one_more_answer():
    game = make_moves(position(["Rp G1 G2", "Rb Gp Rr"], deflect=True, stacking=True), "Rp")
    assert shares(game) == pytest.approx(dict.fromkeys(["Rb", "Gp", "Rr"], 1 / 3), abs=0.02)


def test_random_bot_is_even_over_the_opening_colours():
    assert shares(opening("Cx")) == pytest.approx({f"{c}z": 1 / 4 for c in "GRBY"}, abs=0.02)


@pytest.mark.parametrize("bot", [random_bot, first_bot])
@pytest.mark.parametrize(
    ("hands", "options", "before", "expected"),
    [
        (["G1 G2", *OTHERS], {}, [], "draw"),
        (["G1 G2", *OTHERS], {"draw": ""}, [], "pass"),
        (["G1 G2", *OTHERS], {"draw": "R9"}, ["draw"], "R9"),
        (["R1 G2", *OTHERS], {}, [], "R1 uno"),
        (["R1 G2", *OTHERS], {}, ["R1"], "catch"),
        (["R1 G2", "R3"], {}, ["R1"], "catch"),
        (["Rb R2", "Y1"], {}, ["Rb", "1: pass"], "uno"),
        (["Rp G1 G2", "Bp", "Y1"], {"stacking": True}, ["Rp"], "Bp"),
        (["R1 G1 G2", "Y1", "R1"], {"jump_in": True}, ["R1"], "R1"),
        (["P+ R1 R2", *OTHERS], {}, ["P+ Gz"], "draw"),
        (["R1 G1 G2 G3", *OTHERS], {"multi_play": "number"}, ["R1"], "G1"),
        (["R1 G1 R1", *OTHERS], {"multi_play": "twins"}, ["R1"], "R1 uno"),
        (["Rp G1 G2", "Gb Rb Y1", "Y1"], {"deflect": True}, ["Rp"], "Rb"),
        (["P+ G1 G2", "Rr Gr Y1", "Y1"], {"deflect": True}, ["P+ Gz"], "Gr"),
    ],
)
def test_the_habits_that_both_share(bot, hands, options, before, expected):
    assert choice(bot, make_moves(position(hands, **options), *before)) == expected


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("G1 B5 R2", "B5"),
        ("Cx R2 Y1 Y2", "Cx Yz"),
        ("Cx Y1 B1", "Cx Bz"),
        ("Cx", "Cx Gz"),
        ("R7 G1 G2", "R7 swap 1"),
        ("Sw Yf Yf G1", "Sw Yz swap 1"),
    ],
)
def test_first_bot_plays_the_leftmost_card_its_best_colour_and_the_first_target(hand, expected):
    assert choice(first_bot, position([hand, *OTHERS], seven_zero=True, deck=OWN_DECK)) == expected


@pytest.mark.parametrize("bot", [random_bot, first_bot, strong_bot])
@pytest.mark.parametrize(("seat", "viewer"), [(1, "this seat"), (None, "a spectator")])
def test_a_view_without_a_decision_is_refused(bot, seat, viewer):
    with pytest.raises(UnoException, match=f"{viewer} has no decision"):
        bot(position(["R1", "Y1"]).view(seat), random.Random(1))
