"""Builds the objects that `analyze` returns."""

from collections.abc import Sequence
from typing import Any

from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.memo import Memo
from teochew_frontend.passage import Note, Passage
from teochew_frontend.phonology import Role, spell
from teochew_frontend.phonology import Syllable as Sound
from teochew_frontend.reading import Decoding
from teochew_frontend.reading.evidence import bases, confidence
from teochew_frontend.rendering import AS_TYPED, Voice, characters, spell_as, word_roles
from teochew_frontend.settings import Settings
from teochew_frontend.utterance import Pause, Syllable, Unknown, Utterance, Word

ROLE_NAMES = {"s": "sandhi", "c": "citation", "n": "neutral"}
MOST_WORDS = 50_000

Fields = tuple[Any, ...]
"""The fields of a `Syllable` from `pengim` on, which do not depend on where it stands."""
WordKey = tuple[str, str, str, Note | None, tuple[tuple[int, Note], ...]]

# Half the cost of calling a named tuple's class, which counts at a million syllables a second.
_new = tuple.__new__


class Analyzer:
    """Describes decoded text. Each distinct word and syllable is worked out once."""

    def __init__(self, settings: Settings, voice: Voice, lexicon: Lexicon) -> None:
        self._settings = settings
        self._voice = voice
        self.lexicon = lexicon
        self._words = Memo(self._word, MOST_WORDS)
        self._spellings = Memo(self._spelling)
        self._choices = Memo(self._choice)

    def analyze(self, text: str, passage: Passage, decoding: Decoding, roles: Sequence[str]) -> Utterance:
        """The utterance for a caller's text, which the stages have turned into the passage."""
        starts, ends = passage.origins()
        alternatives = {start: note.alternatives for start, _, note in passage.pins if note.alternatives}
        notes, overrides, words = decoding.notes, decoding.overrides, self._words
        tokens: list[Word | Pause | Unknown] = []
        syllables: list[Syllable] = []
        at = 0
        for index, (token, reading, letters) in enumerate(zip(decoding.tokens, decoding.readings, roles, strict=True)):
            first = at
            at += len(token)
            start, end = starts[first], ends[at - 1]
            if letters:
                own = tuple(overrides[index].items()) if index in overrides else ()
                pos, described = words[token, reading, letters, notes.get(index), own]
                if len(token) == len(described):
                    made = []
                    for offset, (character, fields) in enumerate(described, first):
                        made.append(_new(Syllable, (character, starts[offset], ends[offset]) + fields))  # noqa: RUF005
                else:
                    made = [_new(Syllable, (token, start, end, *fields)) for _, fields in described]
                syllables += made
                tokens.append(_new(Word, (token, start, end, pos, tuple(made), alternatives.get(first, ()))))
            elif reading:
                tokens.append(_new(Pause, (token, start, end, reading)))
            elif index in decoding.unknown:
                tokens.append(Unknown(text[start:end], start, end))
        return Utterance(text, passage.text, tokens, syllables)

    def _word(self, key: WordKey) -> tuple[str, list[tuple[str, Fields]]]:
        token, reading, letters, note, overrides = key
        stored = reading.split()
        grounds = bases(token, len(stored), note, self.lexicon)
        for offset, override in overrides:
            grounds[offset] = bases(token[offset], 1, override, self.lexicon)[0]
        described = []
        for character, pengim, letter, role, (reason, detail, kind, support) in zip(
            characters(token, len(stored)), stored, letters, word_roles(stored, letters), grounds, strict=True
        ):
            sound, choice = self._choices[character, pengim, kind, support]
            described.append((character, (*self._spellings[sound, role], ROLE_NAMES[letter], *choice, reason, detail)))
        pos = (note and note.pos) or self.lexicon.facts.pos.get(self.lexicon.entries[token].headword, "")
        return pos, described

    def _choice(self, key: tuple[str, str, str, int | None]) -> tuple[Sound, tuple[tuple[str, ...], float]]:
        character, pengim, kind, support = key
        sound = self._voice.syllables[AS_TYPED if kind == "inline" else character, pengim]
        others = [self._voice.syllables[character, row.pengim] for row in self.lexicon.facts.readings[character]]
        candidates = tuple(dict.fromkeys(map(str, [sound, *others])))
        return sound, (candidates, confidence(character, pengim, kind, support, self.lexicon))

    def _spelling(self, key: tuple[Sound, Role]) -> tuple[str, str, str, str]:
        sound, role = key
        accent = self._voice.accent
        phonemes, ipa = (spell_as(self._settings, style, accent, sound, role) for style in ("phonemes", "ipa"))
        return str(sound), spell(sound, "pengim", accent, role), phonemes, ipa
