import json

import pytest
from click.testing import CliRunner

from teochew_frontend import FileError, g2p
from teochew_frontend.cli import tcfe
from teochew_frontend.corpus.measuring.score import score_manifests


@pytest.fixture
def files(tmp_path):
    def write(reference, hypothesis):
        (tmp_path / "reference").write_text(reference, encoding="utf-8")
        (tmp_path / "hypothesis").write_text(hypothesis, encoding="utf-8")
        return tmp_path / "reference", tmp_path / "hypothesis"

    return write


@pytest.mark.parametrize(
    ("said", "heard", "options", "characters", "syllables"),
    [
        ("我爱食茶。", "我 爱 食 茶", {}, 0, 0),
        ("我爱食茶", "我爱食饭", {}, 1 / 4, 1 / 4),
        ("我爱食茶", "", {}, 1, 1),
        ("食茶", "我食茶", {}, 1 / 2, 1 / 2),
        ("买12本", "买十二本", {}, 0, 0),
        ("食Кофе", "食кофе", {}, 0, 0),
        ("我愛食茶", "我爱食茶", {}, 1 / 4, 0),
        ("我愛食茶", "我爱食茶", {"ignore_script": True}, 0, 0),
        ("潮州儂", "潮州人", {"ignore_script": True}, 1 / 3, 0),
        ("潮州儂", "潮州人", {"ignore_variants": True}, 0, 0),
        ("汝个书", "你其书", {"ignore_variants": True}, 0, 0),
        ("珍珠", "珍诸", {"ignore_variants": True}, 1 / 2, 0),
        ("买鱼", "卖鱼", {}, 1 / 2, 1 / 2),
        ("买鱼", "卖鱼", {"ignore_tones": True}, 1 / 2, 0),
        ("食茶", "ziah8 dê2", {}, None, 1 / 2),
        ("食茶", "z iah8 d ê5", {}, None, 0),
        ("食茶", "ziah8 xx9", {}, None, 1 / 2),
    ],
)
def test_rates(files, said, heard, options, characters, syllables):
    score = score_manifests(*files(f"id,text\nu1,{said}\n", f"id,text\nu1,{heard}\n"), **options)
    assert (score.characters.rate, score.syllables.rate) == (characters, syllables)


def test_rates_pool_the_clips_and_list_confusions(files):
    score = score_manifests(*files("u1 我爱食茶\nu2 茶\nu3 伊人\n", "u3 伊\nu2 饭\nu1 我爱食饭\n"))
    assert score.characters.to_dict(5) == {
        "rate": 3 / 7,
        "length": 7,
        "substitutions": 2,
        "deletions": 1,
        "insertions": 0,
        "confusions": [
            {"reference": "茶", "hypothesis": "饭", "count": 2},
            {"reference": "人", "hypothesis": "", "count": 1},
        ],
    }


def test_pengim_is_scored_against_the_references_labels(files):
    score = score_manifests(*files("id,text,pengim\nu1,食茶,sig8 ca5\n", "id,text\nu1,sig8 ca5\n"))
    assert score.syllables.rate == 0


@pytest.mark.parametrize(("policy", "rate", "status"), [("skip", 0, 3), ("delete", 0.5, 0)])
def test_missing_ids_are_reported(files, policy, rate, status):
    paths = files("u1 食茶\nu2 食饭\n", "u1 食茶\nu9 食饭\n")
    result = CliRunner().invoke(tcfe, ["corpus", "score", *map(str, paths), "--json", "--missing", policy])
    score = json.loads(result.stdout)
    assert (score["missing"], score["extra"], score["characters"]["rate"]) == (["u2"], ["u9"], rate)
    assert (result.exit_code, result.stderr.count("1 id missing")) == (status, 2)


def test_the_text_report(files):
    result = CliRunner().invoke(tcfe, ["corpus", "score", *map(str, files("u1 食茶\n", "u1 食\n"))])
    assert "Character error rate: 50.00% (0 substituted, 1 deleted and 0 inserted, of 2)" in result.stdout
    assert "1  dê5 > ∅" in result.stdout


def test_manifests_are_joined_by_audio_where_one_has_no_ids(files):
    paths = files("id,path,text\nu1,a.wav,食茶\n", '{"audio_filepath": "a.wav", "text": "", "pred_text": "食茶"}\n')
    assert score_manifests(*paths, hypothesis_column="pred_text").characters.rate == 0


@pytest.mark.parametrize(
    ("hypothesis", "message"),
    [
        ("u1 茶\nu1 饭\n", "hypothesis:2: the id 'u1' is on line 1 too"),
        ("x1 茶\n", "shares no id"),
        ("", "hypothesis: has no rows"),
        ("id,text\nu1,茶,饭\n", "hypothesis:2: the row has 3 fields"),
    ],
)
def test_faults_name_their_place(files, hypothesis, message):
    with pytest.raises(FileError, match=message):
        score_manifests(*files("u1 茶\n", hypothesis))


def test_the_readings_of_both_manifests_are_compared_and_named(files):
    paths = files("id,text,pengim\n1,伊来了,i1 lai5 lo7\n2,茶,\n", "id,text,pengim\n1,伊来了,i1 lai5 liou2\n2,茶,dê5\n")
    score = score_manifests(*paths)
    assert (score.characters.rate, score.syllables.rate) == (0, 1 / 4)
    assert score.to_dict()["hypothesis_readings"] == {"column": "pengim", "clips": 2}
    printed = CliRunner().invoke(tcfe, ["corpus", "score", *map(str, paths)]).stdout
    assert "The reference's syllables are from column pengim, or from the text in 1 clip." in printed


def test_the_references_reading_is_not_taken_for_that_of_another_column(files):
    both = "id,text,pengim,pred_text\n1,食茶,ziah8 dê5,食饭\n"
    assert score_manifests(*files(both, both), hypothesis_column="pred_text").syllables.rate == 1 / 2


@pytest.mark.parametrize("style", ["ipa", "puj"])
@pytest.mark.parametrize("option", ["hypothesis_column", "reading_column"])
def test_other_notations_are_refused(files, style, option):
    both = f"id,text,pengim,other\n1,我爱食茶,ua2 ain3 ziah8 dê5,{g2p('我爱食茶', style=style)}\n"
    with pytest.raises(FileError, match=r"column other has .* neither characters nor Peng'im"):
        score_manifests(*files(both, both), **{option: "other"})


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("[笑]食茶（咳嗽）", "<|zh|><unk>食茶"),
        ("二〇二四年", "2024年"),
        ("二〇二四年", "二零二四年"),
        ("打110", "打幺幺零"),
        ("有两万三千零五个", "有23005个"),
        ("二百", "200"),
    ],
)
def test_tags_and_ways_to_write_a_number_are_no_errors(files, said, heard):
    score = score_manifests(*files(f"id,text\nu1,{said}\n", f"id,text\nu1,{heard}\n"))
    assert (score.characters.rate, score.syllables.rate) == (0, 0)


def test_another_number_is_an_error(files):
    assert score_manifests(*files("打110\n", "打幺二零\n")).characters.rate > 0


@pytest.mark.parametrize(
    ("reference", "hypothesis", "rate"),
    [
        ("text\n食茶\n伊来\n", "食茶\n伊来\n", 0),
        ("id,text\n2,食茶\n1,伊来\n", "食茶\n伊来\n", 0),
        ("食茶\n\n伊来\n\n", "食茶\n伊来\n", 0),
        ("食茶\n伊来\n", "\n伊来\n", 0.5),
        ("id,text\nu1,食茶\nu2,伊来\n", "食茶\n\n", 0.5),
    ],
)
def test_rows_without_ids_are_joined_by_position(files, reference, hypothesis, rate):
    score = score_manifests(*files(reference, hypothesis))
    assert (score.characters.rate, score.missing, score.extra) == (rate, [], [])


def test_each_clips_errors_go_to_a_table(files, tmp_path):
    arguments = *files("u1 食茶\nu2 伊\n", "u1 食\nu2 伊\n"), "--clips", tmp_path / "clips.csv"
    CliRunner().invoke(tcfe, ["corpus", "score", *map(str, arguments)])
    assert (tmp_path / "clips.csv").read_text("utf-8").splitlines()[1:] == ["u1,1,2,1,2,食茶,食", "u2,0,1,0,1,伊,伊"]
