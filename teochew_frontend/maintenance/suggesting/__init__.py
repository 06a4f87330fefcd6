"""`suggest`: the decisions that would do a corpus the most good."""

from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse
from operator import attrgetter
from typing import Any, NamedTuple

from teochew_frontend.corpus.learning.corpora import LabelledRows
from teochew_frontend.corpus.manifests import BrokenRow, Clip
from teochew_frontend.corpus.manifests.clips import UNCERTAIN_BELOW, has_given_readings
from teochew_frontend.corpus.manifests.labels import unknown_pieces
from teochew_frontend.corpus.manifests.records import Origin
from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files import FilePath
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language
from teochew_frontend.maintenance.clips import SpokenClips, excerpt, split_options
from teochew_frontend.maintenance.editing import lexicon_lines, one_line
from teochew_frontend.maintenance.problems import Finding
from teochew_frontend.maintenance.suggesting.proposals import Proposal, Proposer
from teochew_frontend.pipeline.render.analysis import Describer, WordKey, analysis_of

DEFAULT_LIMIT = 50


class Doubt(NamedTuple):
    """Unknown text, or a word with a reading that may be wrong."""

    kind: str
    """`unknown` or `uncertain`."""
    word: str
    pengim: str
    occurrences: int
    expected_errors: float
    """In syllables, over the whole corpus. The ranking goes by this."""
    alternatives: str
    """The other readings of its least certain character."""
    line: int
    example: str


class Suggestions(NamedTuple):
    """What `suggest` found. Both lists come best first."""

    doubts: list[Doubt]
    proposals: list[Proposal]
    corpus_rows: int
    labelled_syllables: int
    wrong_before: int
    wrong_after: int
    """The labelled syllables that we still get wrong with all the proposals."""
    skipped: list[Finding]
    notes: list[str]
    """How the corpus was read."""
    inputs: list[str]
    language: Language

    def lines(self, limit: int | None = DEFAULT_LIMIT) -> Iterator[str]:
        """The first doubts as a table. With labels: a user lexicon of every proposal, and that table as comments."""
        doubts = map(one_line, [Doubt._fields, *self.doubts[:limit]])
        if not self.labelled_syllables:
            yield from doubts
            return
        yield from lexicon_lines(Proposal._fields, self.proposals, self.language)
        if self.doubts:
            yield ""
            yield from (f"# {line}" for line in doubts)

    def records(self, limit: int | None = DEFAULT_LIMIT) -> Iterator[dict[str, object]]:
        """Every proposal, then the first doubts, ready for JSON."""
        yield from ({"kind": "proposal", **proposal._asdict()} for proposal in self.proposals)
        yield from (doubt._asdict() for doubt in self.doubts[:limit])


def suggest(corpus: FilePath, *, min_gain: int = 1, **options: Any) -> Suggestions:
    """Rank a corpus's unknown text and uncertain words. If it has labels, propose rows that agree with them.

    A proposal fixes at least `min_gain` syllables more than it breaks. Options are those of `Frontend` and `Corpus`.
    """
    if min_gain < 1:
        raise OptionError(f"min_gain is 1 or more, not {min_gain}")
    own, of_corpus = split_options(options)
    clips = SpokenClips(corpus, Frontend(**own), of_corpus, held=True)
    frontend = clips.corpus.frontend
    labelled, doubts, rows = LabelledRows(clips.corpus), _Doubts(), 0
    # Sandhi merges tones, so a spoken syllable tells its citation tone only if the character is known to have it.
    proposer = Proposer(frontend, min_gain, only_listed=clips.corpus.reader.form.spoken)
    for clip in clips:
        rows += 1
        doubts.add(clip)
        try:
            example = labelled.example(clip)
        except FileError as error:
            clips.leave_out("label", BrokenRow(clip.row.line, error.cause, clip.row.raw))
            continue
        if example:
            decoding = None if has_given_readings(clip) else analysis_of(clip.utterance).decoding
            proposer.add(example, clip.row.line, decoding)
    wrong_before, proposals = proposer.wrong, proposer.propose()
    figures = rows, proposer.labelled, wrong_before, proposer.wrong
    read_as = clips.skipped, clips.corpus.notes(), clips.corpus.inputs, frontend.language
    return Suggestions(doubts.ranked(), proposals, *figures, *read_as)


class _Doubts:
    """Counts the words of one clip after another, and weighs each distinct one at the end."""

    def __init__(self) -> None:
        self._counts: dict[Describer, Counter[WordKey]] = {}
        self._first_seen: dict[WordKey, tuple[int, str]] = {}
        self._found: dict[tuple[str, str], Doubt] = {}

    def add(self, clip: Clip) -> None:
        utterance = clip.utterance
        for text, start, _ in (piece for span in utterance.unknown for piece in unknown_pieces(span)):
            self._count(Doubt("unknown", text, "", 1, 1.0, "", clip.row.line, excerpt(utterance.text, start)))
        is_vouched_for = clip.gaps is not None and not clip.gaps and clip.origin is not Origin.OURS
        if clip.accepted or is_vouched_for:
            return
        keys, describer = [*analysis_of(utterance).word_keys()], clip.frontend.stages.describer
        if describer not in self._counts:
            self._counts[describer] = Counter()
        self._counts[describer].update(keys)
        for key in filterfalse(self._first_seen.__contains__, keys):
            self._first_seen[key] = clip.row.line, utterance.normalized

    def ranked(self) -> list[Doubt]:
        for describer, counts in self._counts.items():
            for key, count in counts.items():
                syllables = describer.cited(key)
                weakest = min(syllables, key=attrgetter("confidence"), default=None)
                if weakest and weakest.confidence < UNCERTAIN_BELOW:
                    word, pengim, (line, text) = key[0], " ".join(s.pengim for s in syllables), self._first_seen[key]
                    errors = count * sum(1 - syllable.confidence for syllable in syllables)
                    others = " ".join([weakest.text, *weakest.candidates[1:]]) if weakest.candidates[1:] else ""
                    example = excerpt(text, text.find(word))
                    self._count(Doubt("uncertain", word, pengim, count, errors, others, line, example))
        doubts = (doubt._replace(expected_errors=round(doubt.expected_errors, 2)) for doubt in self._found.values())
        return sorted(doubts, key=lambda doubt: (-doubt.expected_errors, doubt.line))

    def _count(self, doubt: Doubt) -> None:
        if (first := self._found.setdefault((doubt.word, doubt.pengim), doubt)) is not doubt:
            self._found[doubt.word, doubt.pengim] = first._replace(
                occurrences=first.occurrences + doubt.occurrences,
                expected_errors=first.expected_errors + doubt.expected_errors,
            )
