"""What the commands' options have in common."""

import pytest

from unoadventure.engine import Game


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "--games", "9" * 400], "--games: must be at most"),
        (["poker", "--money", "9" * 4300], "--money: must be at most"),
        (["poker", "--cards", "1,000"], "--cards: must be at most 25, not 1000"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_number_out_of_range_is_told_the_range(run, arguments, cause):
    result = run(*arguments)
    assert result.is_refusal(cause)
    assert "whole number" not in result.err
    assert len(result.err) < 200


@pytest.mark.parametrize("text", ["1.5", "1,5", "1e3", "ten", ""])
def test_what_is_no_whole_number_is_told_so(run, text):
    assert run("poker", "--money", text).is_refusal("needs a whole number")


@pytest.mark.parametrize("text", ["1000", "1,000", "1_000", " +1000 "])
def test_a_number_may_be_written_in_groups(run, text):
    assert run("poker", "--money", text).lines[0] == "You have $1000."


@pytest.mark.parametrize("command", ["play", "simulate", "tournament"])
def test_every_command_with_rules_takes_a_choice_and_a_flag(run, tmp_path, command):
    options = [] if command == "play" else ["--games=1", "--records=game.json"]
    rules = ["--rule", "multi-play=Twins", "--rule", "deflect=yes"]
    assert run(command, *options, *rules, typed=["save game.json", "quit"]).status == 0
    text = (tmp_path / "game.json").read_text()
    played = Game.from_json(text if command == "play" else text.splitlines()[0]).rules
    assert (played.multi_play, played.deflect) == ("twins", True)
    assert run(command, "--rule=multi_play=on").is_refusal("off, twins, number")
