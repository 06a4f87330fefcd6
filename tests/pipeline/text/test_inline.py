import pytest

from teochew_frontend import MarkupError, analyze, g2p, normalize


@pytest.mark.parametrize(
    ("text", "plain", "reading"),
    [
        ("行@hang5情", "行情", "hang5 cêng5"),
        ("行＠ＨＡＮＧ５", "行", "hang5"),
        ("伊@i1 人@nang5", "伊人", "i1 nang5"),
        ("潮@die\u03025", "潮", "diê5"),
        ("银行@ngeng5-gian5", "银行", "ngeng5 gian5"),
        ("共@gang7100个", "共一百个", "gang7 zêg8 bêh4 gai5"),
        ("2个@gai7", "两个", "no6 gai7"),
        ("行\ufe00@ha\u200bng5", "行", "hang5"),
        ("□@bhoi6", "□", "bhoi6"),
    ],
)
def test_reading(text, plain, reading):
    assert (normalize(text), g2p(text)) == (plain, reading)


def test_the_reason_is_inline():
    assert [syllable.reason for syllable in analyze("行@gian5").syllables] == ["inline"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("谢谢@tom", "谢谢@tom"),
        ("谢谢@tom123", "谢谢@tom一二三"),
        ("谢谢@xyz12", "谢谢@xyz十二"),
        ("寄分li@hang5.com", "寄分li艾特hang五点com"),
        ("阿明@hang5.com", "阿明@hang五点com"),
    ],
)
def test_mentions_and_mail_addresses_are_no_readings(text, expected):
    assert normalize(text) == expected


@pytest.mark.parametrize("text", ["\u200b银行@hang9", "去银行@xang5情", "去银行@hag5"])
def test_a_faulty_syllable_is_refused_with_its_offset(text):
    with pytest.raises(MarkupError, match=r"offset 3: .* is not a syllable"):
        g2p(text)
