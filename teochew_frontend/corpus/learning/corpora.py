"""Learning from a user's labelled corpus, and measuring against it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from teochew_frontend.corpus.learning.evaluation import Evaluation, evaluate_examples
from teochew_frontend.corpus.learning.examples import UNLABELLED, Aligner, Example
from teochew_frontend.corpus.learning.fitting import USERS_LABELS, Fit, fit, summed
from teochew_frontend.corpus.manifests import BrokenRow, Clip, Corpus, CorpusOptions
from teochew_frontend.corpus.wording import MOST_NAMED
from teochew_frontend.errors import FileError
from teochew_frontend.files import FilePath, Outputs
from teochew_frontend.frontend import Frontend
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import AS_HEARD
from teochew_frontend.pipeline.read.model import ModelRow
from teochew_frontend.pipeline.read.user_rows import format_line

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_LEARNED_ROWS = 100_000
NEW_READINGS = ("inline", "label-strange")
"""Labelling reports a reading that the lexicon lacks. Here it is what there is to learn."""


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
            elif found:
                self.used += 1
                yield found
            else:
                self.unlabelled += 1
        if not self.used:
            first = f" (line {self.first_faults[0].line}: {self.first_faults[0].reason})" if self.faulty else ""
            cause = "give it a pengim column, name its --reading-column, or write readings inline, as in 行@hang5"
            raise FileError(f"no row has a usable label{first}: {cause}", self.corpus.manifest.path)

    def _example(self, clip: Clip) -> Example | BrokenRow | None:
        if not (clip.usable or getattr(clip.problem, "code", "") in NEW_READINGS):
            return self.corpus.rejected(clip.rejection)
        syllables, form = clip.syllables, self.corpus.reader.form
        vouched = clip.labelled or [False] * len(syllables)
        labels = [
            each.pengim if is_vouched or each.reason in AS_HEARD else UNLABELLED
            for each, is_vouched in zip(syllables, vouched, strict=True)
        ]
        if set(labels) <= {UNLABELLED}:
            return None
        voice = clip.frontend.stages.renderer.voice
        changed = [
            each.role == "sandhi" if is_vouched and voice.can_change(each.pengim) else None
            for each, is_vouched in zip(syllables, vouched, strict=True)
            if form.spoken or form.both
        ]
        try:
            return self._aligners[clip.frontend].example(clip.utterance.text, labels, changed)
        except FileError as error:
            return self.corpus.rejected(BrokenRow(clip.row.line, error.cause, clip.row.raw))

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
