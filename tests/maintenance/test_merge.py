from pathlib import Path

import pytest

from teochew_frontend import Frontend, TeochewError
from teochew_frontend.language import Language
from teochew_frontend.maintenance import check, merge_lexicon


@pytest.fixture
def folder(tmp_path, write, copy_data):
    return copy_data(tmp_path / "teochew").folder


def test_merged_rows_read_as_the_lexicon_did_and_pass_the_check(folder, write, run):
    rows = ["潮州 | diê5 ziu1", "食茶 | sig8 dê5", "茶貓 | dê5 kia1", "\ue123 | kia7 | v | alone", "WiFi | uai1 huai1"]
    result = run("merge", write("mine.tsv", "word | pengim | pos | scope", *rows), folder)
    assert "mine.tsv:6: warning: WiFi is left out" in result.stderr
    assert "Merged 4 words, with 2 new readings" in result.stderr
    assert check(folder).problems == []
    language = Language(folder)
    assert Frontend(language=language).g2p("食茶，茶猫，\ue123") == "sig8 dê5 , dê5 kia1 , kia7"
    sources = language.mapping("source/words.tsv", "word", "source")
    assert sources["食茶"] == "own-speech"
    assert {"own-speech"} < set(sources["潮州"].split())
    assert merge_lexicon("mine.tsv", folder)[:2] == (0, 0)


@pytest.mark.parametrize(("row", "source"), [("潮州 | diê5", "own-speech"), ("潮州 | dio5 ziu1", "hearsay")])
def test_a_fault_changes_nothing(folder, write, row, source):
    before = {path: path.read_bytes() for path in Path(folder).rglob("*.tsv")}
    with pytest.raises(TeochewError):
        merge_lexicon(write("mine.tsv", "word | pengim", "食茶 | mao1 dê5", row), folder, source=source)
    assert {path: path.read_bytes() for path in before} == before
