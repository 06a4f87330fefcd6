"""Why a syllable was chosen, and how likely it is to be right."""

from functools import cache
from math import exp
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.passage import Note

USERS_OWN = ("inline", "user word")


class Basis(NamedTuple):
    """The grounds for a choice."""

    reason: str
    detail: str
    kind: str
    """Its row in `confidence.tsv`."""
    support: int | None = None
    """The percent chance that inference gave to the syllable."""


def bases(token: str, count: int, note: Note | None, lexicon: Lexicon) -> list[Basis]:
    """The grounds for each of a token's syllables."""
    if note:
        return [Basis(note.reason, note.detail, note.reason)] * count
    headword = lexicon.entries[token].headword
    if len(token) == 1:
        if lexicon.facts.readings[token][0].source == "inferred":
            return [Basis("guess", "from a variant form", "guess")]
        if headword in lexicon.listed:
            return [Basis("default", "standing alone", "alone")]
        return [Basis("default", "first-ranked reading", "default")]
    if source := lexicon.facts.source.get(headword):
        kind = "word of several sources" if " " in source else "word"
        return [Basis("word", f"{headword} ({source})", kind)] * count
    detail = f"{headword} (inferred)"
    return [
        Basis("word", detail, "inferred word", int(support))
        for support in lexicon.facts.inferred_confidence[headword].split()
    ]


def confidence(character: str, syllable: str, kind: str, support: int | None, lexicon: Lexicon) -> float:
    """A logistic estimate from the kind of grounds and from how contested the character's reading is."""
    if kind in USERS_OWN:
        return 1.0
    weights = _weights()
    odds = sum(weights[kind, name] * value for name, value in features(character, syllable, support, lexicon).items())
    return round(1 / (1 + exp(-odds)), 3)


def features(character: str, syllable: str, support: int | None, lexicon: Lexicon) -> dict[str, float]:
    """What `confidence.tsv` weighs, each from 0 to 1."""
    readings = lexicon.facts.readings[character]
    row = next((row for row in readings if row.pengim == syllable), None)
    share = (row.share if row else 0) if support is None else support
    return {
        "base": 1.0,
        "rivals": (1 - share / 100) ** 0.5 if readings else 0.0,
        "thin attestation": 1 / (1 + row.source.count(" ")) if row else 1.0,
    }


@cache
def _weights() -> dict[tuple[str, str], float]:
    return {(kind, feature): float(weight) for kind, feature, weight in bundled.rows("confidence.tsv")}
