"""Running text in one orthography, with every word and every reading as it was."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from teochew_frontend.language.orthography import STANDARD, TRADITIONAL
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.stages import Stages
from teochew_frontend.writing.spelling import NO_NEIGHBOUR, Neighbour, Speller

SHARES_TRIED = 6
"""Changes that fail together are tried again in this many interleaved shares, which bounds the work on a long text."""


class Change(NamedTuple):
    """A word that is spelled otherwise, and where it starts in the caller's text."""

    start: int
    written: str
    standard: str


class _Read(NamedTuple):
    text: str
    passage: Passage
    decoding: Decoding


class Standardizer:
    """Proposes a spelling for each of the decoder's words, and keeps those with which the text still reads the same."""

    def __init__(self, stages: Stages, decode: Callable[[str], tuple[Passage, Decoding]]) -> None:
        self._decode = decode
        self._renderer = stages.renderer
        self._orthography = stages.settings.orthography
        self._speller = stages.language.part(Speller)
        self._script = stages.language.part(Script)
        self._spellings = Memo(self._spelling)

    def standardize(self, text: str, script: str | None = None) -> str:
        """Each character stays at its offset. A change can bring out another, so it goes on until none is left."""
        if not script and self._orthography == STANDARD and self._speller.first_characters.isdisjoint(text):
            return text
        read, seen = self._read(text), []
        while read.text not in seen:
            seen.append(read.text)
            read = self._improved(read, script)
        # Should changes ever undo each other, every text of that circle gives the same one.
        return min(seen[seen.index(read.text) :])

    def words(self, text: str) -> Iterator[tuple[str, str]]:
        """Each word as it is written, and in the standard spelling."""
        standard = self._read(self.standardize(text))
        for start, word, _, _, _ in self._words(standard):
            yield text[start : start + len(word)], word

    def _read(self, text: str) -> _Read:
        return _Read(text, *self._decode(text))

    def _improved(self, read: _Read, script: str | None) -> _Read:
        traditional = script == TRADITIONAL if script else self._script.is_traditional(read.text)
        is_open = script or self._orthography != STANDARD
        changes = [
            Change(start, word, spelled)
            for start, word, reading, pos, before in self._words(
                read, None if is_open else self._speller.first_characters
            )
            if (spelled := self._spellings[word, reading, pos, before, traditional, bool(script)]) != word
        ]
        shares = [changes[first::SHARES_TRIED] for first in range(SHARES_TRIED)] if len(changes) > 1 else []
        return next(filter(None, (self._with_harmless(read, share) for share in (changes, *shares))), read)

    def _words(self, read: _Read, only: frozenset[str] | None = None) -> Iterator[tuple[int, str, str, str, Neighbour]]:
        """The offset, text, reading, part of speech and neighbour of the words that the caller wrote in characters."""
        text, (tokens, readings, notes, *_, steps) = read.passage.text, read.decoding
        edges, origins = read.decoding.edges(), read.passage.origins()[0]
        done = 0
        for index, word in enumerate(read.decoding.as_written(text)):
            if index < done or (only and only.isdisjoint(word)) or not is_han(word):
                continue
            start, done = edges[index], index + 1
            # The decoder cuts up a word whose spelling the lexicon lacks.
            for row in self._speller.phrases_at(text, start):
                last = bisect(edges, start + len(row.spelling)) - 1
                if last > done and " ".join(readings[index:last]).split() == row.syllables:
                    word, done = text[start : edges[last]], last
            reading = " ".join(readings[index:done])
            if reading.count(" ") + bool(reading) == len(word) and read.text.startswith(word, origins[start]):
                pos = (notes[index].pos if index in notes else "") or steps[start].pos
                before = steps[start - len(tokens[index - 1])]
                neighbour = (before.word, before.pos) if index else NO_NEIGHBOUR
                is_seen = not self._speller.first_characters.isdisjoint(word)
                yield origins[start], word, reading, pos, neighbour if is_seen else NO_NEIGHBOUR

    def _spelling(self, key: tuple[str, str, str, Neighbour, bool, bool]) -> str:
        word, reading, pos, before, traditional, is_whole_script = key
        syllables, speller = reading.split(), self._speller
        spelled = speller.standard(word, syllables, pos, before)
        if self._orthography != STANDARD:
            spelled = speller.in_orthography(spelled, syllables, pos, self._orthography)
        if spelled == word and not is_whole_script:
            return word
        converted = speller.in_script(spelled, syllables, traditional)
        if is_whole_script:
            return converted
        return "".join(old if old == new else then for old, new, then in zip(word, spelled, converted, strict=True))

    def _with_harmless(self, read: _Read, changes: Sequence[Change]) -> _Read | None:
        """The text with the changes, less the nearest to each reading that they disturb. None if that leaves none."""
        sounds = self._sounds(read) if changes else set()
        while changes:
            characters = [*read.text]
            for start, written, standard in changes:
                characters[start : start + len(written)] = standard
            trial = self._read("".join(characters))
            if not (disturbed := sounds ^ self._sounds(trial)):
                return trial
            starts = [change.start for change in changes]
            blamed = {_nearest(changes, bisect(starts, offset), offset) for offset, *_ in disturbed}
            changes = [change for change in changes if change not in blamed]
        return None

    def _sounds(self, read: _Read) -> set[tuple[int, int, str]]:
        """Each syllable and pause as `g2p` has it, with its offset in the caller's text and in the passage."""
        renderer, decoding, origins = self._renderer, read.decoding, read.passage.origins()[0]
        roles = renderer.roles(decoding) if renderer.settings.sandhi else [""] * len(decoding.tokens)
        return {
            (origins[start + min(place, len(token) - 1)], start + place, syllable + letters[place : place + 1])
            for start, token, reading, letters in zip(
                decoding.edges(), decoding.tokens, renderer.cited(decoding), roles, strict=False
            )
            for place, syllable in enumerate(reading.split())
        }


def _nearest(changes: Sequence[Change], after: int, offset: int) -> Change:
    """Of the two changes around an offset, the nearer."""
    return min(
        changes[max(after - 1, 0) : after + 1],
        key=lambda change: max(change.start - offset, offset + 1 - change.start - len(change.written)),
    )
