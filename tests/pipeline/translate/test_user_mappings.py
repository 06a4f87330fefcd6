import pytest

from teochew_frontend import FileError, Frontend, to_teochew
from teochew_frontend.language import load_language
from teochew_frontend.pipeline.translate import Translator, check_mappings

HEADER = "mandarin,teochew,pengim,use,before,after,priority,slots"


@pytest.fixture
def table(tmp_path):
    def write(*rows, name="mine.tsv"):
        path = tmp_path / name
        path.write_text("\n".join([HEADER, *rows]).replace(",", "\t"), encoding="utf-8")
        return str(path)

    return write


def test_adds_overrides_and_switches_off(table):
    rows = "西瓜,水瓜", "晚上,夜昏", "这里,", "自行车,骹车,,off", "電腦,電腦機", "好人,好人"
    frontend = Frontend(mappings=[table(*rows)])
    assert frontend.to_teochew("晚上在这里吃西瓜，买自行车和电脑") == "夜昏在这里食水瓜，买自行车佮电脑机"
    assert frontend.to_mandarin("水瓜，脚车") == "西瓜，脚车"
    assert to_teochew("晚上吃西瓜") == "暝昏食西瓜"


def test_a_row_carries_its_reading_and_place(table):
    utterance = Frontend(mappings=[table("西瓜,水瓜,ZUI2 GUE1")], source="mandarin").analyze("西瓜")
    assert [syllable.pengim for syllable in utterance.syllables] == ["zui2", "guê1"]
    assert "mine.tsv:2" in str(utterance.to_dict())


def test_conditions_priorities_and_uses(table):
    rows = [
        "西瓜,水瓜,,,买 卖,,20.0",
        "西瓜,大瓜,,,<person> + ...,! <edge>,10",
        "的,,,drop,老师",
        "香瓜,芳瓜,,offer",
        "吃,,,off,,/n",
    ]
    frontend = Frontend(mappings=[table(*rows)])
    assert frontend.to_teochew("买西瓜，我买西瓜了，西瓜") == "买水瓜，我买大瓜了，西瓜"
    assert frontend.to_teochew("老师的书，吃苹果，吃") == "老师书，吃苹果，食"
    assert frontend.analyze("香瓜", source="mandarin").words[0].alternatives == ("芳瓜",)


def test_a_row_with_slots_covers_every_word_that_fits(table):
    rows = "先VN,VN先,soin1,,,<end>,,V=<verb>; N=... + /n", "请N坐,N来坐,,to-mandarin,,,,N=<person>"
    frontend = Frontend(mappings=[table(*rows)])
    assert frontend.to_teochew("你先吃这个苹果，先走") == "汝食只个苹果先，先行"
    assert frontend.g2p("先喝茶水", source="mandarin").endswith("soin1")
    assert frontend.to_mandarin("大家来坐") == "请大家坐"


def test_insert_and_swap_are_as_in_version_1(table):
    rows = "！,哩,,insert,好", "胜,赢,,swap,,<person> + <adjective>"
    assert Frontend(mappings=[table(*rows)]).to_teochew("好！我，胜，他，胜，你") == "好哩！我，胜，伊，胜，汝"
    assert Frontend(mappings=[table("赛,赢,,swap,,<person> + <adjective>")]).to_teochew("赛他漂亮") == "雅赢伊"


@pytest.mark.parametrize("row", ["比,", "比,比"])
def test_a_row_for_a_word_overrides_the_patterns_around_it(table, row):
    assert to_teochew("我比你大", mappings=table(row)) == "我比汝大"


def test_a_capital_letter_is_a_slot_only_where_it_is_declared(table):
    assert to_teochew("买T恤", mappings=table("T恤,T衫")) == "买T衫"


def test_a_new_word_steers_the_word_boundaries(table):
    assert Frontend(mappings=[table("潮汕粿,潮粿")]).to_teochew("潮汕粿条") == "潮粿条"


def test_a_later_file_outranks_an_earlier_one(table):
    files = [table("西瓜,水瓜", "香瓜,芳瓜", name="a.tsv"), table("西瓜,大瓜", "香瓜,", name="b.tsv")]
    assert Frontend(mappings=files).to_teochew("西瓜，香瓜") == "大瓜，香瓜"


def test_a_long_word_with_many_spellings_loads(table):
    frontend = Frontend(mappings=[table(f"西瓜,{'个' * 60},{'gai5 ' * 60}")])
    assert frontend.to_mandarin("个" * 60) == "西瓜"


FAULTS = [
    (",水瓜", "the Mandarin word is missing"),
    ("melon,水瓜", "no Han character"),
    ("西瓜,zui2 guê1", "no Han character"),
    ("西瓜,,zui2", "the Teochew word is missing"),
    ("西瓜,水瓜,zui2", "2 characters but 1 syllables"),
    ("西瓜,水瓜,zui9 guê1", "zui9"),
    ("西瓜,水瓜,,sometimes", "unknown use"),
    ("西瓜,水瓜,,drop", "a dropped word"),
    ("西瓜,水瓜,,both,买", "a condition is on one language"),
    ("西瓜,水瓜,,swap,,买", "two steps"),
    ("西瓜,水瓜,,,<fruit>", "unknown class"),
    ("西瓜,水瓜,,,verb", "not a Han word"),
    ("西瓜,水瓜,,,买 +", "empty step"),
    ("西瓜,水瓜,,,... + 买 + ...", "one gap"),
    ("西瓜,水瓜,,,,,first", "priority"),
    ("买N,N买,,,,,,N", "one capital letter"),
    ("VN,NV,,,,,,V=/v; N=/n", "only slots"),
    ("买N,买,,,,,,M=/n", "the slot M must stand once"),
    ("买N,NN,,,,,,N=/n", "not twice"),
    ("X不X,X唔,,,,,,X=...", "so it is one word"),
    ("买N,N买,,both,,,,N=/n", "a condition is on one language"),
    ("买N,N买,bhoi2 bhoi2,,,,,N=/n", "1 characters but 2 syllables"),
    (f"{'瓜' * 65},水瓜", "longer than 64"),
]


@pytest.mark.parametrize(("row", "cause"), FAULTS)
def test_a_faulty_row_is_refused_at_once_with_its_place(table, row, cause):
    with pytest.raises(FileError, match=rf"mine\.tsv:3: .*{cause}"):
        Translator(load_language(), [table("香瓜,芳瓜", row)])


def test_check_lists_every_fault(table):
    path = table("香瓜,芳瓜", "香瓜,芳瓜", "香瓜,甜瓜", *(row for row, _ in FAULTS))
    faults = check_mappings(path)
    assert str(faults[0]) == f"{path}:4: 香瓜 is already mapped differently on line 2"
    assert len(faults) == 1 + len(FAULTS)
