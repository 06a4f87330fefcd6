"""Reading the dictionaries of pyPengIm, pujbase and Rime."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain, islice, product, repeat
from typing import NamedTuple

import yaml

from teochew_frontend.errors import FileError, SyllableError
from teochew_frontend.files import read_lines
from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.maintenance.problems import WARNING, Finding
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Phonology

MOST_ALTERNATIVES = 16
RARE = "*"

PUJBASE_SOUNDS = "source/import/pujbase_sounds.tsv"
PUJBASE_ACCENT, PUJBASE_SCHEME = "ChaoZhou_FuCheng", "puj"
NO_INITIAL, SURNAME = "0", "nr1"
_SYLLABLE = re.compile(r"(.{0,8}?)([aeiou][a-z']*|ngh?|m|n)([1-8])")
_CHARACTER_ROW = re.compile(r"[^,]*,[^,]*,[^,]*,[^,]*,(-?[0-9])(,.*)?")

END_OF_HEADER, END_OF_COMMENTS = "...", "# no comment"
RIME_COLUMNS = ["text", "code", "weight"]
SAMPLE_ROWS = 2000


class DictionaryRow(NamedTuple):
    """A word and one reading of it, in the lexicon's accent and scheme, that has yet to be checked."""

    path: str
    line: int
    word: str
    pengim: str
    rank: float = 0
    """The dictionary prefers the lowest. Readings of one rank are in no order."""


class _RimeRow(NamedTuple):
    line: int
    word: str
    syllables: list[str]
    weight: str


Rows = Iterator[DictionaryRow | Finding]


class Readers:
    """A method for each format. `scheme` is that of a Rime dictionary's codes, if it is known."""

    def __init__(self, language: Language, encoding: str | None = None, scheme: str | None = None) -> None:
        self._language, self._encoding, self._scheme = language, encoding, scheme
        self._phonology = language.part(Phonology)
        self._readings = language.part(Lexicon).readings
        self._changed = Memo(self._change_sounds)

    def pypengim(self, path: str) -> Rows:
        """Lines of `word#reading`, in which `|` separates the choices for one syllable."""
        for line, text in enumerate(read_lines(path, self._encoding), 1):
            row = text.partition("%")[0].strip()
            key, separator, value = row.partition("#")
            if separator:
                word = key.strip().rstrip("0123456789")  # a digit numbers an alternative
                choices = product(*(syllable.split("|") for syllable in value.split()))
                for reading in map(" ".join, islice(choices, MOST_ALTERNATIVES)):
                    yield DictionaryRow(
                        path, line, word, reading.replace(RARE, ""), RARE in reading or word != key.strip()
                    )
            elif row:
                yield Finding(path, line, "the row has no # between the word and its reading")

    def pujbase(self, path: str) -> Rows:
        """`entries.yml` or `phrases.yml`, whose artificial old accent is brought to the lexicon's."""
        if not self._sound_changes:
            raise FileError(f"pujbase's dictionaries are not in {self._language.name.title()}", path)
        root = _compose("\n".join(read_lines(path, self._encoding)), path)
        if not isinstance(root, yaml.SequenceNode):
            raise FileError("is not a list of pujbase's characters or phrases", path)
        for line, key, value in _items(root):
            yield from self._phrase(path, line, key) if "|" in key else self._character(path, line, key, value)

    def from_pujbase(self, syllable: str, character: str = "") -> str:
        """One of pujbase's syllables as the lexicon has it. Of two ways to spell it, the character's listed one wins.

        >>> from teochew_frontend.language import load_language
        >>> [*map(Readers(load_language()).from_pujbase, ["kian1", "png2"])]
        ['giêng1', 'bung2']
        """
        usual, other = self._changed[syllable, False], self._changed[syllable, True]
        listed = [reading.pengim for reading in self._readings[character]]
        return other if other in listed and usual not in listed else usual

    def rime(self, path: str) -> Rows:
        """`.dict.yaml`: a YAML header that ends in `...`, then tab-separated rows."""
        lines = [line.rstrip() for line in read_lines(path, self._encoding)]
        start = lines.index(END_OF_HEADER) + 1 if END_OF_HEADER in lines else 0
        header = _compose("\n".join(lines[:start]), path)
        if others := _texts(_child(header, "import_tables")):
            yield Finding(path, 0, f"it imports {', '.join(others)}: name those files, or their folder, too", WARNING)
        columns = _texts(_child(header, "columns")) or RIME_COLUMNS
        if not {"text", "code"} <= set(columns):
            raise FileError("the columns must include text and code", path)
        rows = list(_rime_rows(lines, start, columns))
        sample = rows[:: len(rows) // SAMPLE_ROWS + 1]
        scheme = self._scheme or max(self._phonology.schemes, key=partial(self._fit, sample))
        if scheme not in (self._scheme, self._phonology.stored_scheme):
            yield Finding(path, 0, f"its codes are read as {scheme}: name another with --scheme", WARNING)
        pengim = Memo[str, str](lambda syllable: str(self._phonology.parse_syllable(syllable, scheme)))
        for line, word, syllables, weight in rows:
            try:
                yield DictionaryRow(path, line, word, " ".join(map(pengim.__getitem__, syllables)), -_weight(weight))
            except (SyllableError, FileError) as error:
                yield Finding(path, line, str(error))

    def _phrase(self, path: str, line: int, key: str) -> Rows:
        spellings, readings, *others = key.split("|")
        words = spellings.split("/")
        if SURNAME in others[1:2] and all(len(word) == 1 for word in words):
            return  # a character has its reading as a surname only in a name
        for rank, reading in enumerate(readings.split("/")):
            syllables = re.findall(r"[^-\s]+", reading)
            # Spellings of different lengths each have their own reading.
            fitting = [word for word in words if len(word) == len(syllables)]
            yield from self._entries(path, line, fitting or words, syllables, rank)

    def _character(self, path: str, line: int, key: str, readings: yaml.Node | None) -> Rows:
        rows = list(_items(readings))
        if not rows:
            yield Finding(path, line, f"{key} has no reading")
        for row_line, row, details in rows:
            found = _CHARACTER_ROW.fullmatch(row)
            if not found:
                yield Finding(path, row_line, f"{row!r} is not initial,final,tone,register,frequency")
                continue
            local = _texts(_child(_child(details, "aka_replace"), PUJBASE_ACCENT))
            for sounds in local[0].split("/") if local else [row]:
                syllable = "".join(sounds.split(",")[:3]).removeprefix(NO_INITIAL)
                yield from self._entries(path, row_line, key.split(","), [syllable], max(int(found[1]), 0))

    def _entries(self, path: str, line: int, words: list[str], syllables: list[str], rank: int) -> Rows:
        for word in dict.fromkeys(words):
            try:
                yield DictionaryRow(
                    path, line, word, " ".join(map(self.from_pujbase, syllables, chain(word, repeat("")))), rank
                )
            except SyllableError as error:
                yield Finding(path, line, str(error))

    @cached_property
    def _sound_changes(self) -> list[tuple[str, ...]]:
        rows = self._language.rows(PUJBASE_SOUNDS, "priority", "pattern", "replacement", "when")
        return sorted(rows, key=lambda row: int(row[0]))

    def _change_sounds(self, key: tuple[str, bool]) -> str:
        syllable, with_optional = key
        parts = _SYLLABLE.fullmatch(syllable.lower())
        if not parts:
            raise SyllableError(f"{syllable!r} is not a syllable: it needs a final and a tone number")
        # An apostrophe marks a vowel that only some accents make nasal, as the lexicon's does.
        sounds = f"{parts[1]},{parts[2]}".replace("'", "")
        for _, pattern, replacement, when in self._sound_changes:
            if (with_optional or when == "always") and (found := re.fullmatch(pattern, sounds)):
                sounds = found.expand(replacement)
        return str(self._phonology.parse_syllable(sounds.replace(",", "") + parts[3], PUJBASE_SCHEME))

    def _fit(self, rows: list[_RimeRow], scheme: str) -> int:
        """How many syllables are readings of their characters. Schemes share too many spellings to go by validity."""
        count = 0
        for row in rows:
            for character, syllable in zip(row.word, row.syllables, strict=False):
                with suppress(SyllableError):
                    pengim = str(self._phonology.parse_syllable(syllable, scheme))
                    count += any(pengim == known.pengim for known in self._readings[character])
        return count


def _rime_rows(lines: list[str], start: int, columns: list[str]) -> Iterator[_RimeRow]:
    comments = True
    for line, text in islice(enumerate(lines, 1), start, None):
        if comments and text.startswith("#"):
            comments = text != END_OF_COMMENTS
        elif text:
            cells = dict(zip(columns, map(str.strip, text.split("\t")), strict=False))
            syllables = re.findall(r"[^-\s\d]+\d*|\d+", cells.get("code", ""))
            yield _RimeRow(line, cells.get("text", ""), syllables, cells.get("weight", ""))


def _weight(cell: str) -> float:
    """A count or a percentage. Beside percentages, a reading with no weight has the word's whole weight."""
    if not re.fullmatch(r"([0-9]+(\.[0-9]*)?%?)?", cell):
        raise FileError(f"the weight is a number or a percentage, not {cell!r}")
    return float(cell[:-1]) / 100 if cell.endswith("%") else float(cell or 1)


class _LoaderWithoutAliases(yaml.SafeLoader):
    """These dictionaries have none, and a small file of them can stand for millions of rows."""

    def fetch_alias(self) -> None:
        raise yaml.MarkedYAMLError(problem="an alias (*name) is refused", problem_mark=self.get_mark())


def _compose(text: str, path: str) -> yaml.Node | None:
    """The root of a YAML document as a node, which knows its line and keeps every value as it was written."""
    try:
        root: yaml.Node | None = yaml.compose(text, _LoaderWithoutAliases)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise FileError(f"this is not a dictionary's YAML: {error.problem}", path, line) from None
    except (yaml.YAMLError, RecursionError):
        raise FileError("this is not YAML: it holds a control character, or is nested too deeply", path) from None
    return root


def _items(node: yaml.Node | None) -> Iterator[tuple[int, str, yaml.Node | None]]:
    """The line, key and value of each item in a mapping, or in a list of mappings and bare keys."""
    for part in node.value if isinstance(node, yaml.SequenceNode) else [node]:
        for key, value in part.value if isinstance(part, yaml.MappingNode) else [(part, None)]:
            if isinstance(key, yaml.ScalarNode) and key.value:
                yield key.start_mark.line + 1, key.value, value


def _child(node: yaml.Node | None, wanted: str) -> yaml.Node | None:
    return next((value for _, key, value in _items(node) if key == wanted), None)


def _texts(node: yaml.Node | None) -> list[str]:
    """The strings in a list, or the one string that a node is."""
    return [key for _, key, _ in _items(node)]
