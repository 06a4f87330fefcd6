"""Fitting the reading model: on a language's own sentences, and on references that cannot be kept in its folder."""

from collections.abc import Iterator
from glob import glob
from itertools import islice

from teochew_frontend.corpus.learning.examples import HELD_OUT_SHARE, SENTENCES, Aligner, Example, labels_in
from teochew_frontend.corpus.learning.fitting import BUNDLED_LABELS, fit, fit_confidence, fit_readings, summed, trials
from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.files import read_table
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language
from teochew_frontend.pipeline.read.model import REFERENCE_TABLE, ModelRow

MOST_CALIBRATING_EXAMPLES = 15_000


def model_rows(language: Language) -> list[ModelRow]:
    """The rows that the language's sentences add to its priors.

    They calibrate confidences only if no reference has, since a model's labels agree with us more than people's do.
    """
    frontend = Frontend(language=language)
    decoder, examples = frontend.stages.decoder, _sentences(frontend)
    if language.tables(REFERENCE_TABLE):
        return summed(fit_readings(decoder, examples, BUNDLED_LABELS))
    return fit(decoder, examples, BUNDLED_LABELS).rows


def reference_rows(language: Language, path: str) -> list[ModelRow]:
    """The weights from a table of `text` and `pengim`, and the confidences from it and the sentences together."""
    frontend = Frontend(language=language)
    decoder, reference = frontend.stages.decoder, list(_examples(frontend, path))
    both = reference + _sentences(frontend)
    fifths = round(HELD_OUT_SHARE * MOST_CALIBRATING_EXAMPLES / max(len(both), 1))
    confidences = fit_confidence(islice(trials(decoder, both, BUNDLED_LABELS), max(fifths, 1)))
    return summed(fit_readings(decoder, reference, BUNDLED_LABELS) + confidences)


def _sentences(frontend: Frontend) -> list[Example]:
    tables = sorted(glob(SENTENCES, root_dir=frontend.language.folder))
    return [example for table in tables for example in _examples(frontend, frontend.language.path(table))]


def _examples(frontend: Frontend, path: str) -> Iterator[Example]:
    aligner = Aligner(frontend)
    for line, row in read_table(path, ("text", "pengim"), ()):
        try:
            yield aligner.example(row["text"], labels_in(row["pengim"]))
        except TeochewError as error:
            raise FileError(str(error), path, line) from None
