"""PettingZoo and Gymnasium environments. The manual is README.md in this folder."""

from importlib.util import find_spec

if not all(map(find_spec, ("gymnasium", "numpy", "pettingzoo"))):
    raise ModuleNotFoundError(
        "unoadventure.rl needs the extra 'rl': in the checkout, run pip install \".[rl]\""
    )

from unoadventure.rl.encoding import observe
from unoadventure.rl.multi_agent import UnoEnv, env
from unoadventure.rl.policy_bot import as_bot
from unoadventure.rl.single_agent import SingleAgentEnv, single_agent_env

__all__ = ["SingleAgentEnv", "UnoEnv", "as_bot", "env", "observe", "single_agent_env"]
