"""Store what a release does, for the tests in this folder to hold it steady.

Each folder in data/ comes from the commit that it is named for. To make one again, install that
commit with the extra `rl` in an environment of its own, and with its Python run here:

    python -m tests.released.freeze COMMIT

Never run it on later code to fix a failing test: the failure is a broken promise.
"""

import importlib
import json
import sys
from pathlib import Path

from tests.released import probes

DATA = Path(__file__).parent / "data"


def frozen(release, name):
    return json.loads((DATA / release.COMMIT / f"{name}.json").read_text(encoding="utf-8"))


def rule_sets(release, names):
    return {name: release.RULES[name] for name in names}


def freeze(release):
    def store(name, entries):
        # One entry to a line, so that a difference is easy to find.
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(entries[key])}" for key in entries)
        (DATA / release.COMMIT / f"{name}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")

    games = {}
    for number, (name, record) in enumerate(release.new_records()):
        life = probes.life_of(record, release.RULES[name], release.standing)
        games[f"{number}, {name}"] = [name, json.loads(record), life]
    store("games", games)
    store("bots", probes.bot_choices(release.RULES))
    store("readings", probes.readings(rule_sets(release, release.TYPED_UNDER), release.WORDS))
    for version in release.ENCODINGS:
        encoded = probes.encodings(rule_sets(release, release.ENCODED_UNDER), version)
        store(f"encoding-v{version}", encoded)
    store("names", {package: probes.public_names(package) for package in release.PACKAGES})
    store("options", {command: probes.options_of(command) for command in release.COMMANDS})
    if hasattr(release, "json_keys"):
        store("keys", release.json_keys())
    if hasattr(release, "contests"):
        store("contests", release.contests())


if __name__ == "__main__":
    freeze(importlib.import_module(f"tests.released.release_{sys.argv[1]}"))
