"""The readings that normalization passes on."""

import pytest

from teochew_frontend import analyze, g2p
from teochew_frontend.language import load_language
from teochew_frontend.pipeline.normalize import Normalizer
from teochew_frontend.pipeline.normalize.cues import ROLES
from teochew_frontend.pipeline.passage import Passage


@pytest.mark.parametrize(
    ("in_digits", "in_characters", "expected"),
    [
        ("1个", "一个", "zêg8 gai5"),
        ("第1个", "第一个", "doin6 ig4 gai5"),
        ("12个", "十二个", "zab8 ri6 gai5"),
        ("111", "一百一十一", "zêg8 bêh4 ig4 zab8 ig4"),
        ("1200", "一千二百", "zêg8 coin1 no6 bêh4"),
        ("210000", "二十一万", "ri6 zab8 ig4 bhuêng7"),
        ("20000", "兩萬", "no6 bhuêng7"),
        ("2011年", "二〇一一年", "ri6 lêng5 ig4 ig4 ni5"),
        ("1月1日", "一月一日", "ig4 ghuêh8 ig4 rig8"),
        ("3.14", "三点一四", "san1 diam2 ig4 si3"),
        ("1:00", "一点", "zêg8 diam2"),
        ("11:20", "十一点二十分", "zab8 ig4 diam2 ri6 zab8 hung1"),
        ("星期1", "星期一", "cên1 ki5 ig4"),
    ],
)
def test_one_and_two(in_digits, in_characters, expected):
    assert g2p(in_digits) == g2p(in_characters) == expected


@pytest.mark.parametrize(
    "text", ["万一", "千万别", "一一", "统一", "十分", "一五一十", "一点一滴", "三点一刻", "一个星期一次", "一二十个"]
)
def test_words_and_idioms_are_left_to_the_lexicon(text):
    assert not load_language().part(Normalizer).normalize(Passage(text)).pins


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CCTV", "si1 si1 ti1 bhi1"),
        ("ktv", "kêi1 ti1 bhi1"),
        ("ＫＴＶ", "kêi1 ti1 bhi1"),
        ("App", "êh4 puh4"),
        ("5G", "ngou6 zi1"),
        ("ok", "ou1 kêi1"),
        ("ICBC", "ai1 si1 bi1 si1"),
    ],
)
def test_abbreviations(text, expected):
    assert g2p(text) == expected


@pytest.mark.parametrize("text", ["hello", "Teochew", "HELLO", "THE", "I saw a cat", "don't", "café"])
def test_english_words_are_unknown(text):
    utterance = analyze(text)
    assert not utterance.syllables
    assert [unknown.text for unknown in utterance.unknown] == text.split()


def test_the_lexicon_reads_every_word_that_a_rule_may_write():
    signs = load_language().rows("source/normalization/signs.tsv", "simplified", "traditional")
    words = load_language().rows("source/normalization/words.tsv", "simplified", "traditional", "pengim")
    for simplified, traditional, *pengim in [*signs, *words]:
        assert any(pengim) or not analyze(f"{simplified}，{traditional}").unknown


def test_a_numeral_that_a_sum_of_money_took_in_is_not_written_twice():
    assert analyze("$3十万一亿").normalized == "三十万美元一亿"


def test_an_inline_reading_leaves_the_rest_of_a_numeral_right():
    assert g2p("第十@zab4一") == "doin6 zab4 ig4"


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("买20个", ["买", "20", "20", "个"]),
        ("拨110", ["拨", "1", "1", "0"]),
        ("共5%", ["共", "5%", "5%", "5%", "5%"]),
        ("$2买3kg", ["$2", "$2", "$2", "买", "3", "kg", "kg"]),
        ("\ufeff3\u200b个@gai5TV", ["3", "个", "T", "V"]),
    ],
)
def test_offsets(text, sources):
    assert [text[syllable.start : syllable.end] for syllable in analyze(text).syllables] == sources


@pytest.mark.parametrize(
    ("guessed", "settled"), [("97年", "97年5月"), ("4:30", "下午4:30"), ("3/20", "3/20前"), ("2层", "2楼")]
)
def test_a_guess_has_a_confidence_that_review_shows(guessed, settled):
    assert analyze(guessed).syllables[0].confidence <= 0.7 < analyze(settled).syllables[0].confidence


def test_a_character_of_both_scripts_does_not_decide():
    assert analyze("後代有20000").normalized == "後代有兩萬"
    assert analyze("著名2人").normalized == "著名两人"


@pytest.mark.parametrize("language", ["teochew", "hokkien"])
def test_every_cue_has_roles_that_its_side_knows(language):
    for side, word, roles in load_language(language).rows("source/normalization/cues.tsv", "side", "word", "roles"):
        assert set(roles.split()) <= set(ROLES[side].split()), word
