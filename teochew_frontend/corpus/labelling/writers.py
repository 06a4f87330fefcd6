"""Writing a manifest's rows again with new fields. What a row had is copied as it was written."""

from collections.abc import Mapping, Sequence
from typing import Any

from teochew_frontend.corpus.manifests import Problem, Row, RowError
from teochew_frontend.corpus.manifests.layouts import find_field
from teochew_frontend.corpus.manifests.rows import CUT_TEXT, Columns, Layout, TableLayout, cells_of, field_value
from teochew_frontend.errors import OptionError
from teochew_frontend.files import table_line
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.files.tables import as_text, quote

Values = Sequence[str | float]


class Writer:
    """Spells each row with a value for each of the `added` columns. This base class writes Kaldi's `text`."""

    header: str | None = None
    list_format: str | None = None
    """The format to read the output in, if it has no header."""

    def __init__(self, layout: Layout, added: Sequence[str], replace: bool) -> None:
        self._layout = layout
        self._replace = replace
        self.added = [*map(self._place, added)]
        self.columns = layout.columns
        """The roles of the output's columns."""

    def _place(self, column: str) -> str:
        """The name that a new column has in the output."""
        existing = find_field(column, self._layout.names)
        if existing and not self._replace:
            raise OptionError(
                f"the manifest has a column {existing!r} already: "
                f"replace it with --output-column {existing}, or give another name to keep it"
            )
        return existing or column

    def _changes(self, row: Row, text: str, values: Values) -> dict[str, str | float]:
        edited = {} if text == row.text else {str(self.columns.text): text}
        return {**edited, **dict(zip(self.added, values, strict=True))}

    def spell(self, row: Row, text: str, values: Values) -> str:
        """The row with its text as edited, without a line end. One that cannot take the values raises a `RowError`."""
        return f"{row.id} {values[0]}"


def writer_for(layout: Layout, format: str, added: Sequence[str], replace: bool, *, copy: bool = True) -> Writer:
    """A writer of `format`. With `replace`, a column may be one that the manifest has. Without `copy`, no row is."""
    if format == "jsonl":
        return _JsonWriter(layout, added, replace)
    if copy and format == layout.format and isinstance(layout, TableLayout):
        return _TableWriter(layout, added, replace)
    if layout.format == "jsonl":
        raise OptionError(f"JSON Lines cannot be written as {format} without loss: name the output *.jsonl")
    if format != "kaldi":
        return _NewTableWriter(layout, added, replace, format)
    if len(added) > 1:
        raise OptionError(f"a Kaldi text file has no place for {added[1]}: name the output *.tsv or *.jsonl")
    return Writer(layout, added, replace)


class _TableWriter(Writer):
    def __init__(self, layout: TableLayout, added: Sequence[str], replace: bool) -> None:
        super().__init__(layout, added, replace)
        self._delimiter, self._width = layout.delimiter, len(layout.names)
        self._only_adds = set(layout.names).isdisjoint(self.added)
        names = list(dict.fromkeys([*layout.names, *self.added]))
        if layout.header is None:
            self.list_format, self.added = layout.format, [str(names.index(column) + 1) for column in self.added]
        else:
            cells = dict(zip(layout.names, cells_of(layout.header, layout.delimiter), strict=False))
            self.header = self._joined(layout.header, cells, {name: name for name in names[self._width :]}, True)

    def spell(self, row: Row, text: str, values: Values) -> str:
        return self._joined(row.raw, row.fields, self._changes(row, text, values), self._only_adds and text == row.text)

    def _joined(self, raw: str, cells: Mapping[str, str], changes: Mapping[str, object], only_adds: bool) -> str:
        delimiter = self._delimiter
        if delimiter == "|" and not raw.startswith('"'):
            written = [" ".join(str(cell).splitlines()) for cell in {**cells, **changes}.values()]
            if any("|" in cell for cell in written):
                raise RowError(Problem("column", detail="a pipe list cannot hold |: name the output *.tsv"))
            return "|".join(written)
        new = {name: quote(as_text(str(value)), delimiter) for name, value in changes.items()}
        width = len(cells_of(raw, delimiter)) if '"' in raw else raw.count(delimiter) + 1
        if only_adds and width == self._width:
            return delimiter.join([raw, *new.values()])
        first, *others = ({name: quote(cell, delimiter) for name, cell in cells.items()} | new).values()
        # A pipe list's row is known to have quoting by its first cell.
        return delimiter.join([f'"{first}"' if delimiter == "|" and first[:1] != '"' else first, *others])


class _NewTableWriter(Writer):
    """A table for rows that came in another format. Plain lines get a tab and no header."""

    def __init__(self, layout: Layout, added: Sequence[str], replace: bool, format: str) -> None:
        super().__init__(layout, added, replace)
        self._delimiter = "," if format == "csv" else "\t"
        self._names, self.columns = _renamed(layout)
        if format == "lines":
            self._names, self.columns, self.list_format = ["1"], Columns(text="1"), "tsv"
            self.added = [str(at) for at in range(2, len(added) + 2)]
        else:
            self.header = table_line(dict.fromkeys([*self._names, *self.added]), self._delimiter)

    def spell(self, row: Row, text: str, values: Values) -> str:
        fields = dict(zip(self._names, row.fields.values(), strict=True))
        return table_line((fields | self._changes(row, text, values)).values(), self._delimiter)


class _JsonWriter(Writer):
    def __init__(self, layout: Layout, added: Sequence[str], replace: bool) -> None:
        super().__init__(layout, added, replace)
        self._names, self.columns = _renamed(layout)
        self._all_top_level = not any("." in column for column in self.added)

    def _place(self, column: str) -> str:
        # Lhotse refuses a field of ours anywhere but under `custom`.
        if "." not in column and not (self._replace and column in self._layout.names):
            if self._layout.columns.text == CUT_TEXT:
                column = f"supervisions.0.custom.{column}"
            elif {"recording_id", "start"}.issubset(self._layout.names):
                column = f"custom.{column}"
        return super()._place(column)

    def spell(self, row: Row, text: str, values: Values) -> str:
        changes = self._changes(row, text, values)
        if self._layout.format != "jsonl":
            return json_line(dict(zip(self._names, row.fields.values(), strict=True)) | changes)
        if self._all_top_level and text == row.text and row.fields.keys().isdisjoint(changes):
            return f"{row.raw.rstrip()[:-1]}, {json_line(changes)[1:]}"
        fields = dict(row.fields)
        for column, value in changes.items():
            self._put(fields, column, value)
        return json_line(fields)

    def _put(self, fields: dict[str, Any], column: str, value: object) -> None:
        *path, key = [column] if column in fields else column.split(".")
        holder = fields
        for step in path:
            if isinstance(holder, dict) and holder.get(step) is None:
                holder[step] = {}
            holder = field_value(holder, step)
        if not isinstance(holder, dict):
            raise RowError(Problem("column", detail=f"the row has no object under {'.'.join(path)!r}"))
        if holder.get(key) is not None and not (self._replace or column == self.columns.text):
            detail = f"the row has {column!r} already: replace it with --output-column {column}"
            raise RowError(Problem("column", detail=detail))
        holder[key] = value


def _renamed(layout: Layout) -> tuple[list[str], Columns]:
    """The fields' names and roles, with each position named after its role, so that the column is found again."""
    roles = {column: role for role, column in layout.columns._asdict().items() if role not in layout.names}
    names = {name: roles.get(name, name) if name.isdecimal() else name for name in layout.names}
    return [*names.values()], Columns._make(column and names.get(column, column) for column in layout.columns)
