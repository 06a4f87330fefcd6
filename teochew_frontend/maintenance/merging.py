"""`merge_lexicon`: a user's rows, moved into a language's source tables."""

import os
from pathlib import Path
from typing import NamedTuple

from teochew_frontend.errors import FileError, check_option
from teochew_frontend.files import FilePath, atomic_write
from teochew_frontend.files.outputs import check_writable
from teochew_frontend.language import Language
from teochew_frontend.language.folder import MANIFEST
from teochew_frontend.language.lexicon import CHARACTERS, WORDS, Lexicon
from teochew_frontend.language.schemas import SCHEMAS
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.maintenance.problems import WARNING, Finding
from teochew_frontend.pipeline.read.user_rows import EVERYWHERE, read_rows

OWN_SPEECH = "own-speech"
USUAL_POS, USUAL_REGISTER = "n", "general"

Cells = dict[str, str]


class Merged(NamedTuple):
    """How many rows of words, and of characters' readings, were added or changed."""

    words: int
    readings: int
    warnings: list[Finding]


def merge_lexicon(path: FilePath, folder: FilePath, *, source: str = OWN_SPEECH, encoding: str | None = None) -> Merged:
    """Give each word of a lexicon its row in a language's folder, and each new syllable a row for its character.

    A listed word with the same reading gains the source. One with another reading is replaced, with its sources.
    """
    if not Path(folder, MANIFEST).is_file() or not Path(folder, CHARACTERS).is_file():
        raise FileError(f"is not one language's folder, such as data/teochew, with {MANIFEST} and source/", folder)
    language, name = Language(folder), os.fspath(path)
    check_option("source", source, language.manifest["sources"])
    lexicon, fold = language.part(Lexicon), language.part(Script).fold
    words = {row["word"]: row for row in _rows(language, WORDS)}
    characters: dict[str, list[Cells]] = {}
    for row in _rows(language, CHARACTERS):
        characters.setdefault(row["character"], []).append(row)
    merged = Merged(0, 0, [])
    for line, (word, pengim, pos, scope) in list(read_rows(name, language, encoding)):
        if not is_han(word):
            cause = f"{word} is left out: words in Latin letters belong in normalization/abbreviations.tsv"
            merged.warnings.append(Finding(name, line, cause, WARNING))
            continue
        if len(word) == 1 and scope == EVERYWHERE:
            cause = f"{word} is merged as a word on its own: give each longer word that changes a row too"
            merged.warnings.append(Finding(name, line, cause, WARNING))
        entry = lexicon.entries[word]
        headword = entry.headword if entry.reading else word
        old = words.get(headword, {})
        sources = {source, *(old["source"].split() if old.get("pengim") == pengim else ())}
        words[headword] = old | {
            "word": headword,
            "pengim": pengim,
            "pos": pos or entry.pos or USUAL_POS,
            "source": " ".join(sorted(sources)),
        }
        merged = merged._replace(words=merged.words + (words[headword] != old))
        for written, syllable in zip(headword, pengim.split(), strict=True):
            character = written if written in characters else fold(written)
            listed = characters.setdefault(character, [])
            if all(row["pengim"] != syllable for row in listed):
                cells = character, str(len(listed) + 1), syllable, USUAL_REGISTER, source
                listed.append(dict(zip(SCHEMAS[CHARACTERS].columns, cells, strict=True)))
                merged = merged._replace(readings=merged.readings + 1)
    check_writable(language.path(WORDS))
    # Characters come first, so that a run that is cut short leaves no word with an unlisted reading.
    _save(language, CHARACTERS, [row for rows in characters.values() for row in rows])
    _save(language, WORDS, [*words.values()])
    return merged


def _header(language: Language, table: str) -> list[str]:
    if not os.path.exists(language.path(table)):
        return [*SCHEMAS[table].columns]
    with open(language.path(table), encoding="utf-8-sig", errors="replace") as file:
        return file.readline().rstrip("\n").split("\t")


def _rows(language: Language, table: str) -> list[Cells]:
    header = _header(language, table)
    if not set(header) >= SCHEMAS[table].columns.keys():
        raise FileError("the header is faulty: run `tcfe lexicon check` on its folder", language.path(table))
    rows = [dict(zip(header, cells, strict=True)) for cells in language.rows(table, *header)]
    if len({tuple(map(row.get, SCHEMAS[table].key_columns)) for row in rows}) < len(rows):
        raise FileError("a row is there twice: run `tcfe lexicon check` on its folder", language.path(table))
    return rows


def _save(language: Language, table: str, rows: list[Cells]) -> None:
    header = _header(language, table)
    lines = sorted("\t".join(row.get(column, "") for column in header) for row in rows)
    with atomic_write(language.path(table)) as stream:
        stream.writelines(f"{line}\n" for line in ("\t".join(header), *lines))
