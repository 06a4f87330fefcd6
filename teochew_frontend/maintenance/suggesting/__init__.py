"""`suggest`: the decisions that would do a corpus the most good."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from teochew_frontend import Frontend
from teochew_frontend.errors import OptionError
from teochew_frontend.maintenance.editing import table_line
from teochew_frontend.maintenance.problems import WARNING, Problem
from teochew_frontend.maintenance.sentences import (
    Reading,
    Sentence,
    open_corpus,
    read_sentences,
    reading_of,
)
from teochew_frontend.maintenance.suggesting.candidates import mistakes
from teochew_frontend.maintenance.suggesting.doubts import Doubt, Doubts
from teochew_frontend.maintenance.suggesting.proposals import Proposal, proposal_lines, propose

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from teochew_frontend.corpus import Manifest
    from teochew_frontend.files import FilePath
    from teochew_frontend.options import Options

DEFAULT_LIMIT = 50


class Suggestions(NamedTuple):
    """What `suggest` found. Both lists come best first."""

    doubts: list[Doubt]
    proposals: list[Proposal]
    corpus_rows: int
    labelled_syllables: int
    wrong_before: int
    wrong_after: int
    """The labelled syllables that we still get wrong with all the proposals."""
    skipped: list[Problem]

    def lines(self, limit: int | None = DEFAULT_LIMIT) -> Iterator[str]:
        """The first doubts as a table. With labels: a user lexicon of every proposal, and that table as comments."""
        doubts = map(table_line, [Doubt._fields, *self.doubts[:limit]])
        if not self.labelled_syllables:
            yield from doubts
            return
        yield from proposal_lines(self.proposals)
        if self.doubts:
            yield ""
            yield from (f"# {line}" for line in doubts)

    def records(self, limit: int | None = DEFAULT_LIMIT) -> Iterator[dict[str, object]]:
        """Every proposal, then the first doubts, ready for JSON."""
        yield from ({"kind": "proposal", **proposal._asdict()} for proposal in self.proposals)
        yield from (doubt._asdict() for doubt in self.doubts[:limit])


def suggest(corpus: FilePath | Manifest, *, min_gain: int = 1, **options: Unpack[Options]) -> Suggestions:
    """Rank a corpus's unknown text and uncertain words. If it has labels, propose rows that agree with them.

    A proposal fixes at least `min_gain` syllables more than it breaks. The options are those of `Frontend`.
    """
    if min_gain < 1:
        raise OptionError(f"min_gain is 1 or more, not {min_gain}")
    frontend = Frontend(**options).with_options(errors="keep")
    manifest = open_corpus(corpus, frontend)
    sentences, skipped, spoken_tones, frontend = read_sentences(manifest, frontend)
    if spoken_tones:
        cause = "no row is proposed: the labels have the tones after sandhi, and a lexicon needs citation tones"
        skipped.append(Problem(manifest.name, 0, cause, WARNING))
    doubts = Doubts()
    labelled: list[Sentence] = []
    readings: list[Reading] = []
    for sentence in sentences:
        utterance = sentence.analyzed_by(frontend)
        doubts.add(sentence, utterance)
        if not sentence.label or spoken_tones:
            continue
        reading = reading_of(utterance)
        if len(reading.syllables) == len(sentence.label):
            labelled.append(sentence)
            readings.append(reading)
        else:
            cause = f"the label is left out: it has {len(sentence.label)} syllables, the text {len(reading.syllables)}"
            skipped.append(Problem(manifest.name, sentence.line, cause, WARNING))
    total = sum(sentence.rows * sum(map(bool, sentence.label)) for sentence in labelled)
    wrong_before = _wrong(labelled, readings)
    proposals = propose(frontend, labelled, readings, min_gain)
    rows = sum(sentence.rows for sentence in sentences)
    wrong_after = _wrong(labelled, readings)
    return Suggestions(doubts.ranked(), proposals, rows, total, wrong_before, wrong_after, sorted(skipped))


def _wrong(sentences: Sequence[Sentence], readings: Sequence[Reading]) -> int:
    pairs = zip(sentences, readings, strict=True)
    return sum(sentence.rows * mistakes(sentence.label, reading.syllables) for sentence, reading in pairs)
