"""The package's imports point one way."""

import ast
import graphlib
import importlib.util
from pathlib import Path

import pairwarp

ROOT = Path(pairwarp.__file__).parent
LAYERS = [  # From the bottom up. A module may import from its own layer and from those below.
    {"_core", "_reference", "_errors", "_options", "_devices", "_job", "_result"},
    {"_columns"},
    {"_formats"},
    {"_keys", "_verifier", "_engine"},
    {"_batcher", "_batches", "_causes", "_dask_text", "_records", "_worker"},
    {"dask", "drand", "ethereum", "evm", "groth16", "gt", "kzg", "reference", "testing"},
    {""},  # pairwarp itself
    {"_cli", "__main__"},
]


def imports():
    """Each module's name, with those of the package's modules that it imports anywhere."""
    packages = {}
    for path in [*ROOT.glob("*.py*"), *ROOT.glob("*/**/*.py")]:
        if path.suffix in (".py", ".pyi"):
            package = ".".join(["pairwarp", *path.parent.relative_to(ROOT).parts])
            packages[f"{package}.{path.stem}".removesuffix(".__init__")] = package, path
    graph = {module: set() for module in packages}
    for module, (package, path) in packages.items():
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.level:
                origin = importlib.util.resolve_name(
                    "." * node.level + (node.module or ""), package
                )
                names = (f"{origin}.{alias.name}" for alias in node.names)
                graph[module] |= {name if name in packages else origin for name in names}
    return graph


def layer(module):
    top = [*module.split("."), ""][1]
    heights = [height for height, names in enumerate(LAYERS) if top in names]
    assert heights, f"{module} needs a place in LAYERS"
    return heights[0]


def test_no_module_imports_from_a_layer_above_it():
    edges = [(module, used) for module, all_used in imports().items() for used in all_used]
    assert ("pairwarp._verifier", "pairwarp._keys") in edges
    assert [(module, used) for module, used in edges if layer(used) > layer(module)] == []


def test_imports_form_no_circle():
    graph = imports()
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(graph)
