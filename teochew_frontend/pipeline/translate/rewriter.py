"""Rewrites a text in one direction: first the patterns, and then the longest phrases whose conditions hold."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate, compress, count, pairwise
from operator import itemgetter
from typing import NamedTuple

from pygtrie import CharTrie

from teochew_frontend.language import Language
from teochew_frontend.language.conditions import AFTER, BEFORE, Conditions, Tests, WordMatcher
from teochew_frontend.language.orthography import Orthographies
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Edit, Note, Passage, coverage
from teochew_frontend.pipeline.translate.patterns import Finder, Pattern
from teochew_frontend.pipeline.translate.segmenter import Segmenter

TITLE = re.compile("《[^《》\n]*》|〈[^〈〉\n]*〉")


class Replacement(NamedTuple):
    """What to write for a phrase, or for the written-out parts of a pattern, where the conditions hold."""

    text: str | None
    """None leaves the phrase as it is written."""
    note: Note | None
    before: str
    after: str
    rank: int
    """The row's place in the order in which all rows are tried."""


class _PhraseRule(NamedTuple):
    before: Tests
    after: Tests
    replacement: Replacement


class _PatternRule(NamedTuple):
    finder: Finder
    pattern: Pattern
    staying: Sequence[tuple[int, int]]
    replacement: Replacement


class _Source:
    """A text that is being rewritten. Its words are folded, and word `n` spans `starts[n]` to `starts[n + 1]`."""

    __slots__ = ("fixed", "insertions", "starts", "text", "traditional", "words")

    def __init__(self, passage: Passage, words: list[str], traditional: bool) -> None:
        self.text, self.words, self.traditional = passage.text, words, traditional
        self.starts = [0, *accumulate(map(len, words))]
        pins = [*passage.pins, *[(*title.span(), Note()) for title in TITLE.finditer(passage.text)]]
        self.fixed = coverage(pins, self.starts[-1]) if pins else bytearray()
        """1 for each character that must stay, or that a pattern has rewritten. It is empty while there is none."""
        self.insertions: set[int] = set()
        """The words before which a pattern has written something."""

    def is_free(self, first: int, end: int) -> bool:
        """Whether some words may be rewritten as one, or with none, whether something may be put before a word."""
        if not self.fixed:
            return True
        start, stop = self.starts[first], self.starts[end]
        if first == end:
            return first not in self.insertions and 0 in (self.fixed[start - 1], self.fixed[start])
        return 1 not in self.fixed[start:stop] and self.insertions.isdisjoint(range(first + 1, end))

    def part(self, at: int, *parts: str) -> None:
        """Cut one word into those of the parts that are not empty."""
        words = list(filter(None, parts))
        self.words[at : at + 1] = words
        self.starts[at : at + 2] = accumulate(map(len, words), initial=self.starts[at])

    def take(self, first: int, end: int) -> None:
        start, stop = self.starts[first], self.starts[end]
        self.fixed = self.fixed or bytearray(self.starts[-1])
        self.fixed[start:stop] = b"\1" * (stop - start)
        if first == end:
            self.insertions.add(first)


class Rewriter:
    """Applies replacements and patterns, which come folded and in the order in which they are tried."""

    def __init__(
        self,
        language: Language,
        phrases: Collection[str],
        replacements_of: Callable[[str], Iterator[Replacement]],
        patterns: Sequence[tuple[Pattern, Replacement]],
        segmenter: Segmenter,
    ) -> None:
        self._script = language.part(Script)
        self._conditions = language.part(Conditions)
        self._orthographies = language.part(Orthographies)
        self._segmenter = segmenter
        self._matcher = WordMatcher(segmenter.pos_of)
        self._spelled = Memo(self._spell)

        self._phrases, self._replacements_of = phrases, replacements_of
        self._trie = CharTrie.fromkeys(phrases)
        self._beginnings = {phrase[:length] for phrase in phrases for length in range(1, len(phrase) + 1)}
        self._longest = max(map(len, phrases), default=0)
        self._phrase_rules = Memo(self._compile_phrase)

        self._patterns: dict[str, list[tuple[Pattern, Replacement]]] = {}
        """By each beginning of the head."""
        for pattern, replacement in patterns:
            for beginning in accumulate(pattern.source[pattern.head].text):
                self._patterns.setdefault(beginning, []).append((pattern, replacement))
        self._pattern_rules = Memo(self._compile_patterns)
        infixes = sorted({re.escape(one.source[one.head].text[0]) for one, _ in patterns if one.echoes})
        self._echo = re.compile(rf"[{''.join(infixes)}](?:(?<=(.).)\1|(?<=(..).)\2)") if infixes else None

    def rewrite(self, passage: Passage) -> Passage:
        """Every condition is on the original words, and nothing is translated twice. Pins and titles stay."""
        folded = self._script.fold(passage.text)
        words = self._segmenter.cut(folded)
        source = _Source(passage, words, self._script.is_traditional(passage.text))
        self._part_echoes(source, folded)
        edits: list[Edit] = []
        for head in compress(count(), map(self._patterns.__contains__, words)):
            edits += self._apply_pattern(source, head)
        phrases = self._replace_phrases(source, 0, len(words) - 1)
        return passage.edited(sorted(edits + phrases, key=itemgetter(0, 1)) if edits else phrases)

    def _replace_phrases(self, source: _Source, first: int, limit: int) -> list[Edit]:
        """From left to right, over some of the words."""
        words, starts, beginnings = source.words, source.starts, self._beginnings
        edits: list[Edit] = []
        end = first
        for at in compress(count(first), map(beginnings.__contains__, words[first:limit])):
            if at < end:
                continue
            word, found = words[at], None
            if word + words[at + 1] in beginnings:
                found, end = self._longest_phrase(source, at, limit)
            elif word in self._phrases:
                found, end = self._choose(word, source, at, at + 1), at + 1
            if not found:
                continue
            text, note = found.text, found.note
            if text is not None:
                written = self._spelled[text, note.pengim if note else "", source.traditional]
                edits.append((starts[at], starts[end], written, note))
            elif note:
                edits.append((starts[at], starts[end], source.text[starts[at] : starts[end]], note))
        return edits

    def _longest_phrase(self, source: _Source, first: int, limit: int) -> tuple[Replacement | None, int]:
        """The replacement for the most whole words from `first`, and the index of the word after them."""
        window = source.words[first : min(first + self._longest, limit)]
        ends = dict(zip(accumulate(map(len, window)), count(first + 1)))
        for phrase, _ in reversed(list(self._trie.prefixes("".join(window)))):
            if (end := ends.get(len(phrase))) and (found := self._choose(phrase, source, first, end)):
                return found, end
        return None, first

    def _choose(self, phrase: str, source: _Source, first: int, end: int) -> Replacement | None:
        hold, words = self._matcher.hold, source.words
        for before, after, found in self._phrase_rules[phrase]:
            if (not after or hold(after, words, end, AFTER)) and (not before or hold(before, words, first - 1, BEFORE)):
                return found if not source.fixed or source.is_free(first, end) else None
        return None

    def _part_echoes(self, source: _Source, folded: str) -> None:
        """Cut 大不大 as 大, 不 and 大, though jieba lists it or 不大 as a word. A mapped word stays whole."""
        words, starts = source.words, source.starts
        for echo in self._echo.finditer(folded) if self._echo else ():
            infix = echo.start()
            at = bisect_right(starts, infix) - 1
            first, rest = words[at][: infix - starts[at]], words[at][infix - starts[at] + 1 :]
            # In 水深不深, the first 深 is joined to its subject.
            if not first and len(before := words[at - 1]) > 1 and (rest or words[at + 1]) == before[-1]:
                source.part(at - 1, before[:-1], before[-1])
                at += 1
            if rest.startswith(first or words[at - 1]) and not (first and words[at] in self._phrases):
                source.part(at, first, folded[infix], rest)

    def _apply_pattern(self, source: _Source, head: int) -> list[Edit]:
        """The edits of the first pattern whose head is at this word. Slots that stay in place are left to phrases."""
        for rule in self._pattern_rules[source.words[head]]:
            edges = rule.finder.find(source.words, head)
            if edges is None:
                continue
            # What lies between two slots that stay is replaced by what lies between them in the target.
            bounds = [(-1, -1), *rule.staying, (len(rule.pattern.source), len(rule.pattern.target))]
            changes = [
                (edges[left + 1], edges[right], range(written_left + 1, written_right))
                for (left, written_left), (right, written_right) in pairwise(bounds)
                if edges[left + 1] < edges[right] or written_left + 1 < written_right
            ]
            if self._yields_to_phrase(source, rule, edges) or not all(source.is_free(*one[:2]) for one in changes):
                continue
            edits = [edit for change in changes for edit in self._change(source, rule, edges, *change)]
            for first, end, _ in changes:
                source.take(first, end)
            return edits
        return []

    def _yields_to_phrase(self, source: _Source, rule: _PatternRule, edges: Sequence[int]) -> bool:
        """Whether a phrase holds the pattern's head and more, or is just its head and is tried first."""
        head, head_end = edges[rule.pattern.head], edges[rule.pattern.head + 1]
        # In 对不对, the phrase 不对 is an accident.
        for first in range(max(head - 1, 0), head + (not rule.pattern.echoes)):
            found, end = self._longest_phrase(source, first, len(source.words) - 1)
            if found and end >= head_end and (end - first > head_end - head or found.rank < rule.replacement.rank):
                return True
        return False

    def _change(
        self, source: _Source, rule: _PatternRule, edges: Sequence[int], first: int, end: int, pieces: range
    ) -> list[Edit]:
        """Put some pieces of the target in place of some words. Edits stay in order, so all take those offsets."""
        written: list[tuple[str, Note | None]] = []
        for text, slot, pengim in map(rule.pattern.target.__getitem__, pieces):
            if slot:
                index = rule.pattern.source_of(slot)
                written += self._moved(source, edges[index], edges[index + 1])
            else:
                note = rule.replacement.note
                written.append((self._spelled[text, pengim, source.traditional], note and note._replace(pengim=pengim)))
        start, stop = source.starts[first], source.starts[end]
        if len(written) < 2 or start == stop:
            return [(start, stop, text, note) for text, note in written or [("", None)]]
        return [
            (stop if index else start, stop, text, (note or Note())._replace(whole=True))
            for index, (text, note) in enumerate(written)
        ]

    def _moved(self, source: _Source, first: int, end: int) -> list[tuple[str, Note | None]]:
        """The translation of a slot's words."""
        parts: list[tuple[str, Note | None]] = []
        done = source.starts[first]
        for start, stop, text, note in self._replace_phrases(source, first, end):
            parts += (source.text[done:start], None), (text, note)
            done = stop
        return [part for part in [*parts, (source.text[done : source.starts[end]], None)] if part[0]]

    def _compile_phrase(self, phrase: str) -> list[_PhraseRule]:
        tests, parse = self._matcher.compile, self._conditions.parse
        return [
            _PhraseRule(tests(parse(one.before), BEFORE), tests(parse(one.after), AFTER), one)
            for one in self._replacements_of(phrase)
        ]

    def _compile_patterns(self, word: str) -> list[_PatternRule]:
        tools = self._conditions, self._matcher
        return [
            _PatternRule(Finder(pattern, one.before, one.after, *tools), pattern, pattern.staying(), one)
            for pattern, one in self._patterns[word]
        ]

    def _spell(self, key: tuple[str, str, bool]) -> str:
        text, pengim, traditional = key
        return self._orthographies.in_script(text, pengim.split(), traditional)
