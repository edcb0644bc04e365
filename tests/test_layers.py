"""Imports go one way, packages use each other as users do, and a plain install needs nothing."""

import ast
import graphlib
import importlib
import sys
from collections import defaultdict

import pytest

from tests.support import PACKAGE, run_python

MAY_IMPORT = {
    "port": set(),
    "_common": {"port"},
    "checker": {"_common", "port"},
    "engine": {"_common", "port"},
    "bots": {"engine", "_common", "port"},
    "simulation": {"bots", "engine", "_common", "port"},
    "rl": {"bots", "engine", "_common", "port", "gymnasium", "numpy", "pettingzoo"},
    "tabletop": set(),
    "cli": {"checker", "simulation", "bots", "engine", "_common", "port", "tabletop", "rich"},
    "__main__": {"cli"},
}
# In the spec a card's power acts on players, and a player holds cards.
THE_SPECS_CIRCLE = ("unoadventure.cards.", "unoadventure.player")
# A view for every step would cost the environments a quarter of their speed.
READS_THE_ENGINES_STATE = "unoadventure.rl.encoding"


def module_at(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


TREES = {module_at(path): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}


def layer_of(module):
    top, *inner = module.split(".")
    if top != "unoadventure":
        return top
    return inner[0] if inner and inner[0] in MAY_IMPORT else "port"


def modules_of(layer):
    return [module for module in TREES if layer_of(module) == layer]


def imports_of(module):
    """Yield each module imported, for types alone too, with the name taken from it, if any."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield (inner, None) if inner in TREES else (node.module, alias.name)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_go_one_way(layer):
    allowed = MAY_IMPORT[layer] | {layer} | sys.stdlib_module_names
    for module in modules_of(layer):
        assert {layer_of(source) for source, _ in imports_of(module)} <= allowed, module


def test_there_is_no_circle_but_the_specs():
    cards, player = THE_SPECS_CIRCLE
    graph = {module: {source for source, _ in imports_of(module)} for module in TREES}
    for module in graph:
        if module.startswith(cards):
            graph[module].discard(player)
    assert set(graphlib.TopologicalSorter(graph).static_order()) >= TREES.keys()


def test_folders_import_each_other_one_way():
    """Seen from outside, a folder counts as one module."""
    graph = defaultdict(set)
    for module in TREES:
        for source, _ in imports_of(module):
            ours, theirs = module.split("."), source.split(".")
            for depth, (our_part, their_part) in enumerate(zip(ours, theirs, strict=False), 1):
                if our_part != their_part:
                    graph[".".join(ours[:depth])].add(".".join(theirs[:depth]))
                    break
    assert "unoadventure.engine.cards" in graph["unoadventure.engine.round"]
    graph["unoadventure.cards"].remove("unoadventure.player")  # The spec's circle.
    graphlib.TopologicalSorter(graph).prepare()  # It raises at a circle.


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_only_exported_names_are_imported_from_another_package(layer):
    for module in set(modules_of(layer)) - {READS_THE_ENGINES_STATE}:
        for source, name in imports_of(module):
            if source in TREES and layer_of(source) not in (layer, "_common"):
                exported = getattr(importlib.import_module(source), "__all__", None)
                assert exported is not None, f"{module} reaches into {source}"
                assert name is None or name in exported, f"{module} takes {name} from {source}"


def private_attributes(layer):
    """Return the private attributes that a package defines, and those that it reads."""
    defined, read = set(), set()
    for node in (node for module in modules_of(layer) for node in ast.walk(TREES[module])):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.id)
        elif isinstance(node, ast.Attribute):
            is_own = isinstance(node.value, ast.Name) and node.value.id in ("self", "cls")
            (defined if is_own and isinstance(node.ctx, ast.Store) else read).add(node.attr)
    return [
        {name for name in names if name.startswith("_") and not name.endswith("__")}
        for names in (defined, read)
    ]


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_no_package_uses_anothers_private_attributes(layer):
    defined, read = private_attributes(layer)
    for other in MAY_IMPORT[layer] & MAY_IMPORT.keys():
        assert (read - defined) & private_attributes(other)[0] == set(), other


@pytest.mark.slow
def test_importing_the_package_loads_the_port_alone():
    loaded = run_python("import sys, unoadventure; print(*sys.modules)").stdout.split()
    assert {layer_of(module) for module in loaded if module.startswith("unoadventure")} == {"port"}
