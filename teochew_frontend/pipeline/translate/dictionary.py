"""jieba's words, frequencies and parts of speech, read from its file as a text needs them.

Importing jieba and loading all 349,000 rows takes a second and 200 MiB, and a sentence needs a hundredth of them.
"""

import os
import sys
from _thread import allocate_lock
from bisect import bisect_left
from collections.abc import Mapping
from importlib.util import find_spec
from itertools import pairwise
from math import log

from teochew_frontend.language import Language
from teochew_frontend.language.script import Script

ADDED_WORD_FREQUENCY = 3000
"""That of a common word, so that an added word beats the rare ones that overlap it."""
WORD_COST = log(60_101_967)
"""The logarithm of all of jieba's frequencies together."""
FIRST_SORTED_ROW = "\n一 ".encode()


class JiebaFile:
    """`word frequency tag` rows: a few that hold Latin letters, and then the rest in order of their first character."""

    def __init__(self, language: Language) -> None:
        self._script = language.part(Script)
        package = find_spec("jieba")
        if not package or not package.origin:
            raise ModuleNotFoundError("translation needs jieba: pip install jieba")
        with open(os.path.join(os.path.dirname(package.origin), "dict.txt"), "rb") as file:
            self._body = file.read()
        self._first_sorted = self._body.index(FIRST_SORTED_ROW) + 1
        self._unsorted: dict[str, str] = {}
        for row in self._body[: self._first_sorted].decode().splitlines(keepends=True):
            self._unsorted[row[0]] = self._unsorted.get(row[0], "") + row

    def rows(self, folded_character: str) -> list[tuple[int, str, str]]:
        """The frequency, folded word and tag of each word that starts with a character, rarest first."""
        cells = "".join(map(self._rows_starting_with, self._script.spellings(folded_character))).split()
        words = self._script.fold(" ".join(cells[::3])).split()
        return sorted(zip(map(int, cells[1::3]), words, map(sys.intern, cells[2::3]), strict=True))

    def _rows_starting_with(self, character: str) -> str:
        body, first = self._body, character.encode(errors="surrogatepass")

        def row_at(offset: int) -> bytes:
            start = body.rfind(b"\n", 0, offset) + 1
            return body[start : start + len(first)]

        offsets = range(len(body))
        start = bisect_left(offsets, first, self._first_sorted, key=row_at)
        end = bisect_left(offsets, first + b"\xff", start, key=row_at)
        return self._unsorted.get(character, "") + body[start:end].decode()


class Dictionary:
    """Words in folded characters: jieba's, and some more, each with its part of speech if one is given."""

    def __init__(self, language: Language, added: Mapping[str, str]) -> None:
        self.frequencies: dict[str, int] = {}
        """Each beginning of a word is there too, as zero."""
        self.parts_of_speech: dict[str, str] = {}
        self.followers: dict[str, str] = {}
        """What follows each loaded character inside a loaded word. A set of pairs is slower to look in."""
        self._file = language.part(JiebaFile)
        self._added: dict[str, dict[str, str]] = {}
        for word, pos in added.items():
            self._added.setdefault(word[0], {})[word] = pos
        self._followers_until_loaded: dict[str, str] = {}
        self._loading = allocate_lock()

    def load(self, character: str) -> str:
        """Take in every word that starts with a character, and give its followers."""
        with self._loading:
            if character not in self.followers:
                self._load_words(character)
                self.followers[character] = self._followers_until_loaded.pop(character, "")
            return self.followers[character]

    def cut(self, text: str) -> list[str]:
        """The likeliest words of a loaded text, scored as jieba scores them.

        Its own `cut` would split Min words at every rare character, and its search is slower.
        """
        frequency_of, size = self.frequencies.get, len(text)
        scores = [0.0] * (size + 1)
        ends = [size] * size
        for start in range(size - 1, -1, -1):
            best_end = end = start + 1
            best = log(frequency_of(text[start]) or 1) + scores[end]
            while end < size and (frequency := frequency_of(text[start : (end := end + 1)])) is not None:
                if frequency and (score := log(frequency) + scores[end]) >= best:
                    best, best_end = score, end
            scores[start], ends[start] = best - WORD_COST, best_end
        words = []
        start = 0
        while start < size:
            words.append(text[start : (start := ends[start])])
        return words

    def _load_words(self, character: str) -> None:
        # Folding merges rows, such as 著 and 着, and the commoner one comes later.
        rows = self._file.rows(character)
        frequencies = {word: frequency for frequency, word, _ in rows}
        self.parts_of_speech.update({word: pos for _, word, pos in rows})
        for word, pos in self._added.get(character, {}).items():
            frequencies[word] = max(frequencies.get(word, 0), ADDED_WORD_FREQUENCY)
            if pos:
                self.parts_of_speech[word] = pos
        self.frequencies.update({word[:end]: 0 for word in frequencies for end in range(2, len(word))} | frequencies)
        for first, second in dict.fromkeys(pairwise(" ".join(frequencies))):
            followers = self.followers if first in self.followers else self._followers_until_loaded
            if first != " " != second and second not in (known := followers.get(first, "")):
                followers[first] = known + second
