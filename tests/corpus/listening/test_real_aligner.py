"""The real Montreal Forced Aligner, on generated audio in which each sound is a chord of its own."""

import os
import random
import wave
from pathlib import Path

import pytest

from teochew_frontend import Frontend
from teochew_frontend.corpus import listen_to_corpus

pytestmark = pytest.mark.skipif(not os.environ.get("TCFE_MFA"), reason="set TCFE_MFA to the path of mfa to run it")

WORDS = ["航路", "行路", "雞卵", "豬肉", "天氣", "花"]
RATE = 16000


def speak(path, sounds, chance):
    import numpy as np

    noise = np.random.default_rng(chance.randrange(1000))
    pieces = [np.zeros(RATE // 5)]
    for sound in sounds:
        times = np.arange(chance.randrange(RATE // 14, RATE // 7)) / RATE
        pitches = random.Random(sound).sample(range(200, 5000, 100), 3)
        pieces.append(sum(3000 * np.sin(2 * np.pi * pitch * chance.uniform(0.98, 1.02) * times) for pitch in pitches))
    samples = np.concatenate([*pieces, pieces[0]])
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples + noise.normal(0, 200, len(samples))).astype("<i2").tobytes())


def test_it_hears_another_reading_and_leaves_the_home_folder_alone(sounds_of, tmp_path, monkeypatch):
    folder, home, chance, hokkien = (
        Path("台語 clips"),
        tmp_path / "home",
        random.Random(0),
        Frontend(language="hokkien"),
    )
    folder.mkdir()
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    rows = [(text := "，".join(chance.sample(WORDS, 2)), hokkien.g2p(text).replace(",", "")) for _ in range(150)]
    rows.append(("行路，花", "hang5 loo7 hue1"))
    for number, (_, said) in enumerate(rows):
        speak(folder / f"{number}.wav", [each for own in sounds_of(said, "hokkien") for each in own], chance)
    lines = [f"{number}.wav,s{number % 2},{text}\n" for number, (text, _) in enumerate(rows)]
    (folder / "clips.csv").write_text("audio,speaker,text\n" + "".join(lines), "utf-8")

    summary = listen_to_corpus(folder / "clips.csv", hokkien, mfa=os.environ["TCFE_MFA"])
    assert [(row.id, row.heard) for row in summary.findings if row.kind == "changed"] == [("150.wav", "hang5")]
    assert list(home.iterdir()) == []
