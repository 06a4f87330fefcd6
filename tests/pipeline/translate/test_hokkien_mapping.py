import pytest
from click.testing import CliRunner

from teochew_frontend import FileError, Frontend, OptionError, g2p, to_hokkien, to_mandarin, to_teochew
from teochew_frontend.cli import tcfe

PAIRS = """
今天天氣很好 今仔日天氣真好
他們在哪裡？ 𪜶佇佗位？
他爸爸還沒回來 𪜶老爸猶未轉來
我比你高 我比你較懸
你去不去？ 你欲去無？
告訴老師 共老師講
請幫我的忙 請共我鬥相共
他把書給我了 伊共冊予我矣
我搬不動 我搬袂動
這個孩子很會說話 這个囡仔真𠢕講話
他来了 伊来矣
怎麼這麼貴 哪會遮貴
我們去看電影 咱來去看電影
你有茶嗎？ 你敢有茶？
杯子破了 杯仔破去矣
"""


@pytest.mark.parametrize(("mandarin", "hokkien"), [line.split() for line in PAIRS.split("\n") if line])
def test_translates(mandarin, hokkien):
    assert to_hokkien(mandarin) == hokkien


@pytest.mark.parametrize("text", ["高雄", "小說", "目的", "三個月", "不得了", "《我的孩子》", "高先生"])
def test_leaves_names_titles_and_compounds(text):
    assert to_hokkien(text) == text


@pytest.mark.parametrize(
    ("hokkien", "mandarin"),
    [
        ("𪜶今仔日毋知影欲去佗位", "他們今天不知道要去哪裡"),
        ("彼兩个人咧講話", "那兩個人在說話"),
        ("你愛注意", "你要注意"),
        ("哪會遮貴", "怎麼這麼貴"),
        ("看起來真好", "看起來很好"),
        ("阮阿母煮麵", "我媽媽煮麵"),
        ("伊的面真紅", "他的臉很紅"),
        ("你敢有茶？", "你有茶嗎？"),
    ],
)
def test_translates_back(hokkien, mandarin):
    assert to_mandarin(hokkien, language="hokkien") == mandarin


def test_reads_mandarin_with_the_readings_of_its_mappings():
    assert g2p("他要走", language="hokkien", source="mandarin") == "i1 beh4 kiann5"


def test_each_function_writes_its_own_language():
    assert Frontend().to_hokkien("他們") == Frontend(language="hokkien").from_mandarin("他們") == "𪜶"
    with pytest.raises(OptionError, match="not hokkien"):
        to_teochew("他们", language="hokkien")


def test_a_users_file_names_its_language(tmp_path):
    path = tmp_path / "mine.tsv"
    path.write_text("mandarin\thokkien\tpengim\n肥皂\t茶箍\tte5 khoo1\n", encoding="utf-8")
    assert g2p("肥皂", language="hokkien", source="mandarin", mappings=path) == "te5 khoo1"
    with pytest.raises(FileError, match="teochew"):
        to_teochew("肥皂", mappings=path)


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        ("--to hokkien 他們", "𪜶"),
        ("--language hokkien 他們", "𪜶"),
        ("--language hokkien --to mandarin 𪜶", "他們"),
        ("--language teochew --to hokkien 他們", "contradicts --language"),
    ],
)
def test_the_command(arguments, output):
    assert output in CliRunner().invoke(tcfe, ["translate", *arguments.split()]).output
