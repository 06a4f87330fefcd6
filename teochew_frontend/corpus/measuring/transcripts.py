"""Several transcripts of the same clips: joining them, and making what they say comparable."""

import unicodedata
from collections.abc import Sequence

import regex

from teochew_frontend.corpus.manifests import Manifest, Row
from teochew_frontend.corpus.manifests.labels import Notation
from teochew_frontend.errors import FileError, SyllableError
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language
from teochew_frontend.language.script import HAN
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Phonology
from teochew_frontend.writing.standardizer import Standardizer

NUMERALS = "source/normalization/numerals.tsv"
BLANK = Row(0, "", "", "", "", "", "", {}, "")

# A Han or private-use character, or a whole word of another script.
_TOKEN = regex.compile(rf"({HAN}|[[\p{{L}}\p{{N}}]--{HAN}][[\p{{L}}\p{{N}}\p{{M}}]--{HAN}--\p{{VS}}]*)", regex.V1)
has_han = regex.compile(HAN).search
_has_digit = regex.compile(r"\d").search


def join(manifests: Sequence[Manifest]) -> list[dict[str, Row]]:
    """Each manifest's rows by id; by audio path if only that is common to all; by position if one has neither."""
    tables = [[*manifest.to_be_held().rows()] for manifest in manifests]
    for manifest, rows in zip(manifests, tables, strict=True):
        if not rows:
            raise FileError("has no rows", manifest.path)
    if not all(manifest.columns.id or manifest.columns.audio for manifest in manifests):
        return _by_position(manifests, tables)
    by_audio = all(each.columns.audio for each in manifests) and not all(each.columns.id for each in manifests)
    joined = [_by_name(manifest, rows, by_audio) for manifest, rows in zip(manifests, tables, strict=True)]
    for manifest, table in zip(manifests, joined, strict=True):
        if all(table.keys().isdisjoint(other) for other in joined if other is not table):
            raise FileError(
                f"shares no id with the rest (its first is {next(iter(table))!r}): "
                "name the column of the ids with --id-column",
                manifest.path,
            )
    return joined


def _by_name(manifest: Manifest, rows: list[Row], by_audio: bool) -> dict[str, Row]:
    table: dict[str, Row] = {}
    for row in rows:
        name = (by_audio and row.audio) or row.name
        if name in table:
            raise FileError(f"the id {name!r} is on line {table[name].line} too", manifest.path, row.line)
        table[name] = row
    return table


def _by_position(manifests: Sequence[Manifest], tables: list[list[Row]]) -> list[dict[str, Row]]:
    """A blank line is an empty transcript, unless the files pair off only without their blank lines."""
    places = [_with_blanks(manifest, rows) for manifest, rows in zip(manifests, tables, strict=True)]
    if len({*map(len, places)}) > 1:
        if len({*map(len, tables)}) == 1:
            places = tables
        elif any(manifest.columns.id or manifest.columns.audio for manifest in manifests):
            counts = ", ".join(f"{each.name} has {len(rows):,}" for each, rows in zip(manifests, places, strict=True))
            raise FileError(f"rows without ids are joined by position, but {counts}: give every file the ids")
    spoken = [
        at for at in range(max(map(len, places))) if any(rows[at] is not BLANK for rows in places if rows[at : at + 1])
    ]
    first = places[0]
    names = {at: (first[at].id or first[at].audio) if at < len(first) else "" for at in spoken}
    if not all(names.values()) or len({*names.values()}) < len(names):
        names = {at: str(at + 1) for at in spoken}
    return [{name: rows[at] for at, name in names.items() if at < len(rows)} for rows in places]


def _with_blanks(manifest: Manifest, rows: list[Row]) -> list[Row]:
    placed: list[Row] = []
    following = manifest.first_line
    for row in rows:
        placed += [BLANK] * (row.line - following) + [row]
        following = row.line + row.raw.count("\n") + 1
    return placed + [BLANK] * (manifest.lines_read + 1 - following)


def cut(text: str) -> tuple[list[str], list[str]]:
    """A text's tokens, and the punctuation and space before, between and after them."""
    parts = _TOKEN.split(text)
    return parts[1::2], parts[::2]


def plain(text: str) -> str:
    """A text without the letter case and the character widths that a speaker cannot show."""
    return unicodedata.normalize("NFKC", text).casefold()


class Romanization:
    """Transcripts in Peng'im or phonemes, as recognizers write them: with some syllables that are none."""

    def __init__(self, language: Language) -> None:
        self._notation, self._phonology = language.part(Notation), language.part(Phonology)
        self._canonical = Memo(self._parse)
        self._compared = Memo[str, str](lambda token: self._canonical[token] or plain(token))

    def syllables(self, reading: str) -> list[str]:
        """In standard spelling. What is no syllable is kept as it is written."""
        return [*map(self._compared.__getitem__, self._notation.split(reading))]

    def is_romanized(self, text: str) -> bool:
        """Whether a transcript is not in characters. One good syllable shows it."""
        return not has_han(text) and any(map(self._canonical.__getitem__, self._notation.split(text)))

    def check(self, path: str, column: str | None, transcripts: Sequence[str]) -> None:
        """Refuse a column that has no characters and is mostly not Peng'im, such as IPA. It would all be wrong."""
        if any(map(has_han, transcripts)):
            return
        lettered = [text for text in transcripts if any(map(str.isalpha, text))]
        others = [text for text in lettered if not self.is_romanized(text)]
        if 2 * len(others) > len(lettered):
            raise FileError(
                f"column {column} has {others[0][:40]!r}, which is neither characters nor Peng'im: "
                "IPA and other notations cannot be scored, so name another column",
                path,
            )

    def _parse(self, token: str) -> str:
        try:
            return str(self._phonology.parsed[token])
        except SyllableError:
            return ""


class Numbers:
    """Digits agree with any way of saying them: 110 with 幺幺零 or 一百一十."""

    def __init__(self, language: Language) -> None:
        rows = [*language.rows(NUMERALS, "value", "uses", "simplified", "traditional", "pengim")]
        self._values = {form: int(value) for value, _, *forms, _ in rows for form in forms}
        self._runs = regex.compile(f"[{''.join(self._values)}]+" if rows else "(?!)")
        usual = {value: form for value, uses, form, _, _ in rows if uses == "plain"}
        self.same_sound = {ord(form): usual[value] for value, uses, form, _, _ in rows if uses == "written"}
        """For `str.translate`: 〇 is 零."""

    def as_said(self, written: str, spelled: str, others: Sequence[str]) -> str:
        """`spelled`, which is `written` with its digits spelled out, but with the numbers as other texts say them."""
        if not _has_digit(written):
            return spelled
        theirs = [run for text in others for run in self._runs.findall(text)]
        typed = self._runs.findall(written)

        def said(match: regex.Match[str]) -> str:
            if match[0] in typed:
                return match[0]
            alike = [run for run in theirs if self._digits(run) == self._digits(match[0])]
            if not alike:
                return match[0]
            theirs.remove(chosen := match[0] if match[0] in alike else alike[0])
            return str(chosen)

        return self._runs.sub(said, spelled)

    def _digits(self, run: str) -> str:
        values = [self._values[character] for character in run]
        if max(values) < 10:
            return "".join(map(str, values))
        parts: list[int] = []
        for value in filter(None, values):
            # A power of ten multiplies the smaller parts before it.
            smaller = 0
            while value >= 10 and parts and parts[-1] < value:
                smaller += parts.pop()
            parts.append(value * (smaller or 1))
        return str(sum(parts))


def standardizer(language: Language) -> Standardizer:
    """What tells when transcripts spell one word in different ways."""
    return Frontend(language=language, markup=False).standardizer
