"""How a round ends in `play`, and what comes between the rounds of a match."""

from pathlib import Path

import pytest

from tests.cli.helpers import named, no_mercy, unwrapped
from tests.engine.helpers import position
from unoadventure.engine import Match, Rules, load_record

# Whoever opens the round goes out at once, and scores 5.
QUICK = Rules(deck="R5 " * 9, hand_size=1)


@pytest.mark.parametrize(
    ("options", "target"),
    [
        (["--match"], 500),
        (["--match", "--rules=no_mercy"], 1000),
        (["--match", "--rules=no_mercy", "--rule=jump_in=true"], 1000),
        (["--match", "--rules=no_mercy", "--target=500"], 500),
        (["--target=50"], 50),
    ],
)
def test_the_target(run, options, target):
    run("play", *options)
    assert load_record(Path("uno-save-1.json").read_bytes()).target == target


def test_a_terminal_waits_between_rounds_and_only_enter_deals(resume):
    typed = ["R5", "help", "scores", "what"]
    out, match = resume(Match(2, QUICK), *typed, columns=80)
    assert ("Enter alone goes on" in out, match.round_number) == (True, 1)
    assert resume(Match(2, QUICK), *typed, "", columns=80)[1].round_number == 2


def test_a_script_is_not_kept_waiting(resume):
    _, match = resume(Match(2, QUICK), "R5")
    assert (match.round_number, tuple(match.scores)) == (3, (5, 5))


def test_undo_between_rounds_takes_the_score_back(resume):
    _, match = resume(Match(2, QUICK), "R5", "undo", columns=80)
    assert (match.game.outcome, tuple(match.scores)) == (None, (0, 0))


def test_a_round_played_for_places_ends_with_them(resume):
    game = position(["R1", "Y7 Y8", "R2"], play_on=True)
    out, _ = resume(named(game, "Alice", "Bob", "Charlie"), "R1")
    assert out.endswith("Places:\n  1. Alice\n  2. Charlie\n  3. Bob\n")


def test_partners_win_together(resume):
    game = position(["R1", "Y7", "Y8", "Y9"], teams=2)
    assert "A and C won the round and scored 16 points." in resume(named(game, *"ABCD"), "R1")[0]


def test_a_terminal_pauses_when_only_bots_are_left(resume):
    game = no_mercy(["G1 " * 23, "R1", "Y2 Y3"], draw="B8 B9 " * 9)
    before, after = resume(game, "draw", "", columns=80)[0].split("Only bots are left")
    assert "You reached 25 cards and dropped out." in before
    assert ("played R1" in before, "played R1" in after) == (False, True)


def test_a_terminal_lists_the_scores_with_the_leader_first(resume):
    match = named(Match(2, QUICK, scores=[45, 120]), "Alice", "Bob")
    assert "playing to 500:\n   120  Bob\n    45  Alice\n" in resume(match, columns=80)[0]


def test_undo_gets_past_a_seat_that_left_between_rounds(resume):
    match = Match(3, QUICK)
    match.game.apply("R5")
    match.leave(2)
    assert resume(match, "undo", columns=80)[1].moves == ()


@pytest.mark.parametrize("bots", [0, 2])
def test_a_seat_that_joined_between_rounds_is_dealt_in_or_undone(resume, bots):
    match = Match(2, QUICK)
    match.apply("R5")
    match.join()
    named(match, "A", "B", "C", bots=bots)
    assert len(resume(match, "", columns=80)[1].game.hands) == 3
    assert resume(resume(match, "undo", columns=80)[1])[1].meta["names"] == ["A", "B"]


def test_the_end_of_a_round_says_why_an_empty_hand_counts(resume):
    out, _ = resume(no_mercy(["Rp R1 R2", "Y1 " * 24]), "Rp", columns=80)
    assert (
        "Computer took a penalty of 1 card. Computer reached 25 cards and dropped out."
        in unwrapped(out)
    )
    assert "Computer: knocked out (250 points)" in out
