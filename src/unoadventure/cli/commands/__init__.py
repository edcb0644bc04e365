"""Each file here is the command of that name, and is imported only when it is wanted.

It has a one-line `SUMMARY`, `add_arguments(parser)`, and `run(arguments)`, which returns an exit
status or `None` for 0. To refuse its input, a command raises `UnoException`.
"""

import importlib
import pkgutil
from types import ModuleType


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def load(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name}")
