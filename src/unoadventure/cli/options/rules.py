"""`--rules` and `--rule`."""

import argparse
from typing import Any

from unoadventure import UnoException
from unoadventure.engine import Rules
from unoadventure.engine.rules import CLASSIC, PRESETS, options_of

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
