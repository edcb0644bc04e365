"""A match whose seats come and go."""

import copy
import pickle
import random

import pytest

from tests.engine.helpers import hand_sizes, make_moves, play_at_random, snapshot
from unoadventure import UnoException
from unoadventure.engine import IllegalMoveError, Match, Rules

# Every card fits and counts 1, so each seat goes out on its first turn.
QUICK = {"deck": "R1 " * 20, "hand_size": 1}


def quick_match(players, *, target=500, scores=None, **options):
    return Match(players, Rules(**QUICK | options), target=target, scores=scores, seed=1)


def reloaded(match):
    twin = Match.from_json(match.to_json())
    assert (twin.to_json(), twin.moves, twin.seats) == (match.to_json(), match.moves, match.seats)
    assert (twin.scores, snapshot(twin.game)) == (match.scores, snapshot(match.game))
    return twin


def test_a_seat_that_joins_starts_at_0_and_stays():
    match = quick_match(2, scores=[10, 20])
    assert (match.join(), match.scores) == (2, (10, 20, 0))
    match.game.apply("R1")
    assert (hand_sizes(reloaded(match).next_round()), match.scores) == ([1, 1, 1], (12, 20, 0))


def test_the_next_seat_present_opens():
    match, firsts = quick_match(4), []
    match.leave(1)
    for _ in range(4):
        match.game.apply("R1")
        firsts.append(match.next_round().turn)
        match = reloaded(match)
    assert (firsts, match.round_number) == ([2, 3, 0, 2], 5)


def test_the_rotation_survives_a_join():
    match = quick_match(2)
    for _ in range(2):
        match.game.apply("R1")
        match.next_round()
    match.join()
    match.game.apply("R1")
    assert match.next_round().turn == reloaded(match).game.turn == 1


def test_a_seat_that_left_is_dealt_no_more_and_places_last_with_0_points():
    match = quick_match(4)
    make_moves(match.game, "host: leave 1", "R1")
    match.leave(3)
    game = reloaded(match).next_round()
    assert (game.seats, hand_sizes(game)) == ((0, 2), [1, 0, 1, 0])
    outcome = make_moves(game, "R1").outcome
    assert (outcome.places, outcome.hand_points) == ((2, 0, 3, 1), (1, 0, 0, 0))


def test_a_seat_that_was_knocked_out_is_back():
    match = quick_match(3, hand_limit=2)
    match.penalize(1, 1)
    match.game.apply("R1")
    assert (match.scores, match.next_round().seats) == ((251, 0, 0), (0, 1, 2))


def test_a_seat_that_is_out_can_leave():
    match = quick_match(4, play_on=True)
    match.game.apply("R1")
    match.leave(0)
    match.end()
    assert (match.moves, match.seats) == (("R1", "host: leave 0", "host: end"), (1, 2, 3))
    assert reloaded(match).next_round().seats == (1, 2, 3)


def test_each_partner_gets_the_score():
    match = quick_match(4, teams=2, target=2)
    match.game.apply("R1")
    assert (match.scores, match.winner, match.winners) == ((2, 0, 2, 0), 0, (0, 2))


def test_the_only_team_left_has_won():
    match = quick_match(4, teams=2)
    match.game.apply("R1")
    make_moves(match, "host: leave 0")
    assert (match.winner, match.winners) == (None, ())
    make_moves(match, "host: leave 2")
    assert reloaded(match).winners == (1, 3)
    for call in (match.next_round, lambda: match.leave(1)):
        with pytest.raises(UnoException, match="the match is over"):
            call()


def test_a_seat_leaves_once():
    match = make_moves(quick_match(3), "host: leave 1")
    with pytest.raises(IllegalMoveError, match="seat 1 has left already"):
        match.leave(1)


@pytest.mark.parametrize("through", [lambda match: match, lambda match: match.game])
@pytest.mark.parametrize(
    "restart", [reloaded, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_join_is_refused_if_the_next_round_could_not_be_dealt(through, restart):
    match = quick_match(3, deck="R1 " * 4, play_on=True)
    match.game.apply("R1")  # Its card can now be drawn, but seat 0 will want one again.
    match = restart(match)
    with pytest.raises(IllegalMoveError, match=r"next round.*need 5 cards"):
        through(match).join()
    assert match.moves == ("R1",)


def test_undo_takes_back_leaving_and_a_rounds_end():
    match, records = quick_match(4, target=3, play_on=True), []
    match.game.apply("R1")
    for call in ("join", "leave 0", "leave 1", "end", "leave 4"):
        records.append((match.to_json(), match.scores, match.seats))
        make_moves(match, f"host: {call}")
    match = reloaded(match)
    while records:
        match.undo()
        assert (match.to_json(), match.scores, match.seats) == records.pop()


def test_undoing_a_join_forgets_that_the_seat_left():
    match = make_moves(quick_match(2), "host: join", "host: end", "host: leave 2")
    make_moves(match.game, "host: undo", "host: undo")
    assert reloaded(match).seats == (0, 1)
    assert (match.join(), match.seats) == (2, (0, 1, 2))


def test_a_late_leaver_that_undo_puts_back_in_play_is_back_in_the_match():
    match = quick_match(4, play_on=True)
    make_moves(match.game, "R1", "host: end")
    make_moves(match, "host: leave 0", "host: leave 2").game.undo()
    assert (reloaded(match).seats, match.moves) == ((1, 2, 3), ("R1", "host: leave 0"))


def test_a_round_does_not_depend_on_the_scores():
    games = [Match(2, seed=3, scores=scores).game for scores in (None, (499, 0))]
    assert len({play_at_random(game, random.Random(1), 9).hands for game in games}) == 1


@pytest.mark.parametrize(
    ("scores", "cause"),
    [([1], "each of 2 seats"), (7, "each of 2"), ([0, 500], "from 0 to 499"), ("12", "whole")],
)
def test_bad_scores_are_refused(scores, cause):
    with pytest.raises(UnoException, match=cause):
        Match(2, scores=scores)
