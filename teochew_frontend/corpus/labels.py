"""Pairing a reading that a manifest already has with the words of its text."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from operator import attrgetter

from teochew_frontend.corpus.fit import is_of_another_text
from teochew_frontend.corpus.limits import MOST_TEXT_CHARACTERS
from teochew_frontend.corpus.rows import Row
from teochew_frontend.corpus.transcripts import syllables_in
from teochew_frontend.errors import FileError, SyllableError, TeochewError
from teochew_frontend.frontend import Frontend
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Role, load_accent, load_phonology, parse_syllable
from teochew_frontend.results import Pause, Syllable, Unknown, Utterance, Word

SAMPLE_ROWS = 200
"""How many rows it takes to tell which tones a manifest's readings have."""

_ADVICE = "correct it, or pass --readings ignore to read the text instead"

Part = tuple[str, str]
"""A syllable's Peng'im in the citation tone, and its role in its tone group."""

Token = tuple[str, tuple[Part, ...]]
"""A word and its syllables, or a pause token, which has none."""

_part_of = attrgetter("description.pengim", "description.role")


def tokens_of(utterance: Utterance) -> list[Token]:
    """The words and pauses as the front end reads them."""
    return [
        (token.text, (*map(_part_of, token.syllables),)) if isinstance(token, Word) else (token.token, ())
        for token in utterance.tokens
        if not isinstance(token, Unknown)
    ]


def has_spoken_tones(rows: Iterable[Row], frontend: Frontend) -> bool:
    """Whether rows' readings agree with the tones after sandhi more often than with the citation tones."""
    lead = 0
    for row in rows:
        with suppress(TeochewError):
            labels = syllables_in(row.reading)
            syllables = frontend.analyze(row.text[:MOST_TEXT_CHARACTERS]).syllables
            if len(labels) == len(syllables):
                pairs = zip(labels, syllables, strict=True)
                lead += sum((label == own.surface) - (label == own.pengim) for label, own in pairs)
    return lead > 0


class Labels:
    """The readings of one manifest.

    With `spoken`, their tones are those after sandhi. With `may_skip`, one may leave out its row's unreadable text.
    """

    def __init__(self, spoken: bool, frontend: Frontend, review_lexicon: str | None, may_skip: bool = False) -> None:
        self._may_skip = may_skip
        self._written_alike = spoken == bool(frontend.settings.sandhi)
        self._spoken = spoken
        self._review_lexicon = review_lexicon and os.path.basename(review_lexicon)
        self._accents = Memo(load_accent)

    def apply(self, reading: str, utterance: Utterance, accent: str) -> list[Token] | None:
        """The words and pauses with a reading's syllables, which also fill in text that has no reading of its own.

        It is None where the reading adds nothing to the front end's.
        """
        if self._written_alike and reading == utterance.reading and not utterance.unknown:
            return None
        try:
            labels = syllables_in(reading)
        except SyllableError as fault:
            raise FileError(f"in the row's reading, {fault}: {_ADVICE}") from None
        own = [syllable.surface if self._spoken else syllable.pengim for syllable in utterance.syllables]
        unknown = [span.text for span in utterance.unknown]
        skips = len(labels) == len(own) and (self._may_skip or not unknown)
        if labels == own and skips:
            return None
        sizes = [0] * len(unknown) if skips else _unknown_sizes(unknown, len(own), len(labels))
        if is_of_another_text([*_paired(utterance, iter(labels), iter(sizes))]):
            raise FileError(f"most of the row's reading is no reading of its text, as if rows were shifted: {_ADVICE}")
        return list(self._tokens(utterance, iter(labels), iter(sizes), accent))

    def _tokens(
        self, utterance: Utterance, labels: Iterator[str], sizes: Iterator[int], accent: str
    ) -> Iterator[Token]:
        for token in utterance.tokens:
            if isinstance(token, Pause):
                yield token.token, ()
            elif isinstance(token, Word):
                yield (token.text, tuple(self._part(next(labels), own, accent) for own in token.syllables))
            elif size := next(sizes):
                *before, last = islice(labels, size)
                role = Role.CITATION if self._spoken else Role.SANDHI
                yield (token.text, (*((label, role.value) for label in before), (last, Role.CITATION.value)))

    def _part(self, label: str, own: Syllable, accent: str) -> Part:
        if own.reason == "inline" or (own.reason == "user word" and self._is_reviewed(own)):
            return own.pengim, own.role
        if not self._spoken:
            return label, own.role
        # A listed reading is likelier than an unlisted one, and the predicted role than another.
        heard = parse_syllable(label)
        listed = [*map(parse_syllable, own.candidates)]
        unlisted = [heard._replace(tone=tone) for tone in load_phonology().inventory.tones_of(heard.final)]
        return next(
            (str(cited), role.value)
            for choices in (listed, unlisted)
            for role in (Role(own.role), Role.CITATION, Role.SANDHI)
            for cited in choices
            if self._accents[accent].spoken(cited, role) == heard
        )

    def _is_reviewed(self, syllable: Syllable) -> bool:
        return syllable.detail.rpartition(":")[0] == self._review_lexicon


def _paired(utterance: Utterance, labels: Iterator[str], sizes: Iterator[int]) -> Iterator[tuple[str, Syllable]]:
    """Each label with the front end's syllable, where there is one."""
    for token in utterance.tokens:
        if isinstance(token, Word):
            yield from ((next(labels), own) for own in token.syllables)
        elif isinstance(token, Unknown):
            list(islice(labels, next(sizes)))


def _unknown_sizes(unknown: list[str], known: int, labelled: int) -> list[int]:
    """How many syllables each unreadable span takes: one a character, and the rest for one span of another script."""
    sizes = [len(text) if is_han(text) else 0 for text in unknown]
    spare = labelled - known - sum(sizes)
    if sizes.count(0) == 1 and spare > 0:
        return [size or spare for size in sizes]
    if 0 in sizes:
        raise FileError(
            f"the row's reading does not show how {unknown[sizes.index(0)]!r} is read: "
            "correct it, or pass --errors ignore to leave that out"
        )
    if spare:
        raise FileError(f"the row's reading has {labelled} syllables but its text has {labelled - spare}: {_ADVICE}")
    return sizes
