import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from teochew_frontend.cli import tcfe
from teochew_frontend.language import load_language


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
    """A copy of the bundled Teochew, without the bulk that no test needs."""

    def __init__(self, folder):
        bulk = shutil.ignore_patterns("sentences", "*model.tsv", "shares.tsv", "weights.tsv")
        self.folder = shutil.copytree(load_language().folder, folder, ignore=bulk)
        tables = ("source/rules.tsv", "source/surnames.tsv")
        needed = {"潮州", "食茶", *(word for table in tables for (word,) in load_language().rows(table, "word"))}
        for name in "source/words.tsv", "generated/inferred_words.tsv":
            self.edit(name, lambda rows: [row for row in rows if row.split("\t")[0] in needed])
        self.edit("source/translation/mappings.tsv", lambda rows: rows[::50])

    def edit(self, name, change):
        path = self.folder / name
        header, *rows = path.read_text("utf-8").splitlines()
        path.write_bytes("".join(f"{line}\n" for line in [header, *change(rows)]).encode())

    def add(self, name, /, **cells):
        """Put a row in its sorted place. Its other cells are empty, or valid where they cannot be."""
        path = self.folder / name
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes("\t".join(cells).encode() + b"\n")
        header = path.read_text("utf-8").partition("\n")[0].split("\t")
        usual = {"source": "model-labelled", "weight": "30", "register": "general", "pos": "n", "name": "a test"}
        row = "\t".join((usual | cells).get(column, "") for column in header)
        self.edit(name, lambda rows: sorted([*rows, row]))
        return row


@pytest.fixture(scope="session")
def copy_data():
    return DataCopy
