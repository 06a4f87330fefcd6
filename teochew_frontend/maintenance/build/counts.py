"""How often words and readings occur, and the weights and shares that follow."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from glob import glob
from importlib.resources import files
from math import log10

import regex

from teochew_frontend.corpus.learning.examples import SENTENCES, UNLABELLED, is_held_out
from teochew_frontend.errors import FileError
from teochew_frontend.language import Language
from teochew_frontend.language.conditions import SURNAMES, Conditions
from teochew_frontend.language.lexicon import CHARACTERS, WORDS, Lexicon
from teochew_frontend.language.script import HAN, Script

FREQUENCIES = "source/frequencies.tsv"
"""A language's own counts, in place of jieba's."""

# jieba's counts are of some 60 million words of Mandarin, so the language's own words are taken to have at least these.
LISTED_WORD_COUNT = 300
GRAMMAR_WORD_COUNT = 150_000
FREE_CHARACTER_COUNT = 3_000
BOUND_CHARACTER_COUNT = 300

SENTENCE_SHARE = 0.2
"""How much of a word's probability comes from the training sentences."""
LONGEST_WORD = 8

NAME_SHARE = 0.01
"""Of all words in running text."""
COMMON_SURNAME_SHARE, LEAST_SURNAME_SHARE, GIVEN_NAME_SHARE = 0.004, 0.002, 0.001
"""Of all names. The last is added for each character that the class `<given-name>` lists as modern or local."""
FEWEST_GIVEN_NAMES = 2
LEAST_GIVEN_WEIGHT, LEAST_SURNAME_WEIGHT = -10, -16

KEPT_TAGS = ("nr", "ns", "vn")
COARSE_TAGS = {"l": "i", "j": "n", "z": "a", "b": "a", "g": "n", "x": "n", "k": "n", "h": "a", "s": "f"}


class MandarinWords:
    """jieba's word list."""

    def __init__(self, _: Language) -> None:
        rows = [line.split() for line in files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines()]
        self.counts = {word: int(count) for word, count, _ in rows}
        self.pos = {word: tag[:2] if tag[:2] in KEPT_TAGS else COARSE_TAGS.get(tag[0], tag[0]) for word, _, tag in rows}


class Frequencies:
    """How likely each folded word is, by a word list's counts and by the training sentences."""

    def __init__(self, language: Language) -> None:
        fold = language.part(Script).fold
        self._readings = {fold(word): reading for word, reading in language.rows(WORDS, "word", "pengim")}
        self._counts: Counter[str] = Counter()
        for word, count in language.rows(FREQUENCIES, "word", "count"):
            if not count.isdecimal():
                raise FileError(f"the count of {word} is {count!r}, not a whole number", language.path(FREQUENCIES))
            self._counts[fold(word)] += int(count)
        self._least_count = 1
        if self._counts:
            self._total = self._counts.total()
        else:
            self._borrow_mandarin_counts(language)
        self._spoken: Counter[str] = Counter()
        self._spoken_count = 0.0
        self.spoken_readings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """How the training sentences read each word or lone character."""
        for phrase, syllables in _phrases(language):
            for word in self._words_of(phrase, syllables):
                self.spoken_readings[word][" ".join(syllables[: len(word)])] += 1
                del syllables[: len(word)]
        if spoken := Counter({word: readings.total() for word, readings in self.spoken_readings.items()}):
            self._spoken, self._spoken_count = spoken, SENTENCE_SHARE * self._total / spoken.total()

    def listed_chance(self, word: str) -> float:
        """The probability of a folded word by the word list alone."""
        return self._listed_count(word) / self._total

    def weight(self, word: str) -> int:
        """How much likelier the word is than its characters standing alone, in decibels."""
        return round(10 * (self.log_chance(word) - sum(map(self.log_chance, word))))

    def cut(self, text: str, is_word: Callable[[int, int], bool]) -> list[str]:
        """The likeliest way to cut a text into lone characters and the spans that are words."""
        best: list[tuple[float, list[str]]] = [(0.0, [])]
        for end in range(1, len(text) + 1):
            starts = [start for start in range(max(end - LONGEST_WORD, 0), end - 1) if is_word(start, end)]
            score, start = max((best[at][0] + self.log_chance(text[at:end]), at) for at in (*starts, end - 1))
            best.append((score, [*best[start][1], text[start:end]]))
        return best[-1][1]

    def _borrow_mandarin_counts(self, language: Language) -> None:
        self._counts.update(language.part(MandarinWords).counts)
        self._total = self._counts.total()
        self._least_count = BOUND_CHARACTER_COUNT
        least = {word: LISTED_WORD_COUNT if len(word) > 1 else FREE_CHARACTER_COUNT for word in self._readings}
        least |= dict.fromkeys(members(language, "grammar-word"), GRAMMAR_WORD_COUNT)
        for word, count in least.items():
            self._counts[word] = max(self._counts[word], count)

    def log_chance(self, word: str) -> float:
        """The logarithm to base ten of a word's share of running text."""
        return log10((self._listed_count(word) + self._spoken.get(word, 0) * self._spoken_count) / self._total)

    def _listed_count(self, word: str) -> int:
        return max(self._counts.get(word, 0), self._least_count if len(word) == 1 else 1)

    def _words_of(self, phrase: str, syllables: Sequence[str]) -> list[str]:
        """Characters that are not read as a listed word is only happen to meet."""

        def is_word(start: int, end: int) -> bool:
            if listed := self._readings.get(phrase[start:end]):
                return listed == " ".join(syllables[start:end])
            return phrase[start:end] in self._counts

        return self.cut(phrase, is_word)


def members(language: Language, name: str) -> set[str]:
    """The folded members of a class, which a language need not have."""
    conditions = language.part(Conditions)
    return set(map(language.part(Script).fold, conditions.members(name) if name in conditions.class_names else ()))


def weight_rows(language: Language) -> Iterator[tuple[str, int]]:
    """A listed word always outweighs its characters."""
    frequencies, fold = language.part(Frequencies), language.part(Script).fold
    for (word,) in language.rows(WORDS, "word"):
        if len(word) > 1:
            yield word, max(frequencies.weight(fold(word)), 1)


def name_rows(language: Language) -> Iterator[tuple[str, str, int]]:
    """How much likelier a character is in each place of a name than standing alone, in decibels, by jieba's names."""
    fold, mandarin = language.part(Script).fold, language.part(MandarinWords)
    frequencies, readings = language.part(Frequencies), language.part(Lexicon).readings
    surnames = {fold(word) for (word,) in language.rows(SURNAMES, "word") if len(word) == 1}
    names = [word for word, pos in mandarin.pos.items() if pos == "nr" and len(word) == 3] if surnames else []
    firsts = Counter(name[0] for name in names)
    # jieba also tags foreign names and stray phrases, but few of those start with a common surname.
    names = [name for name in names if firsts[name[0]] >= len(names) * COMMON_SURNAME_SHARE]
    given = Counter(character for name in names for character in name[1:])
    given.update(dict.fromkeys(members(language, "given-name"), round(given.total() * GIVEN_NAME_SHARE)))
    for surname in surnames:
        share = max(firsts[surname] / max(firsts.total(), 1), LEAST_SURNAME_SHARE)
        weight = round(10 * (log10(NAME_SHARE * share) - frequencies.log_chance(surname)))
        yield surname, "surname", max(weight, LEAST_SURNAME_WEIGHT)
    for character, count in given.items():
        weight = round(10 * (log10(count / given.total()) - frequencies.log_chance(character)))
        if count >= FEWEST_GIVEN_NAMES and weight >= LEAST_GIVEN_WEIGHT and readings[character]:
            yield character, "given", weight


def share_rows(language: Language) -> Iterator[tuple[str, str, int]]:
    """Each source that lists a reading counts as a use of it, and so does each listed word that has it."""
    words = [(word, reading.split()) for word, reading in language.rows(WORDS, "word", "pengim") if len(word) > 1]
    in_words = Counter(use for word, syllables in words for use in zip(word, syllables, strict=False))
    uses: dict[str, dict[str, int]] = {}
    for character, reading, source in language.rows(CHARACTERS, "character", "pengim", "source"):
        uses.setdefault(character, {})[reading] = in_words[character, reading] + len(source.split())
    for character, counts in uses.items():
        if len(counts) > 1:
            yield from ((character, reading, round(100 * n / sum(counts.values()))) for reading, n in counts.items())


def _phrases(language: Language) -> Iterator[tuple[str, list[str]]]:
    """Each folded run of Han characters in the training sentences that are not held out, with its syllables.

    A sentence that is only partly labelled is left out: an open syllable is no reading, and would break every word.
    """
    fold, runs_in = language.part(Script).fold, regex.compile(f"{HAN}+").findall
    for table in sorted(glob(SENTENCES, root_dir=language.folder)):
        for text, reading in language.rows(table, "text", "pengim"):
            runs, syllables = runs_in(text), regex.findall(rf"{UNLABELLED}|\p{{L}}+\d", reading)
            if not is_held_out(text) and UNLABELLED not in syllables and sum(map(len, runs)) == len(syllables):
                for run in runs:
                    yield fold(run), syllables[: len(run)]
                    del syllables[: len(run)]
