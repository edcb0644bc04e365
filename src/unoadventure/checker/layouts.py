"""A Python solution chooses its own containers, and which way round it keeps them."""

from unoadventure.checker.cases import NAMES, port_reply
from unoadventure.checker.parts import Case
from unoadventure.checker.solutions.process import Solution

_SEATED: Case = {"hands": {name: [] for name in NAMES[:4]}, "queue": NAMES[1:4]}
_PILED: Case = {"hands": {"Alice": ["B1", "G2"], "Bob": []}, "pile": ["Y1", "Y2"]}
# Other ways to keep a queue or a pile, and cases that tell whether a solution does so.
_PROBES: list[tuple[list[Case], list[Case]]] = [
    (
        [{"reversed_queue": True}, {"plain_queue": True}],
        [
            _SEATED | {"part": "AddPlayer"},
            _SEATED | {"part": "SkipCard", "card": "RSkip"},
            _SEATED | {"part": "JokerCard.UseCapacity", "card": "Joker0", "deck": ["R1"]},
            _SEATED | {"part": "PickTwoCard", "card": "RPickTwo", "deck": ["R1", "R1", "R1"]},
        ],
    ),
    (
        [{"reversed_pile": True}],
        [
            _PILED | {"part": "UseCard", "held": 0},
            _PILED | {"part": "Play", "queue": ["Bob"], "deck": ["R1"], "color": "ColorYellow"},
        ],
    ),
]


def layout_of(solution: Solution) -> Case:
    """Return the instructions that the driver needs with every case."""
    layout: Case = {}
    if solution.perform({"part": "GameManager"})[0].get("kind") == "stopped":
        layout["usual_containers"] = True  # There is no game to ask for its own.
    for choices, probes in _PROBES:
        if (usual := _fitting(solution, probes, layout)) < len(probes):
            counts = [_fitting(solution, probes, layout | choice) for choice in choices]
            if max(counts) > max(usual, 1):  # One method alone could be a bug.
                layout |= choices[counts.index(max(counts))]
    return layout


def _fitting(solution: Solution, probes: list[Case], layout: Case) -> int:
    return sum(solution.perform(case | layout)[0] == port_reply(case) for case in probes)
