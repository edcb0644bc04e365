"""Imports go one way, and a plain install needs nothing but Python."""

import ast
import sys

import pytest

from tests.support import PACKAGE, run_python

MAY_IMPORT = {
    "port": set(),
    "checker": {"port"},
    "engine": {"port"},
    "bots": {"engine", "port"},
    "simulation": {"bots", "engine", "port"},
    "rl": {"bots", "engine", "port", "gymnasium", "numpy", "pettingzoo"},
    "tabletop": set(),
    "cli": {"checker", "simulation", "bots", "engine", "port", "tabletop", "rich"},
    "__main__": {"cli"},
}


def layer_of(module):
    top, *inner = module.split(".")
    if top != "unoadventure":
        return top
    return inner[0] if inner and inner[0] in MAY_IMPORT else "port"


def layers_imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (layer_of(alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (layer_of(f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_go_one_way(layer):
    allowed = MAY_IMPORT[layer] | {layer} | sys.stdlib_module_names
    for path in PACKAGE.rglob("*.py"):
        if layer_of(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)) == layer:
            assert set(layers_imported_by(path)) - allowed == set(), path


def test_importing_the_package_loads_the_port_alone():
    loaded = run_python("import sys, unoadventure; print(*sys.modules)").stdout.split()
    assert {layer_of(module) for module in loaded if module.startswith("unoadventure")} == {"port"}
