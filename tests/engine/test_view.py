import gc
import pickle
import random

import pytest

from tests.engine.helpers import hand_sizes, hands, legal, make_moves, opening, position, text
from unoadventure import UnoException
from unoadventure.engine import Game, RecordError, format_card

RNG = random.Random(1)


def test_a_view_shows_what_its_seat_knows():
    view = make_moves(position(["R1 Y3 Cx", "G2 B1"], draw="Y1 G1"), "R1").view(1)
    assert (view.seat, view.turn, view.decision) == (1, 1, "turn")
    assert (text(view.hand), view.hand_sizes, view.draw_pile_size) == ("G2 B1", (2, 2), 2)
    assert (text(view.discard_pile), format_card(view.top)) == ("R5 R1", "R1")
    assert text(view.unseen) == "G1 Y1 Y3 Cx"


def test_only_the_drawer_sees_the_drawn_card_and_only_while_it_may_be_played():
    game = make_moves(position(["G1", "Y1"], draw="R9"), "draw")
    assert (game.view(0).decision, format_card(game.view(0).drawn_card)) == ("drawn_card", "R9")
    assert (game.view(1).decision, game.view(1).drawn_card) == (None, None)
    assert make_moves(game, "pass").view(0).drawn_card is None


def test_off_turn_the_decision_is_an_interruption():
    assert make_moves(position(["R1 G1", "Y2", "Y2"]), "R1").view(2).decision == "interrupt"


def test_later_moves_do_not_change_a_view():
    game = position(["Rp G1 G2", "Y1"], top="B1 R5", draw="")
    view, twin = game.view(0), game.copy().view(0)
    make_moves(game, "Rp")
    assert view == twin == pickle.loads(pickle.dumps(view))
    with pytest.raises(AttributeError):
        view.hand = ()


def test_a_view_holds_no_way_to_the_game():
    game = Game(3, seed=1)
    state = game._state
    hidden = {id(secret) for secret in (game, state, state.draw_pile, *state.hands)}
    reached, waiting = set(), [game.view(0)]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in reached and not callable(thing):
            reached.add(id(thing))
            waiting += gc.get_referents(thing)
    assert len(reached) > 100
    assert reached.isdisjoint(hidden)


def test_from_view_deals_the_unseen_cards_at_random():
    view = position(["R1", "Y1"], draw="B1 B2").view(0)
    assert {hands(Game.from_view(view, RNG))[1] for _ in range(50)} == {"Y1", "B1", "B2"}


@pytest.mark.parametrize(("guess", "sizes"), [("R1 G2", [6, 1]), ("G1 G2", [2, 7])])
def test_from_view_judges_a_pending_wild_by_the_hand_dealt(guess, sizes):
    view = make_moves(position(["P+ G1 G2", "Y1"], draw="R1 " * 9), "P+ Gz").view(1)
    game = Game.from_view(view, RNG, hands=[guess, "Y1"])
    assert hand_sizes(make_moves(game, "challenge")) == sizes


def test_from_view_does_not_hold_a_catchs_cards_against_a_wild():
    game = make_moves(position(["P+ G2", "Y1"], draw="R1 " * 9), "P+ Gz", "catch")
    guess = Game.from_view(game.view(1), RNG, hands=game.hands)
    assert hand_sizes(make_moves(guess, "challenge")) == [3, 7]


def test_from_view_forgets_other_seats_passes():
    game = make_moves(position(["R1 G1", "Y2", "Y2", "Y2"]), "R1", "2: pass")
    assert legal(Game.from_view(game.view(3), RNG), 2) == "catch, pass"


def test_from_view_remembers_the_passes_on_turn():
    view = make_moves(position(["G1", "Y1"], draw=""), "pass").view(1)
    assert make_moves(Game.from_view(view, RNG), "pass").outcome.winner is None


@pytest.mark.parametrize(
    ("seat", "guess", "cause"),
    [
        (0, ["R1", "Y1 B9"], "the view shows"),
        (0, ["B9", "Y1"], "the one in its view"),
        (0, ["R1", "G4"], "G4 is not among the unseen"),
    ],
)
def test_from_view_refuses_what_disagrees_with_the_view(seat, guess, cause):
    with pytest.raises(UnoException, match=cause):
        Game.from_view(position(["R1", "Y1"]).view(seat), RNG, hands=guess)


def test_a_guessed_game_has_no_record():
    with pytest.raises(RecordError, match="no record"):
        Game.from_view(position(["R1", "Y1"]).view(0), RNG).copy().to_json()


def test_from_view_takes_a_view_with_no_decision():
    game = make_moves(position(["G1", "Y1"], draw="R9 B1 B2"), "draw")
    for _ in range(20):  # Seat 0 pauses, so the card that it drew must be the one that fits.
        assert legal(Game.from_view(game.view(1), RNG)) == "R9 uno, R9, pass"


def test_from_view_remembers_its_own_seats_pass():
    game = make_moves(position(["R1 G1", "Y2", "Y2"]), "R1", "2: pass")
    assert legal(Game.from_view(game.view(2), RNG), 2) == ""


def test_from_view_refuses_a_finished_game():
    with pytest.raises(UnoException, match="this round is over"):
        Game.from_view(make_moves(position(["R1", "Y1"]), "R1").view(1), RNG)


@pytest.mark.parametrize("start", range(-5, 6))
def test_history_since_is_a_slice_of_the_history(start):
    game = make_moves(position(["Rb R1 R2 G1", "Y1"]), "Rb").copy()
    view = make_moves(game, "R1").view(0)
    make_moves(game, "draw")
    assert [event.kind for event in view.history_since(start)] == ["play", "skip", "play"][start:]
    assert game.history_since(start) == game.history[start:]


def test_a_view_says_who_played_the_top_card():
    game = position(["R1 G1 G2", "B1 B2", "Y1"])
    assert game.view(2).last_player is None
    assert make_moves(game, "R1", "draw").view(2).last_player == 0


def test_a_view_lists_its_partners_whether_they_are_in_play_or_not():
    game = position(["R1"] * 6, teams=2)
    game.leave(5)
    assert (game.view(3).partners, position(["R1"] * 4).view(0).partners) == ((1, 5), ())


def test_a_view_tells_a_roulettes_colour_from_an_opening_wilds():
    roulette = make_moves(position(["Cr G1 G2", "B1"]), "Cr").view(1)
    wild = opening("Cx").view(0)
    assert (roulette.decision, roulette.pending_roulette) == ("color", True)
    assert (wild.decision, wild.pending_roulette) == ("color", False)


def test_a_game_says_who_made_each_move():
    game = make_moves(position(["R1 G1", "B1 B2", "Y1"]), "R1", "2: catch", "host: join", "draw")
    assert game.movers == (0, 2, None, 1)


def test_a_spectator_knows_what_the_table_knows_and_has_no_hand_and_no_move():
    game = make_moves(position(["R1 G1", "B1 B2", "Y1"], draw="Y9", direction=-1), "R1")
    view = game.view(None)
    assert (view.seat, view.hand, view.legal_moves, view.decision) == (None, (), (), None)
    assert (view.others, view.partners, view.hand_sizes) == ((2, 1, 0), (), (1, 2, 1))
    assert (text(view.unseen), view.history) == ("G1 B1 B2 Y1 Y9", game.history)
    assert repr(view).startswith("<View of a spectator: top R1,")
    for known in (None, game.hands):
        assert Game.from_view(view, random.Random(1), hands=known).view(None) == view


def test_a_view_has_the_outcome_as_it_was():
    game = position(["R1", "B7"])
    before = game.view(1)
    assert (before.outcome, make_moves(game, "R1").view(1).outcome.score) == (None, 7)
