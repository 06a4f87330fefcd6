import pytest

from teochew_frontend import analyze, normalize


@pytest.mark.parametrize(
    "text", ["银\u200b行", "\ufeff银行", "银\U000e0100行\ufe00", "银\u00ad行", "银\ufa08", "银\u2f8f"]
)
def test_a_word_stays_whole(text):
    utterance = analyze(text)
    assert utterance.normalized == "银行"
    assert [syllable.pengim for syllable in utterance.syllables] == ["ngeng5", "hang5"]
    assert utterance.syllables[0].start == text.index("银")


def test_a_keycap_is_its_digit():
    assert normalize("3\ufe0f\u20e3个") == "三个"
