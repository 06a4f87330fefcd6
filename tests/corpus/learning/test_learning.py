import json
from itertools import product

import pytest
from click.testing import CliRunner

from teochew_frontend import FileError, Frontend, analyze, g2p
from teochew_frontend.cli import tcfe
from teochew_frontend.corpus import evaluate_corpus, learn_corpus
from teochew_frontend.corpus.learning.regression import Regression

FRAMES = [f"{who}{verb}{{}}{end}" for who, verb, end in product("我汝伊恁", ["睇", "买", "爱", "寻"], ["", "。", "？"])]


def corpus(tmp_path, word, reading, spell=str, name="corpus.tsv", **options):
    """Sentences that read as we read them, but for one word."""
    (tmp_path / "teacher.tsv").write_text(f"word\tpengim\n{word}\t{reading}\n", "utf-8")
    teacher = Frontend(lexicons=[tmp_path / "teacher.tsv"], **options)
    rows = [f"{text}\t{spell(teacher.g2p(text))}\n" for text in (frame.format(word) for frame in FRAMES)]
    (tmp_path / name).write_text("text\tpengim\n" + "".join(rows), "utf-8")
    return tmp_path / name


@pytest.mark.parametrize(
    ("word", "reading"), [("银行", "ngeng5 gian5"), ("茶", "ca5"), ("𱁬", "dai7"), ("猫石", "bha5 ziêh8")]
)
def test_new_readings_words_and_characters_are_learned(tmp_path, word, reading):
    fit = learn_corpus(corpus(tmp_path, word, reading), tmp_path / "mine.model.tsv")
    assert fit.before.errors > fit.after.errors == 0
    assert g2p(f"老师买{word}", model=tmp_path / "mine.model.tsv").endswith(reading)
    assert not g2p(f"老师买{word}").endswith(reading)


@pytest.mark.parametrize("options", [{"sandhi": True}, {"sandhi": "both"}, {"accent": "shantou"}])
def test_labels_are_taken_back_to_the_lexicons_accent_and_tones(tmp_path, options):
    path = corpus(tmp_path, "潮茶", "diê5 ca5", **options)
    learn_corpus(path, tmp_path / "m.tsv", Frontend(accent=options.get("accent")))
    assert g2p("我睇潮茶", model=tmp_path / "m.tsv") == "ua2 toin2 diê5 ca5"


def test_gaps_and_inline_readings_are_labels_for_part_of_a_row(tmp_path):
    gaps = corpus(tmp_path, "茶", "ca5", lambda reading: "_ _ " + reading.split(" ", 2)[2])
    inline = tmp_path / "inline.txt"
    inline.write_text("".join(frame.format("行@hêng5") + "\n" for frame in FRAMES), "utf-8")
    assert evaluate_corpus(gaps)[:2] == evaluate_corpus(inline)[:2] == (len(FRAMES), len(FRAMES))


def test_a_new_reading_that_is_spoken_in_sandhi_is_learned_as_cited(tmp_path):
    rows = "".join(f"{who}爱食茶\t_ _ siah4 dê5\n" for who in "我汝伊恁阮俺")
    (tmp_path / "c.tsv").write_text("text\tpengim\n" + rows, "utf-8")
    [confusion] = evaluate_corpus(tmp_path / "c.tsv", readings="spoken").confusions
    assert confusion == ("食", "siah8", "ziah8", 6)


def test_inline_readings_may_have_spoken_tones(tmp_path):
    sentences = (analyze(frame.format("茶")).syllables for frame in FRAMES)
    rows = (" ".join(f"{each.text}@{each.surface}" for each in syllables) for syllables in sentences)
    (tmp_path / "raw.txt").write_text("".join(f"S1/{at}.wav|{row}\n" for at, row in enumerate(rows)), "utf-8")
    found = evaluate_corpus(tmp_path / "raw.txt")
    assert (found.syllables, found.errors, found.tone_errors) == (3 * len(FRAMES), 0, 0)
    assert found.tones
    assert evaluate_corpus(tmp_path / "raw.txt", readings="citation").errors


@pytest.mark.parametrize("row", ["买𱁬茶\tbhoi2 _ ca5", "买@bhoi2𱁬茶@ca5\t"])
def test_a_character_without_a_reading_or_a_label_costs_no_row(tmp_path, row):
    (tmp_path / "c.tsv").write_text(f"text\tpengim\n{row}\n", "utf-8")
    found = evaluate_corpus(tmp_path / "c.tsv")
    assert (found.syllables, found.confusions) == (2, [("茶", "ca5", "dê5", 1)])


@pytest.mark.parametrize("label", ["Guá beh tsia̍h-huān.", "Góa beh chia̍h-hoān."])
def test_hokkien_labels_may_have_tone_marks(tmp_path, label):
    (tmp_path / "c.tsv").write_text(f"漢羅\t羅馬字\n我欲食飯。\t{label}\n", "utf-8")
    found = evaluate_corpus(tmp_path / "c.tsv", Frontend(language="hokkien"))
    assert (found.syllables, found.confusions) == (4, [("飯", "huan7", "png7", 1)])


def test_a_romanized_word_is_context_and_no_label(tmp_path):
    hokkien, path = Frontend(language="hokkien"), tmp_path / "c.tsv"
    path.write_text("text\tpengim\n我beh去\tgua1 be2 khi3\n", "utf-8")
    assert evaluate_corpus(path, hokkien)[:4] == (2, 0, 2, 0)
    path.write_text("text\n我beh去\n", "utf-8")
    with pytest.raises(FileError, match="no row has a usable label"):
        evaluate_corpus(path, hokkien)


def test_learned_words_are_written_in_characters(tmp_path):
    learn_corpus(corpus(tmp_path, "猫石", "bha5 ziêh8"), tmp_path / "m.tsv")
    arguments = ["convert", "--to", "characters", "--model", str(tmp_path / "m.tsv"), "bha5 ziêh8"]
    assert CliRunner().invoke(tcfe, arguments).stdout == "猫石\n"


def test_a_reading_that_words_share_carries_over_to_others(tmp_path):
    rows = [f"{word}\t{g2p(word).replace('hag8', 'oh8')}\n" for word in ("学校", "科学", "数学", "学习", "文学")]
    (tmp_path / "c.tsv").write_text("text\tpengim\n" + "".join(rows), "utf-8")
    learn_corpus(tmp_path / "c.tsv", tmp_path / "m.tsv")
    assert g2p("化学", model=tmp_path / "m.tsv") == "huê3 oh8"


def test_context_decides_between_two_readings(tmp_path):
    rows = [f"{who}{verb}茶\t_ _ {tea}\n" for who in "我汝伊恁阮俺" for verb, tea in (("买", "ca5"), ("食", "dê5"))]
    (tmp_path / "c.tsv").write_text("text\tpengim\n" + "".join(rows * 3), "utf-8")
    learn_corpus(tmp_path / "c.tsv", tmp_path / "m.tsv")
    bought, drunk = (analyze(text, model=tmp_path / "m.tsv").syllables[-1] for text in ("老师买茶", "老师食茶"))
    assert (bought.pengim, bought.reason, drunk.pengim) == ("ca5", "model", "dê5")
    assert set(bought.candidates) >= {"ca5", "dê5"}


def test_the_commands_report_errors_confusions_and_calibration(tmp_path):
    path, model = str(corpus(tmp_path, "茶", "ca5", sandhi=True)), str(tmp_path / "m.tsv")
    before = json.loads(CliRunner().invoke(tcfe, ["corpus", "evaluate", path, "--json"]).stdout)
    assert before["confusions"] == [{"character": "茶", "label": "ca5", "ours": "dê5", "times": len(FRAMES)}]
    assert sum(band["syllables"] for band in before["calibration"]) == before["syllables"]
    assert before["sandhi_error"] == 0
    assert "0.00% (0/" in CliRunner().invoke(tcfe, ["corpus", "learn", path, "-o", model]).stdout
    assert "Syllable error: 0.00%" in CliRunner().invoke(tcfe, ["corpus", "evaluate", path, "--model", model]).stdout


def test_a_corpus_without_labels_is_an_error_and_writes_nothing(tmp_path):
    (tmp_path / "c.txt").write_text("食茶\n", "utf-8")
    with pytest.raises(FileError, match="no row has a usable label"):
        learn_corpus(tmp_path / "c.txt", tmp_path / "m.tsv")
    assert not (tmp_path / "m.tsv").exists()


def test_a_model_is_for_one_language_and_is_no_lexicon(tmp_path):
    learn_corpus(corpus(tmp_path, "茶", "ca5"), tmp_path / "m.tsv")
    with pytest.raises(FileError, match="is for Teochew, not Hokkien"):
        Frontend(language="hokkien", model=tmp_path / "m.tsv")
    with pytest.raises(FileError, match="pass it as --model"):
        Frontend(lexicons=[tmp_path / "m.tsv"])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("茶\tca9\tbias\t\t1", "not a syllable"),
        ("茶\tca5\tbais\t\t1", "unknown feature"),
        ("茶\tca5\tbias\t\tnan", "number"),
    ],
)
def test_a_faulty_model_row_is_named(tmp_path, row, cause):
    (tmp_path / "m.tsv").write_text(f"word\tpengim\tfeature\tvalue\tweight\n{row}\n", "utf-8")
    with pytest.raises(FileError, match=f"m.tsv:2: .*{cause}"):
        Frontend(model=tmp_path / "m.tsv")


def test_regression_finds_the_odds_that_were_seen():
    regression = Regression(penalty=0.01)
    for case in range(400):
        regression.add([(0.0, {"bias": 1.0}), (0.0, {})], right=case % 4 == 0)
    assert regression.weights()["bias"] == pytest.approx(1.1, abs=0.15)
