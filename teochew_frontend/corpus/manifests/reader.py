"""Reading one row: its text, accent and decisions in, and its final reading or its problem out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import regex

from teochew_frontend.corpus.manifests.clips import Clip, accent_name, has_given_readings
from teochew_frontend.corpus.manifests.decisions import NO_DECISION, Decision, Decisions
from teochew_frontend.corpus.manifests.labels import (
    GAP,
    MOST_STRANGE_SHARE,
    Notation,
    Place,
    Speller,
    Token,
    changed,
    places,
    with_syllables,
)
from teochew_frontend.corpus.manifests.problems import Problem, RowError
from teochew_frontend.corpus.manifests.records import LabelRecord, Origin
from teochew_frontend.corpus.manifests.rows import Row
from teochew_frontend.corpus.manifests.tags import Tags
from teochew_frontend.corpus.wording import some_of
from teochew_frontend.errors import FileError, OptionError, SyllableError, TeochewError
from teochew_frontend.frontend import Frontend
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.language.script import HAN, is_han
from teochew_frontend.phonology import STORED, Phonology
from teochew_frontend.phonology.schemes import IPA
from teochew_frontend.pipeline.passage import AS_HEARD, TYPED, USER_WORD
from teochew_frontend.results import Correction, Unknown, Word

MOST_TEXT_CHARACTERS = 100_000

_NOT_SPEECH = " " + "".join(PAUSES)
_TOLERABLE = ("tag", "aside", "unreadable", "inline", "label-strange")
"""The problems that `errors="keep"` and `"ignore"` let through."""
_HAN = regex.compile(HAN)


class LabelForm(NamedTuple):
    """How a manifest's own readings are written."""

    style: str = STORED
    spoken: bool = False
    """Whether their tones are those after sandhi."""
    both: bool = False
    """Whether the spoken tone follows the cited one in brackets. With either, the roles are the label's own."""
    outdated: bool = False
    """Whether those that we wrote are to be made again, since the review has gone on."""


@dataclass
class ClipReader:
    """Everything that it takes to read a row. It pickles for worker processes.

    A syllable is settled by the first of: a correction or an inline reading, a reviewed word, an acceptance, a label
    that a person wrote, what was heard, a label that we wrote, the lexicons.
    """

    frontend: Frontend
    lenient: bool = False
    brackets: str = "report"
    speakers: Mapping[str, str] = field(default_factory=dict)
    decisions: Decisions | None = None
    earlier_decisions: Decisions | None = None
    """Those of the manifest that this one was labelled from."""
    heard: Sequence[Decisions] = ()
    reviewed_words: tuple[str, ...] = ()
    """Which of the front end's lexicons are a review's."""
    record: LabelRecord | None = None
    form: LabelForm = LabelForm()  # noqa: RUF009 (it is immutable)

    def read(self, row: Row, decision: Decision | None = None) -> Clip:
        """The clip of a row. A `decision` stands in for the one on file, to show what it would do."""
        clip = Clip(row, self.frontend)
        try:
            if self.decisions or self.earlier_decisions is not None or decision is not None:
                self.apply_decisions(clip, decision)
            if row.accent or self.speakers or clip.decision.accent:
                self._set_accent(clip)
            self._read(clip)
        except FileError:
            raise  # no fault of this row
        except TeochewError as error:
            clip.utterance, clip.reading, clip.unknown = clip.frontend.analyze(""), "", []
            clip.problem = error.problem if isinstance(error, RowError) else Problem("markup", detail=str(error))
        if clip.decision.excluded is not None:
            clip.problem = Problem("excluded", reason=clip.decision.excluded or "no reason given")
        if clip.problem:
            clip.usable = self.lenient and clip.problem.code in _TOLERABLE and bool(clip.reading.strip(_NOT_SPEECH))
        return clip

    def apply_decisions(self, clip: Clip, own: Decision | None = None) -> None:
        """Give a clip its decisions and its text, and nothing more."""
        row, decided = clip.row, []
        if self.decisions and (key := self.decisions.key_of(row)):
            own = self.decisions[key] if own is None else own
            decided.append((self.decisions.path, key))
        decision = own or NO_DECISION
        clip.text = row.text if decision.edited is None else decision.edited
        if self.earlier_decisions is not None and (key := self.earlier_decisions.key_of(row, after_edits=True)):
            earlier = self.earlier_decisions[key]
            decided.append((self.earlier_decisions.path, key))
            if decision:
                decision = _over(decision, earlier.with_text(key[1], clip.text))
            else:
                decision, clip.text = earlier, key[1] if earlier.edited is None else earlier.edited
        clip.decision, clip.decided = decision, decided

    def _set_accent(self, clip: Clip) -> None:
        """The row's own, or its speaker's, or the one that it was reviewed in. Two are never mixed."""
        given = clip.row.accent or self.speakers.get(clip.row.speaker)
        if given:
            try:
                clip.frontend = self.frontend.with_options(accent=given)
            except OptionError as error:
                raise RowError(Problem("accent", detail=str(error))) from None
        decision, stored = clip.decision, self.frontend.language.part(Phonology).stored_accent
        has_sounds = decision.corrections or decision.accepted
        if has_sounds and decision.accent not in ("", stored, accent_name(clip.frontend)):
            with suppress(OptionError):
                reviewed = self.frontend.with_options(accent=decision.accent)
                if not given or accent_name(reviewed) == accent_name(clip.frontend):
                    clip.frontend = reviewed
                    return
            raise RowError(Problem("reviewed-accent", reviewed=decision.accent, accent=accent_name(clip.frontend)))

    def _read(self, clip: Clip) -> None:
        text, decision, problem = check_length(clip.text), clip.decision, None
        tags = self.frontend.language.part(Tags)
        if tags.may_have(text):
            text, found, asides = tags.speech(text, self.brackets)
            if (found or asides) and not (self.brackets == "silent" and text):
                problem = Problem("tag" if found else "aside", texts=_listed(found or asides))
        corrections = self._corrections(clip) if self.heard else decision.corrections
        clip.utterance = utterance = clip.frontend.analyze(text, corrections=corrections)
        clip.reading, clip.unknown, clip.overlaid = utterance.reading, utterance.unknown, None
        if clip.row.reading or decision.accepted or decision.roles:
            problem = self._overlay(clip, text, corrections) or problem
        if problem:
            clip.problem = problem
        elif clip.unknown:
            clip.problem = Problem("unreadable", texts=_listed([span.text for span in clip.unknown]))
        elif not (clip.swapped or clip.reading.strip(_NOT_SPEECH)):
            clip.problem = Problem("silent" if clip.text else "empty")
        elif ("@" in text or "＠" in text) and not clip.accepted:
            clip.problem = self._strange_inline_reading(clip)

    def _corrections(self, clip: Clip) -> tuple[Correction, ...]:
        row = clip.row._replace(text=clip.text)
        heard = [each for file in self.heard if (key := file.key_of(row)) for each in file[key].corrections]
        return NO_DECISION.corrected(*heard, *clip.decision.corrections).corrections

    def _strange_inline_reading(self, clip: Clip) -> Problem | None:
        """In 你好@lin1 the letters are a chat handle."""
        notation, corrections = self.frontend.language.part(Notation), clip.decision.corrections
        for own in clip.syllables:
            if own.reason == TYPED and not any(each.start <= own.start < each.end for each in corrections):
                listed = {candidate[:-1] for candidate in own.candidates[1:]}
                if own.pengim[:-1] not in listed and not notation.is_heard(own.text, own.pengim):
                    return Problem("inline", character=own.text, pengim=own.pengim)
        return None

    def _overlay(self, clip: Clip, text: str, corrections: Sequence[Correction]) -> Problem | None:
        """Lay the label, the acceptance and the decided roles over our reading. Gives the label's problem."""
        decision, problem, tokens = clip.decision, None, None
        try:
            tokens = self._labelled(clip, text, corrections) if clip.row.reading else None
            problem, clip.problem = clip.problem, None
        except RowError as error:
            problem = error.problem
        if not (tokens or decision.accepted or decision.roles):
            return problem
        tokens, speller = tokens or clip.utterance.tokens, Speller(clip.frontend)
        if decision.accepted:
            # An acceptance lapses if the row has come to have another number of syllables.
            with suppress(RowError):
                tokens = self._accepted(clip, text, tokens, speller)
                problem = None
        clip.overlaid, clip.reading = speller.respelled(_with_roles(tokens, dict(decision.roles)))
        clip.unknown = [token for token in clip.overlaid if isinstance(token, Unknown)]
        return problem

    def _labelled(self, clip: Clip, text: str, corrections: Sequence[Correction]) -> list[Token] | None:
        """The tokens with the row's own label, or None where that adds nothing to our reading."""
        row, form, notation = clip.row, self.form, self.frontend.language.part(Notation)
        clip.origin = origin = self.record.origin(row) if self.record else Origin.UNKNOWN
        if clip.text != row.text:
            return None
        if row.reading == clip.reading and not (clip.unknown or form.both):
            clip.gaps = ()
            return None
        if not self._is_label_used(clip, origin):
            return None
        if form.style == IPA:
            raise RowError(Problem("label-style", style="IPA"))
        alike = clip.frontend.with_options(
            style=form.style, sandhi=form.spoken, superscript=False, hyphens=False, errors="ignore"
        )
        own = clip.reading if alike.settings == clip.frontend.settings else alike.read(text, corrections)[0]
        ours, theirs = notation.split(own, form.style), notation.split(row.reading, form.style)
        if ours == theirs and not form.both and (self.lenient or not clip.unknown):
            clip.gaps = ()
            return None
        if not (corrections or clip.decision) and self._only_swaps(clip, ours, theirs):
            del clip.reading, clip.overlaid
            clip.gaps, clip.swapped = (), theirs
            clip.overlay_later = lambda own: Speller(own.frontend).respelled(self._with_label(own, text, ours, theirs))
            return None
        try:
            return self._with_label(clip, text, ours, theirs)
        except RowError:
            if origin is Origin.OURS:  # a decision has changed the number of syllables
                return None
            raise

    def _only_swaps(self, clip: Clip, ours: list[str], theirs: list[str]) -> bool:
        """Whether a label differs from ours only by other readings of its characters, so that it has no fault."""
        notation, form, stages = self.frontend.language.part(Notation), self.form, clip.frontend.stages
        if form.spoken or form.both or clip.unknown or not notation.is_stored(form.style):
            return False
        characters = _HAN.findall(clip.utterance.normalized)
        if not len(characters) == len(ours) == len(theirs) or self.reviewed_words or has_given_readings(clip):
            return False
        candidates, in_accent = stages.decoder.vocabulary.candidates, stages.renderer.voice.syllables
        return all(
            any(label == str(in_accent[character, each]) for each in candidates(character))
            for character, own, label in zip(characters, ours, theirs, strict=True)
            if own != label
        )

    def _is_label_used(self, clip: Clip, origin: Origin) -> bool:
        if origin is Origin.STALE:
            # A row without a name may have been given a label that another row had, so that one is judged by its fit.
            return not (clip.row.id or clip.row.audio) and self._fits(clip)
        if origin is Origin.OURS:
            return not self.form.outdated and self.frontend.language.part(Notation).is_stored(self.form.style)
        return origin is Origin.EDITED or self.form.style != IPA

    def _fits(self, clip: Clip) -> bool:
        notation = self.frontend.language.part(Notation)
        with suppress(RowError, ValueError):
            labels = map(self._parsed, notation.split(clip.row.reading, self.form.style))
            return not any(notation.is_strange(*pair) for pair in zip(clip.utterance.syllables, labels, strict=True))
        return False

    def _parsed(self, written: str) -> str:
        phonology, style = self.frontend.language.part(Phonology), self.form.style
        try:
            if self.frontend.language.part(Notation).is_stored(style):
                return str(phonology.parsed[written])
            return str(phonology.parse_syllable(written, style))
        except SyllableError as fault:
            raise RowError(Problem("label-syllable", detail=str(fault), text=written)) from None

    def _with_label(self, clip: Clip, text: str, ours: list[str], theirs: list[str]) -> list[Token]:
        notation, speller, tokens = self.frontend.language.part(Notation), Speller(clip.frontend), clip.utterance.tokens
        for written in set(theirs).difference(ours, GAP):
            self._parsed(written)
        unread = iter(ours)
        settled = self._settled(clip, text, heard=clip.origin is Origin.OURS)
        tones = notation.spoken_tones(clip.row.reading, self.form.style) if self.form.both else []
        placed: list[Place] = []
        strange: list[Problem] = []
        gaps: set[int] = set()
        for index, (at, own) in enumerate(places(tokens, len(theirs), self.lenient)):
            written = theirs[index]
            if not own.pengim or (written not in (next(unread, ""), GAP) and own.start not in settled):
                if written == GAP:
                    if is_han(own.text) and own.text == tokens[at].text:
                        continue  # it stays unknown text
                    raise RowError(Problem("label-gap", text=own.text))
                label = self._parsed(written)
                if own.pengim and clip.origin is not Origin.OURS and notation.is_strange(own, label):
                    strange.append(Problem("label-strange", character=own.text, pengim=label))
                own = changed(own, *(speller.cited(own, label) if self.form.spoken else (label, own.role)))
            if len(tones) == len(theirs) and written != GAP and own.start not in settled:
                own = changed(own, own.pengim, speller.role(own, own.pengim, tones[index]))
            if written == GAP:
                gaps.add(len(placed))
            placed.append(Place(at, own))
        if len(strange) > max(1, MOST_STRANGE_SHARE * len(ours)):
            raise RowError(Problem("label-foreign"))
        clip.gaps = gaps
        # Whoever edited our label of this very text meant it.
        clip.problem = strange[0] if strange and clip.origin is Origin.UNKNOWN else None
        return with_syllables(tokens, placed)

    def _accepted(self, clip: Clip, text: str, tokens: list[Token], speller: Speller) -> list[Token]:
        vouched, settled = str(clip.decision.accepted).split(), self._settled(clip, text, heard=False)
        stored = self.frontend.language.part(Phonology).stored_accent
        is_converted = clip.decision.accent == stored != accent_name(clip.frontend)
        placed, agrees = [], True
        for (at, own), pengim in zip(places(tokens, len(vouched), self.lenient), vouched, strict=True):
            pengim = speller.in_accent(own.text, pengim) if is_converted else pengim
            if own.start in settled:
                agrees &= is_converted or own.pengim == pengim
            placed.append(Place(at, own if own.start in settled else changed(own, pengim, own.role)))
        clip.accepted, clip.gaps = agrees, ()
        return with_syllables(tokens, placed)

    def _settled(self, clip: Clip, text: str, heard: bool) -> set[int]:
        """Where the syllables start that outrank a label."""
        syllables, reasons = clip.utterance.syllables, AS_HEARD if heard else (TYPED,)
        settled = {own.start for own in syllables if own.reason in reasons}
        users = {own.start for own in syllables if own.reason == USER_WORD}
        if users and self.reviewed_words:
            reviewed = clip.frontend.with_options(lexicons=self.reviewed_words).analyze(text)
            settled |= users.intersection(own.start for own in reviewed.syllables if own.reason == USER_WORD)
        return settled


def agreement(rows: list[Row], frontend: Frontend) -> tuple[float, int]:
    """The share of rows' labelled syllables that their characters have, and how many more are spoken than cited."""
    notation, parsed = frontend.language.part(Notation), frontend.language.part(Phonology).parsed
    fitting = total = lead = 0
    for row in rows:
        labels = notation.split(row.reading)
        with suppress(TeochewError):
            syllables = frontend.analyze(row.text[:MOST_TEXT_CHARACTERS]).syllables
            for written, own in zip(labels, syllables, strict=True) if len(labels) == len(syllables) else ():
                total += written != GAP
                with suppress(TeochewError):
                    label = str(parsed[written])
                    has_our_tone = label[-1] in (own.pengim[-1], own.surface[-1])
                    fitting += label in own.candidates or (has_our_tone and notation.is_heard(own.text, label))
                    lead += (label == own.surface) - (label == own.pengim)
    return fitting / total if total else 1.0, lead


def check_length(text: str) -> str:
    """Give back one row's text, unless it is too long."""
    if len(text) > MOST_TEXT_CHARACTERS:
        raise RowError(Problem("too-long", most=MOST_TEXT_CHARACTERS))
    return text


def _over(later: Decision, earlier: Decision) -> Decision:
    """Two reviews of one text as one."""
    return later._replace(
        corrections=earlier.corrected(*later.corrections).corrections,
        roles=tuple(sorted((dict(earlier.roles) | dict(later.roles)).items())),
        accepted=later.accepted or earlier.accepted,
        accent=later.accent or earlier.accent,
        excluded=earlier.excluded if later.excluded is None else later.excluded,
    )


def _with_roles(tokens: list[Token], roles: dict[int, str]) -> list[Token]:
    if not roles:
        return tokens
    placed = [Place(at, own) for at, token in enumerate(tokens) if isinstance(token, Word) for own in token.syllables]
    last_ending_at = {own.end: index for index, (_, own) in enumerate(placed)}
    for end in roles.keys() & last_ending_at.keys():
        at, own = placed[last_ending_at[end]]
        placed[last_ending_at[end]] = Place(at, changed(own, own.pengim, roles[end]))
    return with_syllables(tokens, placed)


def _listed(texts: list[str]) -> str:
    return some_of([*dict.fromkeys(map(repr, texts))])
