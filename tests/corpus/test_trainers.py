"""The exports, given to the real tools. Each test skips unless its tool is installed: see docs/training.md."""

import csv
import json
import os
import random
import shutil
import subprocess
import wave

import pytest

from teochew_frontend import g2p
from teochew_frontend.corpus.export import export_corpus

TEXTS = ["伊人，底块？", "潮州人爱食茶。", "我唔知黄先生住在底块", "汝买12个饼"]
SAMPLE_RATE = 16_000


@pytest.fixture
def manifest(tmp_path):
    noise = random.Random(0)
    for number in range(len(TEXTS)):
        with wave.open(str(tmp_path / f"u{number}.wav"), "wb") as audio:
            audio.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            audio.writeframes(noise.randbytes(4 * SAMPLE_RATE))
    rows = (f"u{number}.wav|s{number % 2}|{text}\n" for number, text in enumerate(TEXTS))
    (tmp_path / "list.txt").write_text("".join(rows), encoding="utf-8")
    return tmp_path / "list.txt"


@pytest.mark.skipif(not shutil.which("mfa"), reason="the Montreal Forced Aligner is not installed")
@pytest.mark.parametrize("lost_word", ["", "diê5"])
def test_mfa_knows_every_word(manifest, tmp_path, lost_word):
    """It exits with 0 despite unknown words, so a word is taken out to show that this test would see them."""
    export_corpus(manifest, tmp_path / "out", "mfa")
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
    assert f"Found 2 speakers across {len(TEXTS)} files" in result.stdout + result.stderr
    unknown = [word for path in tmp_path.glob("work/corpus/oovs_found*") for word in path.read_text("utf-8").split()]
    assert unknown == lost_word.split()


def test_piper_makes_the_same_ids(manifest, tmp_path):
    piper = pytest.importorskip("piper.phoneme_ids")
    export_corpus(manifest, tmp_path / "out", "piper")
    id_map = json.loads((tmp_path / "out/phonemes.json").read_text("utf-8"))
    rows = csv.reader((tmp_path / "out/metadata.csv").read_text("utf-8").splitlines(), delimiter="|")
    theirs = [piper.phonemes_to_ids(g2p(text, style="phonemes").split(), id_map) for text in TEXTS]
    assert [[*map(int, row[-1].split())] for row in rows] == theirs
