"""`tcfe lexicon build`, on a language of a few characters."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from teochew_frontend import g2p
from teochew_frontend.cli import tcfe
from teochew_frontend.errors import FileError
from teochew_frontend.language import Language, load_language
from teochew_frontend.language.lexicon import CHARACTERS, INFERRED_WORDS, SHARES, WEIGHTS, WORDS
from teochew_frontend.maintenance.build import STEPS, BuildStep, build

KEPT = set("统一标准银行业的我书人个大学生")
COUNTING_STEPS = [step for step in STEPS if step.table in (SHARES, WEIGHTS)]
WORD_STEPS = [step for step in STEPS if step.table in (SHARES, WEIGHTS, INFERRED_WORDS)]


def small_language(folder):
    bundled = Path(load_language().folder)
    shutil.copytree(bundled, folder, ignore=shutil.ignore_patterns("generated", "sentences", "reference_model.tsv"))
    for table in WORDS, CHARACTERS:
        header, *rows = (folder / table).read_text("utf-8").splitlines(keepends=True)
        kept = [row for row in rows if KEPT.issuperset(row.partition("\t")[0])]
        (folder / table).write_bytes("".join([header, *kept]).encode())
    return folder


def write_table(path, *rows):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes("".join(row.replace(" | ", "\t") + "\n" for row in rows).encode())


def generated(folder):
    return {path.name: path.read_bytes() for path in (folder / "generated").glob("*.tsv")}


def weight(folder, word):
    build(Language(folder), steps=COUNTING_STEPS)
    return int(Language(folder).mapping(WEIGHTS, "word", "weight")[word])


@pytest.fixture
def folder(tmp_path):
    return small_language(tmp_path / "small")


@pytest.fixture
def counted(folder):
    """A language with counts of its own, which needs no jieba."""
    write_table(folder / "source/frequencies.tsv", "word | count", "行 | 100", "銀 | 100", "銀行 | 400", "银行 | 400")
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = small_language(tmp_path_factory.mktemp("built") / "small")
    build(Language(folder), steps=WORD_STEPS)
    return folder


def test_a_long_word_reads_as_the_words_inside_it(built):
    for first, second in ("统一", "标准"), ("银行", "业"), ("统一", "的"):
        assert g2p(first + second, language=Language(built)).startswith(g2p(first, language=Language(built)))


def test_inferred_words_are_unlisted_and_no_phrases(built):
    inferred = Language(built).mapping(INFERRED_WORDS, "word", "pengim")
    assert inferred["银行业"] == "ngeng5 hang5 ngiab8"
    assert inferred.keys().isdisjoint(Language(built).mapping(WORDS, "word", "pengim"))
    assert not [word for word in inferred if "的" in word]


def test_a_shape_keeps_its_phrases_out(built, tmp_path):
    shaped = shutil.copytree(built, tmp_path / "shaped")
    with (shaped / "source/classes.tsv").open("a", encoding="utf-8", newline="") as classes:
        classes.write("not-inferred\t银行?\n")
    build(Language(shaped), steps=WORD_STEPS)
    before, after = (Language(folder).mapping(INFERRED_WORDS, "word", "pengim") for folder in (built, shaped))
    assert before.keys() - after.keys() == {word for word in before if word[:-1] == "银行"} != set()


def test_an_earlier_build_has_no_say_in_the_next(built, tmp_path):
    spoiled = shutil.copytree(built, tmp_path / "spoiled")
    write_table(
        spoiled / INFERRED_WORDS, "word | pengim | pos | weight | confidence", "行业 | gian5 ngiab8 | n | 9 | 1 1"
    )
    changed = [table.table for table in build(Language(spoiled), steps=WORD_STEPS) if table.changed]
    assert changed == [INFERRED_WORDS]
    assert generated(spoiled) == generated(built)


def test_own_counts_are_added_up_over_spellings(counted):
    assert weight(counted, "银行") == 19  # 0.8 against 0.1 * 0.1


def test_sentences_that_read_the_characters_apart_lower_a_weight(counted):
    before = weight(counted, "银行")
    write_table(counted / "source/sentences/talk.tsv", "text | pengim", "银行 | ngeng5 gian5", "银行。 | ngeng5 gian5")
    assert weight(counted, "银行") < before


def test_partly_labelled_sentences_leave_a_weight_alone(counted):
    before = weight(counted, "银行")
    write_table(counted / "source/sentences/senses.tsv", "text | pengim", "银行 | _ hang5", "银行。 | _ hang5")
    assert weight(counted, "银行") == before


def test_a_count_that_is_no_number_is_named(counted):
    write_table(counted / "source/frequencies.tsv", "word | count", "行 | many")
    with pytest.raises(FileError, match=r"frequencies\.tsv: the count of 行 is 'many'"):
        build(Language(counted), steps=COUNTING_STEPS)


def test_a_failing_step_changes_nothing(counted):
    def fail(language):
        raise OSError("no room")

    with pytest.raises(OSError, match="no room"):
        build(Language(counted), steps=[*COUNTING_STEPS, BuildStep("generated/more.tsv", ("word",), fail)])
    assert generated(counted) == {}


def test_check_reports_a_stale_table_and_writes_nothing(counted):
    def run(*options):
        return CliRunner().invoke(tcfe, ["lexicon", "build", str(counted), "--only", "weights.tsv", *options])

    stale = run("--check")
    assert (stale.exit_code, generated(counted)) == (1, {})
    assert "out of date" in stale.output
    assert "written" in run().output
    assert run("--check").exit_code == 0
