"""Reading the table: what the other seats' moves give away about their hands."""

from collections.abc import Sequence

from unoadventure import ColorEnum
from unoadventure.engine import Event, View, color_of

# Older events say little about the hands of now, and reading them would slow a long game down.
RECENT_EVENTS = 28
RECENT_CHALLENGE_EVENTS = 200

_MISSES_COLOR = 0.77  # The chance that an unknown card is not of a given colour.
_BLUFFS = 0.25  # How often a player who could bluff is taken to do so.

# By colour: how often it was played lately, and for some seats the chance that they lack it.
Reading = tuple[list[int], list[dict[int, float]]]


def read_colors(history: Sequence[Event], seats: int) -> Reading:
    """Count the colours played, and note who drew on which.

    A seat that draws is taken to lack the colour in force, less surely with each card it takes.
    """
    played = [0, 0, 0, 0]
    lacks: list[dict[int, float]] = [{}, {}, {}, {}]
    still_true = [1.0] * seats
    drew: dict[int, float] = {}  # Going back in time, a draw comes before the play it answered.
    for event in reversed(history[-RECENT_EVENTS:]):
        color = event.color
        if color is not None:
            played[color] += 1
            if drew:
                lacks[color], drew = drew | lacks[color], {}
        elif event.count and (seat := event.seat) is not None:
            if event.kind == "draw" and seat not in drew:
                drew[seat] = still_true[seat]
            still_true[seat] *= _MISSES_COLOR**event.count
        elif event.kind == "hands_moved":
            break
    return played, lacks


def chance_of_bluff(view: View) -> float:
    """Return the chance that the drawing wild on top came from a hand with the colour in force."""
    history = view.history[-RECENT_CHALLENGE_EVENTS:]
    plays = [index for index, event in enumerate(history) if event.kind == "play"]
    if not plays:
        return 0.0
    before, accused = history[: plays[-1]], history[plays[-1]].seat
    color = _color_after(before) or color_of(view.discard_pile[-2])
    if color is None or accused is None:
        return 0.0

    sizes = view.hand_sizes
    _, lacks = read_colors(before, len(sizes))
    held = (1 - lacks[color].get(accused, 0)) * (1 - _MISSES_COLOR ** sizes[accused])
    verdicts = [event.kind for event in before if event.target == accused]
    if verdicts.count("challenge_lost") > verdicts.count("challenge_won"):
        return 0.0  # Some players never bluff, and this looks like one.
    bluffed = held * _BLUFFS
    return bluffed / (bluffed + 1 - held)


def _color_after(history: Sequence[Event]) -> ColorEnum | None:
    return next((event.color for event in reversed(history) if event.color is not None), None)
