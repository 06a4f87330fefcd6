"""Readings for the words of jieba's list that the lexicon lacks."""

import fnmatch
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from teochew_frontend.errors import needing_extra
from teochew_frontend.language import Language
from teochew_frontend.language.conditions import SURNAMES
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.language.script import Script
from teochew_frontend.maintenance.build.counts import Frequencies, MandarinWords, members
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.read import Decoder
from teochew_frontend.pipeline.read.model import PRIOR_TABLE, Model, ModelRow
from teochew_frontend.pipeline.read.vocabulary import Vocabulary

FREQUENT = 150
"""A word this frequent is listed for its boundaries. So is any word that would be misread without a row."""
FEWEST_MISREADINGS = 2
"""A rarer word is listed if, without a row, its context would spoil this many of its counted uses."""
RISK_OF_RULES = 0.1
"""The share of a character's uses that its context rules are taken to change, at least."""
RAREST = 3
RAREST_NAME = 30
LEAST_WEIGHT = 3
"""Below this, an entry of jieba's is more often two words that happen to meet."""
LONGEST = 5
FULL_NAME_LENGTH = 3
NAME_TAGS = ("nr", "ns")
MARGIN = 0.1
"""How much likelier a reading must be to replace the one that the character would have without the word."""
MARGIN_OVER_RULE = 0.6
LISTED_CHANCE = 0.97
"""The chance that a listed word keeps its reading inside a longer one."""

Row = tuple[str, str, str, int, str]


class Guess(NamedTuple):
    syllable: str
    chance: float


def inferred_rows(language: Language) -> Iterator[Row]:
    """Words are inferred only for a language whose fact `inferred_words` asks for jieba's."""
    return Inference(language).rows() if language.facts.get("inferred_words") == "jieba" else iter(())


class Inference:
    """Settles each word once, the shorter first: a long word takes the readings of the words that it is made of."""

    def __init__(self, language: Language) -> None:
        with needing_extra("build", "inferring words"):
            from teochew_frontend.maintenance.build.word_model import WordModel, examples_of

        self._model = WordModel(language, examples_of(language))
        self._lexicon = language.part(Lexicon)
        self._fold = language.part(Script).fold
        self._mandarin = language.part(MandarinWords)
        self._frequencies = language.part(Frequencies)
        self._decoder = Decoder(Vocabulary(language, Model(language.tables(PRIOR_TABLE, *ModelRow._fields)), ()))
        self._surnames = language.mapping(SURNAMES, "word", "pengim")
        self._numerals = members(language, "numeral-character")
        self._phrases = members(language, "not-inferred")
        self._phrase_shapes = re.compile("|".join(fnmatch.translate(shape) for shape in self._phrases if "?" in shape))
        self._settled = {
            self._fold(entry.headword): [Guess(syllable, LISTED_CHANCE) for syllable in entry.reading.split()]
            for entry in self._lexicon.attested_words()
            if len(entry.reading.split()) == len(entry.headword) > 1
        }
        self._weights: dict[str, int] = {}
        """Those of the words that have been given a row."""

    def rows(self) -> Iterator[Row]:
        for word in sorted(filter(self._can_be_inferred, self._mandarin.counts), key=len):
            parts = self._parts(word)
            otherwise, by_rule = self._without_a_row(word, parts)
            if len(otherwise) != len(word):
                continue
            guesses = self._settled[word] = self._guesses(word, parts, otherwise, by_rule)
            syllables = [guess.syllable for guess in guesses]
            if syllables != otherwise or self._is_worth_a_row(word, parts, syllables):
                weight = self._weights[word] = self._frequencies.weight(word)
                percentages = " ".join(str(round(100 * guess.chance)) for guess in guesses)
                yield word, " ".join(syllables), self._mandarin.pos[word], weight, percentages

    def _can_be_inferred(self, word: str) -> bool:
        """Whether a word is unlisted, in standard characters that have readings, and neither a number nor a phrase."""
        count, pos = self._mandarin.counts[word], self._mandarin.pos[word]
        return (
            1 < len(word) <= LONGEST
            and count >= (RAREST_NAME if pos == "nr" and len(word) > 2 else RAREST)
            and word not in self._settled
            and self._fold(word) == word
            and all(map(self._lexicon.own_readings.__getitem__, word))
            and not ((pos == "m" or self._numerals.issuperset(word)) and self._numerals.intersection(word))
            and not self._is_phrase(word)
            and self._frequencies.weight(word) >= LEAST_WEIGHT
        )

    def _is_phrase(self, word: str) -> bool:
        """Whether an entry, such as 我的 or 痛起来, is free words whose readings are for their context to choose."""
        if word in self._phrases or self._phrase_shapes.fullmatch(word):
            return True
        return self._mandarin.pos[word] not in NAME_TAGS and not self._phrases.isdisjoint(word)

    def _parts(self, word: str) -> list[str]:
        """The settled words and the lone characters that a word is made of."""
        if len(word) == 2 or self._is_full_name(word):
            return list(word)
        # A local word that Mandarin lacks is in one of jieba's only by chance.
        return self._frequencies.cut(
            word, lambda start, end: word[start:end] in self._settled and word[start:end] in self._mandarin.counts
        )

    def _is_full_name(self, word: str) -> bool:
        """jieba also tags as names some compounds of common words, such as 许可证 and 高水平."""
        return (
            len(word) == FULL_NAME_LENGTH
            and self._mandarin.pos[word] == "nr"
            and all(self._mandarin.counts.get(part, 0) < FREQUENT for part in (word[:2], word[1:]))
        )

    def _without_a_row(self, word: str, parts: list[str]) -> tuple[list[str], bool]:
        """The syllables that the word has now, and whether a rule gave any. The decoder lacks the rows made so far."""
        decoding = self._decoder.decode(Passage(word))
        syllables, start = " ".join(decoding.readings).split(), 0
        for part in parts:
            if part in self._weights:
                syllables[start : start + len(part)] = (guess.syllable for guess in self._settled[part])
            start += len(part)
        return syllables, any(note.reason == "rule" for note in decoding.notes.values())

    def _guesses(self, word: str, parts: list[str], otherwise: list[str], by_rule: bool) -> list[Guess]:
        known = [guess for part in parts for guess in self._settled.get(part, [None])]
        lone = [at for at, guess in enumerate(known) if not guess]
        chances = dict(zip(lone, self._model.predict(word, self._mandarin.pos[word], lone), strict=True))
        # A rule was written for its case, and a rare or long entry is often a phrase that the rule reads well.
        is_long_or_rare = len(word) > 2 or self._mandarin.counts[word] < FREQUENT
        margin = MARGIN_OVER_RULE if by_rule and is_long_or_rare else MARGIN
        guesses = [guess or _choice(chances[at], otherwise[at], margin) for at, guess in enumerate(known)]
        if word[0] in self._surnames and self._is_full_name(word):
            guesses[0] = Guess(self._surnames[word[0]], max(chances[0].values()))
        return guesses

    def _is_worth_a_row(self, word: str, parts: list[str], syllables: list[str]) -> bool:
        """Whether a word that is read well as it stands needs a row to be read well in a sentence."""
        counts = self._mandarin.counts
        if all(len(part) > 1 for part in parts):
            return counts[word] >= FREQUENT > min(counts[part] for part in parts)
        risks = (self._risk(*each) for each in zip(word, syllables, strict=True) if each[0] in parts)
        return counts[word] >= FREQUENT or counts[word] * max(risks) >= FEWEST_MISREADINGS

    def _risk(self, character: str, syllable: str) -> float:
        """How often a rule or the reading model would give a lone character another reading."""
        readings = self._frequencies.spoken_readings.get(character, Counter())
        share = (readings.total() - readings[syllable]) / (readings.total() + 1)
        return max(share, RISK_OF_RULES if self._decoder.vocabulary.lexemes[character].rules else 0)


def _choice(chances: dict[str, float], usual: str, margin: float) -> Guess:
    likeliest = max(chances, key=chances.__getitem__)
    syllable = likeliest if chances[likeliest] - chances.get(usual, 0) > margin else usual
    return Guess(syllable, chances.get(syllable, 0))
