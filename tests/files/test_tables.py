import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend.errors import FileError
from teochew_frontend.files import edit_table, read_table, scan_table
from teochew_frontend.files.tables import read_records

COLUMNS = ("word", "pengim")


@pytest.fixture
def table(tmp_path):
    def write(content, encoding="utf-8"):
        (tmp_path / "t.csv").write_bytes(content.encode(encoding))
        return tmp_path / "t.csv"

    return write


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("word\tpengim\n食茶\tziah8 dê5\n", 2),
        ('"Word";" PENGIM "\r\n"食茶"; "ziah8 dê5" \r\n', 2),
        ("My words, 2024\n,,\npengim,word,,\n\n,,\n# tea, mostly\nziah8 dê5 , 食茶,,,\n", 7),
        ("sep=;\n# word;pengim\n食茶;ziah8 dê5\n# word;pengim\n", 3),
        ("word,pengim,note\n食茶,ziah8 dê5\n", 2),
    ],
)
def test_tables_as_people_save_them(table, content, line):
    ((number, cells),) = read_table(table(content), COLUMNS, ["pos"])
    assert (number, cells["word"], cells["pengim"], cells["pos"]) == (line, "食茶", "ziah8 dê5", "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("食茶\tziah8 dê5\n", "header is missing.*word, pengim"),
        ("", "header is missing"),
        ("word,pengim,Word\n", r"t\.csv:1: two columns are named word"),
        ("word,pengim\n食茶,ziah8,dê5\n", r"t\.csv:2: the row has 3 cells but the header has 2"),
    ],
)
def test_a_fault_is_named(table, content, message):
    with pytest.raises(FileError, match=message):
        list(read_table(table(content), COLUMNS))


def test_scanning_goes_on_after_a_fault(table):
    rows = scan_table(table('word,pengim\n"食,ziah8\n茶,dê5\n伊,i1,x\n人,"nang5"\n'), COLUMNS)
    assert [(line, isinstance(row, FileError)) for line, row in rows] == [(2, True), (3, False), (4, True), (5, False)]


def test_stray_quotes_do_not_join_tab_separated_rows(table):
    rows = read_table(table('word\tpengim\n食\t"ziah8\n茶\tdê5"\n'), COLUMNS)
    assert [cells["pengim"] for _, cells in rows] == ['"ziah8', 'dê5"']


@given(st.lists(st.lists(st.text('a"\n,;伊'), min_size=3, max_size=3), max_size=5))
def test_what_csv_writes_is_read_back(rows):
    rows = [[*row, "end"] for row in rows]
    written = io.StringIO()
    csv.writer(written, delimiter="\t", lineterminator="\n").writerows(rows)
    assert [record.cells for record in read_records(written.getvalue().split("\n")[:-1], "\t", 4)] == rows


@given(st.lists(st.text('a", ')))
def test_every_line_is_in_one_record(lines):
    records = list(read_records(lines, ",", 2))
    assert [line for record in records for line in record.raw.split("\n")] == lines
    assert all(lines[record.line - 1] == record.raw.split("\n")[0] for record in records)


def test_editing_keeps_everything_else(table):
    path = table('我的词表\nWord;Pengim;Note\n# 饮料\n茶;dê5;"a;b"\n伊; i1 ;\n', "gb18030")
    with edit_table(path, COLUMNS) as edited:
        edited.rows[0]["pengim"] = "dê7"
        edited.rows.reverse()
        edited.rows.append({"word": "#1", "pengim": "ig4"})
    assert path.read_text("gb18030") == '我的词表\nWord;Pengim;Note\n伊; i1 ;\n# 饮料\n茶;dê7;"a;b"\n"#1";ig4;\n'
    assert [cells["word"] for _, cells in read_table(path, COLUMNS)] == ["伊", "茶", "#1"]


def test_editing_starts_a_file_and_adds_columns(tmp_path):
    with edit_table(tmp_path / "new.tsv", COLUMNS) as edited:
        edited.rows += [{"word": "伊", "pengim": "i1"}, {"word": "茶", "pengim": "dê5", "pos": "n"}]
    assert (tmp_path / "new.tsv").read_text("utf-8") == "word\tpengim\tpos\n伊\ti1\t\n茶\tdê5\tn\n"


def test_a_stray_quote_does_not_join_rows_in_silence():
    joined, following = read_records(['u1,"食茶', "u2,好, 好", 'u3,来"', "u4,去"], ",", 2)
    assert "joins lines 1 to 3" in joined.fault
    assert following.cells == ["u4", "去"]


def workbook(path, *sheets):
    pytest.importorskip("python_calamine")
    book = openpyxl.Workbook()
    for cells in sheets:
        sheet = book.create_sheet()
        for place, value in cells.items():
            sheet[place] = value
    book.save(path)
    return path


def test_a_workbook_reads_as_it_is_shown(tmp_path):
    cells = {"B2": "title", "B3": "Word", "C3": "pengim", "B4": "007", "C4": 8, "B6": 'a"\nb', "C6": 0.1 + 0.2}
    rows = read_table(workbook(tmp_path / "a.XLSX", cells), COLUMNS)
    assert [(line, row["word"], row["pengim"]) for line, row in rows] == [(4, "007", "8"), (6, 'a" b', "0.3")]


@pytest.mark.parametrize(
    ("sheets", "message"), [([{"A1": 1}, {"A1": 2}], "several sheets"), ([{"A1": 1, "XFD999999": 2}], "spans over")]
)
def test_a_workbook_that_is_unclear_or_vast_is_refused(tmp_path, sheets, message):
    with pytest.raises(FileError, match=message):
        list(read_table(workbook(tmp_path / "a.xlsx", *sheets), COLUMNS))


def test_a_sheet_of_notes_is_passed_over_unless_it_could_hold_sentences(tmp_path):
    table = {"A1": "word", "B1": "pengim", "A2": "茶", "B2": "dê5"}
    path = workbook(tmp_path / "a.xlsx", {"A1": "Read me", "A2": 2031}, table)
    assert [row["pengim"] for _, row in read_table(path, COLUMNS)] == ["dê5"]
    with pytest.raises(FileError, match="several sheets"):
        list(read_table(workbook(path, {"A1": "食茶"}, table), COLUMNS))


def test_a_workbooks_error_is_not_an_empty_cell(tmp_path):
    path = workbook(tmp_path / "a.xlsx", {"A1": "word", "B1": "pengim", "A2": "茶", "B2": "#DIV/0!"})
    assert [row["pengim"] for _, row in read_table(path, COLUMNS)] == ["#DIV/0!"]


def test_a_shared_text_counts_for_each_cell_that_shows_it(tmp_path, monkeypatch):
    workbooks = pytest.importorskip("teochew_frontend.files.workbooks")
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_BYTES", 100_000)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>a</t></si><si><t>{'茶' * 1000}</t></si></sst>")
        archive.writestr("xl/worksheets/sheet1.xml", '<row><c t="s"><v>1</v></c></row>' * 40)
    with pytest.raises(FileError, match="unpacks to over"):
        list(read_table(tmp_path / "a.xlsx", COLUMNS))


def test_a_title_may_have_200_lines(tmp_path):
    (path := tmp_path / "a.csv").write_text("title\n" * 200 + "word,pengim\n茶,dê5\n", "utf-8")
    assert [line for line, _ in read_table(path, COLUMNS)] == [202]
    path.write_text("title\n" + path.read_text("utf-8"), "utf-8")
    with pytest.raises(FileError, match="at most 200"):
        list(read_table(path, COLUMNS))
