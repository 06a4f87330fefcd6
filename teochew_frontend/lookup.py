"""Everything that the lexicon says of a word and its characters."""

from functools import cache
from typing import NamedTuple

from teochew_frontend.lexicon.script import fold
from teochew_frontend.lexicon.user import UserLexicon
from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.phonology import accent_names, load_accent
from teochew_frontend.pipeline.render.rendering import Voice, characters

MOST_EXAMPLES = 4


class Reading(NamedTuple):
    """One way to read a word or a character, in the Chaozhou accent."""

    text: str
    pengim: str
    register: str
    """For a character: `literary`, `vernacular`, `borrowed`, or `general` where no such split is attested."""
    examples: tuple[str, ...]
    source: str


def readings_of(word: str, lexicon: Lexicon, user: UserLexicon | None) -> list[Reading]:
    """The word's own readings, the user's first, then those of each of its characters."""
    readings = []
    for text in dict.fromkeys([word, *word]):
        if user and (note := user.find(text)):
            readings.append(Reading(text, note.pengim, "", (), note.detail))
        readings += _character_readings(text, lexicon) if len(text) == 1 else _word_readings(text, lexicon)
    return readings


def in_each_accent(reading: Reading) -> dict[str, str]:
    """The reading's Peng'im in every bundled accent."""
    stored = reading.pengim.split()
    keys = list(zip(characters(reading.text, len(stored)), stored, strict=True))
    voices = {name: Voice(load_accent(name)) for name in accent_names()}
    return {name: " ".join(str(voice.syllables[key]) for key in keys) for name, voice in voices.items()}


def _word_readings(word: str, lexicon: Lexicon) -> list[Reading]:
    headword, reading, rules = lexicon.entries[word]
    if not reading:
        return []
    sources = {reading: lexicon.facts.source.get(headword, "inferred")}
    for rule in rules:
        if rule.note.pengim[-1].isdigit():
            sources.setdefault(rule.note.pengim, f"rule: {rule.note.detail}")
    return [Reading(word, pengim, "", (), source) for pengim, source in sources.items()]


def _character_readings(character: str, lexicon: Lexicon) -> list[Reading]:
    examples = _examples(lexicon)
    return [
        Reading(character, row.pengim, row.register, tuple(examples.get((fold(character), row.pengim), ())), row.source)
        for row in lexicon.facts.readings[character]
    ]


@cache
def _examples(lexicon: Lexicon) -> dict[tuple[str, str], list[str]]:
    """For each character and reading, the shortest of the words that the most sources attest."""
    sources = lexicon.facts.source
    examples: dict[tuple[str, str], list[str]] = {}
    for word in sorted((word for word in sources if len(word) > 1), key=lambda w: (-sources[w].count(" "), len(w))):
        for key in zip(word, lexicon.listed[word].split(), strict=True):
            words = examples.setdefault(key, [])
            if len(words) < MOST_EXAMPLES and word not in words:
                words.append(word)
    return examples
