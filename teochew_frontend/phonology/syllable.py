"""The syllable type, and which initials, finals and tones make a syllable."""

from functools import cache
from typing import NamedTuple

from teochew_frontend import bundled

INITIALS = "phonology/initials.tsv"
FINALS = "phonology/finals.tsv"
TONES = "phonology/tones.tsv"


class Syllable(NamedTuple):
    """A syllable, with its parts named in Peng'im. The zero initial is the empty string.

    >>> str(Syllable("d", "iê", 5))
    'diê5'
    """

    initial: str
    final: str
    tone: int

    def __str__(self) -> str:
        return f"{self.initial}{self.final}{self.tone}"


@cache
def all_initials() -> tuple[str, ...]:
    """The consonants that can open a syllable, sorted. The zero initial is not among them."""
    return tuple(initial for (initial,) in bundled.rows(INITIALS, "initial"))


def all_finals() -> tuple[str, ...]:
    """The finals of every accent, sorted."""
    return tuple(_finals())


def all_syllables() -> tuple[Syllable, ...]:
    """Every well-formed syllable, whether or not a word uses it, sorted by initial, final and tone."""
    return tuple(
        Syllable(initial, final, tone)
        for initial in ("", *all_initials())
        for final in all_finals()
        if can_follow(initial, final)
        for tone in tones_of(final)
    )


def can_follow(initial: str, final: str) -> bool:
    """Whether the final can follow the initial. Only the syllabic nasals are choosy."""
    return not initial or initial in _finals()[final].initials


def tones_of(final: str) -> tuple[int, ...]:
    """The tones that a final can carry: 4 and 8 if it ends in a stop, and the six others if not."""
    return _finals()[final].tones


class _Final(NamedTuple):
    initials: tuple[str, ...]
    tones: tuple[int, ...]


@cache
def _finals() -> dict[str, _Final]:
    tones: dict[str, tuple[int, ...]] = {}
    for tone, checked in bundled.rows(TONES, "tone", "checked"):
        tones[checked] = (*tones.get(checked, ()), int(tone))
    return {
        final: _Final(all_initials() if initials == "any" else tuple(initials.split()), tones[checked])
        for final, checked, initials in bundled.rows(FINALS, "final", "checked", "initials")
    }
