"""Everything that the lexicon says of a word and its characters."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import INFERRED, Lexicon
from teochew_frontend.language.script import Script
from teochew_frontend.pipeline.read.rules import SPLIT
from teochew_frontend.pipeline.read.vocabulary import Vocabulary
from teochew_frontend.results import Reading

if TYPE_CHECKING:
    from teochew_frontend.pipeline.read.user_lexicon import UserLexicon

MOST_EXAMPLES = 4


def readings_of(word: str, vocabulary: Vocabulary, user: UserLexicon | None) -> list[Reading]:
    """The word's own readings, the user's first, then those of each of its characters."""
    readings = []
    for text in dict.fromkeys([word, *word]):
        if user and (note := user.find(text)):
            readings.append(Reading(text, note.pengim, "", (), note.detail))
        readings += _character_readings(text, vocabulary) if len(text) == 1 else _word_readings(text, vocabulary)
    return readings


def readings_with_sound(
    homophones: Iterable[tuple[str, str]], vocabulary: Vocabulary, user: UserLexicon | None
) -> list[Reading]:
    """What the lexicon says of each of some words with one reading."""
    found = []
    for word, pengim in dict.fromkeys(homophones):
        listed = (reading for reading in readings_of(word, vocabulary, user) if reading[:2] == (word, pengim))
        found.append(next(listed, Reading(word, pengim, "", (), INFERRED)))
    return found


def _word_readings(word: str, vocabulary: Vocabulary) -> list[Reading]:
    entry, rules = vocabulary.lexemes[word].entry, vocabulary.lexemes[word].rules
    if not entry.reading:
        return []
    sources = {entry.reading: entry.source}
    for rule in rules:
        if rule.note.pengim != SPLIT:
            sources.setdefault(rule.note.pengim, f"rule: {rule.note.detail}")
    for reading in vocabulary.readings(word):
        sources.setdefault(reading, "model")
    return [Reading(word, pengim, "", (), source) for pengim, source in sources.items()]


def _character_readings(character: str, vocabulary: Vocabulary) -> list[Reading]:
    examples, folded = vocabulary.language.part(_examples), vocabulary.fold(character)
    listed = {row.pengim: (row.register, row.source) for row in vocabulary.lexicon.readings[character]}
    found = []
    for pengim in vocabulary.candidates(character):
        register, source = listed.get(pengim, ("", "model"))
        found.append(Reading(character, pengim, register, tuple(examples.get((folded, pengim), ())), source))
    return found


def _examples(language: Language) -> dict[tuple[str, str], list[str]]:
    """For each folded character and reading, the shortest of the words that the most sources attest."""
    fold = language.part(Script).fold
    words = (entry for entry in language.part(Lexicon).best_attested_words() if len(entry.headword) > 1)
    examples: dict[tuple[str, str], list[str]] = {}
    for word, reading, _, _ in words:
        for key in zip(fold(word), reading.split(), strict=False):
            found = examples.setdefault(key, [])
            if len(found) < MOST_EXAMPLES and word not in found:
                found.append(word)
    return examples
