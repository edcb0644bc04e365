"""What can be told of a part without running it: how it is declared, and under what name."""

import difflib
import re
from collections.abc import Iterator

from unoadventure._common.text import printable
from unoadventure.checker.parts import CLASSES, COLORS, METHODS, letters
from unoadventure.checker.solutions.process import Survey


def faults_of(part: str, survey: Survey) -> Iterator[str]:
    """Yield lines on what is there, but declared otherwise than in the spec."""
    if part in METHODS:
        owner, members = METHODS[part].owner, [METHODS[part].prototype]
    else:
        owner, members = part, list(CLASSES[part].members)
        if (base := CLASSES[part].base) in survey.bases and base not in survey.bases[part]:
            yield f"{part} does not inherit from {base}."
    if part == "ColorEnum" and survey.has_loose_colors:
        yield "There is no ColorEnum: your four colours are global names."
        yield "Put them in `class ColorEnum(enum.IntEnum)`, and write ColorEnum.ColorRed for one."
    for color in COLORS if part == "ColorEnum" and survey.is_csharp else ():
        if color not in survey.members[part]:
            yield f"There is no {color}.{near_miss(color, survey)}"
    for wanted in members:
        found = survey.members[owner].get(_name_in(wanted), [])
        if wanted.startswith("private"):
            found = [each for each in found if each.startswith("public")]
        if found and not any(_keeps(each, wanted) for each in found):
            yield f"The spec  {wanted}"
            yield f"Yours     {printable(found[0])}"


def _name_in(declaration: str) -> str:
    return re.split(r"\(| \{", declaration)[0].split()[-1]


def _keeps(found: str, wanted: str) -> bool:
    if not wanted.endswith((")", "}")):  # What the spec calls an attribute may be a property.
        found = re.sub(r" \{ get;.*", "", found)
    return _as_seen_by_callers(found) == _as_seen_by_callers(wanted)


def _as_seen_by_callers(declaration: str) -> str:
    """Leave out the names of parameters, and a setter that is not public."""
    return re.sub(r" \w+(?=[,)])| (private|protected|internal) (set|init);", "", declaration)


def near_miss(name: str, survey: Survey) -> str:
    """Return a sentence on what may have been meant for this absent name, or nothing."""
    if name in CLASSES:
        written = {each: each for each in survey.bases}
    else:
        written = {it: f"{owner}.{it}" for owner, names in survey.members.items() for it in names}
    demanded = [*CLASSES, *COLORS, *(it.name for it in METHODS.values())]
    demanded += [_name_in(member) for it in CLASSES.values() for member in it.members]
    if name != "UseCapacity":  # Two classes must have that one.
        demanded = [each for each in demanded if each != name]
    # A member comes with its getter and its setter.
    taken = {prefix + letters(each) for each in demanded for prefix in ("", "get", "set")}
    taken.discard("getvalue")  # `Value` has none, so this was meant for GetCardValue.
    free = {
        letters(each): shown
        for each, shown in written.items()
        if each.isidentifier() and letters(each.rpartition("__")[2]) not in taken
    }
    close = difflib.get_close_matches(letters(name), free, n=1, cutoff=0.75)
    return f" Is {printable(free[close[0]])} meant to be it?" if close else ""
