"""The rows of a language's table of mappings and of users' files, and their checks."""

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.language import DEFAULT_LANGUAGE, Language, load_language
from teochew_frontend.language.conditions import Conditions
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.phonology import Phonology
from teochew_frontend.pipeline.translate.patterns import check_pattern, slots_of

TABLE = "source/translation/mappings.tsv"
MANDARIN = "mandarin"
OPTIONAL_COLUMNS = ("pengim", "pos", "use", "before", "after", "slots", "priority")
BOTH, TO_MANDARIN, OFFER, DROP, INSERT, SWAP, OFF = "both", "to-mandarin", "offer", "drop", "insert", "swap", "off"
PRIORITIES = range(100)
CONDITIONAL_PRIORITY = 50
MOST_PHRASE_CHARACTERS = 64


class MappingRow(NamedTuple):
    """A checked mapping. The conditions are on the text that is being translated."""

    mandarin: str
    local: str
    """The phrase in the table's own language, whose name heads the column."""
    pengim: str
    pos: str
    use: str
    before: str
    after: str
    slots: str
    priority: int
    place: str = ""
    """The file and line of a user's row."""

    @property
    def conditions(self) -> tuple[str, str, str]:
        return self.before, self.after, self.slots

    @property
    def syllables(self) -> list[str]:
        """One for each character of the local phrase, where a slot's is empty; or none if the row has no reading."""
        syllables = self.pengim.split()
        if not self.slots or not syllables:
            return syllables
        slots, said = slots_of(self.slots), iter(syllables)
        return ["" if character in slots else next(said) for character in self.local]


def required_columns(language: Language) -> tuple[str, str]:
    return MANDARIN, language.name


def from_mandarin(language: Language) -> str:
    """The `use` of a row that translates only into the language."""
    return f"to-{language.name}"


def bundled_rows(language: Language) -> list[MappingRow]:
    """The language's table, in the order in which its rows are tried."""
    rows = language.rows(TABLE, *required_columns(language), *OPTIONAL_COLUMNS)
    parsed = [MappingRow._make((*row[:-1], _priority(row[-1], any(row[-4:-1])), "")) for row in rows]
    return sorted(parsed, key=lambda row: row.priority)


def user_rows(language: Language, path: str, encoding: str | None = None) -> list[MappingRow]:
    """A user's file, in the order in which its rows are tried. The first fault raises a `FileError`."""
    rows = []
    for row in _checked_rows(language, path, encoding):
        if isinstance(row, FileError):
            raise row
        rows.append(row)
    return sorted(rows, key=lambda row: row.priority)


def check_mappings(
    path: str | os.PathLike[str], encoding: str | None = None, language: str | Language = DEFAULT_LANGUAGE
) -> list[FileError]:
    """Every fault of a mapping file's rows. A file that cannot be read raises a `FileError`."""
    rows = _checked_rows(load_language(language), os.fspath(path), encoding)
    return [row for row in rows if isinstance(row, FileError)]


def _checked_rows(language: Language, path: str, encoding: str | None) -> Iterator[MappingRow | FileError]:
    """Each row, or what is wrong with it. A row may repeat an earlier one but not contradict it."""
    from teochew_frontend.files import scan_table

    name, fold = os.path.basename(path), language.part(Script).fold
    earlier: dict[object, tuple[int, object]] = {}
    for line, cells in scan_table(path, required_columns(language), OPTIONAL_COLUMNS, encoding):
        if isinstance(cells, FileError):
            yield cells
            continue
        try:
            row = _parsed(language, cells)
            if row.use not in (OFFER, OFF):
                backwards = row.use == TO_MANDARIN
                word = row.local if backwards else row.mandarin
                outcome = fold(row.mandarin), fold(row.local), row.pengim
                first_line, first = earlier.setdefault((fold(word), row.conditions, backwards), (line, outcome))
                if first != outcome:
                    raise FileError(f"{word} is already mapped differently on line {first_line}")
        except TeochewError as error:
            yield FileError(str(error), path, line)
        else:
            yield row._replace(place=f"{name}:{line}")


def _parsed(language: Language, cells: Mapping[str, str]) -> MappingRow:
    mandarin, local, pengim, pos, use, before, after, slots, priority = (
        cells[column] for column in required_columns(language) + OPTIONAL_COLUMNS
    )
    conditional, forward = bool(before or after or slots), from_mandarin(language)
    use = use.lower() or (OFF if not local else forward if conditional else BOTH)
    check_option("use", use, (BOTH, forward, TO_MANDARIN, OFFER, DROP, INSERT, SWAP, OFF))
    row = MappingRow(mandarin, local, pengim, pos.lower(), use, before, after, slots, _priority(priority, conditional))
    _check_phrases(language, row)
    _check_conditions(language, row)
    return row._replace(pengim=pengim and _checked_reading(language, row))


def _check_phrases(language: Language, row: MappingRow) -> None:
    if row.use != INSERT or len(row.mandarin) != 1:  # a word can be inserted before a punctuation mark
        _check_phrase(MANDARIN, row.mandarin, needs_han=not row.slots)
    if row.local or row.pengim or row.use not in (DROP, OFF):
        _check_phrase(language.name, row.local, needs_han=not row.slots)
    if row.use == DROP and row.local:
        raise FileError(f"a dropped word has no translation, but {row.mandarin} has {row.local}")


def _check_phrase(language_name: str, phrase: str, needs_han: bool) -> None:
    word = f"the {language_name.capitalize()} word"
    if not phrase:
        raise FileError(f"{word} is missing")
    if len(phrase) > MOST_PHRASE_CHARACTERS:
        raise FileError(f"{word} is longer than {MOST_PHRASE_CHARACTERS} characters")
    if needs_han and not any(map(is_han, phrase)):
        raise FileError(f"{word} {phrase!r} has no Han character")
    if not phrase.isprintable() and not is_han(phrase):
        raise FileError(f"{word} {phrase!r} holds a line break or an invisible character")


def _check_conditions(language: Language, row: MappingRow) -> None:
    conditions, forward = language.part(Conditions), from_mandarin(language)
    if row.use == BOTH and any(row.conditions):
        raise FileError(f"a condition is on one language, so the use is {forward} or {TO_MANDARIN}, not {BOTH}")
    conditions.check(row.before)
    if len(conditions.check(row.after)) < 2 and row.use == SWAP:
        raise FileError(f"the use {SWAP} needs an `after` condition of two steps or more")
    if row.slots:
        if row.use not in (forward, TO_MANDARIN):
            raise FileError(f"a row with slots has the use {forward} or {TO_MANDARIN}, not {row.use}")
        source, target = (row.local, row.mandarin) if row.use == TO_MANDARIN else (row.mandarin, row.local)
        check_pattern(conditions, source, target, row.slots)


def _checked_reading(language: Language, row: MappingRow) -> str:
    reading, slots = language.part(Phonology).canonical_reading(row.pengim), slots_of(row.slots)
    characters, count = "".join(character for character in row.local if character not in slots), len(reading.split())
    if not is_han(characters) and (slots or is_han("".join(filter(str.isalnum, characters)))):
        raise FileError(f"{row.local} holds more than Han characters, so leave its reading to the lexicon")
    if not count or (is_han(characters) and count != len(characters)):
        raise FileError(f"{row.local} has {len(characters)} characters but {count} syllables ({reading})")
    return reading


def _priority(cell: str, conditional: bool) -> int:
    if not cell:
        return CONDITIONAL_PRIORITY if conditional else PRIORITIES[-1]
    number = cell.removesuffix(".0")  # as pandas writes a column that has empty cells
    if not number.isdecimal() or len(number) > len(str(PRIORITIES[-1])):
        raise FileError(f"the priority is a whole number from 0 to {PRIORITIES[-1]}, not {cell!r}")
    return int(number)
