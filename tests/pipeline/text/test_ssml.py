import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import MarkupError, analyze, g2p, normalize


@pytest.mark.parametrize(
    ("content", "reading"),
    [
        ('<phoneme alphabet="pengim" ph="i1 ring5">伊人</phoneme>', "i1 ring5"),
        ('<phoneme ph="i1 ring5">伊，人</phoneme>', "i1 , ring5"),
        ('<phoneme ph="ha1 lou2">hello</phoneme>2个', "ha1 lou2 no6 gai5"),
        ('<phoneme ph="iou1">1</phoneme>23', "iou1 ri6 zab8 san1"),
        ('伊<break time="300ms"/>我', "i1 , ua2"),
        ('伊<break strength="x-strong"></break>我', "i1 . ua2"),
        ('伊<break time="0s"/>我', "i1 ua2"),
        ('伊<break time=".5s" strength="none"/>我', "i1 , ua2"),
        ('<p><s>伊</s><s><prosody rate="slow">我<mark name="a"/></prosody>！</s></p>', "i1 . ua2 !"),
        ('<voice name="a"><x:style>伊</x:style><audio src="a"><desc>注</desc></audio></voice>', "i1"),
        ('<phoneme alphabet="x-pengim" ph="ring5">人</phoneme>', "ring5"),
        ('<phoneme alphabet="x-puj" ph="Tiê-tsiu">潮州</phoneme>', "diê5 ziu1"),
        ('<say-as interpret-as="x">3</say-as>', "san1"),
        ('<say-as interpret-as="date" format="dmy">7/4/2031</say-as>', g2p("2031年4月7日")),
        ('<say-as interpret-as="date" format="my">04-2031</say-as>', g2p("2031年4月")),
        ('<sub alias="底块">哪里</sub>', "di7 go3"),
        ('<say-as interpret-as="name">方</say-as>', "bung1"),
        ('<say-as interpret-as="characters">app</say-as>', "êi1 pi1 pi1"),
    ],
)
def test_elements(content, reading):
    assert g2p(f"<speak>{content}</speak>") == reading


@pytest.mark.parametrize(
    ("way", "content", "expected"),
    [
        ("digits", "114", "一一四"),
        ("telephone", "234-5678", "二三四五六七八"),
        ("cardinal", "12306", "一万两千三百零六"),
        ("cardinal", "-007", "负七"),
        ("ordinal", "2", "第二"),
        ("date", "20310407", "二零三一年四月七日"),
        ("date", "4/7", "四月七日"),
        ("time", "8:30", "八点三十分"),
        ("currency", "$5", "五美元"),
        ("address", "3栋1204", "三栋一二零四"),
    ],
)
def test_say_as(way, content, expected):
    assert normalize(f'<speak><say-as interpret-as="{way}">{content}</say-as></speak>') == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('甲<speak>乙</speak>丙<speak version="1.1">丁</speak><speak/>', "甲乙丙丁"),
        ('<?xml version="1.0"?>\n<speak>𠀾&amp;&#x4f0a;<!-- 注 --><![CDATA[我]]></speak>', "𠀾&伊我"),
        ('<speak><sub alias="2个">x</sub>行@hang5</speak>', "两个行"),
        ("<speaker>甲</speaker>", "<speaker>甲</speaker>"),
    ],
)
def test_islands(text, expected):
    assert normalize(text) == expected


def test_offsets_point_into_the_markup():
    text = '𠀾<speak>𠀾<phoneme ph="i1 nang5">伊人</phoneme><sub alias="我">吾</sub></speak>去'
    assert "".join(text[syllable.start : syllable.end] for syllable in analyze(text).syllables) == "𠀾𠀾伊人吾去"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("伊<speak>人", "offset 1: <speak> is never closed"),
        ("伊</speak>", "offset 1: </speak> closes nothing"),
        ('<speak>伊<sub alias="x">人</speak>', "offset 26: mismatched tag"),
        ("<speak>伊\ud800</speak>", "offset 8: not well-formed"),
        ("<speak>伊&nbsp;</speak>", "offset 8: undefined entity"),
        ('<!DOCTYPE speak [<!ENTITY a "b">]><speak>&a;</speak>', "offset 0: .* declarations are refused"),
        ("<speak>伊<phonem/></speak>", "offset 8: unknown element 'phonem': choose from audio"),
        ("<speak><sub>伊</sub></speak>", "offset 7: <sub> needs the attribute alias"),
        ('<speak><sub alias="x"><break/></sub></speak>', "offset 22: <sub> holds only text"),
        ('<speak><phoneme ph="i1">伊人</phoneme></speak>', "offset 7: ph has 1 syllable"),
        ('<speak><phoneme ph="i9">伊</phoneme></speak>', "offset 7: 'i9' is not a syllable"),
        ('<speak><phoneme alphabet="ipa" ph="i">伊</phoneme></speak>', "unknown alphabet 'ipa'"),
        ('<speak><phoneme ph="i1"/></speak>', "<phoneme> holds no text"),
        ('<speak><break time="long"/></speak>', "like 300ms"),
    ],
)
def test_faults_have_a_place_and_a_cause(text, message):
    with pytest.raises(MarkupError, match=message):
        g2p(text)


FRAGMENTS = ["<speak>", "</speak>", "<break/>", '<sub alias="1">', "</sub>", "<", ">", "&", "&lt;", "伊", "\r\n", "\0"]


@given(st.lists(st.sampled_from(FRAGMENTS)).map("".join))
def test_any_markup_is_read_or_refused(content):
    text = f"<speak>{content}</speak>"
    try:
        outcome = normalize(text)
    except MarkupError as error:
        outcome = str(error)
        assert outcome.startswith("faulty markup at offset ")
    else:
        assert "<speak>" not in outcome
