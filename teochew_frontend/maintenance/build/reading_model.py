"""Fitting the reading model: on a language's own sentences, and on references that cannot be kept in its folder."""

import os
from collections.abc import Iterator
from glob import glob

from teochew_frontend.corpus.learning.examples import Aligner, Example
from teochew_frontend.corpus.learning.fitting import BUNDLED_LABELS, Fit, fit
from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.files import FilePath, read_table
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language
from teochew_frontend.maintenance.build.counts import SENTENCES
from teochew_frontend.pipeline.read.model import ModelRow


def model_rows(language: Language) -> list[ModelRow]:
    """The rows that the language's sentences add to its priors."""
    return fit_on(language, *sorted(glob(SENTENCES, root_dir=language.folder))).rows


def fit_on(language: Language, *tables: FilePath) -> Fit:
    """Fit on tables of `text` and `pengim`, on top of the model that the language has."""
    frontend = Frontend(language=language)
    paths = [os.path.join(language.folder, table) for table in tables]
    return fit(frontend.stages.decoder, [each for path in paths for each in _examples(frontend, path)], BUNDLED_LABELS)


def _examples(frontend: Frontend, path: str) -> Iterator[Example]:
    aligner = Aligner(frontend)
    for line, row in read_table(path, ("text", "pengim"), ()):
        try:
            yield aligner.example(row["text"], row["pengim"].replace("-", " ").split())
        except TeochewError as error:
            raise FileError(str(error), path, line) from None
