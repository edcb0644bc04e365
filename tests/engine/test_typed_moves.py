"""Moves as people type them to other UNO programs."""

import re

import pytest

from tests.engine.helpers import RED, legal, make_moves, position, refusal
from tests.support import PACKAGE
from unoadventure.engine import CardKind, NotationError, Rules, parse_card, parse_move

TYPED = {
    "R5": ["play red 5", "5 r", "r-5", "❤️5", "5🔴", "PLAY R_5"],
    "Gr": ["play g rev", "rev g", "💚 reverse"],
    "Bb": ["b s", "skip b", "🟦 skip", "sb"],
    "Yb": ["ys", "s y"],
    "Br": ["b r"],
    "Rb": ["r b"],
    "Yp": ["y d2", "YELLOW DRAW_TWO", "+2 y"],
    "Rp": ["red dt", "r-draw_2"],
    "Cx Bz": ["b wild", "w 💙"],
    "Cx Rz": ["w r", "r w"],
    "Cx Gz": ["wg"],
    "Cx Yz": ["y-wild"],
    "P+ Yz": ["y +4", "y wd4"],
    "P+ Bz": ["w4 blue", "p4 b"],
    "P+ Rz": ["w+4r", "r-wild_draw_4"],
    "P+ Gz": ["wd4g"],
    "R1 uno": ["uno R1", "UNO! play red 1", "play uno r1", "play r1 uno", "r1, uno"],
    "R7 swap 2 uno": ["uno 7 r swap 2"],
    "draw": ["d"],
}


@pytest.mark.parametrize(("typed", "written"), [(t, w) for w in TYPED for t in TYPED[w]])
def test_what_people_type(typed, written):
    assert str(parse_move(typed)) == written


@pytest.mark.parametrize(
    ("letter", "signs"), [("R", "❤🔴🟥"), ("G", "💚🟢🟩"), ("B", "💙🔵🟦"), ("Y", "💛🟡🟨")]
)
def test_every_colour_goes_on_either_side_of_every_short_word(letter, signs):
    written = {"3": "{}3", "s": "{}b", "rev": "{}r", "d2": "{}p", "dt": "{}p", "w": "Cx {}z"}
    written |= dict.fromkeys(["w4", "w+4", "wd4"], "P+ {}z")
    for word, form in written.items():
        for color in (letter, *signs):
            for gap in ("", " ", "-", "_"):
                read = {str(parse_move(gap.join(pair))) for pair in [(color, word), (word, color)]}
                assert read == {form.format(letter)}


@pytest.mark.parametrize(
    ("typed", "readings"), [("p 4 red", "R4 or P\\+ Rz"), ("p 2 g", "G2 or P2 Gz")]
)
def test_a_lone_p_is_refused_with_both_readings(typed, readings):
    with pytest.raises(NotationError, match=readings):
        parse_move(typed)


@pytest.mark.parametrize(("code", "typed"), [("s", "r s"), ("rev", "red rev"), ("w", "rw")])
def test_a_users_card_wins_over_a_short_word(code, typed):
    card = CardKind(name="Mine", code=code, points=1).card(RED)
    assert parse_card(typed, Rules(deck=[card])) == card


def test_a_correct_call_is_never_refused():
    game = position(["R1 G1", "Y2"], uno_penalty=0)
    assert legal(game) == "R1, draw"
    assert make_moves(game, "R1 uno").moves == ("R1",)


def test_a_call_with_more_cards_left_is_refused():
    assert "no UNO call" in refusal(position(["R1 G1 G2", "Y2"], uno_penalty=0), "R1 uno")


def test_the_manuals_table_of_spellings():
    manual = (PACKAGE / "engine" / "NOTATION.md").read_text(encoding="utf-8")
    rows = [line.split("|")[2:4] for line in manual.splitlines() if re.match(r"\| \S.*`", line)]
    assert len(rows) > 10
    for row in rows:
        written, typed = (re.findall(r"`(.*?)`", cell) for cell in row)
        assert {str(parse_move(text)) for text in typed} <= set(written)
