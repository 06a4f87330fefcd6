"""Accents: how their syllables differ from those of a base accent, how their tones sound, and their tables."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from teochew_frontend.errors import FileError, OptionError, SyllableError, TeochewError, check_option
from teochew_frontend.language import Language
from teochew_frontend.language.script import Script
from teochew_frontend.phonology.schemes import DIGITS, Scheme, plain_form
from teochew_frontend.phonology.sounds import Inventory, Role, Syllable

EVERY_CHARACTER = ""
EVERY_TONE = -1

COLUMNS = ("kind", "from", "to", "only")
REMARK_COLUMNS = ("note", "source")
MOST_RULES = 100_000
SOUND_KINDS = ("initial", "final", "syllable")
TONE_KINDS = {"tone": Role.SANDHI} | {f"{role.value} tone": role for role in Role if role is not Role.CITATION}
KINDS = ("base", *SOUND_KINDS, *TONE_KINDS, *(role.value for role in Role))
CLASS_SIGN = "*"


class Ending(NamedTuple):
    """The last letters of a final, often none, and a tone."""

    letters: str
    tone: int


class Accent:
    """A regional accent, as `load_accent` gives it. A new one sounds like its base until its tables are filled.

    The sound tables are keyed by an owner, which is a character or a word, and the sound that the base gives it.
    """

    def __init__(self, name: str, inventory: Inventory, base: "Accent | None" = None) -> None:
        self.name = name
        self.base = base
        self.syllables: dict[tuple[str, Syllable], Syllable] = {}
        self.initials: dict[tuple[str, str], str] = {}
        self.finals: dict[tuple[str, str], str] = {}
        self.words: dict[str, list[str]] = {}
        """For each character, the words with rules of their own that hold it, longest first."""
        self.endings: dict[tuple[Role, Ending], Ending] = {}
        self.pitches: dict[tuple[Role, int], str] = {}
        self._inventory = inventory

    def __repr__(self) -> str:
        return f"<Accent {self.name}>"

    def convert(
        self, syllable: Syllable, character: str = EVERY_CHARACTER, word: str = "", offset: int = 0
    ) -> Syllable:
        """This accent's form of a stored syllable. The character, in simplified script, settles merged sounds.

        Rules for whole words need the `word`, or any longer text, and the character's `offset` in it.

        >>> from teochew_frontend.phonology import load_accent
        >>> jieyang = load_accent("jieyang")
        >>> [str(jieyang.convert(Syllable("g", "eng", 1), character)) for character in "斤缸"]
        ['gêng1', 'geng1']
        """
        if self.base:
            syllable = self.base.convert(syllable, character, word, offset)
        owners = [
            listed
            for listed in self.words.get(character, ())
            if listed in word[max(0, offset + 1 - len(listed)) : offset + len(listed)]
        ]
        changed = self._changed(syllable, [*owners, character, EVERY_CHARACTER])
        return changed if self._inventory.can_follow(changed.initial, changed.final) else syllable

    def spoken(self, syllable: Syllable, role: Role) -> Syllable:
        """The syllable with the tone number that it is spoken in, less any coda that goes with the change."""
        return self._respelled(syllable, role) or self._respelled(syllable, role.plain) or syllable

    def pitch(self, syllable: Syllable, role: Role = Role.CITATION) -> str:
        """The pitch of a cited syllable in a role, as digits from 1 (low) to 5 (high).

        Where no table gives one, it is the citation pitch of the tone number that the syllable is spoken in.
        """
        tone = self.spoken(syllable, role).tone
        pitch = self._listed_pitch(syllable.tone, role) or self._listed_pitch(tone, Role.CITATION)
        if pitch is None:
            raise SyllableError(f"the accent {self.name} has no pitch for tone {tone}: give it a citation row")
        return pitch

    def _respelled(self, syllable: Syllable, role: Role) -> Syllable | None:
        initial, final, tone = syllable
        for start in range(len(final) + 1):
            if ending := self.endings.get((role, Ending(final[start:], tone))):
                return Syllable(initial, final[:start] + ending.letters, ending.tone)
        return self.base._respelled(syllable, role) if self.base else None

    def _listed_pitch(self, tone: int, role: Role) -> str | None:
        # An accent's own plain pitch comes before its base's variant, which belongs with another plain pitch.
        pitch = self.pitches.get((role, tone)) or self.pitches.get((role.plain, tone))
        return pitch or (self.base._listed_pitch(tone, role) if self.base else None)

    def _changed(self, syllable: Syllable, owners: Sequence[str]) -> Syllable:
        """Apply the rules of the first owner that has any, and fill in the other part from the owners after it."""
        initial, final, tone = syllable
        for owner in owners:
            for key in (syllable, Syllable(initial, final, EVERY_TONE)):
                if new := self.syllables.get((owner, key)):
                    return new._replace(tone=tone) if new.tone == EVERY_TONE else new
            if (owner, initial) in self.initials or (owner, final) in self.finals:
                break

        def part(table: dict[tuple[str, str], str], old: str) -> str:
            return next((table[owner, old] for owner in owners if (owner, old) in table), old)

        return Syllable(part(self.initials, initial), part(self.finals, final), tone)


class AccentRule(NamedTuple):
    """A row of an accent table, and where it stands."""

    path: str
    line: int
    kind: str
    old: str
    new: str
    only: str

    def error(self, cause: object) -> FileError:
        """An error that names the row."""
        return FileError(str(cause), self.path, self.line)


class Accents:
    """Finds a language's accent tables, or a user's, checks their rows and makes accents of them."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._inventory = language.part(Inventory)
        self._names = language.mapping("source/accents/names.tsv", "name", "accent")
        self.stored = language.facts["accent"]
        """The accent of the lexicon, and the base of every accent that names no other."""
        self.names = tuple(sorted({self.stored, *self._names.values()}))

    def bundled_name(self, name: str) -> str | None:
        """The main name of a bundled accent, from any of its names."""
        typed = plain_form(name).strip()
        return typed if typed in self.names else self._names.get(typed)

    def load(self, name_or_path: str | os.PathLike[str] | None = None, encoding: str | None = None) -> Accent:
        """A bundled accent, by any of its names, or the accent in a user's file. The default is the stored one."""
        given = self.stored if name_or_path is None else os.fspath(name_or_path)
        if self.bundled_name(given) is None and os.path.isfile(given):
            return self.on_its_base(os.path.splitext(os.path.basename(given))[0], self._users_rules(given, encoding))
        return self._bundled(given, ", or give the path of an accent file")

    def on_its_base(self, name: str, rules: Sequence[AccentRule]) -> Accent:
        """The accent of a whole table, which may name its base."""
        bases = [rule for rule in rules if rule.kind == "base"]
        if len(bases) > 1:
            raise bases[1].error(f"an accent has one base, and {bases[0].path}:{bases[0].line} names it already")
        try:
            base = self._bundled((bases[0].new or bases[0].old) if bases else self.stored)
        except OptionError as fault:
            raise bases[0].error(fault) from None
        return self.build(name, base, [rule for rule in rules if rule.kind != "base"])

    def build(self, name: str, base: Accent | None, rules: Sequence[AccentRule]) -> Accent:
        """The accent that rules of any kind but `base` make of a base. Their order does not matter."""
        accent = Accent(name, self._inventory, base)
        seen: dict[tuple[str, str, str], AccentRule] = {}
        # Classes go in first, so that a rule for one of their characters replaces them.
        for rule in sorted(rules, key=lambda rule: CLASS_SIGN not in rule.only):
            try:
                check_option("kind", rule.kind, KINDS)
                owners = [*self._owners(rule, base)] or [EVERY_CHARACTER]
                for owner in owners:
                    earlier = seen.setdefault((rule.kind, plain_form(rule.old), owner), rule)
                    if plain_form(earlier.new) != plain_form(rule.new):
                        place = f"{earlier.path}:{earlier.line}"
                        raise FileError(f"{rule.old} cannot become {rule.new}: it becomes {earlier.new} at {place}")
                if rule.kind in SOUND_KINDS:
                    self._add_sound(accent, rule, [member for owner in owners for member in self._members(owner)])
                else:
                    self._add_tone(accent, rule)
            except TeochewError as fault:
                raise rule.error(fault) from None
        for word in sorted({owner for *_, owner in seen if owner[1:] and CLASS_SIGN not in owner}, key=_longest_first):
            for character in word:
                accent.words.setdefault(character, []).append(word)
        return accent

    def _bundled(self, name: str, other_choice: str = "") -> Accent:
        known = self.bundled_name(name)
        if known is None:
            raise OptionError(f"unknown accent {name!r}: choose from {', '.join(self.names)}{other_choice}")
        return self._language.part(_bundled_accent, known)

    def _users_rules(self, path: str, encoding: str | None) -> list[AccentRule]:
        from teochew_frontend.files import read_table

        rows = list(islice(read_table(path, COLUMNS[:-1], COLUMNS[-1:], encoding), MOST_RULES + 1))
        if not 0 < len(rows) <= MOST_RULES:
            raise FileError(f"an accent file needs at least one row, and at most {MOST_RULES:,}", path)
        # Characters under another heading would be overlooked, and their rules would hold for every character.
        unknown = [column for column in rows[0][1] if column not in (*COLUMNS, *REMARK_COLUMNS, "")]
        if unknown and not any(row["only"] for _, row in rows):
            raise FileError(f"unknown column {unknown[0]!r}: name it 'only' if it limits rules, or else 'note'", path)
        return [self.rule(path, line, row) for line, row in rows]

    def rule(self, path: str, line: int, row: Mapping[str, str]) -> AccentRule:
        """The rule in a row as a user typed it, in either script."""
        only = self._language.part(Script).fold(row["only"])
        return AccentRule(path, line, plain_form(row["kind"]), row["from"], row["to"], only)

    def _add_sound(self, accent: Accent, rule: AccentRule, owners: list[str]) -> None:
        if rule.kind == "initial":
            old, new = (_part(text, "initial", self._scheme.typed_initials) for text in (rule.old, rule.new))
            accent.initials.update({(owner, old): new for owner in owners})
        elif rule.kind == "final":
            old, new = (_part(text, "final", self._scheme.typed_finals) for text in (rule.old, rule.new))
            self._check_same_tones(old, new)
            accent.finals.update({(owner, old): new for owner in owners})
        else:
            old_syllable, new_syllable = self._syllable(rule.old), self._syllable(rule.new)
            if new_syllable.tone == EVERY_TONE:
                self._check_same_tones(old_syllable.final, new_syllable.final)
            accent.syllables.update({(owner, old_syllable): new_syllable for owner in owners})

    def _add_tone(self, accent: Accent, rule: AccentRule) -> None:
        if rule.only:
            raise FileError(f"a row of the kind {rule.kind} holds for every character: leave the column only empty")
        if rule.kind in TONE_KINDS:
            old, new = self._ending(rule.old), self._ending(rule.new)
            self._check_ending(old, new)
            accent.endings[TONE_KINDS[rule.kind], old] = new
        elif re.fullmatch("[1-5]{1,3}", pitch := plain_form(rule.new)):
            accent.pitches[Role(rule.kind), self._tone(rule.old)] = pitch
        else:
            raise FileError(f"{rule.new!r} is not a pitch: write one to three digits, from 1 (low) to 5 (high)")

    def _tone(self, text: str) -> int:
        tones = self._inventory.tones
        if plain_form(text) not in map(str, tones):
            raise FileError(f"{text!r} is not a tone: write one of {', '.join(map(str, tones))}")
        return int(plain_form(text))

    def _ending(self, text: str) -> Ending:
        letters = plain_form(text).rstrip(DIGITS)
        if letters == plain_form(text) or not any(final.endswith(letters) for final in self._inventory.finals):
            return Ending("", self._tone(text))
        return Ending(letters, self._tone(plain_form(text)[len(letters) :]))

    def _check_ending(self, old: Ending, new: Ending) -> None:
        inventory = self._inventory
        finals = [f for f in inventory.finals if f.endswith(old.letters) and old.tone in inventory.tones_of(f)]
        changed = [final.removesuffix(old.letters) + new.letters for final in finals]
        if not any(inventory.can_follow("", final) and new.tone in inventory.tones_of(final) for final in changed):
            raise FileError(f"tone {old.tone} cannot become tone {new.tone}: only one of them goes with a stop")

    def _syllable(self, text: str) -> Syllable:
        typed = plain_form(text)
        if typed[-1:].isdigit():
            return self._scheme.parse(text)
        return Syllable(*self._scheme.parse_letters(typed), EVERY_TONE)

    def _check_same_tones(self, old: str, new: str) -> None:
        if self._inventory.tones_of(old) != self._inventory.tones_of(new):
            raise FileError(f"only one of {old} and {new} ends in a stop: write whole syllables with their tones")

    def _owners(self, rule: AccentRule, base: Accent | None) -> Iterator[str]:
        """The classes, words and single characters that a rule is for."""
        for name, bracketed, run in re.findall(r"(\*[^\s,;，、*]*)|\[([^][\s*]+)\]|([^\s,;，、*[]+|\[)", rule.only):
            if any(character.isascii() for character in bracketed + run):
                example = "".join(f" such as {name}" for name in islice(self._classes, 1))
                raise FileError(f"{rule.only!r} is neither Han characters nor a class{example}")
            if name or bracketed or self._is_word(run, rule, base):
                yield name or bracketed or run
            else:
                yield from run

    def _is_word(self, run: str, rule: AccentRule, base: Accent | None) -> bool:
        """Whether characters spell a listed word, and cannot be a list of those that have the rule's sound."""
        if len(run) < 2 or rule.kind not in SOUND_KINDS:
            return False
        if not self._readings("source/words.tsv", run) and not self._readings("generated/inferred_words.tsv", run):
            return False
        alone = self.build("", None, [rule._replace(only="")])

        def has_sound(character: str) -> bool:
            stored = map(self._scheme.parse, self._readings("source/characters.tsv", character))
            heard = [base.convert(syllable, character) if base else syllable for syllable in stored]
            return any(alone.convert(syllable) != syllable for syllable in heard)

        return len(set(run)) < len(run) or not all(map(has_sound, run))

    def _readings(self, table: str, headword: str) -> list[str]:
        files = self._language.part(Language.tables, table)
        return [pengim for file in files for pengim in file.columns("pengim", starting_with=f"{headword}\t")[0]]

    def _members(self, owner: str) -> list[str]:
        if not owner.startswith(CLASS_SIGN):
            return [owner]
        check_option("class", owner, self._classes)
        return self._classes[owner]

    @cached_property
    def _classes(self) -> dict[str, list[str]]:
        """The characters that once had each of the sounds that the stored accent has merged with another."""
        classes: dict[str, list[str]] = {}
        for name, character in self._language.rows("source/accents/classes.tsv", "class", "character"):
            classes.setdefault(name, []).append(character)
        return classes

    @property
    def _scheme(self) -> Scheme:
        return self._language.part(Scheme, self._language.facts["scheme"])


def _bundled_accent(language: Language, name: str) -> Accent:
    accents, table = language.part(Accents), f"source/accents/{name}.tsv"
    rules = [AccentRule(language.path(table), line, *row) for line, row in enumerate(language.rows(table, *COLUMNS), 2)]
    return accents.build(name, None, rules) if name == accents.stored else accents.on_its_base(name, rules)


def _part(text: str, part: str, spellings: Mapping[str, str]) -> str:
    sound = spellings.get(plain_form(text))
    if not sound:
        raise FileError(f"unknown {part} {text!r}")
    return sound


def _longest_first(word: str) -> tuple[int, str]:
    return -len(word), word
