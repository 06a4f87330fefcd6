"""How a word is spelled: in which orthography, in which script, and how else people write it."""

from collections.abc import Sequence
from itertools import islice, product

from teochew_frontend.language.folder import Language
from teochew_frontend.language.script import Script, converter

SPELLINGS = "source/translation/spellings.tsv"
OTHER_SPELLINGS = "source/writing/other_spellings.tsv"
COMMON = "common"
"""The `when` of another spelling of a character that is known by sight, with no need to read the text."""
STANDARD = "standard"
"""The orthography that the language's tables are in."""
TRADITIONAL = "traditional"
"""Rows that belong to no orthography: a character's traditional form."""
MOST_SPELLINGS = 256
"""Of one word. They multiply with its length, and a user's word can be long."""


class Orthographies:
    """Respells words of the standard orthography. A word comes with one syllable for each character, or with none."""

    def __init__(self, language: Language) -> None:
        self._fold = language.part(Script).fold
        self._is_traditional = language.part(Script).is_traditional
        self._stores_traditional = language.facts.get("script") == TRADITIONAL
        self._spellings: dict[tuple[str, str], list[tuple[str, str, str]]] = {}
        for character, syllable, pos, orthography, spelling in language.rows(
            SPELLINGS, "character", "pengim", "pos", "orthography", "spelling"
        ):
            self._spellings.setdefault((character, syllable), []).append((pos, orthography, spelling))
        for spelling, syllable, character, when in language.rows(
            OTHER_SPELLINGS, "spelling", "pengim", "standard", "when"
        ):
            if when == COMMON:
                self._spellings.setdefault((character, syllable), []).append(("", COMMON, spelling))

    @property
    def names(self) -> list[str]:
        """The orthographies that can be written, the standard one first."""
        listed = {orthography for rows in self._spellings.values() for _, orthography, _ in rows}
        return [STANDARD, *sorted(listed - {TRADITIONAL, COMMON})]

    def in_orthography(self, word: str, syllables: Sequence[str], pos: str, orthography: str) -> str:
        return self._respelled(word, word, syllables, pos, orthography)

    def in_script(self, word: str, syllables: Sequence[str], traditional: bool) -> str:
        """A word in one script. The reading settles what OpenCC cannot know, such as 只 zi2 and 隻 ziah4."""
        if not traditional:
            return word if self._fold(word) == word else str(converter("t2s").convert(word))
        if self._stores_traditional and self._is_traditional(word):
            return word
        return self._respelled(word, converter("s2tw").convert(word), syllables, "", TRADITIONAL)

    def common_spellings(self, word: str, syllables: Sequence[str], pos: str) -> set[str]:
        """Every way that people write a word, folded."""
        if len(syllables) != len(word):
            return {self._fold(word)}
        choices = [
            [character, *(spelling for _, spelling in self._spellings_of(character, syllable, pos))]
            for character, syllable in zip(word, syllables, strict=True)
        ]
        return {self._fold("".join(characters)) for characters in islice(product(*choices), MOST_SPELLINGS)}

    def _respelled(self, word: str, otherwise: str, syllables: Sequence[str], pos: str, orthography: str) -> str:
        if not len(syllables) == len(word) == len(otherwise):
            return otherwise
        return "".join(
            dict(self._spellings_of(character, syllable, pos)).get(orthography, default)
            for character, syllable, default in zip(word, syllables, otherwise, strict=True)
        )

    def _spellings_of(self, character: str, syllable: str, pos: str) -> list[tuple[str, str]]:
        rows = self._spellings.get((character, syllable), ())
        return [(orthography, spelling) for only_pos, orthography, spelling in rows if only_pos in ("", pos)]
