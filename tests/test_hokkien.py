"""Hokkien through the same engine: its readings, spellings, sandhi rules and accents, and romanized words in text."""

import pytest

from teochew_frontend import Frontend, convert_text, g2p
from teochew_frontend.errors import OptionError, SyllableError
from teochew_frontend.phonology import Role, load_phonology

PHONOLOGY = load_phonology("hokkien")
read = Frontend(language="hokkien").g2p


def spoken(syllable, role, accent=None):
    return str(PHONOLOGY.accent(accent).spoken(PHONOLOGY.parse_syllable(syllable), role))


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("今仔日天氣真好", "kin1 a2 jit8 thinn1 khi3 tsin1 ho2"),
        ("今仔日天气真好", "kin1 a2 jit8 thinn1 khi3 tsin1 ho2"),
        ("臺灣台灣台湾", "tai5 uan5 tai5 uan5 tai5 uan5"),
        ("一隻狗", "tsit8 tsiah4 kau2"),
        ("第一", "te7 it4"),
        ("三个人的個人資料", "sann1 e5 lang5 e5 ko3 jin5 tsu1 liau7"),
        ("這本冊遮貴", "tsit4 pun2 tsheh4 tsiah4 kui3"),
        ("伊姓葉", "i1 senn3 iap8"),
        ("阮阿媽姓阮", "guan2 a1 ma2 senn3 ng2"),
        ("阮老師", "guan2 lau7 su1"),
        ("拍謝，我嘸甘", "phainn2 se3 , gua2 m7 kam1"),
    ],
)
def test_readings(text, reading):
    assert read(text) == reading


def test_the_two_languages_live_side_by_side():
    assert (g2p("食茶", language="hokkien"), g2p("食茶")) == ("tsiah8 te5", "ziah8 dê5")
    with pytest.raises(OptionError, match="choose from kaohsiung, standard"):
        read("茶", accent="shantou")


@pytest.mark.parametrize(
    ("style", "written"),
    [
        ("tailo", "tsia̍h tsuí oo thinn"),
        ("poj", "chia̍h chúi o͘ thiⁿ"),
        ("poj-digits", "chiah8 chui2 oo1 thinn1"),
        ("phonemes", "ts iah8 ts ui2 oo1 th inn1"),
        ("ipa", "tsiaʔ˦ tsui˥˧ ɔ˦˦ tʰĩ˦˦"),
    ],
)
def test_styles(style, written):
    assert convert_text("tsiah8 tsui2 oo1 thinn1", "tailo-digits", style, language="hokkien") == written


@pytest.mark.parametrize("scheme", PHONOLOGY.schemes)
def test_every_syllable_reads_back_from_every_scheme(scheme):
    accent = PHONOLOGY.accent()
    for syllable in PHONOLOGY.inventory.syllables:
        if syllable.tone and (syllable.initial in ("", "h", "ng") or syllable.final in ("a", "ng")):
            assert PHONOLOGY.parse_syllable(PHONOLOGY.spell(syllable, scheme, accent), scheme) == syllable


def test_convert_keeps_layout_and_the_neutral_sign():
    assert convert_text("Tâi-uân--ê tsa̋ng, ūi huē", "tailo", "poj", language="hokkien") == "Tâi-oân--ê chăng, ūi hōe"
    assert convert_text("hó--ah", "tailo", "phonemes", language="hokkien") == "h o2 ah0"
    with pytest.raises(SyllableError, match="if the text is in poj, give that as its scheme"):
        convert_text("chia̍h", "tailo-digits", "ipa", language="hokkien")
    with pytest.raises(SyllableError, match="cannot have tone 6"):
        convert_text("ho6", "tailo-digits", "poj", language="hokkien")


@pytest.mark.parametrize(
    ("cited", "sandhi", "suffixed", "tripled"),
    [
        ("kun1", "kun7", "kun7", "kun9"),
        ("kun2", "kun1", "kun1", "kun1"),
        ("kun3", "kun2", "kun1", "kun2"),
        ("kut4", "kut8", "kut8", "kut8"),
        ("toh4", "to2", "to1", "to2"),
        ("kun5", "kun7", "kun7", "kun9"),
        ("kun7", "kun3", "kun7", "kun9"),
        ("kut8", "kut4", "kut4", "kut9"),
        ("peh8", "pe3", "pe7", "pe9"),
    ],
)
def test_sandhi_rules(cited, sandhi, suffixed, tripled):
    assert [spoken(cited, role) for role in (Role.SANDHI, Role.SUFFIXED, Role.RAISED)] == [sandhi, suffixed, tripled]
    assert spoken(cited, Role.NEUTRAL) == cited[:-1] + "0"


def test_the_north_changes_tone_5_otherwise_but_not_before_the_suffix():
    assert [spoken("hi5", role, "taipei") for role in (Role.SANDHI, Role.SUFFIXED)] == ["hi3", "hi7"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("我欲去台北", "gua1 be2 khi2 tai7 pak4"),
        ("老師的冊", "lau3 su1 e7 tsheh4"),
        ("伊食飽矣", "i7 tsia3 pa2 ah0"),
        ("緊走出去", "kin1 tsau2 tshut0 khi0"),
        ("桌仔", "to1 a2"),
        ("電話線仔", "tian3 ue3 suann1 a2"),
        ("面紅紅紅", "bin7 ang9 ang7 ang5"),
        ("來來來", "lai7 lai7 lai5"),
        ("âng-âng-âng ê hio̍h-á", "ang9 ang7 ang5 e7 hio7 a2"),
    ],
)
def test_sandhi_across_the_phrase(text, said):
    frontend = Frontend(language="hokkien", sandhi=True)
    assert frontend.g2p(text) == said
    assert " ".join(syllable.surface for syllable in frontend.analyze(text).syllables) == said


def test_a_spoken_tone_has_the_pitch_of_its_new_number():
    assert read("食茶", sandhi=True, style="ipa") == "tsia˨˩ te˨˦"
    assert read("食茶", sandhi="both") == "tsiah8(3) te5"


@pytest.mark.parametrize(
    ("accent", "reading"),
    [
        ("standard", "ke1 hue2 ti1 penn7 jit8 iunn5 to1"),
        ("台北", "kue1 he2 tu1 pinn7 lit8 iunn5 to1"),
        ("tainan", "ke1 hue2 ti1 penn7 jit8 ionn5 tor1"),
    ],
)
def test_accents(accent, reading):
    assert read("雞 火 豬 病 日 羊 刀", accent=accent) == reading


def test_hyphens():
    assert read("台灣的電話線仔真長。", style="tailo", hyphens=True) == "tâi-uân ê tiān-uē-suànn-á tsin tn̂g ."
    assert read("好矣", style="tailo", hyphens=True, sandhi=True) == "hó--ah"
    assert read("台灣", style="phonemes", hyphens=True) == "t ai5 uan5"
    assert g2p("潮州", hyphens=True) == "diê5-ziu1"


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("我beh去chhōe朋友", "gua2 beh4 khi3 tshue7 ping5 iu2"),
        ("伊ê冊真tsē", "i1 e5 tsheh4 tsin1 tse7"),
        ("Tai5-gi2佮tai5gi2", "tai5 gi2 kah4 tai5 gi2"),
        ("伊e5冊", "i1 e5 tsheh4"),
        ("2ê人", "nng7 e5 lang5"),
        ("I ū 2 ê", "i1 u7 nng7 e5"),
        ("TÂI-OÂN", "tai5 uan5"),
        ("Guá sī Peter ê a-kong", "gua2 si7 Peter e5 a1 kong1"),
        ("一條song", "tsit8 tiau5 song"),
        ("go to school in台北", "go to school in tai5 pak4"),
        ("hip-hop佮café", "hip-hop kah4 café"),
    ],
)
def test_romanized_words_are_read_and_foreign_ones_are_not(text, reading):
    assert read(text) == reading


def test_codes_and_units_are_not_romanized_words():
    assert read("i7") == read("I7") != "i7"
    assert read("維他命A真tsē").split()[-3] == read("A") != "a1"
    assert "m2" not in read("30 m2").split()


def test_a_romanized_word_keeps_its_accent_and_its_neutral_tone():
    assert read("hué佮火", accent="taipei") == "hue2 kah4 he2"
    assert read("驚--lâng", sandhi=True) == "kiann1 lang0"


def test_a_users_reading_may_have_tone_marks():
    assert read("台北歹囝", lexicons={"台北": "Tâi pak", "歹囝": "pháiⁿ-kiáⁿ"}) == "tai5 pak4 phainn2 kiann2"
    with pytest.raises(SyllableError, match="no tone number"):
        PHONOLOGY.canonical_reading("tai5 pak")
