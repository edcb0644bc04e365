"""The cases of each part: the spec's examples, then seeded ones from small to large.

Cards are written as `str` writes them. Whoever acts is Alice. No case asks what the spec leaves
unsaid about an empty deck or a bad argument.
"""

import functools
import random

from unoadventure.checker.cases import classes, games, methods
from unoadventure.checker.parts import METHODS, Case, Outcome
from unoadventure.checker.reference import port_driver

_MAKERS = classes.MAKERS | methods.MAKERS | {"PlayGame": games.games}


@functools.cache
def cases_of(part: str) -> list[tuple[Case, Outcome]]:
    """Return each case with what the port makes of it."""
    declared = classes.DECLARED.get(part) or {"public": [METHODS[part].name]}
    made = [*_MAKERS[part](random.Random(part)), {"declared": declared}]
    cases = {repr(case): {"part": part, **case} for case in made}
    port = port_driver()
    return [(case, port.perform(case)) for case in cases.values()]
