from pathlib import Path

import pytest
from click.testing import CliRunner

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
