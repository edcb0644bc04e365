"""A move may name a player where it names a seat."""

import pytest

from tests.engine.helpers import OWN_DECK, hands, position
from unoadventure.engine import CardKind, NotationError, Rules, parse_move

NAMES = ["Alice!", "Bob", "Charlie Uno", "with", "1", "Zoé", "a.*", "swap meet", "77", "1 uno", ""]


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("R7 swap Bob", "R7 swap 1"),
        ("red 7 swap with bob", "R7 swap 1"),
        ("R7 SWAP WITH 2", "R7 swap 2"),
        ("R7, swap with Alice, UNO!", "R7 swap 0 uno"),
        ("uno R7 swap  alice ", "R7 swap 0 uno"),
        ("R7 swap Charlie Uno", "R7 swap 2"),
        ("R7 swap Charlie Uno uno", "R7 swap 2 uno"),
        ("R7 swap with Alice! uno", "R7 swap 0 uno"),
        ("R7 swap with", "R7 swap 3"),
        ("R7 swap with with", "R7 swap 3"),
        ("R7 swap 1", "R7 swap 1"),
        ("R7 swap ZOE\N{COMBINING ACUTE ACCENT}", "R7 swap 5"),
        ("R7 swap a.*", "R7 swap 6"),
        ("R7 swap swap meet", "R7 swap 7"),
        ("R7 swap 77", "R7 swap 8"),
        ("R7 swap 1 uno", "R7 swap 1 uno"),
        ("R5 uno", "R5 uno"),
        ("R7 target Bob uno", "R7 swap 1 uno"),
        ("SwapHands red swap Bob", "Sw Rz swap 1"),
        ("Sw red Bob", "Sw Rz swap 1"),
        ("swap hands red Bob", "Sw Rz swap 1"),
        ("swap hands with Bob", "Sw swap 1"),
        ("R7 Bob", "R7 swap 1"),
        ("R7, Bob, uno!", "R7 swap 1 uno"),
        ("R7 uno Bob", "R7 swap 1 uno"),
        ("R7 @Bob", "R7 swap 1"),
        ("R7@bob", "R7 swap 1"),
        ("R7 swap with @Bob", "R7 swap 1"),
        ("R7 2", "R7 swap 2"),
        ("R7 Charlie Uno", "R7 swap 2"),
        ("R7 swap meet", "R7 swap 7"),
    ],
)
def test_a_name_stands_for_its_seat(typed, move):
    assert str(parse_move(typed, Rules(deck=OWN_DECK), names=NAMES)) == move


def test_with_is_read_without_names_too():
    assert parse_move("R7 swap with 2 uno") == parse_move("R7 swap 2 uno")


@pytest.mark.parametrize("typed", ["R7 swap Charlie", "R7 swap abc", "R7 swap", "R7 swap with -1"])
def test_any_other_name_is_unreadable(typed):
    with pytest.raises(NotationError, match="as a player to choose: write 0 for Alice! or 1 for"):
        parse_move(typed, names=NAMES)


def test_a_shared_name_is_refused_only_where_it_is_used_and_the_record_has_the_number():
    game = position(["R7 G1 G2", "B1", "Y1", "Y2"], seven_zero=True)
    names = ["Alice", "Bob", "bob", "Charlie"]
    with pytest.raises(NotationError, match="more than one player: write 1 for Bob or 2 for bob"):
        game.apply("R7 swap Bob", names=names)
    game.apply("R7 swap Charlie", names=names)
    assert (game.moves, hands(game)) == (("R7 swap 3",), ["Y2", "B1", "Y1", "G1 G2"])


def test_a_name_that_could_hold_the_call_is_not_guessed_at():
    with pytest.raises(NotationError, match="write 0 for Bob or 1 for Bob Uno"):
        parse_move("R7 swap Bob uno", names=["Bob", "Bob Uno"])


def test_first_letters_are_enough_only_where_they_are_asked_for():
    names = ["Alice", "Al", "Bob", "Bobby"]
    for typed, seat in [("ali", 0), ("al", 1), ("bobb", 3), ("with bobb", 3)]:
        assert parse_move(f"R7 swap {typed}", names=names, first_letters=True).target == seat
    with pytest.raises(NotationError) as error:
        parse_move("R7 swap bo", names=names, first_letters=True)
    assert error.value.advice == "2 for Bob or 3 for Bobby"


def test_text_that_is_nothing_like_a_move_gets_no_advice():
    with pytest.raises(NotationError) as error:
        parse_move("let us swap seats")
    assert error.value.advice is None


@pytest.mark.parametrize("typed", ["Td red target 1", "red td TARGET 1", "RTd, target 1!"])
def test_target_is_read_as_swap_is(typed):
    kind = CardKind(name="Target2", code="Td", points=20, needs_target=True)
    rules = Rules(deck=[kind.card("red")])
    assert str(parse_move(typed, rules)) == "RTd swap 1"
    assert str(parse_move("red target2 target 1 uno", rules)) == "RTd swap 1 uno"
    assert str(parse_move("red target2", rules, names=["A", "B", "C"])) == "RTd"


def test_a_name_that_only_ends_in_uno_holds_no_call():
    assert str(parse_move("R7 swap Juno", names=["J", "Juno"])) == "R7 swap 1"


def test_a_colour_or_a_call_comes_before_a_player_of_that_name():
    names = ["Red", "Uno", "Swapna", "Nancy"]
    for typed, move in [
        ("Sw red", "Sw Rz"),
        ("Sw red red", "Sw Rz swap 0"),
        ("R7 uno", "R7 uno"),
        ("R7 @uno", "R7 swap 1"),
        ("R7 Swapna", "R7 swap 2"),
    ]:
        assert str(parse_move(typed, names=names, first_letters=True)) == move


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("Sw red Bob", "a seat's number, as in Sw Rz swap 1"), ("R1 for you", "R1")],
)
def test_an_error_shows_a_legal_move_with_the_card(typed, advice):
    with pytest.raises(NotationError) as error:
        position(["Sw R1 G2", "B1", "Y1"]).apply(typed)
    assert error.value.advice == advice


def test_the_only_opponent_need_not_be_named():
    game = position(["Sw G1", "B1", "Y1"])
    game.leave(1)
    game.apply("Sw red uno")
    assert game.moves[-1] == "Sw Rz swap 2 uno"


def test_a_move_past_the_limit_is_refused_unread():
    assert str(parse_move("R5".rjust(5000))) == "R5"
    with pytest.raises(NotationError, match="at most 5,000 characters"):
        parse_move("R5".rjust(5001))
