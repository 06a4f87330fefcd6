"""The recipes of docs/training.md, run with the real tools. They take minutes, so they need TCFE_TRAINERS=1."""

import csv
import json
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from teochew_frontend import prepare
from teochew_frontend.corpus import export_corpus, import_corpus

pytestmark = pytest.mark.skipif(not os.environ.get("TCFE_TRAINERS"), reason="set TCFE_TRAINERS=1 to run real trainers")

MANUAL = (Path(__file__).parents[3] / "docs/training.md").read_text("utf-8")
TEXTS = ["伊人，底块？", "潮州人爱食茶。", "我唔知黄先生住在底块", "汝买12个饼"]
PIPER_BRIEFLY = "--data.batch_size 2 --data.num_test_examples 0 --data.trim_silence false --trainer.max_epochs 1"


@pytest.fixture(autouse=True)
def episode(record, empty_folder):
    record("episode.mp3", 2 * len(TEXTS), 16000)
    cues = (f"00:0{2 * at}.000 --> 00:0{2 * at + 2}.000\n<v s1>{text}\n\n" for at, text in enumerate(TEXTS))
    Path("episode.vtt").write_text("WEBVTT\n\n" + "".join(cues), encoding="utf-8")
    import_corpus("episode.vtt", "clips.csv")


def recipe(heading):
    """The commands and the program of a section, without its installing."""
    section = MANUAL.split(f"\n### {heading}\n")[1].split("\n#")[0]
    *_, commands, program = re.findall(r"^```\w+\n(.*?)^```", section, re.DOTALL | re.MULTILINE)
    return [shlex.split(line) for line in commands.replace("\\\n", "").splitlines()], program


def run(command):
    start = {"tcfe": ["-m", "teochew_frontend"], "python": []}[command[0]]
    subprocess.run([sys.executable, *start, *command[1:]], check=True)


def test_piper_trains_and_speaks():
    align, torch = map(pytest.importorskip, ("piper.train.vits.monotonic_align", "torch"))
    # The recipe's stand-in must give each of nine frames one of three tokens, in order.
    path = align.maximum_path(torch.eye(3).repeat_interleave(3, 0)[None], torch.ones(1, 9, 3))
    assert path[0].nonzero().tolist() == [[frame, frame // 3] for frame in range(9)]
    (export, train), program = recipe("Piper")
    run(export)
    run(train + PIPER_BRIEFLY.split())
    names = {}
    exec(program, names)
    checkpoint = torch.load("run/voice.ckpt", weights_only=False)
    assert checkpoint["global_step"] > 1
    sound, rate = names["soundfile"].read("speech.wav")
    assert len(sound) > rate / 10
    assert abs(sound).max() > 0


def test_piper_makes_the_same_ids():
    piper = pytest.importorskip("piper.phoneme_ids")
    run(recipe("Piper")[0][0])
    id_map = json.loads(Path("piper/phonemes.json").read_text("utf-8"))
    rows = csv.reader(Path("piper/metadata.csv").read_text("utf-8").splitlines(), delimiter="|")
    theirs = [piper.phonemes_to_ids(each.tokens, id_map) for text in TEXTS for each in prepare(text, sandhi=True)]
    assert [[*map(int, row[-1].split())] for row in rows] == theirs


def test_whisper_trains_and_decodes():
    pytest.importorskip("transformers")
    (export,), program = recipe("Whisper")
    run(export)
    names = {}
    exec(program, names)
    assert math.isfinite(names["loss"].item())
    assert {state["step"].item() for state in names["optimizer"].state.values()} == {len(TEXTS)}
    assert names["processor"].decode(names["labels"][0], skip_special_tokens=True) == "汝买十二个饼"
    assert names["heard"].numel()


def test_the_ctc_tokenizer_gives_the_text_back():
    transformers = pytest.importorskip("transformers")
    export_corpus("clips.csv", "ctc", "ctc")
    tokenizer = transformers.Wav2Vec2PhonemeCTCTokenizer("ctc/vocab.json", do_phonemize=False)
    for clip in map(json.loads, Path("ctc/manifest.jsonl").read_text("utf-8").splitlines()):
        assert tokenizer.decode(clip["labels"]) == clip["text"]


def test_datasets_loads_an_audiofolder():
    datasets = pytest.importorskip("datasets")
    pytest.importorskip("soundfile" if datasets.__version__.startswith("3.") else "torchcodec")
    export_corpus("clips.csv", "folder", "audiofolder")
    rows = datasets.load_dataset("audiofolder", data_files="folder/**", cache_dir="cache")["train"]
    assert len(rows[0]["audio"]["array"]) == 2 * 16000
    assert [row["text"] for row in rows] == [*TEXTS[:3], "汝买十二个饼"]


@pytest.mark.skipif(not shutil.which("mfa"), reason="the Montreal Forced Aligner is not installed")
@pytest.mark.parametrize("lost_word", ["", "diê5"])
def test_mfa_knows_every_word(tmp_path, lost_word):
    """It exits with 0 despite unknown words, so a word is taken out to show that this test would see them."""
    export_corpus("clips.csv", "out", "mfa")
    dictionary = tmp_path / "out/dictionary.txt"
    entries = dictionary.read_text("utf-8").splitlines(keepends=True)
    dictionary.write_text("".join(entry for entry in entries if entry.split()[0] != lost_word), encoding="utf-8")
    options = ["--ignore_acoustics", "--clean", "--no_final_clean", "-j", "1"]
    result = subprocess.run(
        ["mfa", "validate", tmp_path / "out/corpus", dictionary, *options],
        env=os.environ | {"MFA_ROOT_DIR": str(tmp_path / "work"), "COLUMNS": "200"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert f"across {len(TEXTS)} files" in result.stdout + result.stderr
    unknown = [word for path in tmp_path.glob("work/corpus/oovs_found*") for word in path.read_text("utf-8").split()]
    assert unknown == lost_word.split()
