"""What can be told of a part without running it: how it is declared, and under what name."""

import difflib
import re
from collections.abc import Iterator

from unoadventure._common.text import printable
from unoadventure.checker.parts import CLASSES, METHODS, letters
from unoadventure.checker.solutions.process import Survey


def faults_of(part: str, survey: Survey) -> Iterator[str]:
    """Yield lines on what is there, but declared otherwise than in the spec."""
    if part in METHODS:
        owner, members = METHODS[part].owner, [METHODS[part].prototype]
    else:
        owner, members = part, list(CLASSES[part].members)
        if (base := CLASSES[part].base) in survey.bases and base not in survey.bases[part]:
            yield f"{part} does not inherit from {base}."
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
    known = [*CLASSES, *(it.name for it in METHODS.values())]
    known += [_name_in(member) for it in CLASSES.values() for member in it.members]
    taken = set(map(letters, known)) - {letters(name)}
    owners = {it.owner for it in METHODS.values() if it.name == name}
    spelled = {
        letters(member): f"{owner}.{member}"
        for owner, members in survey.members.items()
        for member in members
        if letters(member) not in taken and (len(owners) < 2 or letters(member) != letters(name))
    }
    if name in CLASSES:
        spelled = {letters(each): each for each in survey.bases if letters(each) not in taken}
    close = difflib.get_close_matches(letters(name), spelled, n=1, cutoff=0.75)
    return f" Is {printable(spelled[close[0]])} meant to be it?" if close else ""
