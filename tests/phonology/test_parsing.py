import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend.errors import OptionError, SyllableError
from teochew_frontend.phonology import (
    Syllable,
    all_finals,
    all_initials,
    all_syllables,
    load_phonology,
    parse_reading,
    parse_syllable,
)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("i1", ("", "i", 1)),
        ("ng5", ("", "ng", 5)),
        ("m6", ("", "m", 6)),
        ("hng5", ("h", "ng", 5)),
        ("ngh4", ("", "ngh", 4)),
        ("nng6", ("n", "ng", 6)),
        ("ngeng5", ("ng", "eng", 5)),
        ("ghuêh8", ("gh", "uêh", 8)),
        ("uainh8", ("", "uainh", 8)),
        ("kêi1", ("k", "êi", 1)),
    ],
)
def test_parts(text, parts):
    assert parse_syllable(text) == Syllable(*parts)


@pytest.mark.parametrize(
    "typed", ["DIÊ5", " Diê5\n", unicodedata.normalize("NFD", "diê5"), "diê⁵", "diê５", "ｄｉê5", "die5", "diee5"]
)
def test_pengim_as_people_type_it(typed):
    assert str(parse_syllable(typed)) == "diê5"


@pytest.mark.parametrize(
    ("scheme", "typed", "pengim"),
    [
        ("pengim", "gau2", "gao2"),
        ("pengim", "diêu5", "diou5"),
        ("pengim", "ziêuh4", "ziouh4"),
        ("pengim", "hue1", "huê1"),
        ("pengim", "sêⁿ1", "sên1"),
        ("pengim", "se1", "se1"),
        ("puj", "chhiⁿ", "cin1"),
        ("puj", "tsinn5", "zin5"),
        ("puj", "tōa", "dua7"),
        ("puj", "zı̍t", "rig8"),
        ("puj", "sin", "sing1"),
        ("puj", "lúr", "le2"),
        ("puj", "sǐ", "si6"),
        ("tielo", "tsia̍h", "ziah8"),
        ("gaginang", "sañ1", "san1"),
    ],
)
def test_common_respellings(scheme, typed, pengim):
    assert str(parse_syllable(typed, scheme)) == pengim


@pytest.mark.parametrize(
    ("scheme", "text", "cause"),
    [
        ("pengim", "fa1", "unknown initial 'f'"),
        ("pengim", "zhang1", "unknown initial 'zh'"),
        ("pengim", "baq4", "unknown final 'aq'"),
        ("pengim", "b1", "no final"),
        ("pengim", "", "no final"),
        ("pengim", "bm1", "'m' cannot follow the initial 'b'"),
        ("pengim", "nang", "no tone number"),
        ("pengim", "nang9", "cannot have tone 9"),
        ("pengim", "nang55", "cannot have tone 55"),
        ("pengim", "nang4", "'ang' cannot have tone 4"),
        ("pengim", "ziah5", "'iah' cannot have tone 5, only tones 4, 8"),
        ("pengim", "i1 nang5", "in the middle"),
        ("puj", "tsiáh", "cannot have this tone mark"),
        ("puj", "tíê", "more than one tone mark"),
        ("puj", "tiê5", "both a tone mark and a tone number"),
    ],
)
def test_an_error_names_the_faulty_part(scheme, text, cause):
    with pytest.raises(SyllableError, match=cause):
        parse_syllable(text, scheme)


def test_an_error_stays_short():
    with pytest.raises(SyllableError) as error:
        parse_syllable("a" * 100_000 + "1")
    assert len(str(error.value)) < 200


def test_an_unknown_scheme_lists_the_right_ones():
    with pytest.raises(OptionError, match="tielo"):
        parse_syllable("i1", "ipa")


@pytest.mark.parametrize(
    "text", ["i1 nang5", "i1-nang5", "i1--nang5", "i1nang5", "I¹Nang⁵", "i1\u3000nang5", "i1'nang5"]
)
def test_a_reading_may_be_separated_in_any_way(text):
    assert parse_reading(text) == (Syllable("", "i", 1), Syllable("n", "ang", 5))


@pytest.mark.parametrize("text", ["i1 nang", "i1 5", "i1, nang5", "i1 人"])
def test_a_reading_drops_nothing(text):
    with pytest.raises(SyllableError):
        parse_reading(text)


def test_the_inventories_are_sorted_and_agree():
    syllables = all_syllables()
    assert list(syllables) == sorted(set(syllables))
    assert tuple(sorted({syllable.initial for syllable in syllables})) == ("", *all_initials())
    assert tuple(sorted({syllable.final for syllable in syllables})) == all_finals()


def test_tones_4_and_8_go_with_stops_alone():
    for _, final, tone in all_syllables():
        assert (tone in (4, 8)) == (final.endswith(("b", "g", "h")) and not final.endswith("ng"))


@given(st.text() | st.text("abeghimnoêⁿṳ\u0301\u030d 148-", max_size=6), st.sampled_from(load_phonology().schemes))
def test_any_text_is_a_syllable_or_an_error(text, scheme):
    try:
        syllable = parse_syllable(text, scheme)
    except SyllableError:
        return
    assert parse_syllable(str(syllable)) == syllable
