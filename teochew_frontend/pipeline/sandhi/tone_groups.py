"""The role of each syllable in a decoded text."""

from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.language.punctuation import pause_of_mark
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.pipeline.sandhi.habits import Habit, Habits

GROUP_ENDS = frozenset("|｜\n\r")
"""Silent, yet they close a tone group as a pause does."""


class ToneGroups:
    """Applies a language's rules to decoded text."""

    def __init__(self, language: Language) -> None:
        self._lexicon = language.part(Lexicon)
        self._habits = language.part(Habits)
        self._pauses = language.part(pause_of_mark)
        self._letters = self._habits.letters
        self._edge = self._habits.of_pause("")
        self._plain = Memo(self._plain_habit)
        self._noted = Memo(self._noted_habit)

    def roles(self, decoding: Decoding) -> list[str]:
        """For each token, a letter for each of its syllables: `s` sandhi, `c` citation or `n` neutral."""
        tokens, readings = decoding.tokens, decoding.readings
        habits = [self._edge, *map(self._plain.__getitem__, tokens)]
        for index, note in decoding.notes.items():
            habits[index + 1] = self._noted[tokens[index], readings[index], note.pos]
        for index in decoding.unknown:
            habits[index + 1] = self._edge
        roles = self._roles_from_the_end(habits)
        if len(roles) < len(tokens):
            return [roles.pop() if habit else "" for habit in habits[1:]]
        return roles[::-1]

    def _roles_from_the_end(self, habits: list[Habit | None]) -> list[str]:
        """The roles of every habit but the first, last first. This is the hot loop."""
        letters = self._letters
        roles: list[str] = []
        backwards = filter(None, reversed(habits))
        word, after, later, letter = next(backwards), self._edge, self._edge, "c"
        for before in backwards:
            has_tail = letter == "n"
            letter = letters[(before.as_before & word.as_word & after.as_after & later.as_later).bit_length()]
            roles.append(word.roles["c" if has_tail and letter == "s" else letter])
            word, after, later = before, word, after
        return roles

    def _plain_habit(self, token: str) -> Habit | None:
        """The habit of a token that has no note. A space or a silent mark has none: the rules look past it."""
        pause = self._pauses.get(token)
        if pause or token in GROUP_ENDS:
            return self._habits.of_pause(pause or "")
        if pause == "":
            return None
        return self._noted_habit((token, self._lexicon.entries[token].reading, ""))

    def _noted_habit(self, key: tuple[str, str, str]) -> Habit:
        token, reading, pos = key
        return self._habits.of(token, reading, pos or self._lexicon.entries[token].pos)
