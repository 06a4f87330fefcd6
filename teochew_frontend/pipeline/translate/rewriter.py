"""Replaces phrases in one direction: the longest that ends on a word boundary and whose conditions hold."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, compress, count
from typing import NamedTuple

from pygtrie import CharTrie

from teochew_frontend.language import load_language
from teochew_frontend.language.conditions import Conditions, Tests, WordMatcher
from teochew_frontend.lexicon.script import fold
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Edit, Note, Passage, coverage
from teochew_frontend.pipeline.translate.mappings import INSERT, SWAP, TO_TEOCHEW
from teochew_frontend.pipeline.translate.orthography import in_script, is_traditional
from teochew_frontend.pipeline.translate.segmenter import Segmenter

TITLE = re.compile("《[^《》\n]*》|〈[^〈〉\n]*〉")


class Replacement(NamedTuple):
    """What to write for a phrase where the conditions hold."""

    text: str | None
    """None leaves the phrase as it is written."""
    note: Note | None
    before: str = ""
    after: str = ""
    use: str = TO_TEOCHEW
    """`SWAP` moves the second word after the phrase in front of it (比我高 is 悬过我); `INSERT` keeps the phrase."""


KEEP = Replacement(None, None)


class _Rule(NamedTuple):
    before: Tests
    after: Tests
    replacement: Replacement


class _Source(NamedTuple):
    """A text that is being rewritten. Its words are folded, and word `n` spans `starts[n]` to `starts[n + 1]`."""

    text: str
    traditional: bool
    words: Sequence[str]
    starts: Sequence[int]
    fixed: bytearray
    """1 for each character that must stay. Empty if there is none."""

    def is_free(self, first: int, end: int) -> bool:
        return not self.fixed or 1 not in self.fixed[self.starts[first] : self.starts[end]]


class Rewriter:
    """Applies replacements, which are listed by folded phrase in the order in which they are tried."""

    def __init__(self, replacements: Mapping[str, Sequence[Replacement]], segmenter: Segmenter) -> None:
        self._replacements = replacements
        self._segmenter = segmenter
        self._conditions = WordMatcher(segmenter.pos_of)
        self._phrases = CharTrie.fromkeys(replacements)
        self._beginnings = {phrase[:length] for phrase in replacements for length in range(1, len(phrase) + 1)}
        self._longest = max(map(len, replacements))
        self._rules = Memo(self._compile)
        self._spelled = Memo[tuple[str, str, bool], str](lambda key: in_script(*key))

    def rewrite(self, passage: Passage) -> Passage:
        """One pass from left to right, so that nothing is translated twice. Pins and titles stay."""
        text = passage.text
        folded = fold(text)
        words = self._segmenter.cut(folded)
        starts = [0, *accumulate(map(len, words))]
        source = _Source(text, is_traditional(text, folded), words, starts, _fixed_characters(passage))
        beginnings = self._beginnings
        edits: list[Edit] = []
        end = 0
        for first in compress(count(), map(beginnings.__contains__, words)):
            if first < end:
                continue
            word, found = words[first], None
            if word + words[first + 1] in beginnings:
                found, end = self._longest_phrase(source, first)
            if not found and word in self._replacements:
                found, end = self._choose(word, source, first, first + 1), first + 1
            if not found:
                continue
            if found.use == SWAP:
                edits += self._swap(found, source, first, end)
                end += 2
            elif found.use == INSERT:
                edits += self._insert(found, source, first, end)
            elif found.note or found.text is not None:
                edits.append(self._edit(found, source, first, end))
        return passage.edited(edits)

    def _longest_phrase(self, source: _Source, first: int) -> tuple[Replacement | None, int]:
        """The replacement for two whole words or more, and the index of the word after them."""
        window = source.words[first : first + self._longest]
        ends = dict(zip(accumulate(map(len, window)), count(first + 1)))
        for phrase, _ in reversed(list(self._phrases.prefixes("".join(window)))):
            end = ends.get(len(phrase), first)
            if end > first + 1 and (found := self._choose(phrase, source, first, end)):
                return found, end
        return None, first

    def _choose(self, phrase: str, source: _Source, first: int, end: int) -> Replacement | None:
        hold, words = self._conditions.hold, source.words
        for before, after, found in self._rules[phrase]:
            if (not after or hold(after, words, end, 1)) and (not before or hold(before, words, first - 1, -1)):
                last = end + 2 if found.use == SWAP else end
                return found if last < len(words) and source.is_free(first, last) else None
        return None

    def _compile(self, phrase: str) -> list[_Rule]:
        steps, parse = self._conditions.compile, load_language().part(Conditions).parse
        return [
            _Rule(steps(parse(one.before), -1), steps(parse(one.after), 1), one) for one in self._replacements[phrase]
        ]

    def _edit(self, found: Replacement, source: _Source, first: int, end: int) -> Edit:
        start, stop, note = source.starts[first], source.starts[end], found.note
        if found.text is None:
            return start, stop, source.text[start:stop], note
        return start, stop, self._spelled[found.text, note.pengim if note else "", source.traditional], note

    def _insert(self, found: Replacement, source: _Source, first: int, end: int) -> list[Edit]:
        """The new word shares the offsets of the phrase that it stands before."""
        start, stop, text, note = self._edit(found, source, first, end)
        kept = Note(whole=True)
        return [(start, stop, text, (note or kept)._replace(whole=True)), (stop, stop, source.text[start:stop], kept)]

    def _swap(self, found: Replacement, source: _Source, first: int, end: int) -> list[Edit]:
        """Edits stay in order, so the word that moves takes the offsets of the phrase that it joins."""
        start, stop, text, note = self._edit(found, source, first, end)
        moved_start, moved_stop, moved, moved_note = self._edit_of_word(source, end + 1)
        if note:
            pengim = f"{moved_note.pengim} {note.pengim}" if moved_note and moved_note.pengim and note.pengim else ""
            note = note._replace(pengim=pengim)
        return [(start, stop, moved + text, note), self._edit_of_word(source, end), (moved_start, moved_stop, "", None)]

    def _edit_of_word(self, source: _Source, at: int) -> Edit:
        word = source.words[at]
        found = word in self._replacements and self._choose(word, source, at, at + 1)
        return self._edit(found if found and found.use not in (SWAP, INSERT) else KEEP, source, at, at + 1)


def _fixed_characters(passage: Passage) -> bytearray:
    pins = [*passage.pins, *((*title.span(), Note()) for title in TITLE.finditer(passage.text))]
    return coverage(pins, len(passage.text) if pins else 0)
