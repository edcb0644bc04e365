import random

import pytest

from tests.engine.helpers import play_at_random
from unoadventure import UnoException
from unoadventure.engine import Match, Rules


def test_rounds_add_up_until_someone_reaches_the_target():
    match, rng = Match(3, Rules.preset("duel"), seed=1), random.Random(1)
    scores, starters, deals = [0, 0, 0], [], set()
    while match.winner is None:
        if starters:
            assert match.next_round() is match.game
        starters.append(match.game.turn)
        deals.add(match.game.draw_pile)
        outcome = play_at_random(match.game, rng, 10_000).outcome
        scores[outcome.winner] += outcome.score
        assert list(match.scores) == scores

    assert [score >= 500 for score in scores] == [seat == match.winner for seat in range(3)]
    assert starters == [number % 3 for number in range(len(starters))]
    assert len(deals) == len(starters) > 3
    with pytest.raises(UnoException, match="the match is over"):
        match.next_round()


def test_a_blocked_round_scores_nothing():
    match = Match(2, Rules(deck="R1 R1", hand_size=1, opening="yellow_zero"))
    play_at_random(match.game, random.Random(1), 2)
    assert (match.game.outcome.winner, match.scores, match.winner) == (None, (0, 0), None)
    assert match.next_round().turn == 1


def test_the_next_round_waits_for_this_one():
    with pytest.raises(UnoException, match="the round is not over"):
        Match(2).next_round()


def test_the_target_is_positive():
    with pytest.raises(UnoException, match="target must be at least 1"):
        Match(2, target=0)


@pytest.mark.parametrize(
    ("rules", "target"),
    [
        (Rules(), 500),
        (Rules(stacking=True, seven_zero=True, draw_until_playable=True, hand_limit=25), 500),
        (Rules.preset("no_mercy"), 1000),
        (Rules.preset("no_mercy", jump_in=True, hand_limit=0), 1000),
        (Rules.preset("no_mercy", deck=[*Rules.preset("no_mercy").deck, "Sw"]), 1000),
    ],
    ids=repr,
)
def test_the_default_target_is_mattels_for_the_rules(rules, target):
    assert Match(3, rules).target == target


def test_a_saved_match_keeps_its_target():
    saved = Match(3, Rules.preset("no_mercy"), target=500).to_json()
    assert Match.from_json(saved).target == 500
