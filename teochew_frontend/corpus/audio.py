"""Recordings: how long they are, their samples, and clips cut from them.

A mono 16-bit WAV file needs only the standard library. Any other audio, and the sound of a video, needs PyAV.
"""

from __future__ import annotations

import os
import wave
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from teochew_frontend.errors import FileError, OptionError, needing_extra

if TYPE_CHECKING:
    from av import AudioFrame, AudioStream
    from av.container import InputContainer

SUFFIXES = (
    *(".wav", ".flac", ".aiff", ".aif", ".sph", ".m4a", ".mp3", ".ogg", ".oga", ".opus", ".aac", ".wma", ".amr"),
    *(".mp4", ".mkv", ".webm", ".mov", ".avi", ".flv", ".m4v", ".mpg", ".mpeg", ".ts", ".wmv", ".rmvb"),
)
"""Of recordings that share a stem, the one whose suffix comes first here is used."""
MOST_HOURS = 24
LEAST_RATE, MOST_RATE = 4_000, 192_000
RECORDED_RATES = range(1_000, 768_001)
TOLERANCE = 0.1
"""Seconds by which a rounded time, or a length from a header, may miss the end of a recording."""

SAMPLE_BYTES = 2
_BLOCK_SAMPLES = 1 << 18
_MOST_WAV_BYTES = (1 << 32) - 64
_LENGTH_IS_ESTIMATED = ("mp3", "aac")


class Recording(NamedTuple):
    """What is known of an audio file without decoding it."""

    path: str
    seconds: float
    rate: int
    channels: int
    is_plain: bool
    """Whether it is a mono 16-bit WAV file, which every trainer reads."""


class Cut(NamedTuple):
    """A part of a recording, in seconds, and the WAV file that it becomes. Without an `end` it runs to the last."""

    start: float
    end: float | None
    path: str


def probe(path: str) -> Recording:
    """Look at a recording. One that is unreadable, empty or past the limits raises a `FileError`."""
    recording = _probe_wav(path) or _probe_other(path)
    if recording.seconds > MOST_HOURS * 3600:
        raise FileError(f"lasts over {MOST_HOURS} hours, which is the limit: split it", path=path)
    if recording.rate not in RECORDED_RATES:
        raise FileError(f"is damaged: its header gives a sample rate of {recording.rate:,} Hz", path=path)
    if not recording.seconds:
        raise FileError("holds no sound", path=path)
    return recording


def check_rate(rate: int | None) -> None:
    if rate is not None and not LEAST_RATE <= rate <= MOST_RATE:
        raise OptionError(f"the rate is in Hz, from {LEAST_RATE} to {MOST_RATE}, not {rate}")


def end_within(start: float, end: float | None, seconds: float) -> float:
    """Where a clip ends in a recording of a length. Times that the recording cannot hold raise a `FileError`."""
    if not start >= 0 or not (end is None or end > start):
        raise FileError(f"the clip runs from {start:g} s to {end or 0:g} s, which is no length of time")
    if start >= seconds or (end or 0) > seconds + TOLERANCE:
        raise FileError(f"the clip reaches {end or start:g} s, past the end of its audio at {seconds:.2f} s")
    return seconds if end is None else min(end, seconds)


def samples(recording: Recording, rate: int | None = None, channel: int | None = None) -> Generator[bytes, None, None]:
    """A recording as blocks of mono 16-bit samples in the machine's byte order, from time 0 on.

    The channels are mixed unless one is chosen. An empty block stands where damaged data was left out.
    """
    if channel is not None and not 0 <= channel < recording.channels:
        raise FileError(f"has no channel {channel}", path=recording.path)
    if recording.is_plain and rate in (None, recording.rate):
        with wave.open(recording.path) as file:
            yield from iter(lambda: file.readframes(_BLOCK_SAMPLES), b"")
    else:
        yield from _decoded(recording, rate or recording.rate, channel)


def cut(
    recording: Recording,
    cuts: Iterable[Cut],
    rate: int | None = None,
    channel: int | None = None,
    on_cut: Callable[[int], object] | None = None,
) -> dict[Cut, str]:
    """Write clips as mono 16-bit WAV files, decoding the recording once and holding one block of it at a time.

    Gives the cause for each clip that the recording does not hold whole. Those leave no file.
    """
    rate = rate or recording.rate
    clips = [_Clip(each, rate) for each in cuts]
    try:
        with closing(samples(recording, rate, channel)) as blocks:
            position = _share_out(blocks, clips, rate, on_cut) if clips else 0
    finally:
        for clip in clips:
            clip.close()
    faults = {}
    for clip in clips:
        if clip.first >= position or (clip.cut.end or recording.seconds) > position / rate + TOLERANCE:
            clip.fault = clip.fault or f"the recording's sound stops at {position / rate:.2f} s"
        if clip.fault:
            faults[clip.cut] = clip.fault
            with suppress(FileNotFoundError):
                os.remove(clip.cut.path)
    return faults


def _share_out(blocks: Iterator[bytes], clips: list[_Clip], rate: int, on_cut: Callable[[int], object] | None) -> int:
    """Give each block to the clips that it is a part of. Gives the number of samples that this took."""
    waiting, started = sorted(clips, key=lambda clip: -clip.first), list[_Clip]()
    position, after_damage = 0, False
    for block in blocks:
        for clip in started if after_damage and block else ():
            clip.fault = f"the recording is damaged at {position / rate:.1f} s"
        after_damage = not block
        end = position + len(block) // SAMPLE_BYTES
        while waiting and waiting[-1].first < end:
            started.append(waiting.pop())
        before = len(started)
        started = [clip for clip in started if clip.take(block, position)]
        position = end
        if on_cut:
            on_cut(before - len(started))
        if not (waiting or started):
            break
    if on_cut:
        on_cut(len(started) + len(waiting))
    return position


class _Clip:
    """A clip while it is written."""

    def __init__(self, cut: Cut, rate: int) -> None:
        self.cut = cut
        self.fault = ""
        self.first = round(cut.start * rate)
        self._last = round((MOST_HOURS * 3600 if cut.end is None else cut.end) * rate)
        self._rate = rate
        self._file: wave.Wave_write | None = None

    def take(self, block: bytes, position: int) -> bool:
        """Write the clip's share of a block that starts at a position, and say whether it wants more."""
        if (position - self.first) * SAMPLE_BYTES + len(block) > _MOST_WAV_BYTES:
            self.fault = "the clip is too long for a WAV file"
            self.close()
            return False
        if self._file is None:
            self._file = wave.open(self.cut.path, "wb")  # noqa: SIM115 - open from block to block
            self._file.setparams((1, SAMPLE_BYTES, self._rate, 0, "NONE", ""))
        stop = (self._last - position) * SAMPLE_BYTES
        self._file.writeframesraw(memoryview(block)[max(self.first - position, 0) * SAMPLE_BYTES : stop])
        if stop <= len(block):
            self.close()
        return stop > len(block)

    def close(self) -> None:
        if self._file:
            self._file.close()


def _probe_wav(path: str) -> Recording | None:
    with suppress(OSError, EOFError, RuntimeError, wave.Error), open(path, "rb") as stream, wave.open(stream) as file:
        channels, width, rate, frames, *_ = file.getparams()
        # The header of a file that was streamed or cut short promises more than the file holds.
        frames = min(frames, (os.fstat(stream.fileno()).st_size - stream.tell()) // (channels * width))
        if rate:
            is_plain = (channels, width, frames) == (1, SAMPLE_BYTES, file.getnframes())
            return Recording(path, frames / rate, rate, channels, is_plain)
    return None


def _probe_other(path: str) -> Recording:
    with _opened(path) as (container, stream):
        unit = stream.time_base or 0
        lead = float((stream.start_time or 0) * unit) - _origin(container)
        seconds = float((stream.duration or 0) * unit)
        if not seconds or container.format.name in _LENGTH_IS_ESTIMATED:
            ends = (packet.pts + (packet.duration or 0) for packet in container.demux(stream) if packet.pts is not None)
            counted = float((max(ends, default=0) - (stream.start_time or 0)) * unit)
            # A header that is right also knows how much padding the encoder added.
            seconds = seconds if seconds and abs(seconds - counted) < TOLERANCE else counted
        return Recording(path, max(lead + seconds, 0), stream.codec_context.rate, stream.codec_context.channels, False)


@contextmanager
def _opened(path: str) -> Iterator[tuple[InputContainer, AudioStream]]:
    with needing_extra("audio", f"reading {os.path.basename(path)}"):
        import av
    try:
        # A playlist under an audio file's name must not make FFmpeg fetch anything.
        options = {"protocol_whitelist": "file"}
        with av.open(f"file:{os.path.abspath(path)}", "r", options=options) as container:
            stream = next(iter(container.streams.audio), None)
            if stream is None or stream.codec_context is None or not stream.codec_context.rate:
                raise FileError("holds no sound", path=path)
            yield container, stream
    except av.FFmpegError as error:
        raise FileError(f"cannot be read as audio: {error.strerror}", path=path) from error


def _origin(container: InputContainer) -> float:
    """The timestamp that a player shows as 0, and that subtitles count from."""
    return (container.start_time or 0) / 1_000_000


def _decoded(recording: Recording, rate: int, channel: int | None) -> Iterator[bytes]:
    with _opened(recording.path) as (container, stream):
        converter = _Converter(rate, channel)
        origin, clock = _origin(container), 0.0
        for frame in _frames(container, stream):
            if frame is None:
                yield from converter.drain()
                yield b""
                continue
            # A video's sound may start late or drop out, and the subtitles' clock runs on.
            gap = 0 if frame.time is None else frame.time - origin - clock
            if gap > TOLERANCE / 2 and clock + gap < recording.seconds:
                yield from converter.drain()
                yield from _silence(round(gap * rate))
                clock += gap
            clock += frame.samples / frame.rate
            yield from converter.add(frame)
        yield from converter.drain()


def _frames(container: InputContainer, stream: AudioStream) -> Iterator[AudioFrame | None]:
    """Each frame, and None for a packet that is damaged."""
    from av import FFmpegError

    for packet in container.demux(stream):
        try:
            yield from stream.decode(packet)
        except FFmpegError:
            yield None


def _silence(count: int) -> Iterator[bytes]:
    for done in range(0, count, _BLOCK_SAMPLES):
        yield bytes(SAMPLE_BYTES * min(_BLOCK_SAMPLES, count - done))


class _Converter:
    """Gathers frames into blocks of one channel at one rate. The frames' own format may change on the way."""

    def __init__(self, rate: int, channel: int | None) -> None:
        self._rate = rate
        self._channel = channel
        self._restart()

    def _restart(self) -> None:
        from av import AudioFifo, AudioResampler

        self._gathered = AudioFifo()
        self._resampler = AudioResampler("s16p", "mono" if self._channel is None else None, self._rate)

    def add(self, frame: AudioFrame) -> Iterator[bytes]:
        frame.pts = None
        try:
            self._gathered.write(frame)
        except ValueError:
            yield from self.drain()
            self._gathered.write(frame)
        if self._gathered.samples >= _BLOCK_SAMPLES:
            yield from self._converted(self._gathered.read())

    def drain(self) -> Iterator[bytes]:
        if self._gathered.samples:
            yield from self._converted(self._gathered.read())
        yield from self._converted(None)
        self._restart()

    def _converted(self, gathered: AudioFrame | None) -> Iterator[bytes]:
        for frame in self._resampler.resample(gathered):
            if frame.samples:
                yield bytes(frame.planes[self._channel or 0])[: frame.samples * SAMPLE_BYTES]
