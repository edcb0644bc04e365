"""Bots by name: ours, or a user's own."""

import importlib
import os
import sys

from unoadventure import UnoException
from unoadventure._common.bots import checked_bots
from unoadventure.bots import Bot, first_bot, random_bot, strong_bot

BOTS: dict[str, Bot] = {"random": random_bot, "first": first_bot, "strong": strong_bot}
BOT_HELP = f"{', '.join(BOTS)}, or your own as mymodule:my_bot"


def own_bots_among(names: list[str]) -> list[str]:
    return [name for name in names if name.lower() not in BOTS]


def find_bot(name: str) -> Bot:
    """Return one of our bots, or import the user's. The name must not come from a file."""
    if name.lower() in BOTS:
        return BOTS[name.lower()]
    module, _, function = name.rpartition(":")
    module = module.removeprefix("./").removesuffix(".py")
    if not module or not function:
        raise UnoException(f"unknown bot {name!r}: choose {BOT_HELP}")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        bot: Bot = getattr(importlib.import_module(module), function)
        checked_bots([bot])
    except (Exception, SystemExit) as error:
        raise UnoException(
            f"cannot load the bot {name!r}: {type(error).__name__}: {error}"
        ) from None
    return bot
