"""Repair a card class that has failed, so that its slip does not cost the parts that follow."""

import contextlib
import inspect
import re
from typing import Any

from unoadventure.checker.parts import letters

_SPELLINGS = {"value": "(card)?value", "color": "(card)?colou?r", "penalty": "penalty"}
_FIELDS = {"Card": ["value"], "JokerCard": ["value", "penalty"]}


def repair(made: Any) -> Any:
    """Have the class run its own constructor, swallow any error, and force the spec's fields."""
    construct = made.__init__
    fields = _FIELDS.get(made.__name__, ["value", "color"])
    attributes = [_take_over(made, field) for field in fields]

    def construct_and_force(card: object, *arguments: object, **named: object) -> None:
        with contextlib.suppress(Exception, SystemExit):
            construct(card, *arguments, **named)
        values = sorted([*arguments, *named.values()], key=lambda it: not isinstance(it, str))
        if made.__name__ == "JokerCard":
            values.insert(0, f"Joker{values[0]}")
        for names, value in zip(attributes, values, strict=False):
            for name in names:
                with contextlib.suppress(AttributeError):  # The class may have `__slots__`.
                    object.__setattr__(card, name, value)

    made.__init__ = construct_and_force
    return made


def _take_over(made: type, field: str) -> list[str]:
    """Return the attributes in which the class may keep a field, and make its getters read them."""
    members = {name: it for owner in reversed(made.__mro__) for name, it in vars(owner).items()}
    functions = {name: getattr(it, "fget", it) for name, it in members.items()}
    uses = {name: it.__code__.co_names for name, it in functions.items() if inspect.isfunction(it)}
    known = {field, f"_{field}", *members, *(name for names in uses.values() for name in names)}
    spelling = re.compile(f"(get)?{_SPELLINGS[field]}")
    names = [it for it in sorted(known) if spelling.fullmatch(letters(it.rpartition("__")[2]))]
    getters = [name for name in names if name in uses or letters(name).startswith("get")]
    # A getter that uses just one name shows where the field is, whatever that is called.
    names += [uses[name][0] for name in getters if len(uses.get(name, ())) == 1]
    attributes = [name for name in names if name not in uses and name not in getters]

    def read(card: object) -> object:
        return next(getattr(card, name) for name in attributes if hasattr(card, name))

    for name in getters + (["get_card_value"] if field == "value" else []):
        old = members.get(name)
        setattr(made, name, old.getter(read) if isinstance(old, property) else read)
    return attributes
