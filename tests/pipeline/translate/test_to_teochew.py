import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import OptionError, analyze, g2p, to_teochew
from teochew_frontend.language import load_language
from teochew_frontend.pipeline.passage import Note, Passage
from teochew_frontend.pipeline.translate import Translator


def pairs(table):
    return [tuple(line.split()) for line in table.splitlines() if line]


WORDS = """
他们 伊人
哪里 底块
小 细
吃 食
走 行
同样 平样
他们在哪里 伊人在底块
爸爸妈妈今天回来 阿爸阿妈今日转来
"""
GRAMMAR = """
我不去 我唔去
这个不贵 只个袂贵
我不会游泳 我袂泅水
这里不能停车 只块孬停车
不要哭 勿哭
别出去 勿出去
我没有钱 我无钱
他还没来 伊还未来
你吃饭了吗？ 汝食饭了也未？
他来了没有？ 伊来了也未？
有茶吗？ 有茶也无？
你会唱吗？ 汝会唱也袂？
你要茶吗？ 汝爱茶也勿？
我可以进来吗？ 我好入来也孬？
你不去吗？ 汝唔去咩？
他有钱，你是老师吗？ 伊有钱，汝是老师咩？
你是不是老师 汝岂是老师
你去不去 汝去唔去
你喝茶还是喝咖啡？ 汝食茶也是食咖啡？
水深不深？ 水会深也袂？
路远不远？ 路会远也袂？
头痛不痛？ 头会痛也袂？
你怕不怕？ 汝会惊也袂？
好吃吗？ 好食也孬？
要住院吗？ 著住院也免？
你写错了 汝写唔著了
多少钱一斤？ 一斤若㩼钱？
好像要下雨 好像爱落雨
这本书 只本书
那辆车 许只车
这是茶 只个是茶
我的书 我个书
慢慢地走 慢慢行
他唱得不错 伊唱来袂孬
他高兴得跳起来 伊欢喜到跳起来
看得见 睇会见
我得走了 我著行了
给我 乞我
我给你倒茶 我个汝斟茶
他被骂 伊乞人骂
他被老师骂 伊乞老师骂
把门关上 将门关上
他跟我说 伊个我呾
我跟他是同学 我佮伊是同学
跟我来 缀我来
我比你高 我悬过汝
这个比那个要便宜 只个比许个便宜
今天比昨天冷一点 今日凊过昨日滴
很好 过好
这么大 照大
热极了 热死
门开着 门开在块
他拿着书 伊挈紧书
小孩儿在那儿玩儿 孥囝在许块耍
鞋子 鞋
三十多个人 三十外个人
他干了三年 伊做了三年
我去买东西 我去买物件
买3天的票 买3日个票
"""
QUESTIONS = """
你有没有零钱？ 汝有散钱也无？
有没有热水呢? 有烧水也无?
还有没有票？ 还有票也无？
我不知道有没有票 我唔知岂有票
要不要加糖？ 爱加糖也勿？
要不要？ 爱也勿？
有没有啊？ 有也无？
还要不要茶？ 还爱茶也勿？
你要不来怎么办？ 汝若是唔来做呢好？
能不能换一件？ 好换一件也孬？
会不会缩水？ 会缩水也袂？
明天你来不来？ 明日汝爱来也勿？
这里卖不卖胶卷？ 只块有卖胶卷也无？
房租贵不贵？ 厝租会贵也袂？
你去过北京吗？ 汝有去过北京也无？
你喝咖啡吗？ 汝爱食咖啡也勿？
你带身份证了吗？ 汝带身份证了也未？
你看，贵吗？ 汝睇，会贵也袂？
"""
SPEECH = """
风很大 风好大
一斤要五块 一斤著五个银
明天要考试 明日著考试
我要一个 我爱一个
我想买鞋 我想爱买鞋
你打算住几天？ 汝爱住几日？
我们先吃饭 俺先食饭
我们去看电影吧 俺来去睇电影
我们是外地人 阮是外地人
他每天加班 伊日日加班
他每周回去 伊个礼拜转去
放学以后 放学后
签字才能生效 签字正会生效
一直走 直直行
不但便宜 唔单便宜
如果下雨的话，就不去 如果落雨，就唔去
他的话，我不信 伊个话，我唔信
打乒乓球 拍乒乓球
这两本书 只两本书
三百元 三百银
请告诉他 请个伊呾
帮我修一下 个我修一下
我的钱包丢了 我个银包唔见去
多穿点衣服 穿加滴衫
星期三 礼拜三
"""
PATTERNS = """
你看不看？ 汝爱睇也勿？
你学不学游泳? 汝爱学泅水也勿?
他回不回来？ 伊爱转来也勿？
你抽不抽烟？ 汝有食薰也无？
漂不漂亮？ 会雅也袂？
床硬不硬？ 床会硬也袂？
你同不同意？ 汝岂同意？
要不要买票？ 著买票也免？
我比你快多了 我猛过汝㩼了
他的车比我的新 伊个车新过我个
多带点 带加滴
再等五分钟 等加五分钟
告诉老师 个老师呾
给妈妈打电话 拍电话乞阿妈
到学校去 去学校
你闻一闻 汝鼻下
他没去过 伊唔𧧸去过
书被借走了 书乞人借去了
出去玩吧 出去𨑨迌
很晚上班 好晏上班
那么晚上网 许晏上网
网速快多了 网速猛㩼了
他人财物 别人财物
不可超过三天 孬超过三日
"""
UNTOUCHED = """
他日重逢 排他协议 给力 陌生来电 动不动 不近情理 相持不下 非去不可 女子网球 重要讲话 笔记本 吃货 玩忽 不治 没齿
该公司 曾先生 王小明 小陈 姓高 冷先生 广东西部落雨 东西走向 东西两侧 东西方文化 目的 小说 首都 和平 马耳他 那不勒斯
一把刀 一点钟 找钱 上映第四周 种子选手 《我的祖国》 太阳能
小公园 甜点 把手 三毛 跑步 取得 每周二 第一次全体会议 三亿元 OK，3.5%
"""


@pytest.mark.parametrize(("mandarin", "teochew"), pairs(WORDS + GRAMMAR + QUESTIONS + SPEECH + PATTERNS))
def test_translates(mandarin, teochew):
    assert to_teochew(mandarin) == teochew


@pytest.mark.parametrize("text", ["", *UNTOUCHED.split()])
def test_leaves_names_titles_and_compounds(text):
    assert to_teochew(text) == text


def test_a_word_is_not_translated_twice():
    assert to_teochew("他跑，我走") == "伊走，我行"


def test_writes_in_the_script_of_the_input():
    assert to_teochew("這輛車是誰的？") == "只隻車是底倎個？"
    assert to_teochew("他的頭髮很長") == "伊個頭毛好長"
    assert to_teochew("这是著名的書法") == "只个是著名个書法"


def test_teochew_wild_orthography_tells_the_particle_from_the_classifier():
    assert to_teochew("这个是你的，我要去", orthography="teochew-wild") == "衹个是你介，我欲去"


def test_refuses_an_unknown_orthography():
    with pytest.raises(OptionError, match="standard, teochew-wild"):
        Translator(load_language(), orthography="wild")


def test_a_mapped_word_keeps_its_reading_and_offsets():
    syllables = analyze("那你为什么不来", source="mandarin").syllables
    assert [(s.text, s.pengim, s.start, s.end) for s in syllables] == [
        ("下", "hia6", 0, 1),
        ("汝", "le2", 1, 2),
        ("做", "zo3", 2, 5),
        ("呢", "ni5", 2, 5),
        ("唔", "m6", 5, 6),
        ("来", "lai5", 6, 7),
    ]


def test_a_word_that_closes_a_question_stands_for_its_mark():
    syllables = analyze("有没有茶？", source="mandarin").syllables
    assert [(s.pengim, s.start, s.end) for s in syllables] == [
        ("u6", 0, 3),
        ("dê5", 3, 4),
        ("ia7", 4, 5),
        ("bho5", 4, 5),
    ]


def test_a_slot_keeps_its_offsets_and_a_moved_word_takes_those_of_its_new_place():
    syllables = analyze("你看不看？我比你高", source="mandarin").syllables
    assert [(s.text, s.start, s.end) for s in syllables] == [
        ("汝", 0, 1), ("爱", 1, 3), ("睇", 3, 4), ("也", 4, 5), ("勿", 4, 5),
        ("我", 5, 6), ("悬", 6, 7), ("过", 6, 7), ("汝", 7, 8),
    ]  # fmt: skip


def test_a_pattern_reaches_across_a_number():
    assert g2p("有没有3个？", source="mandarin") == "u6 san1 gai5 ia7 bho5 ?"


def test_a_doubtful_word_stays_and_offers_alternatives():
    passage = Translator(load_language()).from_mandarin(Passage("搞研究"))
    assert passage.text == "搞研究"
    assert [(start, end, note.pengim, note.alternatives) for start, end, note in passage.pins] == [
        (0, 1, "", ("做", "物"))
    ]


def test_a_pinned_word_is_neither_replaced_nor_moved():
    passage = Passage("我比你高").edited([(3, 4, "高", Note("gao1", "inline"))])
    assert Translator(load_language()).from_mandarin(passage).text == "我比汝高"
    assert g2p("你走@zao2", source="mandarin") == "le2 zao2"


@given(
    st.text(
        "我你他的不不看看多点到去给有没要吗了比高东西这个儿一两天很得《》，？ 3A隻們\n\0\ud800\U00020000", max_size=30
    )
)
def test_any_text_keeps_its_other_characters_and_ordered_offsets(text):
    for translate in Translator(load_language()).from_mandarin, Translator(load_language()).to_mandarin:
        passage = translate(Passage(text))
        assert [c for c in passage.text if c.isascii() or not c.isalpha()] == [
            c for c in text if c.isascii() or not c.isalpha()
        ]
        starts, ends = passage.origins()
        assert list(starts) == sorted(starts)
        assert all(0 <= start < end <= len(text) for start, end in zip(starts, ends, strict=True))
        assert all(len(note.pengim.split()) in (0, end - start) for start, end, note in passage.pins)
