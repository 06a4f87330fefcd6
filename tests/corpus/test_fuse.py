import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import OptionError, TeochewError
from teochew_frontend.cli import tcfe
from teochew_frontend.corpus.measuring.fuse import fuse_manifests
from teochew_frontend.corpus.voting import MOST_TOKENS, vote


@pytest.mark.parametrize(
    ("texts", "weights", "text", "confidence"),
    [
        (["我爱食茶"] * 3, None, "我爱食茶", 1),
        (["伊爱食茶", "我来食茶", "我爱食饭"], None, "我爱食茶", 0.75),
        (["我食茶", "我爱食茶", "我爱食茶茶"], None, "我爱食茶", 0.867),
        (["茶", "饭", "饭"], [3, 1, 1], "茶", 0.6),
        (["茶", "饭"], None, "茶", 0.5),
        (["饭", "饭", "茶"], [0.1, 0.2, 0.3], "茶", 0.5),
        (["伊去", "汝去", "你去"], None, "汝去", 0.833),
        (["我无", "我𠀾", "我袂"], None, "我𠀾", 0.833),
        (["食飯", "食饭", "食饭"], None, "食饭", 1),
        (["食茶", "食，茶。", "食，茶。"], None, "食，茶。", 1),
        (["食 ok go", "食 OK go", "食 no go"], None, "食 ok go", 0.889),
        (["ziah8 dê5", "ziah8 dê2", "ziah4 dê5"], None, "ziah8 dê5", 0.667),
        (["食茶", "", ""], None, "", 0.667),
        (["食茶", None, None], None, "食茶", 0.333),
    ],
)
def test_vote(texts, weights, text, confidence):
    assert vote(texts, weights) == (text, confidence)


@given(st.text("天山水茶", max_size=8), st.text("天山水茶", max_size=8), st.integers(0, 2))
def test_a_majority_wins_wherever_it_stands(text, other, place):
    texts = [text, text]
    texts.insert(place, other)
    assert vote(texts).text == text


@given(st.lists(st.text(max_size=8), min_size=1, max_size=4))
def test_any_text_can_vote(texts):
    assert 0 <= vote(texts).confidence <= 1


@pytest.mark.parametrize("weights", [[1], [1, 0], [1, -1], [1, float("nan")], [1, float("inf")]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(OptionError, match="2 weights above 0"):
        vote(["茶", "茶"], weights)


def test_an_overlong_transcript_is_refused():
    with pytest.raises(TeochewError, match="longer than"):
        vote(["茶" * (MOST_TOKENS + 1), "饭"])


@pytest.fixture
def manifests(tmp_path):
    texts = {
        "a.csv": "id,audio,text\nu1,1.wav,买12本\nu2,2.wav,茶\nu3,3.wav,鱼\n",
        "b.jsonl": '{"id": "u2", "text": "饭"}\n{"id": "u1", "text": "买十二本"}\n',
        "text": "u1 卖十二本\nu2 鱼\nu4 水\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return [tmp_path / name for name in texts]


def test_every_clip_is_kept_or_rejected(manifests, tmp_path):
    summary = fuse_manifests(manifests, tmp_path / "out.csv")
    assert (summary.kept, summary.rejected, summary.missing) == (1, 3, [["u4"], ["u3", "u4"], ["u3"]])
    assert (tmp_path / "out.csv").read_text("utf-8") == "id,audio,text,confidence\nu1,1.wav,买十二本,0.917\n"
    rejects = [*map(json.loads, (tmp_path / "out.csv.rejects.jsonl").read_text("utf-8").splitlines())]
    assert [(row["id"], row["text"]) for row in rejects] == [("u2", "茶"), ("u3", "鱼"), ("u4", "水")]


def test_the_command_takes_weights_and_a_threshold(manifests, tmp_path):
    arguments = [*manifests, "--weights", "1,1,4", "--threshold", "0", "-o", tmp_path / "out.jsonl"]
    result = CliRunner().invoke(tcfe, ["corpus", "fuse", *map(str, arguments)])
    rows = [*map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())]
    assert [row["text"] for row in rows] == ["卖十二本", "鱼", "鱼", "水"]
    assert (result.exit_code, result.stderr.count("missing from")) == (0, 3)
    assert not (tmp_path / "out.jsonl.rejects.jsonl").exists()


def test_an_input_is_never_the_output(manifests):
    with pytest.raises(OptionError, match="reads or writes that file"):
        fuse_manifests(manifests, manifests[0])


def test_tags_do_not_vote_and_digits_side_with_what_was_said(here):
    paths = [here(f"{at}.txt", text) for at, text in enumerate(["<|zh|>打110", "打110[笑]", "打幺幺零"])]
    fuse_manifests(paths, "out.csv")
    assert Path("out.csv").read_text("utf-8").endswith("1,打幺幺零,1.0\n")


def test_keeping_no_clip_fails_and_spares_the_earlier_output(here):
    arguments = ["corpus", "fuse", here("a.txt", "茶"), here("b.txt", "饭"), "-o", "out.csv"]
    statuses = [CliRunner().invoke(tcfe, [*arguments, "--threshold", each]).exit_code for each in (".9", "0", ".9")]
    assert (statuses, "茶" in Path("out.csv").read_text("utf-8")) == ([3, 0, 1], True)
