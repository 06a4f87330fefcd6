"""Labelling one row. `tcfe corpus label`, Hugging Face datasets and Dask all do it this way."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from teochew_frontend.corpus.doubt import lowest_confidence, problem_with
from teochew_frontend.corpus.limits import check_length
from teochew_frontend.corpus.tags import tag_problem, without_tags
from teochew_frontend.errors import FileError, OptionError, TeochewError
from teochew_frontend.frontend import Frontend


class Label(NamedTuple):
    """A text's reading. One with a `problem` is not fit for training, and has a reading only if part was read."""

    reading: str
    confidence: float
    """That of the least certain syllable, if it was asked for; otherwise, or with a problem, 0."""
    problem: str


def label_text(frontend: Frontend, text: str, confidence: bool) -> Label:
    """Read a text, without its tags. Faulty markup raises a `TeochewError`."""
    text, tags = without_tags(text)
    utterance = frontend.analyze(text) if confidence else None
    reading, unknown = (utterance.reading, utterance.unknown) if utterance else frontend.read(text)
    problem = problem_with(text, reading, unknown)
    if problem or tags:
        return Label(reading if unknown or not problem else "", 0.0, tag_problem(tags) or problem)
    return Label(reading, round(lowest_confidence(utterance.syllables), 3) if utterance else 0.0, "")


class Labeller:
    """A callable for `datasets.Dataset.map` and Dask, which takes one row or a batch and gives the new columns.

    It pickles as its settings and a hash of the data, so a cache notices an edited lexicon. No value is ever None or a
    list, so the columns' types do not depend on which rows come first.

    >>> Labeller()({"text": "伊人底块"})
    {'pengim': 'i1 nang5 di7 go3', 'pengim_problem': ''}
    """

    def __init__(
        self,
        frontend: Frontend | None = None,
        *,
        text_column: str = "text",
        output_column: str | None = None,
        accent_column: str | None = None,
        confidence: bool = False,
    ) -> None:
        self.frontend = frontend or Frontend()
        self.text_column = text_column
        self.output_column = output_column or self.frontend.settings.style
        self.accent_column = accent_column
        self.confidence = confidence

    @property
    def schema(self) -> dict[str, str]:
        """The new columns, and their types as Arrow, datasets and pandas name them."""
        name = self.output_column
        schema = {name: "string", f"{name}_problem": "string"}
        return schema | {f"{name}_confidence": "float64"} if self.confidence else schema

    def features(self, existing: Mapping[str, Any]) -> Any:
        """A dataset's `features` with the new columns, to pass to `map`."""
        import datasets  # type: ignore[import-not-found, import-untyped, unused-ignore]

        return datasets.Features({**existing, **{name: datasets.Value(kind) for name, kind in self.schema.items()}})

    def __call__(self, row: Mapping[str, Any]) -> dict[str, Any]:
        for column in filter(None, (self.text_column, self.accent_column)):
            if column not in row:
                raise OptionError(f"there is no column {column!r}: choose from {', '.join(row)}")
        texts = row[self.text_column]
        accents = row[self.accent_column] if self.accent_column else None
        if not isinstance(texts, list):
            return dict(zip(self.schema, self._values(texts, accents), strict=False))
        batch = [*map(self._values, texts, accents or [None] * len(texts))]
        return {name: [values[at] for values in batch] for at, name in enumerate(self.schema)}

    def _values(self, text: object, accent: object) -> tuple[str, str, float]:
        if not isinstance(text, str):
            return "", "the text is not a string", 0.0
        try:
            check_length(text)
            frontend = (
                self.frontend.with_options(accent=accent) if accent and isinstance(accent, str) else self.frontend
            )
            label = label_text(frontend, text, self.confidence)
        except FileError:
            raise  # no fault of this row
        except TeochewError as error:
            return "", str(error), 0.0
        return label.reading, label.problem, label.confidence
