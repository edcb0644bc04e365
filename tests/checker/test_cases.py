"""The cases themselves, and the model that plays them by other readings."""

import pytest

from unoadventure.checker.cases import cases_of, short_games
from unoadventure.checker.interpretations import RECYCLED_ORDER, STEPS, Replay
from unoadventure.checker.parts import METHODS


@pytest.mark.parametrize("part", STEPS)
@pytest.mark.slow
def test_the_first_interpretation_is_the_ports(part):
    for case, expected in cases_of(part) + (short_games() if part == "PlayGame" else []):
        assert Replay(case, {}).reply == expected


@pytest.mark.slow
def test_no_method_is_given_a_case_that_the_port_refuses():
    assert [it for part in METHODS for it in cases_of(part) if "problem" in it[1]] == []


@pytest.mark.slow
def test_dozens_of_games_avoid_every_open_point():
    assert sum(not Replay(game, {}).answers for game, _ in cases_of("PlayGame")) >= 24


def test_the_first_games_that_recycle_end_alike_in_either_order():
    games = [game for game, _ in cases_of("PlayGame") if Replay(game, {}).recycles]
    for game in games[:6]:
        one, other = (Replay(game, {RECYCLED_ORDER: order}).reply for order in (0, 1))
        assert one.pop("deck") != other.pop("deck")
        assert one == other
