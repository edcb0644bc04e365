"""`--rules` and `--rule`."""

import argparse
import re
from dataclasses import fields, replace
from typing import Any

from unoadventure import UnoException
from unoadventure._common.checks import quoted
from unoadventure.cli.options.numbers import integer_in
from unoadventure.engine import Rules

_DEFAULTS = {field.name: getattr(Rules(), field.name) for field in fields(Rules)}
_FLAGS = {"true": True, "yes": True, "on": True, "1": True}
_FLAGS |= {"false": False, "no": False, "off": False, "0": False}


def add_rule_options(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--rules", metavar="PRESET", help=f"{', '.join(Rules.preset_names())} (default: {default})"
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"change one rule, as in stacking=true; repeatable ({', '.join(_DEFAULTS)})",
    )
    parser.set_defaults(default_preset=default)


def preset_from(arguments: argparse.Namespace) -> str:
    return _as_a_name(arguments.default_preset if arguments.rules is None else arguments.rules)


def rules_from(arguments: argparse.Namespace) -> Rules:
    return replace(Rules.preset(preset_from(arguments)), **dict(map(_read_rule, arguments.rule)))


def _read_rule(text: str) -> tuple[str, Any]:
    """Convert the value if it can be, and leave any refusal to `Rules`."""
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise UnoException(f"--rule {quoted(text)} needs a value, as in --rule stacking=true")
    name = _as_a_name(name)
    default = _DEFAULTS.get(name)
    if isinstance(default, bool):
        return name, _FLAGS.get(value, value)
    if isinstance(default, int) and (number := integer_in(value)) is not None:
        return name, number
    return name, _as_a_name(value) if isinstance(default, str) else value


def _as_a_name(text: str) -> str:
    """Read "No Mercy" and "no-mercy" as "no_mercy"."""
    return re.sub(r"[ -]", "_", text.strip().lower())
