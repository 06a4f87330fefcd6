"""What a reviewer can choose for a cell, and the correction or lexicon row that a choice becomes.

The reviewer sees and types the accent of the row, while lexicons and most corrections hold the Chaozhou accent.
"""

from collections.abc import Sequence
from typing import NamedTuple

from teochew_frontend.corpus.corrections import Correction
from teochew_frontend.errors import SyllableError, TeochewError
from teochew_frontend.language import load_language
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.maintenance.editing import ALONE, EVERYWHERE
from teochew_frontend.phonology import all_syllables, load_accent, parse_reading
from teochew_frontend.pipeline.read.user_rows import UserWord
from teochew_frontend.pipeline.render.renderer import Voice, characters
from teochew_frontend.review.refusal import RefusalError
from teochew_frontend.review.sentence import Cell, Sentence

_ANY_SYLLABLE = "a1"


class Candidate(NamedTuple):
    """A reading of a whole cell. The register and examples are those of the syllable that sets it apart."""

    reading: str
    register: str = ""
    examples: tuple[str, ...] = ()


class Choices:
    """The choices for the cell that starts at an offset of a sentence."""

    def __init__(self, sentence: Sentence, start: int) -> None:
        self._sentence = sentence
        self.cell = cell = sentence.cell_at(start)
        self._frontend = sentence.frontend
        self._voice = Voice(load_language(), load_accent(self._frontend.settings.accent))
        neighbours = [other for other in sentence.cells if other.word == cell.word]
        self._word_cells = neighbours if all(is_han(other.spoken) for other in neighbours) else [cell]
        # What holds for the digit 2 need not hold for the 两 that it is read as.
        self._is_foreign = not is_han(cell.written[0])

    @property
    def word(self) -> str:
        """The word that a decision for everywhere is about."""
        return self.cell.written if self._is_foreign else "".join(cell.spoken for cell in self._word_cells)

    @property
    def is_alone(self) -> bool:
        """Whether the word is a lone character, which is to keep its readings inside longer words."""
        return len(self.word) == 1 and is_han(self.word)

    @property
    def is_correctable(self) -> bool:
        """Whether this occurrence can be given a reading. One on 他 would stop 他们 from being translated."""
        cell = self.cell
        try:
            trial = self._sentence.corrected([Correction(cell.start, cell.end, " ".join(cell.pengim) or _ANY_SYLLABLE)])
        except TeochewError:
            return False
        before, after = (
            [other.spoken for other in each.cells if other.start != cell.start] for each in (self._sentence, trial)
        )
        return before == after

    def candidates(self) -> list[Candidate]:
        """The present reading, then each that differs from it in one syllable."""
        present = self.cell.pengim
        found = {" ".join(present): Candidate(" ".join(present))} if present else {}
        for at, character in enumerate(self.cell.characters):
            for row in self._frontend.lookup(character) if is_han(character) else ():
                reading = " ".join([*present[:at], self._heard(character, row.pengim), *present[at + 1 :]])
                if reading not in found or (len(present) == 1 and not found[reading].register):
                    found[reading] = Candidate(reading, row.register, row.examples)
        return list(found.values())

    def decision(self, typed: str, everywhere: bool) -> tuple[list[Correction], UserWord | None]:
        """What to save. This occurrence is corrected either way, so a later row for the word cannot overrule it."""
        corrections = [self.correction(typed)] if self.is_correctable else []
        if not corrections and not everywhere:
            raise RefusalError("rewritten", f"{self.cell.written} is rewritten before it is read: choose for the word")
        return corrections, self.lexicon_row(typed) if everywhere else None

    def correction(self, typed: str) -> Correction:
        """The choice for this occurrence alone."""
        cell, heard = self.cell, self._parsed(typed)
        stored = [*map(self._listed_form, characters(cell.written, len(heard)), heard)]
        if all(stored):
            return Correction(cell.start, cell.end, " ".join(stored))
        return Correction(cell.start, cell.end, " ".join(heard), self._voice.accent.name)

    def lexicon_row(self, typed: str) -> UserWord:
        """The choice for the word everywhere."""
        word, chosen = self.word, self._parsed(typed)
        cells: Sequence[Cell] = [self.cell] if self._is_foreign else self._word_cells
        heard = [syllable for cell in cells for syllable in (chosen if cell is self.cell else cell.pengim)]
        stored = " ".join(map(self._stored_form, characters(word, len(heard)), heard))
        return UserWord(word, stored, scope=ALONE if self.is_alone else EVERYWHERE)

    def _parsed(self, typed: str) -> list[str]:
        try:
            syllables = [*map(str, parse_reading(typed))]
        except SyllableError as error:
            raise RefusalError("spelling", str(error)) from None
        spoken = self.cell.spoken
        if not syllables or (not self._is_foreign and len(syllables) != len(spoken)):
            raise RefusalError("count", f"{spoken} needs one syllable for each character, not {len(syllables)}")
        return syllables

    def _heard(self, character: str, stored: str) -> str:
        return str(self._voice.syllables[character, stored])

    def _listed_form(self, character: str, heard: str) -> str:
        """The character's listed Chaozhou reading that sounds like this in the accent, if it has one."""
        listed = (row.pengim for row in self._frontend.lookup(character)) if is_han(character) else ()
        return next((stored for stored in listed if " " not in stored and self._heard(character, stored) == heard), "")

    def _stored_form(self, character: str, heard: str) -> str:
        """Any Chaozhou syllable that sounds like this in the accent, a listed one if possible."""
        if listed := self._listed_form(character, heard):
            return listed
        if self._heard(character, heard) == heard:
            return heard
        for stored in map(str, all_syllables()):
            if stored[-1] == heard[-1] and self._heard(character, stored) == heard:
                return stored
        raise RefusalError("accent", f"no Chaozhou reading becomes {heard} in this accent: choose it for here only")
