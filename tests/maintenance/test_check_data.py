import re
import shutil
from pathlib import Path

import pytest

from teochew_frontend import FileError
from teochew_frontend.language import load_language
from teochew_frontend.language.folder import data_folder
from teochew_frontend.language.schemas import SCHEMAS
from teochew_frontend.maintenance import check

WORDS, RULES, GROUPS = "source/words.tsv", "source/rules.tsv", "source/tone_groups/rules.tsv"
SENTENCES, MODEL = "source/sentences/mine.tsv", "generated/model.tsv"
RULE = {"word": "茶", "pengim": "dê5"}
OTHER_SPELLINGS = "source/writing/other_spellings.tsv"
RESPELLING = {"spelling": "荼", "pengim": "dê5", "standard": "茶", "scope": "any", "when": "always"}
WEIGHT = {"word": "茶", "pengim": "dê5", "feature": "bias", "value": "", "weight": "1"}
FAULTS = [
    (WORDS, {"word": "茶茶茶", "pengim": "dê5 dê5 dx5"}, "'dx5' is not a syllable"),
    (WORDS, {"word": "茶茶", "pengim": "dê5"}, "2 characters but 1 syllables"),
    (WORDS, {"word": "食茶茶", "pengim": "Ziah8 dê5 dê5"}, "is spelled 'ziah8 dê5 dê5'"),
    (WORDS, {"word": "茶食茶", "pengim": "dê5 ziah8 mao1"}, "lacks the reading mao1 for 茶"),
    (WORDS, {"word": "茶食食", "pengim": "dê5 ziah8 ziah8", "pos": "noun"}, "a part of speech"),
    (WORDS, {"word": "食食茶", "pengim": "ziah8 ziah8 dê5", "source": "hearsay"}, "unknown source 'hearsay'"),
    (WORDS, {"word": "食食食", "pengim": "ziah8 ziah8 ziah8", "source": ""}, "source is missing"),
    (WORDS, {"word": "潮州", "pengim": "ziê5 ziu1"}, "duplicate key: 潮州"),
    (WORDS, {"word": "茶\t", "pengim": "dê5"}, "cells but the header has"),
    (WORDS, {"word": "茶茶茶茶", "pengim": "dê5 dê5 dê5 de\u03025"}, "NFC"),
    (WORDS, {"word": "tea", "pengim": "dê5"}, "all Han characters"),
    ("generated/inferred_words.tsv", {"word": "食茶食", "pengim": "ziah8 dê5 ziah8", "confidence": "90"}, "one confid"),
    ("generated/inferred_words.tsv", {"word": "茶", "pengim": "dê5", "confidence": "9", "weight": "x"}, "whole number"),
    ("source/characters.tsv", {"character": "\ue000", "rank": "2", "pengim": "a1"}, "ranks of \ue000 run 2, not 1"),
    (
        "source/characters.tsv",
        {"character": "\ue005", "rank": "1", "pengim": "a1", "register": "x"},
        "unknown register",
    ),
    (RULES, RULE | {"priority": "70", "after": "<no-such>"}, "unknown class '<no-such>'"),
    (RULES, RULE | {"priority": "72", "before": "食 + 两"}, "comes first and holds where it does"),
    (RULES, RULE | {"priority": "73", "nearby": "工夫"}, "nearby looks for single characters"),
    (RULES, RULE | {"word": "茶食茶食", "priority": "70"}, "not a listed word"),
    (RULES, RULE | {"priority": "74", "after": "食茶" * 7}, "characters on each side"),
    (RULES, RULE | {"priority": "75", "when": "mandrin"}, "unknown when 'mandrin'"),
    (GROUPS, {"priority": "1", "word": "/advreb", "role": "sandhi"}, "did you mean adverb?"),
    (GROUPS, {"priority": "2", "after": "<verbs>", "role": "sandhi"}, "unknown class '<verbs>'"),
    ("source/classes.tsv", {"class": "drink", "member": "<teas>"}, "unknown class '<teas>'"),
    (
        "source/translation/splits.tsv",
        {"first": "<adjectiv>", "rest": "茶", "most_frequency": "", "shortest": ""},
        "unknown class",
    ),
    ("source/normalization/cues.tsv", {"side": "after", "word": "泡", "roles": "countr"}, "did you mean counter?"),
    ("source/normalization/codes.tsv", {"kind": "code", "pattern": "(1", "meaning": "x"}, "not a regular expression"),
    ("source/variants.tsv", {"variant": "\ue001", "standard": "學"}, "folds on to 学"),
    (OTHER_SPELLINGS, RESPELLING | {"standard": "茶叶"}, "equally long"),
    (OTHER_SPELLINGS, RESPELLING | {"spelling": "茶茶", "standard": "茶叶"}, "2 characters but 1 syllables"),
    ("source/surnames.tsv", {"word": "茶", "pengim": "mao1"}, "lacks the reading"),
    ("source/punctuation.tsv", {"mark": "☃", "pause": "x"}, "unknown pause"),
    ("source/accents/shantou.tsv", {"kind": "final", "from": "xx", "to": "a"}, "unknown final 'xx'"),
    ("source/accents/names.tsv", {"name": "town", "accent": "town"}, "has no table"),
    ("source/translation/mappings.tsv", {"mandarin": "茶茶", "teochew": "茶", "use": "sometimes"}, "unknown use"),
    (SENTENCES, {"text": "食茶。", "pengim": "ziah8"}, "2 characters but 1 syllables"),
    (SENTENCES, {"text": "食茶！", "pengim": "ziah8-dê9"}, "'dê9' is not a syllable"),
    (MODEL, WEIGHT | {"feature": "bais"}, "unknown feature"),
    (MODEL, WEIGHT | {"weight": "nan"}, "is a number"),
    (MODEL, WEIGHT | {"pengim": "dê5 dê5"}, "1 characters but 2 syllables"),
]


@pytest.fixture
def small(tmp_path, monkeypatch):
    """The smallest language, as the manual shows it."""
    page = (Path(__file__).parents[2] / "docs/languages.md").read_text("utf-8")
    (files,) = re.findall(r"^```text\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    for name, content in re.findall(r"^# (\S+)\n([^#]*)", files, re.MULTILINE):
        Path("mine", name).parent.mkdir(parents=True, exist_ok=True)
        Path("mine", name).write_bytes(content.encode())
    return Path("mine")


def test_the_bundled_data_has_no_problem():
    report = check()
    assert [str(problem) for problem in report.problems] == []
    tables = Path(data_folder()).rglob("*.tsv")
    assert report.rows == {str(path): path.read_bytes().count(b"\n") - 1 for path in tables}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory, copy_data):
    """For each row of a copy with every fault, what is said of it."""
    data = copy_data(tmp_path_factory.mktemp("faulty") / "data")
    data.add(RULES, **RULE, priority="71", before="两 三")
    rows = [data.add(name, **cells) for name, cells, _ in FAULTS]
    data.edit("source/classes.tsv", lambda rows: [rows[1], rows[0], *rows[2:]])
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


def test_a_users_own_language_passes(small, run):
    assert run("check", "--strict", small).stderr == "Checked 15 rows in 6 files: 0 errors, 0 warnings.\n"
    assert check(language=small).problems == []


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_misspelt_header_is_found_in_any_table(small, name):
    path = small / name.replace("*", "village")
    path.parent.mkdir(parents=True, exist_ok=True)
    first, *others = SCHEMAS[name].columns
    path.write_text("\t".join([first + "x", *others]).replace("<language>", "mine") + "\n", "utf-8")
    (problem,) = check(small).errors
    assert problem[:2] == (str(path), 1)
    assert f"lacks {first} and has the unknown column '{first}x'" in problem.cause


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("source/word.tsv", "word\n", "did you mean source/words.tsv?"),
        ("source/words.csv", "word\n", "did you mean source/words.tsv?"),
        ("source/phonology/tones.tsv", None, "the table is missing"),
        ("source/accents/village.tsv", None, "own accent is missing"),
        ("source/accents/village.tsv", "kind\tfrom\tto\tonly\tsource\ncitation\t1\t33\t\tme\n", "no pitch for tone"),
        ("source/accents/town.tsv", "kind\tfrom\tto\tonly\tsource\n", "until names.tsv has a row for town"),
        ("source/language.tsv", "fact\tvalue\nname\tmine\nscheme\tletters\n", "has the fact accent"),
        ("source/phonology/schemes.tsv", "scheme\ttones\tneutral\talso\ttitle\nx\tdigits\t\t\tX\n", "header lacks x"),
        ("source/normalization/numerals.tsv", "value\tuses\tsimplified\ttraditional\tpengim\tsource\n", "need a row"),
        ("source/sentences/a.tsv", "text\tpengim\n食 A 茶\ttsiah8\n", "has 2 syllables, but its reading has 1"),
        ("source/words.tsv", "", "the header lacks word"),
    ],
)
def test_what_a_folder_lacks_or_should_not_have(small, name, text, cause):
    (small / name).parent.mkdir(exist_ok=True)
    (small / name).unlink() if text is None else (small / name).write_text(text, "utf-8")
    assert cause in " ".join(problem.cause for problem in check(small).errors)


def test_a_data_root_has_its_common_folder_checked(small, run):
    common = shutil.copytree(load_language().common_folder, Path("common"))
    splits = common / "source/translation/splits.tsv"
    splits.write_text(splits.read_text("utf-8").replace("most_frequency", "most_frequncy"), "utf-8")
    for path in ".", common, common / "source/translation", splits:
        result = run("check", "--strict", path)
        assert result.exit_code == 1
        assert result.stdout.startswith(f"{splits}:1: the header lacks most_frequency")
    assert run("check", common / "source/classes.tsv").exit_code == 0


def test_fix_restores_tables_that_a_spreadsheet_saved(small, run):
    clean = {path: path.read_bytes() for path in small.rglob("*.tsv")}
    for path, content in clean.items():
        header, *rows = content.decode().replace("de2", "DE² ").splitlines()
        lines = [header, "", *reversed(rows), rows[0]]
        path.write_bytes("\r\n".join(lines).encode("utf-16" if "tones" in path.name else "utf-8-sig"))
    result = run("check", small / "source/characters.tsv")
    assert result.exit_code == 1
    assert "finals.tsv:1: the file starts with a byte order mark" in result.stdout
    assert "not checked until this table is mended" in result.stdout
    assert run("check", "--fix", ".").stdout == ""
    assert {path: path.read_bytes() for path in clean} == clean


def test_fix_takes_an_encoding_only_from_the_user(small, run):
    path = small / "source/characters.tsv"
    clean = path.read_bytes()
    path.write_bytes(saved := clean.decode().encode("gbk"))
    assert "--fix --encoding" in run("check", "--fix", small).stdout
    assert path.read_bytes() == saved
    assert run("check", "--fix", "--encoding", "gbk", small).exit_code == 0
    assert path.read_bytes() == clean


def test_fix_fails_when_it_cannot_write(small, run):
    path = small / "source/characters.tsv"
    path.write_bytes(path.read_bytes() + "食\t1\ttsiah8\tgeneral\tme\n".encode())
    path.chmod(0o444)
    result = run("check", "--fix", small)
    assert result.exit_code == 1
    assert "was not fixed: is read-only" in result.stdout


def test_folders_that_this_version_cannot_read_are_refused(small):
    with pytest.raises(FileError, match="not a data folder"):
        check(shutil.copytree(small / "source", "x"))
    (small / "manifest.json").write_text('{"data_version": "9.0.0", "format_version": 99, "sources": {}}')
    with pytest.raises(FileError, match="format 99"):
        check(small)
    shutil.copy(small / "manifest.json", "x")
    with pytest.raises(FileError, match="layout of the first release"):
        check("x")
