import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import Frontend, Word, analyze, g2p
from teochew_frontend.language import load_language
from teochew_frontend.language.script import Script
from teochew_frontend.pipeline.read.walk import Walk

PIECES = [*"伊个人工只隻行银髮頭发儂著作乾隆谢先生方一二十大会了𠀾𡛂，。？“” a1W😀", "潮州", "個人", "行@hang5"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("伊人，底块？", "i1 nang5 , di7 go3 ?"),
        ("茶、水；酒：茶。", "dê5 , zui2 , ziu2 , dê5 ."),
        ("茶……水！！！", "dê5 , zui2 !"),
        ("（茶）。水？！", ", dê5 . zui2 ?"),
        ("“茶”《水》", "dê5 zui2"),
        ("茶。” ，水", "dê5 . zui2"),
        (" 茶\t水\n", "dê5 zui2"),
    ],
)
def test_punctuation_becomes_one_pause_token(text, expected):
    assert g2p(text) == expected


def test_a_space_ends_a_word():
    assert g2p("会议") == "huê6 ngi2"
    assert [word.text for word in analyze("会 议").words] == ["会", "议"]


def test_rules_look_past_spaces():
    assert g2p("有 3 个人") == g2p("有3个人") == "u6 san1 gai5 nang5"
    assert g2p("三 只") == "san1 ziah4"


def test_overlaps_are_settled_by_the_whole_path():
    assert [word.text for word in analyze("结合成分").words] == ["结合", "成分"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("學習潮州話", "hag8 sib8 diê5 ziu1 uê7"),
        ("学習潮州话", "hag8 sib8 diê5 ziu1 uê7"),
        ("隻", "ziah4"),
        ("只", "zi2"),
        ("麵", "mi7"),
        ("面", "ming7"),
        ("個儂", "gai5 nang5"),
        ("著作", "du3 zag4"),
    ],
)
def test_a_word_is_looked_up_as_written_before_it_is_folded(text, expected):
    assert g2p(text) == expected


def test_a_guess_is_marked():
    rows = load_language().rows("source/characters.tsv", "character", "source")
    guessed = next(c for c, source in rows if source == "inferred")
    assert [syllable.reason for syllable in analyze(guessed).syllables] == ["guess"]


@given(texts)
def test_tokens_cover_the_text(text):
    passage, decoding = Frontend().decode(text.replace("@hang51", "@hang5"))
    fold = load_language().part(Script).fold
    assert fold("".join(decoding.tokens)) == fold(passage.text)
    assert "".join(decoding.as_written(passage.text)) == passage.text


@given(texts, st.sampled_from(["chaozhou", "jieyang"]), st.booleans())
def test_g2p_and_analyze_agree(text, accent, sandhi):
    text = text.replace("@hang51", "@hang5")
    said = []
    for token in analyze(text, accent=accent, sandhi=sandhi).tokens:
        said += [s.ipa for s in token.syllables] if isinstance(token, Word) else [getattr(token, "token", token.text)]
    assert g2p(text, style="ipa", accent=accent, sandhi=sandhi) == " ".join(said)


def test_a_line_reads_the_same_whatever_lines_are_beside_it():
    line, other = "把刀放下", "汝勿过来"
    assert g2p(f"{other}\n{line}\n{other}") == " ".join(map(g2p, (other, line, other)))


@pytest.mark.parametrize("language", ["teochew", "hokkien"])
def test_triggers_spare_only_the_questions_that_change_nothing(language, monkeypatch):
    frontend = Frontend(language=language)
    sentences = frontend.language.columns("source/sentences/talk.tsv", "text")[0]
    sentences += [" ".join(word.text for word in frontend.analyze(each).words) for each in sentences[:300]]
    spared = [frontend.decode(each)[1][:3] for each in sentences]
    monkeypatch.setattr(Walk, "_is_triggered", lambda *_: True)
    assert [frontend.decode(each)[1][:3] for each in sentences] == spared


def test_a_row_added_to_the_data_outranks_an_inferred_word_at_once(tmp_path):
    shutil.copytree(load_language().folder, folder := tmp_path / "teochew")
    assert analyze("一丁不识").syllables[0].detail == "一丁不识 (inferred)"
    with open(folder / "source/words.tsv", "a", encoding="utf-8") as file:
        file.write("\n一丁不識\tig4 dêng1 m6 bag4\ti\town-speech\n")
    assert g2p("一丁不识", language=folder) == "ig4 dêng1 m6 bag4"
