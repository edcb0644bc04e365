import copy
import pickle
from dataclasses import replace
from functools import partial

import pytest

from tests.engine.helpers import (
    DRAW_FIVE,
    OWN_CARDS,
    OWN_DECK,
    RED,
    SWAP,
    hand_sizes,
    hands,
    legal,
    make_moves,
    position,
    snapshot,
)
from unoadventure import Card, UnoException
from unoadventure.engine import (
    CardKind,
    Game,
    NotationError,
    Rules,
    Table,
    color_of,
    format_card,
    kind_of,
    parse_move,
    points_of,
    to_svg,
)

OTHERS = ["Y1", "Y2", "Y3"]


def with_red_card(effect, hands=("Rx G1 G2", *OTHERS), draw="B9 " * 9, **fields):
    kind = CardKind(name="Extra", code="x", points=1, effect=effect, **fields)
    return position(hands, top="B1 B2 R5", draw=draw, deck=[kind.card(RED)])


def test_a_card_knows_its_kind():
    card = DRAW_FIVE.card(RED)
    assert isinstance(card, Card)
    assert (kind_of(card), color_of(card), points_of(card)) == (DRAW_FIVE, RED, 25)
    assert (format_card(card), format_card(SWAP.card())) == ("Rf", "Sw")
    assert set(pickle.loads(pickle.dumps(OWN_CARDS))) == set(OWN_CARDS)


def test_the_notation_reads_its_code_and_its_name():
    rules = Rules(deck=OWN_DECK)
    assert str(parse_move("swap hands green swap 2", rules)) == "Sw Gz swap 2"
    assert str(parse_move("red draw five", rules)) == "Rf"
    with pytest.raises(NotationError):
        parse_move("red draw five")


def test_wild_swap_hands():
    game = make_moves(position(["Sw G1 G2", *OTHERS], deck=OWN_DECK), "Sw Gz swap 2")
    assert (hands(game), game.turn) == (["Y2", "Y1", "G1 G2", "Y3"], 1)


def test_wild_shuffle_hands():
    game = make_moves(position(["Sh G1 G2 G3", *OTHERS], deck=OWN_DECK), "Sh Gz")
    assert hand_sizes(game) == [1, 2, 2, 1]
    assert sorted(" ".join(hands(game)).split()) == ["G1", "G2", "G3", *OTHERS]


def test_it_fits_by_value_and_its_draws_stack():
    game = make_moves(position(["Rf G1 G2", "Bf Bp Y1"], deck=OWN_DECK, stacking=True), "Rf")
    assert legal(game) == "Bf, draw"
    assert make_moves(game, "Bf").pending_draw == 10


def test_a_wild_with_draws_can_be_challenged():
    kind = CardKind(name="Ten", code="T", points=60, wild=True, draws=10)
    game = make_moves(position(["T R1 R2", "Y1"], deck=[kind.card()]), "T Gz", "challenge")
    assert hand_sizes(game) == [12, 1]


def test_the_tables_verbs():
    def effect(table):
        table.reverse()
        table.draw(table.others[0], 2)
        table.skip()
        table.skip()

    game = make_moves(with_red_card(effect), "Rx")
    assert (hand_sizes(game), game.turn) == ([2, 1, 1, 3], 1)


def test_draws_comes_after_the_effect_and_is_the_only_skip():
    game = make_moves(with_red_card(lambda table: (table.reverse(), table.skip()), draws=3), "Rx")
    assert (hand_sizes(game), game.turn) == ([2, 1, 1, 4], 2)


def test_on_going_out_only_draws_applies():
    game = with_red_card(lambda table: 1 / 0, ["Rx", "Y1"], draws=1, needs_target=True)
    assert make_moves(game, "Rx").outcome.score == 10


def test_an_effect_that_raises_leaves_the_game_as_it_was():
    def effect(table):
        table.draw(1, 2)
        table.reverse()
        table.set_hands(table.shuffled(table.hands))
        raise KeyError("oops")

    game = with_red_card(effect, draw="")
    twin = game.copy()
    with pytest.raises(KeyError, match="oops"):
        game.apply("Rx")
    assert (snapshot(game), game.to_json()) == (snapshot(twin), twin.to_json())
    assert snapshot(make_moves(game, "draw")) == snapshot(make_moves(twin, "draw"))


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        (lambda table: table.set_hands(["G1 G2 Y1", "", "Y2", "Y3"]), "none of them empty"),
        (lambda table: table.set_hands(["G1 G2 Y1", "Y2", "Y3"]), "needs 4 hands"),
        (lambda table: table.set_hands(["G1 G1", *OTHERS]), "the same cards"),
        (lambda table: table.draw(4, 1), "seat must be from 0 to 3"),
        (lambda table: table.draw(1, -1), "count must be at least 0"),
    ],
)
def test_a_misused_verb_is_refused(effect, cause):
    with pytest.raises(UnoException, match=cause):
        with_red_card(effect).apply("Rx")


def test_a_deep_copy_knows_the_same_cards_whatever_the_effect_is():
    game = with_red_card(partial(Table.draw, seat=2, count=1))
    assert hand_sizes(make_moves(copy.deepcopy(game), "Rx")) == [2, 1, 2, 1]


def test_a_table_that_was_kept_is_of_no_use():
    kept = []
    with_red_card(kept.append).apply("Rx")
    with pytest.raises(UnoException, match="only while its effect runs"):
        kept[0].draw(1, 1)


@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize("field", ["name", "code"])
@pytest.mark.parametrize(
    "word", ["R5", "cX", "B", "7", "SKIP", "Wild", "Joker4", "red", "Gz", "draw", "Juno", "swap"]
)
def test_a_word_of_the_notation_is_refused(word, field, wild):
    with pytest.raises(UnoException, match="clashes with the notation"):
        CardKind(**{"name": "Extra", "code": "x", field: word}, points=1, wild=wild)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: CardKind(name="Extra", code="", points=1), "printable text"),
        (lambda: CardKind(name="\x1b[2J", code="x", points=1), "printable text"),
        (lambda: CardKind(name="Extra", code="x y", points=1), "cannot hold a space"),
        (lambda: CardKind(name="Extra", code="x", points=-1), "points must be at least 0"),
        (lambda: SWAP.card(RED), "is wild"),
        (lambda: DRAW_FIVE.card(), "needs a ColorEnum"),
        (lambda: Game.from_position([[SWAP.card()], "R1"], "R5"), "not in the rules' deck"),
        (
            lambda: Rules(deck=[*OWN_CARDS, CardKind(name="Fog", code="F", points=1).card(RED)]),
            "would both be written",
        ),
    ],
)
def test_a_bad_kind_is_refused(make, cause):
    with pytest.raises(UnoException, match=cause):
        make()


def test_a_kind_of_your_own_is_no_number_whatever_its_name():
    ten = CardKind(name="10", code="t", points=10, draws=1)
    assert not ten.is_number
    assert ten.description == "the next player draws 1"


def hit(table):
    table.draw(table.target, 2)


def targeted(**words):
    kind = CardKind(name="Aimed", code="Td", points=20, needs_target=True, effect=hit, **words)
    return Rules(deck=[*Rules.preset("no_mercy").deck, kind.card("red")])


def test_a_title_and_a_description_are_kept_and_the_title_can_be_typed():
    rules = targeted(title="Targeted Two", description="the player that you name draws 2")
    kind = rules.kind_of("RTd")
    assert (kind.title, kind.description) == ("Targeted Two", "the player that you name draws 2")
    assert str(parse_move("red targeted two target 1", rules)) == "RTd swap 1"
    assert "red Targeted Two" in to_svg(Game.from_position(["RTd", "R1"], "R5", rules=rules))


@pytest.mark.parametrize("title", ["Sniper", "Draw Four", "f", "Skip", "draw", "red"])
def test_a_record_loads_whatever_the_title_and_description_become(title):
    game = Game.from_position(["RTd Rf Rb R1", "B1", "B2"], "R5", "Y1 " * 9, rules=targeted())
    make_moves(game, "RTd swap 2", "draw", "draw", "Rf")
    loaded = Game.from_json(game.to_json(), rules=targeted(title=title, description="new"))
    assert (loaded.moves, hands(loaded)) == (game.moves, hands(game))
    assert loaded.rules.kind_of("RTd").title == title


def test_words_that_were_left_out_follow_a_replace():
    kind = replace(CardKind(name="Take3", code="t", points=1, draws=3), name="Take5", draws=5)
    assert (kind.title, kind.description) == ("Take5", "the next player draws 5")
    assert replace(replace(kind, title="Mine"), name="Take6").title == "Mine"


def test_a_title_cannot_control_a_terminal():
    with pytest.raises(UnoException, match="title must be printable"):
        targeted(title="\x1b[2J")
