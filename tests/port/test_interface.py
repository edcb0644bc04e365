"""The port offers the spec's members and no others, and they behave as C#'s do."""

import pytest

import unoadventure
from tests.port.helpers import GREEN, RED, card, cards
from tests.support import require
from unoadventure import BasicCard, Card, GameManager, JokerCard, Player, SpecialCard

MEMBERS = {
    Card: "get_card_value",
    BasicCard: "get_card_value color",
    SpecialCard: "get_card_value color pick_two_card skip_card reverse_card use_capacity",
    JokerCard: "get_card_value use_capacity",
    Player: """name hand nb_cards get_number_of_cards_by_color get_best_color get_cards_by_color
        get_max_index_card sort_cards_with_same_color sort_hand draw_card use_card play""",
    GameManager: """players deck discard_pile add_player add_players create_deck shuffle_deck
        count_points deal_cards play_game""",
}


def test_the_package_exports_the_specs_types():
    expected = {"UnoException", "ColorEnum", *(kind.__name__ for kind in MEMBERS)}
    assert set(unoadventure.__all__) == expected


@pytest.mark.parametrize("kind", MEMBERS)
def test_public_members_are_the_specs_and_are_documented(kind):
    public = {name for name in dir(kind) if not name.startswith("_")}
    assert public == set(MEMBERS[kind].split())
    assert all(getattr(kind, name).__doc__ for name in public)


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (card("R7"), "color"),
        (card("RSkip"), "color"),
        (card("Joker4"), "penalty"),
        (Card("7"), "value"),
        (Player("Alice"), "name"),
        (Player("Alice"), "nb_cards"),
        (GameManager(), "players"),
        (GameManager(), "discard_pile"),
    ],
)
def test_what_has_no_public_setter_cannot_be_assigned(owner, name):
    with pytest.raises(AttributeError):
        setattr(owner, name, None)


def test_methods_take_the_specs_arguments_by_keyword():
    alice, pile, players = Player(name="Alice"), [], []
    alice.draw_card(deck=[BasicCard(card_value="1", card_color=RED)])
    alice.draw_card(deck=[JokerCard(penalty=4)])
    assert alice.get_max_index_card(start=0, cards=alice.hand) == 1
    alice.use_card(stack=pile, card=card("Joker4"))
    assert alice.play(actual_color=RED, players=players, deck=[], pile=pile)
    assert (pile, players) == (cards("Joker4 R1"), [alice])


def test_a_missing_argument_is_a_type_error_that_names_it():
    with pytest.raises(TypeError, match="actual_color"):
        Player("Alice").play([], [], [])
    with pytest.raises(TypeError, match="actual_player"):
        card("RSkip").skip_card(players=[])


def test_containers_are_live():
    game, alice = GameManager(), Player("Alice")
    game.players.append(alice)
    for container in (alice.hand, game.deck, game.discard_pile):
        container.append(card("R7"))
    assert game.count_points() == {alice: 7}
    assert game.deck == game.discard_pile == cards("R7")


def test_a_colour_prints_as_its_name():
    assert str(RED) == f"{RED}" == "ColorRed"
    assert f"{RED:>12}" == "    ColorRed"


def test_green_is_truthy():
    assert GREEN


def test_cards_and_players_print_plainly():
    text = "G7 RSkip BPickTwo YReverse Joker4"
    assert " ".join(map(str, cards(text))) == text
    assert str(Card("7")) == "7"
    assert repr(card("R7")) == "BasicCard('7', ColorEnum.ColorRed)"
    assert repr(Player("Alice")) == "Player('Alice')"


TYPED_PROGRAM = """
from collections import deque

from unoadventure import BasicCard, ColorEnum, Player

alice, red = Player("Alice"), ColorEnum.ColorRed
numbers: list[BasicCard] = [BasicCard("7", red)]
as_a_list: list[Player] = []
as_a_deque: deque[Player] = deque()
alice.get_max_index_card(numbers, 0)
alice.sort_cards_with_same_color(numbers)
alice.hand = numbers
alice.play([], [], as_a_list, red)
alice.play([], [], as_a_deque, red)
"""


@pytest.mark.slow
def test_what_the_manual_allows_passes_strict_mypy(tmp_path):
    require("mypy")
    from mypy import api

    (program := tmp_path / "program.py").write_text(TYPED_PROGRAM)
    report, _, status = api.run(["--strict", f"--cache-dir={tmp_path}", str(program)])
    assert status == 0, report
