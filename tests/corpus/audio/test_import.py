import csv
import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from praatio import textgrid
from pympi.Elan import Eaf

from teochew_frontend import FileError, OptionError
from teochew_frontend.cli import tcfe
from teochew_frontend.corpus import import_corpus
from teochew_frontend.corpus.importing.transcripts import read_transcript

SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>伊人</i>
<font color="red">食茶</font>

2
00:00:02,000 --> 00:00:02,500

3
00:00:03,000 --> 00:00:04,000
- 买
12
"""
VTT = """WEBVTT

NOTE nobody says this

first
00:01.000 --> 00:02.000 align:start
<c.loud>伊人</c>
<ruby>食<rt>ziah8</rt></ruby><00:01.500>茶

NOTE nor this

empty
00:02.000 --> 00:02.500

last
00:00:03.000 --> 00:00:04.000
买&nbsp;
12
"""
ASS = """[Script Info]
ScriptType: v4.00+

[V4+ Styles]

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
dialogue: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,买12
Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,nobody says this
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\p1}m 0 0 l 1 1{\\p0}
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\b1}伊人\\N食茶
"""
LRC = "[ti:歌]\n[offset:500]\n[00:01.50]伊人<00:02.00>食茶\n[00:02.50]\n[00:03.50]买12\n"
SUBTITLES = {"srt": SRT, "vtt": VTT, "ass": ASS, "lrc": LRC}


def write(path, text, encoding="utf-8"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text.encode(encoding))
    return path


def imported(*sources, output="clips.csv", **options):
    import_corpus(sources, output, **options)
    header, *rows = csv.reader(Path(output).read_text("utf-8").splitlines())
    assert header == ["id", "audio", "start", "end", "speaker", "text"]
    return [",".join(row) for row in rows]


def reasons():
    return [json.loads(line)["reason"] for line in Path("clips.csv.rejects.jsonl").read_text("utf-8").splitlines()]


def srt(*cues):
    stamps = ((*(f"00:00:{time:06.3f}" for time in times), text) for *times, text in cues)
    return "".join(f"1\n{start} --> {end}\n{text}\n\n" for start, end, text in stamps)


@pytest.mark.parametrize("suffix", SUBTITLES)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_subtitles_give_their_speech_alone(record, suffix, encoding, end):
    record("ep 1.WAV", 4)
    rows = imported(write(f"EP 1.zh-Hans.{suffix.upper()}", SUBTITLES[suffix].replace("\n", end), encoding))
    assert rows == ["ep_1-00001000,ep 1.WAV,1,2,,伊人食茶", "ep_1-00003000,ep 1.WAV,3,4,,买12"]


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.srt", SRT.replace("03,000 -->", "03 -->"), 10),
        ("a.vtt", VTT.replace("00:00:03.000", "00:00:03,000"), 16),
        pytest.param("a.srt", SRT + "\n" * 20_000, 10, id="a cue past the limit"),
        ("a.lrc", LRC + "第二行\n", 6),
        pytest.param("a.lrc", LRC + "[00:01.00]" * 1001, 6, id="a line of LRC past the limit"),
    ],
)
def test_a_faulty_time_is_named_and_swallows_no_cue(record, name, text, line):
    record("a.wav", 4)
    with pytest.raises(FileError) as error:
        imported(write(name, text))
    assert (error.value.path, error.value.line) == (name, line)


@pytest.mark.parametrize("line", ["作词 : 阿明", "曲：阿明", "编曲 Arranger:阿明", "食茶歌 - 阿明", "男：食茶"])
def test_the_credits_of_lyrics_are_reported(record, line):
    record("a.wav", 4)
    assert len(imported(write("a.lrc", f"[00:00.00]{line}\n[00:01.00]8:30食茶\n"))) == 1
    assert "nobody sings" in reasons()[0]


def test_a_cue_without_times_is_not_taken_for_the_one_before(record):
    record("a.wav", 4)
    assert len(imported(write("a.srt", SRT.replace("00:00:02,000 --> 00:00:02,500", "好")))) == 1
    assert "runs on" in reasons()[0]


def test_voices_are_speakers_and_a_shared_cue_is_reported(record):
    record("a.wav", 4)
    turns = srt((0, 1, "<v 阿明>好"), (1, 2, "<v A>好\n<v B>孬"), (2, 3, "- 好\n- 孬"), (3, 4, "-5度"))
    rows = imported(write("a.vtt", f"WEBVTT\n\n{turns}"))
    assert [row.split(",", 4)[4] for row in rows] == [
        "阿明,好",
        ", -5度",
    ]  # the space keeps a spreadsheet from seeing a formula
    assert reasons() == ["the cue has the lines of two speakers"] * 2


def test_overlaps_and_cues_past_the_end_are_reported(record):
    record("a.wav", 6)
    timed = (0, 1.05, "一"), (1, 4, "二"), (2, 2.5, "三"), (3, 3.5, "四"), (4, 4, "五"), (5, 6.05, "六"), (7, 8, "七")
    result = CliRunner().invoke(tcfe, ["corpus", "import", write("a.srt", srt(*timed)), "-o", "clips.csv"])
    assert result.exit_code == 3
    assert "a.srt:6: at 1 s, the speech overlaps '三' for 0.5 s" in result.stderr
    assert ["overlaps" in reason for reason in reasons()] == [True, True, True, False, False]
    assert "past the end of its audio at 6.00 s" in reasons()[-1]
    assert [row[-1] for row in imported("a.srt", keep_overlaps=True)] == [*"一二三四六"]
    assert imported("a.srt")[-1] == "a-00005000,a.wav,5,6,,六"


@pytest.mark.parametrize("form", ["short_textgrid", "long_textgrid"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_tier_of_a_textgrid_is_a_speaker(record, form, encoding):
    record("a.wav", 4)
    grid = textgrid.Textgrid()
    grid.addTier(textgrid.IntervalTier("甲", [(2.5, 4, '伊呾"好"')], 0, 4))
    grid.addTier(textgrid.PointTier("beats", [(1, "x")], 0, 4))
    grid.addTier(textgrid.IntervalTier("乙", [(0, 1, "食茶")], 0, 4))
    grid.save("a.TextGrid", form, includeBlankSpaces=True)
    write("a.TextGrid", Path("a.TextGrid").read_text("utf-8").rstrip(), encoding)
    rows = ["a-00000000,a.wav,0,1,乙,食茶", 'a-00002500,a.wav,2.5,4,甲,伊呾"好"']
    assert imported("a.TextGrid") == rows
    assert imported("a.TextGrid", tier="甲") == rows[1:]
    with pytest.raises(OptionError, match="the tiers are 甲, 乙"):
        imported("a.TextGrid", tier=["丙"])
    write("a.TextGrid", Path("a.TextGrid").read_text(encoding).rpartition("\n")[0], encoding)
    with pytest.raises(FileError, match="cut short"):
        imported("a.TextGrid")


def test_elan_names_its_media_and_keeps_translations_apart(record):
    record("media/tape 1.wav", 4)
    document = Eaf()
    document.add_linked_file("file:///elsewhere/tape%201.wav", "./media/tape%201.wav", "audio/x-wav", 1000)
    document.add_tier("utterance", part="阿明")
    document.add_annotation("utterance", 500, 1500, "食茶")
    document.add_linguistic_type("gloss", "Symbolic_Association", False)
    document.add_tier("mandarin", "gloss", "utterance")
    document.add_ref_annotation("mandarin", "utterance", 600, "喝茶")
    document.to_file("a.eaf")
    assert imported("a.eaf") == ["tape_1-00001500,media/tape 1.wav,1.5,2.5,阿明,食茶"]
    assert "mandarin" in import_corpus("a.eaf", "clips.csv").notes[0]
    assert imported("a.eaf", tier="mandarin")[0].endswith("阿明,喝茶")


@pytest.mark.parametrize("name", ["a.eaf", "a.TextGrid", "a.vtt", "a.srt", "a.ass", "a.lrc"])
def test_a_file_of_another_kind_or_past_the_limit_is_an_error(record, name):
    record("a.wav")
    with pytest.raises(FileError):
        imported(write(name, "伊人\n食茶\n底块\n"))
    os.truncate(name, 50_000_001)
    with pytest.raises(FileError, match="larger than 50 MB"):
        imported(name)
    assert not Path("clips.csv").exists()


def test_a_kaldi_folder_keeps_its_audio_times_and_speakers(record):
    record("wav/r.wav", 4)
    write("data/train/wav.scp", "r wav/r.wav\npiped sox r.flac -t wav - |\n")
    write("data/train/text", "u1 伊人 食茶\nu2\t好\nu3 孬\n")
    write("data/train/segments", "u1 r 0 1.5\nu2 r 2 -1\nu3 piped 0 1\nu4 r 1.5 2\n")
    write("data/train/utt2spk", "u1 s1\nu2 s2\n")
    assert imported("data/train") == ["u1,wav/r.wav,0,1.5,s1,伊人 食茶", "u2,wav/r.wav,2,4,s2,好"]
    assert ["command" in reasons()[0], reasons()[1]] == [True, "u4 has no transcript"]


def test_subfolders_are_speakers_and_paths_start_at_the_manifest(record):
    for name, text in {"s1/1.txt": "伊人\n食茶\n", "s2/1.lab": "好", "s2/2.txt": "孬", "README.txt": "x"}.items():
        write(f"corpus/{name}", text)
    for name in "s1/1.wav", "s2/1.mp3", "s2/2.flac", "s2/3.wav":
        record(f"corpus/{name}")
    os.mkdir("lists")
    assert imported("corpus", output="lists/clips.csv") == [
        "s1-1,../corpus/s1/1.wav,,,s1,伊人食茶",
        "s2-1,../corpus/s2/1.mp3,,,s2,好",
        "2,../corpus/s2/2.flac,,,s2,孬",
    ]
    assert "has no transcript" in Path("lists/clips.csv.rejects.jsonl").read_text("utf-8")


def test_a_folder_of_episodes_is_cut_and_can_be_cut_again(record, heard):
    for season in "12":
        record(f"{season}/ep.mp4", 4, 16000)
        write(f"{season}/ep.srt", SRT)
    original = Path("1/ep.mp4").read_bytes()
    for rate in 8000, 24000:
        rows = imported(".", cut="wavs", rate=rate)
        assert rows[2] == "2-ep-00001000,wavs/2-ep-00001000.wav,,,,伊人食茶"
        assert [heard(row.split(",")[1]) for row in rows] == [(rate, 1, 1), (rate, 1, 3)] * 2
    assert Path("1/ep.mp4").read_bytes() == original


def test_a_manifest_of_timed_rows_can_be_cut(record, heard):
    record("a.mp3", 4, 16000)
    rows = imported(write("in.csv", "音频,开始时间,结束时间,text\na.mp3,2,3,茶\ngone.mp3,0,1,饭\n"), cut="wavs")
    assert (rows, heard("wavs/a.wav")) == (["a,wavs/a.wav,,,,茶"], (16000, 1, 2))
    assert reasons() == ["the recording gone.mp3 was not found"]


def test_the_recording_is_found_named_or_asked_for(record):
    record("tape.wav", 4)
    with pytest.raises(FileError, match="--audio"):
        imported(write("a.srt", SRT))
    assert len(imported("a.srt", audio="tape.wav")) == 2
    write("tape.zh.srt", SRT), write("tape.en.srt", SRT)
    with pytest.raises(FileError, match="one for each"):
        imported(".")


def test_no_work_is_replaced(record):
    record("in/a.wav", 4)
    imported(write("in/a.srt", SRT), cut="wavs")
    for name in "wavs/a-00001000.wav", "clips.csv":
        write(name, "mine")
        with pytest.raises(FileError, match="--force"):
            imported("in", cut="wavs")
        assert Path(name).read_text() == "mine"
        imported("in", cut="wavs", force=True)
    with pytest.raises(OptionError, match="which this run reads"):
        imported("in/a.srt", cut="in", force=True)
    assert sorted(os.listdir("in")) == ["a.srt", "a.wav"]


def cues(name, text):
    return [(cue.start, cue.end, cue.text) for cue in read_transcript(write(name, text)).cues]


def short_grid(*intervals, count=None):
    head = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n-1\n4\n<exists>\n1\n"IntervalTier"\n"甲"\n-1\n4\n'
    return f"{head}{count or len(intervals)}\n" + "".join(f'{a}\n{b}\n"{text}"\n' for a, b, text in intervals)


def long_grid(*intervals):
    head = (
        'File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = -1\nxmax = 4\ntiers? <exists>\nsize = 1\n'
        'item []:\nitem [1]:\nclass = "IntervalTier"\nname = "甲"\nxmin = -1\nxmax = 4\nintervals: size = '
    )
    body = (f'intervals [1]:\nxmin = {a}\nxmax = {b}\ntext = "{text}"\n' for a, b, text in intervals)
    return f"{head}{len(intervals)}\n{''.join(body)}"


@pytest.mark.parametrize("grid", [short_grid, long_grid])
@pytest.mark.parametrize("interval", [(-0.5, 1, "好"), (5e-05, 1, "好"), (0, 1, "item [2] ! 3")])
def test_a_textgrids_numbers_and_texts_are_taken_as_written(grid, interval):
    assert cues("a.TextGrid", grid(interval, (1, 2, "茶"))) == [interval, (1, 2, "茶")]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        pytest.param(short_grid((0, 1, "好"), count=2), 15, id="cut after an interval"),
        pytest.param(short_grid((0, 1, "好"), (1, 2, "茶"), count=1), 16, id="more than it counts"),
        pytest.param(short_grid((0, 1, "好"), ("1,5", 2, "茶")), 18, id="a decimal comma"),
    ],
)
def test_a_textgrid_must_hold_what_it_counts(text, line):
    with pytest.raises(FileError) as error:
        cues("a.TextGrid", text)
    assert error.value.line == line


def eaf(*tiers, before=""):
    slots = '<TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="1000"/><TIME_SLOT TIME_SLOT_ID="t2" TIME_VALUE="2000"/>'
    schema = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="x"'
    lines = [f"{before}<ANNOTATION_DOCUMENT {schema}><TIME_ORDER>{slots}</TIME_ORDER>"]
    for number, (parent, refers_to, text) in enumerate(tiers, 1):
        tag = "REF_ANNOTATION" if refers_to else "ALIGNABLE_ANNOTATION"
        place = f'ANNOTATION_REF="a{refers_to}"' if refers_to else 'TIME_SLOT_REF1="t1" TIME_SLOT_REF2="t2"'
        lines.append(
            f'<TIER TIER_ID="{number}" PARENT_REF="{parent}"><ANNOTATION><{tag} ANNOTATION_ID="a{number}" {place}>'
            f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></{tag}></ANNOTATION></TIER>"
        )
    return "\n".join([*lines, "</ANNOTATION_DOCUMENT>"])


def test_a_gloss_of_an_aligned_word_has_the_words_times():
    text = eaf(("", "", "食茶"), (1, "", "茶"), (2, 2, "tea &amp; so"), (3, 3, "n"))
    assert cues("a.eaf", text) == [(1, 2, each) for each in ("食茶", "茶", "tea & so", "n")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param(eaf(("", "", "&e;"), before='<!DOCTYPE a [<!ENTITY e "好">]>'), ":1: .*entity", id="entity"),
        pytest.param(eaf(("", "", "好"), ("", "", "a & b")), ":3: .*not well-formed", id="faulty XML"),
        pytest.param(eaf((2, 2, "好"), (1, 1, "茶")), ":2: .*refers to", id="circle"),
        pytest.param(eaf(("", "", "好"), (1, 9, "茶")), ":3: .*refers to", id="no such annotation"),
    ],
)
def test_a_fault_of_an_elan_file_is_placed(text, message):
    with pytest.raises(FileError, match=message):
        cues("a.eaf", text)


def test_an_srt_keeps_a_last_number_and_braces_that_are_no_style():
    text = "00:00:01,000 --> 00:00:02,000\n买\n12\n\n00:00:02,000 --> 00:00:03,000\n{\\an8}{y:i}{笑}好\n"
    assert cues("a.srt", text) == [(1, 2, "买12"), (2, 3, "{笑}好")]


@pytest.mark.parametrize("faulty", ["0,0:00:03.00,0:00:04.00,Default,买12", "0,0:00:03.00,4,Default,,0,0,0,,买12"])
def test_a_faulty_line_of_ass_is_named_and_not_dropped(faulty):
    with pytest.raises(FileError, match=r"a\.ass:12: "):
        cues("a.ass", f"{ASS}Dialogue: {faulty}\n")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        pytest.param("a.srt", "\n" * 500_001, "500,000 lines", id="lines"),
        pytest.param("a.lrc", ("[00:01.00]" * 500 + "好" * 4000 + "\n") * 20, "repeated", id="repeats"),
    ],
)
def test_a_small_file_that_would_take_much_memory_is_refused(name, text, message):
    with pytest.raises(FileError, match=message):
        cues(name, text)


@pytest.mark.parametrize("rate", [1, 2_000_000_000])
def test_an_impossible_sample_rate_is_named(record, rate):
    with open(record("a.wav"), "r+b") as file:
        file.seek(24)
        file.write(rate.to_bytes(4, "little"))
    with pytest.raises(FileError, match="sample rate"):
        imported(write("a.srt", SRT), cut="wavs")


@settings(derandomize=True, deadline=None, max_examples=50, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text('好a1 "!=[]<>&-.', min_size=1).map(str.split).map(" ".join).filter(bool), min_size=1))
def test_any_text_that_other_programs_write_on_a_tier_is_read_back(texts):
    written = [(at, at + 1, text) for at, text in enumerate(texts)]
    grid, document = textgrid.Textgrid(), Eaf()
    grid.addTier(textgrid.IntervalTier("甲", written))
    for start, end, text in written:
        document.add_annotation("default", 1000 * start, 1000 * end, text)
    document.to_file("a.eaf")
    grid.save("a.TextGrid", "short_textgrid", includeBlankSpaces=True)
    grid.save("b.TextGrid", "long_textgrid", includeBlankSpaces=True)
    for name in "a.eaf", "a.TextGrid", "b.TextGrid":
        assert cues(name, Path(name).read_text("utf-8")) == written
    os.remove("a.eaf")
