"""The standardized text in labels, exports and figures."""

import json

import pytest

from teochew_frontend import OptionError
from teochew_frontend.corpus import corpus_stats, export_corpus, label_manifest
from teochew_frontend.corpus.report import text_report


@pytest.fixture
def clips(tmp_path):
    path = tmp_path / "clips.csv"
    path.write_text("id,text\na,汝好\nb,你有2个奴仔\nc,妳在地块\nd,你介@gai3书\n", "utf-8")
    return path


def test_label_adds_the_standardized_text(clips, tmp_path):
    label_manifest(clips, tmp_path / "out.jsonl", standardized=True)
    rows = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert [row["standardized"] for row in rows] == ["汝好", "汝有两个孥囝", "汝在底块", "汝介书"]


def test_a_script_needs_the_standardized_text(clips, tmp_path):
    with pytest.raises(OptionError, match="--standardized"):
        label_manifest(clips, tmp_path / "out.csv", script="traditional")


def test_an_export_takes_it(clips, tmp_path):
    export_corpus(clips, tmp_path / "out", "qwen3-asr", standardized=True, script="traditional")
    assert "汝有兩個孥囝" in (tmp_path / "out/train.jsonl").read_text("utf-8")


def test_stats_list_only_the_words_with_several_spellings(clips):
    stats = corpus_stats(clips)
    found = {each.word: (each.line, each.spellings) for each in stats.spellings}
    assert found["汝"] == (3, {"你": 2, "妳": 1, "汝": 1})
    assert "底块" not in found
    assert "你 ×2, 妳 ×1, 汝 ×1" in text_report(stats)
