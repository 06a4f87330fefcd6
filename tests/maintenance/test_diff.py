import json
import shutil
import subprocess
from pathlib import Path

import pytest

from teochew_frontend import FileError
from teochew_frontend.language import load_language
from teochew_frontend.maintenance import diff

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def commit():
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")


def test_rows_words_and_sentences_with_labels(write):
    old = write("old.tsv", "word | pengim", "潮州 | dio5 ziu1", "汕头 | suan1 tao5", "茶杯 | dê5 buê1")
    new = write("new.csv", "word,pengim", "食茶,sig8 dê5", "茶杯,DÊ5 BUÊ1", "潮州,diê5 ziu1")
    corpus = write(
        "corpus.tsv",
        "text | pengim",
        "我食茶 | ua2 ziah8(4) dê5",
        "汕头 | suan1 tao5",
        "伊来潮州。 | i1 lai5 diê5 ziu1 .",
        "伊来潮州。 | i1 lai5 diê5 ziu1 .",
        "去潮州 | ",
    )
    result = diff(old, new, corpus)
    assert [row[1:] for row in result.rows] == [
        (("汕头", "suan1 tao5"), None),
        (("潮州", "dio5 ziu1"), ("潮州", "diê5 ziu1")),
        (None, ("食茶", "sig8 dê5")),
    ]
    assert result.words == {("潮州", "dio5 ziu1", "diê5 ziu1"): 3, ("食茶", "ziah8 dê5", "sig8 dê5"): 1}
    assert [(s.text, s.rows, s.verdict) for s in result.sentences] == [
        ("伊来潮州。", 2, "fixed"),
        ("去潮州", 1, ""),
        ("我食茶", 1, "broken"),
    ]
    assert result.sentences[0][1:3] == ("i1 lai5 dio5 ziu1 .", "i1 lai5 diê5 ziu1 .")
    assert "Against the labels of 4 sentences: 2 fixed, 1 broken" in result.as_text()
    assert "… and 2 more" in result.as_text(limit=1)


def test_inline_readings_are_labels(write):
    new = write("new.tsv", "word | pengim", "食茶 | sig8 dê5")
    result = diff("bundled", new, write("corpus.txt", "我食@sig8茶", "食@xx9茶"))
    assert [(s.text, s.label, s.verdict) for s in result.sentences] == [("我食茶", "_ sig8 _", "fixed")]
    assert [problem.line for problem in result.skipped] == [2]


def test_numbers_and_foreign_words_are_shown_as_written(write):
    new = write("new.tsv", "word | pengim", "十二 | zab8 no6", "qzone | ai1 hong1")
    words = diff("bundled", new, write("corpus.txt", "买12个Qzone，好")).words
    assert list(words) == [("12", "zab8 ri6", "zab8 no6"), ("Qzone", "", "ai1 hong1")]


@pytest.mark.parametrize(
    ("row", "text", "options"),
    [
        ("十二 | zab8 no6", "买12个", {}),
        ("学习 | oh8 sib4", "學習", {}),
        ("伊人 | i1 nang7", "他们", {"source": "mandarin"}),
    ],
)
def test_a_word_is_followed_into_text_that_does_not_show_it(write, row, text, options):
    result = diff("bundled", write("new.tsv", "word | pengim", row), write("corpus.txt", text, "食茶"), **options)
    assert [sentence.text for sentence in result.sentences] == [text]


def test_users_text_stays_text_in_markdown(write, run):
    write("new.tsv", "word | pengim", "食茶 | sig8 dê5")
    write("corpus.jsonl", json.dumps({"text": "食茶 ![](x) `a|b\\|\n# c"}))
    lines = run("diff", "bundled", "new.tsv", "--corpus", "corpus.jsonl", "--markdown").stdout.splitlines()
    assert lines[-1].startswith("| 1 | `` 食茶 ![](x) `a\\|b\\ \\| # c `` | ")
    assert lines[-1].replace("\\|", "").count("|") == 5


@needs_git
def test_a_revision_against_the_working_data(tmp_path, write, copy_data, monkeypatch):
    data = copy_data(tmp_path / "data")
    commit()
    data.edit("source/words.tsv", lambda rows: [row.replace("潮州\tdiê5", "潮州\tdiou5") for row in rows])
    write("sub/corpus.txt", "潮州", "食茶")
    monkeypatch.chdir("sub")
    result = diff("HEAD", "../data", "corpus.txt")
    assert [(row.table, row.before[1], row.after[1]) for row in result.rows] == [
        ("source/words.tsv", "diê5 ziu1", "diou5 ziu1")
    ]
    assert [sentence[:3] for sentence in result.sentences] == [("潮州", "diê5 ziu1", "diou5 ziu1")]
    assert diff("HEAD:data/source/words.tsv", "../data/source/words.tsv").rows == result.rows


@needs_git
def test_a_lexicon_at_a_revision(write, run):
    write("mine.tsv", "word | pengim", "潮州 | dio5 ziu1")
    commit()
    write("mine.tsv", "word | pengim")
    assert json.loads(run("diff", "HEAD:mine.tsv", "mine.tsv", "--json").stdout) == {
        "kind": "row",
        "table": "user lexicon",
        "before": ["潮州", "dio5 ziu1"],
        "after": None,
    }
    for name in "no-such", "HEAD", "", "--output=made:x":
        with pytest.raises(FileError, match="is not a file or a folder"):
            diff(name, "mine.tsv")
    assert sorted(path.name for path in Path().iterdir()) == [".git", "mine.tsv"]


def test_a_faulty_side_is_named(tmp_path, write, copy_data):
    with pytest.raises(FileError, match=r"bad\.tsv:2: "):
        diff("bundled", write("bad.tsv", "word | pengim", "潮州 | dio5"))
    data = copy_data(tmp_path / "data")
    data.add("source/words.tsv", word="茶茶", pengim="dê5 dx5")
    with pytest.raises(FileError, match="data: 'dx5' is not a syllable"):
        diff("bundled", "data", write("corpus.txt", "茶茶"))
    data.edit("source/words.tsv", lambda rows: [f"{row}\textra" for row in rows])
    with pytest.raises(FileError, match=r"data: .*words\.tsv is not a UTF-8 table"):
        diff("bundled", "data", write("corpus.txt", "潮州"))


@pytest.mark.parametrize(("tone", "sandhi"), [("ziah4", False), ("ziah8", True)])
def test_labels_are_compared_in_their_own_tones(write, tone, sandhi):
    new = write("new.tsv", "word | pengim", "食茶 | sig8 dê5")
    assert diff("bundled", new, write("corpus.tsv", "text | pengim", f"食茶 | {tone} dê5"), sandhi=sandhi).broken == 1


@needs_git
def test_a_revision_in_the_layout_of_the_first_release_is_refused(write):
    write("data/manifest.json", '{"data_version": "1.0.0", "format_version": 1, "sources": {}}')
    write("data/characters.tsv", "character | rank | pengim | register | share | source")
    commit()
    with pytest.raises(FileError, match="HEAD: the data is in the layout of the first release"):
        diff("HEAD", "bundled")


@needs_git
def test_a_revision_brings_its_own_common_rows(tmp_path, write, copy_data):
    copy_data(tmp_path / "data/teochew")
    marks = Path(shutil.copytree(load_language().common_folder, "data/common"), "source/punctuation.tsv")
    commit()
    marks.write_text(marks.read_text("utf-8").replace("，\t,", "，\t."), "utf-8")
    for old, new in ("HEAD", "data"), ("HEAD:data/teochew", "data/teochew"):
        result = diff(old, new, write("corpus.txt", "好，食茶"))
        assert result.rows == [("common/source/punctuation.tsv", ("，", ","), ("，", "."))]
        assert [sentence[1:3] for sentence in result.sentences] == [("ho2 , ziah8 dê5", "ho2 . ziah8 dê5")]


def test_hokkien(write, run):
    write("mine.tsv", "word | pengim", "食茶 | sit8 te5")
    write("corpus.tsv", "text | pengim", "食茶 | tsiah8 te5")
    result = run("diff", "bundled", "mine.tsv", "--corpus", "corpus.tsv", "--language", "hokkien")
    assert "0 fixed, 1 broken" in result.stdout
    assert "食茶: tsiah8 te5 -> sit8 te5" in result.stdout
    hokkien = load_language("hokkien").folder
    assert "Rows: 1 added" in run("diff", hokkien, "mine.tsv").stdout
    assert "does not hold the language hokkien" in run("diff", hokkien, load_language().folder).stderr


def test_a_lexicon_with_the_columns_of_the_table_of_words_is_still_a_lexicon(write):
    mine = write("mine.tsv", "word | pengim | pos | source", "食茶 | sig8 dê5 | v | me")
    assert diff("bundled", mine).rows == [("user lexicon", None, ("食茶", "sig8 dê5", "v"))]
