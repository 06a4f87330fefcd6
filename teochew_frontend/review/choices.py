"""What a reviewer can choose for a cell, and the decision or lexicon row that a choice becomes.

The reviewer sees and types the accent of the row, while lexicons and most corrections hold the stored accent.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from teochew_frontend.corpus.manifests import Decision
from teochew_frontend.corpus.manifests.decisions import ROLES
from teochew_frontend.corpus.manifests.reader import ClipReader
from teochew_frontend.errors import SyllableError, TeochewError, check_option
from teochew_frontend.language.script import is_han
from teochew_frontend.maintenance.editing import stored_reading
from teochew_frontend.phonology.schemes import split_reading
from teochew_frontend.pipeline.read.user_rows import ALONE, EVERYWHERE, UserWord, check_row
from teochew_frontend.pipeline.render.renderer import characters
from teochew_frontend.results import Correction
from teochew_frontend.review.homophones import Homophone, Homophones
from teochew_frontend.review.refusal import RefusalError, misspelling
from teochew_frontend.review.sentence import ShownSentence

MOST_CANDIDATES = 60


class CellReading(NamedTuple):
    """A reading of a whole cell. The other fields describe the syllable that sets it apart."""

    reading: str
    register: str = ""
    examples: Sequence[str] = ()
    homophones: Sequence[Homophone] = ()


class Choices:
    """The choices for the cell that starts at an offset of a sentence."""

    def __init__(self, sentence: ShownSentence, start: int) -> None:
        self._sentence, self.cell = sentence, sentence.cell_at(start)
        self._frontend = frontend = sentence.clip.frontend
        self._voice = frontend.stages.renderer.voice
        # What holds for the digit 2 need not hold for the 两 that it is read as.
        self._is_foreign = not is_han(self.cell.written[:1])
        cells = [other for other in sentence.cells if other.word == self.cell.word]
        is_whole = not self._is_foreign and all(is_han(other.spoken) for other in cells)
        self._word_cells = cells if is_whole else [self.cell]
        self.word = self.cell.written if self._is_foreign else "".join(cell.spoken for cell in self._word_cells)
        """What a choice for everywhere is about."""
        self.is_alone = len(self.word) == 1 and is_han(self.word)
        """Whether that is a lone character, which is to keep its readings inside longer words."""

    def candidates(self, typed: str = "") -> list[CellReading]:
        """The cell's readings, or those of same-sounding characters. One character's keep their order when chosen."""
        texts, present = [own.text for own in self.cell.syllables], self.cell.pengim
        if is_han(typed):
            texts, present = list(typed), self.parsed(typed)
        found = {" ".join(present): CellReading(" ".join(present))} if len(present) > 1 or is_han(typed) else {}
        for at, text in enumerate(texts[:MOST_CANDIDATES]):
            listed = self._frontend.with_options(lexicons=()).lookup(text) if is_han(text) and len(text) == 1 else []
            rows = [(self._heard(text, row.pengim), row.register, row.examples) for row in listed]
            for heard, register, examples in (*rows, (present[at], "", ())):
                reading = " ".join([*present[:at], heard, *present[at + 1 :]])
                if reading not in found or (len(present) == 1 and not found[reading].register):
                    found[reading] = CellReading(
                        reading, register, examples, self._homophones.of(heard, self._voice, text)
                    )
        return list(found.values())[:MOST_CANDIDATES]

    def parsed(self, typed: str) -> list[str]:
        """The syllables of a typed reading, or of typed characters that sound the same."""
        syllables = [*map(self._sound_of, typed)] if is_han(typed) else [*map(self._syllable, split_reading(typed))]
        expected = len(self.cell.spoken)
        if not syllables or (not self._is_foreign and len(syllables) != expected):
            raise RefusalError("count", text=self.cell.spoken, expected=1 if self._is_foreign else expected)
        return syllables

    def here(self, chosen: list[str]) -> Decision:
        """The row's decision with a reading for this occurrence alone."""
        sentence, cell = self._sentence, self.cell
        others = [other.spoken for other in sentence.cells if other != cell]
        for correction in self.corrections(chosen):
            trial = sentence.given(decision := self._stamped().corrected(correction))
            kept = [other.spoken for other in trial.cells if not cell.start <= other.start < cell.end]
            if trial.pengim_between(cell.start, cell.end) == chosen and "".join(kept) == "".join(others):
                return decision
        raise RefusalError("rewritten", text=cell.written)

    def everywhere(self, chosen: list[str]) -> tuple[Decision, UserWord]:
        """The lexicon row, and the decision that leaves this occurrence to it, so that a later row reaches it too."""
        sentence, row = self._sentence, self.lexicon_row(chosen)
        start, end = self._word_cells[0].start, self._word_cells[-1].end
        kept = tuple(each for each in sentence.decision.corrections if each.end <= start or end <= each.start)
        bare = sentence.decision._replace(corrections=kept)
        trial = ShownSentence(with_word(sentence.reader, row), sentence.clip.row, bare)
        return bare if trial.pengim_between(start, end) == self.word_reading(chosen) else self.here(chosen), row

    def lexicon_row(self, chosen: list[str]) -> UserWord:
        heard, language = " ".join(self.word_reading(chosen)), self._frontend.language
        try:
            stored = stored_reading(self.word, heard, self._voice.accent, language)
        except SyllableError:
            raise RefusalError("local-sound", pengim=heard) from None
        cells = {"word": self.word, "pengim": stored, "scope": ALONE if self.is_alone else EVERYWHERE}
        try:
            return check_row(cells, language)
        except TeochewError:
            raise RefusalError("no-word", text=self.word) from None

    def with_role(self, role: str) -> Decision:
        """The row's decision with a place in its tone group for the cell's last syllable."""
        check_option("role", role, ROLES)
        if not self.cell.syllables:
            raise RefusalError("unreadable", texts=self.cell.written)
        return self._sentence.decision.with_role(self.cell.syllables[-1].end, role)

    def corrections(self, chosen: list[str]) -> Iterator[Correction]:
        """The ways to write a choice: in the stored accent, which follows any other, or else as it was heard."""
        cell = self.cell
        stored = [*map(self._listed_form, characters(cell.spoken, len(chosen)), chosen)]
        if all(stored):
            yield Correction(cell.start, cell.end, " ".join(stored), self._voice.phonology.stored_accent)
        yield Correction(cell.start, cell.end, " ".join(chosen), self._stamped().accent)

    @property
    def _homophones(self) -> Homophones:
        return self._frontend.language.part(Homophones)

    def _stamped(self) -> Decision:
        """The decision so far in the accent on show, which an acceptance in the stored accent has to be put into."""
        clip, earlier = self._sentence.clip, self._sentence.decision
        decision = clip.stamped(earlier)
        if earlier.accepted and earlier.accent not in ("", decision.accent):
            return decision._replace(accepted=clip.pengim if clip.accepted else None)
        return decision

    def word_reading(self, chosen: list[str]) -> list[str]:
        return [each for cell in self._word_cells for each in (chosen if cell == self.cell else cell.pengim)]

    def _syllable(self, written: str) -> str:
        phonology = self._voice.phonology
        try:
            return str(
                phonology.parse_romanized(written) if phonology.has_marks(written) else phonology.parsed[written]
            )
        except SyllableError:
            raise misspelling(written, self._frontend.language) from None

    def _sound_of(self, character: str) -> str:
        if not (stored := self._homophones.usual(character)):
            raise RefusalError("no-sound", text=character)
        return self._heard(character, stored)

    def _heard(self, character: str, stored: str) -> str:
        return self._voice.readings[character, stored]

    def _listed_form(self, character: str, heard: str) -> str:
        """The character's listed reading that sounds like this in the accent, if it has one."""
        listed = self._frontend.stages.decoder.vocabulary.candidates(character)
        return next((stored for stored in listed if self._heard(character, stored) == heard), "")


def with_word(reader: ClipReader, word: UserWord) -> ClipReader:
    """What a reader would be if this row were in the review's lexicon."""
    rows: Any = (tuple(word),)
    lexicons: Any = (*reader.frontend.settings.lexicons, rows)
    frontend = reader.frontend.with_options(lexicons=lexicons)
    return replace(reader, frontend=frontend, reviewed_words=(*reader.reviewed_words, rows))
