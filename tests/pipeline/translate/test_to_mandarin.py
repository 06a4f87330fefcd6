import pytest

from teochew_frontend import to_mandarin, to_teochew


@pytest.mark.parametrize(
    ("spellings", "mandarin"),
    [
        ("伊人在底块 伊侬在底块 𡛂人在哋块", "他们在哪里"),
        ("伊儂在底塊", "他們在哪裡"),
        ("我真个唔知", "我真的不知道"),
        ("汝个书 你介书 汝其书", "你的书"),
        ("我唔知 我毋知", "我不知道"),
        ("我袂呾 我𠀾呾", "我不会说"),
        ("只撮物件 衹撮物件 祇撮物件", "这些东西"),
        ("我爱去 我欲去", "我要去"),
        ("我着去 我著去", "我得去"),
        ("骹车 脚车 跤车", "自行车"),
        ("若㩼钱 若济钱 偌㩼钱", "多少钱"),
        ("孥囝 孥仔 奴仔", "孩子"),
        ("唔免客气", "不用客气"),
        ("我袂晓", "我不会"),
        ("汝个我呾 你介我咀", "你告诉我"),
        ("会贵也袂？", "贵吗？"),
        ("礼拜几", "星期几"),
        ("俺做一下去", "咱们一起去"),
        ("两千外", "两千多"),
        ("汝食未？", "你吃了没有？"),
        ("我走，伊行", "我跑，他走"),
    ],
)
def test_understands_every_common_spelling(spellings, mandarin):
    assert {to_mandarin(teochew) for teochew in spellings.split()} == {mandarin}


@pytest.mark.parametrize(
    "text",
    ["其他", "介绍", "经济", "仔细", "银行", "一个人", "两只鸡", "许先生", "我爱你", "称其为", "紧紧地把", "3月5日"],
)
def test_leaves_words_that_only_look_like_teochew(text):
    assert to_mandarin(text) == text


@pytest.mark.parametrize("orthography", ["standard", "teochew-wild"])
@pytest.mark.parametrize("text", ["他们不知道这件衣服多少钱", "你的孩子在哪里？", "我们明天要回去", "他們的東西在哪裡"])
def test_round_trip(text, orthography):
    assert to_mandarin(to_teochew(text, orthography=orthography)) == text
