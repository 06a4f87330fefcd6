"""How much of an accent's sound system a set of sentences has."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise, product
from operator import attrgetter

from teochew_frontend import bundled
from teochew_frontend.corpus.labels import Token
from teochew_frontend.phonology import Syllable, load_accent, parse_syllable
from teochew_frontend.rendering import Voice

_UNITS: dict[str, Callable[[Syllable], str]] = {
    "syllables": str,
    "toneless_syllables": lambda syllable: syllable.initial + syllable.final,
    "initials": attrgetter("initial"),
    "finals": attrgetter("final"),
}


@dataclass(frozen=True)
class Coverage:
    """How many units of one kind were seen, of those that the lexicon or the sentences have."""

    seen: int
    possible: int
    missing: list[str]


def runs_of(tokens: Iterable[Token]) -> list[list[str]]:
    """The syllables between pauses, in their citation tones."""
    runs: list[list[str]] = [[]]
    for _, parts in tokens:
        if parts:
            runs[-1] += [pengim for pengim, _ in parts]
        else:
            runs.append([])
    return runs


def tone_pairs(run: list[str]) -> list[str]:
    """The tones of each two neighbours, which decide their sandhi."""
    return [f"{first[-1]}-{second[-1]}" for first, second in pairwise(run)]


def coverage(syllables: Iterable[str], pairs: Iterable[str], accents: Collection[str]) -> dict[str, Coverage]:
    """The coverage of each kind of unit, against the attested readings of characters in these accents."""
    seen = {*map(parse_syllable, syllables)}
    rows = bundled.rows("characters.tsv", "character", "pengim", "source")
    readings = [(character, pengim) for character, pengim, source in rows if source != "inferred"]
    voices = [Voice(accent) for accent in {accent.name: accent for accent in map(load_accent, accents)}.values()]
    possible = {voice.syllables[reading] for voice in voices for reading in readings}
    found = {name: _coverage(map(unit, seen), map(unit, possible)) for name, unit in _UNITS.items()}
    tones = {str(syllable.tone) for syllable in possible}
    return found | {"tone_pairs": _coverage(pairs, map("-".join, product(tones, repeat=2)))}


def _coverage(seen: Iterable[str], possible: Iterable[str]) -> Coverage:
    units = set(filter(None, seen))
    missing = sorted(set(filter(None, possible)) - units)
    return Coverage(len(units), len(units) + len(missing), missing)
