"""Learning from a user's labelled corpus, and measuring against it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import compress, islice
from typing import TYPE_CHECKING

from teochew_frontend.corpus.learning.evaluation import Evaluation, evaluate_examples
from teochew_frontend.corpus.learning.examples import UNLABELLED, Aligner, Example, syllables_by_offset
from teochew_frontend.corpus.learning.fitting import USERS_LABELS, Fit, fit, summed
from teochew_frontend.corpus.manifests import BrokenRow, Clip, Corpus, CorpusOptions
from teochew_frontend.corpus.manifests.clips import has_given_readings
from teochew_frontend.corpus.manifests.reader import ClipReader, LabelForm, agreement
from teochew_frontend.corpus.manifests.rows import Row
from teochew_frontend.corpus.wording import MOST_NAMED
from teochew_frontend.errors import FileError
from teochew_frontend.files import FilePath, Outputs
from teochew_frontend.frontend import Frontend
from teochew_frontend.language.script import is_han
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import AS_HEARD, TYPED
from teochew_frontend.pipeline.read.model import ModelRow
from teochew_frontend.pipeline.read.user_rows import format_line
from teochew_frontend.pipeline.render.analysis import analysis_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_LEARNED_ROWS = 100_000
HARMLESS = ("inline", "label-strange", "unreadable")
"""Labelling reports a reading that the lexicon lacks, which is what there is to learn, and text that has none."""


class LabelledRows:
    """The examples in a corpus: what its labels, inline readings, review and recordings say of each row."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.used = 0
        self.unlabelled = 0
        self.faulty = 0
        self.first_faults: list[BrokenRow] = []
        self._aligners = Memo(Aligner)

    def __iter__(self) -> Iterator[Example]:
        for clip in self.corpus.clips():
            found = self.corpus.rejected(clip) if isinstance(clip, BrokenRow) else self._example(clip)
            if isinstance(found, BrokenRow):
                self.faulty += 1
                self.first_faults += [found] * (self.faulty <= MOST_NAMED)
            elif found and found.readings:
                self.used += 1
                yield found
            else:
                self.unlabelled += 1
        if not self.used:
            first = f" (line {self.first_faults[0].line}: {self.first_faults[0].reason})" if self.faulty else ""
            cause = "give it a pengim column, name its --reading-column, or write readings inline, as in 行@hang5"
            raise FileError(f"no row has a usable label{first}: {cause}", self.corpus.manifest.path)

    def _example(self, clip: Clip) -> Example | BrokenRow | None:
        if not (clip.usable or getattr(clip.problem, "code", "") in HARMLESS):
            return self.corpus.rejected(clip.rejection)
        try:
            return self.example(clip)
        except FileError as error:
            return self.corpus.rejected(BrokenRow(clip.row.line, error.cause, clip.row.raw))

    def example(self, clip: Clip) -> Example | None:
        """None if nothing vouches for any syllable. A label that does not pair off with the text is a `FileError`."""
        form = self.corpus.reader.form
        if self._has_spoken_inline_readings and (row := _with_inline_label(clip)):
            form = LabelForm(spoken=True)
            clip = ClipReader(clip.frontend.with_options(sandhi=True), lenient=True, form=form).read(row)
            if not clip.usable:
                raise FileError(str(clip.problem))
        analysis = analysis_of(clip.utterance)
        has_tones, is_given = form.spoken or form.both, has_given_readings(clip)
        if not is_given and clip.gaps is None:
            return None
        aligner, text = self._aligners[clip.frontend], clip.utterance.text
        if clip.swapped:
            return aligner.aligned(text, analysis.passage, analysis.decoding, clip.swapped)
        if not (is_given or has_tones or clip.gaps or clip.overlaid):
            # The label is our own reading, as most are.
            ours = syllables_by_offset(analysis.decoding)
            return Example(analysis.passage, dict(compress(enumerate(ours), ours)), {})
        syllables = clip.syllables
        vouched = (
            [False] * len(syllables) if clip.gaps is None else [at not in clip.gaps for at in range(len(syllables))]
        )
        labels = [
            each.description.pengim if is_vouched or each.description.reason in AS_HEARD else UNLABELLED
            for each, is_vouched in zip(syllables, vouched, strict=True)
        ]
        if set(labels) <= {UNLABELLED}:
            return None
        voice = clip.frontend.stages.renderer.voice
        changed = [
            each.role == "sandhi" if is_vouched and voice.can_change(each.pengim) else None
            for each, is_vouched in zip(syllables if has_tones else (), vouched, strict=False)
        ]
        for span in reversed(clip.unknown):
            at = sum(each.start < span.start for each in syllables)
            labels[at:at] = gap = [UNLABELLED] * sum(map(is_han, span.text))
            changed[at:at] = [None] * len(gap) * has_tones
        if is_given:
            return aligner.example(text, labels, changed)
        return aligner.aligned(text, analysis.passage, analysis.decoding, labels, changed)

    @cached_property
    def _has_spoken_inline_readings(self) -> bool:
        """As is declared, or else as the first rows agree with ours. Elsewhere, inline readings are as cited."""
        corpus = self.corpus
        if corpus.readings != "auto":
            return corpus.readings == "spoken"
        marked = (row for row in corpus.manifest.sample() if "@" in row.text)
        rows = filter(None, map(_with_inline_label, map(corpus.reader.read, marked)))
        return agreement([*rows], corpus.frontend)[1] > 0

    def evaluate(self) -> Evaluation:
        """How well the front end reads them, with its lexicons and model."""
        stages = self.corpus.frontend.stages
        return evaluate_examples(stages.decoder, self, stages.user_lexicon)

    def learn(self, output: FilePath, force: bool = False) -> Fit:
        """Write the model. It holds the front end's own too, if that has one."""
        stages = self.corpus.frontend.stages
        outputs = Outputs(output, inputs=self.corpus.inputs, force=force)
        examples = list(islice(self, MOST_LEARNED_ROWS + 1))
        if len(examples) > MOST_LEARNED_ROWS:
            raise FileError(f"at most {MOST_LEARNED_ROWS:,} rows are learned at once", self.corpus.manifest.path)
        fitted = fit(stages.decoder, examples, USERS_LABELS)
        with outputs:
            stream = outputs.open(output)
            stream.write(format_line("model", stages.language) + "\n")
            for row in ModelRow._fields, *summed(stages.model_rows + fitted.rows):
                stream.write("\t".join(map(str, row)) + "\n")
        return fitted


def _with_inline_label(clip: Clip) -> Row | None:
    """Its row with its inline readings as a label, if it has no other label and no review."""
    labels = [each.pengim if each.reason == TYPED else UNLABELLED for each in clip.syllables]
    if clip.row.reading or clip.decision or set(labels) <= {UNLABELLED}:
        return None
    return clip.row._replace(text=clip.normalized, reading=" ".join(labels), accent="")


def learn_corpus(
    path: FilePath,
    output: FilePath,
    frontend: Frontend | None = None,
    *,
    force: bool = False,
    **options: Unpack[CorpusOptions],
) -> Fit:
    """Fit a model on a labelled manifest, for `Frontend(model=output)`. The options are those of the command."""
    return LabelledRows(Corpus(path, frontend, **options)).learn(output, force)


def evaluate_corpus(path: FilePath, frontend: Frontend | None = None, **options: Unpack[CorpusOptions]) -> Evaluation:
    """Compare a front end's readings with a manifest's labels. The options are those of the command."""
    return LabelledRows(Corpus(path, frontend, **options)).evaluate()
