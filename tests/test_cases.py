"""Faults that users of other front ends reported. The expected values in `cases.tsv` are model-labelled."""

from pathlib import Path

import pytest

import teochew_frontend

ROWS = [line.split("\t") for line in Path(__file__).with_name("cases.tsv").read_text("utf-8").splitlines()[1:]]


@pytest.mark.parametrize(("call", "text", "expected"), ROWS)
def test_case(call, text, expected):
    assert getattr(teochew_frontend, call)(text) == expected
