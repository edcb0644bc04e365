import dataclasses
import pickle
from collections import Counter

import pytest

from tests.engine.helpers import HOUSE_RULES, OWN_DECK, text
from unoadventure import Card, GameManager, UnoException
from unoadventure.engine import Rules

PRESETS = ["classic", "simple", "duel", "adventure", "no_mercy"]
TABLE = {
    "hand_size": [7] * 5,
    "opening": ["act", "act", "ignore", "yellow_zero", "number"],
    "voluntary_draw": [True, True, True, False, False],
    "drawn_card": ["may_play", "may_play", "must_play", "keep", "must_play"],
    "wild_draw_four": ["challenge", "strict", "free", "free", "free"],
    "uno_penalty": [2, 0, 0, 0, 2],
    "reverse_skips": [True, True, True, False, True],
    "wild_skips": [False, False, False, True, False],
    **{option: [False] * 4 + [option != "jump_in"] for option in HOUSE_RULES},
    "stack_rule": ["same"] * 4 + ["higher"],
    "last_card": ["any"] * 5,
    "hand_limit": [0] * 4 + [25],
    "play_on": [False] * 5,
    "teams": [0] * 5,
    "multi_play": ["off"] * 5,
    "deflect": [False] * 5,
}


def test_the_presets():
    assert Rules() == Rules.preset("classic")
    assert [field.name for field in dataclasses.fields(Rules)] == ["deck", *TABLE]
    for option, values in TABLE.items():
        assert [getattr(Rules.preset(name), option) for name in PRESETS] == values


@pytest.mark.parametrize("name", PRESETS[:3])
def test_mattels_108_cards(name):
    expected = {c + v: 1 if v == "0" else 2 for c in "GRBY" for v in "0123456789brp"}
    assert Counter(text(Rules.preset(name).deck).split()) == expected | {"Cx": 4, "P+": 4}


def test_adventure_has_the_ports_deck():
    port = GameManager()
    port.create_deck()
    assert Rules.preset("adventure").deck == tuple(port.deck)


def test_a_preset_takes_changes():
    rules = Rules.preset("duel", stacking=True, uno_penalty=4, deck="R1 Joker8")
    assert (rules.opening, rules.stacking, rules.uno_penalty) == ("ignore", True, 4)
    assert text(rules.deck) == "R1 P8"


def test_rules_are_values():
    rules = Rules(deck=list(OWN_DECK), jump_in=True)
    assert {rules, pickle.loads(pickle.dumps(rules))} == {Rules(deck=OWN_DECK, jump_in=True)}
    assert repr(rules) == "Rules(deck=<120 cards>, jump_in=True)"
    with pytest.raises(AttributeError):
        rules.stacking = True


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opening": "skip"}, "choose from act, ignore, yellow_zero"),
        ({"stacking": "yes"}, "stacking must be True or False"),
        ({"hand_size": 0}, "hand_size must be at least 1"),
        ({"uno_penalty": True}, "uno_penalty must be a whole number"),
        ({"deck": []}, "no cards"),
        ({"deck": [Card("7")]}, "not a card that the engine can play"),
        ({"deck": "R1 " * 2001}, "at most 2,000 cards"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(UnoException, match=cause):
        Rules(**options)
    with pytest.raises(UnoException, match=cause):
        Rules.preset("simple", **options)


def test_an_unknown_preset_is_refused():
    with pytest.raises(UnoException, match="choose from classic, simple, duel, adventure"):
        Rules.preset("mattel")


@pytest.mark.parametrize("name", ["no-mercy", "No Mercy", " NO_MERCY "])
def test_a_presets_name_is_read_as_people_write_it(name):
    assert Rules.preset(name) == Rules.preset("no_mercy")
