"""The role of each syllable in a decoded text."""

from functools import lru_cache

from teochew_frontend.lexicon.punctuation import pause_of_mark
from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.pipeline.sandhi.habits import Habit, bundled_habits, pause_habit
from teochew_frontend.pipeline.sandhi.rules import rule_bits

GROUP_ENDS = frozenset("|｜\n\r")
"""Silent, yet they close a tone group as a pause does."""


def predict_roles(decoding: Decoding, lexicon: Lexicon) -> list[str]:
    """For each token, a letter for each of its syllables: `s` sandhi, `c` citation or `n` neutral."""
    return _predictor(lexicon).predict(decoding)


class _Predictor:
    """Applies the rules to text that was decoded with one lexicon."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._letters = rule_bits().letters
        self._edge = pause_habit("")
        self._plain = Memo(self._plain_habit)
        self._plain.update(bundled_habits().of_all(dict.fromkeys(lexicon.in_compound, "") | lexicon.facts.pos))
        self._noted = Memo(self._noted_habit)

    def predict(self, decoding: Decoding) -> list[str]:
        tokens, readings = decoding.tokens, decoding.readings
        habits = [self._edge, *map(self._plain.__getitem__, tokens)]
        for index, note in decoding.notes.items():
            habits[index + 1] = self._noted[tokens[index], readings[index], note.pos]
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
        pause = pause_of_mark().get(token)
        if pause or token in GROUP_ENDS:
            return pause_habit(pause or "")
        if pause == "":
            return None
        return self._noted_habit((token, self._lexicon.entries[token].reading, ""))

    def _noted_habit(self, key: tuple[str, str, str]) -> Habit:
        token, reading, pos = key
        return bundled_habits().of(token, pos or self._lexicon.pos[token], len(reading.split()))


# A short text may bring a lexicon of its own, and those must not pile up.
_predictor = lru_cache(maxsize=4)(_Predictor)
