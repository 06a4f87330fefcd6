import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from teochew_frontend import bundled
from teochew_frontend.cli import tcfe


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in the current folder, which is a new one. In the lines given, ` | ` stands for a tab."""
    monkeypatch.chdir(tmp_path)

    def write(name, *lines, encoding="utf-8"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes("".join(line.replace(" | ", "\t") + "\n" for line in lines).encode(encoding))
        return name

    return write


@pytest.fixture
def run(write):
    return lambda *arguments: CliRunner().invoke(tcfe, ["lexicon", *map(str, arguments)], catch_exceptions=False)


class DataCopy:
    """A copy of the bundled data, with only those inferred words that other tables name, to be quick."""

    def __init__(self, folder):
        self.folder = shutil.copytree(bundled.folder(), folder)
        needed = {word for table in ("rules.tsv", "surnames.tsv") for (word,) in bundled.rows(table, "word")}
        self.edit("inferred_words.tsv", lambda rows: [row for row in rows if row.split("\t")[0] in needed])

    def edit(self, name, change):
        path = self.folder / name
        header, *rows = path.read_text("utf-8").splitlines()
        path.write_bytes("".join(f"{line}\n" for line in [header, *change(rows)]).encode())

    def add(self, name, /, **cells):
        """Put a row in its sorted place. Its other cells are empty, or valid where they cannot be."""
        header = (self.folder / name).read_text("utf-8").partition("\n")[0].split("\t")
        cells = {"source": "model-labelled", "weight": "30", "share": "0", "register": "general"} | cells
        row = "\t".join(cells.get(column, "") for column in header)
        self.edit(name, lambda rows: sorted([*rows, row]))
        return row


@pytest.fixture(scope="session")
def copy_data():
    return DataCopy
