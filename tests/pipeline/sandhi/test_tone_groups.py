import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import Frontend, analyze, g2p

MARKS = {"sandhi": "", "citation": "#", "neutral": "°"}


def marked(text, frontend=None):
    """The syllables' characters, with # after a citation tone and ° after a neutral one."""
    utterance = frontend.analyze(text) if frontend else analyze(text)
    return "".join(syllable.text + MARKS[syllable.role] for syllable in utterance.syllables)


@pytest.mark.parametrize(
    "expected",
    [
        # Nouns close a group, and what governs them leans.
        "食茶#",
        "猫#食鱼#",
        "老师#在学校#教书#",
        "我#唔食肉#",
        "伊#买三条鱼#",
        "旧车#",
        # Pronouns
        "汝#叫我去#",
        "伊#比我悬#",
        "我#拍#伊°",
        # 个 and 的
        "老师#个书#",
        "两个学生#",
        "茶#是我#个°",
        "美丽#的城市#",
        # Demonstratives
        "只#张床#",
        "许个学生#",
        # Particles and complements
        "伊#来#了°",
        "我#买了三斤米#",
        "好#啦°",
        "汝#行#出°来°",
        "伊#想去#",
        "热死#",
        "等#一°下°",
        # Words with a shape of their own
        "伊#人°",
        "后#日°",
        "五#月°",
        "一心#一意#",
        "失去#",
        "目的#",
        "唔着#",
        "李小姐#",
    ],
)
def test_groups(expected):
    assert marked(expected.replace("#", "").replace("°", "")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("汝有茶无？", "汝#有茶#无°"),
        ("茶也无。", "茶#也无#"),
        ("汝欲去啊勿？", "汝#欲去#啊勿#"),
        ("啊，好", "啊#好#"),
        ("365个", "三百六十五个#"),
        ("1987年", "一九八七#年#"),
        ("电话13923456789", "电话#一三九#二三四五#六七八九#"),
        ("老師個書", "老師#個書#"),
        ("伊儂", "伊#儂°"),
    ],
)
def test_punctuation_numbers_and_traditional_script(text, expected):
    assert marked(text) == expected


@pytest.mark.parametrize("mark", ["|", "｜", " | ", "，", "\n", "”，"])
def test_a_bar_pause_or_line_end_closes_a_group(mark):
    assert marked(f"食{mark}茶") == "食#茶#"


@pytest.mark.parametrize("text", ["食 茶", "食“茶”", " 食  茶 "])
def test_spaces_and_quotation_marks_do_not(text):
    assert g2p(text, sandhi=True) == "ziah4 dê5"


def test_a_bar_is_not_heard():
    assert g2p("食|茶", sandhi=True) == "ziah8 dê5"


def test_text_with_no_reading_ends_a_group():
    assert g2p("食pizza", sandhi=True) == "ziah8 pizza"


@pytest.mark.parametrize(("pos", "expected"), [("n", "鲎壳#茶叶#"), ("p", "鲎壳茶叶#")])
def test_a_user_word_behaves_as_its_part_of_speech(tmp_path, pos, expected):
    lexicon = tmp_path / "words.tsv"
    lexicon.write_text(f"word\tpengim\tpos\n鲎壳\thao7 kag4\t{pos}\n", encoding="utf-8")
    assert marked("鲎壳茶叶", Frontend(lexicons=[lexicon])) == expected


PIECES = [*"我伊个的了来去啊无唔食茶人月一三下着只|，？“ x7%😀", "伊人", "起来", "一心一意", "2024", "CPU"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_groups_are_well_formed(text):
    utterance = analyze(text)
    assert [s.surface for s in utterance.syllables] == [
        part for part in g2p(text, sandhi=True, errors="ignore").split() if part[-1].isdigit()
    ]
    for group in utterance.groups:
        letters = "".join(syllable.role[0] for syllable in group)
        assert "sn" not in letters
        # Only text that cannot be read can stand in for the head.
        assert letters.count("c") == 1 or utterance.unknown
