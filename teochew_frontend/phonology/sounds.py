"""Syllables, the roles that they play in a tone group, and which sounds a language lets stand together."""

from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import Lexicon

INITIALS = "source/phonology/initials.tsv"
FINALS = "source/phonology/finals.tsv"
TONES = "source/phonology/tones.tsv"
TONE_VARIANTS = "source/phonology/tone_variants.tsv"
ANY = "any"
TWICE_MORE = "<twice>"
"""In `tone_variants.tsv`: the syllable is an adjective, and the next two repeat it."""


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
ROLE_OF_LETTER = {"s": Role.SANDHI, "c": Role.CITATION, "n": Role.NEUTRAL, "r": Role.RAISED, "x": Role.SUFFIXED}
"""A word's roles travel as a string of these. A variant is among them only if the next word brings it about."""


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
    """Where a sandhi tone, and the head after it, take a variant role.

    A row's `before` is the tone of the head that follows in the same word, or a suffix, or `TWICE_MORE`.
    """

    def __init__(self, language: Language) -> None:
        self._language = language
        self._roles = {
            (int(tone), before): (Role(role), Role(head_role) if head_role else None)
            for tone, before, role, head_role in language.rows(TONE_VARIANTS, "tone", "before", "role", "head_role")
        }
        by_text = {before for _, before in self._roles if not before.isdigit()}
        self.need_characters = bool(by_text)
        """Whether tones alone do not settle the variants."""
        self.suffixes = by_text - {TWICE_MORE}
        """Folded characters, and the syllables that stand for them in romanized text."""

    def refine(self, tones: Sequence[int], roles: Sequence[Role], texts: Sequence[str] = "") -> tuple[Role, ...]:
        """The roles of one word's syllables, with the variants that their citation tones and texts call for."""
        refined = list(roles)
        for here, after in pairwise(range(len(roles))):
            if roles[here] is not Role.SANDHI:
                continue
            if variant := self.by_text(tones[here], texts[here : here + 3]):
                refined[here] = variant
            elif roles[after] is Role.CITATION and (pair := self._roles.get((tones[here], str(tones[after])))):
                refined[here], refined[after] = pair[0], pair[1] or Role.CITATION
        return tuple(refined)

    def by_text(self, tone: int, texts: Sequence[str]) -> Role | None:
        """The variant of a sandhi tone, given the texts of its syllable and the next two. It holds across words."""
        if len(texts) > 1 and texts[1] in self.suffixes:
            before = texts[1]
        elif len(texts) > 2 and texts[0] == texts[1] == texts[2] and self._can_be_adjective(texts[0]):
            before = TWICE_MORE
        else:
            return None
        return self._roles.get((tone, before), (None,))[0]

    def _can_be_adjective(self, text: str) -> bool:
        entry = self._language.part(Lexicon).entries[text]
        return entry.pos == "a" or not entry.reading
