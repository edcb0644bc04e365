"""Under `adventure`, the engine plays the port's game."""

import random

import pytest

from unoadventure import GameManager, Player
from unoadventure.engine import Game, Rules

RULES = Rules.preset("adventure")


def leftmost_with_best_color(game):
    moves, player = game.legal_moves(), Player("")
    player.hand = game.hands[game.turn]
    ways = [move for move in moves if move.card == moves[0].card]
    return next((move for move in ways if move.color is player.get_best_color()), ways[0])


@pytest.mark.parametrize("players", [2, 3, 4, 7, 10])
@pytest.mark.slow
def test_the_same_deck_gives_the_same_hands_and_points(players):
    compared = 0
    for seed in range(60):
        deck = random.Random(seed).sample(RULES.deck, len(RULES.deck))
        game = Game(players, RULES, order=deck)
        while game.outcome is None and game.draw_pile:
            game.apply(leftmost_with_best_color(game))
        if not game.draw_pile or "reshuffle" in [event.kind for event in game.history]:
            continue

        port, seats = GameManager(), [Player(str(seat)) for seat in range(players)]
        port.add_players(seats)
        port.deck = deck
        points = port.play_game()
        assert game.hands == tuple(tuple(player.hand) for player in seats)
        assert game.outcome.hand_points == tuple(points[player] for player in seats)
        compared += 1
    assert compared >= 5
