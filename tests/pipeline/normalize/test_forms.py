"""Each form, with its own examples. The expected values are model-labelled."""

import pytest

from teochew_frontend import normalize
from teochew_frontend.language import load_language
from teochew_frontend.pipeline.normalize import Normalizer, runs
from teochew_frontend.pipeline.passage import Passage

EXAMPLES = {
    "number": "当初2个人 当初两个人|很近.3天就到 很近.三天就到|"
    "0 零|10 十|101 一百零一|1010 一千零一十|2200 两千二百|10010 一万零一十|220000 二十二万|100010 十万零一十"
    "|3405600人 三百四十万五千六百人|100000001 一亿零一|3000000000000 三万亿|13000000000 一百三十亿|2.00 二点零零"
    "|收入4,650.5元,支出800元 收入四千六百五十点五元,支出八百元|１，０００元 一千元|7,8 七,八|٣ 三"
    "|第2日买2个 第二日买两个|2楼 二楼|2年级 二年级|2两 二两|2万 两万|3月2日 三月二日|住2日 住两日|每月2次 每月两次"
    "|2至3个 两至三个|3月1日至2日 三月一日至二日|打120分 打一百二十分"
    "|转500 转五百|房间12 房间十二|10086人 一万零八十六人"
    "|只间老厝有300年历史 只间老厝有三百年历史|距今2000年 距今两千年|5000年前 五千年前|80年代 八十年代",
    "spaced thousands": "1\u00a0000\u00a0000人 一百万人|25\u202f000元 两万五千元",
    "bare decimal": "x=.5 x等于零点五",
    "percentage": "12.5% 百分之十二点五|５０％ 百分之五十|100% 百分之百|3‰ 千分之三",
    "fraction": "3/4杯 四分之三杯|１／２ 二分之一|8/2=4 八除以二等于四",
    "mixed fraction": "3\u00a01/2 三又二分之一",
    "ratio": "16:9 十六比九|1:2:4 一比二比四|比分是21:19 比分是二十一比十九|21:19获胜 二十一比十九获胜",
    "score": "3-1 三比一|以1-2不敌 以一比二不敌",
    "number range": "2-3个 两到三个|第1-2章 第一到二章|10~20% 百分之十到百分之二十|1—2kg 一到两千克"
    "|1000-2000元 一千到两千元",
    "discount": "85折 八五折",
    "english ordinal": "21st 第二十一",
    "measure": "350ml 三百五十毫升|12m² 十二平方米|8㎡ 八平方米|90℃ 九十摄氏度|２ｋｇ 两千克"
    "|5€ 五欧元|23°30′ 二十三度三十分",
    "chat magnitude": "月薪8K 月薪八千|30w粉丝 三十万粉丝|月薪2w 月薪两万|1.5w 一点五万",
    "two for to": "B2B平台 BtoB平台|O2O OtoO",
    "per": "5元/斤 五元每斤|30人/km² 三十人每平方公里|2万元/吨 两万元每吨",
    "lone unit": "2万km 两万公里|三十℃ 三十摄氏度",
    "money": "共$15 共十五美元|￥2 两元|¥15元 十五元|HK$2.5万元 二点五万港元|NT$5元 新台币五元|USD100万 一百万美元"
    "|$10-20 十到二十美元|$1.5m 一百五十万美元|$5美元 五美元|CNY8 八人民币|RMB5元 人民币五元",
    "year": "给70后 给七零后|参加2000年奥运 参加二零零零年奥运|"
    "1987年 一九八七年|98年5月 九八年五月|98年出生 九八年出生|公元前221年 公元前二二一年"
    "|1980年代 一九八零年代|90后 九零后"
    "|1990至1995年 一九九零至一九九五年|2008北京奥运 二零零八北京奥运|（1934） （一九三四）",
    "year range": "1990-1995年 一九九零到一九九五年|2019/20赛季 二零一九到二零赛季|1881～1936 一八八一到一九三六",
    "decade": "1990s 一九九零年代",
    "calendar number": "04月07日 四月七日|02点 两点",
    "date": "2031-04-07开学 二零三一年四月七日开学|2031/4/7 二零三一年四月七日|2031.4.7日 二零三一年四月七日",
    "date with year last": "25/12/2031 二零三一年十二月二十五日|04-07-2031 二零三一年四月七日",
    "year and month": "2031-04 二零三一年四月|2031.10 二零三一年十月",
    "month and year": "04/2031 二零三一年四月",
    "month and day": "04-07 四月七日|4/7号 四月七号",
    "named day": "5·12 五一二|9.11事件 九一一事件",
    "clock time": "夜昏19：45开场 夜昏十九点四十五分开场|2:05 两点零五分|11:00 十一点|8:05:30 八点零五分三十秒"
    "|8:00a.m. 上午八点|下午3:00pm 下午三点|8:30分 八点三十分|所以10:30来 所以十点三十分来",
    "hour of half day": "3pm 下午三点",
    "half day first": "AM8:00 上午八点",
    "digit string": "拨打110，来了110人 拨打一一零，来了一百一十人|拨打110或119 拨打一一零或一一九|302室 三零二室"
    "|007 零零七|电话是：2345678 电话是：二三四五六七八|13800138000 一三八零零一三八零零零|12306 一二三零六"
    "|尾号12 尾号一二|20310407 二零三一零四零七|撥打110 撥打一一零",
    "phone number": "0768-2345678 零七六八二三四五六七八|0768-2345678-801 零七六八二三四五六七八转八零一"
    "|400-123-4567 四零零一二三四五六七",
    "digit groups": "978-7-5360 九七八七五三六零|编号12-34 编号一二三四",
    "country code": "+86-13800138000 加八六一三八零零一三八零零零|+6561234567 加六五六一二三四五六七",
    "area code": "(0768)2345678 零七六八二三四五六七八",
    "version": "v3.10.2 v三点十点二",
    "numbered parts": "图2-1 图二之一",
    "number sign": "92#汽油 九十二号汽油",
    "list slash": "坐1/2/3号线 坐一、二、三号线",
    "measure per unit": "60km/h 每小时六十公里",
    "key": "按#键 按井号键",
    "roman numeral": "II型 二型",
    "subunit": "1米75 一米七五",
    "open year range": "2018-至今 二零一八-至今",
    "year before era": "221BC 公元前二二一年",
    "year after era": "AD79年 公元七十九年",
    "elapsed time": "用时1:23:45 用时一小时二十三分四十五秒",
    "minutes and seconds": "5′30″ 五分三十秒",
    "model hyphen": "型号TC-7 型号TC七|歼-20 歼二十",
    "model number": "HP的X200 HP的X二零零|"
    "去B3出口，用5G网络 去B三出口，用五G网络|A380 A三八零|1080p 一零八零p|粤U·88888 粤U·八八八八八",
    "dash": "3月-5月 三月到五月|8:00~9:00 八点到九点|5-2=3 五减二等于三|10%-20% 百分之十到百分之二十",
    "negative": "今天-22~-13℃ 今天零下二十二到零下十三摄氏度|今年-200万 今年负两百万"
    "|-1.5 负一点五|-3°C 零下三摄氏度|气温-5度 气温零下五度|-10~-5℃ 零下十到零下五摄氏度",
    "positive": "+5 正五",
    "times sign": "3*4 三乘四|20x30 二十乘三十|(1+2)*3 (一加二)乘三",
    "operator": "房间3×4米 房间三乘四米|温度<90℃ 温度小于九十摄氏度|１＋１＝２ 一加一等于二|x≥5 x大于等于五|±2 正负二"
    "|互联网+ 互联网加",
    "power": "10² 十的平方|2^10 二的十次方|10⁻³ 十的负三次方",
    "scientific notation": "6.02e23 六点零二乘十的二十三次方|1e-5 一乘十的负五次方",
    "numero": "No.1 第一",
    "numeric sign": "① 一|Ⅻ 十二|H₂O H二O|1½ 一又二分之一",
    "abbreviation": "CCTV CCTV|ＫＴＶ ＫＴＶ|1v1 一v一|5g网络 五g网络",
    "mail address": "li88@163.com li八八艾特一六三点com",
    "web address": "www.gd.gov.cn/a1 www点gd点gov点cn斜杠a一",
    "ip address": "192.168.0.1:80 一九二点一六八点零点一冒号八零",
}
WAYS_OF_INTEGERS = {"year", "calendar number", "digit string", "discount", "subunit"}
CASES = [(name, *example.split(" ")) for name, examples in EXAMPLES.items() for example in examples.split("|")]


@pytest.mark.parametrize(("name", "text", "expected"), CASES)
def test_example(name, text, expected):
    passage = load_language().part(Normalizer).normalize(Passage(text))
    assert passage.text == expected
    details = {note.detail for _, _, note in passage.pins}
    # A hyphen leaves no word, and a whole number inside a longer run is named after its form.
    assert name in details or name == "model hyphen" or (name in WAYS_OF_INTEGERS and "number" in details)


def test_every_form_has_examples():
    assert {form.name for form in (*runs.AT_DIGIT, *runs.AT_LETTER, *runs.AT_SIGN)} | WAYS_OF_INTEGERS == set(EXAMPLES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 = 3", "一加二等于三"),
        ("第 2 日", "第 二 日"),
        ("3.33 m", "三点三三米"),
        ("138 0013 8000", "一三八零零一三八零零零"),
        ("2:00 p.m.", "下午两点"),
        ("<b>1</b>", "<b>一</b>"),
    ],
)
def test_spaces_and_brackets(text, expected):
    assert normalize(text) == expected


@pytest.mark.parametrize("text", ["", "伊人，底块？", "=_=", "-->", "a<b", "好——好", "e-mail", "（注）", "万一"])
def test_text_with_nothing_to_say_is_unchanged(text):
    assert normalize(text) == text


@pytest.mark.parametrize(
    ("text", "expected"), [("買2個", "買兩個"), ("這裡有3.5萬", "這裡有三點五萬"), ("佮伊2人", "佮伊两人")]
)
def test_words_follow_the_script_of_the_text(text, expected):
    assert normalize(text) == expected


def test_spoken_digits_are_for_codes_only():
    assert normalize("2010年拨打110，有101人", spoken_digits=True) == "二零一零年拨打幺幺空，有一百零一人"
