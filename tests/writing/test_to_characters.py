"""Characters for sounds."""

import random

import pytest
from click.testing import CliRunner

from teochew_frontend import Frontend, OptionError, Unknown, UnknownTextError, g2p, to_characters
from teochew_frontend.cli import tcfe
from teochew_frontend.errors import FileError
from teochew_frontend.language import load_language
from teochew_frontend.language.script import is_han
from teochew_frontend.maintenance.build.word_statistics import reference_rows
from teochew_frontend.phonology import accent_names, all_syllables, load_phonology

SENTENCE = "伊人明日爱去潮州食鱼"


@pytest.mark.parametrize("style", load_phonology().schemes)
@pytest.mark.parametrize("sandhi", [False, True, "both"])
def test_what_g2p_writes_comes_back(style, sandhi):
    frontend = Frontend(style=style, sandhi=sandhi, hyphens=True)
    assert frontend.to_characters(frontend.g2p(SENTENCE)) == SENTENCE


@pytest.mark.parametrize("accent", accent_names())
def test_an_accent_is_understood_whether_or_not_it_is_declared(accent):
    reading = g2p(SENTENCE, accent=accent)
    assert to_characters(reading, accent=accent) == to_characters(reading) == SENTENCE


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Diê⁵ziu¹ uê⁷", {}, "潮州话"),
        ("Tiê-tsiu ūe", {"scheme": "puj"}, "潮州话"),
        ("tie-tsiu ue", {"scheme": "puj", "tones": "none"}, "潮州话"),
        ("ua ain ziah de", {}, "我爱食茶"),
        ("ua ain ziahbung", {}, "我爱食饭"),
        ("Diêziu nang", {}, "潮州人"),
        ("ziah4 dê5", {"tones": "spoken"}, "食茶"),
        ("ziah4 dê2", {"tones": "none"}, "食茶"),
        ("dng2 lai5", {}, "转来"),
        ("no6 ziah4 goi1", {"script": "traditional"}, "兩隻雞"),
        ("le2 main3 ke3", {"orthography": "teochew-wild"}, "你嫑去"),
        ("ua2 si6 ling5 ghêg8", {"lexicons": {"琳钰": "ling5 ghêg8"}}, "我是琳钰"),
        ("kin1-a2-jit8 thinn1-khi3 tsin1 ho2", {"language": "hokkien"}, "今仔日天氣真好"),
        ("Góa beh tńg--khì ah.", {"language": "hokkien", "scheme": "poj"}, "我欲轉去矣."),
        ("tsia3 png7", {"language": "hokkien", "sandhi": True}, "食飯"),
    ],
)
def test_ways_of_typing(text, options, expected):
    assert to_characters(text, **options) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("le2 ho2, “ziah8 dê5”！", "汝好,“食茶”！"),
        ("le2 ho2 .\nziah8 dê5\tho2", "汝好.\n食茶\t好"),
        ("潮州 uê7", "潮州话"),
        ("ho2 - ho2", "好-好"),
        ("1 2 ho2", "1 2好"),
        ("", ""),
        (" ", " "),
    ],
)
def test_all_else_is_kept_but_the_spaces_between_syllables(text, expected):
    assert to_characters(text) == expected


def test_what_has_no_character_passes_through_and_is_reported():
    text = "ua2 bhoi2 iPhone bhoib4 ho2"
    unknown = [Unknown("iPhone", 10, 16), Unknown("bhoib4", 17, 23)]
    assert Frontend().write(text) == ("我买 iPhone bhoib4 好", unknown)
    assert to_characters(text, errors="ignore") == "我买好"
    with pytest.raises(UnknownTextError, match="'iPhone' at offset 10"):
        to_characters(text, errors="raise")


def test_each_syllable_gives_one_character_or_is_reported():
    frontend, chance = Frontend(), random.Random(18)
    for tones in "citation", "spoken":
        syllables = [*map(str, chance.choices(all_syllables(), k=150))]
        written, unknown = frontend.write(" ".join(syllables), tones=tones)
        assert sum(map(is_han, written)) + len(unknown) == len(syllables)
        assert all(span.text in written for span in unknown)
        assert 0 < len(unknown) < len(syllables)


@pytest.mark.parametrize("options", [{"scheme": "ipa"}, {"tones": "high"}, {"script": "big5"}])
def test_a_wrong_option_lists_the_choices(options):
    with pytest.raises(OptionError, match="choose from"):
        to_characters("ho2", **options)


@pytest.mark.parametrize(("language", "sound"), [("teochew", "tsia̍h"), ("hokkien", "tsia̍h"), ("hokkien", "chia̍h")])
def test_lookup_by_sound_takes_any_romanization(language, sound):
    assert Frontend(language=language).lookup(sound)[0].text == "食"


def test_lookup_by_sound_gives_the_commonest_first():
    frontend = Frontend()
    found = [reading.text for reading in frontend.lookup("ziah8")]
    assert found[0] == "食"
    assert "吃" in found
    assert frontend.lookup("di7-go3")[0][:2] == ("底块", "di7 go3")
    assert Frontend(accent="shantou").lookup("dio5")[0].pengim == "diê5"
    assert frontend.lookup("bhoib4") == frontend.lookup("ziah8, dê5") == frontend.lookup("3") == []


def test_the_commands():
    run = CliRunner().invoke
    result = run(tcfe, ["convert", "--from", "puj", "--to", "characters", "chia̍h tê", "xyz hó"])
    assert (result.stdout, result.stderr) == ("食茶\nxyz 好\n", "argument 2: no character for 'xyz' at offset 0\n")
    assert "--tones goes with --to characters" in run(tcfe, ["convert", "--to", "puj", "--tones", "none", "a"]).stderr
    assert run(tcfe, ["lookup", "ziah8"]).stdout.startswith("食 ziah8")


@pytest.mark.parametrize(
    ("text", "run"), [("ua gaginang", "gaginang"), ("ua2 bhoi2 banana", "banana"), ("ua iPad", "iPad")]
)
def test_letters_are_not_cut_in_two_ways_or_where_they_look_foreign(text, run):
    assert [unknown.text for unknown in Frontend().write(text)[1]] == [run]


def test_reference_counts_take_the_given_readings_and_refuse_faulty_ones(tmp_path):
    table = tmp_path / "phrases.tsv"
    table.write_text("text\tpengim\n还\thuang5\n还\t\n还\thuang5\n", encoding="utf-8")
    assert ("还", "huang5", "", 2) in [*reference_rows(load_language(), str(table))]
    table.write_text("text\tpengim\n还\theu6\n", encoding="utf-8")
    with pytest.raises(FileError, match=r"phrases.tsv:2: 'heu6' is not a syllable"):
        reference_rows(load_language(), str(table))
