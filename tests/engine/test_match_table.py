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
    [([1], "each of 2 seats"), ([0, 500], "from 0 to 499"), ("12", "whole")],
)
def test_bad_scores_are_refused(scores, cause):
    with pytest.raises(UnoException, match=cause):
        Match(2, scores=scores)


def between_rounds(players, **options):
    return make_moves(quick_match(players, **options), "R1")


def test_a_match_is_played_through_its_own_apply():
    match = Match(2, Rules(deck="R7 " * 20, hand_size=3, seven_zero=True), seed=1)
    match.apply("R7 swap Bob", seat=0, names=["Alice", "Bob"])
    assert (match.moves, match.rules) == (("R7 swap 1",), match.game.rules)


def test_a_seat_that_joins_between_rounds_is_there_at_once_and_is_dealt_the_next_round():
    match = between_rounds(2)
    assert (match.join(), match.seats, match.scores) == (2, (0, 1, 2), (1, 0, 0))
    assert (match.moves, match.game.moves) == (("R1", "host: join"), ("R1",))
    with pytest.raises(IllegalMoveError) as error:
        match.apply("draw", seat=2)
    assert error.value.reason == "round_over"
    assert hand_sizes(reloaded(match).next_round()) == [1, 1, 1]


def test_a_newcomer_that_is_left_alone_has_won():
    match = make_moves(between_rounds(2), "host: join", "host: leave 0", "host: leave 1")
    assert reloaded(match).winners == (2,)


def test_a_seat_that_rejoins_keeps_its_score_and_waits_for_the_next_round():
    match = make_moves(quick_match(3, scores=[0, 40, 0]), "host: leave 1", "host: rejoin 1")
    assert (match.seats, match.game.seats, match.scores) == ((0, 1, 2), (0, 2), (0, 40, 0))
    assert match.moves == ("host: leave 1", "host: rejoin 1")
    game = make_moves(reloaded(match), "R1").next_round()
    assert (game.seats, game.turn) == ((0, 1, 2), 1)


def test_a_seat_can_come_and_go_in_a_round_that_it_was_not_dealt():
    match = make_moves(between_rounds(4), "host: leave 1", "host: leave 2", "host: next_round")
    make_moves(match, "host: rejoin 1", "host: rejoin 2", "host: leave 1", "R1")
    assert reloaded(match).next_round().seats == (0, 2, 3)


@pytest.mark.parametrize(
    ("match", "calls", "cause"),
    [
        (quick_match(3), ["rejoin 1"], "seat 1 has not left"),
        (quick_match(3), ["rejoin 3"], "seat must be from 0 to 2"),
        (quick_match(2), ["leave 1", "rejoin 1"], "the match is over"),
        (between_rounds(2, target=1), ["join"], "the match is over"),
        (between_rounds(4, teams=2), ["join"], "teams uneven"),
        (between_rounds(15), ["join"], "15 seats"),
        (between_rounds(15), ["leave 1", "join", "rejoin 1"], "next round.* from 2 to 15"),
        (between_rounds(3, deck="R1 " * 4), ["join"], "next round.*need 5 cards"),
        (between_rounds(3, deck="R1 " * 4), ["leave 1", "join", "rejoin 1"], "need 5 cards"),
    ],
)
def test_a_refused_join_or_rejoin_says_why_and_changes_nothing(match, calls, cause):
    before = make_moves(match, *(f"host: {call}" for call in calls[:-1])).to_json()
    with pytest.raises(IllegalMoveError, match=cause):
        make_moves(match, f"host: {calls[-1]}")
    assert match.to_json() == before


def test_undo_takes_back_a_rejoin_and_a_join_between_rounds():
    match, records = quick_match(3), []
    for move in ("host: leave 1", "host: rejoin 1", "R1", "host: join", "host: leave 3"):
        records.append((match.to_json(), match.scores, match.seats))
        make_moves(match, move)
    match = reloaded(match)
    while records:
        match.undo()
        assert (match.to_json(), match.scores, match.seats) == records.pop()


def test_the_rounds_own_undo_keeps_the_later_calls_that_can_still_stand():
    match = make_moves(quick_match(3), "host: leave 1", "R1", "host: rejoin 1", "host: join")
    match.game.undo()
    assert (reloaded(match).seats, match.moves) == ((0, 1, 2), ("host: leave 1", "host: rejoin 1"))
    match.game.undo()
    assert (reloaded(match).seats, match.moves) == ((0, 1, 2), ())


@pytest.mark.parametrize("copy_of", [Match.copy, copy.copy])
def test_a_copy_of_a_match_goes_its_own_way(copy_of):
    match = make_moves(quick_match(4), "host: leave 1")
    match.meta["names"] = ["Alice"]
    twin, before = copy_of(match), match.to_json()
    assert twin.to_json() == before
    twin.meta["names"].append("Bob")
    make_moves(twin.game, "host: leave 2", "R1")
    assert (make_moves(twin, "host: rejoin 1").seats, match.to_json()) == ((0, 1, 3), before)


def test_to_dict_is_the_rounds_with_the_match():
    match = between_rounds(3, target=2)
    facts = {"scores": [2, 0, 0], "target": 2, "round_number": 1, "seats": [0, 1, 2]}
    facts |= {"winner": 0, "winners": [0]}
    assert match.to_dict(1, since=1) == match.game.to_dict(1, since=1) | {"match": facts}


def test_a_seat_that_is_not_in_the_round_gets_what_a_spectator_gets():
    match = make_moves(between_rounds(3), "host: leave 1", "host: join")
    assert match.to_dict(3) == match.to_dict()
    make_moves(match, "host: next_round", "host: rejoin 1")
    assert match.to_dict(1) == match.to_dict() != match.to_dict(3)
    with pytest.raises(UnoException, match="seat must be from 0 to 3"):
        match.to_dict(4)


def test_a_seat_that_was_not_dealt_in_has_a_spectators_view():
    match = Match(3, seed=1)
    match.leave(1)
    assert match.view(1) == match.game.view(1)
    match.end()
    assert match.view(match.join()) == match.view(None) == match.game.view(None)
    game = match.next_round()
    assert [match.view(seat).seat for seat in range(4)] == [0, None, 2, 3]
    assert match.view(3) == game.view(3)
