"""Syllables, the roles that they play in a tone group, and which sounds a language lets stand together."""

from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from teochew_frontend.language import Language

INITIALS = "source/phonology/initials.tsv"
FINALS = "source/phonology/finals.tsv"
TONES = "source/phonology/tones.tsv"
TONE_VARIANTS = "source/phonology/tone_variants.tsv"
ANY = "any"
TWICE_MORE = "<twice>"
"""In `tone_variants.tsv`: the next two characters repeat this one."""


class Syllable(NamedTuple):
    """A syllable, with its parts named as the lexicon spells them. The zero initial is the empty string.

    >>> str(Syllable("d", "iê", 5))
    'diê5'
    """

    initial: str
    final: str
    tone: int

    def __str__(self) -> str:
        return f"{self.initial}{self.final}{self.tone}"


class Role(Enum):
    """Which of its tones a syllable is spoken in. A language's tables say where each variant occurs, if anywhere."""

    CITATION = "citation"  # the head of a tone group
    SANDHI = "sandhi"  # before the head
    NEUTRAL = "neutral"  # after the head
    RAISED = "raised"  # a higher sandhi tone
    LOWERED = "lowered"  # a lower citation tone
    SUFFIXED = "suffixed"  # the sandhi tone before a suffix

    __hash__ = object.__hash__  # an Enum's own is written in Python, and roles are keys in hot loops

    @property
    def plain(self) -> "Role":
        """The role that this one is a variant of, or itself."""
        return _PLAIN_ROLES.get(self, self)


_PLAIN_ROLES = {Role.RAISED: Role.SANDHI, Role.SUFFIXED: Role.SANDHI, Role.LOWERED: Role.CITATION}


class Inventory:
    """The initials, finals and tones of all of a language's accents, each sorted."""

    def __init__(self, language: Language) -> None:
        self.initials = tuple(language.columns(INITIALS, "initial")[0])
        """The zero initial is not among them."""
        tones = [(int(tone), checked) for tone, checked in language.rows(TONES, "tone", "checked")]
        self.tones = tuple(tone for tone, _ in tones)
        tones_by_kind = {kind: tuple(t for t, checked in tones if checked in (kind, ANY)) for kind in ("yes", "no")}
        self._tones: dict[str, tuple[int, ...]] = {}
        self._initials: dict[str, Sequence[str]] = {}
        for final, checked, initials in language.rows(FINALS, "final", "checked", "initials"):
            self._tones[final] = tones_by_kind[checked]
            self._initials[final] = self.initials if initials == ANY else initials.split()
        self.finals = tuple(self._tones)

    @cached_property
    def syllables(self) -> tuple[Syllable, ...]:
        """Every well-formed syllable, whether or not a word uses it."""
        return tuple(
            Syllable(initial, final, tone)
            for initial in ("", *self.initials)
            for final in self.finals
            if self.can_follow(initial, final)
            for tone in self._tones[final]
        )

    def can_follow(self, initial: str, final: str) -> bool:
        """Whether there is such a final, and it can follow the initial. Only the syllabic nasals are choosy."""
        return final in self._initials and (not initial or initial in self._initials[final])

    def tones_of(self, final: str) -> tuple[int, ...]:
        """The tones that a final can carry, which depend on whether it ends in a stop."""
        return self._tones[final]


class ToneVariants:
    """Where a sandhi tone, and the head after it, take a variant role."""

    def __init__(self, language: Language) -> None:
        self._roles = {
            (int(tone), before): (Role(role), Role(head_role) if head_role else None)
            for tone, before, role, head_role in language.rows(TONE_VARIANTS, "tone", "before", "role", "head_role")
        }
        self.need_characters = not all(before.isdigit() for _, before in self._roles)
        """Whether tones alone do not settle the variants."""

    def refine(self, tones: Sequence[int], roles: Sequence[Role], characters: Sequence[str] = "") -> tuple[Role, ...]:
        """The roles of one word's syllables, with the variants that its citation tones and characters call for."""
        refined = list(roles)
        for here in range(len(roles) - 1):
            if roles[here] is not Role.SANDHI:
                continue
            after = here + 1
            settings = [*characters[after : after + 1]]
            if characters and [*characters[after : after + 2]] == [characters[here]] * 2:
                settings.append(TWICE_MORE)
            if roles[after] is Role.CITATION:
                settings.append(str(tones[after]))
            for setting in settings:
                if variants := self._roles.get((tones[here], setting)):
                    refined[here], refined[after] = variants[0], variants[1] or roles[after]
                    break
        return tuple(refined)
