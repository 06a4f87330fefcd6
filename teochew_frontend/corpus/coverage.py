"""How much of an accent's sound system a set of sentences has."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise, product
from operator import attrgetter
from string import digits

from teochew_frontend import bundled
from teochew_frontend.language import load_language
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.phonology import Syllable, load_accent, parse_syllable
from teochew_frontend.pipeline.render.renderer import Voice

_UNITS: dict[str, Callable[[Syllable], str]] = {
    "syllables": str,
    "toneless_syllables": lambda syllable: syllable.initial + syllable.final,
    "initials": attrgetter("initial"),
    "finals": attrgetter("final"),
}
_PAIR_NAMES = {(first, second): f"{first}-{second}" for first, second in product(digits, repeat=2)}


@dataclass(frozen=True)
class Coverage:
    """How many units of one kind were seen, of those that the lexicon or the sentences have."""

    seen: int
    possible: int
    missing: list[str]


def syllables_of(reading: Iterable[str]) -> list[str]:
    """A reading without its pause tokens."""
    return [token for token in reading if token not in PAUSES]


def tone_pairs(reading: Iterable[str]) -> list[str]:
    """The tones of each two syllables with no pause between them, which decide their sandhi.

    >>> tone_pairs(["ziah8", "dê5", ",", "ho2"])
    ['8-5']
    """
    return [*filter(None, map(_PAIR_NAMES.get, pairwise([token[-1] for token in reading])))]


def coverage(syllables: Iterable[str], pairs: Iterable[str], accents: Collection[str]) -> dict[str, Coverage]:
    """The coverage of each kind of unit, against the attested readings of characters in these accents."""
    seen = {*map(parse_syllable, syllables)}
    rows = bundled.rows("characters.tsv", "character", "pengim", "source")
    readings = [(character, pengim) for character, pengim, source in rows if source != "inferred"]
    voices = [
        Voice(load_language(), accent)
        for accent in {accent.name: accent for accent in map(load_accent, accents)}.values()
    ]
    possible = {voice.syllables[reading] for voice in voices for reading in readings}
    found = {name: _coverage(map(unit, seen), map(unit, possible)) for name, unit in _UNITS.items()}
    tones = {str(syllable.tone) for syllable in possible}
    return found | {"tone_pairs": _coverage(pairs, map("-".join, product(tones, repeat=2)))}


def _coverage(seen: Iterable[str], possible: Iterable[str]) -> Coverage:
    units = set(filter(None, seen))
    missing = sorted(set(filter(None, possible)) - units)
    return Coverage(len(units), len(units) + len(missing), missing)
