"""What users wrote and stored with an earlier release still works. See freeze.py for the data."""

import base64
import json
import pickle
import re

import pytest

from tests.released import probes
from tests.released.freeze import VALUES, frozen
from tests.support import require
from unoadventure.engine import parse_move

GAMES = frozen("games")


@pytest.mark.parametrize("game", GAMES)
def test_a_record_loads_and_plays_on_as_it_did(game):
    rules, record, life = GAMES[game]
    assert probes.life_of(json.dumps(record), probes.RULES[rules]) == life


def test_the_same_seeds_and_moves_write_the_same_records():
    written = [json.dumps(json.loads(record)) for _, record in probes.new_records()]
    assert written == [json.dumps(record) for _, record, _ in GAMES.values()]


def test_the_records_hold_every_kind_of_move():
    kinds = {
        (bool(seat), parse_move(move, probes.RULES[rules]).kind)
        for rules, record, _ in GAMES.values()
        for seat, _, move in (text.rpartition(":") for text in record["moves"])
    }
    on_turn = {"play", "draw", "pass", "challenge", "color", "catch", "uno"}
    assert {kind for off_turn, kind in kinds if not off_turn} == on_turn
    assert {kind for off_turn, kind in kinds if off_turn} == {"play", "pass", "catch", "uno"}


def test_the_plain_bots_make_the_same_choices():
    assert probes.bot_choices() == frozen("bots")


def test_what_was_read_is_read_the_same():
    has_two_readings = re.compile(r"p [0-9] (r|g|b|y|red|blue|rz)$")  # Refused since.
    for group, listed in frozen("readings").items():
        rules = probes.RULES[group.partition(":")[0]]
        for typed, meaning in re.findall(r"([^;]+) = ([^;]+)(?:; |$)", listed):
            if not has_two_readings.match(typed):
                assert str(parse_move(typed, rules)) == meaning, typed


def test_encoding_v0_is_the_same():
    require("numpy", "gymnasium", "pettingzoo")
    assert probes.encodings() == frozen("encodings")


@pytest.mark.parametrize("package", probes.PACKAGES)
def test_public_names_take_the_same_arguments(package):
    if package == ".rl":
        require("numpy", "gymnasium", "pettingzoo")
    today = probes.public_names(package)
    for name, before in frozen("names")[package].items():
        assert name in today
        if name in ("View", "Table"):  # Users are handed these, and never make them.
            continue
        kept = [parameter for parameter in today[name] if parameter in before]
        assert sorted(kept) == sorted(before), name
        by_position = [parameter for parameter in before if parameter[1] != "KEYWORD_ONLY"]
        assert today[name][: len(by_position)] == by_position, name
        added = [parameter for parameter in today[name] if parameter not in before]
        assert all(default is not None for _, _, default in added), name


@pytest.mark.parametrize("command", probes.COMMANDS)
def test_commands_keep_their_options(command):
    assert set(probes.options_of(command)) >= set(frozen("options")[command])


@pytest.mark.parametrize("name", VALUES)
def test_pickled_values_load(name):
    loaded = pickle.loads(base64.b64decode(frozen("pickles")[name]))
    assert loaded == VALUES[name]
    assert pickle.loads(pickle.dumps(loaded)) == loaded
