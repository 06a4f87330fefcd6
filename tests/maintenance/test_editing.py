import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from teochew_frontend import bundled
from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.maintenance.editing import add_word, remove_word, restore_word
from teochew_frontend.pipeline.read.user_lexicon import UserLexicon

KEPT = "My words\nWord\tPengim\tNote\n# places\n潮州\tdio5 ziu1\tas at home\n食茶\tziah8 dê5\t\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.tsv"


def test_a_new_file_carries_its_format(path):
    add_word("潮州", "DIO5 ziu¹", path)
    assert path.read_text("utf-8") == "# tcfe lexicon format 1\nword\tpengim\n潮州\tdio5 ziu1\n"


def test_a_new_csv_file_loads(tmp_path):
    path = tmp_path / "mine.csv"
    add_word("行", "hang5", path, scope="alone")
    assert path.read_text("utf-8-sig").splitlines()[1:] == ["word,pengim,scope", "行,hang5,alone"]
    assert UserLexicon([str(path)]).find("行").pengim == "hang5"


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
    assert UserLexicon([str(path)]).find(word).pengim == "o1"
    assert "\n=" not in path.read_text("utf-8")


def test_the_installed_data_is_never_written():
    with pytest.raises(FileError, match="installed data"):
        add_word("潮州", "dio5 ziu1", bundled.path("mine.tsv"))


def test_a_later_format_is_refused(path):
    path.write_text("# tcfe lexicon format 2,\nword,pengim\n", "utf-8")
    with pytest.raises(FileError, match=r"mine\.tsv:1: .*format 2.*upgrade"):
        UserLexicon([str(path)])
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
