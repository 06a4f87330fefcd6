"""Running text in one orthography, with every word and every reading as it was."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat, zip_longest
from typing import NamedTuple

import regex

from teochew_frontend.language.orthography import STANDARD, TRADITIONAL
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.stages import Stages
from teochew_frontend.writing.spelling import NO_NEIGHBOUR, Neighbour, Respeller

SHARES_TRIED = 6
"""Changes that fail together are tried again in this many interleaved shares, which bounds the work on a long text."""
LONGEST_PIECE = 200
"""Each trial reads a whole text again, so a longer one is tried in pieces, and then checked as a whole."""

_SHORT = f".{{0,{LONGEST_PIECE}}}"
# A line, or else a sentence, or else a clause. A mark before a digit may be part of a number.
_pieces = regex.compile(rf"{_SHORT}\n|{_SHORT}?\p{{Sentence_Terminal}}(?!\d)|.+?(?:[\p{{P}}\s](?!\d)|\n|\Z)").finditer


class Change(NamedTuple):
    """A word that is spelled otherwise, and where it starts in the caller's text."""

    start: int
    written: str
    standard: str


class _Decoded(NamedTuple):
    text: str
    passage: Passage
    decoding: Decoding


_Improve = Callable[[_Decoded, str | None, bool], _Decoded]


class Standardizer:
    """Proposes a spelling for each of the decoder's words, and keeps those with which the text still reads the same."""

    def __init__(self, stages: Stages, decode: Callable[[str], tuple[Passage, Decoding]]) -> None:
        self._decode = decode
        self._renderer = stages.renderer
        self._orthography = stages.settings.orthography
        self._respeller = stages.language.part(Respeller)
        own = stages.language.part(Respeller, (self._orthography,))
        self._in_some_row = self._respeller.first_characters | own.first_characters
        self._script = stages.language.part(Script)
        self._spellings, self._spread = Memo(self._spelling), Memo(_spread)

    def standardize(self, text: str, script: str | None = None) -> str:
        """Each character stays at its offset."""
        improve = self._improved if len(text) <= LONGEST_PIECE else partial(self._improved_by_pieces, settled={})
        return self._settled(text, script, None, improve)

    def changes(self, text: str) -> list[Change]:
        """The words that are not in the standard spelling, whether or not that would disturb a reading."""
        if not self._may_change(text, None):
            return []
        return self._changes(self._read(text), None, self._is_traditional(text, None))

    def unified(self, text: str) -> str:
        """The text with all those changes, for comparing it with another."""
        return _with_changes(text, self.changes(text))

    def _may_change(self, text: str, script: str | None) -> bool:
        return bool(script) or self._orthography != STANDARD or self._respeller.may_change(text)

    def _read(self, text: str) -> _Decoded:
        return _Decoded(text, *self._decode(text))

    def _is_traditional(self, text: str, script: str | None) -> bool:
        return script == TRADITIONAL if script else self._script.is_traditional(text)

    def _settled(self, text: str, script: str | None, traditional: bool | None, improve: _Improve) -> str:
        """A change can bring out another, so it goes on until none is left. A piece is told the script of its text."""
        if not self._may_change(text, script):
            return text
        read, seen = self._read(text), []
        while read.text not in seen:
            seen.append(read.text)
            read = improve(
                read, script, self._is_traditional(read.text, script) if traditional is None else traditional
            )
        # Should changes ever undo each other, every text of that circle gives the same one.
        return min(seen[seen.index(read.text) :])

    def _improved_by_pieces(
        self, read: _Decoded, script: str | None, traditional: bool, settled: dict[tuple[str, bool], str]
    ) -> _Decoded:
        changes = []
        for match in _pieces(read.text):
            if (key := (piece := match[0], traditional)) not in settled:
                settled[key] = standard = self._settled(piece, script, traditional, self._improved)
                settled[standard, traditional] = standard
            if settled[key] != piece:
                changes.append(Change(match.start(), piece, settled[key]))
        return self._with_harmless(read, changes)

    def _improved(self, read: _Decoded, script: str | None, traditional: bool) -> _Decoded:
        changes = self._changes(read, script, traditional)
        read = self._with_harmless(read, changes)
        left = [change for change in changes if read.text.startswith(change.written, change.start)]
        for first in range(SHARES_TRIED if len(changes) > 1 else 0):
            read = self._with_harmless(read, left[first::SHARES_TRIED])
        return read

    def _changes(self, read: _Decoded, script: str | None, traditional: bool) -> list[Change]:
        only = None if script or self._orthography != STANDARD else self._respeller.first_characters
        return [
            Change(start, word, spelled)
            for start, word, reading, pos, before in self._words(read, only)
            if (spelled := self._spellings[word, reading, pos, before, traditional, bool(script)]) != word
        ]

    def _words(self, read: _Decoded, only: frozenset[str] | None) -> Iterator[tuple[int, str, str, str, Neighbour]]:
        """The offset, text, reading, part of speech and neighbour of the words that the caller wrote in characters."""
        text, (tokens, readings, notes, *_, steps) = read.passage.text, read.decoding
        edges, origins = read.decoding.edges(), read.passage.origins()[0]
        done = 0
        for index, word in enumerate(read.decoding.as_written(text)):
            if index < done or (only and only.isdisjoint(word)) or not is_han(word):
                continue
            start, done = edges[index], index + 1
            # The decoder cuts up a word whose spelling the lexicon lacks.
            for row in self._respeller.phrases_at(text, start):
                last = bisect(edges, start + len(row.spelling)) - 1
                if last > done and " ".join(readings[index:last]).split() == row.syllables:
                    word, done = text[start : edges[last]], last
            reading = " ".join(readings[index:done])
            if reading.count(" ") + bool(reading) == len(word) and read.text.startswith(word, origins[start]):
                pos = (notes[index].pos if index in notes else "") or steps[start].pos
                before = steps[start - len(tokens[index - 1])]
                # Most spellings depend on no neighbour, and are remembered once.
                has_say = index and not self._in_some_row.isdisjoint(word)
                yield origins[start], word, reading, pos, (before.word, before.pos) if has_say else NO_NEIGHBOUR

    def _spelling(self, key: tuple[str, str, str, Neighbour, bool, bool]) -> str:
        word, reading, pos, before, traditional, is_whole_script = key
        syllables, respeller = reading.split(), self._respeller
        spelled = respeller.standard(word, syllables, pos, before)
        if self._orthography != STANDARD:
            spelled = respeller.in_orthography(spelled, syllables, pos, before, self._orthography)
        if spelled == word and not is_whole_script:
            return word
        converted = respeller.in_script(spelled, syllables, traditional)
        if is_whole_script:
            return converted
        return "".join(old if old == new else then for old, new, then in zip(word, spelled, converted, strict=True))

    def _with_harmless(self, read: _Decoded, changes: Sequence[Change]) -> _Decoded:
        """The text with the changes, less the nearest to each reading that they disturb."""
        while changes:
            trial = self._read(_with_changes(read.text, changes))
            if not (disturbed := self._disturbed(read, trial)):
                return trial
            starts = [change.start for change in changes]
            blamed = {_nearest(changes, bisect(starts, offset), offset) for offset in disturbed}
            changes = [change for change in changes if change not in blamed]
        return read

    def _disturbed(self, read: _Decoded, trial: _Decoded) -> set[int]:
        """The offsets in the caller's text at which `g2p` would give another syllable or pause."""
        old, new = self._sounds(read), self._sounds(trial)
        if old == new:
            return set()
        origins = read.passage.origins()[0]
        places = [at for at, pair in enumerate(zip_longest(old, new)) if pair[0] != pair[1]]
        return {origins[min(at, len(origins) - 1)] for at in places}

    def _sounds(self, read: _Decoded) -> list[str]:
        """For each character of the passage, its syllable. The first of a token has all, if they do not pair off."""
        renderer, decoding = self._renderer, read.decoding
        roles = renderer.roles(decoding) if renderer.settings.sandhi else repeat("")
        keys = zip(map(len, decoding.tokens), renderer.cited(decoding), roles, strict=False)
        return [*chain.from_iterable(map(self._spread.__getitem__, keys))]


def _spread(key: tuple[int, str, str]) -> list[str]:
    size, reading, roles = key
    syllables = [syllable + role for syllable, role in zip_longest(reading.split(), roles, fillvalue="")]
    return syllables if len(syllables) == size else [" ".join(syllables)] + [""] * (size - 1)


def _with_changes(text: str, changes: Sequence[Change]) -> str:
    characters = [*text]
    for start, written, standard in changes:
        characters[start : start + len(written)] = standard
    return "".join(characters)


def _nearest(changes: Sequence[Change], after: int, offset: int) -> Change:
    """Of the two changes around an offset, the nearer."""
    return min(
        changes[max(after - 1, 0) : after + 1],
        key=lambda change: max(change.start - offset, offset + 1 - change.start - len(change.written)),
    )
