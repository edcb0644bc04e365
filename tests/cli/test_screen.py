"""What `play` shows of the table: drawn at a terminal, and in plain lines through a pipe."""

import re

import pytest

from tests.cli.helpers import OTHERS, named, no_mercy, unwrapped
from tests.engine.helpers import GREEN, make_moves, position
from tests.support import PACKAGE
from unoadventure._common.text import width_of
from unoadventure.engine import Rules, format_card

HAND = """\
Your hand: 4 cards
                 ┏━━━━━┓ ┏━━━━━┓
 ╭─────╮ ╭─────╮ ┃R9   ┃ ┃P+   ┃
 │G2   │ │Gb   │ ┃  9  ┃ ┃  +4 ┃
 │  2  │ │ (/) │ ┃     ┃ ┃ Wild┃
 │     │ │ Skip│ ┗━━━━━┛ ┗━━━━━┛
 ╰─────╯ ╰─────╯
"""
HAND_OF_24 = "R1 R2 Rb Rf Ra G1 G2 G3 Ge Gp Gr B1 B2 B3 B4 Y1 Y2 Y3 Y4 Y6 Pr P6 P10 Cr"


def first_table(out):
    return out[: out.index("Your move")]


def test_a_pipe_gets_plain_lines_with_the_playable_cards_in_brackets(resume):
    out, _ = resume(position(["Cx Y5 Gb R9 G2", *OTHERS], direction=-1))
    assert first_table(out).splitlines()[-3:] == [
        "Top card:   R5    Colour:  red    Direction: anticlockwise   Draw pile: 20",
        "After you: First 2 (4 cards), First 1 (3 cards)",
        "Your hand:  G2   Gb  [R9] [Y5] [Cx]",
    ]
    assert not re.search("Y[1-4]", out)


@pytest.mark.parametrize("columns", [None, 80])
def test_two_seats_in_play_have_no_direction(resume, columns):
    game = position(["R1 R2", *OTHERS])
    assert "Direction" in resume(game, columns=columns)[0]
    assert "Direction" not in resume(make_moves(game, "host: leave 1"), columns=columns)[0]


@pytest.fixture
def waits(run, monkeypatch):
    """Have each wait show in the output."""
    monkeypatch.setattr("unoadventure.cli.playing.narrator.sleep", lambda s: print(f"({s} s)"))


@pytest.mark.parametrize(
    ("options", "columns", "wait"),
    [
        ([], 80, "(0.5 s)\n"),
        (["--pace=2"], 80, "(2.0 s)\n"),
        (["--pace=0"], 80, ""),
        (["--pace=2"], None, ""),
    ],
)
def test_a_terminal_waits_before_each_bots_move(resume, waits, options, columns, wait):
    game = named(position(["R1 G1 G2", "R2 Y1 Y2", "R3 Y1 Y2"]), *"ABC")
    out, _ = resume(game, "R1", options=options, columns=columns)
    assert f"  A played R1.\n{wait}  B played R2.\n{wait}  C played R3.\n" in out
    assert out.count(" s)") == 2 * bool(wait)


def test_what_is_told_again_is_told_without_waiting(resume, waits):
    game = make_moves(position(["R1 R4 G2", "R2 Y1 Y2"]), "R1", "R2")
    out, _ = resume(game, columns=80)
    assert ("played R2" in out, " s)" in out) == (True, False)


def test_thirty_cards_and_fourteen_opponents_fit_80_columns(resume):
    out, _ = resume(position(["R1 G2 Cx " * 10, *["Y1"] * 14]))
    counts = [unwrapped(out).count(text) for text in ("[R1]", "[Cx]", "(1 card, UNO!)")]
    assert counts == [10, 10, 14]
    assert max(map(len, out.splitlines())) < 80


def test_a_terminal_gets_cards_with_the_playable_ones_raised(resume):
    out, _ = resume(position(["P+ R9 Gb G2", *OTHERS]), columns=80)
    assert HAND in out
    assert not re.search("Y[1-4]", out)


@pytest.mark.parametrize("columns", [40, 60, 80])
def test_24_cards_fit_the_width_and_each_shows_its_code(resume, columns):
    table = first_table(resume(no_mercy([HAND_OF_24, *OTHERS, "Y1"]), columns=columns)[0])
    hand = table[table.index("Your hand: 24 cards") :]
    assert sorted(re.findall(r"[│┃]([RGBYPC]\w+)", hand)) == sorted(HAND_OF_24.split())
    assert sorted(re.findall(r"┃([RGBYPC]\w+)", hand)) == sorted(
        ["R1", "R2", "Rb", "Rf", "Ra", "Pr", "P6", "P10", "Cr"]
    )
    assert max(map(width_of, table.splitlines())) < columns
    assert len(table[table.index("╭") :].splitlines()) < 24


def test_every_card_fits_its_frame(resume):
    decks = [Rules.preset(name).deck for name in Rules.preset_names()]
    for code, deck in {format_card(card): cards for cards in decks for card in cards}.items():
        if code[0] in "RPC":
            out, _ = resume(position([code, "Y1"], deck=deck), columns=80)
            hand = first_table(out).split("1 card\n")[-1].splitlines()
            assert [len(line) for line in hand[:5]] == [8] * 5, code


def test_an_ascii_terminal_gets_ascii_cards(resume, monkeypatch):
    monkeypatch.setattr("unoadventure.cli.terminal.streams.can_print", str.isascii)
    out, _ = resume(position(["R9 G2", *OTHERS]), columns=80)
    assert out.isascii()
    assert ".-----. #R9   #" in out


def test_the_table_shows_who_is_next_on_uno_out_and_a_partner_and_what_is_owed(resume):
    game = position(["Gp G2", "Y1", "Y2 Y3 Y4", "Rp"], turn=3, teams=2, play_on=True, stacking=True)
    table = first_table(resume(named(make_moves(game, "Rp"), *"ABCD"), columns=80)[0])
    assert re.search(r"Next +B: +1 card +UNO!", table)
    assert re.search(r"Then +C: +3 cards ▮▮▮ partner", table)
    assert re.search(r"Out +D: +went out", table)
    assert "Owed: 2 cards" in table


def test_a_seat_that_was_knocked_out_is_shown_so(resume):
    game = no_mercy(["Rp R1 R2", "Y1 " * 24, "R8 G9 G6"])
    out, _ = resume(named(game, "Alice", "Bob", "Charlie"), "Rp")
    assert "Bob (knocked out)" in out


@pytest.mark.parametrize("columns", [None, 40, 80])
def test_a_wilds_colour_is_written_on_the_table_and_with_the_move(resume, columns):
    out, _ = resume(make_moves(position(["R1 R2", "Cx Y1 Y2"], turn=1), "Cx Gz"), columns=columns)
    assert "played Cx and chose green (Gz)." in unwrapped(out)
    assert "Cx Gz" in out


def test_the_longest_wild_has_room_for_its_colour(resume):
    game = position(["R1", "Y1"], top="P10", color=GREEN, deck=Rules.preset("no_mercy").deck)
    assert "│P10Gz│" in resume(game, columns=80)[0]


def test_columns_stay_straight_with_wide_letters(resume):
    game = named(position(["R1 R2", *OTHERS]), "Alice", "山田\u3000太郎", "Zoe\u0308")
    lines = [line for line in resume(game, columns=80)[0].splitlines() if "▮" in line]
    assert len(lines) == 2
    assert len({width_of(line[: line.index("▮")]) for line in lines}) == 1
    assert "山田\u3000太郎" in lines[0]


@pytest.mark.parametrize("columns", [None, 80])
def test_a_name_stays_text(resume, columns):
    game = named(position(["R1", "Y1"]), "Alice", "\x1b[1m\u202eB")
    out, _ = resume(game, "R1", options=["--name", "[bold]<1>:smile:"], columns=columns)
    assert "[bold]<1>:smile: played R1" in out
    assert "\\x1b[1m\\u202eB" in out
    assert "\x1b" not in out


def test_what_happened_since_your_move_is_told(resume):
    out, _ = resume(position(["G1 G2", "Rp Y1 Y2"], draw="B1 B2 B3 B4"), "draw")
    assert "Computer played Rp.\n  You took a penalty of 2 cards." in out
    assert "New in your hand: B1 B2 B3\n" in out


def test_a_swap_between_two_others_does_not_hide_your_new_card(resume):
    game = position(["G1 G2", "Y1 Y2", "R7 Y3 Y4"], draw="B1 B2 B3 B4", seven_zero=True)
    out, _ = resume(make_moves(game, "draw", "draw", "R7 swap 1"))
    assert "New in your hand: B1\n" in out


def test_a_card_that_came_and_went_is_announced_and_so_is_a_new_hand(resume):
    game = position(["G1 G2", "R7 Y3 Y4"], draw="B1 B2", seven_zero=True)
    out, _ = resume(game, "draw")
    assert "Came into your hand, and left it again: B1\n  New in your hand: Y3 Y4\n" in out


@pytest.mark.parametrize("manual", [PACKAGE / "cli" / "README.md"], ids=["cli"])
def test_the_screens_in_the_manuals_are_real(run, manual):
    text = manual.read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```console\n\$ ([^\n]*)unoadventure (play.*?)\n(.*?)```", text)
    assert examples
    for _, command, screen in examples:
        typed, columns = re.findall(" > (.+)", screen), 80 if "╭" in screen else None
        assert run(*command.split(), typed=typed, columns=columns).out.startswith(screen.rstrip())


def test_at_a_terminal_a_players_doings_share_a_line(resume):
    game = no_mercy(["Rp R1 R2", "Y1", "Y2 Y3 Y4"], draw="B1 B2 B3 R7 " * 4)
    out, _ = resume(named(game, "You", "Bob", "Charlie"), "Rp", columns=80)
    assert "  Bob took a penalty of 2 cards. Bob missed a turn.\n" in out
    assert "  Charlie drew 2 cards. Charlie played R7, naming you. Charlie swapped" in out


def test_a_long_name_with_every_note_fits_40_columns(resume):
    game = named(position(["R1 R2", "Y1", "Y1", "Y1"], teams=2), "A", "B" * 50, "Charlie", "D")
    table = first_table(resume(game, columns=40)[0])
    assert max(map(len, table.splitlines())) < 40
    assert "Charlie (1 card, UNO!, partner)," in unwrapped(table)


def test_nothing_is_new_in_a_hand_that_was_knocked_out(resume):
    out, _ = resume(no_mercy(["G1 " * 24, "Y1 Y2"]), "draw")
    assert "You reached 25 cards and dropped out." in out
    assert "in your hand" not in out
