"""pujbase's characters and phrases, whose artificial old accent is brought to that of Chaozhou."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, repeat

import yaml

from teochew_frontend import bundled
from teochew_frontend.errors import FileError, SyllableError
from teochew_frontend.files import read_lines
from teochew_frontend.language import load_language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.maintenance.importing.entries import Entry
from teochew_frontend.maintenance.importing.yaml_nodes import child, compose, items, texts
from teochew_frontend.maintenance.problems import Problem
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import parse_syllable

FILES = ("phrases.yml", "entries.yml")
ACCENT = "ChaoZhou_FuCheng"
NO_INITIAL = "0"
SURNAME = "nr1"

_SYLLABLE = re.compile(r"(.*?)([aeiou][a-z']*|ngh?|m|n)([1-8])")
_CHARACTER_ROW = re.compile(r"[^,]*,[^,]*,[^,]*,[^,]*,(-?[0-9])(,.*)?")

Rows = Iterator[Entry | Problem]


def read_pujbase(path: str, encoding: str | None) -> Rows:
    """The entries of `entries.yml` or `phrases.yml`."""
    root = compose("\n".join(read_lines(path, encoding)), path)
    if not isinstance(root, yaml.SequenceNode):
        raise FileError(f"{path}: is not a list of pujbase's characters or phrases")
    for line, key, value in items(root):
        yield from _phrase(path, line, key) if "|" in key else _character(path, line, key, value)


def _phrase(path: str, line: int, key: str) -> Rows:
    spellings, readings, *others = key.split("|")
    words = spellings.split("/")
    if SURNAME in others[1:2] and all(len(word) == 1 for word in words):
        return  # a character has its reading as a surname only in a name
    for rank, reading in enumerate(readings.split("/")):
        syllables = re.findall(r"[^-\s]+", reading)
        # Spellings of different lengths each have their own reading.
        fitting = [word for word in words if len(word) == len(syllables)]
        yield from _entries(path, line, fitting or words, syllables, rank)


def _character(path: str, line: int, key: str, readings: yaml.Node | None) -> Rows:
    rows = list(items(readings))
    if not rows:
        yield Problem(path, line, f"{key} has no reading")
    for row_line, row, details in rows:
        found = _CHARACTER_ROW.fullmatch(row)
        if not found:
            yield Problem(path, row_line, f"{row!r} is not initial,final,tone,register,frequency")
            continue
        local = texts(child(child(details, "aka_replace"), ACCENT))
        for sounds in local[0].split("/") if local else [row]:
            syllable = "".join(sounds.split(",")[:3]).removeprefix(NO_INITIAL)
            yield from _entries(path, row_line, key.split(","), [syllable], max(int(found[1]), 0))


def _entries(path: str, line: int, words: list[str], syllables: list[str], rank: int) -> Rows:
    for word in dict.fromkeys(words):
        try:
            yield Entry(path, line, word, " ".join(map(in_chaozhou, syllables, chain(word, repeat("")))), rank)
        except SyllableError as error:
            yield Problem(path, line, str(error))


def in_chaozhou(syllable: str, character: str = "") -> str:
    """One of pujbase's syllables in Chaozhou Peng'im. Of two ways to spell it, the character's listed one is taken.

    >>> in_chaozhou("kian1"), in_chaozhou("png2")
    ('giêng1', 'bung2')
    """
    usual, other = _CHANGED[syllable, False], _CHANGED[syllable, True]
    listed = [reading.pengim for reading in load_language().part(Lexicon).readings[character]]
    return other if other in listed and usual not in listed else usual


def _changed(key: tuple[str, bool]) -> str:
    syllable, with_optional = key
    parts = _SYLLABLE.fullmatch(syllable.lower())
    if not parts:
        raise SyllableError(f"{syllable!r} is not a syllable: it needs a final and a tone number")
    # An apostrophe marks a vowel that only some accents make nasal, as Chaozhou does.
    sounds = f"{parts[1]},{parts[2]}".replace("'", "")
    for _, pattern, replacement, when in _sound_changes():
        if (with_optional or when == "always") and (found := re.fullmatch(pattern, sounds)):
            sounds = found.expand(replacement)
    return str(parse_syllable(sounds.replace(",", "") + parts[3], "puj"))


_CHANGED = Memo(_changed)


@cache
def _sound_changes() -> list[tuple[str, ...]]:
    rows = bundled.rows("import/pujbase_sounds.tsv", "priority", "pattern", "replacement", "when")
    return sorted(rows, key=lambda row: int(row[0]))
