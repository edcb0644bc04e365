from tests.engine.helpers import OWN_DECK
from unoadventure.bots import first_bot, random_bot
from unoadventure.engine import Rules

BOTS = [first_bot, random_bot, random_bot]
RULES = Rules(deck=OWN_DECK, jump_in=True, hand_size=3)
# Whoever moves first goes out at once.
SUDDEN_DEATH = Rules(deck="R1 " * 9, hand_size=1)


class AwkwardError(Exception):
    def __init__(self, one, two):
        super().__init__(f"{one} {two}")


def broken_bot(view, rng):
    raise AwkwardError("no", "good")


def always_draws(view, rng):
    return view.legal_moves[-1]
