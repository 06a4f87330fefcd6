"""Imports point one way, and plain reading stays light."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import teochew_frontend

PACKAGE = Path(teochew_frontend.__file__).parent
# A module may import from its own package and from the layers above its own in this list.
LAYERS = [
    {"errors", "memo", "results", "version"},
    {"language"},
    {"files"},
    {"phonology"},
    {"options", "symbols"},
    {"pipeline"},
    {"stages"},
    {"preparing", "writing"},
    {"frontend"},
    {"shortcuts"},
    {"__init__"},
    {"corpus"},
    {"maintenance"},
    {"review"},
    {"cli"},
    {"__main__"},
]
LAYER_OF = {part: number for number, parts in enumerate(LAYERS) for part in parts}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "teochew_frontend":
            yield from (name.name if name.name in LAYER_OF else "__init__" for name in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("teochew_frontend."):
            yield node.module.split(".")[1]


def test_imports_point_one_way():
    backwards = []
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        backwards += [(path.name, p) for p in imported_parts(path) if p != own and LAYER_OF[p] >= LAYER_OF[own]]
    assert backwards == []


@pytest.mark.parametrize("text", ["伊人底块", "學習潮州話，2031年買3.5kg"])
def test_plain_reading_loads_no_heavy_library(text):
    script = f"import sys, teochew_frontend; teochew_frontend.g2p({text!a}, sandhi=True); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"jieba", "pypinyin", "opencc", "click", "flask", "charset_normalizer", "teochew_frontend.files"}.isdisjoint(
        loaded
    )
