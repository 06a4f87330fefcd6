"""Full names of people, which no lexicon can list: a surname, and a given name of one or two characters."""

from functools import cached_property

from teochew_frontend.language import Language
from teochew_frontend.language.conditions import EDGE_POS, SURNAMES, Conditions
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Note
from teochew_frontend.pipeline.read.trie import Node

NAME_WEIGHTS = "generated/names.tsv"
NAME_POS = "nr"
# Weights are in decibels, as those of words are.
LEAST_WEIGHT = 4
BESIDE_CUE = 14
"""For a word such as 叫 before the name, or 同学 after it."""
BY_PAUSES = (0, 4, 20)
SHORT_NAME = -5
CHIEFLY_A_SURNAME = -6
"""Only a surname of this weight starts a name of two characters with no cue, since 解梦 is none."""


class Names:
    """Weighs a name, as the lexicon weighs a word, against the words and lone characters that it would replace."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._lexicon = language.part(Lexicon)
        self._fold = language.part(Script).fold
        self.surnames = {self._fold(word): pengim for word, pengim in language.rows(SURNAMES, "word", "pengim")}
        """Those that are not read as their character usually is."""
        self.notes = Memo(self._note)

    @cached_property
    def _weights(self) -> tuple[dict[str, int], dict[str, int]]:
        """Those of each character as a surname, and in a given name."""
        weights: dict[str, dict[str, int]] = {"surname": {}, "given": {}}
        for character, place, weight in self._language.rows(NAME_WEIGHTS, "character", "place", "weight"):
            weights[place][character] = int(weight)
        return weights["surname"], weights["given"]

    @cached_property
    def _classes(self) -> list[frozenset[str]]:
        """The cues before and after a name, common given names such as 建国, and the verbs that follow a speaker."""
        conditions = self._language.part(Conditions)
        names = "before-name", "form-of-address", "given-name-word", "after-subject-name"
        return [conditions.step(f"<{name}>").words if conditions.has_class(name) else frozenset() for name in names]

    def may_start(self, word: str, reading: str) -> bool:
        """Whether a folded word might rather be the start of a name that is read otherwise."""
        surname = self.surnames.get(word[0])
        return bool(surname) and len(word) == 2 and reading.split()[0] != surname and word[1] in self._weights[1]

    def length_at(self, text: str, steps: list[Node], start: int, before: Node) -> int:
        """That of the name which starts with a surname at an offset of the best path, or 0 if none is likely."""
        surnames, given = self._weights
        if steps[start + 1].word[0] not in given or (surname := surnames.get(steps[start].word[0])) is None:
            return 0
        best, weight, end = (LEAST_WEIGHT, 0), surname, start
        for length, character in enumerate(self._fold(text[start + 1 : start + 3]), 2):
            if character not in given:
                break
            weight += given[character]
            while end < start + length:
                if steps[end].pos != NAME_POS and steps[end].word not in self._classes[2]:
                    weight -= steps[end].weight
                end += steps[end].length
            if end == start + length and weight + BESIDE_CUE + BY_PAUSES[-1] >= best[0]:
                gain = self._gain_between(before, steps[end], steps[start].length, length, surname)
                best = max(best, (weight + gain, length)) if gain is not None else best
        return best[1]

    def _note(self, name: str) -> Note:
        """A given name is read as the word that it is, or else as its characters are in compounds."""
        listed = self._lexicon.entries[name[1:]].reading if len(name) > 2 else ""
        given = listed or " ".join(self._lexicon.readings[character][0].pengim for character in name[1:])
        return Note(f"{self.surnames[self._fold(name[0])]} {given}", "rule", "a full name", NAME_POS)

    def _gain_between(self, before: Node, after: Node, first_word: int, length: int, surname: int) -> int | None:
        """What its neighbours add to a name's weight, or None if it needs a cue and has none."""
        has_cue = before.word in self._classes[0] or after.word in self._classes[1]
        pauses = (before.pos == EDGE_POS) + (after.pos == EDGE_POS)
        if before.pos == EDGE_POS and after.word in self._classes[3]:
            has_cue = True
        # Only a cue, or standing alone, takes a surname out of a word, as in 许可欣同学.
        if first_word > 1 and (first_word == length or not (has_cue or pauses == 2)):
            return None
        if length == 2 and not has_cue and surname < CHIEFLY_A_SURNAME:
            return None
        return BESIDE_CUE * has_cue + BY_PAUSES[pauses] + SHORT_NAME * (length == 2)
