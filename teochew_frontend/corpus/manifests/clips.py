"""A row of a manifest as it finally reads."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from functools import cached_property
from operator import attrgetter

from teochew_frontend.corpus.manifests.decisions import NO_DECISION, Decision, RowKey
from teochew_frontend.corpus.manifests.labels import (
    Speller,
    Token,
)
from teochew_frontend.corpus.manifests.problems import Problem
from teochew_frontend.corpus.manifests.records import Origin
from teochew_frontend.corpus.manifests.rows import BrokenRow, Row
from teochew_frontend.frontend import Frontend
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.phonology import Phonology
from teochew_frontend.pipeline.passage import AS_HEARD, HEARD
from teochew_frontend.pipeline.render.analysis import analysis_of
from teochew_frontend.results import Syllable, Unknown, Utterance, Word

UNCERTAIN_BELOW = 0.93
"""The confidence under which a syllable is uncertain. It is set to flag about one in eight of those in speech."""

_confidence_of = attrgetter("description.confidence")


class Clip:
    """A row as every command and the review page see it. Offsets are in `text`."""

    utterance: Utterance
    """Our analysis, with the corrections but without what a label, an acceptance or a decided role changes."""
    unknown: list[Unknown]
    """The text that still has no reading."""
    problem: Problem | None = None
    """Why it is not fit for training."""
    usable = True
    """Whether it goes into the output. With a problem, that is so only if the errors policy lets it through."""
    decision = NO_DECISION
    """Everything that applies to it, from every file."""
    decided: Sequence[tuple[str, RowKey]] = ()
    """The files that have decisions for it, each with their key."""
    accepted = False
    """Whether a reviewer vouched for the very syllables that it has."""
    origin: Origin | None = None
    """Where its label comes from, if it has one."""
    gaps: Collection[int] | None = None
    """If its label or an acceptance is used, the indexes of the syllables that that leaves open."""
    swapped: list[str] | None = None
    """Its label, if that only swaps some syllables for other listed ones. Its tokens are then made on demand."""
    overlay_later: Callable[[Clip], tuple[list[Token], str]] | None = None

    def __init__(self, row: Row, frontend: Frontend) -> None:
        self.row = row
        self.text = row.text
        """As it is after any edit in review."""
        self.frontend = frontend
        """In the row's accent."""

    @cached_property
    def overlaid(self) -> list[Token] | None:
        """Its tokens, if they are not those of `utterance`."""
        return self._late_overlay[0]

    @cached_property
    def reading(self) -> str:
        """The final reading, written as the front end's settings ask."""
        return self._late_overlay[1]

    @cached_property
    def _late_overlay(self) -> tuple[list[Token] | None, str]:
        return self.overlay_later(copy(self)) if self.overlay_later else (None, self.utterance.reading)

    @property
    def accent(self) -> str:
        return self.frontend.settings.accent

    @property
    def normalized(self) -> str:
        """The characters that are read: numbers spelled out, markup and tags gone, punctuation kept."""
        return self.utterance.normalized.strip()

    def standardized(self, script: str | None = None) -> str:
        """`normalized` in one orthography. A character that a label or a decision reads otherwise is not respelled."""
        text, plain = self.normalized, self.frontend.with_options(markup=False, source=None, errors="keep")
        standard = plain.standardize(text, script=script)
        if standard == text:
            return text
        ours, final = (_han_syllables(*each.spoken(roles=False)[:2]) for each in (plain.analyze(text), self))
        characters, offsets = [*standard], (at for at, character in enumerate(text) if is_han(character))
        fold = plain.language.part(Script).fold
        for at, read, labelled in zip(offsets, ours, final, strict=False):
            if read != labelled and fold(text[at]) != fold(standard[at]):
                characters[at] = text[at]
        return "".join(characters)

    @property
    def tokens(self) -> list[Token]:
        """The final words, pauses and unknown text."""
        return self.utterance.tokens if self.overlaid is None else self.overlaid

    @property
    def syllables(self) -> list[Syllable]:
        if self.overlaid is None:
            return self.utterance.syllables
        return [syllable for token in self.overlaid if isinstance(token, Word) for syllable in token.syllables]

    def spoken(self, roles: bool = True) -> tuple[list[str], list[str], list[str]]:
        """`Utterance.spoken` for the final reading. It is much faster than `tokens`."""
        if self.overlaid is None:
            return self.utterance.spoken(roles)
        return Speller(self.frontend).spoken(self.overlaid)

    @property
    def pengim(self) -> str:
        """The final syllables in their citation tones, without pauses."""
        return " ".join([syllable.description.pengim for syllable in self.syllables])

    @property
    def labelled(self) -> list[bool]:
        """For each syllable, whether its label or an acceptance vouches for it. It is empty if neither is used."""
        return [] if self.gaps is None else [at not in self.gaps for at in range(len(self.syllables))]

    @cached_property
    def changed_by_listening(self) -> set[int]:
        """Where the syllables start that were heard otherwise than we read them. Other heard ones were confirmed."""
        heard = {own.start: own.pengim for own in self.syllables if own.reason == HEARD}
        ours = self.frontend.analyze(self.text, corrections=self.decision.corrections).syllables if heard else ()
        return {own.start for own in ours if heard.get(own.start, own.pengim) != own.pengim}

    @property
    def confidence(self) -> float:
        """That of the least certain syllable."""
        return 1.0 if self.accepted else min(map(_confidence_of, self.syllables), default=1.0)

    @property
    def rejection(self) -> BrokenRow:
        """The row and its problem, as they are reported."""
        return BrokenRow(self.row.line, self.problem or "", self.row.raw)

    def stamped(self, decision: Decision) -> Decision:
        """A decision that is taken on seeing this clip, with the accent that it was seen in."""
        return decision._replace(accent=accent_name(self.frontend))

    def accepting(self, decision: Decision) -> Decision:
        """A decision that also vouches for this clip, so that it reads the same with or without its label."""
        predicted = {own.end: own.role for own in self.utterance.syllables}
        for end, role in {own.end: own.role for own in self.syllables}.items():
            if predicted.get(end, role) != role:
                decision = decision.with_role(end, role)
        return self.stamped(decision)._replace(accepted=self.pengim)


def has_given_readings(clip: Clip) -> bool:
    """Whether any of our readings is an inline one, a correction, or what was heard."""
    decoding = analysis_of(clip.utterance).decoding
    return any(
        note.reason in AS_HEARD for notes in (decoding.notes, *decoding.overrides.values()) for note in notes.values()
    )


def accent_name(frontend: Frontend) -> str:
    """A bundled accent's main name, or the name of a user's file without its folder."""
    accent = frontend.settings.accent
    return os.path.basename(accent) if os.path.isabs(accent) else frontend.language.part(Phonology).accent(accent).name


def _han_syllables(tokens: Sequence[str], readings: Sequence[str]) -> Iterator[str]:
    """The syllable of each Han character, or nothing if it has none of its own."""
    for token, reading in zip(tokens, readings, strict=True):
        syllables = reading.split()
        paired = syllables if len(syllables) == len(token) else [""] * len(token)
        yield from (syllable for character, syllable in zip(token, paired, strict=True) if is_han(character))
