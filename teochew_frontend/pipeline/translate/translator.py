"""Layers users' mappings over the bundled ones, and builds a rewriter for each direction from them."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from teochew_frontend.errors import check_option
from teochew_frontend.lexicon.script import fold
from teochew_frontend.options import ORTHOGRAPHIES
from teochew_frontend.pipeline.passage import Note, Passage
from teochew_frontend.pipeline.translate.mappings import BOTH, OFF, OFFER, TO_MANDARIN, Row, bundled_rows, user_rows
from teochew_frontend.pipeline.translate.orthography import common_spellings, in_orthography
from teochew_frontend.pipeline.translate.rewriter import Replacement, Rewriter
from teochew_frontend.pipeline.translate.segmenter import Segmenter

SHARED_REWRITERS = 4


class Translator:
    """Translates passages between Mandarin and Teochew. A later mapping file outranks an earlier one.

    >>> Translator().to_teochew(Passage("他们在哪里")).text
    '伊人在底块'
    """

    def __init__(
        self,
        mappings: Iterable[str | os.PathLike[str]] = (),
        orthography: str = ORTHOGRAPHIES[0],
        encoding: str | None = None,
    ) -> None:
        check_option("orthography", orthography, ORTHOGRAPHIES)
        self._orthography = orthography
        self._files = tuple(tuple(user_rows(os.fspath(path), encoding)) for path in mappings)

    def to_teochew(self, passage: Passage) -> Passage:
        """Mandarin in Teochew words, each pinned with its reading. A doubtful word is pinned with its alternatives."""
        return self._to_teochew.rewrite(passage)

    def to_mandarin(self, passage: Passage) -> Passage:
        """Teochew, in any common spelling, in Mandarin words."""
        return self._to_mandarin.rewrite(passage)

    @cached_property
    def _to_teochew(self) -> Rewriter:
        return _teochew_rewriter(self._files, self._orthography)

    @cached_property
    def _to_mandarin(self) -> Rewriter:
        return _mandarin_rewriter(self._files)


@lru_cache(SHARED_REWRITERS)
def _teochew_rewriter(files: tuple[Sequence[Row], ...], orthography: str) -> Rewriter:
    by_phrase: dict[str, list[Row]] = {}
    for row in _layered(files):
        if row.use != TO_MANDARIN:
            by_phrase.setdefault(fold(row.mandarin), []).append(row)
    replacements = {phrase: list(_into_teochew(rows, orthography)) for phrase, rows in by_phrase.items()}
    added = {phrase: "" for phrase, rows in by_phrase.items() if rows[0].place and len(phrase) > 1}
    return Rewriter(replacements, _segmenter(added))


@lru_cache(SHARED_REWRITERS)
def _mandarin_rewriter(files: tuple[Sequence[Row], ...]) -> Rewriter:
    replacements: dict[str, list[Replacement]] = {}
    added: dict[str, str] = {}
    for row in _layered(files):
        if row.use in (BOTH, TO_MANDARIN):
            text = None if row.mandarin == row.teochew else row.mandarin
            for spelling in common_spellings(row.teochew, row.pengim, row.pos):
                replacements.setdefault(spelling, []).append(Replacement(text, None, *row.conditions))
                if not any(row.conditions) and (len(spelling) > 1 or spelling == row.teochew):
                    added.setdefault(spelling, row.pos)
    return Rewriter(replacements, _segmenter(added))


def _segmenter(added: Mapping[str, str]) -> Segmenter:
    from teochew_frontend.pipeline.translate.dictionary import mandarin_dictionary  # jieba is slow to import

    return Segmenter(mandarin_dictionary().with_words(added))


def _layered(files: Iterable[Sequence[Row]]) -> list[Row]:
    """The rows in the order in which they are tried, without those that a later file switches off."""
    rows = bundled_rows()
    for file in files:
        off = {(fold(row.mandarin), fold(row.teochew)) for row in file if row.use == OFF and not any(row.conditions)}
        rows = [*file, *(row for row in rows if not _is_among(row, off))]
    return rows


def _is_among(row: Row, pairs: set[tuple[str, str]]) -> bool:
    mandarin = fold(row.mandarin)
    return (mandarin, "") in pairs or (mandarin, fold(row.teochew)) in pairs


def _into_teochew(rows: Sequence[Row], orthography: str) -> Iterator[Replacement]:
    """One phrase's replacements."""
    for row in rows:
        detail = row.place or f"Mandarin {row.mandarin}"
        if row.use == OFFER:
            offers = [other for other in rows if other.use == OFFER and other.conditions == row.conditions]
            words = tuple(dict.fromkeys(_written(offer, orthography) for offer in offers))
            yield Replacement(None, Note("", "word", detail, row.pos, words), *row.conditions)
        elif row.use == OFF and row.teochew and not any(row.conditions):
            continue
        elif row.use == OFF or (row.teochew == row.mandarin and not row.pengim):
            yield Replacement(None, None, *row.conditions)
        else:
            note = Note(row.pengim, "word", detail, row.pos)
            yield Replacement(_written(row, orthography), note, *row.conditions, row.use)


def _written(row: Row, orthography: str) -> str:
    return in_orthography(row.teochew, row.pengim, row.pos, orthography)
