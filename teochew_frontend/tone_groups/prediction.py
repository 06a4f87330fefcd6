"""The role of each syllable in a decoded text."""

from functools import lru_cache

from teochew_frontend.lexicon.punctuation import pause_of_mark
from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.memo import Memo
from teochew_frontend.reading import Decoding
from teochew_frontend.tone_groups.habits import Habit, bundled_habits
from teochew_frontend.tone_groups.rules import rule_bits

GROUP_ENDS = frozenset("|｜\n\r")
"""Silent, yet they close a tone group as a pause does."""


def predict_roles(decoding: Decoding, lexicon: Lexicon) -> list[str]:
    """For each token, a letter for each of its syllables: `s` sandhi, `c` citation or `n` neutral."""
    return _predictor(lexicon).predict(decoding)


class Predictor:
    """Applies the rules to text that was decoded with one lexicon."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._pos = lexicon.facts.pos
        self._habit_of = bundled_habits().of
        self._letters = rule_bits().letters
        self._pause = _pause_habit(",")
        self._plain = Memo(self._plain_habit)
        self._noted = Memo(self._noted_habit)

    def predict(self, decoding: Decoding) -> list[str]:
        """See `predict_roles`."""
        tokens, readings = decoding.tokens, decoding.readings
        habits = [*map(self._plain.__getitem__, tokens)]
        for index, note in decoding.notes.items():
            habits[index] = self._noted[tokens[index], readings[index], note.pos]
        heard = [*filter(None, habits)]
        roles = self._roles(heard)
        if len(heard) == len(habits):
            return roles
        remaining = iter(roles)
        return [next(remaining) if habit else "" for habit in habits]

    def _roles(self, words: list[Habit]) -> list[str]:
        pause, letters = self._pause, self._letters
        following = [*words[1:], pause, pause]
        chosen = "".join(
            [
                letters[(before.as_before & word.as_word & after.as_after & later.as_later).bit_length()]
                for before, word, after, later in zip([pause, *words], words, following, following[1:], strict=False)
            ]
        )
        # A neutral word is a tail, so the word before it cannot lean.
        return [word.roles[letter] for word, letter in zip(words, chosen.replace("sn", "cn"), strict=True)]

    def _plain_habit(self, token: str) -> Habit | None:
        """The habit of a token that the lexicon alone reads. The rules look past a space or a silent mark."""
        if reading := self._lexicon.listed.get(token):
            return self._habit_of(token, self._pos[token], reading.count(" ") + 1)
        pause = pause_of_mark().get(token)
        if pause:
            return _pause_habit(pause)
        if token in GROUP_ENDS:
            return self._pause
        if pause == "" or token.isspace():
            return None
        return self._noted_habit((token, self._lexicon.entries[token].reading, ""))

    def _noted_habit(self, key: tuple[str, str, str]) -> Habit:
        token, reading, pos = key
        pos = pos or self._pos.get(self._lexicon.entries[token].headword, "")
        return self._habit_of(token, pos, len(reading.split()))


def _pause_habit(pause: str) -> Habit:
    classes = ["pause", pause]
    return Habit(classes, classes, "")


# A short text may bring a lexicon of its own, and those must not pile up.
_predictor = lru_cache(maxsize=4)(Predictor)
