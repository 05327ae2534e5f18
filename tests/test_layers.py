"""Imports point one way."""
import ast

import pytest

from tests.helpers import ROOT

LAYERS = ["cli", "report", "study", "scenario", "rules", "engine", "core"]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below_it(layer):
    allowed = set(LAYERS[LAYERS.index(layer) :]) - ({"engine"} if layer == "rules" else set())
    for path in (ROOT / "sim" / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = (
                [node.module]
                if isinstance(node, ast.ImportFrom)
                else [a.name for a in node.names]
                if isinstance(node, ast.Import)
                else []
            )
            for top, *rest in (name.split(".") for name in names):
                assert top != "sim" or (rest[0] in allowed if rest else layer == "cli"), path
                assert top != "matplotlib" or layer == "report", path
                assert top != "click" or layer == "cli", path
