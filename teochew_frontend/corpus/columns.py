"""Finding which field is the text, the id, the audio and so on: by name where there are names, or by content."""

import re
from collections.abc import Mapping, Sequence

from teochew_frontend.corpus.rows import Columns
from teochew_frontend.errors import FileError
from teochew_frontend.files.tables import column_name
from teochew_frontend.lexicon import script

Sample = Mapping[str, Sequence[str]]
"""The first rows' values, by field."""

NO_COLUMN = "none"
"""What to give as the accent column so that none is used."""

# The likeliest name comes first. Names are compared without case, spaces, hyphens and underscores.
_USUAL_NAMES = {
    "id": "id uttid utteranceid utt key clipid segmentid sid uid name 编号 編號 序号 序號",
    "text": "text transcription transcript sentence txt teochew normalizedtext rawtext utterance supervisions.0.text "
    "文本 转写 轉寫 句子 潮汕话 潮汕話 潮州话 潮州話 文字 内容 內容",
    "audio": "audiofilepath filepath audiopath wavpath path audio audiofile wav wavfilename filename file audio.path "
    "recording.sources.0.source 音频 音頻 路径 路徑 文件名 文件 录音 錄音",
    "speaker": "speaker speakerid speakername spk spkid clientid supervisions.0.speaker 说话人 說話人 发音人 發音人",
    "reading": "pengim custom.pengim supervisions.0.custom.pengim reading pinyin 拼音 读音 讀音",
    "accent": "accent accents 口音",
}
_KNOWN_NAMES = frozenset(" ".join(_USUAL_NAMES.values()).split())

HAN_RANGES = "".join(map("-".join, script.HAN_RANGES))
"""What `is_han` accepts, for a pattern."""
HAN = re.compile(f"[{HAN_RANGES}]")
_AUDIO = re.compile(r"\.(wav|flac|mp3|ogg|opus|m4a|aac|webm|sph|pcm|aiff?|amr|wma|mp4)$", re.IGNORECASE)
_SYLLABLE = re.compile(r"(?<!\S)[a-zê]+[1-8](?![^\s(])", re.IGNORECASE)


def is_usual_name(name: str) -> bool:
    """Whether manifests commonly give a column this name."""
    return plain_name(name) in _KNOWN_NAMES


def find_field(wanted: str, fields: Sequence[str]) -> str | None:
    """The field with this name, in this letter case or another."""
    return wanted if wanted in fields else next((f for f in fields if column_name(f) == column_name(wanted)), None)


def find_columns(sample: Sample, asked: Columns, *, named: bool) -> Columns:
    """The field for each role. `named` says whether the fields have names, rather than positions."""
    fields = list(sample)
    if asked.accent == NO_COLUMN:
        return find_columns(sample, asked._replace(accent=None), named=named)._replace(accent=None)
    found = {role: _asked_field(wanted, fields) for role, wanted in asked._asdict().items() if wanted}
    if named:
        by_name = {plain_name(field): field for field in reversed(fields) if field not in found.values()}
        for role, names in _USUAL_NAMES.items():
            if field := next(filter(None, map(by_name.get, names.split())), None):
                found.setdefault(role, field)
    if "text" not in found:
        found["text"] = _text_by_content({f: sample[f] for f in fields if f not in found.values()}, named)
    free = [field for field in fields if field not in found.values()]
    for field in free:
        if _mostly([bool(_AUDIO.search(value)) for value in sample[field]]):
            found.setdefault("audio", field)
    return Columns(**(found if named else _by_position(sample, found) | found))


def _asked_field(wanted: str, fields: list[str]) -> str:
    if field := find_field(wanted, fields):
        return field
    if wanted.isdecimal() and 1 <= int(wanted) <= len(fields):
        return fields[int(wanted) - 1]
    raise FileError(f"there is no column {wanted!r}: choose from {', '.join(fields)}")


def _text_by_content(sample: Sample, named: bool) -> str:
    # Counted over distinct values, because speakers' names are Han too but repeat.
    counts = {
        field: sum(len(HAN.findall(value)) for value in set(values) if not _AUDIO.search(value))
        for field, values in sample.items()
    }
    candidates = [field for field, count in counts.items() if count]
    if len(candidates) == 1 or (not named and (candidates or len(sample) == 1)):
        return max(reversed(counts), key=counts.__getitem__)
    if not candidates:
        raise FileError("no column has Chinese text or a name such as text: name one with --text-column")
    raise FileError(f"name the column of the text with --text-column: choose from {', '.join(candidates)}")


def _by_position(sample: Sample, found: Mapping[str, str]) -> dict[str, str]:
    """The roles in a list without a header, which runs: id or audio, speaker, text, reading."""
    fields = list(sample)
    at = fields.index(found["text"])
    before = [field for field in fields[:at] if field not in found.values()]
    roles = {}
    if before and before[0] == fields[0]:
        roles["id"] = before.pop(0)
    # LJSpeech has the raw text between the id and the normalized text.
    if before and not _mostly([*map(_share_characters, sample[before[0]], sample[found["text"]])]):
        roles["speaker"] = before[0]
    for field in fields[at + 1 :]:
        if _mostly([*map(_could_read, sample[field], sample[found["text"]])]):
            roles["reading"] = field
    return roles


def _share_characters(one: str, other: str) -> bool:
    return one == other or not set(HAN.findall(one)).isdisjoint(other)


def _could_read(reading: str, text: str) -> bool:
    return 2 * len(_SYLLABLE.findall(reading)) > len(HAN.findall(text))


def _mostly(answers: Sequence[bool]) -> bool:
    return 2 * sum(answers) > len(answers)


def plain_name(name: str) -> str:
    """A column's name without case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]", "", column_name(name))
