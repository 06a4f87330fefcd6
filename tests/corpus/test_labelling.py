import csv
import errno
import io
import json
import os

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import Frontend, analyze, g2p
from teochew_frontend.corpus import Manifest, label_manifest
from teochew_frontend.errors import FileError, OptionError

TEA = "ziah8 dê5"


@pytest.fixture
def run(tmp_path):
    """Labels some content, and gives the output's text and the summary."""

    def label(content, name="in.csv", output=None, frontend=None, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        target = tmp_path / (output or f"out-{name}")
        summary = label_manifest(tmp_path / name, target, frontend, **options)
        return target.read_text("utf-8"), summary

    return label


def rejects_of(summary):
    with open(summary.rejects, encoding="utf-8") as file:
        return [json.loads(line) for line in file]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.csv",
            'ID,filePath,Transcription,Note\r\n007,"A.WAV", 食茶 ,"a ""b"", c"\r\n',
            f'ID,filePath,Transcription,Note,pengim\n007,"A.WAV", 食茶 ,"a ""b"", c",{TEA}\n',
        ),
        ("a.csv", "id,text\nu1,食茶，伊人\n", f'id,text,pengim\nu1,食茶，伊人,"{TEA} , i1 nang5"\n'),
        ("a.csv", "My clips;\n;\nid;text\nu1;食茶;;\n", f"id;text;pengim\nu1;食茶;{TEA}\n"),
        ("a.tsv", 'text\tnote\n食茶\t"loud\n', f'text\tnote\tpengim\n食茶\t"loud\t{TEA}\n'),
        ("metadata.csv", "u1|食茶\n", f"u1|食茶|{TEA}\n"),
        ("a.txt", "S1/1.wav|S1|食茶|ziah4 de5\n", f"S1/1.wav|S1|食茶|ziah4 de5|{TEA}\n"),
        ("a.txt", "1.wav|伊@i1 行@hang5\n", "1.wav|伊@i1 行@hang5|i1 hang5\n"),
        ("a.txt", '"1.wav"|"食茶"|"a|b"\n', f'"1.wav"|"食茶"|"a|b"|{TEA}\n'),
        ("a.txt", "s1-u1 食 茶\n", f"s1-u1 {TEA}\n"),
        ("a.txt", "食茶\n\n伊人", f"食茶\t{TEA}\n伊人\ti1 nang5\n"),
        ("a.jsonl", '{"d":2.50,"text":"\\u98df茶"}\n', f'{{"d":2.50,"text":"\\u98df茶", "pengim": "{TEA}"}}\n'),
        (
            "a.jsonl",
            '{"recording_id":"r","start":0.0,"text":"食茶","custom":{"a":1}}',
            f'{{"recording_id": "r", "start": 0.0, "text": "食茶", "custom": {{"a": 1, "pengim": "{TEA}"}}}}\n',
        ),
        (
            "a.jsonl",
            '{"supervisions":[{"text":"食茶"}]}',
            f'{{"supervisions": [{{"text": "食茶", "custom": {{"pengim": "{TEA}"}}}}]}}\n',
        ),
    ],
)
def test_each_format_gains_a_reading_and_keeps_the_rest(run, name, content, expected):
    assert run(content, name)[0] == expected


@pytest.mark.parametrize(
    ("content", "output", "expected"),
    [
        ("u1 食茶\n", "out.tsv", f"id\ttext\tpengim\nu1\t食茶\t{TEA}\n"),
        ("1.wav|s1|食茶\n", "out.csv", f"audio,speaker,text,pengim\n1.wav,s1,食茶,{TEA}\n"),
        ("ID,text\n1,食茶\n", "out.jsonl", f'{{"ID": "1", "text": "食茶", "pengim": "{TEA}"}}\n'),
    ],
)
def test_the_outputs_name_can_ask_for_another_format(run, content, output, expected):
    assert run(content, "in.txt", output)[0] == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030", "big5"])
def test_every_encoding_gives_the_same_output(run, encoding):
    content = "id,text\r\nu1,伊人今日來食茶\r\nu2,這個學生會講潮州話\r\n"
    assert run(content.encode(encoding))[0] == run(content)[0]


def test_an_existing_reading_is_replaced_only_on_request(run):
    content = 'Pengim,"text"\nold,"食茶"\n'
    with pytest.raises(OptionError, match="--output-column Pengim"):
        run(content)
    assert run(content, output_column="pengim")[0] == f'Pengim,"text"\n{TEA},食茶\n'
    assert run("u1|食茶|食茶\n", output_column=3)[0] == f"u1|食茶|{TEA}\n"


BAD = "id,text\nu1,食茶\nu2,食ж\nu3\nu4,\nu5,。\nu6,行@xx9\n"


def test_bad_rows_are_rejected_with_line_and_reason(run):
    text, summary = run(BAD)
    assert text == f"id,text,pengim\nu1,食茶,{TEA}\n"
    assert (summary.labelled, summary.rejected) == (1, 5)
    rejects = rejects_of(summary)
    assert [(reject["line"], reject["row"]) for reject in rejects] == [*enumerate(BAD.split()[2:], 3)]
    assert rejects[0]["reason"] == "no reading for 'ж'"


def test_the_other_policies_for_unreadable_text(run):
    text, summary = run(BAD, errors="keep")
    assert ("u2,食ж,ziah8 ж\n" in text, summary.incomplete) == (True, 1)
    assert "u2,食ж,ziah8\n" in run(BAD, errors="ignore")[0]
    with pytest.raises(FileError, match=r"in\.csv:3: no reading"):
        run(BAD, errors="raise")


def test_kept_text_is_not_a_formula(run):
    cell = run("id,text\nu1,@食茶\n", errors="keep")[0].split(",")[-1]
    assert not cell.startswith("@")
    assert cell.endswith(f"{TEA}\n")


def test_a_clean_run_removes_earlier_rejects(run):
    rejects = run(BAD)[1].rejects
    assert os.path.exists(rejects)
    run("id,text\nu1,食茶\n")
    assert not os.path.exists(rejects)


def test_confidence_is_that_of_the_least_certain_syllable(run):
    row = json.loads(run('{"text":"伊行来"}', "a.jsonl", confidence=True)[0])
    assert row["pengim_confidence"] == round(min(s.confidence for s in analyze("伊行来").syllables), 3)


def test_accent_by_column_then_speaker_then_default(run, tmp_path):
    (tmp_path / "speakers.csv").write_text("Speaker;Accent\nA;shantou\n")
    content = "speaker,text,accent\nA,潮州,\nA,潮州,chaozhou\nB,潮州,\nB,潮州,Shantou\nB,潮州,paris\n"
    text, summary = run(content, accent_column="accent", speakers=tmp_path / "speakers.csv")
    assert [line.split(",")[-1] for line in text.splitlines()[1:]] == ["dio5 ziu1", *["diê5 ziu1"] * 2, "dio5 ziu1"]
    assert summary.corpus.counts["unlisted"] == 1
    assert "unknown accent 'paris'" in rejects_of(summary)[0]["reason"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [("A,", "no speaker an accent"), ("A,paris", "2: unknown accent"), ("A,shantou\nA,jieyang", "3: A has the accent")],
)
def test_a_faulty_speaker_table_is_refused(run, tmp_path, rows, message):
    (tmp_path / "speakers.csv").write_text(f"speaker,accent\n{rows}\n")
    with pytest.raises(FileError, match=message):
        run("speaker,text\nA,潮州\n", speakers=tmp_path / "speakers.csv")


def test_the_run_is_recorded(run, tmp_path):
    frontend = Frontend(style="ipa", sandhi=True)
    text, _ = run(BAD, frontend=frontend)
    record = json.loads((tmp_path / "out-in.csv.meta.json").read_text())
    assert text == f"id,text,ipa\nu1,食茶,{frontend.g2p('食茶')}\n"
    assert (record["fingerprint"], record["settings"]["sandhi"]) == (frontend.fingerprint, True)
    assert (record["rows"]["labelled"], record["rows"]["rejected"]) == (1, 5)
    assert record["data_version"]


def test_workers_give_the_same_files(run):
    content = "id,text\n" + "".join(f"u{n},{'ж' if n % 999 == 0 else f'食{n}杯茶'}\n" for n in range(6000))
    text, summary = run(content)
    rejects = rejects_of(summary)
    assert (*run(content, jobs=2), rejects_of(summary)) == (text, summary, rejects)


def test_a_full_disk_changes_no_file(run, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    run(BAD)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        run(BAD, errors="keep")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_input_is_never_overwritten(run):
    with pytest.raises(OptionError, match="name another"):
        run(BAD, output="in.csv")


@pytest.mark.parametrize("content", ["", "id,text\n"])
def test_an_empty_manifest_is_refused(run, content):
    with pytest.raises(FileError, match="has no rows"):
        run(content)


@given(st.lists(st.tuples(st.text('a", ;\n'), st.text('食茶，"\nж,')), min_size=1, max_size=5))
def test_every_row_is_in_the_output_or_the_rejects(tmp_path_factory, notes_and_texts):
    folder = tmp_path_factory.mktemp("any")
    rows = [[f"u{n}", *cells, "end"] for n, cells in enumerate(notes_and_texts)]
    with open(folder / "any.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["id", "note", "text", "last"], *rows])
    summary = label_manifest(folder / "any.csv", folder / "any-out.csv")
    labelled = list(csv.reader(io.StringIO((folder / "any-out.csv").read_text("utf-8"))))[1:]
    rejected = [next(csv.reader([reject["row"]])) for reject in rejects_of(summary)] if summary.rejected else []
    assert sorted([row[:-1] for row in labelled] + rejected) == rows
    assert [row.reading for row in Manifest(folder / "any-out.csv")] == [g2p(row[2].strip()) for row in labelled]


def test_a_good_output_outlives_a_bad_run_and_an_edit_needs_force(run, tmp_path):
    good, _ = run("id,text\nu1,食茶\n")
    with pytest.raises(FileError, match="No row could be labelled"):
        run("id,text\nu1,ж\n")
    assert (tmp_path / "out-in.csv").read_text("utf-8") == good
    (tmp_path / "out-in.csv").write_text(good.replace("dê5", "ca5"), "utf-8")
    with pytest.raises(FileError, match="--force"):
        run("id,text\nu1,食茶\n")
    assert run("id,text\nu1,食茶\n", force=True)[0] == good


def test_the_normalized_text_can_be_added(run):
    assert run("text\n12个\n", normalized=True)[0].endswith(",十二个\n")


def test_a_workbook_is_labelled_as_a_table(tmp_path):
    pytest.importorskip("python_calamine")
    book = openpyxl.Workbook()
    for row in ("id", "n", "text"), ("007", 8, "食茶"):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    label_manifest(tmp_path / "a.xlsx", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8") == f"id,n,text,pengim\n007,8,食茶,{TEA}\n"
