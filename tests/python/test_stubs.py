"""The stubs against the signatures that pybind11 documents, which mypy's stubtest cannot read."""

import ast
import importlib

import pytest
from harness import ROOT


def functions(body, owner):
    """(what the stub declares, what the extension has), in a module or a class."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from functions(node.body, getattr(owner, node.name))
        elif isinstance(node, ast.FunctionDef) and not is_property(node):
            yield node, getattr(owner, node.name)


def is_property(node):
    return any(ast.unparse(decorator) == "property" for decorator in node.decorator_list)


def documented_count(function):
    """How many arguments it takes. Only their types hold brackets, and a type may hold commas."""
    text = function.__doc__.partition("(")[2].partition(") -> ")[0]
    depth = commas = 0
    for character in text:
        depth += (character in "[<(") - (character in "]>)")
        commas += character == "," and depth == 0
    return commas + bool(text)


@pytest.mark.parametrize("name", ["_core", "_reference"])
def test_a_stub_has_every_class_and_the_right_number_of_arguments(name):
    module = importlib.import_module(f"pairwarp.{name}")
    stub = ast.parse((ROOT / "python/pairwarp" / f"{name}.pyi").read_text())
    classes = {node.name for node in stub.body if isinstance(node, ast.ClassDef)}
    assert classes == {key for key, value in vars(module).items() if isinstance(value, type)}
    pairs = list(functions(stub.body, module))
    assert pairs
    for declared, function in pairs:
        count = sum(isinstance(node, ast.arg) for node in ast.walk(declared.args))
        assert count == documented_count(function), function.__doc__
