"""Options that several commands share: rules and bots."""

import argparse
import importlib
import os
import sys
from collections.abc import Callable
from typing import Any

from unoadventure import UnoException
from unoadventure._common.callables import checked_bots
from unoadventure.bots import Bot, first_bot, random_bot, strong_bot
from unoadventure.engine import Rules
from unoadventure.engine.rules import CLASSIC, PRESETS, options_of

BOTS: dict[str, Bot] = {"random": random_bot, "first": first_bot, "strong": strong_bot}
BOT_HELP = f"{', '.join(BOTS)}, or your own as mymodule:my_bot"

_FLAGS = {"true": True, "yes": True, "on": True, "1": True}
_FLAGS |= {"false": False, "no": False, "off": False, "0": False}


def add_rule_options(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--rules", metavar="PRESET", help=f"{', '.join(PRESETS)} (default: {default})"
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"change one rule, as in stacking=true; repeatable ({', '.join(options_of(CLASSIC))})",
    )
    parser.set_defaults(default_preset=default)


def rules_from(arguments: argparse.Namespace) -> Rules:
    changes = dict(map(_read_rule, arguments.rule))
    Rules(**changes)  # Refuses an unknown rule, even one called "name".
    preset = arguments.default_preset if arguments.rules is None else arguments.rules
    return Rules.preset(preset.lower(), **changes)


def _read_rule(text: str) -> tuple[str, Any]:
    """Convert the value if it can be, and leave any refusal to `Rules`."""
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise UnoException(f"--rule {text!r} needs a value, as in --rule stacking=true")
    name = name.replace("-", "_")
    default = options_of(CLASSIC).get(name)
    if isinstance(default, bool):
        return name, _FLAGS.get(value, value)
    if isinstance(default, int) and value.isdecimal() and len(value) < 10:
        return name, int(value)
    return name, value.replace("-", "_") if isinstance(default, str) else value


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


def whole_number(low: int, high: int | None = None) -> Callable[[str], int]:
    """Return an argparse type for a number within bounds."""

    def read(text: str) -> int:
        if not text.isdecimal() or int(text) < low or (high is not None and int(text) > high):
            bounds = f"of at least {low}" if high is None else f"from {low} to {high}"
            raise argparse.ArgumentTypeError(f"needs a whole number {bounds}, not {text!r}")
        return int(text)

    return read
