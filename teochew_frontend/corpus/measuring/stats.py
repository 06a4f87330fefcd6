"""The figures that describe a corpus: its lengths, characters and sounds, and what could not be read with certainty."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, field, fields
from functools import partial
from itertools import accumulate, islice
from math import isfinite, nan
from typing import TYPE_CHECKING, Any

from teochew_frontend.corpus.manifests import (
    UNCERTAIN_BELOW,
    BrokenRow,
    Clip,
    Corpus,
    CorpusOptions,
    Manifest,
    RowError,
    unknown_pieces,
)
from teochew_frontend.corpus.measuring.coverage import Coverage, coverage, sounds_of
from teochew_frontend.corpus.measuring.transcripts import standardizer
from teochew_frontend.errors import OptionError
from teochew_frontend.files import FilePath
from teochew_frontend.files.lines import OnRead
from teochew_frontend.frontend import Frontend
from teochew_frontend.language.script import is_han
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.render.analysis import analysis_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

RARE_BELOW = 10
DEFAULT_TOP = 20

_COUNTED_PROBLEMS = ("unreadable", "silent", "empty", "inline", "label-strange")
"""Rows with these are measured like any other."""
_IS_HAN = Memo(is_han)
_HAN_ONLY = Memo[int, int | None](lambda code: code if is_han(chr(code)) else None)


@dataclass(frozen=True)
class Lengths:
    """The lengths of the rows that could be read, in characters."""

    shortest: int
    median: int
    mean: float
    longest: int
    rows: dict[int, int]
    """How many rows have each length."""


@dataclass(frozen=True)
class Characters:
    """The Han characters, as written but with numbers spelled out."""

    total: int
    distinct: int
    top_ten_share: float
    rare: int
    """How many distinct ones occur fewer than `RARE_BELOW` times."""
    once: int
    supplementary: int
    """How many distinct ones lie outside the Basic Multilingual Plane, where fonts and tokenizers often fail."""
    top: dict[str, int]


@dataclass(frozen=True)
class Remark:
    """Text that needs a look: how often it occurs, the line where it first does, and how it was read."""

    text: str
    count: int
    line: int
    readings: dict[str, int]


@dataclass(frozen=True)
class Variation:
    """A word in its standard spelling: how often it has another, the line where it first does, and each one's count."""

    word: str
    count: int
    line: int
    spellings: dict[str, int]


@dataclass(frozen=True)
class CorpusStats:
    """What `tcfe corpus stats` reports. Lists hold the most frequent entries, in order."""

    manifest: str
    rows: int
    broken_rows: int
    """Rows that no other figure counts."""
    broken: list[Remark]
    """The reasons for them."""
    speakers: int
    hours: float | None
    """The sum of the durations, if every row has one, or a start and an end."""
    lengths: Lengths
    characters: Characters
    syllables: int
    tones: dict[str, int]
    tone_pairs: dict[str, int]
    """How often two citation tones meet with no pause between, as in `"2-5"`."""
    coverage: dict[str, Coverage]
    unknown_rows: int
    unknown: list[Remark]
    uncertain_syllables: int
    """Syllables of polyphones with a confidence under `UNCERTAIN_BELOW`."""
    uncertain: list[Remark]
    spellings: list[Variation]
    """The words that are spelled in several ways."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return asdict(self)


def corpus_stats(
    path: FilePath,
    frontend: Frontend | None = None,
    *,
    top: int = DEFAULT_TOP,
    jobs: int = 1,
    on_read: OnRead | None = None,
    **options: Unpack[CorpusOptions],
) -> CorpusStats:
    """Measure a manifest in one pass, with the `top` entries of each list. The options are those of the command."""
    return measure(Corpus(path, frontend, on_read=on_read, **options), top, jobs)


def measure(corpus: Corpus, top: int = DEFAULT_TOP, jobs: int = 1) -> CorpusStats:
    """`corpus_stats` for a corpus that is open."""
    if top < 0:
        raise OptionError(f"top must be 0 or more, not {top}")
    tally = _Tally()
    with closing(corpus.in_batches(partial(_tally, corpus.manifest), jobs)) as parts:
        for part in parts:
            for row in part.unusable:
                corpus.rejected(row)
            tally.update(part)
    return tally.stats(corpus, top)


@dataclass
class _Findings:
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By text and reading."""
    lines: dict[str, int] = field(default_factory=dict)

    def add(self, text: str, line: int, reading: str = "") -> None:
        self.counts[text, reading] += 1
        self.lines.setdefault(text, line)

    def update(self, later: _Findings) -> None:
        self.counts.update(later.counts)
        for text, line in later.lines.items():
            self.lines.setdefault(text, line)

    def top(self, count: int) -> list[Remark]:
        totals: Counter[str] = Counter(dict.fromkeys(self.lines, 0))
        readings: dict[str, dict[str, int]] = {}
        for (text, reading), times in self.counts.most_common():
            totals[text] += times
            readings.setdefault(text, {}).update({reading: times} if reading else {})
        return [Remark(text, times, self.lines[text], readings[text]) for text, times in totals.most_common(count)]


@dataclass
class _Tally:
    """The counts of a run of rows. Every field but the last adds up by its `update`."""

    broken: _Findings = field(default_factory=_Findings)
    unknown: _Findings = field(default_factory=_Findings)
    uncertain: _Findings = field(default_factory=_Findings)
    respelled: _Findings = field(default_factory=_Findings)
    words: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    characters: Counter[str] = field(default_factory=Counter)
    syllables: Counter[str] = field(default_factory=Counter)
    tone_pairs: Counter[str] = field(default_factory=Counter)
    totals: Counter[str] = field(default_factory=Counter)
    speakers: set[str] = field(default_factory=set)
    accents: set[str] = field(default_factory=set)
    unusable: list[BrokenRow] = field(default_factory=list)

    def update(self, later: _Tally) -> None:
        for each in fields(self)[:-1]:
            getattr(self, each.name).update(getattr(later, each.name))

    def stats(self, corpus: Corpus, top: int) -> CorpusStats:
        broken, seconds = self.broken.counts.total(), self.totals["seconds"]
        tones: Counter[str] = Counter()
        for syllable, count in self.syllables.items():
            tones[syllable[-1]] += count
        in_accents = [corpus.frontend.with_options(accent=accent) for accent in self.accents]
        return CorpusStats(
            manifest=corpus.manifest.name,
            rows=self.lengths.total() + broken,
            broken_rows=broken,
            broken=self.broken.top(top),
            speakers=len(self.speakers - {""}),
            hours=round(seconds / 3600, 4) if self.lengths and isfinite(seconds) else None,
            lengths=_lengths(self.lengths),
            characters=_characters(self.characters, top),
            syllables=self.syllables.total(),
            tones=dict(sorted(tones.items())),
            tone_pairs=dict(sorted(self.tone_pairs.items())),
            coverage=coverage(self.syllables, self.tone_pairs, in_accents or [corpus.frontend]),
            unknown_rows=self.totals["unknown rows"],
            unknown=self.unknown.top(top),
            uncertain_syllables=self.uncertain.counts.total(),
            uncertain=self.uncertain.top(top),
            spellings=[*islice(self._variations(), top)],
        )

    def _variations(self) -> Iterator[Variation]:
        for found in self.respelled.top(len(self.respelled.lines)):
            spellings = Counter(found.readings) + Counter({found.text: self.words[found.text]})
            if len(spellings) > 1:
                yield Variation(found.text, found.count, found.line, dict(spellings.most_common()))


def _tally(manifest: Manifest, clips: Iterable[Clip | BrokenRow]) -> _Tally:
    tally = _Tally()
    texts: list[str] = []
    words: list[str] = []
    syllables: list[str] = []
    pairs: list[str] = []
    for clip in clips:
        if isinstance(clip, BrokenRow) or not clip.usable:
            tally.unusable.append(row := clip if isinstance(clip, BrokenRow) else clip.rejection)
            if isinstance(clip, BrokenRow) or (clip.problem and clip.problem.code not in _COUNTED_PROBLEMS):
                tally.broken.add(str(row.reason), row.line)
                continue
        texts.append(clip.utterance.normalized.translate(_HAN_ONLY))
        words += analysis_of(clip.utterance).written
        own_syllables, own_pairs = sounds_of(clip)
        syllables += own_syllables
        pairs += own_pairs
        _add_doubts(tally, clip)
        _add_spellings(tally, clip)
        tally.speakers.add(clip.row.speaker)
        tally.accents.add(clip.accent)
        tally.totals["seconds"] += _seconds(manifest, clip)  # type: ignore[assignment]
    tally.lengths.update(map(len, texts))
    tally.characters.update("".join(texts))
    tally.words.update({word: count for word, count in Counter(words).items() if _IS_HAN[word]})
    tally.syllables.update(syllables)
    tally.tone_pairs.update(pairs)
    return tally


def _add_doubts(tally: _Tally, clip: Clip) -> None:
    line = clip.row.line
    if clip.unknown:
        tally.totals["unknown rows"] += 1
        for piece in (piece for span in clip.unknown for piece in unknown_pieces(span)):
            tally.unknown.add(piece.text, line)
    for syllable in () if clip.accepted else clip.utterance.uncertain(UNCERTAIN_BELOW):
        tally.uncertain.add(syllable.text, line, syllable.pengim)


def _add_spellings(tally: _Tally, clip: Clip) -> None:
    for change in clip.frontend.language.part(standardizer).changes(clip.normalized):
        tally.respelled.add(change.standard, clip.row.line, change.written)


def _seconds(manifest: Manifest, clip: Clip) -> float:
    """Not a number where the row has no duration, which then spoils the sum."""
    try:
        duration = manifest.times(clip.row).duration
    except RowError:
        return nan
    return nan if duration is None else duration


def quantile(rows: Mapping[int, int], share: float) -> int:
    """The length that this share of the rows does not exceed, given the rows of each length in order."""
    wanted = share * sum(rows.values())
    return next((length for length, seen in zip(rows, accumulate(rows.values()), strict=True) if seen >= wanted), 0)


def _lengths(counts: Counter[int]) -> Lengths:
    rows = dict(sorted(counts.items()))
    mean = sum(length * count for length, count in rows.items()) / (counts.total() or 1)
    return Lengths(min(rows, default=0), quantile(rows, 0.5), round(mean, 2), max(rows, default=0), rows)


def _characters(counts: Counter[str], top: int) -> Characters:
    return Characters(
        total=counts.total(),
        distinct=len(counts),
        top_ten_share=round(sum(count for _, count in counts.most_common(10)) / (counts.total() or 1), 4),
        rare=sum(count < RARE_BELOW for count in counts.values()),
        once=sum(count == 1 for count in counts.values()),
        supplementary=sum(character > "\uffff" for character in counts),
        top=dict(counts.most_common(top)),
    )
