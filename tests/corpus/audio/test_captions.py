from pathlib import Path

import pytest
from click.testing import CliRunner

from teochew_frontend import OptionError
from teochew_frontend.cli import tcfe
from teochew_frontend.corpus.importing.captions import Captions
from teochew_frontend.corpus.importing.cues import Cue


def spoken(texts, **options):
    cues = Captions(**options).spoken([Cue(text, at, at + 1) for at, text in enumerate(texts)])
    return [cue.fault or (cue.speaker, cue.text) for cue in cues]


@pytest.mark.parametrize("text", ["记者：汝好", "Amy: 汝好", "汝好\n阿明：好"])
def test_what_may_be_a_name_is_reported(text):
    [fault] = spoken([text])
    assert "--names" in fault
    assert spoken([text], names="none") == [("", text)]


@pytest.mark.parametrize("text", ["伊呾：“好”", "8:30起床", "我有三件事爱呾：", "伊人\n食茶"])
def test_plain_speech_needs_no_option(text):
    assert spoken([text]) == [("", text)]


def test_listed_names_become_speakers_and_other_openings_are_speech():
    assert spoken(["记者：汝好", "伊呾：好", "记者：汝好\n阿明：好", "汝好\n阿明：好"], names="记者，阿明") == [
        ("记者", "汝好"),
        ("", "伊呾：好"),
        *["the cue has the lines of two speakers"] * 2,
    ]


def test_cues_that_nearly_all_have_two_lines_wait_for_an_option():
    texts = ["伊人来了\n他们来了"] * 5 + ["好"]
    *faults, last = spoken(texts)
    assert ["--lines" in fault for fault in faults] == [True] * 5
    assert last == ("", "好")
    kept = [spoken(texts, lines=lines)[0][1] for lines in ("first", "last", "all")]
    assert kept == ["伊人来了", "他们来了", texts[0]]
    assert spoken([*texts, "好"])[0] == ("", texts[0])
    with pytest.raises(OptionError, match="first"):
        Captions(lines="top")


def test_the_command_takes_both_options(record):
    record("ep.wav", 3)
    Path("ep.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\n记者：伊人来了\n记者：他们来了\n", "utf-8")
    misspelt = CliRunner().invoke(tcfe, "corpus import ep.srt -o clips.csv --names 記者")
    assert "no subtitle opens with the name '記者'" in misspelt.output
    result = CliRunner().invoke(tcfe, "corpus import ep.srt -o clips.csv --names 记者 --lines first")
    assert result.exit_code == 0
    assert Path("clips.csv").read_text("utf-8").endswith(",1,2,记者,伊人来了\n")
