"""The rows of an accent table, checked and entered into an `Accent`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.phonology.accent import EVERY_CHARACTER, EVERY_TONE, Accent
from teochew_frontend.phonology.parsing import parse_letters, parse_syllable
from teochew_frontend.phonology.roles import Role
from teochew_frontend.phonology.schemes import plain_form, typed_finals, typed_initials
from teochew_frontend.phonology.syllable import Syllable, all_finals, tones_of

SOUND_KINDS = ("initial", "final", "syllable")
KINDS = ("base", *SOUND_KINDS, "tone", *(role.value for role in Role))
CLASS_SIGN = "*"


class Rule(NamedTuple):
    """A row of an accent table, and where it stands."""

    place: str
    kind: str
    old: str
    new: str
    only: str

    def error(self, cause: object) -> FileError:
        """An error that names the row."""
        return FileError(f"{self.place}: {cause}")


def build_accent(name: str, base: Accent | None, rules: Sequence[Rule]) -> Accent:
    """The accent that rules of any kind but `base` make of a base. Their order does not matter."""
    accent = Accent(name, base)
    seen: dict[tuple[str, str, str], Rule] = {}
    # Classes go in first, so that a rule for one of their characters replaces them.
    for rule in sorted(rules, key=lambda rule: CLASS_SIGN not in rule.only):
        try:
            check_option("kind", rule.kind, KINDS)
            for owner in _owners(rule):
                earlier = seen.setdefault((rule.kind, plain_form(rule.old), owner), rule)
                if plain_form(earlier.new) != plain_form(rule.new):
                    raise FileError(f"{rule.old} cannot become {rule.new}: it becomes {earlier.new} at {earlier.place}")
            (_add_sound if rule.kind in SOUND_KINDS else _add_tone)(accent, rule)
        except TeochewError as fault:
            raise rule.error(fault) from None
    return accent


def _add_sound(accent: Accent, rule: Rule) -> None:
    characters = _characters(rule)
    if rule.kind == "initial":
        old, new = (_part(text, "initial", typed_initials("pengim")) for text in (rule.old, rule.new))
        accent.initials.update({(character, old): new for character in characters})
    elif rule.kind == "final":
        old, new = (_part(text, "final", typed_finals("pengim")) for text in (rule.old, rule.new))
        _check_same_tones(old, new)
        accent.finals.update({(character, old): new for character in characters})
    else:
        old_syllable, new_syllable = _syllable(rule.old), _syllable(rule.new)
        if new_syllable.tone == EVERY_TONE:
            _check_same_tones(old_syllable.final, new_syllable.final)
        accent.syllables.update({(character, old_syllable): new_syllable for character in characters})


def _add_tone(accent: Accent, rule: Rule) -> None:
    if rule.only:
        raise FileError(f"a row of the kind {rule.kind} holds for every character: leave the column only empty")
    tone = _tone(rule.old)
    if rule.kind == "tone":
        accent.sandhi_tones[tone] = spoken = _tone(rule.new)
        if not any({tone, spoken} <= set(tones_of(final)) for final in all_finals()):
            raise FileError(f"tone {tone} cannot become tone {spoken}: only one of them goes with a stop")
    elif re.fullmatch("[1-5]{1,3}", pitch := plain_form(rule.new)):
        accent.pitches[Role(rule.kind), tone] = pitch
    else:
        raise FileError(f"{rule.new!r} is not a pitch: write one to three digits, from 1 (low) to 5 (high)")


def _tone(text: str) -> int:
    if not re.fullmatch("[1-8]", number := plain_form(text)):
        raise FileError(f"{text!r} is not a tone: write a number from 1 to 8")
    return int(number)


def _part(text: str, part: str, spellings: Mapping[str, str]) -> str:
    sound = spellings.get(plain_form(text))
    if not sound:
        raise FileError(f"unknown {part} {text!r}")
    return sound


def _syllable(text: str) -> Syllable:
    typed = plain_form(text)
    return parse_syllable(text) if typed[-1:].isdigit() else Syllable(*parse_letters(typed), EVERY_TONE)


def _check_same_tones(old: str, new: str) -> None:
    if tones_of(old) != tones_of(new):
        raise FileError(f"only one of {old} and {new} ends in a stop: write whole syllables with their tones")


def _owners(rule: Rule) -> list[str]:
    """The class names and single characters that a rule is for."""
    owners: list[str] = re.findall(r"\*[^\s,;，、*]*|[^\s,;，、]", rule.only)
    return owners or [EVERY_CHARACTER]


def _characters(rule: Rule) -> list[str]:
    characters: list[str] = []
    for owner in _owners(rule):
        if owner.startswith(CLASS_SIGN):
            check_option("class", owner, _classes())
            characters += _classes()[owner]
        elif owner and owner.isascii():
            raise FileError(f"{rule.only!r} is neither Han characters nor a class such as {next(iter(_classes()))}")
        else:
            characters.append(owner)
    return characters


@cache
def _classes() -> dict[str, list[str]]:
    """The characters that once had each of the sounds that Chaozhou has merged with another."""
    classes: dict[str, list[str]] = {}
    for name, character in bundled.rows("accents/classes.tsv", "class", "character"):
        classes.setdefault(name, []).append(character)
    return classes
