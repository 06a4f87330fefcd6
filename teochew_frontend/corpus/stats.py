"""The figures that describe a corpus: its lengths, characters and sounds, and what could not be read with certainty."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from itertools import accumulate
from math import isfinite
from typing import TYPE_CHECKING, Any

from teochew_frontend.corpus.clips import Clip, ClipOptions, Clips
from teochew_frontend.corpus.columns import HAN
from teochew_frontend.corpus.coverage import Coverage, coverage, syllables_of, tone_pairs
from teochew_frontend.corpus.doubt import UNCERTAIN_BELOW, unknown_pieces
from teochew_frontend.corpus.rows import BrokenRow
from teochew_frontend.errors import OptionError
from teochew_frontend.files import FilePath
from teochew_frontend.frontend import Frontend

if TYPE_CHECKING:
    from typing_extensions import Unpack

RARE_BELOW = 10
DEFAULT_TOP = 20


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
class Finding:
    """Text that needs a look: how often it occurs, the line where it first does, and how it was read."""

    text: str
    count: int
    line: int
    readings: dict[str, int]


@dataclass(frozen=True)
class CorpusStats:
    """What `tcfe corpus stats` reports. Lists hold the most frequent entries, in order."""

    manifest: str
    rows: int
    broken_rows: int
    """Rows that no other figure counts."""
    broken: list[Finding]
    """The reasons for them."""
    speakers: int
    hours: float | None
    """The sum of a `duration` field in seconds, if every row has one."""
    lengths: Lengths
    characters: Characters
    syllables: int
    tones: dict[str, int]
    tone_pairs: dict[str, int]
    """How often two citation tones meet with no pause between, as in `"2-5"`."""
    coverage: dict[str, Coverage]
    unknown_rows: int
    unknown: list[Finding]
    uncertain_syllables: int
    """Syllables of polyphones with a confidence under `UNCERTAIN_BELOW`."""
    uncertain: list[Finding]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return asdict(self)


def corpus_stats(
    path: FilePath,
    frontend: Frontend | None = None,
    *,
    top: int = DEFAULT_TOP,
    on_read: Callable[[int], object] | None = None,
    **options: Unpack[ClipOptions],
) -> CorpusStats:
    """Measure a manifest in one pass, with the `top` entries of each list. The options are those of the command."""
    if top < 0:
        raise OptionError(f"top must be 0 or more, not {top}")
    clips = Clips(path, frontend, on_read, **options)
    tally = _Tally()
    for clip in clips:
        if isinstance(clip, BrokenRow):
            tally.broken.add(clip.reason, clip.line)
        else:
            tally.add(clip)
    return tally.stats(clips, top)


class _Findings:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._lines: dict[str, int] = {}
        self._readings: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, text: str, line: int, reading: str = "") -> None:
        self.counts[text] += 1
        self._lines.setdefault(text, line)
        if reading:
            self._readings[text][reading] += 1

    def top(self, count: int) -> list[Finding]:
        return [
            Finding(text, times, self._lines[text], dict(self._readings[text].most_common()))
            for text, times in self.counts.most_common(count)
        ]


class _Tally:
    def __init__(self) -> None:
        self.broken, self._unknown, self._uncertain = _Findings(), _Findings(), _Findings()
        self._lengths: Counter[int] = Counter()
        self._characters: Counter[str] = Counter()
        self._syllables: Counter[str] = Counter()
        self._tone_pairs: Counter[str] = Counter()
        self._speakers: set[str] = set()
        self._accents: set[str] = set()
        self._seconds = 0.0
        self._unknown_rows = 0

    def add(self, clip: Clip) -> None:
        row = clip.row
        characters = HAN.findall(clip.utterance.normalized)
        self._lengths[len(characters)] += 1
        self._characters.update(characters)
        reading = clip.cited
        self._syllables.update(syllables_of(reading))
        self._tone_pairs.update(tone_pairs(reading))
        self._speakers.add(row.speaker)
        self._accents.add(clip.accent)
        self._seconds += _seconds(row.fields.get("duration"))
        self._unknown_rows += bool(clip.unknown)
        for span in clip.unknown:
            for piece in unknown_pieces(span):
                self._unknown.add(piece.text, row.line)
        for _, _, syllable in clip.utterance.syllables:
            if syllable.confidence < UNCERTAIN_BELOW and len(syllable.candidates) > 1:
                self._uncertain.add(syllable.text, row.line, syllable.pengim)

    def stats(self, clips: Clips, top: int) -> CorpusStats:
        broken = self.broken.counts.total()
        tones: Counter[str] = Counter()
        for syllable, count in self._syllables.items():
            tones[syllable[-1]] += count
        return CorpusStats(
            manifest=clips.manifest.name,
            rows=self._lengths.total() + broken,
            broken_rows=broken,
            broken=self.broken.top(top),
            speakers=len(self._speakers - {""}),
            hours=round(self._seconds / 3600, 4) if self._lengths and isfinite(self._seconds) else None,
            lengths=_lengths(self._lengths),
            characters=_characters(self._characters, top),
            syllables=self._syllables.total(),
            tones=dict(sorted(tones.items())),
            tone_pairs=dict(sorted(self._tone_pairs.items())),
            coverage=coverage(self._syllables, self._tone_pairs, self._accents or [clips.frontend.settings.accent]),
            unknown_rows=self._unknown_rows,
            unknown=self._unknown.top(top),
            uncertain_syllables=self._uncertain.counts.total(),
            uncertain=self._uncertain.top(top),
        )


def _seconds(duration: Any) -> float:
    """Not a number where the row has no duration, which then spoils the sum."""
    try:
        return float(duration)
    except (TypeError, ValueError, OverflowError):
        return float("nan")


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
