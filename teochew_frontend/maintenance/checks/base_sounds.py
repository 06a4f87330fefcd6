"""Finding the rules of an accent that wait for a sound which its base accent never gives them."""

from teochew_frontend import bundled
from teochew_frontend.phonology import all_syllables, load_phonology, parse_reading
from teochew_frontend.phonology.accents import EVERY_CHARACTER, EVERY_TONE, SOUND_KINDS, Accent, AccentRule


class BaseSounds:
    """What an accent's base makes of every syllable, and of each character's listed readings."""

    def __init__(self, accent: Accent) -> None:
        self._base = base = accent.base or accent
        stored = [(EVERY_CHARACTER, syllable) for syllable in all_syllables()]
        for character, pengim in bundled.rows("characters.tsv", "character", "pengim"):
            stored += ((character, syllable) for syllable in parse_reading(pengim))
        self._listed = {character for character, _ in stored}
        self._sounds: set[tuple[str, str, object]] = set()
        for character, syllable in stored:
            heard = base.convert(syllable, character)
            for owner in (character, EVERY_CHARACTER):
                self._sounds |= {("initial", owner, heard.initial), ("final", owner, heard.final)}
                self._sounds |= {("syllable", owner, heard), ("syllable", owner, heard._replace(tone=EVERY_TONE))}

    def why_idle(self, rule: AccentRule) -> str:
        """Why a valid rule can never apply, if it cannot."""
        if rule.kind not in SOUND_KINDS:
            return ""
        alone = load_phonology().accents.build("", self._base, [rule])
        wanted = [*alone.initials.keys(), *alone.finals.keys(), *alone.syllables.keys()]
        # A user's lexicon may give any sound to a character that is not listed.
        if any(
            (rule.kind, owner if owner in self._listed else EVERY_CHARACTER, sound) in self._sounds
            for owner, sound in wanted
        ):
            return ""
        place = f" in {rule.only}" if rule.only else ""
        return f"rules change the sounds of the base accent, and {self._base.name} has no {rule.kind} {rule.old}{place}"
