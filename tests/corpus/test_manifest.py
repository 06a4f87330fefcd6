import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend.corpus import BrokenRow, Manifest, Row
from teochew_frontend.errors import FileError, OptionError, TeochewError

TEXTS = ["伊人底块", "食茶"]


@pytest.fixture
def manifest(tmp_path):
    def write(content, name="list.txt", **options):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return Manifest(tmp_path / name, **options)

    return write


@pytest.mark.parametrize(
    ("name", "template", "header", "format", "first"),
    [
        ("a.csv", "u{n},w/{n}.wav,{text}", "ID,filepath,transcription", "csv", ("u1", "w/1.wav", "", "")),
        ("a.csv", "u{n};{text};s1", "Id;TEXT;Speaker", "csv", ("u1", "", "s1", "")),
        ("a.csv", "{n},{text}", "编号,讲的话", "csv", ("1", "", "", "")),
        ("a.csv", "u{n},{text}", "clip,words", "csv", ("", "", "", "")),
        ("a.csv", "u{n},{text}", "Clips of 2024, part one\n,\nid,text", "csv", ("u1", "", "", "")),
        ("a.csv", "u{n};{text}", "sep=;\nid;text", "csv", ("u1", "", "", "")),
        ("a.csv", "u{n},{text}", "id,text,,", "csv", ("u1", "", "", "")),
        ("a.csv", "{text}", "text", "csv", ("", "", "", "")),
        ("a.csv", "{text}", "", "csv", ("", "", "", "")),
        ("a.txt", "w/{n}.wav,{text}", "", "csv", ("", "w/1.wav", "", "")),
        ("a.tsv", "c9\t{n}.mp3\t{text}\t2", "client_id\tpath\tsentence\tup_votes", "tsv", ("", "1.mp3", "c9", "")),
        ("a.txt", "u{n}\t{text}", "", "tsv", ("u1", "", "", "")),
        ("metadata.csv", "u{n}|{text}|{text}", "", "pipe", ("u1", "", "", "")),
        ("metadata.csv", "u{n}|{text}|i1 nang5 di7", "", "pipe", ("u1", "", "", "i1 nang5 di7")),
        ("a.txt", "w/{n}.wav|0|{text}", "", "pipe", ("", "w/1.wav", "0", "")),
        ("a.txt", "w/{n}.wav|陈小明|{text}", "", "pipe", ("", "w/1.wav", "陈小明", "")),
        ("a.txt", '"w/{n}.wav"|"0"|"{text}"', "", "pipe", ("", "w/1.wav", "0", "")),
        ("a.list", "w/{n}.wav|s1|zh|{text}", "", "pipe", ("", "w/1.wav", "s1", "")),
        ("a.txt", "S1/{n}.wav|S1|{text}|i1 nang5 di7", "", "pipe", ("", "S1/1.wav", "S1", "i1 nang5 di7")),
        ("a.txt", "{n}.wav|{text}|s1", "audio_file|text|speaker_name", "pipe", ("", "1.wav", "s1", "")),
        ("text", "clip{n}\t{text}", "", "kaldi", ("clip1", "", "", "")),
        ("a.txt", "s1-u{n} {text}", "", "kaldi", ("s1-u1", "", "", "")),
        ("a.txt", "{text}", "", "lines", ("", "", "", "")),
        ("a.json", '{{"audio_filepath":"{n}.wav","text":"{text}","speaker":0}}', "", "jsonl", ("", "1.wav", "0", "")),
        ("a.txt", '{{"id":{n},"text":"{text}","custom":{{"pengim":"i1"}}}}', "", "jsonl", ("1", "", "", "i1")),
        ("a.jsonl", '{{"id":"c{n}","supervisions":[{{"text":"{text}"}}]}}', "", "jsonl", ("c1", "", "", "")),
    ],
)
def test_finds_the_format_and_the_columns(manifest, name, template, header, format, first):
    lines = [header, *(template.format(n=n, text=text) for n, text in enumerate(TEXTS, 1))]
    found = manifest("\n".join(lines) + "\n", name)
    rows = list(found.rows())
    assert found.format == format
    assert [row.text for row in rows] == TEXTS
    assert (rows[0].id, rows[0].audio, rows[0].speaker, rows[0].reading) == first
    assert rows[0].line == header.count("\n") + 2


@pytest.mark.parametrize(
    "lines",
    [
        ["伊人,底块", "食茶,好"],
        ["OK 好", "APP 下载"],
        ["OK,好", "no,孬"],
        ["伊@i1 人@nang5", "食@ziah8 茶@dê5"],
        ["1,000个人", "2,500斤"],
        ["2024-01-02去", "3.5斤"],
        ["文字", "内容", "伊人"],
    ],
)
def test_sentences_are_not_taken_for_fields(manifest, lines):
    assert [row.text for row in manifest("\n".join(lines)).rows()] == lines


def test_a_broken_row_spoils_no_other(manifest):
    rows = list(manifest('id,text\nu1,"伊人\nu2,食茶\nu3\nu4,好,孬\n\nu5,"一行\n二行"\nu6,好,,\n', "a.csv"))
    assert [(row.line, getattr(row, "reason", None) or row.text) for row in rows] == [
        (2, "a quoted cell is not closed properly within 100 lines and 131,072 characters"),
        (3, "食茶"),
        (4, "the row has 1 fields, not 2"),
        (5, "the row has 3 fields, not 2"),
        (7, "一行\n二行"),
        (9, "好"),
    ]


def test_broken_json_rows_are_surfaced(manifest):
    rows = list(manifest('{"text":"好"}\n{"text":\n[1]\n{"text":null}\n{"text":"孬"}\n', "a.jsonl"))
    assert [type(row) for row in rows] == [Row, BrokenRow, BrokenRow, BrokenRow, Row]


def test_a_cut_needs_exactly_one_supervision(manifest):
    one, flat = {"text": "好"}, {"supervisions.0.text": "好"}
    cuts = [{"supervisions": [one] * count} for count in (1, 2, 0)] + [flat]
    assert [type(row) for row in manifest("\n".join(map(json.dumps, cuts)))] == [Row, BrokenRow, BrokenRow, Row]


def test_rows_refuses_a_broken_row(manifest):
    with pytest.raises(FileError, match=r"a\.csv:3: the row has 1 fields"):
        list(manifest("id,text\nu1,好\nu2\n", "a.csv").rows())


def test_columns_are_named_or_numbered(manifest):
    content = "id,first,second\nu1,伊人,他们\n"
    with pytest.raises(FileError, match="--text-column: choose from first, second"):
        manifest(content, "a.csv")
    assert next(manifest(content, "a.csv", text_column="SECOND").rows()).text == "他们"
    assert next(manifest(content, "a.csv", text_column=2).rows()).text == "伊人"
    with pytest.raises(FileError, match="no column 'third': choose from id, first, second"):
        manifest(content, "a.csv", text_column="third")


def test_ids_are_not_taken_for_the_text(manifest):
    with pytest.raises(FileError, match="no column has Chinese text"):
        manifest("1.wav|S1\n2.wav|S2\n")


def test_a_named_format_is_obeyed(manifest):
    assert next(manifest("u1 好|孬\n", format="lines").rows()).text == "u1 好|孬"
    assert next(manifest("甲 好\n", format="kaldi").rows()).id == "甲"
    with pytest.raises(OptionError, match="choose from csv"):
        manifest("好\n", format="xml")


def test_a_json_array_is_refused_with_the_fix(manifest):
    with pytest.raises(FileError, match="is not JSON Lines"):
        manifest(json.dumps([{"text": "好"}], indent=1), "a.json")


def test_a_compressed_manifest_is_read_more_than_once(tmp_path):
    path = tmp_path / "cuts.jsonl.gz"
    path.write_bytes(gzip.compress('{"text":"好"}\n'.encode()))
    found = Manifest(path)
    assert [row.text for row in [*found, *found]] == ["好", "好"]


def test_audio_is_found_beside_the_manifest(manifest, tmp_path):
    (tmp_path / "wavs").mkdir()
    (tmp_path / "wavs" / "u1.wav").touch()
    found = manifest("u1|好|好\nu2|孬|孬\n")
    assert [found.audio_path(row) for row in found] == [str(tmp_path / "wavs" / "u1.wav"), None]


PIECES = st.sampled_from([*',;|\t" \n\n{}[]:', "id", "text", "u1", "a.wav", "伊人", "i1", '{"text":"好"}'])


@given(st.lists(PIECES, max_size=30).map("".join), st.sampled_from(["a.txt", "a.csv", "a.tsv", "a.jsonl", "text"]))
def test_no_text_below_the_header_is_lost(tmp_path_factory, content, name):
    path = tmp_path_factory.getbasetemp() / name
    path.write_text(content, encoding="utf-8")
    try:
        found = Manifest(path)
    except TeochewError:
        return
    header = getattr(found.layout, "header", None) or ""
    kept = "".join([*found.title, *(row.raw for row in found)])
    assert kept.count("伊人") == content.count("伊人") - header.count("伊人") * content.split("\n").count(header)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.txt", "老师|教书\n学生|读书\n", "--format lines"),
        ("a.txt", "3 个人食茶\n5G 手机\n", "--format kaldi or --format lines"),
        ("a.csv", "伊人,底块\n食茶,好\n", "--format lines"),
        ("a.csv", "clip,讲的话\nu1,食茶\nu2,好\n", "may be a header"),
        ("a.txt", "u1|食茶|喝茶\nu2|睇|看\n", "--text-column: choose from 2, 3"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n食茶\n", r"tcfe corpus import .*a\.srt -o clips\.csv"),
    ],
)
def test_a_layout_in_doubt_is_asked_for(manifest, name, content, advice):
    with pytest.raises(FileError, match=advice):
        manifest(content, name)


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("text\n伊人,底块\n食茶,好\n", ["伊人,底块", "食茶,好"]),
        ('伊人,底块\n食茶\n"好,孬"\n', ["伊人,底块", "食茶", "好,孬"]),
        ("音檔,漢字\na.wav,食茶\n", ["食茶"]),
        ("甲栏,乙栏\na.wav,食茶\n", ["食茶"]),
        ("u1,食茶\nu2,句子\n", ["食茶", "句子"]),
    ],
)
def test_a_table_loses_no_speech_and_speaks_no_header(manifest, content, texts):
    assert [row.text for row in manifest(content, "a.csv").rows()] == texts


def test_ids_are_found_after_the_text_and_never_spoken(manifest):
    assert [(row.id, row.text) for row in manifest("食茶\tu1\n伊来\tu2\n", "a.tsv")] == [("u1", "食茶"), ("u2", "伊来")]
    with pytest.raises(FileError, match="no column has Chinese text"):
        manifest("u1\nu2\n", "a.tsv")
