import gzip
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files import lines as lines_module
from teochew_frontend.files import read_lines

RARE = ["word\tpengim", "𠀾晓\tbhoi6 hiou2", "𫩯茶\tdê5"]


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, encoding=None, name="a.txt"):
        (tmp_path / name).write_bytes(content)
        return list(read_lines(tmp_path / name, encoding))

    return write_and_read


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_short_file_with_rare_characters(read, encoding, end):
    assert read(end.join(RARE).encode(encoding)) == RARE


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_of_either_byte_order_and_many_blocks(read, encoding):
    lines = ["上不上𠀾"] * 30_000
    assert read(("\ufeff" + "\r\n".join(lines)).encode(encoding)) == lines


@pytest.mark.parametrize("encoding", ["big5", "gb18030"])
def test_traditional_text(read, encoding):
    lines = ["id,text", "u1,我們今日來去食茶", "u2,這個學生會講潮州話"]
    assert read("\n".join(lines).encode(encoding)) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_the_first_han_character_may_come_late(read, encoding):
    lines = ["plain"] * 60_000 + ["伊人在底块食茶"]
    assert read("\n".join(lines).encode(encoding)) == lines


@pytest.mark.parametrize("line", ["沙溪,sa1 koi1", "食茶,ziah8 dê5", "ê,e"])
@pytest.mark.parametrize("saved_in", ["gb18030", "utf-8-sig", "utf-16"])
def test_a_named_encoding_reaches_the_files_that_need_it(read, line, saved_in):
    assert read(line.encode(saved_in), "gb18030") == [line]


@pytest.mark.parametrize("line", ["沙溪,sa1 koi1", "ê,e", "plain"])
@pytest.mark.parametrize("named", ["gb18030", "utf-16"])
def test_a_named_encoding_spares_utf8(read, line, named):
    assert read(line.encode(), named) == [line]


def test_only_line_feeds_and_returns_end_a_line(read):
    assert read("a\u2028b\x0c\n\nc".encode()) == ["a\u2028b\x0c", "", "c"]
    assert read(b"") == []


def test_joined_files_lose_each_byte_order_mark(read):
    assert read("甲\n".encode("utf-8-sig") * 2) == ["甲", "甲"]


def test_a_named_encoding_is_obeyed(read):
    assert read("dê5".encode("cp1252"), "cp1252") == ["dê5"]
    for name in "utf-9", "base64":
        with pytest.raises(OptionError, match="unknown encoding"):
            read(b"a", name)


@pytest.mark.parametrize(("good_lines", "encoding"), [(2, "utf-8"), (40_000, None)])
def test_bad_bytes_are_placed(read, good_lines, encoding):
    with pytest.raises(FileError, match=rf"a\.txt:{good_lines + 1}: .*--encoding"):
        read("伊人\r\n".encode() * good_lines + b"\xff\n", encoding)


@pytest.mark.parametrize("content", [b"RIFF\x00\x00\xff\xff\n", "id,text\n".encode("utf-16-le")])
def test_what_is_not_text_is_refused(read, content):
    with pytest.raises(FileError, match="save it as UTF-8"):
        read(content)


def test_a_cut_compressed_file_is_refused(read):
    with pytest.raises(FileError, match="compressed data is damaged"):
        read(gzip.compress(b"line\n" * 100)[:-12], name="a.gz")


def test_an_endless_line_is_refused(read, monkeypatch):
    monkeypatch.setattr(lines_module, "MOST_LINE_CHARACTERS", 1000)
    with pytest.raises(FileError, match=r"a\.txt:2: the line is longer"):
        read(b"a\n" + "伊".encode() * 200_000)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileError, match=r"none\.txt: No such file"):
        list(read_lines(tmp_path / "none.txt"))


def test_a_pipe_is_answered_line_by_line():
    echo = "from teochew_frontend.files import read_lines\nfor line in read_lines('-'): print(len(line), flush=True)"
    with subprocess.Popen([sys.executable, "-c", echo], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line in "ok", "𠀾", "伊人底块":
            process.stdin.write(f"{line}\n".encode())
            process.stdin.flush()
            assert int(process.stdout.readline()) == len(line)


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\n\ufeff"))))
def test_utf8_always_reads_back(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())
    assert list(read_lines(path)) == lines


@pytest.mark.parametrize("start", [b"PK\x03\x04\x14\x00", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00"])
@pytest.mark.parametrize("encoding", [None, "gb18030"])
def test_a_spreadsheet_is_to_be_saved_as_csv(read, start, encoding):
    with pytest.raises(FileError, match=r"a\.xls: is a spreadsheet .* save it as CSV"):
        read(start + bytes(range(256)), encoding, "a.xls")


def test_text_that_is_only_named_as_a_spreadsheet_is_read(read):
    assert read("\n".join(RARE).encode(), name="a.xls") == RARE


def test_a_file_too_short_to_tell_asks_for_its_encoding(read):
    with pytest.raises(FileError, match=r"could be GB18030 or Big5.*--encoding"):
        read("茶,de5".encode("gb18030"))
