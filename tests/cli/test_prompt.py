"""The commands that work at every prompt of `play`."""

import re
from pathlib import Path

import pytest

from tests.cli.helpers import moves_of, named, reply_to, unwrapped
from tests.engine.helpers import hands, make_moves, position
from unoadventure.engine import Match, Rules, load_record


def entries_of(help_text):
    return re.findall(r"(?m)^  (\S+)", help_text)


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ([], "duel"),
        (["--rules=no-mercy"], "no_mercy"),
        (["--rules=classic", "--rule=last-card=no wild"], "classic, with last_card=no_wild"),
    ],
)
def test_the_opening_lines_name_the_rules(run, options, name):
    assert run("play", *options).lines[1].startswith(f"Rules: {name}.")


@pytest.mark.parametrize(
    ("preset", "cards", "moves"),
    [
        ("duel", "b r p Cx P+", "draw"),
        ("classic", "b r p Cx P+", "draw pass challenge uno catch"),
        ("no_mercy", "0 7 b r p f e a Pr P6 P10 Cr", "draw uno catch pass"),
    ],
)
def test_help_explains_only_what_this_game_has(run, preset, cards, moves):
    reply = reply_to("help", run("play", "--rules", preset, "--seed=1", typed=["help"]).out)
    about_cards, about_moves = reply.split("Moves\n")
    _, *special = entries_of(about_cards)
    assert {code.lstrip("RGBY") for code in special} == set(cards.split())
    assert set(entries_of(about_moves)) == {"a", *moves.split()}


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("stacking=true", "pass a penalty on"),
        ("deflect=true", "deflect a penalty"),
        ("multi_play=number", "several cards of the same number."),
        ("multi-play=Twins", "same number and colour"),
        ("seven_zero=true", "A 7 swaps"),
        ("jump_in=true", "out of turn"),
        ("uno_penalty=3", "costs 3 cards"),
        ("last_card=number", "end on a number"),
        ("hand_limit=20", "reaches 20 cards"),
        ("play_on=true", "for second place"),
        ("teams=2", "2 teams"),
        ("draw_until_playable=true", "until a card fits"),
        ("wild_draw_four=challenge", "may challenge"),
    ],
)
def test_rules_tells_a_rule_only_if_it_is_in_force(run, rule, words):
    without, with_it = (
        unwrapped(reply_to("rules", run("play", *options, typed=["rules"]).out))
        for options in ([], ["--rule", rule])
    )
    assert (words in without, words in with_it) == (False, True)


@pytest.mark.parametrize("command", ["table", "hand", "cards", "Look"])
@pytest.mark.parametrize("columns", [None, 80])
def test_table_shows_the_hand_and_the_question_again(resume, command, columns):
    game = make_moves(position(["G1 G2", "P+ Y1 Y2"], turn=1), "P+ Yz")
    out, game = resume(game, command, columns=columns)
    again = reply_to(command, out)
    assert all(text in again for text in ("P+ Yz", "G1", "G2", "You face a penalty of 4"))
    assert (out.count(again), moves_of(game)) == (2, ["P+ Yz"])


@pytest.mark.parametrize("command", ["help", "rules", "history"])
def test_a_long_reply_says_how_to_see_the_hand_again(run, command):
    reply = reply_to(command, run("play", typed=[command], columns=80).out)
    assert reply.endswith("type 'table'.\n")


def test_scores_gives_the_match_and_what_your_hand_is_worth(resume):
    match = named(Match(2, Rules(deck="R5 " * 20, hand_size=3), scores=[120, 45]), "Alice", "Bob")
    assert reply_to("scores", resume(match, "scores")[0]).splitlines() == [
        "Scores, playing to 500: Alice 120, Bob 45",
        "Your hand would give the winner 15 points.",
    ]


def test_history_tells_the_whole_round_and_no_hidden_card(resume):
    out, _ = resume(position(["R1 R2 R3 R4", "Y7 Y8"]), "R1", "R2", "history")
    assert reply_to("history", out).splitlines() == [
        "  You played R1.",
        "  Computer drew 1 card.",
        "  You played R2.",
        "  Computer drew 1 card.",
    ]


def test_undo_goes_back_one_of_your_decisions_at_a_time(resume):
    game = position(["R1 R2 R3 R4", "Y1 Y2", "Y1 Y2"])
    assert moves_of(resume(game, "R4", "draw", "undo")[1]) == ["R4", "draw", "draw"]
    _, end = resume(game, "R4", "draw", "undo", "undo")
    assert (moves_of(end), hands(end)) == ([], hands(game))


def test_undo_reaches_back_into_a_saved_game(resume):
    game = make_moves(position(["R1 R2 R4", "Y7 Y8"]), "R4", "draw")
    assert moves_of(resume(game, "undo")[1]) == []


@pytest.mark.parametrize(
    ("meta", "left"),
    [
        ({}, {"names": ["You", "Strong 1"], "opponents": ["strong"]}),
        ({"names": list("ABC"), "opponents": ["first"]}, {"names": ["A", "B"], "opponents": []}),
        ({"names": list("ABC"), "opponents": []}, {"names": ["A", "B"], "opponents": []}),
    ],
)
def test_undo_past_a_join_goes_on_without_that_seat_and_can_be_resumed(run, meta, left):
    game = make_moves(position(["R1 G2 G3", "R2 B3 B4"]), "R1", "R2", "host: join")
    game.meta = meta
    Path("start.json").write_text(game.to_json())
    result = run("play", "--resume=start.json", typed=["undo", "undo", "R1"])
    assert (result.status, "is no longer at the table" in result.out) == (0, True)
    assert load_record(Path("uno-save-1.json").read_bytes()).meta == left
    assert run(*result.lines[-1].split("unoadventure")[1].split()).status == 0


def test_undo_takes_back_none_of_the_bots_opening_moves(resume):
    out, game = resume(position(["R1 R2", "R3 Y1 Y2"], turn=1), "undo")
    assert "none to undo" in out
    assert moves_of(game) == ["R3"]


def test_undo_does_not_change_the_bots_luck(resume):
    game = position(["R1 R2 R3 R4 R6 R7 R8 R9"] * 6)
    game.meta["opponents"] = ["random"] * 5
    _, straight = resume(game, "R1", options=["--seed=1"])
    _, undone = resume(game, "R2", "undo", "R1", options=["--seed=1"])
    assert (len(undone.moves), undone.moves) == (6, straight.moves)


def test_the_last_move_of_a_round_can_be_undone_at_a_terminal(resume):
    out, game = resume(position(["R1", "Y1"]), "R1", "undo", columns=80)
    assert "won the round" in out
    assert (game.outcome, moves_of(game)) == (None, [])


def test_a_hint_gives_a_move_and_a_reason(resume):
    out, _ = resume(position(["R1", "Y1"]), "hint")
    assert reply_to("hint", out) == "Hint: R1\nWhy: you go out with it.\n"
