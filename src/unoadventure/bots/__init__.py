"""Players: a bot is any callable `(view, rng) -> Move`. The manual is README.md in this folder."""

from unoadventure.bots.hidden_hands import guess_hands
from unoadventure.bots.runner import Bot, advance, play
from unoadventure.bots.simple import first_bot, random_bot
from unoadventure.bots.strong.bot import strong_bot

__all__ = ["Bot", "advance", "first_bot", "guess_hands", "play", "random_bot", "strong_bot"]
