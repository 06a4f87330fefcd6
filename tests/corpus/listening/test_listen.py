"""The logic of listening, with a stand-in for the aligner."""

import csv
import json
import os
import sys
import wave
from pathlib import Path

import pytest
from click.testing import CliRunner

from teochew_frontend import Frontend, g2p
from teochew_frontend.cli import tcfe
from teochew_frontend.corpus import Corpus, export_corpus, label_manifest, learn_corpus, listen_to_corpus
from teochew_frontend.corpus.listening import listener, verdicts
from teochew_frontend.corpus.listening.aligner import AlignerError, schedule
from teochew_frontend.corpus.manifests import Decision, row_key
from teochew_frontend.errors import FileError
from teochew_frontend.results import Correction

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is started by its first line")

CLEAR, FAINT = 1000, 1.5
USUAL = {
    "teochew": ["银行", "行路", "乌色", "烧茶", "姿娘", "加减", "鱼饭"],
    "hokkien": ["銀行", "行路", "雞卵", "豬肉"],
}


class Studio:
    """Writes clips.csv, which starts with clips that are read right and teach the models their sounds."""

    def __init__(self, sounds_of):
        self.sounds_of, self.rows, self.language = sounds_of, [], "teochew"

    def usual(self, accent=None, speaker="s1", times=6):
        for text in USUAL[self.language] * times:
            self.add(text, g2p(text, language=self.language, accent=accent or ""), speaker=speaker)
        return self

    def add(self, text, said, *, id=None, speaker="s1", clearness=(CLEAR, CLEAR), fit=None, label=""):
        number = len(self.rows)
        sounds = [" ".join(each) for each in self.sounds_of(said, self.language)]
        content = {"sounds": sounds, "clearness": clearness, "fit": fit or -50 - number % 5}
        with wave.open(f"{number}.wav", "wb") as file:
            file.setparams((1, 2, 16000, 0, "NONE", ""))
            file.writeframes(json.dumps(content).encode().ljust(16000, b"\0"))
        self.rows.append([id or f"u{number}", f"{number}.wav", speaker, text, label])
        self.save()

    def save(self, name="clips.csv", rows=None):
        width = 5 if any(row[4] for row in self.rows) else 4
        with open(name, "w", encoding="utf-8", newline="") as file:
            header = ["id", "audio", "speaker", "text", "pengim"]
            csv.writer(file).writerows(row[:width] for row in [header, *(rows or self.rows)])


@pytest.fixture
def studio(sounds_of, tmp_path, monkeypatch):
    program = tmp_path / "bin" / "mfa"
    program.parent.mkdir()
    program.write_text(f"#!{sys.executable} -S\n" + Path(__file__).with_name("stand_in_aligner.py").read_text("utf-8"))
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
    monkeypatch.setenv("STAND_IN_CALLS", str(tmp_path / "calls"))
    return Studio(sounds_of)


def calls(field="command"):
    return [json.loads(line)[field] for line in Path("calls").read_text("utf-8").splitlines()]


def clips(manifest="clips.csv", frontend=None, **options):
    return {clip.row.id: clip for clip in Corpus(manifest, frontend, **options).clips()}


def reported(kind, manifest="clips.csv"):
    with open(f"{manifest}.heard.tsv", encoding="utf-8") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["kind"] == kind]


def run(*arguments):
    return CliRunner().invoke(tcfe, ["corpus", "listen", *arguments, "-j", "1"], catch_exceptions=False)


def test_what_was_heard_reaches_labels_and_exports(studio):
    studio.usual().add("行路", "hang5 lou7", id="odd")
    result = run("clips.csv")
    assert result.exit_code == 0
    assert "Training the second model" in result.stderr
    assert "Changed 1 syllable and confirmed" in result.stderr
    assert [(row["id"], row["ours"], row["heard"]) for row in reported("changed")] == [("odd", "gian5", "hang5")]
    assert clips()["odd"].syllables[0].reason == "heard"
    for review, reading in (True, "hang5 lou7"), (False, "gian5 lou7"):
        label_manifest("clips.csv", "labelled.csv", review=review)
        assert Path("labelled.csv").read_text("utf-8").endswith(f"行路,{reading}\n")
        export_corpus("clips.csv", "out", "ljspeech", review=review)
        assert Path("out/metadata.csv").read_text("utf-8").endswith(f"|行路|{reading}\n")


def test_a_change_needs_a_clear_lead_with_both_models(studio):
    studio.usual().add("行路", "hang5 lou7", id="clear")
    for name, clearness in {"first": (CLEAR, FAINT), "second": (FAINT, CLEAR), "neither": (FAINT, FAINT)}.items():
        studio.add("行路", "hang5 lou7", id=name, clearness=clearness)
    listen_to_corpus("clips.csv")
    assert [row["id"] for row in reported("changed")] == ["clear"]
    assert not {"first", "second", "neither"} & {row["id"] for row in reported("confirmed") if row["character"] == "行"}


def test_learning_sees_the_confirmed_readings_of_a_changed_character(studio):
    studio.usual().add("行路", "hang5 lou7")
    studio.add("行路", "gian5 lou7", id="faint", clearness=(FAINT, FAINT))
    listen_to_corpus("clips.csv")
    confirmed = [(row["id"], row["heard"]) for row in reported("confirmed") if row["character"] == "行"]
    assert [heard for _, heard in confirmed].count("gian5") == 6
    assert "faint" not in dict(confirmed)
    learn_corpus("clips.csv", "mine.model.tsv")
    assert g2p("行路", model="mine.model.tsv") == "gian5 lou7"


def test_a_tone_that_is_in_doubt_is_never_confirmed(studio, monkeypatch):
    monkeypatch.setattr(verdicts, "DOUBTFUL_BELOW", 1)
    studio.usual().add("行路", "gian5 lou7")
    for most, is_confirmed in (1, True), (-1, False):
        monkeypatch.setattr(verdicts, "MOST_HOMOPHONE_ODDS", most)
        assert bool(listen_to_corpus("clips.csv").confirmed) == is_confirmed


def test_people_outrank_the_audio(studio):
    studio.usual().add("行@gian5路", "hang5 lou7", id="inline")
    studio.add("行路", "hang5 lou7", id="label", label="gian5 lou7")
    for name in "before", "after":
        studio.add("行路", "hang5 lou7", id=name)

    def decide(name):
        corpus = Corpus("clips.csv")
        key = row_key(clips()[name].row)
        corpus.decisions.decide(key, Decision(corrections=(Correction(0, 1, "gian5"),)))

    decide("before")
    listen_to_corpus("clips.csv")
    assert [row["id"] for row in reported("changed")] == ["after"]
    decide("after")
    assert {clips()[name].pengim for name in ("inline", "label", "before", "after")} == {"gian5 lou7"}


def test_our_own_labels_do_not_outrank_it(studio):
    studio.usual().add("行路", "hang5 lou7", id="odd")
    label_manifest("clips.csv", "labelled.csv")
    assert listen_to_corpus("labelled.csv").changed == 1
    assert clips("labelled.csv")["odd"].pengim == "hang5 lou7"


def test_recordings_with_one_id_and_text_are_told_apart(studio):
    studio.usual().add("行路", "hang5 lou7", id="same")
    studio.add("行路", "gian5 lou7", id="same", speaker="s2")
    listen_to_corpus("clips.csv")
    assert [clip.pengim for clip in Corpus("clips.csv")][-2:] == ["hang5 lou7", "gian5 lou7"]


def test_clips_are_cut_from_one_long_recording(studio):
    studio.usual().add("行路", "hang5 lou7", id="odd")
    with wave.open("all.wav", "wb") as whole:
        whole.setparams((1, 2, 16000, 0, "NONE", ""))
        for row in studio.rows:
            with wave.open(row[1]) as part:
                whole.writeframes(part.readframes(8000))
    rows = [f"{row[0]},all.wav,{at / 2},{at / 2 + 0.5},{row[3]}\n" for at, row in enumerate(studio.rows)]
    Path("parts.csv").write_text("id,audio,start,end,text\n" + "".join(rows), "utf-8")
    listen_to_corpus("parts.csv")
    assert [row["id"] for row in reported("changed", "parts.csv")] == ["odd"]


def test_a_variant_of_another_accent_is_heard(studio):
    studio.usual().add("烧茶", "sio1 dê5", id="odd")
    summary = listen_to_corpus("clips.csv")
    assert (summary.changed, summary.accents) == (1, [])
    assert clips()["odd"].pengim == "sio1 dê5"


def test_a_speaker_with_another_accent_is_named(studio, monkeypatch):
    monkeypatch.setattr(verdicts, "LEAST_EXAMPLES_TO_VOTE", 5)
    studio.usual().usual("shantou", "guest")
    for _ in range(30):
        studio.add("烧茶", "sio1 dê5", speaker="guest")
    warnings = [line for line in run("clips.csv").stderr.splitlines() if "accent" in line]
    assert len(warnings) == 1
    assert "speaker guest is set to the accent chaozhou, but may have" in warnings[0]
    Path("speakers.csv").write_text("speaker,accent\ns1,chaozhou\nguest,shantou\n")
    summary = listen_to_corpus("clips.csv", speakers="speakers.csv")
    assert (summary.trained, summary.accents, summary.changed) == (True, [], 0)


def test_bad_clips_are_reported_and_decide_nothing(studio):
    studio.usual().add("行路", "hang5", id="short")
    studio.add("行路", "hang5 lou7", id="noisy", fit=-90)
    for name in "gone", "damaged":
        studio.add("行路", "hang5 lou7", id=name)
    studio.add("行路☃", "hang5 lou7", id="=unread")
    os.remove(studio.rows[-3][1])
    Path(studio.rows[-2][1]).write_text("not audio")
    result = run("clips.csv")
    kinds = {kind: [row["id"] for row in reported(kind)] for kind in ("unaligned", "misfit", "skipped", "changed")}
    assert kinds == {
        "unaligned": ["short"],
        "misfit": ["noisy"],
        "skipped": ["gone", "damaged", " =unread"],
        "changed": [],
    }
    assert "could not listen to 3 rows" in result.stderr


def test_too_little_audio_changes_nothing(studio, monkeypatch):
    monkeypatch.setattr(listener, "LEAST_MINUTES", 10)
    studio.usual()
    before = sorted(os.listdir())
    result = run("clips.csv")
    assert (result.exit_code, sorted(os.listdir())) == (0, before)
    assert "Too little audio, so nothing was changed" in result.stderr


def test_a_small_corpus_borrows_models(studio):
    studio.usual().add("行路", "hang5 lou7", id="odd")
    listen_to_corpus("clips.csv")
    studio.save("few.csv", studio.rows[-1:])
    summary = listen_to_corpus("few.csv", models_from="clips.csv.listening")
    assert (summary.changed, calls().count("train")) == (1, 2)
    studio.save("other.csv", studio.rows[-1:])
    with pytest.raises(FileError, match="has models of Teochew"):
        listen_to_corpus("other.csv", Frontend(language="hokkien"), models_from="clips.csv.listening")


@pytest.mark.parametrize("step", [1, 2, 3, 4])
def test_a_failed_run_goes_on_where_it_stopped(studio, monkeypatch, step):
    studio.usual().add("行路", "hang5 lou7")
    monkeypatch.setenv("STAND_IN_FAILS_AT", str(step))
    with pytest.raises(AlignerError, match=r"aligner\.log"):
        listen_to_corpus("clips.csv")
    assert "out of memory" in Path("clips.csv.listening/aligner.log").read_text()
    assert not Path("clips.csv.heard.jsonl").exists()
    assert listen_to_corpus("clips.csv").changed == 1
    assert len(calls()) == 5


def test_models_are_reused_until_the_corpus_has_grown(studio):
    studio.usual().add("行路", "hang5 lou7")
    listen_to_corpus("clips.csv")
    first = Path("clips.csv.heard.jsonl").read_bytes()
    listen_to_corpus("clips.csv")
    assert (len(calls()), Path("clips.csv.heard.jsonl").read_bytes()) == (4, first)
    studio.add("行路", "hang5 lou7")
    assert (listen_to_corpus("clips.csv").changed, calls()[4:]) == (2, ["align", "align"])
    assert listen_to_corpus("clips.csv", retrain=True).trained
    studio.usual()
    assert listen_to_corpus("clips.csv").trained
    assert sorted(path.suffix for path in Path("clips.csv.listening").glob("*.*") if len(path.stem) == 32) == [
        *[".json"] * 2,
        *[".zip"] * 2,
    ]


def test_batches_give_the_same_result(studio, monkeypatch):
    monkeypatch.setattr(listener, "CLIPS_IN_BATCH", 40)
    studio.usual().add("行路", "hang5 lou7")
    assert (listen_to_corpus("clips.csv").changed, calls().count("align")) == (1, 6)


def test_only_our_own_files_are_replaced(studio):
    studio.usual()
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("mine")
    with pytest.raises(FileError, match="holds other files"):
        listen_to_corpus("clips.csv", work="mine")
    listen_to_corpus("clips.csv")
    Path("clips.csv.listening/notes.wav").write_text("mine")
    with open("clips.csv.heard.tsv", "a") as report:
        report.write("checked\n")
    with pytest.raises(FileError, match="was changed"):
        listen_to_corpus("clips.csv")
    assert listen_to_corpus("clips.csv", force=True).listened
    assert Path("clips.csv.listening/notes.wav").read_text() == "mine"


def test_the_aligner_gets_no_text_of_the_user_and_stays_in_the_working_folder(studio):
    studio.usual().add("行路", "hang5 lou7", id="$(zzz)", speaker="../zzz")
    assert listen_to_corpus("clips.csv", work="my work").changed == 1
    assert not any("zzz" in text or "行" in text for texts in calls("texts") for text in texts)
    assert all(Path(root).is_relative_to(Path("my work").resolve()) for root in calls("root"))


def test_a_missing_aligner_gives_the_install_command(studio):
    studio.usual()
    result = run("clips.csv", "--mfa", "nowhere/mfa")
    assert result.exit_code == 1
    assert "-c conda-forge montreal-forced-aligner" in result.stderr
    assert not Path("clips.csv.listening").exists()


def test_hokkien(studio):
    studio.language, hokkien = "hokkien", Frontend(language="hokkien")
    studio.usual().add("行路", "hang5 loo7", id="odd")
    assert listen_to_corpus("clips.csv", hokkien).changed == 1
    assert clips(frontend=hokkien)["odd"].pengim == "hang5 loo7"


def test_training_grows_with_the_corpus():
    small, large = (schedule(minutes * 60)[-1]["lda"] for minutes in (14, 600))
    assert small["max_gaussians"] * 20 < large["max_gaussians"]
    assert small["num_leaves"] * 5 < large["num_leaves"]
