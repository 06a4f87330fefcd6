"""Rows that share an id never take each other's corrections or audio."""

import json

import pytest

from teochew_frontend import FileError
from teochew_frontend.corpus import Correction, Corrections, corrections_path, export_corpus, label_manifest

TWO_READERS = "id,speaker,text\n1,a,行\n1,b,行\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "clips.csv"


def correct(path, id_):
    corrections = Corrections()
    corrections.add((id_, "行"), Correction(0, 1, "hêng6"))
    corrections.save(corrections_path(path))


@pytest.mark.parametrize("run", [label_manifest, lambda path, output: export_corpus(path, output, "mfa")])
def test_a_correction_that_fits_two_recordings_stops_the_run(path, tmp_path, run):
    path.write_text(TWO_READERS, "utf-8")
    correct(path, "1")
    with pytest.raises(FileError, match=r"clips\.csv:3: line 2 is another recording with the id '1'"):
        run(path, tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("rows", "corrected"), [("1,a,行\n1,a,行\n", 2), ("1,a,行\n1,b,行情\n", 1)])
def test_a_repeated_row_or_another_text_leaves_no_doubt(path, tmp_path, rows, corrected):
    path.write_text(f"id,speaker,text\n{rows}", "utf-8")
    correct(path, "1")
    assert label_manifest(path, tmp_path / "out.csv").account.corrected == corrected


def test_segments_of_one_audio_file_are_told_apart(tmp_path):
    path = tmp_path / "clips.jsonl"
    path.write_text("".join(json.dumps({"audio": "a.wav", "offset": at, "text": "行"}) + "\n" for at in (0, 7)))
    correct(path, "|a.wav||7")
    label_manifest(path, tmp_path / "out.jsonl")
    lines = (tmp_path / "out.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line)["pengim"] == "hêng6" for line in lines] == [False, True]


@pytest.mark.parametrize("to", ["kaldi", "mfa", "ctc", "piper", "vits", "ljspeech", "gpt-sovits", "diamoe"])
def test_one_audio_file_is_never_exported_with_two_texts(path, tmp_path, to):
    path.write_text("id,speaker,text\n1,a,食茶\n1,b,食饭\n", "utf-8")
    (tmp_path / "1.wav").touch()
    summary = export_corpus(path, tmp_path / "out", to)
    assert summary.exported == 1
    assert summary.examples[0].reason.startswith("line 2 has the ")
