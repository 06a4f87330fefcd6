"""Kinds of input that users of front ends have reported. The expected values are model-labelled."""

import csv
import re
import unicodedata
from pathlib import Path

import pytest

from teochew_frontend import g2p, normalize
from teochew_frontend.language import load_language
from teochew_frontend.pipeline.normalize import Normalizer
from teochew_frontend.pipeline.passage import Passage


def rows(name):
    with open(Path(__file__).with_name(name), encoding="utf-8", newline="") as file:
        return [*csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)][1:]


def words_of(text):
    return "".join(character for character in text if not unicodedata.category(character).startswith("P"))


@pytest.mark.parametrize(("call", "text", "answers"), rows("reported.tsv"))
def test_reported_input(call, text, answers):
    """`|` parts the right answers, and `_` is any syllable."""
    if call == "normalize":
        assert words_of(normalize(text)) in map(words_of, answers.split("|"))
    else:
        assert re.fullmatch(answers.replace("_", r"\S+"), g2p(text))


@pytest.mark.parametrize(("kind", "text", "expected", "guessed"), rows("kinds.tsv"))
def test_other_inputs_of_each_kind(kind, text, expected, guessed):
    passage = load_language().part(Normalizer).normalize(Passage(text))
    assert passage.text == expected
    assert any(note.confidence for _, _, note in passage.pins) == (guessed == "yes")
