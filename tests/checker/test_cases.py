"""The cases themselves, and the model that plays them by other readings."""

import pytest

from unoadventure.checker.cases import cases_of
from unoadventure.checker.interpretations import by_reading
from unoadventure.checker.parts import METHODS


@pytest.mark.parametrize("part", ["UseCard", "Play", "PlayGame"])
def test_the_model_agrees_with_the_port_when_it_takes_the_ports_readings(part):
    for case, expected in cases_of(part):
        assert by_reading(case, {}).outcome == expected


def test_no_method_is_given_a_case_that_the_port_refuses():
    assert [it for part in METHODS for it in cases_of(part) if "problem" in it[1]] == []


def test_dozens_of_games_avoid_every_open_point():
    games = [case for case, _ in cases_of("PlayGame") if "deck" in case]
    assert sum(not by_reading(game, {}).asked for game in games) >= 24
