"""What the commands' options have in common."""

import pytest

HUGE = "9" * 5000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "--games", "9" * 400], "--games: must be at most"),
        (["poker", "--money", "9" * 4300], "--money: must be at most"),
        (["poker", "--money", HUGE], "--money: must be at most"),
        (["poker", f"--money=-{HUGE}"], "--money: must be at least 1"),
        (["poker", "--cards", "1,000"], "--cards: must be at most 25, not 1000"),
        (["demo", "--seed", HUGE], "--seed: must have at most 4,300 digits"),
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
