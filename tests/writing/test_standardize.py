"""One spelling for each word, with every word and reading as it was."""

import json
import random

import pytest
from click.testing import CliRunner

from teochew_frontend import Frontend, OptionError, g2p, standardize
from teochew_frontend.cli import tcfe
from teochew_frontend.language import load_language
from teochew_frontend.language.orthography import OTHER_SPELLINGS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("伊毋是潮州侬", "伊唔是潮州人"),
        ("胶己人", "家己人"),
        ("奴仔𠀾晓", "孥囝袂晓"),
        ("你欲去地块？", "汝爱去底块？"),
        ("你欲去地塊？", "汝愛去底塊？"),
        ("明日着穿校服", "明日著穿校服"),
        ("你有3个，OK", "汝有3个，OK"),
        ("你@le2去", "汝@le2去"),
    ],
)
def test_variants_and_sound_loans_take_the_standard_spelling(text, expected):
    assert standardize(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "介意",
        "地方",
        "其他",
        "本地人",
        "该地块",
        "迷你",
        "仔细",
        "企业",
        "著名",
        "对着我",
        "我的书",
        "吃饭",
        "後代",
        "",
        "abc",
    ],
)
def test_other_words_stay(text):
    assert standardize(text) == text


def test_a_script_is_written_only_when_asked():
    assert standardize("你介书在地块", script="traditional") == "汝個書在底塊"
    assert standardize("你個書", script="simplified") == "汝个书"
    assert standardize("两只猫", script="traditional") == "兩隻貓"
    with pytest.raises(OptionError, match="simplified, traditional"):
        standardize("汝", script="big5")


def test_another_orthography_and_back():
    wild = standardize("汝个书袂好，汝勿买三个", orthography="teochew-wild")
    assert wild == "你介书𠀾好，你嫑买三个"
    assert standardize(wild) == "汝个书袂好，汝勿买三个"


def test_a_users_word_keeps_its_spelling_if_another_would_read_otherwise():
    assert standardize("你介书", lexicons={"介书": "gai3 ze1"}) == "汝介书"


def test_text_is_never_translated():
    assert Frontend(source="mandarin", errors="raise").standardize("你们吃饭xyz") == "你们吃饭xyz"


def test_hokkien():
    assert standardize("汝的腳擱痛，互相", language="hokkien") == "你的跤閣痛，互相"


@pytest.mark.parametrize(
    ("informal", "standard"),
    [
        ("你卜去叨位", "你欲去佗位"),
        ("麥乎阮一個人等", "莫予阮一个人等"),
        ("伊置台北上班", "伊佇台北上班"),
        ("我甲你講一件代誌", "我共你講一件代誌"),
        ("賣擱來亂啊", "莫閣來亂啊"),
        ("這款代誌我抹曉", "這款代誌我袂曉"),
        ("挖嘸知啦", "我毋知啦"),
        ("這蕊花嘛金水", "這蕊花嘛真媠"),
        ("你底衝啥", "你咧創啥"),
        ("哪會架好呷", "哪會遮好食"),
        ("你甘知影阮的心", "你敢知影阮的心"),
        ("蝦米攏母災", "啥物攏毋知"),
    ],
)
def test_informal_hokkien_is_read_and_respelled(informal, standard):
    assert g2p(informal, language="hokkien") == g2p(standard, language="hokkien")
    assert standardize(informal, language="hokkien") == standard


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("我在厝等你", "我佇厝等你"),
        ("沒錢不敢睡", "無錢毋敢睏"),
        ("你要找誰", "你欲揣誰"),
        ("打電話給我", "拍電話予我"),
    ],
)
def test_mandarin_characters_are_read_as_the_hokkien_word_and_stay(text, standard):
    assert g2p(text, language="hokkien") == g2p(standard, language="hokkien")
    assert standardize(text, language="hokkien") == text


@pytest.mark.parametrize(
    "text", ["伊咧賣菜", "挖一空", "抹藥仔", "金仔真貴", "種麥", "水真冷", "位置", "茶真甘", "海底"]
)
def test_hokkien_characters_keep_their_own_senses(text):
    assert standardize(text, language="hokkien") == text


@pytest.mark.parametrize("separator", ["\n", "\r\n", "。", "，", " "])
def test_a_long_text_is_respelled_as_its_pieces_are(separator):
    lines = ["伊毋是潮州侬", "奴仔𠀾晓", "地位无介意", "你有3.5斤"] * 40
    expected = separator.join(map(standardize, lines))
    assert standardize(separator.join(lines)) == standardize(expected) == expected


@pytest.mark.parametrize(
    ("options", "script"),
    [
        ({}, None),
        ({}, "traditional"),
        ({"accent": "jieyang", "sandhi": True}, "simplified"),
        ({"orthography": "teochew-wild"}, None),
        ({"language": "hokkien"}, None),
    ],
)
def test_no_reading_changes_and_a_second_run_changes_nothing(options, script):
    spellings, standards = load_language(options.get("language", "teochew")).columns(
        OTHER_SPELLINGS, "spelling", "standard"
    )
    pieces, chance, changed = [*spellings, *standards, *"我去書两隻，。2a 多"], random.Random(18), 0
    for _ in range(60):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 10)))
        standard = standardize(text, script=script, **options)
        assert g2p(standard, **options) == g2p(text, **options), text
        assert standardize(standard, script=script, **options) == standard, text
        changed += standard != text
    assert changed > 10


def test_the_command():
    result = CliRunner().invoke(tcfe, ["standardize", "--json", "--script", "traditional"], input="你介书\n\n")
    assert [json.loads(line)["standardized"] for line in result.output.splitlines()] == ["汝個書", ""]


def test_half_a_surrogate_pair_passes_through():
    assert standardize("你\ud800") == "汝\ud800"
