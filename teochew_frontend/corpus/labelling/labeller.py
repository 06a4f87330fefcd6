"""Labelling the rows of Hugging Face datasets, pandas and Dask, by the rules of `tcfe corpus label`."""

from collections.abc import Mapping
from typing import Any

from teochew_frontend.corpus.manifests import BRACKETS, Row
from teochew_frontend.corpus.manifests.reader import ClipReader
from teochew_frontend.errors import OptionError, check_option
from teochew_frontend.frontend import Frontend


class Labeller:
    """A callable for `datasets.Dataset.map` and Dask, which takes one row or a batch and gives the new columns.

    It pickles as its settings and a hash of the data, so a cache notices an edited lexicon. No value is ever None or a
    list, so the columns' types do not depend on which rows come first.

    >>> Labeller()({"text": "食茶"})
    {'pengim': 'ziah8 dê5', 'pengim_problem': ''}
    """

    def __init__(
        self,
        frontend: Frontend | None = None,
        *,
        text_column: str = "text",
        output_column: str | None = None,
        accent_column: str | None = None,
        confidence: bool = False,
        brackets: str = BRACKETS[0],
    ) -> None:
        check_option("brackets", brackets, BRACKETS)
        self.frontend = frontend or Frontend()
        self.text_column = text_column
        self.output_column = output_column or self.frontend.settings.style
        self.accent_column = accent_column
        self.confidence = confidence
        self._reader = ClipReader(self.frontend, lenient=True, brackets=brackets)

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

    def __call__(self, row: Any) -> Any:
        """The new columns of a mapping. A data frame comes back as a frame, with its own columns and the new ones."""
        for column in filter(None, (self.text_column, self.accent_column)):
            if column not in row:
                raise OptionError(f"there is no column {column!r}: choose from {', '.join(map(str, row.keys()))}")
        texts = _plain(row[self.text_column])
        accents = _plain(row[self.accent_column]) if self.accent_column else None
        if not isinstance(texts, list | tuple):
            return dict(zip(self.schema, self._values(texts, accents), strict=False))
        batch = [*map(self._values, texts, accents or [None] * len(texts))]
        columns = {name: [values[at] for values in batch] for at, name in enumerate(self.schema)}
        return row.assign(**columns) if hasattr(row, "assign") else columns

    def _values(self, text: object, accent: object) -> tuple[str, str, float]:
        if not isinstance(text, str):
            return "", "the text is not a string", 0.0
        clip = self._reader.read(Row(0, "", text, "", "", "", accent if isinstance(accent, str) else "", {}, ""))
        confidence = round(clip.confidence, 3) if self.confidence and not clip.problem else 0.0
        return clip.reading if clip.usable else "", str(clip.problem or ""), confidence


def _plain(value: Any) -> Any:
    """A value of NumPy or pandas as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value
