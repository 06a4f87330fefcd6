from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from teochew_frontend import FileError, Frontend, g2p
from teochew_frontend.language import load_language
from teochew_frontend.maintenance import check, import_dictionary
from teochew_frontend.maintenance.importing.formats import Readers
from teochew_frontend.pipeline.read.user_rows import check_row

NEW = "\ue123"
RIME_HEADER = ["# A dictionary", "---", "name: mine", "version: '1'"]


def readings(imported):
    return {row.word: row.pengim for row in imported.rows}


def faulty_lines(imported):
    return [problem.line for problem in imported.problems if problem.severity == "error"]


def test_a_pypengim_folder(write, run):
    write("g2p/vocab/origin_vocab.txt", "% characters", f"{NEW}#kia6*|kia7", "A#êi1")
    write("g2p/word_dict/madr_to_tch.txt", "喝茶#食茶")
    words = ["茶猫#ca5|dê5 ngiao1 ", "", "潮州#diê5", "汕头#suan1 tao", "无读音", "茶猫#dê5 bha5", "茶猫1#dê5 mao5"]
    write("g2p/word_dict/dict.txt", *words)
    result = run("import", "g2p", "-o", "mine.tsv")
    assert [line.split(": ")[0].rpartition("_")[2][-11:] for line in result.stderr.splitlines()[:5]] == [
        "vocab.txt:3",
        *(f"{Path('t/dict.txt')}:{line}"[-11:] for line in (3, 4, 5, 6)),
    ]
    assert "Imported 2 rows from 2 files: 4 errors, 1 warning." in result.stderr
    assert check("mine.tsv").errors == []
    assert Frontend(lexicons="mine.tsv").g2p(f"茶猫{NEW}") == "ca5 ngiao1 kia7"


def test_characters_do_not_spoil_words_rules_or_other_spellings(write, run):
    write("vocab.txt", "行#hang5|gian5", "袂#muê6", "隻#ziah4", "衹#ki5", "茶#ca5")
    assert "--override-characters" in run("import", "vocab.txt", "-o", "mine.tsv").stderr
    text = "银行，伊行，三行，袂，只个，茶"
    assert Frontend(lexicons="mine.tsv").g2p(text) == g2p(text)
    run("import", "vocab.txt", "-o", "all.tsv", "--override-characters")
    assert Frontend(lexicons="all.tsv").g2p("茶，茶杯") == "ca5 , dê5 buê1"


def test_pujbase(write):
    write(
        "base/entries.yml",
        "--- !!omap",
        f"- {NEW},{NEW}:",
        "   k,ian,1,2,3,:",
        "   0,io,1,1,0,:",
        '    "a gloss":',
        "- \ue124,\ue125:",
        "   k,at,4,0,0,:",
        "    aka_replace:",
        "     ChaoZhou_FuCheng: kh,at,4",
        "   k,at:",
    )
    write(
        "base/phrases.yml",
        "# Phrases",
        "- 茶猫/茶猫囝|te5-ngiau1/te5-ngiau1--kiann2||n|:",
        "    desc: a gloss",
        "- ＊茶|a1-te5||n|:",
        "- 猫茶|ngiau4-te5||n|:",
        "- \ue126|a1||nr1|:",
    )
    imported = import_dictionary("base")
    assert readings(imported) == {
        "茶猫": "dê5 ngiou1",
        "茶猫囝": "dê5 ngiou1 gian2",
        NEW: "iê1",
        "\ue124": "kag4",
        "\ue125": "kag4",
    }
    assert faulty_lines(imported) == [10, 4, 5]


@pytest.mark.parametrize(
    ("written", "pengim"),
    [
        ("kuan1", "guêng1"),
        ("kuann1", "guan1"),
        ("iam5", "iam5"),
        ("tng5", "deng5"),
        ("mng5", "mung5"),
        ("hng5", "hng5"),
        ("hurn1", "heng1"),
        ("m6", "m6"),
        ("nam5", "lam5"),
        ("tiong1", "dong1"),
        ("tshit4", "cig4"),
        ("phinn'7", "pin7"),
        ("kor3", "go3"),
    ],
)
def test_pujbase_sounds(written, pengim):
    assert Readers(load_language()).from_pujbase(written) == pengim


def test_a_rime_dictionary_with_its_own_columns(write):
    rows = ["dê5 bha5 | 茶猫 | 3", "dê5 ngiou1 | 茶猫 | 10", "# a comment", " | 猫茶", "dê5 | 茶 | many"]
    header = [*RIME_HEADER, "columns: [code, text, weight]", "import_tables:", "  - more", "..."]
    imported = import_dictionary(write("mine.dict.yaml", *header, *rows))
    assert readings(imported) == {"茶猫": "dê5 ngiou1"}
    assert faulty_lines(imported) == [12, 13]
    assert "it imports more" in imported.problems[0].cause


def test_a_rime_dictionarys_scheme_is_found_by_its_readings(write):
    path = write("mine.dict.yaml", *RIME_HEADER, "...", "茶猫 | te5 ngiou1", "猫茶 | ngiou1 te5 | 5%")
    assert readings(import_dictionary(path))["茶猫"] == "dê5 ngiou1"
    assert readings(import_dictionary(path, scheme="pengim"))["茶猫"] == "te5 ngiou1"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.yml", "- [", r"a\.yml:\d: this is not a dictionary's YAML"),
        ("a.yml", "- &a 茶\n- *a", r"a\.yml:2: .*alias"),
        ("a.yml", "[" * 2000, "nested too deeply"),
        ("a.yml", "key: value", "not a list"),
        ("a.csv", "茶,dê5", "--format"),
        ("a.yaml", "columns: [text]\n...", "text and code"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_file_that_is_no_dictionary_is_refused(write, name, content, cause):
    with pytest.raises(FileError, match=cause):
        import_dictionary(write(name, content))


def test_nothing_is_written_if_no_row_is_good(write, run):
    assert run("import", write("a.txt", "not a dictionary"), "-o", "mine.tsv").exit_code == 1
    assert not Path("mine.tsv").exists()


PIECES = [*"茶猫#|*%,:/-\t\n '[&0159²", "te5", "dê5", "- ", "\n...\n", "\n   t,e,5,0,0,:", "- 茶,茶:", "columns: "]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["a.txt", "a.yml", "a.yaml"]))
def test_any_text_gives_valid_rows_or_a_message(write, text, name):
    with suppress(FileError):
        assert all(check_row(row._asdict()) == row for row in import_dictionary(write(name, text)).rows)


def test_hokkien(write, run):
    write("taigi.dict.yaml", *RIME_HEADER, "...", "茶貓 | tê-niau", "食貓 | chia̍h-niau")
    result = run("import", "taigi.dict.yaml", "--language", "hokkien", "-o", "mine.tsv")
    assert "read as poj" in result.stderr
    assert Path("mine.tsv").read_text("utf-8").splitlines()[::3] == [
        "# tcfe lexicon format 1 for hokkien",
        "食貓\ttsiah8 niau1\t",
    ]
    with pytest.raises(FileError, match="not in Hokkien"):
        import_dictionary(write("entries.yml", "- a"), language="hokkien")
