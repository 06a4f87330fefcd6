"""What a typed syllable may stand for in the lexicon, given that accents and tone groups change it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import NamedTuple

from teochew_frontend.errors import SyllableError
from teochew_frontend.language import Language
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.options import SPOKEN, TONELESS
from teochew_frontend.phonology import Accent, Phonology, Role, Syllable
from teochew_frontend.phonology.accents import EVERY_CHARACTER, EVERY_TONE
from teochew_frontend.phonology.schemes import DIGITS, LONGEST_SYLLABLE, plain_form

NEAR_SOUNDS = "source/writing/near_sounds.tsv"

# Costs are in decibels, as those of words are: 10 makes a choice ten times less likely.
OTHER_ACCENT = 12
OTHER_CHARACTERS_RULE = 28
"""An accent changes the syllable so, but not in this character."""
MISSING_DIACRITIC = 3
HEAD_INSIDE_WORD = 12
SANDHI_BEFORE_PAUSE = 20
RARE_ROLE = 8
FAR_FETCHED = 25
"""A syllable has no character if every one costs this much."""


class Derivation(NamedTuple):
    """One way in which a stored syllable comes to be heard."""

    accents: list[Accent]
    cited: Syllable
    """The form that these may give it."""
    cost_inside: int
    """Where its word goes on."""
    cost_at_end: int


class TypedSound(dict[str, list[Derivation]]):
    """A typed syllable: the derivations of each stored one that it may be. There is one object for each sound."""

    __hash__ = object.__hash__  # type: ignore[assignment]


class Hearing:
    """Takes syllables of one scheme and accent. Speakers mix accents, so the bundled ones fit too, at a cost."""

    def __init__(self, language: Language, accent: Accent, scheme: str, tones: str) -> None:
        self._phonology = phonology = language.part(Phonology)
        fold = language.part(Script).fold
        self._accent, self._tones = accent, tones
        self._accents = [*dict.fromkeys([accent, *map(phonology.accent, phonology.accent_names)])]
        rows = language.rows(NEAR_SOUNDS, "pattern", "replacement", "cost")
        self._near = [(re.compile(pattern), replacement, int(cost)) for pattern, replacement, cost in rows]
        self._reversals: Memo[Accent, _Reversal] = Memo(
            lambda each: _Reversal(each, self._reversals[each.base] if each.base else None)
        )
        self._stored_forms = Memo(self._stored_forms_of)
        self._by_syllables = Memo(self._sound)
        self._costs = Memo(self._cost)
        owners = {owner for each in self._accents for owner in _owners(each)}
        self._owner = Memo[str, str](lambda written: folded if (folded := fold(written)) in owners else EVERY_CHARACTER)
        """What a character is to the accents. Most have no rule of their own, and share their costs."""
        self.scheme = phonology.scheme(scheme)

    def sound(self, typed: str, *, is_neutral: bool = False, is_last: bool = False) -> TypedSound:
        """It is empty for what is no syllable. If a spoken tone follows in brackets, the other is the cited one."""
        typed, bracket, _ = plain_form(typed[: 2 * LONGEST_SYLLABLE]).partition("(")
        is_spoken = self._tones == SPOKEN and not bracket
        with suppress(SyllableError):
            return self._by_syllables[tuple(self._syllables(typed, is_neutral)), is_spoken, is_last and is_spoken]
        return TypedSound()

    def cost(self, sounds: Sequence[TypedSound], stored: str, word: str) -> int:
        """How unlikely it is that a word with a stored reading has the sounds."""
        total, left = 0, len(sounds)
        for sound, syllable, character in zip(sounds, stored.split(), word, strict=False):
            left -= 1
            total += self._costs[sound, syllable, self._owner[character], left > 0]
        return total

    def _cost(self, key: tuple[TypedSound, str, str, bool]) -> int:
        sound, stored, owner, is_inside = key
        syllable = self._phonology.parsed[stored]
        costs = [(way.cost_inside if is_inside else way.cost_at_end, way) for way in sound[stored]]
        best = min(cost for cost, _ in costs) + OTHER_CHARACTERS_RULE
        for cost, (accents, cited, _, _) in costs:
            for accent in accents:
                total = cost if accent is self._accent else cost + OTHER_ACCENT
                if total >= best:
                    break  # the speaker's own accent is the first
                if accent.convert(syllable, owner) == cited:
                    best = total
        return best

    def _syllables(self, typed: str, is_neutral: bool) -> Iterator[tuple[Syllable, int]]:
        """The syllables that the letters may be, with a cost. Without a tone, they are those of every tone."""
        scheme, inventory, letters = self.scheme, self._phonology.inventory, typed.rstrip(DIGITS)
        shows_tone = typed != letters or (scheme.has_marks and not (is_neutral and typed.isascii()))
        if shows_tone and self._tones != TONELESS and not typed.endswith("0"):
            yield scheme.parse(typed), 0
            return
        initial, final = scheme.parse(letters)[:2] if scheme.has_marks else scheme.parse_letters(letters)
        # Whoever leaves out tones often leaves out other marks too.
        alike = (each for each, spelled in scheme.finals.items() if _bare(spelled) == scheme.finals[final])
        for each in dict.fromkeys([final, *alike]):
            for tone in inventory.tones_of(each):
                yield Syllable(initial, each, tone), 0 if each == final else MISSING_DIACRITIC

    def _sound(self, key: tuple[tuple[tuple[Syllable, int], ...], bool, bool]) -> TypedSound:
        syllables, is_spoken, is_last = key
        sound = TypedSound()
        for heard, cost in syllables:
            for cited, inside, at_end in self._cited(heard, is_last) if is_spoken else [(heard, 0, 0)]:
                for meant, slip in self._meant(cited):
                    costs = cost + slip + inside, cost + slip + at_end
                    for stored, accents in self._stored_forms[meant].items():
                        sound.setdefault(stored, []).append(Derivation(accents, meant, *costs))
        return sound

    def _meant(self, syllable: Syllable) -> Iterator[tuple[Syllable, int]]:
        """The syllable itself, and those that transcribers write so although no accent has a rule for it."""
        yield syllable, 0
        written = str(syllable)
        for pattern, replacement, cost in self._near:
            if pattern.search(written):
                with suppress(SyllableError):
                    yield self._phonology.parsed[pattern.sub(replacement, written)], cost

    def _stored_forms_of(self, syllable: Syllable) -> dict[str, list[Accent]]:
        forms: dict[str, list[Accent]] = {}
        for accent in self._accents:
            for stored in self._reversals[accent].stored[syllable]:
                forms.setdefault(stored, []).append(accent)
        return forms

    def _cited(self, heard: Syllable, is_last: bool) -> Iterator[tuple[Syllable, int, int]]:
        """The syllables that are spoken so in some role, with that role's cost inside a word and at its end."""
        costs = {
            Role.CITATION: (HEAD_INSIDE_WORD, 0),
            Role.SANDHI: (0, SANDHI_BEFORE_PAUSE * is_last),
            Role.NEUTRAL: (RARE_ROLE, RARE_ROLE),
        }
        for (final, tone), roles in self._cited_endings.get(heard[1:], {}).items():
            inside, at_end = map(min, zip(*map(costs.__getitem__, roles), strict=True))
            yield Syllable(heard.initial, final, tone), inside, at_end

    @cached_property
    def _cited_endings(self) -> dict[tuple[str, int], dict[tuple[str, int], list[Role]]]:
        """By a spoken final and tone, the cited ones and their roles. A tone change can drop a coda."""
        inventory = self._phonology.inventory
        endings: dict[tuple[str, int], dict[tuple[str, int], list[Role]]] = {}
        for final, role in product(inventory.finals, Role):
            for tone in inventory.tones_of(final):
                spoken = self._accent.spoken(Syllable("", final, tone), role)
                endings.setdefault(spoken[1:], {}).setdefault((final, tone), []).append(role.plain)
        return endings


class _Reversal:
    """An accent's sound rules, from their results back."""

    def __init__(self, accent: Accent, base: "_Reversal | None") -> None:
        self._base = base
        self._initials: dict[str, set[str]] = {}
        self._finals: dict[str, set[str]] = {}
        self._syllables: dict[tuple[str, str, int], set[Syllable]] = {}
        for (_, old), new in accent.initials.items():
            self._initials.setdefault(new, {new}).add(old)
        for (_, old), new in accent.finals.items():
            self._finals.setdefault(new, {new}).add(old)
        for (_, old_syllable), new_syllable in accent.syllables.items():
            self._syllables.setdefault(new_syllable, set()).add(old_syllable)
        self._changed = {syllable[:2] for syllable in self._syllables}
        self.stored: Memo[tuple[str, str, int], set[str]] = Memo(self._stored)
        """The stored syllables that the accent may turn into a syllable, in some character."""

    def _stored(self, syllable: tuple[str, str, int]) -> set[str]:
        initial, final, tone = syllable
        if self._base and not (initial in self._initials or final in self._finals or syllable[:2] in self._changed):
            return self._base.stored[syllable]
        earlier = [*product(self._initials.get(initial, (initial,)), self._finals.get(final, (final,)), (tone,))]
        for key in syllable, (initial, final, EVERY_TONE):
            olds = self._syllables.get(key, ())
            earlier += [(*old[:2], tone if old.tone == EVERY_TONE else old.tone) for old in olds]
        if self._base:
            return set().union(*map(self._base.stored.__getitem__, earlier))
        return {str(Syllable(*each)) for each in earlier}


def _owners(accent: Accent) -> set[str]:
    own = {owner for owner, _ in (*accent.syllables, *accent.initials, *accent.finals)}
    return own | _owners(accent.base) if accent.base else own


def _bare(spelling: str) -> str:
    return spelling if spelling.isascii() else unicodedata.normalize("NFD", spelling).encode("ascii", "ignore").decode()
