"""What users wrote and stored with an earlier release still works. See freeze.py for the data."""

import enum
import importlib
import json
import re

import pytest

from tests.released import probes
from tests.released import release_9f4418b as third
from tests.released import release_657f5f4 as first
from tests.released import release_5709f96 as second
from tests.released.freeze import frozen, rule_sets
from tests.support import require
from unoadventure.engine import load_record, parse_move

RELEASES = (first, second, third)
IN_THE_CHANGELOG = ("Outcome", "Report")  # Their constructors have lost defaults.
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.COMMIT)


def each_entry_of(name):
    entries = [
        pytest.param(release, key, entry, id=f"{release.COMMIT} {key}")
        for release in RELEASES
        for key, entry in frozen(release, name).items()
    ]
    return pytest.mark.parametrize(("release", "key", "entry"), entries)


@each_entry_of("games")
@pytest.mark.slow
def test_a_record_loads_and_plays_on_as_it_did(release, key, entry):
    rules, record, life = entry
    rules, text = release.RULES[rules], json.dumps(record)
    assert probes.life_of(text, rules, release.standing) == life
    saved_again = load_record(text, rules=rules).to_json()
    assert probes.life_of(saved_again, rules, release.standing) == life


@each_release
@pytest.mark.slow
def test_the_same_seeds_and_moves_give_the_same_games(release):
    stored = [
        load_record(json.dumps(record), rules=release.RULES[rules]).to_json()
        for rules, record, _ in frozen(release, "games").values()
    ]
    assert [record for _, record in release.new_records()] == stored


def test_the_records_hold_every_kind_of_move():
    kinds = {
        (bool(seat), parse_move(move, first.RULES[rules]).kind)
        for rules, record, _ in frozen(first, "games").values()
        for seat, _, move in (text.rpartition(":") for text in record["moves"])
    }
    on_turn = {"play", "draw", "pass", "challenge", "color", "catch", "uno"}
    assert {kind for off_turn, kind in kinds if not off_turn} == on_turn
    assert {kind for off_turn, kind in kinds if off_turn} == {"play", "pass", "catch", "uno"}


def test_the_records_hold_all_that_format_2_added():
    records = [record for _, record, _ in frozen(second, "games").values()]
    assert {record["format"] for record in records} == {2}
    for added in (
        "host: join",
        "host: leave",
        "host: penalize",
        "host: end",
        "absent",
        "left_later",
    ):
        assert added in json.dumps(records)


def test_the_records_hold_all_that_format_3_added():
    records = [record for _, record, _ in frozen(third, "games").values() if record["format"] == 3]
    assert {"uno", "host: rejoin 1", "host: join"} <= {m for it in records for m in it["moves"]}


def test_contests_of_two_seats_have_the_same_results():
    assert third.contests() == frozen(third, "contests")


@each_release
@pytest.mark.slow
def test_the_plain_bots_make_the_same_choices(release):
    assert probes.bot_choices(release.RULES) == frozen(release, "bots")


@each_release
def test_what_was_read_is_read_the_same(release):
    has_two_readings = re.compile(r"p [0-9] (r|g|b|y|red|blue|rz)$")  # Refused since the first.
    for group, listed in frozen(release, "readings").items():
        rules = release.RULES[group.partition(":")[0]]
        for typed, meaning in re.findall(r"([^;]+) = ([^;]+)(?:; |$)", listed):
            if release is not first or not has_two_readings.match(typed):
                assert str(parse_move(typed, rules)) == meaning, typed


@each_release
@pytest.mark.slow
def test_the_encodings_are_the_same(release):
    require("numpy", "gymnasium", "pettingzoo")
    for version in release.ENCODINGS:
        today = probes.encodings(rule_sets(release, release.ENCODED_UNDER), version)
        assert today == frozen(release, f"encoding-v{version}")


@each_entry_of("names")
def test_public_names_take_the_same_arguments(release, key, entry):
    if key == ".rl":
        require("numpy", "gymnasium", "pettingzoo")
    package, today = importlib.import_module(f"unoadventure{key}"), probes.public_names(key)
    for name, before in entry.items():
        assert name in today
        # Users are handed views and tables, and an enum's constructor is Python's own.
        if name in ("View", "Table") or isinstance(getattr(package, name, None), enum.EnumType):
            continue
        if name in IN_THE_CHANGELOG:
            continue
        if name == "Match":  # Its default target now depends on the rules.
            before = [[*each[:2], "None"] if each[0] == "target" else each for each in before]
        kept = [parameter for parameter in today[name] if parameter in before]
        assert sorted(kept) == sorted(before), name
        by_position = [parameter for parameter in before if parameter[1] != "KEYWORD_ONLY"]
        assert today[name][: len(by_position)] == by_position, name
        added = [parameter for parameter in today[name] if parameter not in before]
        assert all(default is not None for _, _, default in added), name


@each_entry_of("options")
def test_commands_keep_their_options(release, key, entry):
    assert set(probes.options_of(key)) >= set(entry)


@pytest.mark.slow
def test_json_keeps_its_keys():
    today = third.json_keys()
    for name, keys in [*frozen(second, "keys").items(), *frozen(third, "keys").items()]:
        assert set(today[name]) >= set(keys), name
