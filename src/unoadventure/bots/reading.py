"""Reading the table: what the other seats' moves give away about their hands."""

from collections.abc import Sequence

from unoadventure import ColorEnum
from unoadventure.engine import Event, View, color_of

# Older events say little about the hands of now, and reading them would slow a long game down.
RECENT_EVENTS = 32
RECENT_CHALLENGE_EVENTS = 200

_MISSES_COLOR = 0.77  # The chance that an unknown card is not of a given colour.
_HINT = 0.3  # Leaving a colour suggests a lack of it, where drawing all but proves one.


def lacking_colors(history: Sequence[Event], seats: int) -> list[list[float]]:
    """Return how sure it is that each seat lacks each colour, from 0 (no sign) to 1."""
    lacks = [[0.0] * 4 for _ in range(seats)]
    color = None
    for event in history[-RECENT_EVENTS:]:
        kind, seat = event.kind, event.seat
        if seat is None:
            if event.card is not None:  # The opening card.
                color = color_of(event.card)
        elif kind == "play" or kind == "color":
            if event.color is not color and event.color is not None:
                if color is not None and lacks[seat][color] < _HINT:
                    lacks[seat][color] = _HINT
                color = event.color
                lacks[seat][color] = 0.0
        elif event.count:  # Each card taken may be of a colour that was lacking.
            still = _MISSES_COLOR**event.count
            lacks[seat] = [lack * still for lack in lacks[seat]]
            if kind == "draw" and color is not None:
                lacks[seat][color] = 1.0
        elif kind == "hands_moved":
            lacks = [[0.0] * 4 for _ in range(seats)]
    return lacks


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
    lack = lacking_colors(before, len(sizes))[accused][color]
    held = (1 - lack) * (1 - _MISSES_COLOR ** sizes[accused])
    # One who could bluff is taken to do so one time in four, until challenges show otherwise.
    verdicts = [event.kind for event in before if event.target == accused]
    caught, cleared = verdicts.count("challenge_won"), verdicts.count("challenge_lost")
    bluffed = held * (caught + 0.5) / (caught + 2 * cleared + 2)
    return bluffed / (bluffed + 1 - held)


def _color_after(history: Sequence[Event]) -> ColorEnum | None:
    return next((event.color for event in reversed(history) if event.color is not None), None)
