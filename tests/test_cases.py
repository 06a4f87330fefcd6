"""Faults that users of front ends reported. The expected values in `cases.tsv` are model-labelled."""

from fnmatch import fnmatchcase
from pathlib import Path

import pytest

import teochew_frontend

ROWS = [line.split("\t") for line in Path(__file__).with_name("cases.tsv").read_text("utf-8").splitlines()[1:]]


@pytest.mark.parametrize(("call", "text", "expected"), ROWS)
def test_case(call, text, expected):
    """`|` separates right answers, and `_` is any syllable."""
    name, *register = call.split()
    given = getattr(teochew_frontend, name)(text, **dict(zip(["register"], register, strict=False))).split()
    answers = [answer.replace("_", "*").split() for answer in expected.split("|")]
    assert any(len(given) == len(answer) and all(map(fnmatchcase, given, answer)) for answer in answers), given
