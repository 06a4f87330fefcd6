import json
import pickle

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from teochew_frontend import Frontend, OptionError, analyze, encode, g2p, prepare
from teochew_frontend.cli import tcfe


def texts_of(text, **options):
    return [sentence.text for sentence in prepare(text, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("食茶。好！去哪？", ["食茶。", "好！", "去哪？"]),
        ("伊呾：“好。”我行了", ["伊呾：“好。”", "我行了"]),
        ('He said "ok." 好', ['He said "ok."', "好"]),
        ("涨3.5倍. 好", ["涨3.5倍.", "好"]),
        ("Dr. Li在U.S. 读书。好", ["Dr. Li在U.S. 读书。", "好"]),
        ("食茶\r\n\r\n食饭", ["食茶", "食饭"]),
        ("- 茶\n- 饭\n1. 酒", ["- 茶", "- 饭", "1. 酒"]),
        ("好。😂[捂脸]食茶", ["好。😂[捂脸]", "食茶"]),
        ("<li>茶</li><li>饭</li>", ["<li>茶</li>", "<li>饭</li>"]),
        ("好。**茶**。**水。**酒", ["好。", "**茶**。", "**水。**", "酒"]),
        ("好。www.a.cn茶", ["好。", "www.a.cn茶"]),
        ('伊呾"好。来。"我行。"茶。"', ['伊呾"好。', '来。"', "我行。", '"茶。"']),
        ("买：1.茶；2. 水。3.酒 4.饭", ["买：", "1.茶；", "2. 水。", "3.酒", " 4.饭"]),
        ("好。买；2.茶", ["好。", "买；", "2.茶"]),
        ("", []),
        (" \n。。", []),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(text, expected):
    assert texts_of(text) == expected


@pytest.mark.parametrize(
    ("text", "spoken", "skipped"),
    [
        ("好😂", "好", ["😂"]),
        ("好👨‍👩‍👧‍👦🇨🇳", "好", ["👨‍👩‍👧‍👦🇨🇳"]),
        ("**好**", "好", ["**", "**"]),
        ("食~~茶~~`水`", "食茶水", ["~~", "~~", "`", "`"]),
        ("3*4", "3*4", []),
        ("## 食茶", "食茶", ["## "]),
        ("> - 食茶", "食茶", ["> - "]),
        ("睇[潮州](https://a.cn/b_(c)?d=1)", "睇潮州", ["[", "](https://a.cn/b_(c)?d=1)"]),
        ("![图](a.png)茶", "茶", ["![图](a.png)"]),
        ("睇https://example.com/a?b=1就知", "睇就知", ["https://example.com/a?b=1"]),
        ("睇www.example.com。", "睇。", ["www.example.com"]),
        ("睇t.cn/A6x", "睇", ["t.cn/A6x"]),
        ('<a href="x" title="好。">茶</a>&nbsp;水', "茶水", ['<a href="x" title="好。">', "</a>"]),
        ("<script>a.b()</script>茶<!-- 注。 -->", "茶", ["<script>a.b()</script>", "<!-- 注。 -->"]),
        ("好[捂脸][OK]", "好", ["[捂脸]", "[OK]"]),
        ("谢谢@li3", "谢谢", ["@li3"]),
        ("@小明 食茶", "食茶", ["@小明"]),
        ("```py\nx = 1.\n```\n茶", "茶", ["```py\nx = 1.\n```"]),
        ("睇baidu.com就知", "睇就知", ["baidu.com"]),
        ("睇163.com/a就知", "睇就知", ["163.com/a"]),
        ("睇https://a.cn/b_(c)就知", "睇就知", ["https://a.cn/b_(c)"]),
        ("A. 茶", "A. 茶", []),
        ("li@163.com", "li@163.com", []),
        ("@tom：食茶", "食茶", ["@tom："]),
        ("[^1]: 茶", "茶", ["[^1]:"]),
        ("[潮州][1]", "潮州", ["[1]"]),
        ("茶(╯°□°):smile:", "茶", ["(╯°□°)", ":smile:"]),
        ("$$\n\\frac{a}{b}\n$$\n茶", "茶", ["$$\n\\frac{a}{b}\n$$"]),
        ("<think>想。</think>茶", "茶", ["<think>想。</think>"]),
        ("<pre>x = 1</pre><code>茶</code>", "茶", ["<pre>x = 1</pre>", "<code>", "</code>"]),
        ("茶привет", "茶", ["привет"]),
    ],
)
def test_what_is_not_speech_is_silent_and_listed(text, spoken, skipped):
    [sentence] = prepare(text)
    assert sentence.reading == g2p(spoken)
    assert [span.text for span in sentence.skipped] == skipped


def test_what_is_skipped_after_the_last_sentence_is_a_pause():
    first, last = prepare("好。\n```\nx\n```\n")
    assert (first.reading, last.tokens, last.words) == ("ho2 .", ["."], [])
    assert [span.text for span in last.skipped] == [last.text] == ["```\nx\n```"]


def test_a_table_is_read_row_by_row():
    assert [each.reading for each in prepare("| 茶 | 水 |\n|---|:-:|\n| 酒 | 饭 |")] == [g2p("茶，水"), g2p("酒，饭")]


def test_markup_is_off_unless_asked_for():
    assert [each.reading for each in prepare("行@hang5", markup=True)] == ["hang5"]
    assert [each.reading for each in Frontend(markup=True).prepare("行@hang5")] == ["hang5"]
    assert g2p("食|茶", sandhi=True, markup=False) == g2p("食茶", sandhi=True)
    assert g2p("谢谢@li3", markup=False).startswith("sia7 sia7")


def test_faulty_markup_is_read_as_plain_text():
    [sentence] = prepare('<speak><phoneme ph="x9">茶</phoneme></speak>', markup=True)
    assert sentence.reading == "dê5"


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("{}", []),
        ("<speak>{}", ["<speak>"]),
        ("<speak>& {}</speak>", ["&"]),
        ("<speak>{}😂 https://a.cn/?b=1&c=2</speak>", ["😂", "https://a.cn/?b=1&c=2"]),
        ("<speak><b>{}</b></speak>", ["<speak>", "<b>", "</b>", "</speak>"]),
        ('<speak>{}<break time="long"/></speak>', ["<speak>", '<break time="long"/>', "</speak>"]),
    ],
)
def test_sound_elements_are_followed_whatever_surrounds_them(text, skipped):
    elements = '<phoneme ph="hang5">行</phoneme><break time="2s"/><say-as interpret-as="digits">12</say-as>'
    [sentence] = prepare(text.format(elements), markup=True)
    assert (sentence.reading, sentence.breaks) == ("hang5 , ig4 ri6", [(3, 2.0)])
    assert [span.text for span in sentence.skipped] == skipped


def test_the_dots_of_an_abbreviation_are_neither_pauses_nor_places_to_cut():
    first, second = prepare("Dr. Li在U.S.读书，伊在潮州食茶。", max_syllables=12)
    assert (first.text, second.text) == ("Dr. Li在U.S.读书，", "伊在潮州食茶。")
    assert "." not in first.tokens


def test_the_words_of_a_mail_address_are_said():
    [sentence] = prepare("peter@163.com")
    assert ([span.text for span in sentence.guessed], sentence.skipped) == (["peter@163.com"], [])


def test_ssml_keeps_its_sentences_and_the_lengths_of_its_breaks():
    text = '<speak><p><s>茶<break time="200ms"/>水</s><s>酒。<break time="3s"/></s></p>饭</speak>'
    sentences = list(prepare(text, markup=True))
    assert [each.reading for each in sentences] == ["dê5 , zui2 .", "ziu2 .", "bung7"]
    assert [each.breaks for each in sentences] == [[(3, 0.2)], [(3, 3.0)], []]


def test_english_is_said_and_listed():
    [sentence] = prepare("用keyboard拍zzyzxa")
    assert [span.text for span in sentence.guessed] == ["keyboard", "zzyzxa"]
    assert sentence.reading == f"êng7 ki1 bo1 de7 pah4 {g2p('Z Z Y Z X A')}"
    assert analyze("用keyboard").unknown


def test_text_with_no_reading_ends_a_tone_group():
    assert next(prepare("伊会来😂", sandhi=True)).reading.endswith("lai5")
    assert g2p("伊会来😂", sandhi=True).endswith("lai5 😂")


def test_ids_tell_a_neutral_tone_from_a_full_one():
    ids = [next(prepare(text, sandhi=True, markup=True)).ids for text in ("后日", "后|日")]
    assert ids[0] != ids[1]


def test_a_long_sentence_is_cut_at_a_pause_and_else_at_a_groups_end():
    assert texts_of("老师买三条鱼，学生买两只鸡", max_syllables=9) == ["老师买三条鱼，", "学生买两只鸡"]
    assert texts_of("老师买三条鱼", max_syllables=5) == ["老师", "买三条鱼"]
    assert texts_of("老师买三条鱼，“学生买鸡”", max_syllables=9) == ["老师买三条鱼，", "“学生买鸡”"]


def test_a_word_that_is_cut_lies_within_each_of_its_parts():
    assert texts_of("< 12", max_syllables=1) == ["< ", "< ", "12", "12"]


def test_words_have_their_text_and_their_tokens():
    text = "好。买**12**个茶"
    sentence = list(prepare(text))[1]
    words = [(text[w.start : w.end], sentence.tokens[w.token_start : w.token_end]) for w in sentence.words]
    assert words[:2] == [("买", ["bh", "oi2"]), ("12", ["z", "ab8", "r", "i6"])]
    assert pickle.loads(pickle.dumps(sentence)) == sentence


def test_a_sentence_comes_as_soon_as_it_is_whole():
    def chunks():
        yield from ("食", "茶。", "好")
        raise AssertionError("read too far")

    assert next(prepare(chunks())).text == "食茶。"


def test_a_wrong_limit_is_refused_at_once():
    with pytest.raises(OptionError, match="max_syllables"):
        prepare("茶", max_syllables=0)


PIECES = [
    *'茶伊人，。！.?\n\r |*_`[]()<>@#&;"”!-:~13😂\u200d\0\ud800',
    "\n```",
    "```\n",
    "](",
    "https://a.cn",
    "a.cn/",
    "www.",
]
PIECES += ["<b>", "<br>", "<!--", "-->", "<a ", "<speak>", "</speak>", '<break time="1s"/>', "Dr", "hello", "W", "@li3"]
PIECES += ["&amp;", "[捂脸]", "12345678", "银行", "<pre>", "</pre>", "\n- ", "\n1. ", " | ", "\n$$", "$$", "a.com"]
PIECES += [
    ":ok_:",
    "(°□°)",
    "（",
    "；",
    "2.",
    '。"',
    "[1]",
    "[^1]:",
    "**",
    '<sub alias="茶。水">',
    "</sub>",
    "<s>",
    "<desc>",
    "</desc>",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=16).map("".join) | st.text(st.characters(), max_size=20)


@settings(max_examples=400)
@given(TEXTS, st.integers(1, 8), st.booleans(), st.booleans())
def test_any_text_gives_sound_sentences(text, most, sandhi, markup):
    for sentence in prepare(text, max_syllables=most, sandhi=sandhi, markup=markup):
        assert sentence.ids == encode(sentence.tokens) != []
        assert sum(each[-1].isdigit() for each in sentence.reading.split()) <= most
        for span in sentence, *sentence.skipped, *sentence.guessed:
            assert text[span.start : span.end] == span.text
        for span in *sentence.words, *sentence.skipped, *sentence.guessed:
            assert sentence.start <= span.start <= span.end <= sentence.end


@settings(max_examples=400)
@given(TEXTS, st.integers(1, 5), st.booleans())
def test_chunks_give_what_the_whole_text_gives(text, size, markup):
    chunks = (text[at : at + size] for at in range(0, len(text), size))
    assert list(prepare(chunks, markup=markup)) == list(prepare(text, markup=markup))


def test_the_command_writes_a_line_for_each_sentence():
    result = CliRunner().invoke(tcfe, ["prepare", "--sandhi"], input="食茶😂。\n好")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(row["reading"], row["start"]) for row in rows] == [("ziah4 dê5 .", 0), ("ho2", 5)]
    assert rows[0]["skipped"] == [{"text": "😂", "start": 2, "end": 3}]
