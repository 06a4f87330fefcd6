"""Why a syllable was chosen, and how likely it is to be right."""

from functools import cache
from math import exp, sqrt

from teochew_frontend import bundled
from teochew_frontend.lexicon.rules import word_classes
from teochew_frontend.lexicon.script import fold
from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import USERS_OWN, Note

Basis = tuple[str, str, str, int | None]
"""A reason, its detail, its kind in `confidence.tsv`, and the percent chance that inference gave the syllable."""

Features = dict[tuple[str, str], float]
"""Values from 0 to 1, by the `kind` and `feature` of their weight in `confidence.tsv`."""

INFERENCE = "inferred word", "doubt of inference"


class Evidence:
    """What a lexicon says for the choices that were made with it."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._grammar_words = set(map(fold, word_classes()["<grammar-word>"]))
        self._odds = Memo(self._log_odds)

    def bases(self, token: str, count: int, note: Note | None) -> list[Basis]:
        """The grounds for each of a token's syllables."""
        if note:
            return [(note.reason, note.detail, _kind(note), None)] * count
        facts, headword = self._lexicon.facts, self._lexicon.headword(token)
        if count == 1:
            if facts.readings[token][0].source == "inferred":
                return [("guess", "from a variant form", "guess", None)]
            if headword in self._lexicon.listed:
                return [("default", "standing alone", "alone", None)]
            return [("default", "first-ranked reading", "default", None)]
        if source := facts.source.get(headword):
            kind = "word of several sources" if " " in source else "word"
            return [("word", f"{headword} ({source})", kind, None)] * count
        detail = f"{headword} (inferred)"
        return [
            ("word", detail, "inferred word", int(chance)) for chance in facts.inferred_confidence[headword].split()
        ]

    def confidence(self, character: str, syllable: str, kind: str, support: int | None) -> float:
        """A logistic estimate from the kind of grounds, and from how contested the character's reading is."""
        if kind in USERS_OWN:
            return 1.0
        odds = self._odds[character, syllable, kind]
        if support is not None:
            odds += _weights()[INFERENCE] * doubt(support)
        return round(1 / (1 + exp(-odds)), 3)

    def _log_odds(self, key: tuple[str, str, str]) -> float:
        weight = _weights().get
        return sum([weight(feature, 0) * value for feature, value in self.features(*key).items()])

    def features(self, character: str, syllable: str, kind: str) -> Features:
        """What is known for and against a reading, apart from the doubt of inference."""
        rows = self._lexicon.facts.readings[character]
        if kind in ("guess", "number") or not rows:
            return {(kind, "base"): 1}
        own = next((row for row in rows if row.pengim == syllable), None)
        rivals = [row.source.count(" ") + 1 for row in rows if row is not own]
        folded = fold(character)
        return {
            (kind, "base"): 1,
            (kind, "share of rivals"): doubt(own.share if own else 0),
            (kind, "number of rivals"): 1 - 1 / (1 + len(rivals)),
            (kind, "sources of the best rival"): min(max(rivals, default=0) / 4, 1),
            (kind, "few sources"): 1 / (1 + own.source.count(" ")) if own else 1,
            (kind, "few words"): (1 + self._lexicon.facts.uses[folded]) ** -0.5,
            (kind, "grammar word"): folded in self._grammar_words,
            ("reading", f"{folded} {syllable}"): 1,
            ("character in a word" if "word" in kind else "lone character", folded): 1,
        }


def doubt(percent: int) -> float:
    """From 0 to 1. The root makes a small share of rivals count."""
    return sqrt(1 - percent / 100)


def _kind(note: Note) -> str:
    return "number" if note.pos == "m" and note.reason == "rule" else note.reason


@cache
def _weights() -> dict[tuple[str, str], float]:
    return {(kind, feature): float(weight) for kind, feature, weight in bundled.rows("confidence.tsv")}
