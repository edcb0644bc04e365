"""What both environments say about a game: its rewards, and its picture."""

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure.engine import Game, Outcome, format_card

RENDER_MODES = ["ansi", "human"]
ILLEGAL_ACTION_REWARD = -1.0
# `reset` deals again if a game ends before an agent is asked anything, but not for ever.
MAX_DEALS = 100


class RenderModeError(UnoException, TypeError):
    """Stable-Baselines3 asks for "rgb_array", and does without it only after a `TypeError`."""


def rewards_for(outcome: Outcome | None, players: int) -> list[float]:
    """Each winner gets 1, and the others share as much as a loss. Without a winner all get 0."""
    if outcome is None or not outcome.winners:
        return [0.0] * players
    loss = len(outcome.winners) / (players - len(outcome.winners))
    return [1.0 if seat in outcome.winners else -loss for seat in range(players)]


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise RenderModeError(
            f"render_mode must be 'ansi', 'human' or None, not {checks.quoted(mode)}"
        )
    return mode


def started(game: Game | None) -> Game:
    if game is None:
        raise UnoException("there is no game yet: call reset() first")
    return game


def render(game: Game | None, mode: str | None) -> str | None:
    """Return or print the table as a spectator sees it, with every hand open."""
    if mode is None:
        return None
    game = started(game)
    lines = [
        f"top {format_card(game.top)}, colour {game.color}, direction {game.direction:+},"
        f" pending draw {game.pending_draw}",
        *(
            f"{'>' if seat == game.turn else ' '} seat {seat}: {' '.join(map(format_card, hand))}"
            for seat, hand in enumerate(game.hands)
        ),
    ]
    if mode == "ansi":
        return "\n".join(lines)
    print(*lines, sep="\n")
    return None
