"""What each syllable of a clip might sound like, and how likely each sound is before anything is heard."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from teochew_frontend.corpus.manifests import Clip
from teochew_frontend.corpus.manifests.records import Origin
from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.language.script import is_han
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Phonology, Role
from teochew_frontend.phonology.schemes import IPA, Scheme
from teochew_frontend.pipeline.passage import USERS_OWN
from teochew_frontend.pipeline.render.renderer import Voice
from teochew_frontend.results import Description, Syllable

Sounds = tuple[str, ...]
"""A syllable without its tone: its initial, and each sound of its final."""

INITIAL, FINAL = "I", "F"
"""A sound's name is one of these and its IPA, since the k that starts a syllable is not the k that ends one."""
UNSEEN_SHARE = 5
"""Added to each reading's percentage of a character's uses, so that a rare one has a chance."""
VARIANT_ODDS = 0.02
"""Of a form that every other accent has."""


class Option(NamedTuple):
    """The likeliest reading that has some sounds, and their odds against those of our reading."""

    pengim: str
    sounds: Sounds
    odds: float


class SoundChoice(NamedTuple):
    """One syllable as we read it, and its rivals. Equal syllables share one."""

    character: str
    ours: Option
    confidence: float = 1.0
    rivals: tuple[Option, ...] = ()
    homophone_odds: float = 0.0
    """Of the readings that differ from ours in nothing that the aligner hears, as in their tone alone."""
    in_accents: tuple[tuple[str, Sounds], ...] = ()
    """Our reading in each bundled accent that says it otherwise."""


class Slot(NamedTuple):
    """A choice, and where it stands in its clip's text."""

    start: int
    end: int
    choice: SoundChoice


def vague(sounds: Sounds) -> Sounds:
    """As many sounds, but ones that stand for any. In training they take up a syllable without learning from it."""
    return tuple(f"{sound[0]}any" for sound in sounds)


class SlotMaker:
    """Makes the slots of a corpus's clips."""

    def __init__(self, language: Language) -> None:
        self._phonology = phonology = language.part(Phonology)
        self._lexicon = language.part(Lexicon)
        self._ipa = language.part(Scheme, IPA)
        self._voices = {name: Voice(language, phonology.accent(name)) for name in phonology.accent_names}
        self._made: dict[tuple[str, Description, bool], SoundChoice] = {}
        self._sounds_of_final = Memo[str, Sounds](
            lambda final: tuple(FINAL + sound for sound in regex.findall(r"\X", self._ipa.finals[final]))
        )

    def slots(self, clip: Clip) -> list[Slot]:
        """A slot for each syllable. One that a person decided has no rivals."""
        is_ours = clip.origin is Origin.OURS and not clip.decision.accepted
        syllables = clip.utterance.syllables if is_ours else clip.syllables
        vouched = (not is_ours and clip.labelled) or [False] * len(syllables)
        slots = []
        for own, is_vouched, has_own_span in zip(syllables, vouched, _have_own_spans(syllables), strict=True):
            is_open = has_own_span and is_han(own.text) and not is_vouched and own.reason not in USERS_OWN
            key = clip.accent, own.description, is_open
            if key not in self._made:
                self._made[key] = self._choice(clip, own, is_open)
            slots.append(Slot(own.start, own.end, self._made[key]))
        return slots

    def _choice(self, clip: Clip, own: Syllable, is_open: bool) -> SoundChoice:
        stages, character = clip.frontend.stages, own.text
        voice = stages.renderer.voice

        def sounds_of(pengim: str) -> Sounds:
            initial, final, _ = voice.accent.spoken(self._phonology.parsed[pengim], Role(own.role))
            return (INITIAL + self._ipa.initials[initial],) * bool(initial) + self._sounds_of_final[final]

        ours = Option(own.pengim, sounds_of(own.pengim), 1.0)
        if not is_open:
            return SoundChoice(character, ours)
        candidates, shares = stages.decoder.vocabulary.candidates(character), self._lexicon.shares(character)
        uses: Counter[str] = Counter()
        for stored in candidates:
            uses[str(voice.syllables[character, stored])] += shares.get(stored, 0) + UNSEEN_SHARE
        del uses[own.pengim]
        doubt = (1 - own.confidence) / max(own.confidence, VARIANT_ODDS)
        odds = {pengim: doubt * count / uses.total() for pengim, count in uses.items()}
        homophone_odds = sum(each for pengim, each in odds.items() if sounds_of(pengim) == ours.sounds)

        stored = voice.stored_form(character, own.pengim, candidates)
        variants = {name: str(other.syllables[character, stored]) for name, other in self._voices.items()}
        variants = {name: each for name, each in variants.items() if name != voice.accent.name}
        for pengim in variants.values():
            odds[pengim] = odds.get(pengim, 0) + VARIANT_ODDS / len(self._voices)

        rivals: dict[Sounds, Option] = {}
        for pengim in sorted(odds, key=odds.__getitem__, reverse=True):
            if (sounds := sounds_of(pengim)) != ours.sounds:
                first = rivals.get(sounds, Option(pengim, sounds, 0))
                rivals[sounds] = first._replace(odds=first.odds + odds[pengim])
        in_accents = tuple((name, sounds) for name, each in variants.items() if (sounds := sounds_of(each)) in rivals)
        return SoundChoice(character, ours, own.confidence, tuple(rivals.values()), homophone_odds, in_accents)


def _have_own_spans(syllables: Sequence[Syllable]) -> Iterator[bool]:
    """The syllables of a number such as 12 share one span, so that no correction can name just one of them."""
    for at, own in enumerate(syllables):
        after_last = not at or syllables[at - 1].end <= own.start
        before_next = at + 1 == len(syllables) or own.end <= syllables[at + 1].start
        yield own.start < own.end and after_last and before_next
