"""An accent: how its syllables differ from Chaozhou's, and how its tones sound."""

from collections.abc import Mapping

from teochew_frontend.phonology.roles import Role
from teochew_frontend.phonology.syllable import Syllable


class Accent:
    """A regional accent. Get one from `load_accent`."""

    def __init__(
        self,
        name: str,
        finals: Mapping[str, str],
        sandhi_tones: Mapping[int, int],
        pitches: Mapping[tuple[Role, int], str],
    ) -> None:
        self.name = name
        self.finals = finals
        self.sandhi_tones = sandhi_tones
        self.pitches = pitches

    def convert(self, syllable: Syllable, character: str = "") -> Syllable:
        """This accent's form of a Chaozhou syllable."""
        return syllable._replace(final=self.finals.get(syllable.final, syllable.final))

    def spoken(self, syllable: Syllable, role: Role) -> Syllable:
        """The syllable with the tone number that it is spoken in. A neutral tone keeps its number."""
        if role.plain is Role.SANDHI:
            return syllable._replace(tone=self.sandhi_tones.get(syllable.tone, syllable.tone))
        return syllable

    def pitch(self, tone: int, role: Role = Role.CITATION) -> str:
        """The pitch of a citation tone in a role, as digits from 1 (low) to 5 (high)."""
        return self.pitches.get((role, tone)) or self.pitches[role.plain, tone]
