"""The standard spelling of a word, and its spelling in another orthography or script."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from teochew_frontend.language import Language
from teochew_frontend.language.conditions import EDGE, EDGE_POS, Conditions, Step
from teochew_frontend.language.lexicon import INFERRED, Lexicon
from teochew_frontend.language.orthography import COMMON, OTHER_SPELLINGS, Orthographies
from teochew_frontend.language.script import Script, converter, is_han
from teochew_frontend.memo import Memo

ANY, PLAIN, ALONE, COMPOUND = SCOPES = ("any", "plain", "alone", "compound")
"""A row holds in any word, in any but a name or an idiom, as a whole word, or only inside one.

The last two hold inside a word only if they make a listed word of it.
"""
ALWAYS, HEARD = "always", "heard"
"""When a row holds, unless it names an orthography. Whoever wrote 吃 may have meant the Mandarin word, so it stays."""
FIXED_POS = ("i", "nr", "ns")

Neighbour = tuple[str, str]
"""A folded word and its part of speech."""
NO_NEIGHBOUR = (EDGE, EDGE_POS)


class OtherSpelling(NamedTuple):
    """A row of the table. One whose spelling is its standard keeps shorter rows out of a word."""

    spelling: str
    """In simplified characters, so that one row serves both scripts."""
    written: str
    """As the table has it. Simplifying can make it like its standard, as with 個 and 个."""
    syllables: Sequence[str]
    standard: str
    scope: str
    before: Step | None


class Respeller:
    """Respells words one character for one. A word comes with a syllable for each character, in the stored accent."""

    def __init__(self, language: Language, when: tuple[str, ...] = (ALWAYS,)) -> None:
        self._language = language
        self._lexicon, self._orthographies = language.part(Lexicon), language.part(Orthographies)
        script, conditions = language.part(Script), language.part(Conditions)
        self.simplified = Memo[int, str](
            lambda code: converter("t2s").convert(chr(code)) if is_han(chr(code)) else chr(code)
        )
        """For `str.translate`. Folding would not do, as it also merges spellings, such as 著 and 着."""
        self._rows: dict[str, list[OtherSpelling]] = {}
        columns = "spelling", "pengim", "before", "standard", "scope", "when"
        rows = [
            row
            for row in language.rows(OTHER_SPELLINGS, *columns)
            if (ALWAYS if row[-1] == COMMON else row[-1]) in when
        ]
        for written, reading, before, standard, scope, _ in sorted(rows, key=lambda row: (-len(row[0]), not row[2])):
            spelling, step = written.translate(self.simplified), conditions.step(before) if before else None
            self._rows.setdefault(spelling[0], []).append(
                OtherSpelling(spelling, written, reading.split(), standard, scope, step)
            )
        forms = script.spellings(self._rows)
        self.first_characters = frozenset(form for form in forms if self.simplified[ord(form)] in self._rows)
        """A word that has none of these is in the standard spelling."""
        spellings = (row.spelling for rows in self._rows.values() for row in rows)
        self._find_spelling = re.compile("|".join(map(re.escape, spellings)) or "(?!)").search

    def may_change(self, text: str) -> bool:
        """Whether a text has the characters of any row. This is far quicker than reading it."""
        return self._find_spelling(text.translate(self.simplified)) is not None

    def phrases_at(self, text: str, start: int) -> Iterator[OtherSpelling]:
        """The rows of several characters that a text has at an offset, longest first."""
        for row in self._rows.get(self.simplified[ord(text[start])], ()):
            if (size := len(row.spelling)) > 1 and text[start : start + size].translate(
                self.simplified
            ) == row.spelling:
                yield row

    def standard(self, word: str, syllables: Sequence[str], pos: str, before: Neighbour = NO_NEIGHBOUR) -> str:
        """The word in the standard orthography. The characters that change are in the script of the tables."""
        if self.first_characters.isdisjoint(word):
            return word
        certain, possible = word, []
        for start, row in self._matches(word, syllables, before):
            is_whole = len(row.spelling) == len(word)
            if row.scope == ANY or (not pos.startswith(FIXED_POS) if row.scope == PLAIN else is_whole):
                if row.scope != COMPOUND:
                    certain = self._with_row(certain, start, row)
            else:
                possible.append((start, row))
        respelled = certain
        for start, row in possible:
            respelled = self._with_row(respelled, start, row)
        trials = respelled, *(self._with_row(certain, *match) for match in possible)
        return next((each for each in trials if each != certain and self._is_listed(each, syllables)), certain)

    def in_orthography(self, word: str, syllables: Sequence[str], pos: str, before: Neighbour, orthography: str) -> str:
        """A word of the standard orthography, in either script, with the characters that another one changes."""
        word = self._language.part(Respeller, (orthography,)).standard(word, syllables, pos, before)
        old = word.translate(self.simplified)
        return differing(word, old, self._orthographies.in_orthography(old, syllables, pos, orthography))

    def in_script(self, word: str, syllables: Sequence[str], traditional: bool) -> str:
        if not traditional:
            return word.translate(self.simplified)
        written = self._orthographies.in_script(word, syllables, traditional)
        return written if len(written) == len(word) else word

    def _matches(self, word: str, syllables: Sequence[str], before: Neighbour) -> Iterator[tuple[int, OtherSpelling]]:
        simplified, start = word.translate(self.simplified), 0
        while start < len(word):
            for row in self._rows.get(simplified[start], ()):
                end = start + len(row.spelling)
                if (simplified[start:end], [*syllables[start:end]]) == (row.spelling, row.syllables) and (
                    not row.before or (not start and row.before.holds(*before))
                ):
                    yield start, row
                    start = end - 1
                    break
            start += 1

    def _with_row(self, word: str, start: int, row: OtherSpelling) -> str:
        end = start + len(row.spelling)
        return word[:start] + differing(word[start:end], row.written, row.standard) + word[end:]

    def _is_listed(self, word: str, syllables: Sequence[str]) -> bool:
        entry = self._lexicon.entries[word]
        is_spelled_so = entry.headword.translate(self.simplified) == word.translate(self.simplified)
        return is_spelled_so and entry.source != INFERRED and entry.reading == " ".join(syllables)


def differing(word: str, old: str, new: str) -> str:
    """A word with the characters of `new` wherever those differ from `old`."""
    return "".join(own if was == now else now for own, was, now in zip(word, old, new, strict=True))
