import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import FileError
from teochew_frontend.language.folder import Table

WORDS = st.text("ab茶茸𠀾", min_size=1, max_size=3)


@given(
    st.lists(st.tuples(WORDS, st.integers(0, 1500)), max_size=12), WORDS, st.booleans(), st.sampled_from(["\n", "\r\n"])
)
def test_a_prefix_finds_just_its_rows(tmp_path_factory, rows, prefix, is_sorted, line_end):
    lines = [f"{word}\t{'x' * size}" for word, size in rows]
    path = tmp_path_factory.getbasetemp() / "prefixes.tsv"
    path.write_bytes(line_end.join(["\ufeffword\tnote", *(sorted(lines) if is_sorted else lines)]).encode())
    table = Table(str(path), is_sorted)
    assert list(table.lines(prefix)) == sorted(line for line in lines if line.startswith(prefix))
    assert table.keys == set(table.columns("word")[0]) == {word for word, _ in rows}


@pytest.mark.parametrize("content", [b"word\tnote\na\n", b"word\tnote\na\t\xff\n", b"wrod\tnote\na\tb\n", b""])
def test_a_damaged_table_is_named(tmp_path, content):
    (path := tmp_path / "words.tsv").write_bytes(content)
    with pytest.raises(FileError, match=r"words\.tsv is not a UTF-8 table"):
        Table(str(path), first_columns=("word",)).lines("a")
