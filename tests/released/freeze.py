"""Store what a release does, for the tests in this folder to hold it steady.

The files in data/ come from commit 657f5f4. To make them again, install that commit with the extra
`rl` in an environment of its own, and run `python -m tests.released.freeze` here with its Python.
Never run it on later code to mend a failing test: the failure is a broken promise.
"""

import base64
import json
import pickle
from pathlib import Path

from tests.released import probes
from unoadventure.engine import Event, Move, Outcome

DATA = Path(__file__).parent / "data" / "657f5f4"

VALUES = {
    **probes.RULES,
    "move": Move(kind="play", card="R7", target=2, uno=True),
    "event": Event(kind="penalty", seat=1, count=2),
    "outcome": Outcome(winner=1, hand_points=(7, 0, 20), score=27),
}


def frozen(name):
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def store(name, entries):
    """One entry to a line, so that a difference is easy to find."""
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (DATA / f"{name}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def main():
    games = {
        f"{number}, {name}": [name, json.loads(record), probes.life_of(record, probes.RULES[name])]
        for number, (name, record) in enumerate(probes.new_records())
    }
    store("games", games)
    store("bots", probes.bot_choices())
    store("readings", probes.readings())
    store("encodings", probes.encodings())
    store("names", {package: probes.public_names(package) for package in probes.PACKAGES})
    store("options", {command: probes.options_of(command) for command in probes.COMMANDS})
    pickles = {name: base64.b64encode(pickle.dumps(value)) for name, value in VALUES.items()}
    store("pickles", {name: data.decode() for name, data in pickles.items()})


if __name__ == "__main__":
    main()
