"""`import_dictionary`: a user's own copy of another project's dictionary, as a user lexicon."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from string import ascii_letters
from typing import TYPE_CHECKING, NamedTuple

from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.files import FilePath
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import DEFAULT_LANGUAGE, Language, load_language
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.maintenance.editing import cells_of, lexicon_lines, narrowest_scope
from teochew_frontend.maintenance.problems import WARNING, Finding
from teochew_frontend.phonology import AnyLanguage, Phonology
from teochew_frontend.pipeline.read.user_rows import REQUIRED_COLUMNS, UserWord, check_row

if TYPE_CHECKING:
    from teochew_frontend.maintenance.importing.formats import DictionaryRow

FORMATS = PYPENGIM, PUJBASE, RIME = "pypengim", "pujbase", "rime"
FILES = {
    PYPENGIM: (
        *("teochew_local_dict.txt", "dict.txt", "place.txt", "history.txt", "reign_title.txt"),
        *("origin_vocab.txt", "vocab_extension.txt", "traditional_chinese.txt"),
    ),
    PUJBASE: ("phrases.yml", "entries.yml"),
    RIME: ("*.dict.yaml",),
}
"""What is taken from a folder. pyPengIm's other files hold mappings, accents, surnames, and rare readings."""

_FORMAT_OF_SUFFIX = {".txt": PYPENGIM, ".yml": PUJBASE, ".yaml": RIME}
_WITHOUT_LETTERS = dict.fromkeys(map(ord, ascii_letters))
_COLUMNS = (*REQUIRED_COLUMNS, "scope")


class Imported(NamedTuple):
    """The rows of the new lexicon, and what became of the rest."""

    rows: list[UserWord]
    problems: list[Finding]
    """An error for each reading that was left out, and a warning for each conflict that was settled."""
    files: list[str]
    left_to_bundled: int
    """Words with no row, because the bundled lexicon knows better which reading applies where."""
    language: Language

    def lines(self) -> Iterator[str]:
        """The rows as a user lexicon."""
        return lexicon_lines(_COLUMNS, (map(cells_of(row).get, _COLUMNS) for row in self.rows), self.language)


def import_dictionary(
    sources: FilePath | Iterable[FilePath],
    *,
    format: str | None = None,
    scheme: str | None = None,
    override_characters: bool = False,
    language: AnyLanguage = DEFAULT_LANGUAGE,
    encoding: str | None = None,
) -> Imported:
    """Read dictionary files, or folders of them. The format and a Rime dictionary's scheme are found unless named.

    A character that the bundled lexicon knows as a word on its own keeps that reading, unless `override_characters`.
    """
    from teochew_frontend.maintenance.importing.formats import Readers

    language = load_language(language)
    if format is not None:
        check_option("format", format, FORMATS)
    readers = Readers(language, encoding, scheme and language.part(Phonology).scheme(scheme).name)
    read = {PYPENGIM: readers.pypengim, PUJBASE: readers.pujbase, RIME: readers.rime}
    given = [sources] if isinstance(sources, str | os.PathLike) else sources
    files = list(dict.fromkeys(str(file) for source in given for file in _files(Path(source), format)))
    by_word: dict[str, list[DictionaryRow]] = {}
    problems: list[Finding] = []
    for item in (item for path in files for item in read[format or _format_of(path)](path)):
        if isinstance(checked := _checked(item, language), Finding):
            problems.append(checked)
        else:
            by_word.setdefault(checked.word, []).append(checked)
    chooser = _Chooser(language, override_characters, problems)
    rows = [row for _, rivals in sorted(by_word.items()) if (row := chooser.row(rivals))]
    problems = sorted(dict.fromkeys(problems), key=lambda problem: problem[:2])
    return Imported(rows, problems, files, len(by_word) - len(rows), language)


def _files(source: Path, format: str | None) -> list[Path]:
    if not source.is_dir():
        return [source]
    names = [name for kind in ([format] if format else FORMATS) for name in FILES[kind]]
    if files := [file for name in names for file in sorted(source.rglob(name))]:
        return files
    raise FileError(f"holds no dictionary: looked for {', '.join(names)}", source)


def _format_of(path: str) -> str:
    if format := _FORMAT_OF_SUFFIX.get(Path(path).suffix.lower()):
        return format
    raise FileError(f"its name does not tell its format: name one of {', '.join(FORMATS)} with --format", path)


def _checked(item: DictionaryRow | Finding, language: Language) -> DictionaryRow | Finding:
    if isinstance(item, Finding):
        return item
    try:
        pengim = check_row({"word": item.word, "pengim": item.pengim}, language).pengim
        # A row for a lone letter or a placeholder would outrank the reading of units, codes and signs.
        if not is_han(item.word.translate(_WITHOUT_LETTERS)):
            raise FileError(f"{item.word!r} is not written in Han characters")
    except TeochewError as error:
        return Finding(item.path, item.line, str(error))
    return item._replace(pengim=pengim)


class _Chooser:
    """From a dictionary's many readings of a word to a user lexicon's one. It notes the conflicts that it settles."""

    def __init__(self, language: Language, override_characters: bool, problems: list[Finding]) -> None:
        self._script = language.part(Script)
        self._lexemes = Frontend(language=language).stages.decoder.vocabulary.lexemes
        self._override_characters = override_characters
        self._problems = problems

    def row(self, rivals: Sequence[DictionaryRow]) -> UserWord | None:
        """The best-ranked reading. Among equals, one that the bundled lexicon gives too, or else the first."""
        word, ours = rivals[0].word, self._bundled_readings(rivals[0].word)
        entry = min(rivals, key=lambda each: (each.rank, ours.index(each.pengim) if each.pengim in ours else len(ours)))
        agreeing = {each[:2] for each in rivals if each.pengim == entry.pengim}
        # A character is expected to have several readings, and so is one row. Two rows of a word are not.
        for each in rivals if len(word) > 1 else ():
            if each.rank == entry.rank and each[:2] not in agreeing:
                self._warn(each, f"{entry.pengim} of {entry.path}:{entry.line} is kept")
        forms = word, self._script.fold(word), *sorted(self._script.spellings(word) if len(word) == 1 else ())
        known = [lexeme for lexeme in map(self._lexemes.__getitem__, forms) if lexeme.entry.reading]
        spoken = next((lexeme.entry for lexeme in known if lexeme.rules or lexeme.entry.source), None)
        if entry.pengim in ours:
            # The same reading in a row would silence the context, and the other spellings' own readings.
            if any(lexeme.triggers is not None or lexeme.entry.reading != entry.pengim for lexeme in known):
                return None
        elif len(word) == 1 and spoken and not self._override_characters:
            # A dictionary of characters does not say which reading is the word's, and often lacks it, as for 袂.
            kept = f"the bundled {spoken.headword} {spoken.reading} is kept"
            self._warn(entry, f"{kept}: --override-characters takes this reading")
            return None
        return UserWord(word, entry.pengim, scope=narrowest_scope(word))

    def _bundled_readings(self, word: str) -> list[str]:
        """Those that the word may take as it is, the usual one first."""
        lexeme = self._lexemes[word]
        contenders = (reading for reading, *_ in lexeme.choice.contenders) if lexeme.choice else ()
        return [lexeme.entry.reading, *(rule.note.pengim for rule in lexeme.rules), *contenders]

    def _warn(self, entry: DictionaryRow, outcome: str) -> None:
        self._problems.append(Finding(*entry[:2], f"{entry.word} is {entry.pengim} here, but {outcome}", WARNING))
