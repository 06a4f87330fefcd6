"""Same-sounding characters, which name a reading to a speaker who cannot read a romanization."""

from collections import Counter

from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.language.script import Script
from teochew_frontend.pipeline.render.renderer import Voice

MOST_SHOWN = 2
MOST_TRIED = 12
LEAST_SHARE = 50
"""The percentage of a character's uses that must have a reading for the character to stand for it."""


class Homophones:
    """A character stands for the reading that it has alone. It is as common as the listed words that read it so."""

    def __init__(self, language: Language) -> None:
        self._lexicon, self._fold = language.part(Lexicon), language.part(Script).fold
        self._uses: dict[str, Counter[str]] = {}
        for word, reading, _, _ in self._lexicon.attested_words():
            for character, stored in zip(word, reading.split(), strict=False):
                self._uses.setdefault(stored, Counter())[character] += 1

    def usual(self, character: str) -> str:
        """The stored reading that a character stands for, if it has any."""
        return self._lexicon.entries[character].reading

    def of(self, heard: str, voice: Voice, apart_from: str) -> list[str]:
        """The clearest common characters for a syllable of an accent."""
        found = {
            character: count * self._share(character, stored) ** 4
            for stored in self._uses
            if stored[-1] == heard[-1] or not voice.is_stored
            for character, count in self._uses[stored].most_common(MOST_TRIED)
            if str(voice.syllables[character, stored]) == heard
            and self._fold(character) != self._fold(apart_from)
            and self.usual(character) == stored
            and self._share(character, stored) >= LEAST_SHARE
        }
        return sorted(found, key=found.__getitem__, reverse=True)[:MOST_SHOWN]

    def _share(self, character: str, stored: str) -> int:
        return self._lexicon.shares(character).get(stored, 0)
