"""The smallest language folder, exactly as the manual shows it, works."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from teochew_frontend import Frontend, convert_text
from teochew_frontend.cli import tcfe

PAGE = (Path(__file__).parent.parent / "docs/languages.md").read_text("utf-8")


@pytest.fixture
def folder(tmp_path):
    (files,) = re.findall(r"^```text\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
    for name, content in re.findall(r"^# (\S+)\n([^#]*)", files, re.MULTILINE):
        write(tmp_path / "mine" / name, content)
    return tmp_path / "mine"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, "utf-8", newline="\n")


def run(*arguments):
    result = CliRunner().invoke(tcfe, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_it_reads(folder):
    assert run("pengim", "--language", folder, "食茶。") == "tsiah8 de2 .\n"
    assert Frontend(language=folder).g2p("食茶", style="phonemes") == "ts iah8 d e2"
    assert convert_text("de2", "letters", "phonemes", language=folder) == "d e2"


def test_it_analyzes(folder):
    syllables = Frontend(language=folder).analyze("食茶").syllables
    assert [(syllable.text, syllable.pengim) for syllable in syllables] == [("食", "tsiah8"), ("茶", "de2")]


def test_what_it_has_no_table_for_is_reported(folder):
    reading, unknown = Frontend(language=folder).read("食3杯茶，A4 50%")
    assert reading.startswith("tsiah8 ")
    assert "3" in "".join(span.text for span in unknown)


def test_words_and_sandhi_are_more_rows(folder):
    write(folder / "source/words.tsv", "word\tpengim\tpos\tsource\n食茶\ttsiah8 de1\tv\tme\n")
    accent, finals = folder / "source/accents/village.tsv", folder / "source/phonology/finals.tsv"
    write(accent, accent.read_text("utf-8") + "tone\th8\t1\t\tme\n")
    write(finals, finals.read_text("utf-8").replace("iah\t", "ia\tno\tany\tia\niah\t"))
    run("lexicon", "build", folder)
    assert Frontend(language=folder).g2p("食茶", style="ipa", sandhi=True) == "tsia˧˧ ɗɛ˧˧"
