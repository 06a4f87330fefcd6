import subprocess
import sys

import pytest

from teochew_frontend import FileError, corpus
from teochew_frontend.corpus.manifests import manifest as limits

HOLDERS = {
    "score": lambda path: corpus.score_manifests(path, path),
    "fuse": lambda path: corpus.fuse_manifests([path, path], f"{path}.tsv"),
    "select": lambda path: corpus.select_sentences(path, 1),
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "clips.csv").write_text("id,text\nu1,食茶\nu2,食饭\n", "utf-8")
    return tmp_path / "clips.csv"


@pytest.mark.parametrize("limit", ["MOST_HELD_LINES", "MOST_HELD_CHARACTERS"])
@pytest.mark.parametrize("tool", HOLDERS)
def test_a_tool_that_holds_rows_refuses_too_many(path, monkeypatch, tool, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(FileError, match=r"clips\.csv: this command holds the rows in memory"):
        HOLDERS[tool](path)


def test_a_tool_that_streams_has_no_such_limit(path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_HELD_LINES", 2)
    assert corpus.corpus_stats(path).rows == corpus.label_manifest(path, f"{path}.tsv").labelled == 2


def test_labelling_loads_no_other_tools_library():
    script = "import sys, teochew_frontend.cli.corpus_label; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"rapidfuzz", "sqlite3", "flask"}.isdisjoint(loaded)
