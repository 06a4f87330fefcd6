"""An accent: how its syllables differ from those of its base accent, and how its tones sound."""

from teochew_frontend.phonology.roles import Role
from teochew_frontend.phonology.syllable import Syllable, can_follow

EVERY_CHARACTER = ""
EVERY_TONE = 0


class Accent:
    """A regional accent, as `load_accent` gives it. A new one sounds like its base until its tables are filled.

    The sound tables are keyed by a character and the sound that the base accent gives it.
    """

    def __init__(self, name: str, base: "Accent | None" = None) -> None:
        self.name = name
        self.base = base
        self.syllables: dict[tuple[str, Syllable], Syllable] = {}
        self.initials: dict[tuple[str, str], str] = {}
        self.finals: dict[tuple[str, str], str] = {}
        self.sandhi_tones: dict[int, int] = {}
        self.pitches: dict[tuple[Role, int], str] = {}

    def __repr__(self) -> str:
        return f"<Accent {self.name}>"

    def convert(self, syllable: Syllable, character: str = EVERY_CHARACTER) -> Syllable:
        """This accent's form of a Chaozhou syllable. The character, in simplified script, settles merged sounds.

        >>> from teochew_frontend.phonology import load_accent
        >>> jieyang = load_accent("jieyang")
        >>> [str(jieyang.convert(Syllable("g", "eng", 1), character)) for character in "斤缸"]
        ['gêng1', 'geng1']
        """
        if self.base:
            syllable = self.base.convert(syllable, character)
        changed = self._by_syllable(syllable, character) or self._by_parts(syllable, character)
        return changed if can_follow(changed.initial, changed.final) else syllable

    def spoken(self, syllable: Syllable, role: Role) -> Syllable:
        """The syllable with the tone number that it is spoken in. A neutral tone keeps its number."""
        if role.plain is not Role.SANDHI:
            return syllable
        if syllable.tone in self.sandhi_tones:
            return syllable._replace(tone=self.sandhi_tones[syllable.tone])
        return self.base.spoken(syllable, role) if self.base else syllable

    def pitch(self, tone: int, role: Role = Role.CITATION) -> str:
        """The pitch of a citation tone in a role, as digits from 1 (low) to 5 (high)."""
        # An accent's own plain pitch comes before its base's variant, which belongs with another plain pitch.
        key = (role, tone) if (role, tone) in self.pitches else (role.plain, tone)
        return self.base.pitch(tone, role) if self.base and key not in self.pitches else self.pitches[key]

    def _by_syllable(self, syllable: Syllable, character: str) -> Syllable | None:
        # A rule that names the character outranks every rule that does not.
        has_own_part = (character, syllable.initial) in self.initials or (character, syllable.final) in self.finals
        for owner in (character,) if has_own_part else (character, EVERY_CHARACTER):
            for tone in (syllable.tone, EVERY_TONE):
                if changed := self.syllables.get((owner, syllable._replace(tone=tone))):
                    return changed._replace(tone=changed.tone or syllable.tone)
        return None

    def _by_parts(self, syllable: Syllable, character: str) -> Syllable:
        def changed(table: dict[tuple[str, str], str], part: str) -> str:
            return table.get((character, part)) or table.get((EVERY_CHARACTER, part), part)

        return Syllable(changed(self.initials, syllable.initial), changed(self.finals, syllable.final), syllable.tone)
