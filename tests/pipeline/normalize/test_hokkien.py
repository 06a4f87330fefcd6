"""Hokkien's numbers come from its tables alone. The expected values are model-labelled."""

import pytest

from teochew_frontend import g2p, normalize


@pytest.mark.parametrize(
    ("in_digits", "in_characters", "expected"),
    [
        ("1987年", "一九八七年", "it4 kiu2 pat4 tshit4 ni5"),
        ("2011年", "二〇一一年", "ji7 khong3 it4 it4 ni5"),
        ("105人", "一百零五人", "tsit8 pah4 khong3 goo7 lang5"),
        ("1200", "一千兩百", "tsit8 tshing1 nng7 pah4"),
        ("120000", "十二萬", "tsap8 ji7 ban7"),
        ("第1", "第一", "te7 it4"),
        ("3.14", "三點一四", "sann1 tiam2 it4 si3"),
        ("228事件", "二二八事件", "ji7 ji7 pat4 su7 kiann7"),
    ],
)
def test_numerals(in_digits, in_characters, expected):
    assert g2p(in_digits, language="hokkien") == g2p(in_characters, language="hokkien") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("民國112年", "民國一百一十二年"),
        ("98年5月", "九十八年五月"),
        ("112/05/20", "一百一十二年五月二十日"),
        ("0912-345-678", "空九一二三四五六七八"),
        ("(02)2345-6789", "空二二三四五六七八九"),
        ("NT$1,200", "一千兩百箍"),
        ("$50箍", "五十箍"),
        ("臺北101", "臺北一空一"),
        ("去7-11買咖啡", "去七一一買咖啡"),
        ("8:05", "八點空五分"),
        ("170cm", "一百七十公分"),
        ("伊有2个囝", "伊有兩个囝"),
        ("买2斤", "买两斤"),
    ],
)
def test_taiwans_dates_money_and_phones(text, expected):
    assert normalize(text, language="hokkien") == expected


def test_letters():
    assert g2p("KTV", language="hokkien") == "khe1 thi1 bi1"
