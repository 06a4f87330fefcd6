from pathlib import Path

import pytest

from teochew_frontend import FileError, bundled
from teochew_frontend.maintenance import check

RULE = {"word": "茶", "pengim": "dê5", "name": "a test"}
FAULTS = [
    ("words.tsv", {"word": "茶茶茶", "pengim": "dê5 dê5 dx5"}, "'dx5' is not a syllable"),
    ("words.tsv", {"word": "茶茶", "pengim": "dê5"}, "2 characters but 1 syllables"),
    ("words.tsv", {"word": "食茶茶", "pengim": "Ziah8 dê5 dê5"}, "is spelled 'ziah8 dê5 dê5'"),
    ("words.tsv", {"word": "茶食茶", "pengim": "dê5 ziah8 mao1"}, "lacks the reading mao1 for 茶"),
    ("words.tsv", {"word": "茶食食", "pengim": "dê5 ziah8 ziah8", "weight": "0"}, "can never apply"),
    ("words.tsv", {"word": "茶茶食", "pengim": "dê5 dê5 ziah8", "weight": "x"}, "whole number"),
    ("words.tsv", {"word": "食食茶", "pengim": "ziah8 ziah8 dê5", "source": "hearsay"}, "unknown source 'hearsay'"),
    ("words.tsv", {"word": "食食食", "pengim": "ziah8 ziah8 ziah8", "source": ""}, "source is missing"),
    ("words.tsv", {"word": "潮州", "pengim": "ziê5 ziu1"}, "duplicate key: 潮州"),
    ("words.tsv", {"word": "茶\t", "pengim": "dê5"}, "cells but the header has"),
    ("words.tsv", {"word": "茶茶茶茶", "pengim": "dê5 dê5 dê5 de\u03025"}, "NFC"),
    ("inferred_words.tsv", {"word": "潮州", "pengim": "diê5 ziu1", "confidence": "90 90"}, "of words.tsv too"),
    ("inferred_words.tsv", {"word": "食茶食", "pengim": "ziah8 dê5 ziah8", "confidence": "90"}, "one confidence"),
    ("characters.tsv", {"character": "\ue000", "rank": "2", "pengim": "a1"}, "ranks of \ue000 run 2, not 1"),
    ("characters.tsv", {"character": "\ue005", "rank": "1", "pengim": "a1", "register": "x"}, "unknown register"),
    ("rules.tsv", RULE | {"priority": "70", "after": "<no-such>"}, "unknown class '<no-such>'"),
    ("rules.tsv", RULE | {"priority": "72", "before": "两"}, "comes first and holds where it does"),
    ("rules.tsv", RULE | {"priority": "73", "nearby": "工夫"}, "nearby looks for single characters"),
    ("rules.tsv", RULE | {"word": "茶食茶食", "priority": "70"}, "not a listed word"),
    ("rules.tsv", RULE | {"priority": "74", "after": "食茶食茶食茶食茶食"}, "characters on each side"),
    ("variants.tsv", {"variant": "\ue001", "standard": "學"}, "folds on to 学"),
    ("surnames.tsv", {"word": "茶", "pengim": "mao1"}, "lacks the reading"),
    ("punctuation.tsv", {"mark": "☃", "pause": "x"}, "unknown pause"),
    ("accents/shantou.tsv", {"kind": "final", "from": "xx", "to": "a"}, "unknown final 'xx'"),
    ("translation/mappings.tsv", {"mandarin": "茶茶", "teochew": "茶", "use": "sometimes"}, "unknown use"),
]


def test_the_bundled_data_has_no_problem():
    report = check()
    assert [str(problem) for problem in report.problems] == []
    tables = Path(bundled.folder()).rglob("*.tsv")
    assert report.rows == {str(path): path.read_bytes().count(b"\n") - 1 for path in tables}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory, copy_data):
    """For each row of a copy with every fault, what is said of it."""
    data = copy_data(tmp_path_factory.mktemp("faulty") / "data")
    data.add("rules.tsv", **RULE, priority="71", before="<numeral>")
    rows = [data.add(name, **cells) for name, cells, _ in FAULTS]
    data.edit("classes.tsv", lambda rows: [rows[1], rows[0], *rows[2:]])
    said = {}
    for problem in check(data.folder).errors:
        row = Path(problem.path).read_text("utf-8").split("\n")[problem.line - 1]
        said[row] = f"{said.get(row, '')} {Path(problem.path).name}:{problem.line}: {problem.cause}"
    return rows, said


@pytest.mark.parametrize("index", range(len(FAULTS)), ids=[ascii(cause) for _, _, cause in FAULTS])
def test_each_fault_is_reported_on_its_line(faulty, index):
    rows, said = faulty
    assert FAULTS[index][2] in said[rows[index]]


def test_an_unsorted_file_is_reported_and_no_sound_row_is(faulty):
    rows, said = faulty
    others = [cause.split(":")[:3] for row, cause in said.items() if row not in rows]
    assert others == [[" classes.tsv", "3", " the file is not sorted"]]


def test_fix_restores_tables_that_a_spreadsheet_saved(tmp_path, copy_data, run):
    data = copy_data(tmp_path / "data")
    clean = {name: (data.folder / name).read_bytes() for name in ("surnames.tsv", "phonology/tones.tsv")}
    data.edit("surnames.tsv", lambda rows: ["", *(row.replace("ang5", "ANG⁵ ") for row in reversed(rows)), rows[0]])
    for name in clean:
        path = data.folder / name
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))

    result = run("check", "data/words.tsv")
    assert result.exit_code == 1
    assert "tones.tsv:1: the file starts with a byte order mark" in result.stdout
    assert "not checked until this table can be loaded" in result.stdout

    assert run("check", "--fix", ".").stdout == ""
    assert {name: (data.folder / name).read_bytes() for name in clean} == clean


def test_data_of_a_later_format_is_refused(tmp_path, copy_data):
    manifest = copy_data(tmp_path / "data").folder / "manifest.json"
    manifest.write_text('{"data_version": "9.0.0", "format_version": 99, "sources": {}}')
    with pytest.raises(FileError, match="format 99"):
        check(tmp_path)


def test_a_folder_that_holds_no_data_is_refused(tmp_path):
    with pytest.raises(FileError, match="not a data folder"):
        check(tmp_path)
