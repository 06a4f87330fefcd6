"""Builds the objects that `analyze` returns."""

from collections.abc import Sequence
from itertools import chain, compress, repeat
from typing import Any

from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.memo import Memo
from teochew_frontend.options import Settings
from teochew_frontend.phonology import Role, spell
from teochew_frontend.phonology import Syllable as Sound
from teochew_frontend.pipeline.passage import Note, Passage
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.pipeline.read.evidence import Basis, Evidence
from teochew_frontend.pipeline.render.rendering import AS_TYPED, Renderer, Voice, characters, spell_as, word_roles
from teochew_frontend.pipeline.sandhi import predict_roles
from teochew_frontend.results import Description, Pause, Syllable, Unknown, Word

MOST_WORDS = 50_000

WordKey = tuple[str, str, str, Note | None, tuple[tuple[int, Note], ...]]
"""A token, its reading, its roles, its note and its overrides."""

# Half the cost of calling a named tuple's class, which counts at a million syllables a second.
_new: Any = tuple.__new__


class Describer:
    """Describes the syllables of each distinct word once."""

    def __init__(self, settings: Settings, voice: Voice, lexicon: Lexicon) -> None:
        self._settings = settings
        self._voice = voice
        self.lexicon = lexicon
        self._evidence = Evidence(lexicon)
        self.descriptions = Memo(self._descriptions, MOST_WORDS)
        """Those of a token's syllables, or a None for each character of a token that has none."""
        self._sounds = Memo(self._sound)
        self._spellings = Memo(self._spelling)

    def _descriptions(self, key: WordKey) -> Sequence[Description | None]:
        token, reading, letters, note, overrides = key
        if not letters:
            return [None] * len(token)
        stored = reading.split()
        bases = self._evidence.bases(token, len(stored), note)
        for offset, override in overrides:
            bases[offset] = self._evidence.bases(token[offset], 1, override)[0]
        return [*map(self._syllable, characters(token, len(stored)), stored, word_roles(stored, letters), bases)]

    def _syllable(self, character: str, pengim: str, role: Role, basis: Basis) -> Description:
        reason, detail, kind, support = basis
        confidence = self._evidence.confidence(character, pengim, kind, support)
        sound = self._sounds[character, pengim, role, reason == "inline"]
        return tuple.__new__(Description, (*sound, confidence, reason, detail))

    def _sound(self, key: tuple[str, str, Role, bool]) -> tuple[object, ...]:
        """The fields of a `Description` up to its candidates."""
        character, pengim, role, inline = key
        in_accent = self._voice.syllables
        sound = in_accent[AS_TYPED if inline else character, pengim]
        others = [in_accent[character, row.pengim] for row in self.lexicon.facts.readings[character]]
        return (character, *self._spellings[sound, role], tuple(map(str, dict.fromkeys([sound, *others]))))

    def _spelling(self, key: tuple[Sound, Role]) -> tuple[str, ...]:
        sound, role = key
        accent = self._voice.accent
        phonemes, ipa = (spell_as(self._settings, style, accent, sound, role) for style in ("phonemes", "ipa"))
        return str(sound), spell(sound, "pengim", accent, role), phonemes, ipa, role.plain.name.lower()


class Analysis:
    """One decoded passage, from which its `Utterance` takes what it is asked for."""

    def __init__(self, passage: Passage, decoding: Decoding, describer: Describer, renderer: Renderer) -> None:
        self._passage = passage
        self._decoding = decoding
        self._describer = describer
        self._renderer = renderer
        self._tokens_and_roles: tuple[list[str], list[str]] | None = None

    def _with_roles(self) -> tuple[list[str], list[str]]:
        """The tokens as written, and their roles."""
        if self._tokens_and_roles is None:
            roles = predict_roles(self._decoding, self._describer.lexicon)
            self._tokens_and_roles = self._decoding.as_written(self._passage.text), roles
        return self._tokens_and_roles

    def reading(self) -> str:
        return self._renderer.render(self._decoding, self._describer.lexicon)

    def syllables(self) -> list[Syllable]:
        _, readings, notes, overrides, _, _ = self._decoding
        tokens, roles = self._with_roles()
        indexes = range(len(tokens))
        own = [tuple(overrides.get(index, {}).items()) for index in indexes] if overrides else repeat(())
        keys = zip(tokens, readings, roles, map(notes.get, indexes), own, strict=False)
        described = [*chain.from_iterable(map(self._describer.descriptions.__getitem__, keys))]
        placed = zip(*self._origins(), described, strict=True)
        return [*map(_new, repeat(Syllable), compress(placed, described))]

    def _origins(self) -> tuple[Sequence[int], Sequence[int]]:
        """Starts and ends for each character, or for each syllable where they do not pair off, as in the letter W."""
        starts, ends = self._passage.origins()
        tokens, roles = self._with_roles()
        if all(len(tokens[index]) == len(roles[index]) for index in self._decoding.notes):
            return starts, ends
        paired_starts: list[int] = []
        paired_ends: list[int] = []
        end = 0
        for token, letters in zip(tokens, roles, strict=True):
            start, end = end, end + len(token)
            pairs_off = len(letters) in (0, len(token))
            paired_starts += starts[start:end] if pairs_off else [starts[start]] * len(letters)
            paired_ends += ends[start:end] if pairs_off else [ends[end - 1]] * len(letters)
        return paired_starts, paired_ends

    def tokens(self, syllables: list[Syllable], unknown: list[Unknown]) -> list[Word | Pause | Unknown]:
        starts, ends = self._passage.origins()
        alternatives = {start: note.alternatives for start, _, note in self._passage.pins if note.alternatives}
        _, readings, notes, _, unknown_indexes, _ = self._decoding
        unknown_at = dict(zip(unknown_indexes, unknown, strict=True))
        pos_of = self._describer.lexicon.pos
        made: list[Word | Pause | Unknown] = []
        end = said = 0
        for index, (token, letters) in enumerate(zip(*self._with_roles(), strict=True)):
            start, end = end, end + len(token)
            if letters:
                pos = (index in notes and notes[index].pos) or pos_of[token]
                own = tuple(syllables[said : said + len(letters)])
                said += len(letters)
                offered = _offered(alternatives, start, end) if alternatives else ()
                made.append(_new(Word, (token, starts[start], ends[end - 1], pos, own, offered)))
            elif readings[index]:
                made.append(Pause(token, starts[start], ends[end - 1], readings[index]))
            elif index in unknown_at:
                made.append(unknown_at[index])
        return made


def _offered(alternatives: dict[int, tuple[str, ...]], start: int, end: int) -> tuple[str, ...]:
    """The alternatives for the Mandarin words that start inside a token."""
    return tuple(chain.from_iterable(alternatives.get(offset, ()) for offset in range(start, end)))
