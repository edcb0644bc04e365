"""The Wild Swap Hands and the Wild Shuffle Hands of today's boxes."""

import random

import pytest

from tests.engine.helpers import (
    SHUFFLE,
    SWAP,
    hand_sizes,
    hands,
    legal,
    make_moves,
    play_at_random,
    position,
)
from unoadventure import UnoException
from unoadventure.engine import Game, Rules, kind_of, load_record, parse_card, parse_move, to_svg


@pytest.mark.parametrize(("preset", "card"), [("swap_hands", "Sw"), ("shuffle_hands", "Sh")])
def test_a_box_is_classic_with_one_more_wild_of_40_points(preset, card):
    assert Rules.preset(preset) == Rules(deck=[*Rules().deck, card])
    assert (kind_of(card).wild, kind_of(card).points) == (True, 40)


def test_a_swap_trades_hands_with_the_seat_named():
    game = make_moves(position(["Sw G1 G2", "B1", "Y1 Y2 Y3"]), "Sw Gz swap 2")
    assert (hands(game), game.turn) == (["Y1 Y2 Y3", "B1", "G1 G2"], 1)


@pytest.mark.parametrize(("direction", "sizes"), [(1, [2, 3, 2]), (-1, [2, 2, 3])])
def test_a_shuffle_deals_from_the_next_seat(direction, sizes):
    game = make_moves(position(["Sh G1 G2", "B1", "Y1 Y2 Y3 Y4"], direction=direction), "Sh Gz")
    assert hand_sizes(game) == sizes
    assert sorted(" ".join(hands(game)).split()) == ["B1", "G1", "G2", "Y1", "Y2", "Y3", "Y4"]


@pytest.mark.parametrize("card", ["Sw", "Sh"])
def test_as_a_last_card_it_is_a_plain_wild(card):
    game = position([card, "B1 B2"])
    assert legal(game).startswith(f"{card} Gz, {card} Rz")
    assert hands(make_moves(game, f"{card} Gz")) == ["", "B1 B2"]


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.slow
def test_they_play_as_the_same_cards_written_with_effects_do(seed):
    preset = ("classic", "no_mercy", "adventure", "duel")[seed % 4]
    options = {"play_on": seed % 3 == 0, "jump_in": seed % 5 == 0, "hand_size": 4}

    def played(*cards):
        rules = Rules.preset(preset, deck=[*Rules.preset(preset).deck, *cards * 8], **options)
        game = play_at_random(Game(2 + seed % 5, rules, seed=seed), random.Random(seed), 80)
        return game.moves, hands(game), game.to_dict()

    assert played("Sw", "Sh") == played(SWAP.card(), SHUFFLE.card())


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Wild Swap Hands red swap Bob", "Sw Rz swap 1"),
        ("green swap hands target 1 uno", "Sw Gz swap 1 uno"),
        ("sw b", "Sw Bz"),
        ("wild shuffle hands yellow", "Sh Yz"),
        ("shuffle-hands", "Sh"),
    ],
)
def test_their_printed_names_can_be_typed(typed, move):
    assert str(parse_move(typed, Rules.preset("swap_hands"), names=["Alice", "Bob"])) == move


def test_a_record_needs_no_rules_and_the_picture_names_them():
    game = make_moves(position(["Sh Sw G1", "B1 B2"]), "Sh Gz")
    assert hands(load_record(game.to_json())) == hands(game)
    assert "<title>Wild Shuffle Hands" in to_svg(game)
    assert "<title>Wild Swap Hands" in to_svg(game)


def test_a_users_kind_wins_unless_the_standard_one_is_in_the_deck_too():
    assert parse_card("Sw", Rules(deck=[SWAP.card()])) == SWAP.card() != parse_card("Sw")
    with pytest.raises(UnoException, match="would both be written"):
        Rules(deck=[SWAP.card(), "Sw"])


@pytest.mark.parametrize(("target", "reason"), [(1, "needless_call"), (2, "false_call")])
def test_a_call_for_the_hand_that_a_swap_brings_is_not_false(target, reason):
    with pytest.raises(UnoException) as error:
        position(["Sw R1 G2", "B1", "Y1 Y2"]).apply(f"Sw red swap {target} uno")
    assert error.value.reason == reason
