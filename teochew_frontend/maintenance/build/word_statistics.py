"""How likely each word is in the language's own speech, and after each other word: what `to_characters` goes by."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from glob import glob
from itertools import pairwise
from math import log10

from teochew_frontend.corpus.learning.examples import SENTENCES, UNLABELLED, is_held_out, labels_in
from teochew_frontend.errors import FileError, SyllableError
from teochew_frontend.files import read_table
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import CHARACTERS, INFERRED_WORDS, WORDS, Lexicon
from teochew_frontend.language.orthography import TRADITIONAL
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.maintenance.build.counts import Frequencies
from teochew_frontend.phonology import Phonology
from teochew_frontend.writing.search import CLASS_SIGN, PAUSE, PAUSE_CLASS, SoundRow
from teochew_frontend.writing.spelling import ALWAYS, HEARD, NO_NEIGHBOUR, Neighbour, Respeller

REFERENCE_COUNTS = "source/writing/reference_counts.tsv"
UNREAD_SENTENCES = "source/writing/sentences.tsv"
TRANSLATED = "source/translation/sentences.tsv", "source/translation/mappings.tsv"

# The shares of a word's probability: running text, the word list's counts, being attested, and being a piece of words.
TEXT_SHARE, LIST_SHARE, ATTESTED_SHARE, PIECE_SHARE = 0.7, 0.1, 0.12, 0.08
UNUSUAL_READING = 0.1
"""What a character keeps of its count in the word list, when it has a reading that it does not usually have alone."""
OTHER_SPELLING = 1e-9
"""The probability of a character that is not the standard one for its sound. It is listed for `lookup`."""
DISCOUNT, PAIR_PRIOR, CLASS_PRIOR = 0.8, 10.0, 2.0
"""What each pair gives up for unseen ones, and the doubt, in pairs, that a word and a pair of classes start with."""
LEAST_FOR_OWN_CLASS = 60

Word = tuple[str, str]
"""A standard spelling and a reading."""
EDGE_WORD = (PAUSE, "")


class WordCutter:
    """Cuts text into the decoder's words, spelled as `to_characters` should write them."""

    def __init__(self, language: Language) -> None:
        self._frontend = Frontend(language=language, markup=False)
        self._respeller = language.part(Respeller, (ALWAYS, HEARD))
        self._traditional = language.facts.get("script") == TRADITIONAL

    def spelled(self, word: str, reading: str, pos: str, before: Neighbour = NO_NEIGHBOUR) -> Word:
        syllables = reading.split()
        standard = self._respeller.standard(word, syllables, pos, before)
        return self._respeller.in_script(standard, syllables, self._traditional), reading

    def words(self, text: str, labels: Sequence[str] = ()) -> list[Word]:
        """With `EDGE_WORD` at both ends and for all that is no word. Labels replace our readings, if they pair off."""
        passage, decoding = self._frontend.decode(text)
        tokens = decoding.as_written(passage.text)
        said = iter(labels if len(labels) == sum(map(is_han, passage.text)) else ())
        words, before = [EDGE_WORD], NO_NEIGHBOUR
        for index, (start, token, reading) in enumerate(zip(decoding.edges(), tokens, decoding.readings, strict=False)):
            ours, step = reading.split(), decoding.steps[start]
            given = [next(said, UNLABELLED) for _ in filter(is_han, token)]
            if len(ours) == len(token) == len(given):
                reading = " ".join(
                    own if label == UNLABELLED else label for own, label in zip(ours, given, strict=True)
                )
                pos = (decoding.notes[index].pos if index in decoding.notes else "") or step.pos
                words.append(self.spelled(token, reading, pos, before))
            elif words[-1] != EDGE_WORD:
                words.append(EDGE_WORD)
            before = step.word, step.pos
        return words if words[-1] == EDGE_WORD else [*words, EDGE_WORD]


class WordStatistics:
    """A word bigram with absolute discounting, which backs off to the word's probability and a bigram of classes."""

    def __init__(self, language: Language) -> None:
        self._language, self._cutter = language, WordCutter(language)
        self._pos: dict[str, str] = {}
        self._uses: Counter[Word] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        for words in self._sentences():
            self._uses.update(words[1:] if words[:1] == [EDGE_WORD] else words)
            self._pairs.update(pairwise(word for word, _ in words))
        for word, reading, before, times in language.rows(REFERENCE_COUNTS, "word", "pengim", "before", "count"):
            self._uses[word, reading] += int(times)
            if before:
                self._pairs[before, word] += int(times)
        self._chances = self._word_chances()
        self._text_uses: Counter[str] = Counter()
        for (word, _), count in self._uses.items():
            self._text_uses[word] += count
        self._followed: Counter[str] = Counter()
        self._followers: Counter[str] = Counter()
        for (before, _), count in self._pairs.items():
            self._followed[before] += count
            self._followers[before] += 1

    def sound_rows(self) -> Iterator[SoundRow]:
        for (word, reading), chance in self._chances.items():
            if reading:
                backoff = -_decibels(self._backoff(word)) if self._followers[word] else ""
                yield SoundRow(reading, word, -_decibels(chance), self._class_of(word), backoff)

    def pair_rows(self) -> Iterator[tuple[str, str, int]]:
        ratios, chances = self._class_ratios(), defaultdict[str, float](float)
        yield from ((*pair, gain) for pair, ratio in ratios.items() if (gain := _decibels(ratio)))
        for (word, _), chance in self._chances.items():
            chances[word] += chance
        for (before, after), count in self._pairs.items():
            unseen = self._backoff(before) * ratios.get((self._class_of(before), self._class_of(after)), 1.0)
            seen = (count - DISCOUNT) / (self._followed[before] + PAIR_PRIOR) / chances[after]
            yield before, after, _decibels(seen + unseen)

    def _sentences(self) -> Iterator[list[Word]]:
        language = self._language
        for table in sorted(glob(SENTENCES, root_dir=language.folder)):
            for text, reading in language.rows(table, "text", "pengim"):
                if not is_held_out(text):
                    yield self._cutter.words(text, labels_in(reading))
        sentences, phrases = (language.columns(table, language.name)[0] for table in TRANSLATED)
        yield from map(self._cutter.words, sentences + language.columns(UNREAD_SENTENCES, "text")[0])
        # A phrase of the mappings is no sentence, so its ends say nothing.
        yield from (self._cutter.words(phrase)[1:-1] for phrase in sorted(set(filter(is_han, phrases))))

    def _word_chances(self) -> dict[Word, float]:
        language, spelled = self._language, self._cutter.spelled
        lexicon, fold, frequencies = language.part(Lexicon), language.part(Script).fold, language.part(Frequencies)
        listed, attested, pieces = (defaultdict[Word, float](float) for _ in range(3))
        chances = defaultdict[Word, float](float)
        inferred = ((*row, "") for row in language.rows(INFERRED_WORDS, "word", "pengim", "pos"))
        for written, reading, pos, sources in (*language.rows(WORDS, "word", "pengim", "pos", "source"), *inferred):
            word = spelled(written, reading, pos)
            if word[0] == written or word[0] not in self._pos:
                self._pos[word[0]] = pos
            listed[word] += frequencies.listed_chance(fold(written))
            attested[word] += len(sources.split())
            for piece in zip(word[0], reading.split(), strict=True):
                pieces[piece] += 1
        for character, reading, sources in language.rows(CHARACTERS, "character", "pengim", "source"):
            word = spelled(character, reading, "")
            pieces[word] += len(sources.split()) / 20
            if word not in listed:
                share = UNUSUAL_READING * (lexicon.shares(character)[reading] + 1) / 100
                listed[word] = share * frequencies.listed_chance(fold(character))
            if fold(character) == character != word[0].translate(language.part(Respeller).simplified):
                chances[character, reading] += OTHER_SPELLING
        parts = (self._uses, TEXT_SHARE), (listed, LIST_SHARE), (attested, ATTESTED_SHARE), (pieces, PIECE_SHARE)
        for counts, share in parts:
            total = sum(counts.values()) or 1
            for word, count in counts.items():
                chances[word] += share * count / total
        return chances

    def _class_of(self, word: str) -> str:
        if word == PAUSE:
            return PAUSE_CLASS
        return CLASS_SIGN + (word if self._text_uses[word] >= LEAST_FOR_OWN_CLASS else self._pos.get(word, "x"))

    def _backoff(self, word: str) -> float:
        return (DISCOUNT * self._followers[word] + PAIR_PRIOR) / (self._followed[word] + PAIR_PRIOR)

    def _class_ratios(self) -> dict[tuple[str, str], float]:
        """How much more often each class follows each other one than chance has it. A pair of words counts once."""
        pairs = Counter((self._class_of(before), self._class_of(after)) for before, after in self._pairs)
        firsts, seconds = Counter[str](), Counter[str]()
        for (first, second), count in pairs.items():
            firsts[first] += count
            seconds[second] += count
        total = pairs.total()
        return {
            (first, second): (pairs[first, second] + CLASS_PRIOR) / (before * after / total + CLASS_PRIOR)
            for first, before in firsts.items()
            for second, after in seconds.items()
        }


def sound_rows(language: Language) -> Iterable[SoundRow]:
    return language.part(WordStatistics).sound_rows()


def pair_rows(language: Language) -> Iterable[tuple[str, str, int]]:
    return language.part(WordStatistics).pair_rows()


def reference_rows(language: Language, path: str) -> Iterator[tuple[str, str, str, int]]:
    """The counts of our words, by the word before, in a table of `text` and, where it is known, `pengim`."""
    cutter = WordCutter(language)
    parsed, pairs = language.part(Phonology).parsed, Counter[tuple[Word, str]]()
    for line, row in read_table(path, ("text",), ("pengim",)):
        try:
            labels = [label if label == UNLABELLED else str(parsed[label]) for label in row["pengim"].split()]
        except SyllableError as error:
            raise FileError(str(error), path, line) from None
        match cutter.words(row["text"], labels):
            case [_, word, _]:  # an entry of a word list is no sentence, so its ends say nothing
                pairs[word, ""] += 1
            case words:
                pairs.update((word, before[0]) for before, word in pairwise(words))
    return ((*word, before, count) for (word, before), count in pairs.items())


def _decibels(ratio: float) -> int:
    return round(10 * log10(ratio))
