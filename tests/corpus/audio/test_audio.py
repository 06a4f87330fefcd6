import os
import struct
import sys
from pathlib import Path

import pytest

from teochew_frontend.corpus import audio
from teochew_frontend.corpus.audio import Cut, cut, probe
from teochew_frontend.errors import FileError, MissingExtraError


@pytest.mark.parametrize("suffix", [".wav", ".mp3", ".flac", ".ogg", ".m4a", ".mp4"])
@pytest.mark.parametrize("channels", [1, 2])
def test_each_clip_holds_its_own_second(record, heard, monkeypatch, suffix, channels):
    monkeypatch.setattr(audio, "_BLOCK_SAMPLES", 3000)
    recording = probe(record(f"a{suffix}", 4, 16000, channels))
    assert recording.seconds == pytest.approx(4, abs=0.07)
    assert recording.is_plain == (suffix == ".wav" and channels == 1)
    cuts = [Cut(3, 4, "3.wav"), Cut(1, 2, "1.wav"), Cut(1.5, 2.5, "both.wav")]
    assert cut(recording, cuts, 16000) == {}
    assert [heard(each.path) for each in cuts] == [(16000, 1, 3), (16000, 1, 1), (16000, 1, 1.5)]


def test_a_rate_and_a_channel_can_be_chosen(record, heard):
    recording = probe(record("a.wav", channels=2))
    for channel in 0, 1:
        cut(recording, [Cut(1, None, f"{channel}.wav")], 22050, channel)
    assert [heard("0.wav"), heard("1.wav")] == [(22050, 1, 1), (22050, 1, None)]


def test_sound_that_starts_after_the_picture_keeps_the_subtitles_clock(record, heard):
    recording = probe(record("a.mkv", late=2))
    assert recording.seconds == pytest.approx(4, abs=0.01)
    cut(recording, [Cut(0.5, 1.5, "before.wav"), Cut(3, 4, "last.wav")])
    assert [heard("before.wav"), heard("last.wav")] == [(8000, 1, None), (8000, 1, 1)]


def test_a_file_that_was_cut_short_gives_no_short_clip(record):
    record("a.wav", 4)
    os.truncate("a.wav", 44 + 2 * 8000 * 2)
    assert probe("a.wav").seconds == 2
    record("a.flac", 4)
    os.truncate("a.flac", os.path.getsize("a.flac") - 9000)
    whole, lost = Cut(0, 0.5, "0.wav"), Cut(0, 4, "4.wav")
    assert list(cut(probe("a.flac"), [whole, lost])) == [lost]
    assert sorted(map(str, Path().glob("?.wav"))) == ["0.wav", "a.wav"]


def test_what_is_not_audio_is_named():
    Path("a.mp3").write_text("not audio")
    with pytest.raises(FileError, match=r"a\.mp3: cannot be read as audio"):
        probe("a.mp3")


def test_a_recording_past_the_limit_is_refused():
    size = 25 * 3600
    header = struct.pack("<4sI8sIHHIIHH4sI", b"RIFF", size + 36, b"WAVEfmt ", 16, 1, 1, 1, 1, 1, 8, b"data", size)
    Path("a.wav").write_bytes(header + bytes(size))
    with pytest.raises(FileError, match="over 24 hours"):
        probe("a.wav")


def test_plain_wav_needs_no_extra_and_other_audio_names_it(record, heard, monkeypatch):
    record("a.wav"), record("a.mp3")
    monkeypatch.setitem(sys.modules, "av", None)
    cut(probe("a.wav"), [Cut(1, 2, "1.wav")])
    assert heard("1.wav") == (8000, 1, 1)
    with pytest.raises(MissingExtraError, match=r'pip install ".\[audio\]"'):
        probe("a.mp3")
