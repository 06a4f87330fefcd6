"""Reads each piece of a text, and makes sentences of it that are short enough for a voice."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import accumulate, pairwise, repeat
from typing import TYPE_CHECKING

from teochew_frontend.errors import MarkupError
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.pipeline.corrections import GROUP_END, PINNED_GROUP_END
from teochew_frontend.pipeline.passage import Edit, Note, Passage, coverage
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.pipeline.text import BREAK
from teochew_frontend.preparing.pieces import Cutter, Piece, Silence
from teochew_frontend.results import Break, Sentence, Span, SpokenWord
from teochew_frontend.stages import Stages
from teochew_frontend.symbols import Tokenizer

if TYPE_CHECKING:
    from teochew_frontend.preparing.english import English

Rewrite = Callable[[Passage], Passage]

ENGLISH = "an English word"
SHORT_PAUSE, FULL_STOP = PAUSES[:2]
_PAUSE_TOKENS = frozenset(PAUSES)
AT_PAUSE, AT_GROUP_END, AT_WORD_END, INSIDE_WORD, NOWHERE = 4, 3, 2, 1, 0
"""How good a place is for cutting a long sentence."""


class _Read:
    """A piece and its tokens, with the way from a token back to the caller's text."""

    def __init__(self, piece: Piece, passage: Passage, decoding: Decoding) -> None:
        self.piece = piece
        self.passage = passage
        self.decoding = decoding

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        """Where each token starts and ends in the piece."""
        starts, ends = self.passage.origins()
        return [(starts[start], ends[end - 1]) for start, end in pairwise(self.decoding.edges())]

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

    def words(self, indexes: Sequence[int], decoding: Decoding, edges: list[int]) -> list[SpokenWord]:
        """The words among some of the tokens, given what those were cut to and where their symbols start."""
        written, offset = self.written, self.piece.start
        return [
            SpokenWord(written[index], *(offset + at for at in self.places[index]), *symbols)
            for index, reading, symbols in zip(indexes, decoding.readings, pairwise(edges), strict=True)
            if reading and reading not in PAUSES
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
        self._cutter = stages.language.part(Cutter, rewrite_markup is not None)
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
            pause = _Read(end, Passage(""), Decoding([""], [FULL_STOP], {}, {}, {}, []))
            sentence = self._sentence(pause, pause.span(0, 0), [0], pause.decoding)
            _take_in(sentence, silent, skipped, breaks)
            yield sentence

    def _read(self, piece: Piece) -> _Read:
        passage, rewritten = _without(piece.silences, Passage(piece.text)), None
        if self._rewrite_markup:
            with suppress(MarkupError):
                rewritten = self._rewrite_markup(passage)
            if rewritten is None:
                plain = self._stages.language.part(Cutter, False).whole_pieces(piece.text)
                silences = [Silence(each.start + a, each.start + b, c) for each in plain for a, b, c in each.silences]
                piece = piece._replace(silences=silences)
                passage = _without(silences, Passage(piece.text))
        passage = rewritten or self._rewrite(passage)
        decode, user = self._stages.decoder.decode, self._stages.user_lexicon
        decoding = decode(passage, user)
        if decoding.unknown and (edits := self._english_words(passage)):
            passage = passage.edited(edits)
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
        is_short = len(read.passage.text) <= most_syllables and (
            not decoding.notes
            or sum(map(str.count, decoding.readings, repeat(" "))) + len(decoding.tokens) <= most_syllables
        )
        if is_short and not (self._rewrite_markup and "<speak" in text):
            parts = [(read.span(start, max(start, end)), range(len(decoding.tokens)), decoding)]
        else:
            parts = [*self._parts(read, most_syllables, start, end)]
        sentences = [self._sentence(read, *part) for part in parts]
        if read.piece.silences or decoding.unknown:
            silent = [each[:2] for each in read.piece.silences if each.instead in ("", GROUP_END)]
            starts = [sentence.start for sentence in sentences]
            for place in _merged(silent + [read.places[index] for index in decoding.unknown]):
                span = read.span(*place)
                sentence = sentences[max(bisect_right(starts, span.start) - 1, 0)]
                sentence.skipped.append(span)
                _widen(sentence, read, span)
        return sentences

    def _sentence(self, read: _Read, span: Span, indexes: Sequence[int], decoding: Decoding) -> Sentence:
        renderer = self._renderer
        roles = renderer.roles(decoding) if self._sandhi else [""] * len(decoding.tokens)
        spoken = decoding.tokens, renderer.cited(decoding), roles
        tokens, ids, edges, _ = self._tokenizer.tokenize(*spoken)
        words = partial(read.words, indexes, decoding, edges)
        sentence = Sentence(span, renderer.render(decoding, roles), tokens, ids, spoken, words)
        guessed = [indexes[at] for at, note in decoding.notes.items() if note.detail == ENGLISH]
        if guessed:
            sentence.guessed = [read.span(*read.places[index]) for index in dict.fromkeys(guessed)]
        if self._rewrite_markup and (seconds := read.breaks):
            sentence.breaks = [
                Break(edges[at + 1], seconds[index]) for at, index in enumerate(indexes) if index in seconds
            ]
        return sentence

    def _parts(self, read: _Read, most: int, start: int, end: int) -> Iterator[tuple[Span, Sequence[int], Decoding]]:
        """A piece in parts, each with the indexes of its tokens. A word that is too long is split into syllables."""
        whole = read.decoding
        roles = self._renderer.roles(whole)
        units: list[Unit] = []
        for index, (reading, letters) in enumerate(zip(whole.readings, roles, strict=True)):
            units += (
                [(index, *each) for each in enumerate(reading.split())]
                if len(letters) > most
                else [(index, None, reading)]
            )
        sizes = [len(roles[index]) if at is None else 1 for index, at, _ in units]
        worth, is_stop = _places_to_cut(units, whole.readings, roles)
        cuts = [*_cuts(sizes, worth, is_stop, most)]
        for first, last in pairwise([0, *cuts, len(units)]):
            indexes = [index for index, _, _ in units[first:last]]
            stop = max(read.places[units[last][0]][0], read.places[indexes[-1]][1]) if last < len(units) else end
            start = min(start, read.places[indexes[0]][0]) if first else start
            stop = start + len(read.piece.text[start:stop].rstrip())
            yield read.span(start, stop), indexes, _part_of(whole, units[first:last])
            start = stop + (read.piece.text[stop : stop + 1] == " ")


Unit = tuple[int, int | None, str]
"""A token's index, which of its syllables this is if it is only one, and the reading."""


def _without(silences: list[Silence], passage: Passage) -> Passage:
    return passage.edited([(*each, PINNED_GROUP_END if each.instead == GROUP_END else None) for each in silences])


def _places_to_cut(units: list[Unit], readings: list[str], roles: list[str]) -> tuple[list[int], list[bool]]:
    """For each unit, how good a cut before it is, and whether a sentence has ended there."""
    worth, is_stop = [], []
    pause, leans = "", False
    for index, at, _ in units:
        letters = roles[index]
        if not letters:
            pause = pause or readings[index]
            worth.append(NOWHERE)
            is_stop.append(False)
            continue
        joins = leans or letters[0] == "n"
        worth.append(INSIDE_WORD if at else AT_PAUSE if pause else AT_WORD_END if joins else AT_GROUP_END)
        is_stop.append(pause not in ("", SHORT_PAUSE))
        pause, leans = "", letters[-1] == "s"
    return worth, is_stop


def _cuts(sizes: list[int], worth: list[int], is_stop: list[bool], most: int) -> Iterator[int]:
    """Cut at each sentence's end, and wherever the next unit would not fit, at the best place so far.

    Among equals the latest is best, and a place that leaves a very short part loses a grade.
    """
    said = [0, *accumulate(sizes)]
    first = 0
    for at in range(len(sizes)):
        if is_stop[at] and said[at] > said[first]:
            yield (first := at)
        while said[at + 1] - said[first] > most:
            places = [each for each in range(first + 1, at + 1) if said[each] > said[first]]
            least = said[first] + most // 6
            yield (
                first := max(places, key=lambda each: (worth[each] > NOWHERE, worth[each] - (said[each] < least), each))
            )


def _part_of(whole: Decoding, units: list[Unit]) -> Decoding:
    part = Decoding([], [], {}, {}, {}, [])
    for place, (index, at, reading) in enumerate(units):
        token = whole.tokens[index]
        if at is not None:
            token = token[min(at, len(token) - 1)]
            part.notes[place] = (whole.note_at(index, at) or Note())._replace(pengim=reading)
        elif index in whole.notes:
            part.notes[place] = whole.notes[index]
        if at is None and index in whole.overrides:
            part.overrides[place] = whole.overrides[index]
        if index in whole.unknown:
            part.unknown[place] = None
        part.tokens.append(token)
        part.readings.append(reading)
    return part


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
