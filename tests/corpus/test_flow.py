"""From review through `corpus label` to `corpus export`, on the command line."""

import json
import shlex
import wave
from pathlib import Path

import pytest
from click.testing import CliRunner

from teochew_frontend.cli import tcfe
from teochew_frontend.corpus import Correction, Corrections, Labeller, Manifest, corrections_path

ROOM = "房间在2楼203"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")


def corpus(command, status=0):
    result = CliRunner().invoke(tcfe, ["corpus", *shlex.split(command)])
    assert result.exit_code == status, result.output
    return result.output


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def lines(name):
    return Path(name).read_text("utf-8").splitlines()


def exported(arguments, status=0):
    corpus(f"export {arguments} --to ljspeech -o e", status)
    return [line.split("|")[2] for line in lines("e/metadata.csv")]


def correct(manifest, text, *correction):
    corrections = Corrections()
    corrections.add(("1", text), Correction(*correction))
    corrections.save(corrections_path(manifest))


@pytest.mark.parametrize("style", ["pengim", "phonemes", "ipa", "ascii", "ascii --output-column pengim"])
@pytest.mark.parametrize("export_options", ["", "--readings ignore"])
def test_export_reads_as_labelling_did(style, export_options):
    write("in.csv", "id,text\n1,潮州茶\n2,鱼\n")
    write("in.csv.lexicon.tsv", "word\tpengim\n鱼\thu5\n")
    correct("in.csv", "潮州茶", 2, 3, "ca5")
    corpus(f"label in.csv -o l.csv --accent shantou --sandhi --style {style}")
    assert exported(f"l.csv {export_options}") == ["dio7 ziu1 ca5", "hu5"]


def test_an_accent_that_is_typed_outranks_the_record():
    write("in.csv", "id,text\n1,潮州\n")
    corpus("label in.csv -o l.csv --accent shantou")
    assert "--readings ignore" in corpus("export l.csv --accent chaozhou --to mfa -o e", 1)
    assert exported("l.csv --accent chaozhou --readings ignore") == ["diê5 ziu1"]


@pytest.mark.parametrize("by_lexicon", [True, False])
def test_a_decision_may_change_the_number_of_syllables(by_lexicon):
    write("in.csv", f"id,text\n1,{ROOM}\n")
    write("mine.tsv", "word\tpengim\n203\tri6 lêng5 san1\n")
    if not by_lexicon:
        correct("in.csv", ROOM, 5, 8, "ri6 lêng5 san1")
    corpus("label in.csv -o l.csv" + " --lexicon mine.tsv" * by_lexicon)
    assert exported("l.csv") == ["bang5 goin1 do6 ri6 lao5 ri6 lêng5 san1"]


def test_a_second_review_adds_to_the_first():
    write("in.csv", "id,text\n1,食茶\n")
    correct("in.csv", "食茶", 0, 1, "sig8")
    corpus("label in.csv -o l.csv --style ipa")
    correct("l.csv", "食茶", 1, 2, "ca5")
    assert exported("l.csv") == ["sig8 ca5"]


def test_files_move_with_the_project_and_a_lost_one_is_named(tmp_path, monkeypatch):
    write("in.csv", "id,text\n1,鱼\n")
    write("mine.tsv", "word\tpengim\n鱼\thu5\n")
    corpus("label in.csv -o ipa.csv --style ipa --lexicon mine.tsv")
    corpus("label in.csv -o pengim.csv --lexicon mine.tsv")
    monkeypatch.chdir(tmp_path)
    monkeypatch.chdir(Path("project").rename("moved"))
    assert exported("ipa.csv") == ["hu5"]
    Path("mine.tsv").unlink()
    assert "mine.tsv, which is gone" in corpus("export ipa.csv --to mfa -o e", 1)
    assert exported("pengim.csv") == ["hu5"]


def test_the_columns_of_labelling_carry_over():
    write("in.csv", "id,text,said\n1,喝茶,食茶\n")
    corpus("label in.csv -o l.csv --text-column said --output-column sounds")
    write("l.csv", Path("l.csv").read_text("utf-8").replace("dê5", "ca5"))
    assert exported("l.csv") == ["ziah8 ca5"]


def test_readings_beside_the_labels_have_to_be_chosen():
    write("in.csv", "id,text,pengim\n1,食茶,ziah8 ca5\n")
    corpus("label in.csv -o l.csv --style ipa --sandhi")
    assert "--reading-column pengim" in corpus("export l.csv --to mfa -o e", 1)
    assert exported("l.csv --reading-column pengim") == ["ziah8 ca5"]


@pytest.mark.parametrize("style", ["pengim", "ipa"])
def test_ignored_text_is_ignored_by_export_and_stats_too(style):
    write("in.csv", "id,text\n1,食茶♪\n2,😀好\n3,鱼\n")
    corpus(f"label in.csv -o l.csv --errors ignore --style {style}")
    assert exported("l.csv") == exported("in.csv --errors ignore") == ["ziah8 dê5", "ho2", "he5"]
    assert "left out of 2 rows" in corpus("export l.csv --to kaldi -o e")
    assert '"broken_rows": 0' in corpus("stats l.csv --json")
    assert "Selected 3 of 3" in corpus("stats l.csv --select 5")
    assert exported("l.csv --errors reject", 3) == ["he5"]
    assert "l.csv:2: " in corpus("export l.csv --errors raise --to mfa -o e", 1)


def test_an_edited_reading_may_leave_out_ignored_text():
    write("in.csv", "id,text,pengim\n1,食♪茶,ziah8 ca5\n")
    assert exported("in.csv --errors ignore") == ["ziah8 ca5"]


def record(name, seconds=1):
    Path(name).parent.mkdir(exist_ok=True)
    with wave.open(name, "wb") as file:
        file.setparams((1, 1, 100, 0, "NONE", ""))
        file.writeframes(bytes(100 * seconds))
    return str(Path(name).absolute())


def test_audio_is_found_by_a_windows_path_and_from_the_inputs_folder(monkeypatch):
    audio = record("wavs/020.wav")
    write("in.csv", "audio,text\nwavs\\020.wav,茶\ngone.wav,茶\n")
    Path("out").mkdir()
    corpus("label in.csv -o out/l.csv")
    monkeypatch.chdir("out")
    assert "1 row was not found: line 3 (gone.wav)." in corpus("export l.csv --to vits -o e")
    assert lines("e/filelist.txt") == [f"{audio}|dê5", "gone.wav|dê5"]
    manifest = Manifest("l.csv")
    assert [*map(manifest.audio_path, manifest.rows())] == [audio, None]


def json_rows(*rows):
    return "".join(json.dumps(row | {"text": "茶"}) + "\n" for row in rows)


@pytest.mark.parametrize("audio_exists", [True, False])
@pytest.mark.parametrize(
    "manifest",
    [
        "audio,start,end,text\nlong.wav,0,2,茶\nlong.wav,2.5,4,茶\n",
        "audio,Start Time,End Time,text\nlong.wav,0:00,0:02,茶\nlong.wav,00:00:02.500,0:04,茶\n",
        "audio,start_ms,duration_ms,text\nlong.wav,0,2000,茶\nlong.wav,2500,1500,茶\n",
        json_rows(*({"audio_filepath": "long.wav", "offset": at, "duration": d} for at, d in [(0, 2), (2.5, 1.5)])),
        json_rows(*({"id": at, "recording_id": "long", "start": at, "duration": d} for at, d in [(0, 2), (2.5, 1.5)])),
    ],
)
def test_segments_are_kept_or_rejected(manifest, audio_exists):
    audio = record("long.wav", 9) if audio_exists else "long.wav"
    write("in.txt", manifest)
    corpus("export in.txt --to kaldi -o e")
    [(recording, path)] = map(str.split, lines("e/wav.scp"))
    assert path == audio
    assert [line.split()[1:] for line in lines("e/segments")] == [[recording, "0.0", "2.0"], [recording, "2.5", "4.0"]]
    corpus("export in.txt --to ctc -o e")
    assert [(row["offset"], row["duration"]) for row in map(json.loads, lines("e/manifest.jsonl"))] == [
        (0, 2),
        (2.5, 1.5),
    ]
    assert "cut the audio first" in corpus("export in.txt --to mfa -o e", 1)


def test_times_that_cover_the_file_are_no_segment_and_faulty_ones_are_rejected():
    for name in "abcdef":
        record(f"{name}.wav", 2)
    rows = ["a,0,2", "b,60,62", "c,,", "d,soon,2", "e,2,1", "f,1,8"]
    write("in.csv", "id,start,end,text\n" + "".join(f"{row},茶\n" for row in rows))
    assert exported("in.csv", 3) == ["dê5"] * 3
    assert [json.loads(line)["reason"] for line in lines("e/rejects.jsonl")] == [
        "the clip's start 'soon' is not a time",
        "the clip ends at 1 s, which is not after its start at 2 s",
        "the clip reaches 8 s, but its audio lasts 2 s",
    ]


@pytest.mark.parametrize("column", ["accent", "Accents", "口音"])
def test_an_accent_column_is_used_unless_it_is_switched_off(column):
    write("in.csv", f"id,text,{column}\n1,潮州,汕头\n2,潮州,\n3,潮州,grew up abroad\n")
    said = corpus("label in.csv -o l.csv", 3)
    assert f"accent from column {column}; --accent-column none" in said
    assert "--accent-column none" in lines("l.csv.rejects.jsonl")[0]
    assert exported("l.csv") == exported("in.csv", 3) == ["dio5 ziu1", "diê5 ziu1"]
    corpus("label in.csv -o l.csv --accent-column none --style ipa")
    assert exported("l.csv") == ["diê5 ziu1"] * 3


@pytest.mark.parametrize(
    ("text", "tag", "rest"),
    [
        ("[SPK]好", "[SPK]", "ho2"),
        ("好[笑]", "[笑]", "ho2"),
        ("【音樂】好", "【音樂】", "ho2"),
        ("<i>勿行！</i>", "<i>", "mai3 gian5 !"),
        ("<font color=red>好</font>", "<font color=red>", "ho2"),
        ("{\\an8}好", "an8}", "ho2"),
        ("3[noise]4", "[noise]", "san1 si3"),
        ("<speak>好[笑]</speak>", "[笑]", "ho2"),
        ("[笑]", "[笑]", None),
        ("N/A", "N/A", None),
        ("null", "null", None),
        ("#N/A", "#N/A", None),
    ],
)
def test_tags_are_not_speech(text, tag, rest):
    write("in.csv", f"id,text\n1,茶\n2,{text}\n")
    assert tag in Labeller()({"text": text})["pengim_problem"]
    assert tag in corpus("label in.csv -o l.csv", 3)
    assert tag in corpus("export in.csv --to mfa -o e", 3)
    corpus("label in.csv -o l.csv --errors ignore", 0 if rest else 3)
    assert [line.split(",")[2] for line in lines("l.csv")[1:]] == exported("l.csv") == ["dê5", *filter(None, [rest])]


@pytest.mark.parametrize(
    "text", ["[食茶]", "《笑》", "（笑）", "【好】", '<speak>好<break/><sub alias="茶">x</sub></speak>']
)
def test_brackets_round_real_text_and_ssml_are_no_tags(text):
    assert Labeller()({"text": text})["pengim_problem"] == ""


@pytest.mark.parametrize("command", ["label in.csv -o out.xlsx", "label in.csv -o o.Parquet", "stats in.csv -o o.xls"])
def test_text_is_not_written_under_the_name_of_another_format(command):
    write("in.csv", "id,text\n1,茶\n")
    assert "the output is text" in corpus(command, 1)
    assert [path.name for path in Path().iterdir()] == ["in.csv"]


@pytest.mark.parametrize("style", ["pengim", "ascii", "ipa"])
@pytest.mark.parametrize(
    ("manifest", "output"),
    [("潮州茶\n", "l.txt"), ("u1|潮州茶\n", "l.txt"), ("u1|潮州茶\n", "l.csv"), ("u1 潮州茶\n", "l.jsonl")],
)
def test_the_record_is_followed_in_every_format(manifest, output, style):
    write("in.txt", manifest)
    corpus(f"label in.txt -o {output} --accent shantou --sandhi --style {style}")
    assert exported(output) == ["dio7 ziu1 dê5"]


def test_audio_is_found_after_the_labels_have_moved(tmp_path):
    audio = record("a.wav")
    write("in.csv", "audio,text\na.wav,茶\n")
    Path("out").mkdir()
    corpus("label in.csv -o out/l.csv")
    assert Manifest(Path("out").rename(tmp_path / "out") / "l.csv").home_folders[1] == str(Path(audio).parent)
