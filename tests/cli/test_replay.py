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
        (Game(2, Rules(deck=OWN_DECK)).to_json(), "cards of a user's own"),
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
