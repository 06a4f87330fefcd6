import unicodedata

import pytest

from teochew_frontend.errors import OptionError
from teochew_frontend.phonology import (
    Role,
    all_syllables,
    load_accent,
    load_phonology,
    parse_reading,
    parse_syllable,
    spell,
)

S, C, N, RAISED, LOWERED = Role.SANDHI, Role.CITATION, Role.NEUTRAL, Role.RAISED, Role.LOWERED


def spelled(reading, style, role=None, accent="chaozhou", **options):
    return " ".join(spell(syllable, style, load_accent(accent), role, **options) for syllable in parse_reading(reading))


@pytest.mark.parametrize(
    ("style", "reading", "expected"),
    [
        ("phonemes", "i1 nang5 di7 go3 ng5 hng5", "i1 n ang5 d i7 g o3 ng5 h ng5"),
        ("ipa", "i1 nang5 di7 go3", "i˧˧ naŋ˥˥ ti˩˩ ko˨˩˧"),
        ("ipa", "le2 zab8 cig4 m6 ghuêh8 suan1", "lɯ˥˧ tsap˥ tsʰik˨ m̩˧˥ gueʔ˥ sũã˧˧"),
        ("puj", "bêh8 uê7 ri7 diê5 le2 ng5 m6 suan3", "pe̍h ūe jī tiê lṳ́ n̂g m̃ sùaⁿ"),
        ("tielo", "ziah8 le2 si6 san1", "tsîah lúr sĭ sann"),
        ("gaginang", "ziah8 le2 rig8 cên1", "jiah8 leu2 yik8 chen1"),
        ("ascii", "dê5 de5", "dee5 de5"),
    ],
)
def test_styles(style, reading, expected):
    assert spelled(reading, style) == expected


@pytest.mark.parametrize("scheme", load_phonology().schemes)
def test_every_syllable_survives_a_round_trip(scheme):
    accent = load_accent("chaozhou")
    assert [each for each in all_syllables() if parse_syllable(spell(each, scheme, accent), scheme) != each] == []


@pytest.mark.parametrize("style", load_phonology().styles)
def test_every_syllable_has_its_own_composed_spelling(style):
    accent = load_accent("chaozhou")
    spellings = {spell(syllable, style, accent) for syllable in all_syllables()}
    assert len(spellings) == len(all_syllables())
    assert unicodedata.is_normalized("NFC", " ".join(spellings))
    assert "".join(spellings).isascii() == (style in ("ascii", "gaginang"))


def test_spoken_tone_numbers():
    tones = "a1 a2 a3 ah4 a5 a6 a7 ah8"
    assert spelled(tones, "pengim", S) == spelled(tones, "pengim", RAISED) == "a1 a6 a2 ah8 a7 a7 a7 ah4"
    assert spelled(tones, "pengim", N) == spelled(tones, "pengim", LOWERED) == tones
    assert spelled("a3", "pengim", S, "shantou") == "a5"
    assert spelled("ziah8", "puj", S) == "tsiah"


def test_ipa_has_the_pitch_of_the_role_not_of_the_new_number():
    assert [spelled("a2", "ipa", role, superscript=True) for role in (C, S, N, RAISED, LOWERED)] == [
        "a⁵³",
        "a²³",
        "a²¹²",
        "a²⁵",
        "a²¹",
    ]


def test_an_accent_without_variants_keeps_its_plain_pitches():
    assert spelled("a3", "ipa", RAISED, "shantou") == spelled("a3", "ipa", S, "shantou") == "a˥˥"
    assert spelled("a2", "ipa", LOWERED, "shantou") == spelled("a2", "ipa", C, "shantou")


@pytest.mark.parametrize(
    ("style", "expected"), [("pengim", "ziah8(4) di7"), ("puj", "tsia̍h(4) tī"), ("ipa", "tsiaʔ˥(˨) ti˩˩(˨˩)")]
)
def test_both_tones_show_where_they_differ(style, expected):
    assert spelled("ziah8 di7", style, S, both=True) == expected


def test_superscripts_leave_ascii_alone():
    assert spelled("dê5", "pengim", superscript=True) == "dê⁵"
    assert spelled("dê5", "ascii", superscript=True) == "dee5"


def test_an_unknown_style_lists_the_right_ones():
    with pytest.raises(OptionError, match="gaginang"):
        spelled("a1", "pinyin")


@pytest.mark.parametrize(
    ("tones", "roles", "refined"),
    [
        ([3, 5], [S, C], (RAISED, C)),
        ([4, 4, 2], [S, S, C], (S, RAISED, LOWERED)),
        ([5, 2], [S, C], (S, C)),
        ([3, 1], [S, C], (S, C)),
        ([3, 2], [S, S], (S, S)),
        ([2, 5], [C, N], (C, N)),
        ([], [], ()),
    ],
)
def test_variants_come_directly_before_a_high_head(tones, roles, refined):
    assert load_phonology().variants.refine(tones, roles) == refined
