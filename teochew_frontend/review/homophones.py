"""Same-sounding characters, which name a reading to a speaker who cannot read a romanization."""

from typing import NamedTuple

from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import CHARACTERS, Lexicon
from teochew_frontend.language.script import Script, is_everyday
from teochew_frontend.pipeline.render.renderer import Voice

MOST_SHOWN = 2
LEAST_SHARE = 50
"""The percentage of a character's uses that must have a reading for the character alone to stand for it."""
LEAST_WORDS = 10
"""A character in this many of the language's words is common, even if it is rare in Mandarin."""


class Homophone(NamedTuple):
    character: str
    word: str = ""
    """Where it has that sound, if it usually has another."""


class Homophones:
    """A character stands for the reading that it has alone, and the better the more listed words read it so."""

    def __init__(self, language: Language) -> None:
        self._lexicon, self._fold = language.part(Lexicon), language.part(Script).fold
        self._words: dict[str, dict[str, list[str]]] = {}
        """By stored syllable and character, the words that read it so, the best attested first."""
        for word, reading, _, _ in self._lexicon.best_attested_words():
            for character, stored in zip(word, reading.split(), strict=False):
                self._words.setdefault(stored, {}).setdefault(character, []).append(word)
        if language.facts.get("script") != "traditional":  # the table has simplified characters
            for character, stored in language.rows(CHARACTERS, "character", "pengim"):
                self._words.setdefault(stored, {}).setdefault(self._fold(character), [])

    def usual(self, character: str) -> str:
        """The stored reading that a character stands for, if it has any."""
        return self._lexicon.entries[character].reading

    def of(self, heard: str, voice: Voice, apart_from: str) -> list[Homophone]:
        """The clearest common characters for a syllable of an accent, or else one that has it in a word."""
        clear: dict[Homophone, int] = {}
        in_words: dict[Homophone, int] = {}
        for stored, characters in self._words.items():
            if stored != heard and (voice.is_stored or stored[-1] != heard[-1]):
                continue
            for character, words in characters.items():
                is_same = str(voice.syllables[character, stored]) == heard
                if (
                    not is_same
                    or self._fold(character) == self._fold(apart_from)
                    or not self._is_common(character, words)
                ):
                    continue
                share = self._lexicon.shares(character).get(stored, 0)
                if share >= LEAST_SHARE and self.usual(character) == stored:
                    clear[Homophone(character)] = (len(words) + 1) * share**4
                elif word := next((word for word in words if len(word) == 2), None):
                    in_words[Homophone(character, word)] = len(words)
        found = clear or in_words
        return sorted(found, key=found.__getitem__, reverse=True)[: MOST_SHOWN if clear else 1]

    def _is_common(self, character: str, words: list[str]) -> bool:
        return len(words) >= LEAST_WORDS or is_everyday(self._fold(character))
