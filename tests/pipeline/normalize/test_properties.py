"""What holds for any text."""

import re
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from teochew_frontend import MarkupError, analyze, g2p, normalize

INVISIBLE = "\u200b\u200d\ufe0f\ufeff\u00ad\U000e0100"
PIECES = [
    *"0123456789０５٣ -~+*/=<>.,:：，%‰$¥€()^²½①Ⅳ℃°′㎡·×≥@#_'aAxXemgkWéＫ",
    *"年月日点个万多元第至、一二两十百千〇○々O潮州買\uf900⼈😀\ud800\n",
    *INVISIBLE,
    *(
        "2031",
        "04",
        "110",
        "1,000",
        "km",
        "pm",
        "No.",
        "USD",
        "www.",
        ".com",
        "拨打",
        "行@hang5",
        "多@do1",
        "万@bhuêng7",
    ),
    *(f'<speak><say-as interpret-as="{way}">-1.2a</say-as></speak>' for way in ("digits", "ordinal", "date", "name")),
    '<speak><phoneme ph="ig4">1</phoneme><break/><sub alias="25">x</sub></speak>',
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(st.characters(), max_size=20)


def analyzed(text):
    try:
        return analyze(text)
    except MarkupError:
        assert "@" in text or "＠" in text or "speak" in text
        return analyze("")


@settings(max_examples=600)
@given(TEXTS)
@example("$5多@do1万")
@example("◯0◯3")
@example("€6千亿")
@example("9m/Wm2")
def test_no_digit_is_left_unread(text):
    assert not any(re.search(r"\d", unknown.text) for unknown in analyzed(text).unknown)


@settings(max_examples=600)
@given(TEXTS)
def test_offsets_are_in_order_and_in_the_text(text):
    spans = [(syllable.start, syllable.end) for syllable in analyzed(text).syllables]
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert all(earlier == later or earlier[1] <= later[0] for earlier, later in pairwise(spans))


@given(st.lists(st.sampled_from([piece for piece in PIECES if "<" not in piece and piece != "@"])), st.data())
def test_invisible_characters_change_nothing(pieces, data):
    text = "".join(pieces)
    offset = data.draw(st.integers(0, len(text)))
    messy = text[:offset] + data.draw(st.sampled_from(INVISIBLE)) + text[offset:]
    assert g2p(messy) == g2p(text)
    assert set(normalize(messy)).isdisjoint(INVISIBLE)


@given(st.integers(0, 10**16 - 1))
def test_a_cardinal_reads_back_as_its_value(value):
    total = section = digit = 0
    for character in normalize(f"共{value}个")[1:-1].replace("两", "二"):
        if character in "十百千":
            section, digit = section + (digit or 1) * 10 ** ("十百千".index(character) + 1), 0
        elif character == "万":
            total, section, digit = total + (section + digit) * 10**4, 0, 0
        elif character == "亿":
            total, section, digit = (total + section + digit) * 10**8, 0, 0
        else:
            digit = "零一二三四五六七八九".index(character)
    assert total + section + digit == value


@pytest.mark.parametrize("unit", ["1", "1.", "1-", "1,000", "1:", "A", "a.", "-", "一", "一十", "$1"])
def test_long_runs_are_read_in_full(unit):
    assert not re.search(r"\d", normalize(unit * 5000))
