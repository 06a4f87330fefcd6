"""Reads each piece of a text, and makes sentences of it that are short enough for a voice."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING

from teochew_frontend.errors import MarkupError
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.corrections import GROUP_END, PINNED_GROUP_END
from teochew_frontend.pipeline.passage import Edit, Note, Passage, coverage
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.pipeline.text import BREAK
from teochew_frontend.preparing.markup import attempts, recut
from teochew_frontend.preparing.parts import parts_of, syllables_in
from teochew_frontend.preparing.pieces import CELL_END, Cutter, Piece
from teochew_frontend.results import Break, Sentence, Span, SpokenWord
from teochew_frontend.stages import Stages
from teochew_frontend.symbols import Said, Tokenizer, edges_of

if TYPE_CHECKING:
    from teochew_frontend.preparing.english import English

Rewrite = Callable[[Passage], Passage]

ENGLISH = "an English word"
FULL_STOP = PAUSES[1]
_PAUSE_TOKENS = frozenset(PAUSES)
_LISTED = ("", GROUP_END, CELL_END)
"""What is read in place of a silence that counts as skipped."""


class _Read:
    """A piece and its tokens, with the way from a token back to the caller's text."""

    def __init__(self, piece: Piece, passage: Passage, decoding: Decoding) -> None:
        self.piece = piece
        self.passage = passage
        self.decoding = decoding

    @cached_property
    def _offsets(self) -> tuple[list[int], Sequence[int], Sequence[int]]:
        return self.decoding.edges(), *self.passage.origins()

    def place(self, index: int) -> tuple[int, int]:
        """Where a token starts and ends in the piece."""
        edges, starts, ends = self._offsets
        return starts[edges[index]], ends[edges[index + 1] - 1]

    @cached_property
    def written(self) -> list[str]:
        return self.decoding.as_written(self.passage.text)

    @cached_property
    def breaks(self) -> dict[int, float]:
        """By token, the seconds of each break that has a length."""
        seconds = {start: float(note.detail) for start, _, note in self.passage.pins if note.reason == BREAK}
        return {index: seconds[start] for index, start in enumerate(self.decoding.edges()) if start in seconds}

    def span(self, start: int, end: int) -> Span:
        return Span(self.piece.text[start:end], self.piece.start + start, self.piece.start + end)

    def words(self, indexes: Sequence[int], said: list[Said]) -> list[SpokenWord]:
        """The words among some of the tokens, given how each is said."""
        written, offset, place = self.written, self.piece.start, self.place
        return [
            SpokenWord(written[index], offset + start, offset + end, first, last)
            for index, word, (start, end), (first, last) in zip(
                indexes, said, map(place, indexes), pairwise(edges_of(said)), strict=True
            )
            if word.sounds
        ]


class Preparer:
    """Makes sentences under one choice of settings."""

    def __init__(self, stages: Stages, rewrite: Rewrite, rewrite_markup: Rewrite | None) -> None:
        """A piece whose markup is faulty is read by `rewrite`, as if markup were off."""
        self._stages = stages
        self._rewrite = rewrite
        self._rewrite_markup = rewrite_markup
        self._renderer = stages.renderer
        self._sandhi = bool(stages.settings.sandhi)
        self._cutter = stages.language.part(Cutter, rewrite_markup is not None, rewrite_markup is not None)
        self._size = Memo(syllables_in).__getitem__
        self._tokenizer = Tokenizer(stages.language, stages.renderer.voice.accent, self._sandhi)

    def sentences(self, text: str | Iterable[str], most_syllables: int) -> Iterator[Sentence]:
        """What has nothing to say goes with the next sentence. At the end of the text it is a pause of its own."""
        skipped: list[Span] = []
        breaks: list[Break] = []
        silent: list[Piece] = []
        for piece in self._cutter.whole_pieces(text) if isinstance(text, str) else self._cutter.pieces(text):
            for sentence in self._sentences(self._read(piece), most_syllables):
                if _PAUSE_TOKENS.issuperset(sentence.tokens):
                    skipped += sentence.skipped
                    breaks += [Break(0, each.seconds) for each in sentence.breaks]
                    silent += [piece] if skipped or breaks else []
                    continue
                if silent:
                    _take_in(sentence, [*silent, piece], skipped, breaks)
                    skipped, breaks, silent = [], [], []
                yield sentence
        if silent:
            end = Piece(silent[0].start + len(_joined(silent).rstrip()), "", [])
            pause = _Read(end, Passage("."), Decoding(["."], [FULL_STOP], {}, {}, {}, []))
            sentence = self._sentence(pause, pause.span(0, 0), [0], pause.decoding)
            _take_in(sentence, silent, skipped, breaks)
            yield sentence

    def _rewritten(self, piece: Piece) -> tuple[Piece, Passage]:
        if self._rewrite_markup:
            for attempt in attempts(piece, self._stages.language):
                with suppress(MarkupError):
                    return attempt, self._rewrite_markup(_spoken(attempt))
            piece = recut(piece, self._stages.language.part(Cutter, False, False))
        return piece, self._rewrite(_spoken(piece))

    def _read(self, piece: Piece) -> _Read:
        piece, passage = self._rewritten(piece)
        if "." in passage.text:
            passage = passage.edited([(*dot.span(), " ", None) for dot in self._cutter.inner_dots(passage.text)])
        decode, user = self._stages.decoder.decode, self._stages.user_lexicon
        decoding = decode(passage, user)
        if decoding.unknown:
            # The words of a mail address are pinned, but have no reading yet.
            loose = passage.unpinned(lambda note: not note.pengim and note.reason != BREAK)
            if edits := self._english_words(loose):
                passage = loose.edited(edits)
                decoding = decode(passage, user)
        return _Read(piece, passage, decoding)

    def _english_words(self, passage: Passage) -> list[Edit]:
        from teochew_frontend.preparing import english

        readings, pinned = self._english.readings, coverage(passage.pins, len(passage.text))
        free = "".join(" " if is_pinned else each for each, is_pinned in zip(passage.text, pinned, strict=True))
        words = (found for found in english.WORD.finditer(free) if readings[found[0]])
        return [(*found.span(), found[0], Note(readings[found[0]], "guess", ENGLISH, "n")) for found in words]

    @cached_property
    def _english(self) -> English:
        from teochew_frontend.preparing.english import English

        return self._stages.language.part(English)

    def _sentences(self, read: _Read, most_syllables: int) -> Iterable[Sentence]:
        decoding, text = read.decoding, read.piece.text
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        sizes = [*map(self._size, decoding.readings)]
        if sum(sizes) > most_syllables or (self._rewrite_markup and "<speak" in text):
            parts = parts_of(decoding, sizes, self._renderer.roles, most_syllables)
            spans = _spans(read, [indexes for indexes, _ in parts], start, end)
            sentences = [self._sentence(read, span, *part) for span, part in zip(spans, parts, strict=True)]
        else:
            sentences = [self._sentence(read, read.span(start, max(start, end)), range(len(sizes)), decoding)]
        if read.piece.silences or decoding.unknown:
            silent = [each[:2] for each in read.piece.silences if each.instead in _LISTED]
            starts = [sentence.start for sentence in sentences]
            for place in _merged([*silent, *map(read.place, decoding.unknown)]):
                span = read.span(*place)
                sentence = sentences[max(bisect_right(starts, span.start) - 1, 0)]
                sentence.skipped.append(span)
                _widen(sentence, read, span)
        return sentences

    def _sentence(self, read: _Read, span: Span, indexes: Sequence[int], decoding: Decoding) -> Sentence:
        renderer = self._renderer
        roles = renderer.roles(decoding) if self._sandhi else [""] * len(decoding.tokens)
        spoken = decoding.tokens, renderer.cited(decoding), roles
        tokens, ids, said = self._tokenizer.tokenize(*spoken)
        words = partial(read.words, indexes, said)
        sentence = Sentence(span, renderer.render(decoding, roles), tokens, ids, spoken, words)
        if guessed := [indexes[at] for at, note in decoding.notes.items() if note.detail == ENGLISH]:
            sentence.guessed = [read.span(*read.place(index)) for index in sorted({*guessed})]
        if self._rewrite_markup and (seconds := read.breaks):
            edges = edges_of(said)
            sentence.breaks = [
                Break(edges[at + 1], seconds[index]) for at, index in enumerate(indexes) if index in seconds
            ]
        return sentence


def _spoken(piece: Piece) -> Passage:
    passage = Passage(piece.text)
    if not piece.silences:
        return passage
    return passage.edited([(*each, PINNED_GROUP_END if each.instead == GROUP_END else None) for each in piece.silences])


def _spans(read: _Read, parts: list[Sequence[int]], start: int, end: int) -> Iterator[Span]:
    """The text of each part, which runs up to the next part's first token."""
    text, readings = read.piece.text, read.decoding.readings
    for own, following in pairwise(parts):
        next_start, last_word = read.place(following[0])[0], next(at for at in reversed(own) if readings[at])
        # Parts that are cut inside a number or an alias both have all of its text.
        stop = max(start + len(text[start:next_start].rstrip()), read.place(last_word)[1])
        yield read.span(start, stop)
        start = next_start
    yield read.span(start, max(start, end))


def _merged(places: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(places):
        if merged and start < merged[-1][1]:
            start, end = merged[-1][0], max(merged.pop()[1], end)
        merged.append((start, end))
    return merged


def _widen(sentence: Sentence, read: _Read, span: Span) -> None:
    start, end = min(sentence.start, span.start), max(sentence.end, span.end)
    sentence.text, sentence.start, sentence.end = read.span(start - read.piece.start, end - read.piece.start)


def _joined(pieces: list[Piece]) -> str:
    """A piece that gave several sentences may be listed more than once."""
    return "".join({piece.start: piece.text for piece in pieces}.values())


def _take_in(sentence: Sentence, pieces: list[Piece], skipped: list[Span], breaks: list[Break]) -> None:
    """Start a sentence earlier, so that it holds the silent pieces before it. The last piece may be its own."""
    offset, text = pieces[0].start, _joined(pieces)
    sentence.skipped[:0], sentence.breaks[:0] = skipped, breaks
    sentence.start = min(offset + len(text) - len(text.lstrip()), sentence.start, *(each.start for each in skipped[:1]))
    sentence.end = max([sentence.end, *(each.end for each in skipped[-1:])])
    sentence.text = text[sentence.start - offset : sentence.end - offset]
