"""The likeliest words for a run of sounds, by each word's frequency and by the word before it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from teochew_frontend.language import Language
from teochew_frontend.memo import Memo
from teochew_frontend.writing.hearing import FAR_FETCHED, Hearing, TypedSound

WORDS_BY_SOUND = "generated/words_by_sound.tsv"
WORD_PAIRS = "generated/word_pairs.tsv"
PAUSE = "<edge>"
"""In the table of pairs, the word at either end of a phrase."""
CLASS_SIGN = "/"
"""It starts the name of a class."""
PAUSE_CLASS = CLASS_SIGN + PAUSE

# In decibels: a word, or a path, that is this much less likely than the best one is given up.
WORD_BEAM = 20
PATH_BEAM = 12
MOST_HOMOPHONES = 5


class SoundRow(NamedTuple):
    """A word with one of its readings. Its numbers are in decibels."""

    pengim: str
    word: str
    cost: int
    """How rare it is."""
    word_class: str
    """Its part of speech or, if it is frequent, itself."""
    backoff: int | str = ""
    """How surprising it is if the next word is none that it has been seen with. It is empty if there are none."""


class SoundTables:
    """The two generated tables. A word's rows are read when its first syllable is first heard."""

    def __init__(self, language: Language) -> None:
        self._words, self._pairs = language.tables(WORDS_BY_SOUND), language.tables(WORD_PAIRS)
        self.is_built = bool(self._words)
        self.rows_from = Memo(self._rows_from)
        """By stored syllable, the rows that start with it, by their second syllable, which is empty if they end."""
        self.gains = Memo(self._gains)
        """By word or class, how much likelier than usual each word or class is after it."""

    def _rows_from(self, syllable: str) -> dict[str, list[Cells]]:
        columns = "pengim", "word", "cost", "class", "backoff"
        found = (zip(*table.columns(*columns, starting_with=syllable), strict=True) for table in self._words)
        return by_syllable(chain.from_iterable(found), 1)

    def _gains(self, before: str) -> dict[str, int]:
        gains: dict[str, int] = {}
        for table in self._pairs:
            afters, numbers = table.columns("after", "gain", starting_with=f"{before}\t")
            gains.update(zip(afters, map(int, numbers), strict=True))
        return gains


Cells = tuple[str, ...]
"""A `SoundRow` as its table has it."""
Homophone = tuple[int, str, str, dict[str, int], dict[str, int], int, str]
"""A word's cost, text and class, the gains after it of words and of classes, its backoff, and its reading."""


def by_syllable(rows: Iterable[Cells], place: int) -> dict[str, list[Cells]]:
    """Rows by their syllable at a place. Those that end before it are under the empty string."""
    grouped: dict[str, list[Cells]] = {}
    for row in rows:
        grouped.setdefault(f"{row[0]} ".split(" ", place + 1)[place], []).append(row)
    return grouped


class _Node:
    """The words that start with some sounds. The trie of these grows as texts bring new sounds."""

    __slots__ = ("children", "longer", "sounds", "words")

    def __init__(self, sounds: tuple[TypedSound, ...], words: list[Homophone], longer: dict[str, list[Cells]]) -> None:
        self.sounds = sounds
        self.words = words
        self.longer = longer
        self.children: dict[TypedSound, _Node] = {}


class Search:
    """A beam search over the words that fit the sounds."""

    def __init__(self, language: Language, hearing: Hearing, own_rows: Iterable[SoundRow] = ()) -> None:
        self._tables = language.part(SoundTables)
        self._hearing = hearing
        self._own_rows = by_syllable((tuple(map(str, row)) for row in own_rows), 0)
        self._groups_from = Memo(self._groups)
        self._roots = Memo(self._root)

    def has_character(self, sound: TypedSound) -> bool:
        rows = (row for stored in sound for groups in self._groups_from[stored] for row in groups.get("", ()))
        return any(self._cost_of_sounds(row, [sound]) < FAR_FETCHED for row in rows)

    def homophones(self, sounds: Sequence[TypedSound]) -> list[tuple[int, int, str, str]]:
        """For every word that may have the sounds: its cost, the part of that which they add, its text and reading."""
        groups = self._first_groups(sounds[0])
        for place, sound in enumerate(sounds[1:], 2):
            groups = by_syllable((row for stored in sound for row in groups.get(stored, ())), place)
        rows = ((self._cost_of_sounds(row, sounds), row) for row in groups.get("", ()))
        return sorted((int(row[2]) + added, added, row[1], row[0]) for added, row in rows)

    def best_words(self, sounds: Sequence[TypedSound]) -> list[tuple[str, str]]:
        """The text and the stored reading of each word. Every sound must have a character."""
        size, roots, gains = len(sounds), self._roots, self._tables.gains
        # A path is its cost, its last word and the path before that.
        start: Homophone = (0, PAUSE, PAUSE_CLASS, gains[PAUSE], gains[PAUSE_CLASS], 0, "")
        ending: list[list[Any]] = [[(0, start, None)], *([] for _ in sounds)]
        for at, sound in enumerate(sounds):
            paths, ending[at] = ending[at], []
            if len(paths) > 1:
                limit = min(paths, key=_cost)[0] + PATH_BEAM
                paths = [path for path in paths if path[0] <= limit]
            node, end = roots[sound], at + 1
            while True:
                for word in node.words:
                    text, word_class, least = word[1], word[2], 1 << 60
                    for path in paths:
                        last = path[1]
                        gain = last[3].get(text)
                        cost = path[0] - (last[4].get(word_class, 0) - last[5] if gain is None else gain)
                        if cost < least:
                            least, best = cost, path
                    ending[end].append((least + word[0], word, best))
                if end == size or node.longer.keys().isdisjoint(following := sounds[end]):
                    break
                node, end = node.children.get(following) or self._child(node, following), end + 1
        return [*_words_of(min(ending[size], key=_cost_at_pause))][::-1]

    def _groups(self, stored: str) -> tuple[dict[str, list[Cells]], ...]:
        return self._tables.rows_from[stored], by_syllable(self._own_rows.get(stored, ()), 1)

    def _first_groups(self, sound: TypedSound) -> dict[str, list[Cells]]:
        groups: dict[str, list[Cells]] = {}
        for stored in sound:
            for each in self._groups_from[stored]:
                for second, rows in each.items():
                    groups[second] = groups[second] + rows if second in groups else rows
        return groups

    def _root(self, sound: TypedSound) -> _Node:
        return self._node((sound,), self._first_groups(sound))

    def _child(self, parent: _Node, sound: TypedSound) -> _Node:
        sounds, rows = (*parent.sounds, sound), (row for stored in sound for row in parent.longer.get(stored, ()))
        child = parent.children[sound] = self._node(sounds, by_syllable(rows, len(sounds)))
        return child

    def _node(self, sounds: tuple[TypedSound, ...], groups: dict[str, list[Cells]]) -> _Node:
        gains, limit = self._tables.gains, 1 << 60
        found: list[tuple[int, Cells]] = []
        for row in sorted(groups.pop("", ()), key=lambda row: int(row[2])):
            if int(row[2]) > limit:
                break
            found.append((cost := int(row[2]) + self._cost_of_sounds(row, sounds), row))
            limit = min(limit, cost + WORD_BEAM)
        words = [
            (cost, word, word_class, gains[word] if backoff else {}, gains[word_class], int(backoff or 0), reading)
            for cost, (reading, word, _, word_class, backoff) in sorted(found)[:MOST_HOMOPHONES]
            if cost <= limit
        ]
        return _Node(sounds, words, groups)

    def _cost_of_sounds(self, row: Cells, sounds: Sequence[TypedSound]) -> int:
        inside = [True] * (len(sounds) - 1) + [False]
        return sum(map(self._hearing.cost, sounds, row[0].split(), row[1], inside))


_cost = itemgetter(0)


def _cost_at_pause(path: Any) -> int:
    cost, (_, _, _, word_gains, class_gains, backoff, _), _ = path
    return int(cost - word_gains.get(PAUSE, class_gains.get(PAUSE_CLASS, 0) - backoff))


def _words_of(path: Any) -> Iterator[tuple[str, str]]:
    """From the last to the first."""
    while path[2]:
        _, word, path = path
        yield word[1], word[6]
