"""How much of an accent's sound system a set of sentences has."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise, product
from operator import attrgetter
from string import digits

from teochew_frontend.corpus.manifests import Clip
from teochew_frontend.frontend import Frontend
from teochew_frontend.language.lexicon import CHARACTERS, INFERRED
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.phonology import Phonology, Syllable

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


def sounds_of(clip: Clip) -> tuple[list[str], list[str]]:
    """A clip's cited syllables, and the tones of each two with no pause between them, which decide their sandhi."""
    cited = " ".join(clip.spoken(roles=False)[1]).split()
    pairs = filter(None, map(_PAIR_NAMES.get, pairwise([token[-1] for token in cited])))
    return [token for token in cited if token not in PAUSES], [*pairs]


def coverage(syllables: Iterable[str], pairs: Iterable[str], frontends: list[Frontend]) -> dict[str, Coverage]:
    """The coverage of each kind of unit, against the attested readings of characters in these front ends' accents."""
    language = frontends[0].language
    seen = {*map(language.part(Phonology).parsed.__getitem__, syllables)}
    rows = language.rows(CHARACTERS, "character", "pengim", "source")
    readings = [(character, pengim) for character, pengim, source in rows if source != INFERRED]
    possible = {each.stages.renderer.voice.syllables[reading] for each in frontends for reading in readings}
    found = {name: _coverage(map(unit, seen), map(unit, possible)) for name, unit in _UNITS.items()}
    tones = {str(syllable.tone) for syllable in possible}
    return found | {"tone_pairs": _coverage(pairs, map("-".join, product(tones, repeat=2)))}


def _coverage(seen: Iterable[str], possible: Iterable[str]) -> Coverage:
    units = set(filter(None, seen))
    missing = sorted(set(filter(None, possible)) - units)
    return Coverage(len(units), len(units) + len(missing), missing)
