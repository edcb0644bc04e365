"""What a card does can be asked of its kind."""

import pytest

from tests.engine.helpers import RED, SWAP
from unoadventure.engine import Rules, kind_of, parse_card

FACTS = "is_number skips skips_everyone reverses rebounds is_roulette swaps_hands passes_hands"


def facts(kind):
    return " ".join(fact for fact in FACTS.split() if getattr(kind, fact))


@pytest.mark.parametrize(
    ("card", "true", "description"),
    [
        ("R7", "is_number", ""),
        ("Rb", "skips", "the next player misses a turn"),
        ("Rr", "reverses", "play changes direction"),
        ("Rp", "", "the next player draws 2"),
        ("Cx", "", "you name the colour"),
        ("P+", "", "you name the colour, and the next player draws 4"),
        ("Re", "skips_everyone", "you play again"),
        ("Ra", "", "your other cards of its colour go with it"),
        ("Cr", "is_roulette", "the next player names a colour, and draws until it comes"),
        (
            "Pr",
            "reverses rebounds",
            "you name the colour, play changes direction,"
            " and 4 cards go to the next player, or to you if only two play",
        ),
        (SWAP.card(), "", "you name the colour"),
    ],
)
def test_a_kind_knows_what_it_does(card, true, description):
    assert (facts(kind_of(card)), kind_of(card).description) == (true, description)
    assert Rules().kind_of(card) == kind_of(card)


def test_options_change_what_three_kinds_do():
    rules = Rules(seven_zero=True, wild_skips=True)
    assert [facts(rules.kind_of(card)) for card in ("R7", "R0", "R1", "Cx", "P+")] == [
        "is_number swaps_hands",
        "is_number passes_hands",
        "is_number",
        "skips",
        "",
    ]
    assert rules.kind_of("R7").needs_target
    assert rules.kind_of("G7").card(RED) == parse_card("R7")
