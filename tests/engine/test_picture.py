import re
from xml.etree import ElementTree

import pytest

from tests.engine.helpers import make_moves, position
from tests.support import PACKAGE
from unoadventure import UnoException
from unoadventure.engine import CardKind, Game, Rules, to_svg

SVG = "{http://www.w3.org/2000/svg}"


def words_in(picture, tag="text"):
    return [element.text for element in ElementTree.fromstring(picture).iter(SVG + tag)]


def cards_in(picture):
    """Return where each card is within its row, by its code."""
    places = {}
    for group in ElementTree.fromstring(picture).iterfind(f".//{SVG}g[@transform]"):
        if (code := group.find(f"{SVG}g[@font-weight]/{SVG}text")) is not None:
            places[code.text] = tuple(map(int, re.findall(r"\d+", group.get("transform"))))
    return places


def test_a_games_picture_has_every_hand_and_a_views_only_its_own():
    game = position(["R1 G2", "Y3 Cx"])
    assert cards_in(to_svg(game)).keys() == {"R5", "R1", "G2", "Y3", "Cx"}
    assert cards_in(to_svg(game.view(1))).keys() == {"R5", "Y3", "Cx"}
    assert to_svg(game.view(1)) == to_svg(position(["P+ Bb", "Y3 Cx"], draw="G1 " * 20).view(1))


def test_a_notebook_gets_the_same_picture():
    game = position(["R1 G2", "Y3"])
    assert (game._repr_svg_(), game.view(0)._repr_svg_()) == (to_svg(game), to_svg(game.view(0)))


def test_playable_cards_are_raised():
    places = cards_in(to_svg(position(["R1 G2 Cx", "Y3"]).view(0)))
    assert places["R1"][1] == places["Cx"][1] < places["G2"][1]


def test_the_state_of_play_is_in_words():
    game = position(["P+ G1", "Y3", "Y4 Y5", "B1"], direction=-1)
    words = words_in(to_svg(make_moves(game, "host: leave 3", "P+ Bz")))
    assert {"Blue is in force", "Play goes up the list", "2 cards, on turn", "left"} <= set(words)
    assert {"The seat on turn owes 4 cards", "1 card, UNO"} <= set(words)


def test_the_winner_is_named():
    assert "went out, won" in words_in(to_svg(make_moves(position(["R1", "Y3"]), "R1")))


def test_fifteen_large_hands_stay_inside_the_picture():
    deck = Rules.preset("no_mercy").deck * 4
    picture = to_svg(Game(15, Rules(deck=deck, hand_size=40), seed=1))
    assert max(x for x, _ in cards_in(picture).values()) + 58 < 700 - 16 - 160
    assert "Seat 14" in words_in(picture)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ('<a href="x">&', '<a href="x">&'),
        ("山田\u3000太郎", "山田\u3000太郎"),
        ("a\0\x1b\ud800\uffff", r"a\x00\x1b\ud800\uffff"),
    ],
    ids=ascii,
)
def test_names_stay_text(name, shown):
    assert shown in words_in(to_svg(Game(2), [name, "Bob"]), "title")


def test_a_users_card_stays_text():
    card = CardKind(name="<b>&", code="<i>", points=1, wild=True).card()
    assert {"<i>", "<b>&"} <= set(words_in(to_svg(position([[card], "R1"], deck=[card]))))


def test_one_string_is_not_taken_for_a_list_of_names():
    with pytest.raises(UnoException, match="a list"):
        to_svg(Game(2), "AB")


def test_the_manuals_picture_is_what_its_example_draws(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (PACKAGE / "engine" / "README.md").read_text(encoding="utf-8")
    exec(re.search(r"## Pictures.*?```python(.*?)```", manual, re.DOTALL)[1], dict(globals()))
    kept = PACKAGE / "engine" / "example.svg"
    assert (tmp_path / "example.svg").read_bytes() == kept.read_bytes()


def test_a_spectators_picture_shows_the_top_card_alone():
    picture = to_svg(position(["G1 G2", "B3"]).view(None))
    assert ("red 5" in picture, "green" in picture, "blue" in picture) == (True, False, False)
