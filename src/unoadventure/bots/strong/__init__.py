"""`strong_bot`, and all that it alone needs."""

from unoadventure.bots.strong.bot import strong_bot

__all__ = ["strong_bot"]
