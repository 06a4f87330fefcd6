"""Which reading a character gets in running text. The sentences and their readings are model-labelled."""

import opencc
import pytest

from teochew_frontend import analyze, g2p


def reading_of(marked):
    """The reading of the one character that stands in square brackets."""
    offset = marked.index("[")
    syllables = analyze(marked.replace("[", "").replace("]", "")).syllables
    return next(syllable.pengim for syllable in syllables if syllable.start == offset)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("衫裤曝[干]了未", "da1"),
        ("是你介吗？𡛂[欲]去", "ain3"),
        ("这撮人伊[识]", "bag4"),
        ("伊[佇]厝内", "do6"),
        ("我唔[别]伊", "bag4"),
        ("他们[干]得很起劲", "gang3"),
        ("我[找]无伊", "cuê7"),
        ("头家还未[找]钱分汝", "dao2"),
        ("把刀过[利]", "lai7"),
        ("汝着[顾]厝", "gou3"),
        ("汝是[相]兔个", "siên3"),
        ("今日[好]凝", "hoh4"),
        ("汝等[下]我", "ê7"),
        ("伊[当]我是外人", "deng3"),
        ("我[背]汝过溪", "bi3"),
        ("伊[种]个菜", "zêng3"),
        ("伊送我一个[表]", "biê1"),
        ("碗[底]有饭", "doi2"),
        ("锁匙在[底]块", "di7"),
        ("只件衫过[丑]", "ciu2"),
        ("辛[丑]年", "tiu2"),
    ],
)
def test_a_character_reads_by_its_sense(marked, expected):
    assert reading_of(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("我[个]头过痛", "gai5"),
        ("只块[个]人真好", "gai5"),
        ("种田[个]人在歇", "gai5"),
        ("保护[个]人信息", "go6"),
        ("只[种]花过芳", "zêng2"),
        ("伊[会]长大", "oi6"),
        ("田[底]个粟", "doi2"),
        ("炫目[的]灯光", "gai5"),
        ("汝[还]着我钱", "hoin5"),
        ("阿公[在]内底", "do6"),
    ],
)
def test_a_false_word_does_not_capture_its_neighbour(marked, expected):
    assert reading_of(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[洪]先生", "ang5"),
        ("[洪]亮的声音", "hong5"),
        ("伊住在[王]厝", "hêng5"),
        ("[陈]家洛", "dang5"),
        ("[许]可证", "he2"),
        ("昨日[曾]建国来", "zang1"),
        ("我佮[许]总食饭", "kou2"),
        ("请[叶]工看一下", "iab8"),
        ("[苗]先生", "miou5"),
        ("[路]总会有尽头", "lou7"),
        ("[揭]阳", "gig4"),
        ("[揭]开", "giah4"),
        ("溪[美]", "bhuê2"),
        ("[沙]爹", "sa1"),
    ],
)
def test_names_and_loanwords(marked, expected):
    assert reading_of(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("成绩显[著]", "du3"),
        ("睇[著]伊", "diêh4"),
        ("摔[跤]", "gao1"),
        ("[跤]痛", "ka1"),
        ("[毋]庸置疑", "bho5"),
        ("[毋]是", "m6"),
        ("扭转[乾]坤", "kiêng5"),
    ],
)
def test_a_word_keeps_the_character_that_folding_would_merge(marked, expected):
    assert reading_of(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[刺]激", "ci3"),
        ("[代]表", "toi3"),
        ("[国]历", "gog4"),
        ("放[下]", "ê6"),
        ("[叶]子", "hiêh8"),
        ("左[传]", "duêng6"),
        ("射[中]", "dong3"),
        ("不[会]", "oi6"),
    ],
)
def test_a_word_takes_neither_a_sandhi_form_nor_another_sense(marked, expected):
    assert reading_of(marked) == expected


@pytest.mark.parametrize(
    ("usual", "respelled"),
    [
        ("只个是我个", "衹介是我介"),
        ("伊有三个囝", "𡛂有三其仔"),
        ("汝爱去底块", "你欲去哋塊"),
        ("伊人袂晓", "吚儂𠁞曉"),
        ("我个脚唔痛", "我個骹毋痛"),
        ("汝买照㩼做乜个", "汝买照侪做咪个"),
        ("两只鸡", "两衹鸡"),
        ("伊上惜细孙", "𡛂上惜细孙"),
    ],
)
def test_every_spelling_of_a_word_reads_alike(usual, respelled):
    assert g2p(respelled) == g2p(usual)


@pytest.mark.parametrize("conversion", ["s2t", "s2tw"])
@pytest.mark.parametrize("text", ["他不吃", "借助外力", "烟草", "仿佛", "坐标", "一只手表"])
def test_both_scripts_read_alike(text, conversion):
    assert g2p(opencc.OpenCC(conversion).convert(text)) == g2p(text)
