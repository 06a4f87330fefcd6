"""The trainers: for each, the line that a clip adds to its files, the audio that it reads, and its limits."""

from collections.abc import Callable, Collection, Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from teochew_frontend.corpus.export import tables
from teochew_frontend.corpus.export.items import AudioNeeds, Item, field
from teochew_frontend.corpus.export.tables import Exported
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.files.tables import quote

COSYVOICE_PROMPT = "You are a helpful assistant.<|endofprompt|>"
SPEAKER_NUMBER = "\0"
"""Stands in a line for a number that depends on the rows before it."""


class Target(NamedTuple):
    """What one trainer takes."""

    lines: Mapping[str, Callable[[Item], str]]
    """A clip's line in each file. A name with `{}` is a file for each clip, beside its audio."""
    tokens: Callable[[Item], Collection[str]]
    """What the trainer's vocabulary has to hold."""
    name: Callable[[Item], str]
    """What the trainer knows a clip by, so that no two may share it."""
    audio: AudioNeeds = AudioNeeds()
    max_length: int = 0
    """The characters of a clip's tokens past which the trainer drops it. 0 is no limit."""
    header: str = ""
    is_kaldi: bool = False
    """Whether the lines are in the byte order of their names, and parts of recordings need their ends."""
    speaker: Callable[[Item], str] = attrgetter("speaker")
    numbers_speakers: bool = False
    collect: Callable[[Item], Iterable[object]] = lambda _: ()
    """What the tables need to know of a clip."""
    tables: tuple[Callable[[Exported], None], ...] = ()
    """The files that follow the last clip."""


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def _piped(*cells: object) -> str:
    return "|".join([str(cell) for cell in cells if cell is not None])


def _json(**values: object) -> str:
    return json_line({key: value for key, value in values.items() if value is not None})


# The suffixes that libsndfile reads, and so librosa and torchaudio.
_SOUND_FILES = (".wav", ".flac", ".mp3", ".ogg")
_audio, _transcript = attrgetter("audio"), attrgetter("transcript")

_KALDI = Target(
    {
        "text": lambda clip: " ".join([clip.kaldi_id, *[word for word, _ in clip.speech.words]]),
        "utt2spk": lambda clip: f"{clip.kaldi_id} {clip.kaldi_speaker}",
    },
    attrgetter("speech.phones"),
    attrgetter("kaldi_id"),
    AudioNeeds((".wav",), plain=True, takes_parts=True, takes_spaces=False),
    is_kaldi=True,
    speaker=attrgetter("kaldi_speaker"),
    collect=attrgetter("speech.words"),
    tables=(tables.kaldi_folder, tables.kaldi_dictionary),
)
_DIFFSINGER = Target(
    {
        "phones.txt": lambda clip: _piped(
            clip.name_in_folder,
            "".join([word for word, _ in clip.speech.words]),
            " ".join([syllable[:-1] for syllable in clip.speech.syllables]),
            " ".join(clip.speech.toneless_phones),
        )
    },
    attrgetter("speech.toneless_phones"),
    attrgetter("place"),
    AudioNeeds((".wav",), gathered=True),
    collect=attrgetter("speech.syllables"),
    tables=(tables.singing_dictionary,),
)

TARGETS: dict[str, Target] = {
    "mfa": Target(
        {"{}.lab": lambda clip: " ".join(clip.speech.syllables)},
        attrgetter("speech.phones"),
        attrgetter("place"),
        AudioNeeds(_SOUND_FILES, folder="corpus/{speaker}", gathered=True),
        collect=attrgetter("speech.syllables"),
        tables=(tables.mfa_dictionary,),
    ),
    "kaldi": _KALDI,
    "icefall": _KALDI,
    "icefall-tts": Target(
        {
            "tokens.jsonl": lambda clip: _json(
                id=clip.kaldi_id, clip_id=clip.id, text=clip.speech.heard, tokens=clip.speech.tokens
            )
        },
        attrgetter("speech.tokens"),
        attrgetter("kaldi_id"),
        tables=(tables.icefall_tts_tokens,),
    ),
    "ctc": Target(
        {
            "manifest.jsonl": lambda clip: _json(
                id=clip.id_or_path,
                audio_filepath=clip.audio,
                offset=clip.start,
                duration=clip.seconds,
                text=" ".join(tokens := clip.speech.sound_tokens),
                labels=clip.speech.spellings.symbols.encode(tokens),
            )
        },
        attrgetter("speech.sound_tokens"),
        attrgetter("id_or_path"),
        AudioNeeds(_SOUND_FILES, takes_parts=True, max_seconds=0),
        tables=(tables.ctc_vocabulary,),
    ),
    "whisper": Target(
        {
            "train.jsonl": lambda clip: _json(
                audio={"path": clip.audio}, sentence=clip.transcript, duration=clip.known_seconds
            )
        },
        _transcript,
        _audio,
        AudioNeeds(_SOUND_FILES, min_seconds=0.5, max_seconds=30),
    ),
    "audiofolder": Target(
        {
            "metadata.jsonl": lambda clip: _json(
                file_name=clip.file_in_folder,
                id=clip.id,
                speaker=clip.speaker,
                text=clip.transcript,
                pengim=clip.speech.reading,
            )
        },
        _transcript,
        attrgetter("place"),
        AudioNeeds(_SOUND_FILES, gathered=True, copied=True),
    ),
    "qwen3-asr": Target(
        {"train.jsonl": lambda clip: _json(audio=clip.audio, text=f"language Chinese<asr_text>{clip.transcript}")},
        _transcript,
        _audio,
        AudioNeeds(_SOUND_FILES),
    ),
    "funasr": Target(
        {
            "train.jsonl": lambda clip: _json(
                key=clip.id_or_path,
                source=clip.audio,
                source_len=round(100 * clip.known_seconds),
                target=(text := clip.transcript),
                target_len=len(text),
            )
        },
        _transcript,
        attrgetter("id_or_path"),
        AudioNeeds(_SOUND_FILES, max_seconds=20.48),
        max_length=2048,
    ),
    "cosyvoice": Target(
        {
            "text": lambda clip: f"{clip.kaldi_id} {clip.transcript}",
            "utt2spk": _KALDI.lines["utt2spk"],
            "instruct": lambda clip: f"{clip.kaldi_id} {COSYVOICE_PROMPT}",
        },
        _transcript,
        attrgetter("kaldi_id"),
        AudioNeeds((".wav",), plain=True, takes_spaces=False, max_seconds=30),
        is_kaldi=True,
        speaker=attrgetter("kaldi_speaker"),
        tables=(tables.kaldi_folder,),
    ),
    "f5-tts": Target(
        {"metadata.csv": lambda clip: _piped(quote(clip.audio, "|"), clip.speech.reading)},
        attrgetter("speech.reading"),
        _audio,
        AudioNeeds(_SOUND_FILES, min_seconds=0.3, max_seconds=30),
        header="audio_file|text",
    ),
    "piper": Target(
        {
            "metadata.csv": lambda clip: _piped(
                quote(clip.audio, "|"),
                quote(field(clip.speaker), "|") if clip.has_speakers else None,
                quote(clip.written, "|"),
                _spaced(clip.speech.spellings.symbols.padded(clip.speech.ids)),
            )
        },
        attrgetter("speech.tokens"),
        _audio,
        AudioNeeds(_SOUND_FILES),
        tables=(tables.piper_phonemes,),
    ),
    "diamoe": Target(
        {
            "train.txt": lambda clip: "\t".join([clip.name_in_folder, *clip.speech.diamoe[:2]]),
            "infer.txt": lambda clip: f"{clip.name_in_folder}\t{clip.speech.diamoe[0]}\t{clip.speech.diamoe[2]}",
        },
        lambda clip: clip.speech.diamoe[2].split(),
        attrgetter("place"),
        AudioNeeds((".wav", ".mp3"), gathered=True),
    ),
    "gpt-sovits": Target(
        {
            "train.list": lambda clip: _piped(clip.audio, field(clip.speaker), "zh", clip.speech.by_character[0]),
            "2-name2text.txt": lambda clip: "\t".join(
                [clip.file_name, " ".join(clip.speech.tokens), str(clip.speech.word2ph), clip.speech.by_character[0]]
            ),
        },
        attrgetter("speech.tokens"),
        attrgetter("file_name"),
        AudioNeeds((*_SOUND_FILES, ".m4a")),
        tables=(tables.symbol_list,),
    ),
    # These two name a feature file by replacing `.wav` in a path. Given any other, they write over the audio.
    "bert-vits2": Target(
        {
            "train.list.cleaned": lambda clip: _piped(
                *(clip.audio, field(clip.speaker), "ZH", clip.speech.by_character[0]),
                *[_spaced(column) for column in clip.speech.bert_vits2],
            )
        },
        lambda clip: clip.speech.bert_vits2[0],
        _audio,
        AudioNeeds((".wav",), plain=True, max_seconds=11.6),
        max_length=384,
        tables=(tables.toneless_symbol_list,),
    ),
    "vits": Target(
        {
            "filelist.txt": lambda clip: _piped(
                clip.audio, SPEAKER_NUMBER if clip.has_speakers else None, clip.speech.reading
            )
        },
        attrgetter("speech.reading"),
        _audio,
        AudioNeeds((".wav",), plain=True, max_seconds=11.6),
        max_length=190,
        numbers_speakers=True,
        tables=(tables.letter_list, tables.speaker_numbers),
    ),
    "ljspeech": Target(
        {"metadata.csv": lambda clip: _piped(clip.name_in_folder, clip.written, clip.speech.reading)},
        attrgetter("speech.reading"),
        attrgetter("place"),
        AudioNeeds((".wav",), gathered=True),
        tables=(tables.letter_list,),
    ),
    "diffsinger": _DIFFSINGER,
    "opencpop": _DIFFSINGER,
}
