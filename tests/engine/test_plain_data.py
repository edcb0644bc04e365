"""`to_dict`. Its keys are promised."""

import json

import pytest

from tests.engine.helpers import make_moves, position
from unoadventure import UnoException

TABLE = {
    "event_count": 1,
    "seats": [0, 1],
    "turn": 1,
    "direction": 1,
    "top": "P+",
    "color": "green",
    "pending_draw": 4,
    "open_challenge": {"accused": 0, "color_before": "red", "cards_held": 2, "cost": 6},
    "hand_sizes": [2, 1],
    "draw_pile_size": 20,
    "discard_pile": ["R5", "P+"],
    "history": [
        {"kind": "play", "seat": 0, "card": "P+", "color": "green", "jump_in": False}
        | dict.fromkeys(["count", "target", "receivers", "cards"])
    ],
    "outcome": None,
}


def facing_a_wild(hands=("P+ G1 G2", "Y1")):
    return make_moves(position(list(hands)), "P+ Gz")


def test_what_a_seat_gets():
    data = facing_a_wild().to_dict(1)
    assert json.loads(json.dumps(data)) == data
    assert data.pop("rules")["wild_draw_four"] == "challenge"
    own = {"seat": 1, "hand": ["Y1"], "decision": "penalty", "drawn_card": None}
    assert data == TABLE | own | {"legal_moves": ["draw", "challenge"]}


def test_what_a_spectator_gets():
    data = facing_a_wild().to_dict()
    del data["rules"]
    nothing = dict.fromkeys(["seat", "decision", "drawn_card"]) | {"hand": [], "legal_moves": []}
    assert data == TABLE | nothing


def test_it_does_not_depend_on_another_seats_hand():
    lawful, bluff = facing_a_wild(), facing_a_wild(["P+ R1 Cx", "Y1"])
    assert (lawful.to_dict(1), lawful.to_dict()) == (bluff.to_dict(1), bluff.to_dict())


def test_the_outcome():
    assert make_moves(position(["R1", "Y3"]), "R1").to_dict()["outcome"] == {
        "winner": 0,
        "winners": [0],
        "places": [0, 1],
        "hand_points": [0, 3],
        "score": 3,
    }


@pytest.mark.parametrize("since", [0, 1, 3, 4, 99])
def test_since_leaves_out_the_earlier_events_and_nothing_else(since):
    game = make_moves(make_moves(position(["R1 G1 G2", "Rp B1 B2"]), "R1").copy(), "Rp")
    whole = game.to_dict(0)
    assert whole["event_count"] == len(whole["history"]) == 4
    assert game.to_dict(0, since=since) == whole | {"history": whole["history"][since:]}


@pytest.mark.parametrize("since", [-1, 1.0, "1", None, True])
def test_since_is_a_whole_number_from_0(since):
    with pytest.raises(UnoException, match="since must be"):
        position(["R1", "B1"]).to_dict(since=since)
