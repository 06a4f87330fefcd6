"""A manifest with its labels and its label record."""

import json
import shutil
import wave
from pathlib import Path

import pytest

from teochew_frontend import FileError, Frontend, OptionError
from teochew_frontend.corpus import BrokenRow, Corpus, Labeller, Manifest, corpus_stats, label_manifest, score_manifests
from teochew_frontend.corpus.manifests import RowError

TEA = "ziah8 dê5"


def read(path, frontend=None, **options):
    """Each row's reading, or the code of its problem."""
    return [row.reason.code if isinstance(row, BrokenRow) else row.reading for row in Corpus(path, frontend, **options)]


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")


@pytest.mark.parametrize("reading", ["sig8 ca5", "Sig8-ca5.", "s ig8 c a5", "sig8(4) ca5", "sig⁸ca⁵"])
def test_the_manifests_reading_is_kept_and_takes_sandhi_or_is_ignored(here, reading):
    path = here("a.csv", f"id,text,pengim\nu1,食茶,{reading}\nu2,食茶,\n")
    assert read(path) == ["sig8 ca5", TEA]
    assert read(path, Frontend(sandhi=True))[0] == "sig4 ca5"
    assert read(path, readings="ignore")[0] == TEA


@pytest.mark.parametrize(
    ("text", "reading", "result"),
    [
        ("食\ue123茶", "ziah8 lo1 dê5", "ziah8 lo1 dê5"),
        ("食кофе", "ziah8 go1 bi5", "ziah8 go1 bi5"),
        ("食茶", "lag8 dê5", "label-strange"),
        ("潮陽", "dio5 ion5", "dio5 ion5"),
        ("食茶", "ziah8", "label-length"),
        ("食茶", "i1 nang5", "label-foreign"),
        ("食茶", "shi2 cha2", "label-syllable"),
        ("ж茶ж", "a1 dê5 a1 a1", "label-gap"),
    ],
)
def test_a_reading_fits_its_text_or_is_reported(here, text, reading, result):
    assert read(here("a.csv", f"id,text,pengim\nu1,{text},{reading}\n"), readings="citation") == [result]


def test_a_strange_syllable_in_a_label_from_elsewhere_is_reported(here):
    path = here("a.csv", f"id,text,pengim\nu1,食饭,{TEA}\n")
    assert (read(path), read(path, errors="ignore")) == (["label-strange"], [TEA])


def test_a_spoken_tone_overrules_the_predicted_one(here):
    [clip] = Corpus(here("a.csv", "id,text,pengim\nu1,食茶,ziah8 dê7\n"), readings="spoken")
    assert (clip.reading, clip.spoken()) == ("ziah8 dê7", (["食茶"], [TEA], ["cs"]))


@pytest.mark.parametrize("column", ["pinyin", "拼音"])
def test_mandarin_pinyin_is_not_taken_for_pengim(here, column):
    assert read(here("a.csv", f"text,{column}\n食茶,shi2 cha2\n伊来,yi1 lai2\n")) == [TEA, "i1 lai5"]
    assert read(here("b.csv", f"text,{column}\n食茶,sig8 dê5\n")) == ["sig8 dê5"]
    with pytest.raises(FileError, match="--reading-column"):
        Corpus(here("c.csv", f"text,{column}\n妈妈好,ma1 ma1 hao3\n"))


@pytest.mark.parametrize("style", ["pengim", "phonemes", "puj", "ipa"])
@pytest.mark.parametrize(
    ("manifest", "output"),
    [("潮州茶\n", "l.txt"), ("u1|潮州茶\n", "l.txt"), ("u1|潮州茶\n", "l.csv"), ("u1 潮州茶\n", "l.jsonl")],
)
def test_the_record_is_followed_in_every_format(here, manifest, output, style):
    label_manifest(here("in.txt", manifest), output, Frontend(accent="shantou", sandhi=True, style=style))
    assert read(output) == read(output, readings="ignore") == ["dio7 ziu1 dê5"]


def test_spoken_tones_are_seen_without_a_record(here):
    label_manifest(here("in.csv", "id,text\nu1,食茶\nu2,好食\n"), "l.csv", Frontend(sandhi=True))
    Path("l.csv.meta.json").unlink()
    assert read("l.csv") == ["ziah4 dê5", "ho6 ziah8"]


def test_labels_are_not_read_in_another_accent(here):
    label_manifest(here("in.csv", "id,text\n1,潮州\n"), "l.csv", Frontend(accent="shantou"))
    with pytest.raises(OptionError, match="in the accent shantou"):
        Corpus("l.csv", chosen=["accent"])
    assert read("l.csv", chosen=["accent"], readings="ignore") == ["diê5 ziu1"]


@pytest.mark.parametrize(
    ("style", "old", "new", "result"),
    [
        ("pengim", "dê5", "lo1", "ziah8 lo1"),
        ("phonemes", "d ê5", "c a5", "ziah8 ca5"),
        ("puj", "tê", "tshâ", "ziah8 ca5"),
        ("ipa", "te˥", "ta˥", "label-style"),
        *((style, "食茶", "食饭", "ziah8 bung7") for style in ("pengim", "puj", "ipa")),
    ],
)
@pytest.mark.parametrize("rows", ["id,text\n1,食茶\n2,鱼\n", "text\n食茶\n鱼\n"])
def test_an_edited_label_holds_and_an_edited_text_is_read_again(here, rows, style, old, new, result):
    label_manifest(here("in.csv", rows), "l.csv", Frontend(style=style))
    edit("l.csv", old, new)
    assert read("l.csv") == [result, "he5"]


@pytest.mark.parametrize("other", ["id,text\n1,伊走了\n", "id,text,pengim\n1,伊走了,\n"])
def test_a_record_does_not_steer_another_file_of_its_name(here, other):
    label_manifest(here("in.csv", "id,text\n1,他们走了\n"), "l.csv", Frontend(source="mandarin"))
    corpus = Corpus(here("l.csv", other))
    assert [clip.normalized for clip in corpus] == ["伊走了"]
    assert "record of another file" in corpus.notes()[1]


def test_a_corpus_moves_with_its_files_and_a_lost_one_is_named(here, tmp_path, monkeypatch):
    frontend = Frontend(lexicons=here("mine.tsv", "word\tpengim\n鱼\thu5\n"))
    Path("out").mkdir()
    here("in.csv", "audio,text\nwavs\\a.wav,鱼\n")
    for style in "ipa", "pengim":
        label_manifest("in.csv", f"out/{style}.csv", frontend.with_options(style=style))
    assert str(tmp_path) not in Path("out/ipa.csv.meta.json").read_text()
    monkeypatch.chdir(Path.cwd().rename(tmp_path / "moved"))
    Path("wavs").mkdir()
    corpus = Corpus("out/ipa.csv")
    [clip] = corpus
    assert (clip.reading, Path(here("wavs/a.wav", "")).samefile(corpus.manifest.audio_path(clip.row))) == ("hu5", True)
    Path("mine.tsv").unlink()
    with pytest.raises(FileError, match=r"mine\.tsv, which is gone"):
        Corpus("out/ipa.csv")
    assert read("out/pengim.csv") == ["hu5"]


def test_the_columns_and_the_errors_policy_of_labelling_carry_over(here):
    here("in.csv", "id,text,said\n1,喝茶,食茶ж\n")
    label_manifest("in.csv", "l.csv", text_column="said", output_column="sounds", errors="ignore")
    edit("l.csv", "dê5", "ca5")
    assert (read("l.csv"), read("l.csv", errors="reject")) == (["ziah8 ca5"], ["label-gap"])


@pytest.mark.parametrize("record", ["[]", "{", '{"version": 1, "settings": {}}'])
def test_a_damaged_record_is_an_error(here, record):
    here("a.csv.meta.json", record)
    with pytest.raises(FileError, match="is not the record"):
        Corpus(here("a.csv", "id,text\nu1,茶\n"))


@pytest.mark.parametrize("change", [{"speakers": 77}, {"heard": []}, {"output_columns": [1]}, {"review_hashes": [0]}])
def test_a_value_of_another_type_damages_a_record(here, change):
    label_manifest(here("a.csv", "id,text\nu1,茶\n"), "b.csv")
    here("b.csv.meta.json", json.dumps(json.loads(Path("b.csv.meta.json").read_text("utf-8")) | change))
    with pytest.raises(FileError, match="is not the record"):
        Corpus("b.csv")


@pytest.mark.parametrize(
    ("text", "code", "rest"),
    [
        *(
            (f"{tag}好", "tag", "ho2")
            for tag in ["[SPK]", "[笑]", "【音樂】", "{\\an8}", "[00:12.34]", "<|zh|>", "<i>"]
        ),
        *((f"好{aside}", "aside", "ho2") for aside in ["（笑）", "(咳嗽)", "〔拍手〕", "[听不懂]", "<拍手>"]),
        *((f"好{aside}", "aside", "ho2") for aside in ["〈拍手〉", "﹙拍手﹚", "（拍手"]),
        ("3[noise]4", "tag", "san1 si3"),
        ("<speak>好[笑]</speak>", "tag", "ho2"),
        ("[笑]", "tag", "tag"),
        ("#N/A", "tag", "tag"),
        ("你好@lin1", "inline", "le2 lin1"),
        ("好hello", "unreadable", "ho2"),
    ],
)
def test_what_may_not_be_speech_is_reported(here, text, code, rest):
    path = here("a.csv", f"id,text\n1,{text}\n")
    assert (read(path), read(path, errors="ignore")) == ([code], [rest])
    assert Labeller()({"text": text})["pengim_problem"]


def test_the_user_says_whether_brackets_are_spoken(here):
    path = here("a.txt", "食（茶）\n食[笑]\n《茶》\n")
    assert read(path, brackets="spoken") == [Frontend().g2p("食（茶）"), "tag", "dê5"]
    assert read(path, brackets="silent") == ["ziah8", "ziah8", "dê5"]


def json_row(**fields):
    return json.dumps(fields)


@pytest.mark.parametrize(
    "manifest",
    [
        "audio,start,end,text\na.wav,2.5,4,茶",
        "audio,Start Time,End Time,text\na.wav,00:00:02.500,0:04,茶",
        "音频;开始时间;结束时间;文本\na.wav;2,5;4;茶",
        "audio,Start (ms),Duration_ms,text\na.wav,2500,1500,茶",
        "ID,duration,wav,start,stop,wrd\nu1,9.0,a.wav,20000,32000,茶",
        json_row(audio_filepath="a.wav", offset=2.5, duration=1.5, text="茶"),
        json_row(audio={"path": "a.wav", "start_time": 2.5, "end_time": 4}, sentence="茶", duration=9),
        json_row(id="s", recording_id="a", start=2.5, duration=1.5, text="茶"),
        json_row(id="a", start=2, duration=7, supervisions=[{"start": 0.5, "duration": 1.5, "text": "茶"}]),
    ],
)
def test_times_and_audio_are_found(here, manifest):
    Path("audios").mkdir()
    with wave.open("audios/a.wav", "wb") as file:
        file.setparams((1, 2, 8000, 1, "NONE", ""))
        file.writeframes(bytes(2))
    found = Manifest(here("in.txt", manifest))
    [row] = found
    assert (found.times(row)[:3], found.audio_path(row)) == ((2.5, 4, 1.5), str(Path("audios/a.wav").absolute()))


def test_times_that_cover_the_file_are_no_stretch_and_faulty_ones_are_named(here):
    found = Manifest(here("a.csv", "start,end,text\n0,2,茶\n60,62,茶\n,,茶\n1,,茶\nsoon,2,茶\n2,1,茶\n1,8,茶\n"))

    def stretch(row):
        try:
            return found.times(row).within(2)
        except RowError as error:
            return error.problem.code

    assert [*map(stretch, found)] == [None, None, None, (1, 2), "time", "time-order", "time-past-end"]


def test_a_label_may_have_gaps_and_both_tones(here):
    gapped, both, bare = Corpus(here("a.csv", "text,pengim\n食茶,_ ca5\n食茶,ziah8 dê5(7)\n食茶,\n"))
    assert (gapped.reading, gapped.labelled, bare.labelled) == ("ziah8 ca5", [False, True], [])
    assert (both.reading, both.spoken()[2]) == (TEA, ["cs"])


@pytest.mark.parametrize("row", ["S1/S1C1.wav|S1|伊人|i1 nang5", "S1/S1C1.wav|伊@i1 人@nang5"])
def test_both_layouts_of_teochew_wild_read(here, row):
    assert read(here("annotation.txt", row)) == ["i1 nang5"]


@pytest.fixture
def first_release(here):
    """Files that the first release wrote in another folder."""
    shutil.copytree(Path(__file__).with_name("first_release"), ".", dirs_exist_ok=True)


@pytest.mark.parametrize("name", ["pengim.csv", "ipa.csv", "puj.csv"])
@pytest.mark.parametrize("readings", ["auto", "ignore"])
def test_what_the_first_release_labelled_opens_whole(first_release, name, readings):
    assert read(name, readings=readings) == ["dio7 ziu1 ca5", "diê7 ziu1 hu5"]


@pytest.mark.parametrize("name", ["lines-labelled.txt", "list-labelled.txt"])
def test_a_list_of_the_first_release_keeps_its_accent_and_edits(first_release, name):
    edit(name, "dê5", "ca5")
    assert [(clip.accent, clip.reading) for clip in Corpus(name)] == [("shantou", "dio5 ziu1 ca5")]


def test_a_first_release_record_does_not_steer_a_file_without_labels(first_release, here):
    assert read(here("list-labelled.txt", "u1|潮州\n")) == read(here("lines-labelled.txt", "潮州\n")) == ["diê5 ziu1"]


def test_another_language_goes_through_labelling_and_its_record(here):
    label_manifest(here("a.csv", "id,text\n1,今仔日天氣真好\n"), "l.csv", Frontend(language="hokkien", style="poj"))
    edit("l.csv", "hó", "hò")
    assert read("l.csv") == ["kin1 a2 jit8 thinn1 khi3 tsin1 ho3"]
    assert corpus_stats("l.csv").syllables == score_manifests("l.csv", "a.csv").syllables.length == 7


def test_the_record_outlives_a_renamed_column(here):
    label_manifest(here("a.csv", "id,text\n1,潮州\n"), "l.csv", Frontend(accent="shantou"))
    edit("l.csv", "id,text", "ID,sentence")
    assert [clip.accent for clip in Corpus("l.csv")] == ["shantou"]
