"""Generated recordings whose pitch tells the time: second N sounds at 200 + 100 * N Hz."""

import math
import wave
from array import array
from itertools import pairwise
from pathlib import Path

import av
import pytest

CODECS = {".mp3": "libmp3lame", ".flac": "flac", ".ogg": "libopus", ".m4a": "aac", ".mp4": "aac", ".mkv": "flac"}


def tones(seconds, rate):
    pitches = (200 + 100 * (at // rate) for at in range(round(seconds * rate)))
    return array("h", (int(9000 * math.sin(2 * math.pi * pitch * at / rate)) for at, pitch in enumerate(pitches)))


def record(path, seconds=2, rate=8000, channels=1, late=0):
    """A second channel is silent. An MP4 or MKV file has a picture too, after which the sound starts `late`."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    mono = tones(seconds, rate)
    samples = array("h", bytes(2 * channels * len(mono)))
    samples[::channels] = mono
    if path.suffix.lower() == ".wav":
        with wave.open(str(path), "wb") as file:
            file.setparams((channels, 2, rate, 0, "NONE", ""))
            file.writeframes(samples)
        return str(path)
    layout = "mono" if channels == 1 else "stereo"
    with av.open(str(path), "w") as container:
        stream = container.add_stream(CODECS[path.suffix], rate, layout=layout)
        if path.suffix in (".mp4", ".mkv"):
            video = container.add_stream("mpeg4", 1, width=16, height=16)
            container.mux([*video.encode(av.VideoFrame(16, 16)), *video.encode()])
        frame = av.AudioFrame("s16", layout, len(mono))
        frame.planes[0].update(samples)
        frame.rate, frame.pts = rate, late * rate
        container.mux([*stream.encode(frame), *stream.encode()])
    return str(path)


def heard(path):
    """The rate of a mono 16-bit WAV file, its length, and which second of the generated recording it sounds like."""
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth()) == (1, 2)
        rate, samples = file.getframerate(), array("h", file.readframes(file.getnframes()))
    seconds = len(samples) / rate
    pitch = sum(a < 0 <= b for a, b in pairwise(samples)) / seconds
    return rate, round(seconds, 2), round((pitch - 200) / 100, 1) if max(samples) > 100 else None


@pytest.fixture(name="record")
def record_fixture():
    return record


@pytest.fixture(name="heard")
def heard_fixture():
    return heard


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
