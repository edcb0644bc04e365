"""The parts of strong_bot: sets of cards, reading the table, the network and its tuning."""

from importlib import resources

import pytest

from tests.engine.helpers import BLUE, RED, make_moves, position
from tests.support import require
from unoadventure.bots.strong.position import Deck, chance_of_none, read_hands
from unoadventure.bots.strong.scoring import Network
from unoadventure.engine import Rules, parse_card

DECK = Deck(Rules(), duel=True)


def lacks(game, seat, color):
    """The chance that the seat has no card of the colour, to one who has seen no card."""
    belief = read_hands(game.history, DECK, reader=0).get(seat)
    return chance_of_none(belief, len(game.hands[seat]), DECK.of_color[color], DECK.everything)


def test_a_set_counts_each_copy_that_the_deck_has():
    hand = DECK.set_of(map(parse_card, ["R1", "R1", "R1", "R0", "Rb", "G1", "Cx", "P+"]))
    assert (hand & DECK.of_color[RED]).bit_count() == 4  # The deck has only two R1.
    assert (hand & DECK.wilds).bit_count() == 2
    assert DECK.everything.bit_count() == 108


def test_a_hand_that_has_shown_nothing_could_hold_anything():
    assert lacks(position(["R1", "G1 G2"]), 1, RED) == pytest.approx((83 / 108) ** 2)


def test_a_seat_that_drew_lacks_the_color():
    game = make_moves(position(["R1 R2 R3", "G2 G3"]), "R1", "draw")
    assert lacks(game, 1, RED) == 1
    # Its three cards are among the 69 that do not fit on R1, and 23 of those are blue.
    assert lacks(game, 1, BLUE) == pytest.approx((46 / 69) ** 3)


def test_a_lack_grows_doubtful_as_the_seat_takes_cards():
    game = make_moves(position(["R1 Rp R3 R4", "G2 G3"]), "R1", "draw", "Rp")
    assert lacks(game, 1, RED) == pytest.approx((83 / 108) ** 2)


def test_a_lack_goes_with_the_hand():
    game = position(["R1 R2 R0 R3", "G2 G3", "R4 Y1 Y2"], seven_zero=True)
    make_moves(game, "R1", "draw", "R4", "R0")
    assert lacks(game, 2, RED) == 1
    assert lacks(game, 1, RED) < 1


def test_a_network_adds_up_its_active_units():
    network = Network([(2, 1, 3, -1), (5, -9, 1, 1), (-1, 0, 0, 0.5)])
    assert network.score((2, 4)) == pytest.approx(2 * (1 + 3 * 2 - 4) + 5 * 0 - 0.5 * 4)


@pytest.mark.slow
def test_the_tuning_script_writes_every_network_in_the_shape_that_the_bot_reads(tmp_path):
    require("numpy")
    import numpy

    from tests.benchmarks import tune_strong_bot

    tune_strong_bot.main(["--rounds=3", "--games=4", f"--output={tmp_path}"])
    for shipped in (resources.files("unoadventure.bots.strong") / "tuned").iterdir():
        written = numpy.loadtxt(tmp_path / shipped.name, delimiter=",")
        assert written.shape == numpy.loadtxt(shipped, delimiter=",").shape
        assert numpy.isfinite(written).all()
