import gzip
import subprocess
import sys

import pytest

from teochew_frontend import FileError, Frontend, corpus
from teochew_frontend.corpus.manifests import manifest as limits
from teochew_frontend.pipeline.read import user_rows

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


@pytest.mark.parametrize("end", ["", "\n好\n"])
def test_a_line_just_past_the_limit_is_refused(tmp_path, end):
    (path := tmp_path / "a.txt").write_text("好\n" + "a" * 16_000_001 + end, "utf-8")
    with pytest.raises(FileError, match=r"a\.txt:2: the line is longer"):
        corpus.Manifest(path)


def test_long_rows_are_not_all_held_to_find_the_layout(path, monkeypatch):
    monkeypatch.setattr(limits, "SAMPLE_CHARACTERS", 10)
    manifest = corpus.Manifest(path)
    assert (len(manifest.sample()), [row.id for row in manifest]) == (1, ["u1", "u2"])


def test_a_compressed_model_has_the_same_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(user_rows, "MOST_MODEL_BYTES", 1000)
    rows = "word\tpengim\tfeature\tvalue\tweight\n" + "行\thang5\tbias\t\t1\n" * 100
    (path := tmp_path / "a.tsv.gz").write_bytes(gzip.compress(rows.encode()))
    with pytest.raises(FileError, match="a model is at most"):
        Frontend(model=path)
