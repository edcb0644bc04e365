import re
from pathlib import Path

import pytest

from tests.engine.helpers import OWN_DECK, make_moves, position
from unoadventure.engine import Game, Match, Rules

TOLD = """\
Start, with R5 on top
    Zoë: R1 R2
    Bob: Y2

1. Zoë: R1
  Zoë played R1.
    Zoë: R2
    Bob: Y2

2. Zoë: uno
  Zoë called UNO.
    Zoë: R2
    Bob: Y2

3. Bob: draw
  Bob drew 1 card.
    Zoë: R2
    Bob: B9 Y2

4. Zoë: R2
  Zoë played R2.
  Zoë went out.
    Zoë: no cards
    Bob: B9 Y2 (11 points)

Zoë won the round and scored 11 points.
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_game_is_told_with_every_hand_shown(run, encoding):
    game = make_moves(position(["R2 R1", "Y2"]), "R1", "0: uno", "draw", "R2")
    game.meta["names"] = ["Zoë", "Bob"]
    record = game.to_json().replace("\\u00eb", "ë")
    Path("game.json").write_text(record, encoding=encoding, newline="\r\n")
    assert run("replay", "game.json").out == TOLD


def test_a_match_without_usable_names_gets_seat_numbers(run):
    match = Match(2)
    match.meta["names"] = {"0": "Alice"}
    Path("match.json").write_text(match.to_json())
    lines = run("replay", "match.json").lines
    assert lines[0].startswith("Round 1 of a match")
    assert lines[-1] == "Scores, playing to 500: Seat 0 0, Seat 1 0"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "not valid JSON"),
        (Game(2).to_json().replace('"moves": []', '"moves": ["\\u001b[2J"]'), "move 1"),
        (Game(2, Rules(deck=OWN_DECK)).to_json(), "--rules mymodule:my_rules"),
    ],
    ids=["cut short", "bad move", "own cards"],
)
def test_a_damaged_file_is_refused_in_one_line(run, content, cause):
    Path("game.json").write_text(content)
    result = run("replay", "game.json")
    assert result.is_refusal(cause)
    assert "\x1b" not in result.err


def test_a_missing_file_and_a_folder_are_refused(run):
    assert run("replay", "missing.json").is_refusal("cannot open missing.json")
    assert run("replay", ".").is_refusal("cannot open .")
    assert run("replay", "a\0b").is_refusal("null")


def test_what_the_host_did_is_told(run):
    game = position(["R2 R1", "Y2", "Y3"])
    game.leave(1)
    game.join()
    game.end()
    Path("game.json").write_text(game.to_json())
    lines = run("replay", "game.json").lines
    assert [line for line in lines if line[:1].isdigit()] == [
        "1. The host: leave 1",
        "2. The host: join",
        "3. The host: end",
    ]
    assert lines[-1] == "The round ended with no winner."


@pytest.mark.parametrize("columns", [None, 80])
def test_step_goes_forward_and_back_and_stops_at_both_ends(run, columns):
    Path("game.json").write_text(
        make_moves(position(["R2 R1", "Y2"]), "R1 uno", "draw", "R2").to_json()
    )
    typed = ["b", "", "", "b", "end", "", "2", "9", "what", "start", "q", ""]
    result = run("replay", "game.json", "--step", typed=typed, columns=columns)
    assert "".join(re.findall(r"Move (\d) of 3", result.out)) == "00121332220"
    assert "2. Seat 1: draw\n  Seat 1 drew 1 card.\n    Seat 0: R2\n    Seat 1: B9 Y2" in result.out
    assert result.status == 0


@pytest.fixture
def records(run):
    run("simulate", "--games=5", "--seed=1", "--bots", "first", "first", "--records=games.jsonl")
    return Path("games.jsonl").read_text().splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_game_of_a_simulation_is_found_by_its_number(run, records, encoding):
    Path("one.json").write_text(records[3])
    Path("some.jsonl").write_text("\n\n".join(records[2:]), encoding=encoding, newline="\r\n")
    told = run("replay", "some.jsonl", "--game=3").out
    assert told == run("replay", "one.json").out != run("replay", "some.jsonl", "--game=2").out
    assert re.search(r"first.* won the round", told)


def test_a_file_of_games_says_what_it_has(run, records):
    Path("cut.jsonl").write_text("\n".join(records)[:-9])
    Path("bad.jsonl").write_text("\n".join(records).replace('"moves":[', '"moves":["R99",'))
    Path("game.json").write_text(Game(2).to_json())
    assert run("replay", "games.jsonl").is_refusal("--game N")
    assert run("replay", "games.jsonl", "--game=5").is_refusal("its games are 0 to 4")
    assert run("replay", "cut.jsonl", "--game=4").is_refusal("game 4 is missing or damaged")
    assert run("replay", "bad.jsonl", "--game=1").is_refusal("move 1 of the record")
    assert run("replay", "game.json", "--game=0").is_refusal("simulate --records")


def test_a_file_of_games_is_still_one_with_blank_lines_in_it(run, records):
    Path("games.jsonl").write_text("\n\n".join(records) + "\n\n")
    assert run("simulate", "--games=1", "--records=games.jsonl").status == 0
    assert run("replay", "games.jsonl", "--game=1").is_refusal("game 1 is missing")


def test_a_line_over_the_size_limit_is_refused_as_that(run, records):
    Path("long.jsonl").write_text(f"{records[0]}\n{records[1].rjust(10_000_001)}\n")
    assert run("replay", "long.jsonl", "--game=0").status == 0
    assert run("replay", "long.jsonl", "--game=1").is_refusal("limit of 10 MB")
