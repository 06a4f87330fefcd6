import json
from pathlib import Path

import pytest

from teochew_frontend import FileError, Frontend
from teochew_frontend.maintenance import check

HEADER = "word | pengim | scope"


def test_every_problem_is_listed_with_its_line(write, run):
    write(
        "mine.tsv",
        HEADER,
        "食茶 | ziah8 dê5",
        "潮州 | diê5",
        "汕头 | suan1 tao9",
        "食茶 | sig8 dê5",
        "食茶 | Ziah8 Dê5",
        "茶杯 | mao1 buê1",
        "行 | hang5 | alone",
        "行 | gian5",
        "茶 | dê5 | alone | extra",
    )
    result = run("check", "mine.tsv")
    expected = [
        "mine.tsv:3: 潮州 has 2 characters but 1 syllables",
        "mine.tsv:4: 'tao9' is not a syllable",
        "mine.tsv:5: 食茶 is sig8 dê5 here but ziah8 dê5 on line 2",
        "mine.tsv:6: warning: duplicate: 食茶 is on line 2 too",
        "mine.tsv:7: warning: the character table lacks the reading mao1 for 茶",
        "mine.tsv:10: the row has 4 cells",
    ]
    assert [line[: len(start)] for line, start in zip(result.stdout.splitlines(), expected, strict=True)] == expected
    assert result.stderr == "Checked 9 rows in 1 file: 4 errors, 2 warnings.\n"
    assert result.exit_code == 1


def test_the_first_error_is_the_one_that_loading_raises(write):
    path = Path(write("mine.tsv", HEADER, "潮州 | diê5")).absolute()
    with pytest.raises(FileError) as raised:
        Frontend(lexicons=[path])
    assert str(check(path).errors[0]) == str(raised.value)


def test_warnings_fail_only_when_strict(write, run):
    write("mine.tsv", HEADER, "茶 | mao1")
    assert run("check", "mine.tsv").exit_code == 0
    result = run("check", "--strict", "--json", "mine.tsv")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["severity"] == "warning"


def test_a_word_that_is_markup_can_never_apply(write):
    (problem,) = check(write("mine.tsv", HEADER, "行@hang5 | hang5")).problems
    assert "can never apply" in problem.cause


def test_a_file_from_excel_is_checked_like_a_clean_one(write):
    report = check(write("mine.csv", "我的词表,", "Word,PENGIM\r", ",", "潮州,Diê5 ziu1", encoding="gb18030"))
    assert (report.problems, report.rows) == ([], {"mine.csv": 1})


def test_mapping_and_accent_files_are_told_by_their_headers(write):
    mappings = write("map.tsv", "mandarin | teochew | pengim", "喝茶 | 食茶 | ziah8", "吃饭 | 食饭")
    accent = write("village.tsv", "kind | from | to", "final | xx | a", "final | iê | io", "citation | 1 | 99")
    clash = write("clash.tsv", "kind | from | to", "final | iê | io", "final | iê | ia")
    report = check([mappings, accent, clash])
    assert [problem[:2] for problem in report.errors] == [(mappings, 2), (accent, 2), (accent, 4), (clash, 3)]
    assert report.rows == {mappings: 2, accent: 3, clash: 2}


def test_an_unreadable_file_does_not_hide_the_others(write):
    later = write("later.tsv", "# tcfe lexicon format 2", HEADER)
    causes = [problem.cause for problem in check(["absent.tsv", write("bare.tsv", "茶 | dê5"), later]).errors]
    assert "No such file" in causes[0]
    assert "header is missing" in causes[1]
    assert "format 2" in causes[2]


def test_fix_sorts_and_normalizes_and_loses_nothing(write, run):
    rows = ["食茶 | ZIAH8-de\u03025 | often", "# places", "潮州 | dio9 | faulty", "食茶 | ziah8 dê5 | often"]
    write("mine.tsv", "word | pengim | note", *rows)
    result = run("check", "--fix", "mine.tsv")
    write("expected.tsv", "word | pengim | note", *rows[1:])
    assert Path("mine.tsv").read_bytes() == Path("expected.tsv").read_bytes()
    assert result.stdout.startswith("mine.tsv:3: 'dio9'")
    assert "Fixed mine.tsv" in result.stderr
    assert check("mine.tsv", fix=True).fixed == []


def test_add_says_where_it_wrote_and_the_row_is_used(run):
    result = run("add", "茶杯", "mao1", "buê1")
    assert str(Path("lexicon.tsv").absolute()) in result.stderr
    assert "lacks the reading mao1" in result.stderr
    assert Frontend(lexicons="lexicon.tsv").g2p("茶杯") == "mao1 buê1"
    assert "in place of mao1 buê1" in run("add", "茶杯", "dê5 buê1").stderr
    assert run("add", "茶杯", "dê5").exit_code == 1
    assert Frontend(lexicons="lexicon.tsv").g2p("茶杯") == "dê5 buê1"


@pytest.mark.parametrize(
    ("base", "rule", "idle"),
    [
        ("shantou", "final | iê | ia | ", True),
        ("shantou", "syllable | diê5 | dia5 | ", True),
        ("shantou", "final | io | ia | 茶", True),
        ("shantou", "initial | b | p | 茶", True),
        ("shantou", "final | io | ia | ", False),
        ("shantou", "syllable | dio | dia | 潮", False),
        ("shantou", "final | io | io | 橋", False),
        ("shantou", "final | io | ia | \ue123", False),
        ("chaozhou", "final | iê | ia | ", False),
    ],
)
def test_an_accent_rule_for_a_sound_that_the_base_lacks(write, run, base, rule, idle):
    result = run("check", write("mine.tsv", "kind | from | to | only", f"base |  | {base} | ", rule))
    assert ("mine.tsv:3: warning: the row can never apply" in result.output) == idle


def test_fix_fails_when_it_cannot_write(write, run):
    Path(write("mine.tsv", HEADER, "食茶 | ZIAH8 dê5")).chmod(0o444)
    result = run("check", "--fix", "mine.tsv")
    assert result.exit_code == 1
    assert "mine.tsv: the file was not fixed: is read-only" in result.stdout


def test_fix_leaves_a_file_that_is_read_in_the_wrong_encoding(write, run):
    before = Path(write("g.csv", "word,pengim", "沙溪,SA1 koi1", encoding="gbk")).read_bytes()
    assert run("check", "--fix", "g.csv").exit_code == 1
    assert Path("g.csv").read_bytes() == before


def test_a_model_is_told_by_its_header(write):
    write("m.tsv", "word | pengim | feature | value | weight", "行 | hang5 | bias |  | 1", "行 | gian5 | bais |  | 1")
    assert [str(problem)[:31] for problem in check("m.tsv").problems] == ["m.tsv:3: unknown feature 'bais'"]


def test_files_for_hokkien(write, run):
    write("mine.tsv", "# tcfe lexicon format 1 for hokkien", HEADER, "食茶 | tsiah8 te5")
    write("map.tsv", "mandarin | hokkien | pengim", "喝茶 | 啉茶 | lim1 te5")
    write("town.tsv", "kind | from | to", "final | ue | e")
    assert run("check", "--strict", "--language", "hokkien", "mine.tsv", "map.tsv", "town.tsv").exit_code == 0
    assert "pass --language hokkien" in run("check", "mine.tsv").stdout
