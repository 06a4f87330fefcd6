"""Why a syllable was chosen, and how likely it is to be right."""

from math import sqrt
from typing import NamedTuple

from teochew_frontend.language.lexicon import INFERRED
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import USERS_OWN, Note
from teochew_frontend.pipeline.read.decoder import Decoder, Decoding
from teochew_frontend.pipeline.read.model import CONFIDENCE, EVERY_WORD, chances

MODEL_LABELLED = "model-labelled"
PARTICLES = ("e", "o", "u", "y")
"""The parts of speech whose spelling and sound vary most between writers."""
CERTAIN = 100
NEARLY_SURE = 0.999

Measures = dict[tuple[str, str, str], float]
"""Values from 0 to 1, by the word, the reading or kind, and the value of their row in the model."""


class Grounds(NamedTuple):
    """What a syllable's reading rests on."""

    reason: str
    detail: str
    kind: str
    """Each kind of grounds has its own weights in the model."""
    chance: int = CERTAIN
    """The percent chance that the model, or the inference of its word, gave to the syllable."""
    most: float = 1.0
    """A limit that an earlier stage set on its confidence."""


class Confidence:
    """A logistic estimate from the kind of grounds, and from how contested the character's reading is."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._vocabulary = decoder.vocabulary
        self._lexicon = decoder.vocabulary.lexicon
        self._estimates = Memo(self._estimate)
        self._measures_of_reading = Memo(self._reading_measures)

    def chances(self, text: str, decoding: Decoding) -> list[int]:
        """For each token, the percent chance that the model gives to its reading."""
        found = [CERTAIN] * len(decoding.tokens)
        for index, choice, context in self._decoder.choices(text, decoding):
            found[index] = round(CERTAIN * choice.chance(decoding.readings[index], context))
        return found

    def grounds(self, token: str, count: int, note: Note | None, chance: int = CERTAIN) -> list[Grounds]:
        """Those of each of a token's syllables."""
        if note:
            kind = "number" if note.pos == "m" and note.reason == "rule" and chance == CERTAIN else note.reason
            return [Grounds(note.reason, note.detail, kind, chance, note.confidence or 1.0)] * count
        headword, _, pos, source = self._vocabulary.entry(token)
        if count > 1 and source == INFERRED:
            inferred = self._lexicon.chances(headword) or [CERTAIN] * count
            return [Grounds("word", f"{headword} ({source})", "inferred word", min(each, chance)) for each in inferred]
        if count > 1:
            kind = "word of several sources" if " " in source else "own word" if source == MODEL_LABELLED else "word"
            return [Grounds("word", f"{headword} ({source})", kind, chance)] * count
        if any(listed.source == INFERRED for listed in self._lexicon.readings[token][:1]):
            return [Grounds("guess", "from a variant form", "guess", chance)]
        if source:
            return [Grounds("default", "standing alone", "particle" if pos in PARTICLES else "alone", chance)]
        return [Grounds("default", "first-ranked reading", "bound", chance)]

    def estimate(self, character: str, syllable: str, grounds: Grounds) -> float:
        """The chance that a syllable is right. It is 1 only for the user's own readings."""
        if grounds.kind in USERS_OWN:
            return 1.0
        return min(self._estimates[character, syllable, grounds.kind, grounds.chance], grounds.most)

    def measures(self, character: str, syllable: str, kind: str, chance: int) -> Measures:
        """What is known for and against a reading."""
        measures = {
            "base": 1.0,
            "doubt of the choice": _doubt(chance),
            **self._measures_of_reading[character, syllable],
        }
        shared = {(EVERY_WORD, f"<{each}>", name): value for each in ("any", kind) for name, value in measures.items()}
        return shared | {(self._vocabulary.fold(character), syllable, "in a word" if "word" in kind else "alone"): 1.0}

    def log_odds(self, measures: Measures) -> float:
        """How much likelier the model finds it that a reading with these measures is right than wrong."""
        weights = self._vocabulary.model.weights
        return sum(
            value * weights[word].get(reading, {}).get(CONFIDENCE, {}).get(name, 0.0)
            for (word, reading, name), value in measures.items()
        )

    def _reading_measures(self, key: tuple[str, str]) -> dict[str, float]:
        character, syllable = key
        listed = self._lexicon.readings[character] if len(character) == 1 else ()
        if not listed:
            return {}
        own = next((row for row in listed if row.pengim == syllable), None)
        rivals = [row.source.count(" ") + 1 for row in listed if row is not own]
        return {
            "share of rivals": _doubt(self._lexicon.shares(character).get(syllable, 0)),
            "number of rivals": 1 - 1 / (1 + len(rivals)),
            "sources of the best rival": min(max(rivals, default=0) / 4, 1),
            "few sources": 1 / (1 + own.source.count(" ")) if own else 1,
            "few words": (1 + len(self._lexicon.words_from[self._vocabulary.fold(character)])) ** -0.5,
        }

    def _estimate(self, key: tuple[str, str, str, int]) -> float:
        return min(round(chances([self.log_odds(self.measures(*key)), 0.0])[0], 3), NEARLY_SURE)


def _doubt(percent: int) -> float:
    """From 0 to 1. The root makes a small share of rivals count."""
    return sqrt(1 - percent / CERTAIN)
