"""Rows for a user lexicon that are shown to bring our readings closer to the labels."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain, compress
from operator import add
from typing import NamedTuple

from teochew_frontend.corpus.learning.examples import Example, syllables_by_offset
from teochew_frontend.frontend import Frontend
from teochew_frontend.language.script import is_han
from teochew_frontend.maintenance.clips import excerpt
from teochew_frontend.maintenance.editing import narrowest_scope
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.pipeline.read.user_lexicon import UserLexicon
from teochew_frontend.pipeline.read.user_rows import MOST_WORD_CHARACTERS

Syllables = tuple[str, ...]


class Proposal(NamedTuple):
    """A row for a user lexicon, and how many labelled syllables it was seen to fix and to break."""

    word: str
    pengim: str
    scope: str
    fixed: int
    broken: int
    line: int
    example: str


class _Reading:
    """How we read an example: its words, and by offset its syllables."""

    __slots__ = ("edges", "syllables", "words")

    def __init__(self, text: str, decoding: Decoding) -> None:
        self.syllables, self.words, self.edges = syllables_by_offset(decoding), decoding.tokens, decoding.edges()
        if decoding.unknown:
            # Each character that has no reading may be a word.
            unread = (range(self.edges[at], self.edges[at + 1]) for at in decoding.unknown)
            self.edges = sorted({*self.edges, *chain.from_iterable(unread)})
            self.words = [text[start:end] for start, end in zip(self.edges, self.edges[1:], strict=False)]


class _Sentence:
    """An example with our reading of it, which changes as rows are accepted."""

    __slots__ = ("example", "line", "ours", "wrong")

    def __init__(self, example: Example, line: int, ours: _Reading) -> None:
        self.example, self.line = example, line
        self.read_as(ours)

    def read_as(self, ours: _Reading) -> None:
        syllables = ours.syllables
        self.ours, self.wrong = ours, [at for at, label in self.example.readings.items() if syllables[at] != label]

    def labels(self, start: int, end: int) -> Syllables:
        return tuple([self.example.readings.get(at, "") for at in range(start, end)])


Spans = Callable[[_Reading], list[str]]
"""The text that a row could be for, at each word."""


def _words(reading: _Reading) -> list[str]:
    return reading.words


def _pairs(reading: _Reading) -> list[str]:
    """They settle a word whose reading depends on its neighbour."""
    return [*map(add, reading.words, reading.words[1:])]


class Proposer:
    """Takes examples, and finds rows for words, then lone characters, then pairs of words that are still wrong."""

    def __init__(self, frontend: Frontend, least_gain: int, only_listed: bool) -> None:
        """With `only_listed`, no row gives a character a reading that we lack for it."""
        self._frontend, self._least_gain, self._only_listed = frontend, least_gain, only_listed
        self._decoder = frontend.stages.decoder
        self._sentences: list[_Sentence] = []
        self._accepted: dict[str, Proposal] = {}
        self._keys = Memo(self._key)
        self.labelled = 0

    @property
    def wrong(self) -> int:
        """How many labelled syllables we get wrong with the rows so far."""
        return sum(len(sentence.wrong) for sentence in self._sentences)

    def add(self, example: Example, line: int, decoding: Decoding | None) -> None:
        """Pass the `decoding` if it is known, and owes nothing to the labels."""
        decoding = decoding or self._decoder.decode(example.passage, self._frontend.stages.user_lexicon)
        self._sentences.append(_Sentence(example, line, _Reading(example.passage.text, decoding)))
        self.labelled += len(example.readings)

    def propose(self) -> list[Proposal]:
        """The rows, the best first."""
        self._try(self._candidates(_words, lambda key: len(key) > 1))
        self._accept_characters(self._candidates(_words, lambda key: len(key) == 1))
        self._try(self._candidates(_pairs, bool))
        return sorted(self._accepted.values(), key=lambda row: (row.broken - row.fixed, row.line))

    def _key(self, text: str) -> str:
        """What all the spellings that one row serves have in common, or nothing if the text can have no row."""
        vocabulary = self._decoder.vocabulary
        if not is_han(text) or len(text) > MOST_WORD_CHARACTERS:
            return ""
        return text if len(text) == 1 and vocabulary.lexicon.is_distinct_form(text) else vocabulary.fold(text)

    def _uses(self, spans: Spans, keys: Collection[str]) -> Iterator[tuple[str, _Sentence, int, int]]:
        """Every place that has one of these keys: the key, the sentence and the offsets."""
        is_wanted = Memo[str, bool](lambda text: self._keys[text] in keys).__getitem__
        for sentence in self._sentences if keys else ():
            texts = spans(sentence.ours)
            for text, start in compress(zip(texts, sentence.ours.edges, strict=False), map(is_wanted, texts)):
                yield self._keys[text], sentence, start, start + len(text)

    def _candidates(self, spans: Spans, is_fit: Callable[[str], bool]) -> dict[str, Proposal]:
        """By key, the most promising row for each syllable that we get wrong."""
        places: list[tuple[str, _Sentence, int, int]] = []
        for sentence in self._sentences:
            texts, edges = spans(sentence.ours) if sentence.wrong else [], sentence.ours.edges
            last = {bisect(edges, at) - 1 for at in sentence.wrong}
            for index in sorted(last | {each - 1 for each in last} if spans is _pairs else last):
                if 0 <= index < len(texts) and is_fit(key := self._keys[texts[index]]) and key not in self._accepted:
                    places.append((key, sentence, edges[index], edges[index] + len(key)))
        uses: dict[str, Counter[tuple[Syllables, Syllables]]] = {key: Counter() for key, *_ in places}
        for key, sentence, start, end in self._uses(spans, uses):
            uses[key][sentence.labels(start, end), tuple(sentence.ours.syllables[start:end])] += 1
        best = {key: self._best_reading(key, counts) for key, counts in uses.items()}
        # Of the rows that overlap in a sentence only one could apply, so the one that gains most is kept.
        chosen: dict[str, Proposal] = {}
        taken: set[tuple[_Sentence, int]] = set()
        for key, sentence, start, end in sorted(places, key=lambda place: (-best[place[0]][1], len(place[0]))):
            (syllables, gain), covered = best[key], [(sentence, at) for at in range(start, end)]
            if (
                gain >= self._least_gain
                and taken.isdisjoint(covered)
                and not _mistakes(sentence.labels(start, end), syllables)
            ):
                taken.update(covered)
                text = sentence.example.passage.text
                row = text[start:end], " ".join(syllables), narrowest_scope(key)
                chosen.setdefault(key, Proposal(*row, 0, 0, sentence.line, excerpt(text, start)))
        return chosen

    def _best_reading(self, key: str, uses: Mapping[tuple[Syllables, Syllables], int]) -> tuple[Syllables, int]:
        """The label that the most uses have, and how many mistakes fewer there would be if all were read so."""
        votes: dict[Syllables, int] = {}
        for (labels, ours), count in uses.items():
            completed = tuple([label or syllable for label, syllable in zip(labels, ours, strict=True)])
            if any(labels) and all(completed):
                votes[completed] = votes.get(completed, 0) + count
        best = max(votes, key=votes.__getitem__, default=())
        listed = map(self._decoder.vocabulary.candidates, key)
        if not best or (self._only_listed and not all(map(list.__contains__, listed, best))):
            return (), 0
        return best, sum(
            count * (_mistakes(labels, ours) - _mistakes(labels, best)) for (labels, ours), count in uses.items()
        )

    def _accept_characters(self, rows: dict[str, Proposal]) -> None:
        """A row with the scope `alone` changes nothing around its character, so counting shows all that it does."""
        effects: Counter[tuple[str, int]] = Counter()
        changed = set()
        for key, sentence, at, _ in self._uses(_words, rows):
            syllables = sentence.ours.syllables
            effects[key, _effect(sentence.example.readings.get(at), syllables[at], rows[key].pengim)] += 1
            syllables[at] = rows[key].pengim
            changed.add(sentence)
        for sentence in changed:
            sentence.read_as(sentence.ours)
        self._accepted |= {
            key: row._replace(fixed=effects[key, 1], broken=effects[key, -1]) for key, row in rows.items()
        }

    def _try(self, trial: dict[str, Proposal]) -> None:
        """Read with all the rows on trial and drop those that do not pay, until all that are left do."""
        settings, fold = self._frontend.settings, self._decoder.vocabulary.fold
        holds_any = _finder(trial)
        pending = [each for each in self._sentences if holds_any(fold(each.example.passage.text))] if trial else []
        outcomes: dict[_Sentence, tuple[_Reading, list[tuple[str, int]]]] = {}
        while trial:
            rows = tuple((row.word, row.pengim, "", row.scope) for row in (self._accepted | trial).values())
            user = UserLexicon([*settings.lexicons, rows], self._frontend.language, settings.encoding)
            for sentence in pending:
                passage = sentence.example.passage
                reading = _Reading(passage.text, self._decoder.decode(passage, user))
                outcomes[sentence] = reading, self._effects(sentence, reading, trial)
            totals = Counter(effect for _, effects in outcomes.values() for effect in effects)
            failed = {key for key in trial if totals[key, 1] - totals[key, -1] < self._least_gain}
            if not failed:
                for sentence, (reading, _) in outcomes.items():
                    sentence.read_as(reading)
                self._accepted |= {
                    key: row._replace(fixed=totals[key, 1], broken=totals[key, -1]) for key, row in trial.items()
                }
                return
            trial = {key: row for key, row in trial.items() if key not in failed}
            pending = [
                sentence for sentence, (_, effects) in outcomes.items() if any(key in failed for key, _ in effects)
            ]

    def _effects(self, sentence: _Sentence, after: _Reading, trial: Collection[str]) -> list[tuple[str, int]]:
        """For each use of a row, its key and 0; for each syllable that changed, the nearest row, and 1, 0 or -1.

        A row can change its neighbours too, by taking a character from the word that they were in.
        """
        keys = map(self._keys.__getitem__, after.words)
        uses = [(start, key) for start, key in zip(after.edges, keys, strict=False) if key in trial]
        effects = [(key, 0) for _, key in uses]
        for at, (old, new) in enumerate(zip(sentence.ours.syllables, after.syllables, strict=True)) if uses else ():
            if old != new:
                _, key = min(uses, key=lambda use: max(use[0] - at, at + 1 - use[0] - len(use[1])))
                effects.append((key, _effect(sentence.example.readings.get(at), old, new)))
        return effects


def _effect(label: str | None, old: str, new: str) -> int:
    return (label == new) - (label == old)


def _mistakes(labels: Syllables, syllables: Syllables) -> int:
    return 0 if labels == syllables else sum([bool(a) and a != b for a, b in zip(labels, syllables, strict=True)])


def _finder(words: Collection[str]) -> Callable[[str], bool]:
    """A quick test of whether a text holds one of these words, which have two characters or more."""
    by_beginning: dict[str, list[str]] = {}
    for word in words:
        by_beginning.setdefault(word[:2], []).append(word)
    return lambda text: any(
        word in text for beginning in by_beginning.keys() & map(add, text, text[1:]) for word in by_beginning[beginning]
    )
