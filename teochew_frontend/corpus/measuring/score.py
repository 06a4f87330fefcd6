"""Character and syllable error rates between a reference manifest and a recognizer's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from string import digits
from typing import TYPE_CHECKING, Any, NamedTuple

from rapidfuzz.distance import Editop, Levenshtein

from teochew_frontend.corpus.manifests import Clip, Corpus, CorpusOptions, Row
from teochew_frontend.corpus.manifests.labels import Notation
from teochew_frontend.corpus.manifests.reader import ClipReader, check_length
from teochew_frontend.corpus.manifests.tags import Tags
from teochew_frontend.corpus.measuring.transcripts import BLANK, Numbers, Romanization, cut, join, plain, standardizer
from teochew_frontend.corpus.parallel import batches, ordered_map
from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.files import FilePath
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language
from teochew_frontend.language.orthography import Orthographies
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import STORED

if TYPE_CHECKING:
    from typing_extensions import Unpack

MISSING_POLICIES = ("skip", "delete")
DEFAULT_TOP = 10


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

    def add(self, reference: Sequence[str], hypothesis: Sequence[str]) -> int:
        """Count the fewest edits between the units of one clip, and give their number."""
        self.length += len(reference)
        edits: list[Editop] = [] if reference == hypothesis else [*Levenshtein.editops(reference, hypothesis)]
        for edit in edits:
            kind, said, heard = edit.tag, edit.src_pos, edit.dest_pos
            self.substitutions += kind == "replace"
            self.deletions += kind == "delete"
            self.insertions += kind == "insert"
            self.confusions[
                "" if kind == "insert" else reference[said], "" if kind == "delete" else hypothesis[heard]
            ] += 1
        return len(edits)

    def update(self, other: Errors) -> None:
        for name in "length", "substitutions", "deletions", "insertions":
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.confusions.update(other.confusions)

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


class ClipScore(NamedTuple):
    """One clip's edits and the length of its reference, in both units. Peng'im has no characters."""

    id: str
    character_errors: int
    characters: int
    syllable_errors: int
    syllables: int
    reference: str
    hypothesis: str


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
    clips: list[ClipScore] = field(default_factory=list, repr=False)
    notes: list[str] = field(default_factory=list, repr=False)
    """How the reference was read, if its review changed anything."""

    def update(self, part: Score) -> None:
        self.scored += part.scored
        self.characters.update(part.characters)
        self.syllables.update(part.syllables)
        self.reference_readings.clips += part.reference_readings.clips
        self.hypothesis_readings.clips += part.hypothesis_readings.clips
        self.clips += part.clips

    def to_dict(self, top: int = DEFAULT_TOP) -> dict[str, Any]:
        """Plain values, ready for JSON, with the `top` confusions."""
        return {name: value for name, value in vars(self).items() if name not in ("clips", "notes")} | {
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
    jobs: int = 1,
    **options: Unpack[CorpusOptions],
) -> Score:
    """Score the clips of two manifests, joined by id. The options are those of `tcfe corpus score`."""
    check_option("missing", missing, MISSING_POLICIES)
    frontend = (frontend or Frontend()).with_options(style=STORED, superscript=False)
    options.update({"errors": "keep", "brackets": options.get("brackets") or "silent"})
    ours = Corpus(reference, frontend, **options)
    # The file's own readings are those of its usual text, which may be the reference.
    options.update({"text_column": hypothesis_column or options.get("text_column"), "reading_column": None})
    options.update({"readings": "ignore" if hypothesis_column else "auto", "review": False, "corrections": None})
    corpora = ours, Corpus(hypothesis, frontend, **options)
    references, hypotheses = tables = join([corpus.manifest for corpus in corpora])
    romanization = ours.frontend.language.part(Romanization)
    for corpus, table in zip(corpora, tables, strict=True):
        manifest, form = corpus.manifest, corpus.reader.form
        romanization.check(manifest.path, manifest.columns.text, [row.text for row in table.values()])
        if not ours.frontend.language.part(Notation).is_stored(form.style):
            table.update({name: row._replace(reading="") for name, row in table.items()})
    score = Score(extra=[name for name in hypotheses if name not in references])
    names = corpora[0].manifest.name, corpora[1].manifest.name
    work = _Scorer(ours.reader, names, ignore_script, ignore_variants, ignore_tones)
    pairs = batches(_pairs(ours, references, hypotheses, score, missing), lambda pair: len(pair.text))
    with closing(ordered_map(work, pairs, jobs)) as parts:
        for part in parts:
            score.update(part)
    for corpus, table, own in zip(corpora, tables, (score.reference_readings, score.hypothesis_readings), strict=True):
        if own.clips:
            own.column = corpus.manifest.columns.reading
            romanization.check(corpus.manifest.path, own.column, [row.reading for row in table.values()])
    return score


class _Pair(NamedTuple):
    name: str
    text: str
    """The reference's, as its review leaves it."""
    reference: Row
    hypothesis: Row


def _pairs(
    corpus: Corpus, references: dict[str, Row], hypotheses: dict[str, Row], score: Score, missing: str
) -> Iterator[_Pair]:
    excluded = edited = 0
    for name, row in references.items():
        corpus.reader.apply_decisions(clip := Clip(row, corpus.frontend))
        if clip.decision.excluded is not None:
            excluded += 1
            continue
        edited += clip.text != row.text
        if name not in hypotheses:
            score.missing.append(name)
        if name in hypotheses or missing == "delete":
            yield _Pair(name, clip.text, row, hypotheses.get(name, BLANK))
    if excluded or edited:
        score.notes.append(f"The reference's review excluded {excluded:,} of its rows, and edited {edited:,}.")


def _simplified(language: Language) -> Memo[int, str]:
    in_script = language.part(Orthographies).in_script
    return Memo(lambda code: in_script(chr(code), "", traditional=False))


@dataclass(frozen=True)
class _Scorer:
    reader: ClipReader
    files: tuple[str, str]
    ignore_script: bool
    ignore_variants: bool
    ignore_tones: bool

    def __call__(self, pairs: list[_Pair]) -> Score:
        score = Score(scored=len(pairs))
        for pair in pairs:
            try:
                self._add(score, pair)
            except TeochewError as error:
                places = zip(self.files, (pair.reference.line, pair.hypothesis.line), strict=True)
                raise FileError(f"{' and '.join(f'{file}:{line}' for file, line in places if line)}: {error}") from None
        return score

    def _add(self, score: Score, pair: _Pair) -> None:
        language, own = self.reader.frontend.language, pair.hypothesis.reading
        romanization, tags = language.part(Romanization), language.part(Tags)
        texts = [tags.spoken(check_length(text), self.reader.brackets) for text in (pair.text, pair.hypothesis.text)]
        romanized = [*map(romanization.is_romanized, texts)]
        # A good recognizer often has the very text, which is then read once.
        said = (texts[0], texts[0]) if romanized[0] else self._read(texts[0], texts[1])
        heard = said if texts[0] == texts[1] else (texts[1], texts[1]) if romanized[1] else self._read(*texts[::-1])
        characters = [[], []] if any(romanized) else [self._characters(said[0]), self._characters(heard[0])]
        readings = [said[1], own or heard[1]]
        # Against characters, the reference's labels would count this front end's slips as the recognizer's.
        if (romanized[1] or own) and not romanized[0]:
            clip = self.reader.read(pair.reference)
            readings[0] = (clip.problem and pair.reference.reading) or clip.reading
            score.reference_readings.clips += bool(pair.reference.reading)
        score.hypothesis_readings.clips += bool(own)
        syllables = [*map(romanization.syllables, readings)]
        if self.ignore_tones:
            syllables = [[syllable.rstrip(digits) for syllable in side] for side in syllables]
        in_characters = score.characters.add(*characters), len(characters[0])
        in_syllables = score.syllables.add(*syllables), len(syllables[0])
        score.clips.append(ClipScore(pair.name, *in_characters, *in_syllables, pair.text, pair.hypothesis.text))

    def _read(self, text: str, other: str) -> tuple[str, str]:
        """A text as it is said, with its numbers as the other side says them, and its reading."""
        frontend = self.reader.frontend
        passage, decoding = frontend.decode(text)
        spelled = frontend.language.part(Numbers).as_said(text, passage.text, [other])
        return spelled, frontend.stages.renderer.render(decoding) if spelled == passage.text else frontend.g2p(spelled)

    def _characters(self, text: str) -> list[str]:
        language = self.reader.frontend.language
        text = plain(text)
        if self.ignore_variants:
            text = language.part(Script).fold(language.part(standardizer).unified(text))
        elif self.ignore_script:
            text = text.translate(language.part(_simplified))
        return cut(text.translate(language.part(Numbers).same_sound))[0]
