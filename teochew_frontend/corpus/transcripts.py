"""Several transcripts of the same clips: joining them by id, and cutting them into tokens that can be compared."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from teochew_frontend.corpus.columns import HAN, HAN_RANGES
from teochew_frontend.corpus.manifest import Manifest
from teochew_frontend.errors import FileError, SyllableError
from teochew_frontend.frontend import Frontend
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import all_initials, parse_reading

# A Han or private-use character, or a whole word of another script.
_TOKEN = re.compile(rf"([{HAN_RANGES}]|(?:[^\W_{HAN_RANGES}][\u0300-\u036f]*)+)")
_BRACKETED_TONE = re.compile(r"\(\w\)")


class Transcript(NamedTuple):
    """What is kept of a row while manifests are joined."""

    line: int
    text: str
    reading: str
    audio: str
    speaker: str


def join_by_id(manifests: Sequence[Manifest]) -> list[dict[str, Transcript]]:
    """Each manifest's rows by id; by audio path if only that is common to all; by line number if none has either."""
    by_audio = all(m.columns.audio for m in manifests) and not all(m.columns.id for m in manifests)
    tables = [_by_id(manifest, by_audio) for manifest in manifests]
    for manifest, table in zip(manifests, tables, strict=True):
        if not table:
            raise FileError(f"{manifest.name}: has no rows")
    for manifest, table in zip(manifests, tables, strict=True):
        if all(table.keys().isdisjoint(other) for other in tables if other is not table):
            raise FileError(
                f"{manifest.name}: shares no id with the rest (its first is {next(iter(table))!r}): "
                "name the column of the ids with --id-column"
            )
    return tables


def _by_id(manifest: Manifest, by_audio: bool) -> dict[str, Transcript]:
    table: dict[str, Transcript] = {}
    for row in manifest.to_be_held().rows():
        id_ = (by_audio and row.audio) or row.name
        if id_ in table:
            raise FileError(f"{manifest.name}:{row.line}: the id {id_!r} is on line {table[id_].line} too")
        table[id_] = Transcript(row.line, row.text, row.reading, row.audio, row.speaker)
    return table


def cut(text: str) -> tuple[list[str], list[str]]:
    """A text's tokens, and the punctuation and space before, between and after them."""
    parts = _TOKEN.split(text)
    return parts[1::2], parts[::2]


def plain(text: str) -> str:
    """A text without the letter case and the character widths that a speaker cannot show."""
    return unicodedata.normalize("NFKC", text).casefold()


def syllables_in(reading: str, *, strict: bool = True) -> list[str]:
    """The syllables of Peng'im or phonemes, in standard spelling. Of `ziah8(4)`, the cited tone is taken.

    What is no syllable raises a `SyllableError`, or without `strict` is kept as it is written.
    """
    tokens = _TOKEN.findall(_BRACKETED_TONE.sub("", reading))
    if not _initials().isdisjoint(tokens):
        unread = iter(tokens)
        tokens = [token + next(unread, "") if token in _initials() else token for token in unread]
    syllables: list[str] = []
    for token in tokens:
        syllables += _parsed[token] or (map(str, parse_reading(token)) if strict else [plain(token)])
    return syllables


def is_romanized(text: str) -> bool:
    """Whether a transcript is Peng'im rather than characters. One good syllable shows it, since recognizers err."""
    return not HAN.search(text) and any(map(_parsed.__getitem__, _TOKEN.findall(text)))


def check_notation(name: str, column: str | None, transcripts: Sequence[str]) -> None:
    """Refuse a column that has no characters and is mostly not Peng'im, such as IPA. It would all count as wrong."""
    if any(map(HAN.search, transcripts)):
        return
    lettered = [text for text in transcripts if any(map(str.isalpha, text))]
    others = [text for text in lettered if not is_romanized(text)]
    if 2 * len(others) > len(lettered):
        raise FileError(
            f"{name}: column {column} has {others[0][:40]!r}, which is neither characters nor Peng'im: "
            "IPA and other notations cannot be scored, so name another column"
        )


def _parse(token: str) -> list[str]:
    try:
        return [*map(str, parse_reading(token))]
    except SyllableError:
        return []


_parsed = Memo(_parse)


@cache
def _initials() -> frozenset[str]:
    return frozenset(all_initials())


def as_spoken(text: str, frontend: Frontend) -> str:
    """A transcript with its numbers spelled out, so that 12 and 十二 agree."""
    return text if is_romanized(text) else frontend.normalize(text)
