"""What the tests of `play` share."""

import random
import re
from dataclasses import replace

from unoadventure.bots import first_bot
from unoadventure.engine import Game, Rules

OTHERS = ["Y1 Y2 Y3", "Y1 Y2 Y3 Y4"]
CLEAR = "\x1b[2J\x1b[H"


def no_mercy(hands, top="R5", draw="B9 " * 30, *, turn=0, **changes):
    rules = replace(Rules.preset("no_mercy"), **changes)
    return Game.from_position(hands, top, draw, turn=turn, rules=rules, seed=1)


def named(game, *names, bots=None):
    """Seat these players. By default all but the first are first_bots."""
    game.meta["names"] = list(names)
    game.meta["opponents"] = ["first"] * (len(names) - 1 if bots is None else bots)
    return game


def moves_of(game):
    return list(game.moves)


def script_for(game, people=1):
    """Play the game with first_bot in every seat, and return the moves of the first seats."""
    typed = []
    while game.outcome is None:
        seat = game.next_to_ask
        move = first_bot(game.view(seat), random.Random())
        game.apply(move, seat=seat)
        typed += [move] * (seat < people)
    return typed


def reply_to(command, out):
    """Return what was printed between this answer and the next prompt."""
    return re.search(rf"(?s) > {command}\n(.*?)[^\n]* > ", out)[1]


def unwrapped(text):
    return " ".join(text.split())
