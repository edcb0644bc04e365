"""The features of a challenge: how likely a bluff is, and what is at stake."""

from unoadventure.bots.strong.network import Features
from unoadventure.bots.strong.position import Position
from unoadventure.bots.strong.reading import chance_of_none, read_hands
from unoadventure.engine import OpenChallenge

EVENTS_READ = 200


def is_worth_weighing(position: Position, challenge: OpenChallenge) -> bool:
    """Never challenge a partner, or a seat that has proved honest more often than not."""
    caught, cleared = _verdicts(position, challenge.accused)
    return challenge.accused not in position.partners and cleared <= caught


def describe_answers(position: Position, challenge: OpenChallenge) -> list[Features]:
    """Return the features of drawing, and those of challenging."""
    deck, accused = position.deck, challenge.accused
    events = position.view.history_since(-EVENTS_READ)
    belief = read_hands(events, deck, position.seat).get(accused)
    of_color = deck.of_color[challenge.color_before]
    held = 1 - chance_of_none(belief, challenge.cards_held, of_color, position.unseen())
    caught, cleared = _verdicts(position, accused)
    challenging = (
        held,  # The chance that it held the colour, and so could have bluffed.
        caught > 0,
        cleared,
        1 / position.size,
        1 / position.sizes[accused],
        1 / len(position.others),
    )
    return [(0,) * (1 + len(challenging)), (1, *challenging)]


def _verdicts(position: Position, accused: int) -> tuple[int, int]:
    """Count the recent challenges that caught the seat bluffing, and those that cleared it."""
    events = position.view.history_since(-EVENTS_READ)
    kinds = [event.kind for event in events if event.target == accused]
    return kinds.count("challenge_won"), kinds.count("challenge_lost")
