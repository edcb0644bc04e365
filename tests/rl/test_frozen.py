"""What users have trained on still holds. Never change the files in data/.

Encoding v0 is frozen with the releases, in tests/released.
"""

from tests.support import require

require("numpy", "gymnasium", "pettingzoo")

import json
from pathlib import Path

import pytest

from tests.released.probes import digest
from unoadventure import rl
from unoadventure.engine import Rules

DATA = Path(__file__).with_name("data")
SAMPLES = json.loads((DATA / "encoding-v1.json").read_text(encoding="utf-8"))


def replayed(table, seed, actions):
    """Yield every seat's observation, and the mask, before each action."""
    table.reset(seed=seed)
    for action in actions:
        observations = [table.observe(agent)["observation"].tolist() for agent in table.agents]
        yield observations, table.last()[0]["action_mask"].tolist()
        table.step(action)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["name"])
def test_encoding_v1_is_the_same(sample):
    table = rl.env(sample["players"], Rules.preset(**sample["rules"]), encoding=1)
    steps = list(replayed(table, sample["seed"], sample["actions"]))
    # One observation is stored whole, by its entries that are not 0, to show what has moved.
    shown = steps[sample["step"]][0][sample["seat"]]
    assert {str(entry): value for entry, value in enumerate(shown) if value} == sample["shown"]
    assert digest(steps) == sample["digest"]
    assert (
        digest(table.observation_space("player_0")["observation"].high.tolist()) == sample["high"]
    )
