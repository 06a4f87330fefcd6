"""A labelled manifest is read as it was labelled."""

import pytest

from teochew_frontend import Frontend, OptionError
from teochew_frontend.corpus.labelling import label_manifest
from teochew_frontend.maintenance import diff, suggest


@pytest.fixture
def label(write):
    write("speakers.tsv", "speaker | accent", "a | shantou")
    write("mine.tsv", "word | pengim", "潮州 | diê5 siu1")
    write("m.tsv", "speaker | home | text", "a | shantou | 他们比我大", "a | shantou | 潮州小", "b | chaozhou | 潮州小")

    def label(settings, **options):
        label_manifest("m.tsv", "l.tsv", Frontend(**settings), **options)
        return "l.tsv"

    return label


WAYS = [
    ({"source": "mandarin"}, {}),
    ({"accent": "shantou"}, {}),
    ({"style": "phonemes", "accent": "shantou"}, {}),
    ({}, {"speakers": "speakers.tsv"}),
    ({}, {"accent_column": "home"}),
]


@pytest.mark.parametrize(("settings", "options"), [*WAYS, ({"lexicons": "mine.tsv"}, {})])
def test_our_own_labels_give_no_proposal(label, settings, options):
    found = suggest(label(settings, **options))
    assert found.labelled_syllables > 6
    assert (found.wrong_before, found.proposals, found.skipped) == (0, [], [])


@pytest.mark.parametrize(("settings", "options"), WAYS)
def test_diff_judges_by_the_labels_as_they_were_made(label, settings, options):
    changes = diff("bundled", "mine.tsv", label(settings, **options)).sentences
    assert {change.verdict for change in changes} == {"broken"}
    assert sum(change.rows for change in changes) == 2


def test_the_lexicon_of_labelling_can_be_a_side(label):
    assert [change.verdict for change in diff("bundled", "mine.tsv", label({"lexicons": "mine.tsv"})).sentences] == [
        "fixed"
    ]


def test_another_accent_is_refused(label):
    with pytest.raises(OptionError, match="in the accent shantou"):
        suggest(label({"accent": "shantou"}), accent="jieyang")
