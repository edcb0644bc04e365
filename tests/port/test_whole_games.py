"""Whole games end as a separate implementation of the spec and its rulings recorded them."""

import json
from pathlib import Path

import pytest

from tests.port.helpers import card, cards, game_of, watch_turns

RECORDED = (Path(__file__).parent / "data" / "adventure_games.jsonl").read_text().splitlines()


@pytest.mark.parametrize(
    ("shuffles", "length", "expected"),
    [
        (0, 12, [0, 20]),
        (1, 163, [77, 0]),
        (1, 63, [42, 90, 0]),
        (1, 88, [50, 47, 0, 22]),
        (2, 26, [125, 0, 97, 21]),
    ],
)
def test_play_game_after_the_specs_shuffle(monkeypatch, shuffles, length, expected):
    turns, game = watch_turns(monkeypatch), game_of(len(expected))
    seats = list(game.players)
    for _ in range(shuffles):
        game.shuffle_deck()
    points = game.play_game()
    assert [points[player] for player in seats] == expected
    assert len(turns) == length


@pytest.mark.parametrize("line", range(60))
def test_play_game_on_a_recorded_deck(line):
    record = json.loads(RECORDED[line])
    game = game_of(record["players"], cards(record["deck"]))
    seats = list(game.players)
    points = game.play_game()
    assert [points[player] for player in seats] == record["points"]
    assert [player.hand for player in seats] == [cards(hand) for hand in record["hands"]]
    assert [seats.index(player) for player in game.players] == record["queue"]
    assert game.discard_pile[-1] == card(record["top"])
    assert len(game.deck) == record["deck_size"]
