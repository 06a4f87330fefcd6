"""Checking a user's lexicon, model, mapping file or accent file with the validators that loading uses."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.files import scan_table, table_lines
from teochew_frontend.files.tables import find_header
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import CHARACTERS
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.maintenance.checking.content import accent_faults
from teochew_frontend.maintenance.editing import tidy_lexicon, unlisted_readings
from teochew_frontend.maintenance.problems import WARNING, Finding
from teochew_frontend.phonology import Phonology, accents
from teochew_frontend.phonology.accents import EVERY_CHARACTER, EVERY_TONE, SOUND_KINDS, Accent, AccentRule
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.read import user_rows
from teochew_frontend.pipeline.read.model import ModelRow
from teochew_frontend.pipeline.text import read_markup
from teochew_frontend.pipeline.translate import mappings


class FileCheck:
    """Tells a file's kind by its header, and checks it. Only a lexicon is fixed: in the others, row order may count."""

    def __init__(self, path: str, language: Language, fix: bool, encoding: str | None) -> None:
        self.path = path
        self.problems: list[Finding] = []
        self.row_count = 0
        self.fixed = False
        self._language, self._fix, self._encoding = language, fix, encoding
        kinds: dict[str, tuple[Sequence[str], Callable[[Sequence[str]], None]]] = {
            "a model": (ModelRow._fields, self._check_model),
            "mappings": (mappings.required_columns(language), self._check_mappings),
            "a lexicon": (user_rows.REQUIRED_COLUMNS, self._check_lexicon),
            "an accent": (accents.COLUMNS[:-1], self._check_accent),
        }

        def fitting(names: list[str]) -> list[str]:
            return [kind for kind, (columns, _) in kinds.items() if set(columns) <= set(names)]

        try:
            header = find_header(table_lines(path, encoding), lambda names: bool(fitting(names)))
            if header is None:
                choices = "; ".join(f"{', '.join(columns)} for {kind}" for kind, (columns, _) in kinds.items())
                raise FileError(f"the header is missing: a line above the rows must name the columns ({choices})")
            columns, check = kinds[fitting(header.names)[0]]
            check(columns)
        except FileError as error:
            self._error(error)

    def _error(self, error: Exception, line: int = 0) -> None:
        if (problem := Finding.of(error, self.path, line)) not in self.problems[-1:]:
            self.problems.append(problem)

    def _warn(self, line: int, cause: str) -> None:
        self.problems.append(Finding(self.path, line, cause, WARNING))

    def _rows(self, required: Sequence[str], optional: Sequence[str] = ()) -> Iterator[tuple[int, Mapping[str, str]]]:
        for line, cells in scan_table(self.path, required, optional, self._encoding):
            self.row_count += 1
            if isinstance(cells, FileError):
                self._error(cells)
            else:
                yield line, cells

    def _check_model(self, columns: Sequence[str]) -> None:
        user_rows.check_format(self.path, "model", self._language, self._encoding)
        for line, cells in self._rows(columns):
            try:
                user_rows.check_model_row(cells, self._language)
            except TeochewError as error:
                self._error(error, line)

    def _check_mappings(self, columns: Sequence[str]) -> None:
        self.row_count = sum(1 for _ in scan_table(self.path, columns, (), self._encoding))
        for error in mappings.check_mappings(self.path, self._encoding, self._language):
            self._error(error)

    def _check_accent(self, columns: Sequence[str]) -> None:
        phonology, rows = self._language.part(Phonology), list(self._rows(columns, accents.COLUMNS[-1:]))
        for error in accent_faults(self._language, self.path, rows):
            self._error(error)
        if self.problems:
            return
        accent = phonology.accent(self.path, self._encoding)
        sounds = _BaseSounds(phonology, accent.base or accent)
        for line, row in rows:
            if cause := sounds.why_idle(phonology.accents.rule(self.path, line, row)):
                self._warn(line, f"the row can never apply: {cause}")

    def _check_lexicon(self, columns: Sequence[str]) -> None:
        user_rows.check_format(self.path, "lexicon", self._language, self._encoding)
        if self._fix:
            try:
                self.fixed = tidy_lexicon(self.path, self._language, self._encoding)
            except FileError as error:
                self._error(FileError(f"the file was not fixed: {error.cause}"))
        frontend = Frontend(language=self._language)
        lines: dict[tuple[str, str], int] = {}
        cells = self._rows(columns, user_rows.OPTIONAL_COLUMNS)
        for line, row in user_rows.check_rows(self.path, cells, self._language, self._encoding):
            if isinstance(row, FileError):
                self._error(row)
            elif (first := lines.setdefault((row.word.lower(), row.scope), line)) != line:
                self._warn(line, f"duplicate: {row.word} is on line {first} too")
            else:
                for warning in lexicon_warnings(row, frontend):
                    self._warn(line, warning)


def lexicon_warnings(row: user_rows.UserWord, frontend: Frontend) -> Iterator[str]:
    """Why a valid row is probably not what was meant."""
    language = frontend.language
    try:
        # Han words are looked for after normalization, and others before it.
        met_as = frontend.normalize(row.word) if is_han(row.word) else read_markup(Passage(row.word), language).text
    except TeochewError as error:
        yield f"the row can never apply: {row.word} is faulty markup: {error}"
        return
    if language.part(Script).fold(met_as) != language.part(Script).fold(row.word):
        yield f"the row can never apply: {row.word} becomes {met_as} before words are matched"
    yield from unlisted_readings(row.word, row.pengim, language)


class _BaseSounds:
    """What an accent's base makes of every syllable, and of each character's listed readings."""

    def __init__(self, phonology: Phonology, base: Accent) -> None:
        self._phonology, self._base = phonology, base
        stored = [(EVERY_CHARACTER, syllable) for syllable in phonology.inventory.syllables]
        for character, pengim in phonology.language.rows(CHARACTERS, "character", "pengim"):
            stored.append((character, phonology.parsed[pengim]))
        self._listed = {character for character, _ in stored}
        self._sounds: set[tuple[str, str, object]] = set()
        for character, syllable in stored:
            heard = base.convert(syllable, character)
            for owner in (character, EVERY_CHARACTER):
                self._sounds |= {("initial", owner, heard.initial), ("final", owner, heard.final)}
                self._sounds |= {("syllable", owner, heard), ("syllable", owner, heard._replace(tone=EVERY_TONE))}

    def why_idle(self, rule: AccentRule) -> str:
        """Why a valid rule can never apply, if it cannot."""
        if rule.kind not in SOUND_KINDS:
            return ""
        alone = self._phonology.accents.build("", self._base, [rule])
        wanted = [*alone.initials.keys(), *alone.finals.keys(), *alone.syllables.keys()]
        # A user's lexicon may give any sound to a character that is not listed.
        owned = ((owner if owner in self._listed else EVERY_CHARACTER, sound) for owner, sound in wanted)
        if any((rule.kind, *each) in self._sounds for each in owned):
            return ""
        place = f" in {rule.only}" if rule.only else ""
        return f"rules change the sounds of the base accent, and {self._base.name} has no {rule.kind} {rule.old}{place}"
