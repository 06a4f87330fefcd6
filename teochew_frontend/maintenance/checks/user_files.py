"""Checking a user's lexicon, mapping file or accent file with the validators that loading uses."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from teochew_frontend import normalize
from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.files import read_lines, scan_table
from teochew_frontend.files.tables import find_header
from teochew_frontend.language import load_language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.maintenance.checks.base_sounds import BaseSounds
from teochew_frontend.maintenance.checks.findings import Findings
from teochew_frontend.maintenance.checks.lexicon_tables import unlisted_reading
from teochew_frontend.maintenance.editing import ALONE, EVERYWHERE, tidy_lexicon
from teochew_frontend.maintenance.problems import problem_from
from teochew_frontend.phonology import accents, load_accent, load_phonology
from teochew_frontend.phonology.accents import AccentRule
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.read import user_rows
from teochew_frontend.pipeline.text import read_markup
from teochew_frontend.pipeline.translate import mappings

NumberedRows = Iterable[tuple[int, Mapping[str, str]]]

_ACCENT_COLUMNS = accents.COLUMNS[:-1]
_MAPPING_COLUMNS = "mandarin", "teochew"
_KINDS = {"a lexicon": user_rows.REQUIRED_COLUMNS, "mappings": _MAPPING_COLUMNS, "an accent": _ACCENT_COLUMNS}


def check_user_file(path: str, fix: bool, encoding: str | None) -> Findings:
    """Tell a file's kind by its header, and check it. Only a lexicon is fixed: in the others, row order may count."""
    findings = Findings(path)
    try:
        columns = _required_columns(path, encoding)
        if columns == user_rows.REQUIRED_COLUMNS:
            _check_lexicon(findings, fix, encoding)
        elif columns == _MAPPING_COLUMNS:
            findings.row_count = sum(1 for _ in scan_table(path, columns, (), encoding))
            findings.take(mappings.check_mappings(path, encoding))
        else:
            _check_accent(findings, encoding)
    except FileError as error:
        findings.take([error])
    return findings


def accent_faults(path: str, rows: NumberedRows) -> Iterator[FileError]:
    """What is wrong with each row of an accent table, taken alone. Loading stops at the first."""
    for line, row in rows:
        rule = _rule(path, line, row)
        try:
            load_phonology().accents.build(path, None, [rule] if rule.kind != "base" else [])
        except FileError as error:
            yield error


def lexicon_warnings(row: user_rows.UserWord, facts: Lexicon) -> Iterator[str]:
    """Why a valid row is probably not what was meant."""
    han = is_han(row.word)
    try:
        # Han words are looked for after normalization, and others before it.
        met_as = normalize(row.word) if han else read_markup(Passage(row.word), load_language()).text
    except TeochewError as error:
        yield f"the row can never apply: {row.word} is faulty markup: {error}"
        return
    if met_as != row.word and fold(met_as) != fold(row.word):
        yield f"the row can never apply: {row.word} becomes {met_as} before words are matched"
    for character, syllable in zip(row.word, row.pengim.split(), strict=True) if han else ():
        known = [reading.pengim for reading in facts.readings[character]]
        if known and syllable not in known:
            yield unlisted_reading(character, syllable, known)


def _required_columns(path: str, encoding: str | None) -> Sequence[str]:
    def kind_of(names: list[str]) -> Sequence[str] | None:
        return next((columns for columns in _KINDS.values() if set(columns) <= set(names)), None)

    header = find_header(read_lines(path, encoding), lambda names: kind_of(names) is not None)
    if header and (columns := kind_of(header.names)):
        return columns
    choices = "; ".join(f"{', '.join(columns)} for {kind}" for kind, columns in _KINDS.items())
    raise FileError(f"the header is missing: a line above the rows must name the columns ({choices})")


def _rows(findings: Findings, required: Sequence[str], optional: Sequence[str], encoding: str | None) -> NumberedRows:
    for line, cells in scan_table(findings.path, required, optional, encoding):
        findings.row_count += 1
        if isinstance(cells, FileError):
            findings.problems.append(problem_from(findings.path, cells))
        else:
            yield line, cells


def _rule(path: str, line: int, row: Mapping[str, str]) -> AccentRule:
    return load_phonology().accents.rule(path, line, row)


def _check_accent(findings: Findings, encoding: str | None) -> None:
    path = findings.path
    rows = list(_rows(findings, _ACCENT_COLUMNS, accents.COLUMNS[-1:], encoding))
    findings.take(accent_faults(path, rows))
    sounds = BaseSounds(load_accent(path, encoding))
    for line, row in rows:
        if cause := sounds.why_idle(_rule(path, line, row)):
            findings.warn(line, f"the row can never apply: {cause}")


def _check_lexicon(findings: Findings, fix: bool, encoding: str | None) -> None:
    path = findings.path
    user_rows.check_format(path, "lexicon", load_language(), encoding)
    if fix:
        try:
            findings.fixed = tidy_lexicon(path, encoding)
        except FileError as error:
            findings.warn(0, f"the file was not fixed: {error}")
    facts = load_language().part(Lexicon)
    lines: dict[tuple[str, str], int] = {}
    for line, row in user_rows.check_rows(
        path, _rows(findings, user_rows.REQUIRED_COLUMNS, user_rows.OPTIONAL_COLUMNS, encoding), load_language()
    ):
        if isinstance(row, FileError):
            findings.problems.append(problem_from(path, row))
        elif (first := lines.setdefault((row.word.lower(), row.scope), line)) != line:
            findings.warn(line, f"duplicate: {row.word} is on line {first} too")
        else:
            for warning in lexicon_warnings(row, facts):
                findings.warn(line, warning)
    for (word, scope), line in lines.items():
        if scope == ALONE and (wider := lines.get((word, EVERYWHERE))):
            findings.warn(line, f"the row can never apply: line {wider} gives {word} a reading everywhere")
