"""Character and syllable error rates between a reference manifest and a recognizer's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from rapidfuzz.distance import Levenshtein

from teochew_frontend.corpus.limits import check_length
from teochew_frontend.corpus.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.spellings import unify_spellings
from teochew_frontend.corpus.transcripts import (
    Transcript,
    as_spoken,
    check_notation,
    cut,
    is_romanized,
    join_by_id,
    plain,
    syllables_in,
)
from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.files import FilePath
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import load_language
from teochew_frontend.language.orthography import Orthographies
from teochew_frontend.lexicon.script import fold
from teochew_frontend.memo import Memo
from teochew_frontend.phonology.schemes import DIGITS

if TYPE_CHECKING:
    from typing_extensions import Unpack

MISSING_POLICIES = ("skip", "delete")
DEFAULT_TOP = 10

_NOTHING = Transcript(0, "", "", "", "")
_simplified = Memo[int, str](
    lambda code: load_language().part(Orthographies).in_script(chr(code), (), traditional=False)
)


@dataclass
class Errors:
    """The edits that turn references into hypotheses, in one unit."""

    length: int = 0
    """How many units the references have."""
    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each reference unit became each other one. A deletion or an insertion has an empty side."""

    @property
    def rate(self) -> float | None:
        """Edits for each reference unit, or None if there is no such unit."""
        return (self.substitutions + self.deletions + self.insertions) / self.length if self.length else None

    def add(self, reference: Sequence[str], hypothesis: Sequence[str]) -> None:
        """Count the fewest edits between the units of one clip."""
        self.length += len(reference)
        for edit in Levenshtein.editops(reference, hypothesis):
            kind = edit.tag
            self.substitutions += kind == "replace"
            self.deletions += kind == "delete"
            self.insertions += kind == "insert"
            said = "" if kind == "insert" else reference[edit.src_pos]
            self.confusions[said, "" if kind == "delete" else hypothesis[edit.dest_pos]] += 1

    def to_dict(self, top: int) -> dict[str, Any]:
        confusions = [
            {"reference": reference, "hypothesis": hypothesis, "count": count}
            for (reference, hypothesis), count in self.confusions.most_common(top)
        ]
        return {"rate": self.rate, **vars(self), "confusions": confusions}


@dataclass
class OwnReadings:
    """A manifest's column of readings, and how many clips took their syllables from it and not from their text."""

    column: str | None = None
    clips: int = 0


@dataclass
class Score:
    """Error rates over the clips that were scored, and the ids that only one manifest has."""

    scored: int = 0
    characters: Errors = field(default_factory=Errors)
    """A clip with a transcript in Peng'im counts for syllables only."""
    syllables: Errors = field(default_factory=Errors)
    reference_readings: OwnReadings = field(default_factory=OwnReadings)
    hypothesis_readings: OwnReadings = field(default_factory=OwnReadings)
    missing: list[str] = field(default_factory=list)
    """Ids that only the reference has."""
    extra: list[str] = field(default_factory=list)
    """Ids that only the hypothesis has."""

    def to_dict(self, top: int = DEFAULT_TOP) -> dict[str, Any]:
        """Plain values, ready for JSON, with the `top` confusions."""
        return vars(self) | {
            "characters": self.characters.to_dict(top),
            "syllables": self.syllables.to_dict(top),
            "reference_readings": asdict(self.reference_readings),
            "hypothesis_readings": asdict(self.hypothesis_readings),
        }


def score_manifests(
    reference: FilePath,
    hypothesis: FilePath,
    frontend: Frontend | None = None,
    *,
    ignore_script: bool = False,
    ignore_variants: bool = False,
    ignore_tones: bool = False,
    missing: str = "skip",
    hypothesis_column: str | int | None = None,
    **options: Unpack[ManifestOptions],
) -> Score:
    """Score the clips of two manifests, joined by id. The options are those of `tcfe corpus score`."""
    check_option("missing", missing, MISSING_POLICIES)
    theirs = options.copy()
    theirs.update({"text_column": hypothesis_column or options.get("text_column"), "reading_column": None})
    manifests = Manifest(reference, **options), Manifest(hypothesis, **theirs)
    references, hypotheses = tables = join_by_id(manifests)
    for manifest, table in zip(manifests, tables, strict=True):
        check_notation(manifest.name, manifest.columns.text, [row.text for row in table.values()])
    if hypothesis_column:  # the file's readings are those of its usual text, which may be the reference
        hypotheses = {id_: row._replace(reading="") for id_, row in hypotheses.items()}
    frontend = (frontend or Frontend()).with_options(style="pengim", errors="keep", superscript=False)
    scorer = _Scorer(frontend, ignore_script, ignore_variants, ignore_tones)
    score = Score(extra=[id_ for id_ in hypotheses if id_ not in references])
    for id_, said in references.items():
        if id_ not in hypotheses:
            score.missing.append(id_)
            if missing == "skip":
                continue
        pair = said, hypotheses.get(id_, _NOTHING)
        try:
            scorer.add(score, *pair)
        except TeochewError as error:
            places = (f"{manifest.name}:{row.line}" for manifest, row in zip(manifests, pair, strict=True) if row.line)
            raise FileError(f"{' and '.join(places)}: {error}") from None
    for manifest, table, own in zip(
        manifests, tables, (score.reference_readings, score.hypothesis_readings), strict=True
    ):
        if own.clips:
            own.column = manifest.columns.reading
            check_notation(manifest.name, own.column, [row.reading for row in table.values()])
    return score


@dataclass(frozen=True)
class _Scorer:
    frontend: Frontend
    ignore_script: bool
    ignore_variants: bool
    ignore_tones: bool

    def add(self, score: Score, reference: Transcript, hypothesis: Transcript) -> None:
        texts = [reference.text, hypothesis.text]
        for text in texts:
            check_length(text)
        if self.ignore_variants:
            texts = unify_spellings(texts)
        romanized = [*map(is_romanized, texts)]
        if not any(romanized):
            score.characters.add(*_units(self._characters, *texts))
        # Against characters, the reference's labels would count this front end's slips as the recognizer's.
        said = reference.reading if romanized[1] or hypothesis.reading else ""
        if said or hypothesis.reading:
            score.syllables.add(self._syllables(texts[0], said), self._syllables(texts[1], hypothesis.reading))
        else:
            score.syllables.add(*_units(self._syllables, *texts))
        score.reference_readings.clips += bool(said)
        score.hypothesis_readings.clips += bool(hypothesis.reading)
        score.scored += 1

    def _characters(self, text: str) -> list[str]:
        text = plain(as_spoken(text, self.frontend))
        if self.ignore_variants:
            text = fold(text)
        elif self.ignore_script:
            text = text.translate(_simplified)
        return cut(text)[0]

    def _syllables(self, text: str, reading: str = "") -> list[str]:
        """Text that has no reading, and Peng'im that is no syllable, count as they are written."""
        syllables = syllables_in(reading or (text if is_romanized(text) else self.frontend.g2p(text)), strict=False)
        return [syllable.rstrip(DIGITS) for syllable in syllables] if self.ignore_tones else syllables


def _units(units_of: Callable[[str], list[str]], reference: str, hypothesis: str) -> tuple[list[str], list[str]]:
    """Both sides' units. A good recognizer often has the very text, which is then read once."""
    said = units_of(reference)
    return said, said if hypothesis == reference else units_of(hypothesis)
