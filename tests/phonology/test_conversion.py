import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend.cli.convert import convert
from teochew_frontend.errors import OptionError, SyllableError
from teochew_frontend.phonology import all_syllables, convert_text, load_phonology


@pytest.mark.parametrize(
    ("text", "source", "target", "expected"),
    [
        ("Diê5ziu1 uê7,\r\n\t“ho2”!", "pengim", "puj", "Tiê-tsiu ūe,\r\n\t“hó”!"),
        ("Tiê-chiu i--nâng", "puj", "pengim", "Diê5-ziu1 i1--nang5"),
        ("SUAⁿ-THÂU Ūe", "puj", "pengim", "SUAN1-TAO5 Uê7"),
        ("CÊN1 Ng5", "pengim", "puj", "TSHEⁿ N̂g"),
        ("I1nang5 di7-go3", "pengim", "phonemes", "i1 n ang5 d i7 g o3"),
        ("I1nang5 di7-go3", "pengim", "ipa", "i˧˧naŋ˥˥ ti˩˩-ko˨˩˧"),
        ("茶dê⁵ 12.5% (3)", "pengim", "ascii", "茶dee5 12.5% (3)"),
        ("ziah8(4)dê5", "pengim", "puj", "tsia̍h(4)-tê"),
        ("ziah8(4) dê5", "pengim", "ipa", "tsiaʔ˥(˨) te˥˥"),
        ("jiah8 de5", "gaginang", "tielo", "tsîah tê"),
        ("", "pengim", "ipa", ""),
    ],
)
def test_layout_and_capitals_are_kept(text, source, target, expected):
    assert convert_text(text, source, target) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("i1 nang di7", "column 4: 'nang' is not a syllable: it has no tone number"),
        ("i1\n OK1", "line 2, column 2: 'OK1'"),
        ("\u0430ng5", "column 1"),
        ("go3(5)", "tone 3 is spoken as tone 2"),
    ],
)
def test_a_faulty_syllable_never_passes(text, message):
    with pytest.raises(SyllableError, match=message):
        convert_text(text, "pengim", "ipa")


def test_the_accent_gives_pitches_and_changes_no_syllable():
    assert convert_text("diê5 go3(5)", "pengim", "ipa", accent="shantou", superscript=True) == "tie⁵⁵ ko²¹²(⁵⁵)"


def test_ipa_is_no_source():
    with pytest.raises(OptionError, match="source scheme"):
        convert_text("i˧˧", "ipa", "pengim")


WORDS = st.tuples(
    st.sampled_from(all_syllables()),
    st.sampled_from([str, str.capitalize]),
    st.sampled_from([" ", "-", ", ", "\n", "人"]),
)


@given(st.lists(WORDS), st.sampled_from(load_phonology().schemes))
def test_text_survives_a_round_trip(words, scheme):
    text = "".join(case(str(syllable)) + gap for syllable, case, gap in words)
    assert convert_text(convert_text(text, "pengim", scheme), scheme, "pengim") == text


@given(st.text(), st.sampled_from(load_phonology().schemes))
def test_any_text_is_converted_or_refused(text, scheme):
    try:
        pengim = convert_text(text, scheme, "pengim")
    except SyllableError:
        return
    assert pengim.count("\n") == text.count("\n")


def test_the_command_works_line_for_line():
    result = CliRunner().invoke(convert, ["--from", "PUJ", "--to", "pengim"], input="tsia̍h tê\n\nhó\n")
    assert (result.exit_code, result.stdout) == (0, "ziah8 dê5\n\nho2\n")


def test_the_command_names_the_place_of_a_fault(tmp_path):
    path = tmp_path / "labels.txt"
    path.write_text("ho2\nho2 xa1\n", encoding="utf-8")
    result = CliRunner().invoke(convert, ["--to", "ipa", "--file", str(path)])
    assert result.exit_code == 1
    assert "labels.txt:2: column 5: 'xa1' is not a syllable: unknown initial 'x'" in result.stderr
