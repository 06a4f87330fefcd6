"""Layers users' mappings over a language's own, and builds a rewriter for each direction from them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial

from teochew_frontend.errors import check_option
from teochew_frontend.language import Language
from teochew_frontend.language.orthography import STANDARD, Orthographies
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Note, Passage
from teochew_frontend.pipeline.translate.mappings import (
    BOTH,
    INSERT,
    OFF,
    OFFER,
    SWAP,
    TO_MANDARIN,
    MappingRow,
    bundled_rows,
    user_rows,
)
from teochew_frontend.pipeline.translate.patterns import Pattern, PatternPiece, pieces_of, slots_of
from teochew_frontend.pipeline.translate.rewriter import Replacement, Rewriter
from teochew_frontend.pipeline.translate.segmenter import Segmenter

SHARED_REWRITERS = 4

Files = tuple[tuple[MappingRow, ...], ...]
Ranked = tuple[int, MappingRow]


class Translator:
    """Translates passages between Mandarin and one language. A later mapping file outranks an earlier one.

    >>> from teochew_frontend.language import load_language
    >>> Translator(load_language("teochew")).from_mandarin(Passage("他们在哪里")).text
    '伊人在底块'
    """

    def __init__(
        self,
        language: Language,
        mappings: Iterable[str | os.PathLike[str]] = (),
        orthography: str = STANDARD,
        encoding: str | None = None,
    ) -> None:
        check_option("orthography", orthography, language.part(Orthographies).names)
        self._rewriters = language.part(_Rewriters)
        self._orthography = orthography
        self._files = tuple(tuple(user_rows(language, os.fspath(path), encoding)) for path in mappings)

    def from_mandarin(self, passage: Passage) -> Passage:
        """Mandarin in the language's words, each pinned with its reading or, if doubtful, with its alternatives."""
        return self._from_mandarin.rewrite(passage)

    def to_mandarin(self, passage: Passage) -> Passage:
        """The language, in any common spelling, in Mandarin words."""
        return self._to_mandarin.rewrite(passage)

    @cached_property
    def _from_mandarin(self) -> Rewriter:
        return self._rewriters.from_mandarin[self._files, self._orthography]

    @cached_property
    def _to_mandarin(self) -> Rewriter:
        return self._rewriters.to_mandarin[self._files]


class _Rewriters:
    """One language's rewriters, which translators with the same rows share."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._fold = language.part(Script).fold
        self._orthographies = language.part(Orthographies)
        self.from_mandarin = Memo(self._from_mandarin, SHARED_REWRITERS)
        self.to_mandarin = Memo(self._to_mandarin, SHARED_REWRITERS)

    def _from_mandarin(self, choices: tuple[Files, str]) -> Rewriter:
        files, orthography = choices
        by_phrase: dict[str, list[Ranked]] = {}
        patterns: list[tuple[Pattern, Replacement]] = []
        added: dict[str, str] = {}
        for rank, row in enumerate(self._layered(files)):
            if row.use == TO_MANDARIN:
                continue
            phrase = self._fold(row.mandarin)
            if row.place and len(phrase) > 1 and not row.slots:
                added[phrase] = ""
            if row.slots or row.use in (INSERT, SWAP):
                pattern, after = _pattern(row, phrase, self._written(row, orthography))
                patterns.append((pattern, Replacement(None, _note(row), row.before, after, rank)))
            else:
                by_phrase.setdefault(phrase, []).append((rank, row))
        replacements_of = partial(self._replacements, by_phrase, orthography)
        return Rewriter(self._language, by_phrase, replacements_of, patterns, Segmenter(self._language, added))

    def _to_mandarin(self, files: Files) -> Rewriter:
        by_phrase: dict[str, list[Replacement]] = {}
        patterns: list[tuple[Pattern, Replacement]] = []
        added: dict[str, str] = {}
        for rank, row in enumerate(self._layered(files)):
            if row.use not in (BOTH, TO_MANDARIN):
                continue
            text = None if row.mandarin == row.local else row.mandarin
            replacement, slots = Replacement(text, None, row.before, row.after, rank), slots_of(row.slots)
            for spelling in sorted(self._orthographies.common_spellings(row.local, row.syllables, row.pos)):
                if slots:
                    pattern = Pattern(pieces_of(spelling, slots), pieces_of(row.mandarin, slots), slots)
                    patterns.append((pattern, replacement))
                    continue
                by_phrase.setdefault(spelling, []).append(replacement)
                if not any(row.conditions) and (len(spelling) > 1 or spelling == self._fold(row.local)):
                    added.setdefault(spelling, row.pos)
        segmenter = Segmenter(self._language, added)
        return Rewriter(self._language, by_phrase, lambda phrase: iter(by_phrase[phrase]), patterns, segmenter)

    def _layered(self, files: Files) -> list[MappingRow]:
        """The rows in the order in which they are tried, without those that a later file switches off."""
        rows = self._language.part(bundled_rows)
        for file in files:
            off = {self._pair(row) for row in file if row.use == OFF and not any(row.conditions)}
            kept = (row for row in rows if not off or off.isdisjoint([pair := self._pair(row), (pair[0], "")]))
            rows = [*file, *kept]
        return rows

    def _pair(self, row: MappingRow) -> tuple[str, str]:
        """The two phrases without their slots, so that switching 比 off also switches off 比NA."""
        letters = dict.fromkeys(map(ord, slots_of(row.slots)))
        return self._fold(row.mandarin.translate(letters)), self._fold(row.local.translate(letters))

    def _replacements(self, by_phrase: dict[str, list[Ranked]], orthography: str, phrase: str) -> Iterator[Replacement]:
        rows = by_phrase[phrase]
        for rank, row in rows:
            if row.use == OFFER:
                offers = [other for _, other in rows if other.use == OFFER and other.conditions == row.conditions]
                words = tuple(dict.fromkeys(self._written(offer, orthography) for offer in offers))
                yield Replacement(None, _note(row)._replace(pengim="", alternatives=words), row.before, row.after, rank)
            elif row.use == OFF and row.local and not any(row.conditions):
                continue
            elif row.use == OFF or (row.local == row.mandarin and not row.pengim):
                yield Replacement(None, None, row.before, row.after, rank)
            else:
                yield Replacement(self._written(row, orthography), _note(row), row.before, row.after, rank)

    def _written(self, row: MappingRow, orthography: str) -> str:
        return self._orthographies.in_orthography(row.local, row.syllables, row.pos, orthography)


def _note(row: MappingRow) -> Note:
    return Note(row.pengim, "word", row.place or f"Mandarin {row.mandarin}", row.pos)


def _pattern(row: MappingRow, source: str, target: str) -> tuple[Pattern, str]:
    """A row's pattern and the condition after it. The uses `insert` and `swap` are short for two simple ones."""
    written = PatternPiece(target, "", row.pengim)
    if row.use == INSERT:
        return Pattern([PatternPiece(source, "K")], [written, PatternPiece("", "K")], {}), row.after
    if row.use == SWAP:
        steps: Sequence[str] = row.after.split("+")
        first, second = PatternPiece("", "A"), PatternPiece("", "B")
        slots = {"A": steps[0], "B": steps[1]}
        return Pattern([PatternPiece(source), first, second], [second, written, first], slots), "+".join(steps[2:])
    slots = slots_of(row.slots)
    return Pattern(pieces_of(source, slots), pieces_of(target, slots, row.syllables), slots), row.after
