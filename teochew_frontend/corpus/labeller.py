"""Labelling one row. `tcfe corpus label`, Hugging Face datasets and Dask all do it this way."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from teochew_frontend.errors import FileError, OptionError, TeochewError
from teochew_frontend.frontend import Frontend
from teochew_frontend.lexicon.punctuation import PAUSES

MOST_TEXT_CHARACTERS = 100_000

_MOST_SPANS_NAMED = 5
_NOT_SPEECH = " " + "".join(PAUSES)


class Label(NamedTuple):
    """A text's reading. One with a `problem` is not fit for training, and has a reading only if part was read."""

    reading: str
    confidence: float
    """That of the least certain syllable, if it was asked for; otherwise, or with a problem, 0."""
    problem: str


def label_text(frontend: Frontend, text: str, accent: str = "", confidence: bool = False) -> Label:
    """Read a text, in `accent` if one is given. Bad input gives a label with a problem, and raises nothing."""
    if len(text) > MOST_TEXT_CHARACTERS:
        return Label("", 0.0, f"the text is longer than {MOST_TEXT_CHARACTERS:,} characters")
    try:
        if accent:
            frontend = frontend.with_options(accent=accent)
        utterance = frontend.analyze(text) if confidence else None
        reading, unknown = (utterance.reading, utterance.unknown) if utterance else frontend.read(text)
    except FileError:
        raise  # no fault of this row
    except TeochewError as error:
        return Label("", 0.0, str(error))
    if unknown:
        spans = list(dict.fromkeys(repr(span.text) for span in unknown))
        more = " and more" if len(spans) > _MOST_SPANS_NAMED else ""
        return Label(reading, 0.0, f"no reading for {', '.join(spans[:_MOST_SPANS_NAMED])}{more}")
    if not reading.strip(_NOT_SPEECH):
        return Label("", 0.0, "the text has nothing to read" if text else "the text is empty")
    lowest = min(syllable.confidence for syllable in utterance.syllables) if utterance else 0.0
    return Label(reading, round(lowest, 3), "")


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
        label = label_text(self.frontend, text, accent if isinstance(accent, str) else "", self.confidence)
        return label.reading, label.problem, label.confidence
