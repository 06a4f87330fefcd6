"""Builds the objects that `analyze` returns."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, compress, repeat
from typing import Any, cast

from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Role
from teochew_frontend.phonology import Syllable as Sound
from teochew_frontend.pipeline.passage import Note, Passage
from teochew_frontend.pipeline.read import Decoder, Decoding
from teochew_frontend.pipeline.read.confidence import Confidence, Grounds
from teochew_frontend.pipeline.render.renderer import Renderer, characters
from teochew_frontend.results import Description, Pause, Syllable, Unknown, Utterance, Word

MOST_WORDS = 50_000

WordKey = tuple[str, str, str, str, Note | None, tuple[tuple[int, Note], ...], int]
"""A token as written and as the accent sees it, its reading, roles, note and overrides, and the model's chance."""

# Half the cost of calling a named tuple's class, which counts at a million syllables a second.
_new: Any = tuple.__new__


class Describer:
    """Describes the syllables of each distinct word once."""

    def __init__(self, decoder: Decoder, renderer: Renderer) -> None:
        self.decoder = decoder
        self.renderer = renderer
        self.confidence = Confidence(decoder)
        self.descriptions = Memo(self._descriptions, MOST_WORDS)
        """Those of a token's syllables, or a None for each character of a token that has none."""
        self._sounds = Memo(self._sound)
        self.uncertain = Memo[float, Memo[WordKey, Sequence[Description]]](
            lambda below: Memo(partial(self._uncertain, below), MOST_WORDS)
        )

    def analysis(self, passage: Passage, decoding: Decoding) -> "Analysis":
        return Analysis(passage, decoding, self)

    def _descriptions(self, key: WordKey) -> Sequence[Description | None]:
        token, voiced, reading, letters, note, overrides, chance = key
        if not letters:
            return [None] * len(token)
        stored, voice = reading.split(), self.renderer.voice
        grounds = self.confidence.grounds(token, len(stored), note, chance)
        for offset, override in overrides:
            grounds[offset] = self.confidence.grounds(token[offset], 1, override)[0]
        sounds = voice.sounds(voiced, reading)
        roles = voice.roles(token, sounds, letters)
        return [*map(self._syllable, characters(token, len(stored)), stored, sounds, roles, grounds)]

    def cited(self, key: WordKey) -> list[Description]:
        """A token's syllables as if each kept its citation tone."""
        token, voiced, reading, _, *rest = key
        letters = "" if reading in PAUSES else "c" * len(reading.split())
        return [*filter(None, self._descriptions(_new(tuple, (token, voiced, reading, letters, *rest))))]

    def _uncertain(self, below: float, key: WordKey) -> Sequence[Description]:
        return tuple(each for each in self.cited(key) if each.confidence < below and len(each.candidates) > 1)

    def _syllable(self, character: str, pengim: str, sound: Sound, role: Role, grounds: Grounds) -> Description:
        confidence = self.confidence.estimate(character, pengim, grounds)
        described: Description = _new(Description, (*self._sounds[character, sound, role], confidence, *grounds[:2]))
        return described

    def _sound(self, key: tuple[str, Sound, Role]) -> tuple[object, ...]:
        """The fields of a `Description` up to its candidates."""
        character, sound, role = key
        voice = self.renderer.voice
        surface, phonemes, ipa, _ = self.renderer.notations[sound, role]
        others = [voice.syllables[character, reading] for reading in self.decoder.vocabulary.candidates(character)]
        candidates = tuple(map(str, dict.fromkeys([sound, *others])))
        return character, str(sound), surface, phonemes, ipa, role.plain.name.lower(), candidates


class Analysis:
    """One decoded passage, from which its `Utterance` takes what it is asked for."""

    def __init__(self, passage: Passage, decoding: Decoding, describer: Describer) -> None:
        self.passage = passage
        self.decoding = decoding
        self._describer = describer
        self._renderer = describer.renderer

    @cached_property
    def written(self) -> list[str]:
        """The tokens as the passage spells them."""
        return self.decoding.as_written(self.passage.text)

    @cached_property
    def roles(self) -> list[str]:
        """For each token, a letter for the role of each of its syllables."""
        return self._renderer.roles(self.decoding)

    @cached_property
    def _chances(self) -> list[int]:
        return self._describer.confidence.chances(self.passage.text, self.decoding)

    def reading(self) -> str:
        return self._renderer.render(self.decoding, self.roles if self._renderer.settings.sandhi else None)

    def spoken(self, roles: bool) -> tuple[list[str], list[str], list[str]]:
        return self.written, self._renderer.cited(self.decoding), self.roles if roles else []

    def uncertain(self, below: float) -> list[Description]:
        return [*chain.from_iterable(map(self._describer.uncertain[below].__getitem__, self.word_keys()))]

    def word_keys(self) -> Iterator[WordKey]:
        """For each token, all that its reading and confidence rest on."""
        return self._keys(repeat(""))

    def syllables(self) -> list[Syllable]:
        described = [*chain.from_iterable(map(self._describer.descriptions.__getitem__, self._keys(self.roles)))]
        placed = zip(*self._origins(), described, strict=True)
        return [*map(_new, repeat(Syllable), compress(placed, described))]

    def _keys(self, roles: Iterable[str]) -> Iterator[WordKey]:
        decoding, indexes = self.decoding, range(len(self.written))
        own = [tuple(decoding.overrides.get(at, {}).items()) for at in indexes] if decoding.overrides else repeat(())
        notes = map(decoding.notes.get, indexes)
        voiced = self._renderer.tokens(decoding)
        return zip(self.written, voiced, decoding.readings, roles, notes, own, self._chances, strict=False)

    def _origins(self) -> tuple[Sequence[int], Sequence[int]]:
        """Starts and ends for each character, or for each syllable where they do not pair off, as in the letter W."""
        starts, ends = self.passage.origins()
        tokens, roles = self.written, self.roles
        if all(len(tokens[index]) == len(roles[index]) for index in self.decoding.notes):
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
        starts, ends = self.passage.origins()
        alternatives = {start: note.alternatives for start, _, note in self.passage.pins if note.alternatives}
        _, readings, notes, _, unknown_indexes, _ = self.decoding
        unknown_at = dict(zip(unknown_indexes, unknown, strict=True))
        entries = self._describer.decoder.vocabulary.lexicon.entries
        made: list[Word | Pause | Unknown] = []
        end = said = 0
        for index, (token, letters) in enumerate(zip(self.written, self.roles, strict=True)):
            start, end = end, end + len(token)
            if letters:
                pos = (index in notes and notes[index].pos) or entries[token].pos
                own = tuple(syllables[said : said + len(letters)])
                said += len(letters)
                offered = _offered(alternatives, start, end) if alternatives else ()
                made.append(_new(Word, (token, starts[start], ends[end - 1], pos, own, offered)))
            elif readings[index]:
                made.append(Pause(token, starts[start], ends[end - 1], readings[index]))
            elif index in unknown_at:
                made.append(unknown_at[index])
        return made


def analysis_of(utterance: Utterance) -> Analysis:
    """What `analyze` made an utterance from, for tools that need its decoding and not its objects."""
    return cast(Analysis, utterance._source)


def _offered(alternatives: dict[int, tuple[str, ...]], start: int, end: int) -> tuple[str, ...]:
    """The alternatives for the Mandarin words that start inside a token."""
    return tuple(chain.from_iterable(alternatives.get(offset, ()) for offset in range(start, end)))
