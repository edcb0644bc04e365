"""`multi_play` and `deflect` in `play`."""

import re
from pathlib import Path

import pytest

from tests.cli.helpers import OTHERS, moves_of, named, reply_to, unwrapped
from tests.engine.helpers import hands, make_moves, position


def fives(hand="R5 G5 B5 Y1 Y2", **options):
    return position([hand, *OTHERS], top="R9", **{"multi_play": "number", **options})


@pytest.mark.parametrize("line", ["R5 G5", "r5, g5", "red 5 and green five", "5 G5"])
def test_one_line_lays_both_cards_and_the_next_is_offered(resume, line):
    out, game = resume(fives(), line)
    assert moves_of(game) == ["R5", "G5"]
    assert "You may lay another: 'B5'. Type 'pass' to end your turn." in out


@pytest.mark.parametrize(
    ("answer", "move"), [("B5", "B5"), ("5", "B5"), ("y", "B5"), ("no", "pass")]
)
def test_cards_may_be_laid_one_at_a_time(resume, answer, move):
    assert moves_of(resume(fives(), "R5", "G5", answer)[1])[:3] == ["R5", "G5", move]


@pytest.mark.parametrize(
    ("game", "line", "reply"),
    [
        (fives(), "R5 G5 Y1", "Nothing was laid: you cannot lay 'Y1' after G5."),
        (fives(), "R5 Y5", "cannot lay 'Y5' after R5"),
        (fives(), "5 5", "Nothing was laid: after R5, '5' could be 'G5' or 'B5'."),
        (fives(), "R5 " * 1500, "cannot lay 'R5' after R5"),
        (fives(), "G5 R5", "G5 does not match R9"),
        (fives(), "R5 G5 uno", "too many cards to call UNO"),
        (fives(), "R5 G5 dance", "cannot read"),
        (fives("R5 R5 G5", multi_play="twins"), "R5 G5", "cannot lay 'G5' after R5"),
        (fives("Rb Rb G5", jump_in=True), "Rb Rb", "cannot lay 'Rb' after Rb"),
        (fives(multi_play="off"), "R5 G5", "one card at a time"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_line_that_cannot_be_laid_whole_changes_nothing(resume, game, line, reply):
    out, end = resume(game, line)
    assert (reply in unwrapped(out), moves_of(end)) == (True, [])


@pytest.mark.parametrize("line", ["R5 G5 uno", "UNO! R5 G5", "R5 uno G5"])
def test_a_call_goes_with_the_card_that_leaves_one(resume, line):
    assert moves_of(resume(fives("R5 G5 B1"), line)[1])[:2] == ["R5", "G5 uno"]


def test_one_line_can_go_out_before_anyone_catches(resume):
    assert "You won the round" in resume(fives("R5 G5"), "R5 G5")[0]


@pytest.mark.parametrize("typed", [["R5 G5"], ["R5", "G5", "pass"]])
def test_undo_takes_back_all_the_cards_of_a_turn(resume, typed):
    assert moves_of(resume(fives(), *typed, "undo")[1]) == []


def test_a_save_between_two_cards_resumes_there_and_replays(resume, run):
    _, game = resume(resume(fives(), "R5")[1], "G5", "pass")
    assert moves_of(game)[:3] == ["R5", "G5", "pass"]
    Path("game.json").write_text(game.to_json())
    assert "2. You: G5\n  You played G5.\n" in run("replay", "game.json").out


def test_a_penalty_offers_to_stack_and_to_deflect_apart(resume):
    game = position(["Rb Rr Gb Gp", "Y1 Y2", "Rp Y3 Y4"], turn=2, deflect=True, stacking=True)
    out, game = resume(make_moves(game, "Rp"), "skip")
    assert "stack a card to pass it on: type 'Gp'.\nOr deflect it" in out
    assert "as it is: type 'Rb' or 'Rr'." in out
    assert hands(game)[1] == "Y1 Y2 B9 B9"


@pytest.mark.parametrize("columns", [None, 80])
def test_a_deflection_is_told_in_play_in_history_and_in_replay(resume, run, columns):
    game = position(["Rp G1 G2", "Rb Rb Y1 Y2", "Rr Y3 Y4"], deflect=True)
    out, _ = resume(named(game, "Ann", "Ben", "Cat"), "Rp", "history", columns=columns)
    for told in (*out.split("> history"), run("replay", "end.json").out):
        assert re.findall(r"(\w+) deflected a penalty of 2 cards to (\w+)", unwrapped(told)) == [
            ("Ben", "Cat"),
            ("Cat", "Ben"),
            ("Ben", "Ann"),
        ]


@pytest.mark.parametrize("hand", ["Gp Y1 Y2", "Rb"], ids=["a stack", "a last card"])
def test_no_other_answer_to_a_penalty_is_told_as_a_deflection(resume, hand):
    out, _ = resume(position(["Rp G1 G2", hand], deflect=True, stacking=True), "Rp")
    assert f"Computer played {hand[:2]}.\n" in out


def test_help_explains_both_rules_only_where_they_hold(run):
    for rules, is_told in ([], False), (["--rule=multi_play=twins", "--rule=deflect=on"], True):
        reply = reply_to("help", run("play", *rules, typed=["help"]).out)
        assert {text in reply for text in ("'R5 R5'", "lay no more", "deflects")} == {is_told}
