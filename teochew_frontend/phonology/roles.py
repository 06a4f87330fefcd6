"""The part that a syllable plays in its tone group, which decides its pitch."""

from collections.abc import Sequence
from enum import Enum
from functools import cache

from teochew_frontend import bundled


class Role(Enum):
    """Which of its tones a syllable is spoken in."""

    CITATION = "citation"  # the head of a tone group
    SANDHI = "sandhi"  # before the head
    NEUTRAL = "neutral"  # after the head
    RAISED = "raised"  # the higher sandhi tone, directly before a high head
    LOWERED = "lowered"  # a head that becomes a low fall after a raised syllable

    __hash__ = object.__hash__  # an Enum's own is written in Python, and roles are keys in hot loops

    @property
    def plain(self) -> "Role":
        """The role that this one is a variant of, or itself."""
        return {Role.RAISED: Role.SANDHI, Role.LOWERED: Role.CITATION}.get(self, self)


def refine_roles(tones: Sequence[int], roles: Sequence[Role]) -> tuple[Role, ...]:
    """The roles of one word's syllables, with the variants that their citation tones call for.

    >>> [role.value for role in refine_roles([3, 2], [Role.SANDHI, Role.CITATION])]
    ['raised', 'lowered']
    """
    refined = list(roles)
    for head in range(1, len(roles)):
        if roles[head] is Role.CITATION and roles[head - 1] is Role.SANDHI:
            variants = _variants().get((tones[head - 1], tones[head]))
            if variants:
                refined[head - 1], refined[head] = variants
    return tuple(refined)


@cache
def _variants() -> dict[tuple[int, int], tuple[Role, Role]]:
    rows = bundled.rows("phonology/tone_variants.tsv", "tone", "head_tone", "role", "head_role")
    return {(int(tone), int(head_tone)): (Role(role), Role(head_role)) for tone, head_tone, role, head_role in rows}
