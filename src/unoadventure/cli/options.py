"""Options that several commands share: rules and bots."""

import argparse
import importlib
import inspect
import os
import sys
from dataclasses import fields, replace
from typing import Any

from unoadventure import UnoException
from unoadventure._common.checks import quoted
from unoadventure._common.text import as_identifier
from unoadventure.bots import Bot, first_bot, random_bot, strong_bot
from unoadventure.cli.numbers import integer_in
from unoadventure.engine import Rules

OWN_RULES = "mymodule:my_rules"

_DEFAULTS = {field.name: getattr(Rules(), field.name) for field in fields(Rules)}
_FLAGS = {"true": True, "yes": True, "on": True, "1": True}
_FLAGS |= {"false": False, "no": False, "off": False, "0": False}


def add_rule_options(parser: argparse.ArgumentParser, default: str | None) -> None:
    presets = f"{', '.join(Rules.preset_names())} (default: {default}), or " if default else ""
    parser.add_argument("--rules", metavar="RULES", help=f"{presets}your own, as {OWN_RULES}")
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"change one rule, as in stacking=true; repeatable ({', '.join(_DEFAULTS)})",
    )
    parser.set_defaults(default_preset=default)


def has_own_rules(arguments: argparse.Namespace) -> bool:
    return ":" in (arguments.rules or "")


def rules_from(arguments: argparse.Namespace) -> Rules:
    if has_own_rules(arguments):
        rules = _imported(arguments.rules, "rules")
        if not isinstance(rules, Rules):
            raise UnoException(
                f"{arguments.rules!r} is a {type(rules).__name__}, and --rules needs a Rules"
            )
    else:
        preset = arguments.default_preset if arguments.rules is None else arguments.rules
        try:
            rules = Rules.preset(preset)
        except UnoException as error:
            raise UnoException(f"{error} or {OWN_RULES}") from None
    return replace(rules, **dict(map(_read_rule, arguments.rule)))


def rules_of_a_saved_game(arguments: argparse.Namespace) -> Rules | None:
    """A record has its rules, but for the code of a user's own cards."""
    if has_own_rules(arguments):
        return rules_from(arguments)
    if arguments.rules is not None or arguments.rule:
        raise UnoException(
            f"a saved game keeps its rules: drop --rules and --rule, or give --rules {OWN_RULES}"
            " if it has cards of your own"
        )
    return None


def own_rule_options(arguments: argparse.Namespace) -> list[str]:
    """Return the options that a game saved under these rules needs to open again."""
    if not has_own_rules(arguments):
        return []
    return ["--rules", arguments.rules, *(f"--rule={change}" for change in arguments.rule)]


def _read_rule(text: str) -> tuple[str, Any]:
    """Convert the value if it can be, and leave any refusal to `Rules`."""
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise UnoException(f"--rule {quoted(text)} needs a value, as in --rule stacking=true")
    name = as_identifier(name)
    if name not in _DEFAULTS:
        raise UnoException(f"unknown rule {quoted(name)}: choose from {', '.join(_DEFAULTS)}")
    default = _DEFAULTS[name]
    if isinstance(default, bool):
        return name, _FLAGS.get(value, value)
    if isinstance(default, int) and (number := integer_in(value)) is not None:
        return name, number
    return name, as_identifier(value) if isinstance(default, str) else value


BOTS: dict[str, Bot] = {"random": random_bot, "first": first_bot, "strong": strong_bot}
BOT_HELP = f"{', '.join(BOTS)}, or your own as mymodule:my_bot"


def own_bots_among(names: list[str]) -> list[str]:
    return [name for name in names if name.lower() not in BOTS]


def find_bot(name: str) -> Bot:
    """Return one of our bots, or import the user's. The name must not come from a file."""
    if name.lower() in BOTS:
        return BOTS[name.lower()]
    if ":" not in name:
        raise UnoException(f"unknown bot {name!r}: choose {BOT_HELP}")
    bot: Bot = _imported(name, "bot")
    if not _takes_two_arguments(bot):
        raise UnoException(f"{name!r} is not a bot: a bot is a callable (view, rng) -> Move")
    return bot


def _takes_two_arguments(function: Any) -> bool:
    try:
        inspect.signature(function).bind("view", "rng")
    except TypeError:
        return False
    except ValueError:  # Compiled code may have no signature to look at.
        pass
    return not isinstance(function, type)


def _imported(name: str, what: str) -> Any:
    """Return the thing that "mymodule:my_thing" names. The module may be in the current folder."""
    module, _, attribute = name.rpartition(":")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        module = module.removeprefix("./").removeprefix(".\\").removesuffix(".py")
        return getattr(importlib.import_module(module), attribute)
    except (Exception, SystemExit) as error:
        raise UnoException(
            f"cannot load the {what} {name!r}: {type(error).__name__}: {error}"
        ) from None
