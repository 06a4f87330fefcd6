import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from teochew_frontend import g2p
from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.language import load_language
from teochew_frontend.maintenance import add_word, remove_word, restore_word

KEPT = "My words\nWord\tPengim\tNote\n# places\n潮州\tdio5 ziu1\tas at home\n食茶\tziah8 dê5\t\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.tsv"


def test_a_new_file_carries_its_format(path):
    add_word("潮州", "DIO5 ziu¹", path)
    assert path.read_text("utf-8") == "# tcfe lexicon format 1 for teochew\nword\tpengim\n潮州\tdio5 ziu1\n"


def test_a_new_csv_file_loads(tmp_path):
    path = tmp_path / "mine.csv"
    add_word("行", "hang5", path, scope="alone")
    assert path.read_text("utf-8-sig").splitlines()[1:] == ["word,pengim,scope", "行,hang5,alone"]
    assert g2p("行", lexicons=path) == "hang5"


def test_replacing_keeps_columns_and_comments_and_can_be_undone(path):
    path.write_text(KEPT, "utf-8")
    _, old = add_word("潮州", "diê5 ziu1", path)
    assert path.read_text("utf-8") == KEPT.replace("dio5", "diê5")
    restore_word("潮州", old, path)
    assert path.read_text("utf-8") == KEPT


def test_a_word_is_left_with_one_row(path):
    path.write_text("word\tpengim\tscope\n行\thang5\t\n行\thêng6\talone\n", "utf-8")
    add_word("行", "gian5", path, scope="alone")
    assert path.read_text("utf-8") == "word\tpengim\tscope\n行\tgian5\talone\n"


def test_removing(path):
    assert remove_word("食茶", path) is None
    assert not path.exists()
    path.write_text(KEPT, "utf-8")
    assert remove_word("食茶", path)["pengim"] == "ziah8 dê5"
    assert path.read_text("utf-8") == KEPT.replace("食茶\tziah8 dê5\t\n", "")


@pytest.mark.parametrize(("word", "pengim"), [("潮州", "dio5"), ("潮", "dio9"), ("", "dio5"), ("a\nb", "a1")])
def test_a_faulty_row_writes_nothing(path, word, pengim):
    with pytest.raises(TeochewError):
        add_word(word, pengim, path)
    assert not path.exists()


@pytest.mark.parametrize("word", ["=1+1", "#1", 'a"b', "a\tb"])
def test_odd_words_stay_text(path, word):
    add_word(word, "a1", path)
    add_word(word, "o1", path)
    assert g2p(word, lexicons=path) == "o1"
    assert "\n=" not in path.read_text("utf-8")


def test_the_installed_data_is_never_written():
    with pytest.raises(FileError, match="installed data"):
        add_word("潮州", "dio5 ziu1", load_language().path("mine.tsv"))


def test_a_later_format_is_refused(path):
    path.write_text("# tcfe lexicon format 2,\nword,pengim\n", "utf-8")
    with pytest.raises(FileError, match=r"mine\.tsv:1: .*format 2.*upgrade"):
        g2p("茶", lexicons=path)
    with pytest.raises(FileError, match="format 2"):
        add_word("潮州", "dio5 ziu1", path)


def test_no_row_is_lost_between_processes_and_threads(path):
    script = (
        "import sys; from teochew_frontend.maintenance.editing import add_word\n"
        "print(flush=True)\n"
        "for n in range(10): add_word(f'process{n}', 'a1', sys.argv[1])"
    )
    with subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda n: add_word(f"thread{n}", "a1", path), range(10)))
    assert len(path.read_text("utf-8").splitlines()) == 22


@pytest.mark.parametrize(
    ("word", "typed", "accent", "stored"),
    [
        ("潮阳", "dio5 ion5", "shantou", "diê5 iên5"),
        ("斤", "gêng1", "jieyang", "geng1"),
        ("鱼", "hu5", "chaoyang", "he5"),
        ("牛", "gu5", "chaoyang", "gu5"),
        ("茶", "zio3", "shantou", "ziê3"),
        ("WiFi", "uai1 hio1", "shantou", "uai1 hiê1"),
    ],
)
def test_a_reading_typed_in_an_accent_is_stored_in_the_lexicons(path, word, typed, accent, stored):
    assert add_word(word, typed, path, accent=accent)[0].pengim == stored
    assert g2p(word, lexicons=path, accent=accent) == typed


def test_a_sound_that_the_accent_cannot_give_is_refused(path):
    with pytest.raises(TeochewError, match="shantou has no diê5"):
        add_word("潮", "diê5", path, accent="shantou")
    assert not path.exists()


@pytest.mark.parametrize("arguments", [("add", "潮州", "diê5 ziu1"), ("remove", "沙溪")])
def test_gbk_that_is_also_valid_utf8_is_never_rewritten_on_a_guess(run, tmp_path, arguments):
    path = tmp_path / "g.csv"
    path.write_bytes(before := "word,pengim\n沙溪,sa1 koi1\n".encode("gbk"))
    result = run(*arguments, "--lexicon", path)
    assert result.exit_code == 1
    assert "g.csv:2: 'ɳϪ' is neither Han nor ordinary Latin when the file is read as utf-8" in result.stderr
    assert path.read_bytes() == before
    assert run(*arguments, "--lexicon", path, "--encoding", "gbk").exit_code == 0
    after = before + "潮州,diê5 ziu1\n".encode("gbk") if arguments[0] == "add" else b"word,pengim\n"
    assert path.read_bytes() == after


def test_a_lexicon_is_for_one_language(path):
    add_word("食茶", "tsiah8 te5", path, language="hokkien")
    assert path.read_text("utf-8").startswith("# tcfe lexicon format 1 for hokkien\n")
    with pytest.raises(FileError, match="--language hokkien"):
        add_word("茶", "dê5", path)
    path.write_text(KEPT, "utf-8")
    with pytest.raises(FileError, match="readings are Teochew"):
        add_word("茶", "te5", path, language="hokkien")
    assert path.read_text("utf-8") == KEPT


def test_add_and_remove_on_the_command_line(run):
    assert run("remove", "食茶").exit_code == 1
    assert "lacks the reading ziê3 for 茶" in run("add", "食茶", "ziah8", "zio3", "--accent", "shantou").stderr
    assert "no row for 茶" in run("remove", "茶").stderr
    assert "Removed 食茶 ziah8 ziê3" in run("remove", "食茶").stderr
    assert g2p("食茶", lexicons="lexicon.tsv") == "ziah8 dê5"
