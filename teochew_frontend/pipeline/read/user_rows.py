"""The rows of a user's lexicon or model, and the checks that loading and `tcfe lexicon check` share."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from math import isfinite
from typing import NamedTuple

import regex

from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.files import FilePath, encoding_of, read_table, table_lines
from teochew_frontend.language import DEFAULT_LANGUAGE, Language
from teochew_frontend.language.punctuation import pause_of_mark
from teochew_frontend.language.script import HAN, is_han
from teochew_frontend.phonology import Phonology
from teochew_frontend.pipeline.read.model import EVERY_WORD, FEATURES, IN_WORDS, ModelRow

REQUIRED_COLUMNS = ("word", "pengim")
OPTIONAL_COLUMNS = ("pos", "scope")
EVERYWHERE, ALONE = SCOPES = ("everywhere", "alone")
MOST_WORD_CHARACTERS = 64
MOST_MODEL_BYTES = 50 << 20
FORMAT_VERSION = 1

_FORMAT_LINE = re.compile(r"# tcfe (lexicon|model) format ([0-9]{1,9})(?: for ([^\s,;\"]+))?", re.IGNORECASE)
# Chinese bytes in the wrong encoding come out as rare letters, or as accented ones with no plain letter among them.
_GARBLED = regex.compile(
    rf"(?!{HAN})[\p{{L}}--[\p{{ASCII}}\p{{InLatin1}}\p{{InLatinExtendedA}}\p{{InLatinExtendedAdditional}}"
    rf"\p{{InLetterlikeSymbols}}\p{{InHalfwidthAndFullwidthForms}}\p{{Han}}\p{{Kana}}\p{{Hira}}Α-ω]]"
    rf"|^(?=.*\p{{L}})[\p{{Any}}--[\p{{ASCII}}{HAN}\p{{InHalfwidthAndFullwidthForms}}\p{{Kana}}\p{{Hira}}]]{{2,}}$|\ufffd",
    regex.VERSION1,
)


class UserWord(NamedTuple):
    """A checked row. With the scope `alone`, a character keeps its readings inside listed words."""

    word: str
    pengim: str
    pos: str = ""
    scope: str = EVERYWHERE


class GarbledWordError(FileError):
    """A headword is neither Han nor ordinary Latin."""


def format_line(kind: str, language: Language) -> str:
    """The first line of a `lexicon` or a `model` that we write."""
    return f"# tcfe {kind} format {FORMAT_VERSION} for {language.name}"


def check_format(path: FilePath, kind: str, language: Language, encoding: str | None = None) -> None:
    """Refuse a file whose first line names another kind, format or language. A pipe can be read only once."""
    found = _FORMAT_LINE.search(next(table_lines(path, encoding), "")) if os.path.isfile(path) else None
    if not found:
        return
    its_kind, version, its_language = found[1].lower(), int(found[2]), (found[3] or DEFAULT_LANGUAGE).lower()
    if its_kind != kind:
        raise FileError(f"this is a {its_kind}, not a {kind}: pass it as --{its_kind}", path, 1)
    if version > FORMAT_VERSION:
        cause = f"the {kind} is in format {version}, and this version reads format {FORMAT_VERSION}"
        raise FileError(f"{cause}: upgrade teochew_frontend", path, 1)
    if its_language != language.name:
        cause = f"the {kind} is for {its_language.title()}, not {language.name.title()}"
        raise FileError(f"{cause}: pass --language {its_language}", path, 1)


def check_row(cells: Mapping[str, str], language: Language) -> UserWord:
    """The row in canonical spelling. A faulty one raises a `TeochewError` that names the cause."""
    word = cells["word"]
    if not word:
        raise FileError("the word is missing")
    if len(word) > MOST_WORD_CHARACTERS:
        raise FileError(f"the word is longer than {MOST_WORD_CHARACTERS} characters")
    if not is_han(word) and _GARBLED.search(word):
        raise GarbledWordError(f"{word!r} is neither Han nor ordinary Latin")
    syllables = language.part(Phonology).canonical_reading(cells["pengim"])
    if not syllables:
        raise FileError(f"{word} has no reading")
    count = syllables.count(" ") + 1
    if not is_han(word):
        characters = [character for character in word if character not in language.part(pause_of_mark)]
        if is_han("".join(characters)):
            raise FileError(f"{word} holds a space or punctuation, where a word would end: give each part its own row")
    elif count != len(word):
        raise FileError(f"{word} has {len(word)} characters but {count} syllables ({syllables})")
    scope = cells.get("scope", "").lower() or EVERYWHERE
    check_option("scope", scope, SCOPES)
    if scope == ALONE and len(word) > 1:
        raise FileError(f"the scope 'alone' is for single characters, not {word}")
    return UserWord(word, syllables, cells.get("pos", "").lower(), scope)


def check_rows(
    path: str, rows: Iterable[tuple[int, Mapping[str, str]]], language: Language, encoding: str | None = None
) -> Iterator[tuple[int, UserWord | FileError]]:
    """Each numbered row, checked, or what is wrong with it. A row may repeat an earlier one but not contradict it."""
    earlier: dict[tuple[str, str], tuple[int, str]] = {}
    for line, cells in rows:
        try:
            row = check_row(cells, language)
        except GarbledWordError as error:
            read_as = encoding_of(path, encoding) if os.path.isfile(path) else "utf-8"
            advice = "pass --encoding, or save the file as UTF-8 with a byte order mark"
            yield line, GarbledWordError(f"{error} when the file is read as {read_as}: {advice}", path, line)
        except TeochewError as error:
            yield line, FileError(str(error), path, line)
        else:
            first_line, pengim = earlier.setdefault((row.word.lower(), row.scope), (line, row.pengim))
            clash = f"{row.word} is {row.pengim} here but {pengim} on line {first_line}"
            yield line, row if pengim == row.pengim else FileError(clash, path, line)


def read_rows(path: str, language: Language, encoding: str | None = None) -> Iterator[tuple[int, UserWord]]:
    """Each row of a lexicon with its line. The first faulty one raises a `FileError`."""
    check_format(path, "lexicon", language, encoding)
    cells = read_table(path, REQUIRED_COLUMNS, OPTIONAL_COLUMNS, encoding)
    for line, row in check_rows(path, cells, language, encoding):
        if isinstance(row, FileError):
            raise row
        yield line, row


def read_model(path: str, language: Language, encoding: str | None = None) -> list[ModelRow]:
    """The rows of a model that `tcfe corpus learn` wrote. The first faulty one raises a `FileError`."""
    too_large = FileError(f"a model is at most {MOST_MODEL_BYTES >> 20} MiB", path)
    if os.path.isfile(path) and os.path.getsize(path) > MOST_MODEL_BYTES:
        raise too_large
    check_format(path, "model", language, encoding)
    rows, characters = [], 0
    for line, cells in read_table(path, ModelRow._fields, (), encoding):
        # A pipe or a compressed file does not tell its size.
        if (characters := characters + sum(map(len, cells.values())) + len(cells)) > MOST_MODEL_BYTES:
            raise too_large
        try:
            rows.append(check_model_row(cells, language))
        except TeochewError as error:
            raise FileError(str(error), path, line) from None
    return rows


def check_model_row(cells: Mapping[str, str], language: Language) -> ModelRow:
    """The row with its reading in canonical spelling. A faulty one raises a `TeochewError`."""
    word, pengim, feature, value = (cells[name] for name in ModelRow._fields[:-1])
    check_option("feature", feature, FEATURES)
    if word != EVERY_WORD:
        pengim = check_row({"word": word, "pengim": pengim}, language).pengim
    if feature == IN_WORDS and len(word) > 1:
        raise FileError(f"the feature {IN_WORDS} is for single characters, not {word}")
    try:
        weight = float(cells["weight"])
    except ValueError:
        weight = float("nan")
    if not isfinite(weight):
        raise FileError(f"the weight {cells['weight']!r} is not a number")
    return ModelRow(word, pengim, feature, value, weight)
