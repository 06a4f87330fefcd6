"""Writing a manifest's rows again with new fields. What a row had is copied as it was written."""

from collections.abc import Sequence
from typing import Any

from teochew_frontend.corpus.columns import find_field
from teochew_frontend.corpus.layouts import DelimitedLayout, Layout, nested_value
from teochew_frontend.corpus.rows import Row
from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.files.tables import as_text, quote, split_cells

Values = Sequence[str | float]


class Writer:
    """Spells each row with a value for each of `columns`. This base class writes Kaldi's `text`."""

    header: str | None = None

    def __init__(self, layout: Layout, columns: Sequence[str], replace: bool) -> None:
        self._layout = layout
        self._replace = replace
        self.columns = [self._place(column) for column in columns]

    def _place(self, column: str) -> str:
        """The name that a new column has in the output."""
        existing = find_field(column, self._layout.names)
        if existing and not self._replace:
            raise OptionError(
                f"the manifest has a column {existing!r} already: "
                f"replace it with --output-column {existing}, or give another name to keep it"
            )
        return existing or column

    def spell(self, row: Row, values: Values) -> str:
        """The row, without a line end. One that cannot take the values raises a `FileError`."""
        return f"{row.id} {values[0]}"


def writer_for(layout: Layout, format: str, columns: Sequence[str], replace: bool) -> Writer:
    """A writer of `format`. With `replace`, a column may be one that the manifest has."""
    if format == "jsonl":
        return _JsonWriter(layout, columns, replace)
    if format == layout.format and isinstance(layout, DelimitedLayout):
        return _DelimitedWriter(layout, columns, replace)
    if layout.format == "jsonl":
        raise OptionError(f"JSON Lines cannot be written as {format} without loss: name the output *.jsonl")
    if format != "kaldi":
        return _NewTableWriter(layout, columns, replace, format)
    if len(columns) > 1:
        raise OptionError("a Kaldi text file has no place for a confidence: name the output *.tsv or *.jsonl")
    return Writer(layout, columns, replace)


class _DelimitedWriter(Writer):
    def __init__(self, layout: DelimitedLayout, columns: Sequence[str], replace: bool) -> None:
        super().__init__(layout, columns, replace)
        self._delimiter = layout.delimiter
        self._width = len(layout.names)
        names = list(dict.fromkeys([*layout.names, *self.columns]))
        self._places = [names.index(column) for column in self.columns]
        self._padding = [""] * (len(names) - self._width)
        if layout.header is None:
            self.columns = [str(place + 1) for place in self._places]
        else:
            self.header = self._joined(layout.header, self.columns)

    def spell(self, row: Row, values: Values) -> str:
        return self._joined(row.raw, values)

    def _joined(self, raw: str, values: Values) -> str:
        delimiter = self._delimiter
        quoting = delimiter != "|" or raw.startswith('"')
        cells = (
            quoting and '"' in raw and [quote(c, delimiter) for c in split_cells(raw, delimiter) or ()]
        ) or raw.split(delimiter)
        cells[self._width :] = self._padding
        for place, value in zip(self._places, values, strict=True):
            cells[place] = quote(as_text(str(value)), delimiter) if quoting else str(value)
        return delimiter.join(cells)


class _NewTableWriter(Writer):
    """A table for rows that came in another format. Plain lines get a tab and no header."""

    def __init__(self, layout: Layout, columns: Sequence[str], replace: bool, format: str) -> None:
        super().__init__(layout, columns, replace)
        self._delimiter = "," if format == "csv" else "\t"
        self._names = _field_names(layout)
        if format != "lines":
            self.header = self._joined([*dict.fromkeys([*self._names, *self.columns])])

    def spell(self, row: Row, values: Values) -> str:
        fields = dict(zip(self._names, row.fields.values(), strict=True))
        return self._joined([*(fields | dict(zip(self.columns, values, strict=True))).values()])

    def _joined(self, cells: Values) -> str:
        return self._delimiter.join(quote(as_text(str(cell)), self._delimiter) for cell in cells)


class _JsonWriter(Writer):
    def __init__(self, layout: Layout, columns: Sequence[str], replace: bool) -> None:
        super().__init__(layout, columns, replace)
        self._names = _field_names(layout)
        self._all_top_level = not any("." in column for column in self.columns)

    def _place(self, column: str) -> str:
        # Lhotse refuses a field of ours anywhere but under `custom`.
        if "." not in column and not (self._replace and column in self._layout.names):
            if self._layout.columns.text == "supervisions.0.text":
                column = f"supervisions.0.custom.{column}"
            elif {"recording_id", "start"}.issubset(self._layout.names):
                column = f"custom.{column}"
        return super()._place(column)

    def spell(self, row: Row, values: Values) -> str:
        added = dict(zip(self.columns, values, strict=True))
        if self._layout.format != "jsonl":
            return json_line(dict(zip(self._names, row.fields.values(), strict=True)) | added)
        if self._all_top_level and row.fields.keys().isdisjoint(added):
            return f"{row.raw.rstrip()[:-1]}, {json_line(added)[1:]}"
        fields = dict(row.fields)
        for column, value in added.items():
            self._put(fields, column, value)
        return json_line(fields)

    def _put(self, fields: dict[str, Any], column: str, value: object) -> None:
        *path, key = column.split(".")
        holder = fields
        for step in path:
            if isinstance(holder, dict) and holder.get(step) is None:
                holder[step] = {}
            holder = nested_value(holder, [step])
        if not isinstance(holder, dict):
            raise FileError(f"the row has no object under {'.'.join(path)!r}")
        if holder.get(key) is not None and not self._replace:
            raise FileError(f"the row has {column!r} already: replace it with --output-column {column}")
        holder[key] = value


def _field_names(layout: Layout) -> list[str]:
    """The fields' names. A position becomes the name of its role, so that the output's columns are found again."""
    roles = {column: role for role, column in layout.columns._asdict().items() if role not in layout.names}
    return [roles.get(name, name) if name.isdecimal() else name for name in layout.names]
