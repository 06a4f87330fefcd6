"""The likeliest words for a run of sounds, by each word's frequency and by the word before it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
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
WORD_BEAM = 14
PATH_BEAM = 8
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


SOUND_COLUMNS = "pengim", "word", "cost", "class", "backoff"
PAIR_COLUMNS = "before", "after", "gain"

Groups = dict[str, str]
"""Lines of the table of words, by their next syllable, which is empty for the words that end.

A text meets few of the words that start like its own, so their lines stay whole until it does. Unlike lists of rows,
strings also give the garbage collector nothing to walk.
"""
Homophone = tuple[int, str, str, dict[str, int], dict[str, int], int, str]
"""A word's cost, text and class, the gains after it of words and of classes, its backoff, and its reading."""

_NO_GAINS: dict[str, int] = {}
_NEVER = 1 << 60


class SoundTables:
    """The two generated tables. A word's rows are read when its first syllable is first heard."""

    def __init__(self, language: Language) -> None:
        self._words = language.tables(WORDS_BY_SOUND, *SOUND_COLUMNS)
        self._pairs = language.tables(WORD_PAIRS, *PAIR_COLUMNS)
        self.is_built = bool(self._words)
        self.lines_from = Memo(self._lines_from)
        """By stored syllable, the words that start with it."""
        self.gains = Memo(self._gains)
        """By word or class, how much likelier than usual each word or class is after it."""

    def _lines_from(self, syllable: str) -> Groups:
        lines = [line for table in self._words for line in table.lines(syllable)]
        return _by_syllable("\n".join([*lines, ""]), 1)

    def _gains(self, before: str) -> dict[str, int]:
        rows = (line.split("\t") for table in self._pairs for line in table.lines(f"{before}\t"))
        return {after: int(gain) for _, after, gain in rows}


def _runs_finder(place: int) -> re.Pattern[str]:
    """Finds each run of lines that are alike up to the syllable at a place, and that syllable."""
    return re.compile(rf"(((?:\S+ ){{{place - 1}}}\S+(?:\t| (\S+)\s)).*\n(?:\2.*\n)*)")


_runs = Memo(_runs_finder)


def _by_syllable(lines: str, place: int) -> Groups:
    groups: Groups = {}
    for run, _, syllable in _runs[place].findall(lines):
        groups[syllable] = groups[syllable] + run if syllable in groups else run
    return groups


def _merged(first: Groups, second: Groups) -> Groups:
    if not first or not second:
        return first or second
    return first | second | {syllable: first[syllable] + second[syllable] for syllable in first.keys() & second.keys()}


def _following(groups: Groups, sound: TypedSound, place: int) -> Groups:
    """Of some words, those whose next syllable may be the sound, by the one after it."""
    return _by_syllable("".join([groups[stored] for stored in sound if stored in groups]), place)


def _ended(groups: Groups) -> list[list[str]]:
    """The cells of each word that has no next syllable."""
    return [line.split("\t") for line in groups.get("", "").split("\n")[:-1]]


class _Node:
    """The words that start with some sounds. The trie of these grows as texts bring new sounds."""

    __slots__ = ("children", "longer", "sounds", "words")

    def __init__(self, sounds: tuple[TypedSound, ...], words: list[Homophone], longer: Groups) -> None:
        self.sounds = sounds
        self.words = words
        self.longer = longer
        self.children: dict[TypedSound, _Node] = {}


class Search:
    """A beam search over the words that fit the sounds."""

    def __init__(self, language: Language, hearing: Hearing, own_rows: Iterable[SoundRow] = ()) -> None:
        self._tables = language.part(SoundTables)
        self._hearing = hearing
        self._own_lines: dict[str, str] = {}
        for row in own_rows:
            first = row.pengim.partition(" ")[0]
            self._own_lines[first] = self._own_lines.get(first, "") + "\t".join(map(str, row)) + "\n"
        self._roots = Memo[TypedSound, _Node](lambda sound: self._node((sound,), self._first_groups(sound)))

    def has_character(self, sound: TypedSound) -> bool:
        rows = _ended(self._roots[sound].longer)
        return any(self._hearing.cost((sound,), row[0], row[1]) < FAR_FETCHED for row in rows)

    def homophones(self, sounds: Sequence[TypedSound]) -> list[tuple[int, int, str, str]]:
        """For every word that may have the sounds: its cost, the part of that which they add, its text and reading."""
        groups = self._first_groups(sounds[0])
        for place, sound in enumerate(sounds[1:], 2):
            groups = _following(groups, sound, place)
        rows = ((self._hearing.cost(sounds, row[0], row[1]), row) for row in _ended(groups))
        return sorted((int(row[2]) + added, added, row[1], row[0]) for added, row in rows)

    def best_words(self, sounds: Sequence[TypedSound]) -> list[tuple[str, str]]:
        """The text and the stored reading of each word. Every sound must have a character."""
        size, roots, gains = len(sounds), self._roots, self._tables.gains
        # A path is its cost, its last word and the path before that.
        start: Homophone = (0, PAUSE, PAUSE_CLASS, gains[PAUSE], gains[PAUSE_CLASS], 0, "")
        ending: list[list[Any]] = [[(0, start, None)], *([] for _ in sounds)]
        limits = [_NEVER] * (size + 1)
        for at, sound in enumerate(sounds):
            # For each path in the beam: its cost and gains where the pair of words was seen, and where it was not.
            paths, limit = [], limits[at]
            for path in ending[at]:
                if path[0] <= limit:
                    last = path[1]
                    paths.append((path[0], last[3], path[0] + last[5], last[4], path))
            ending[at] = []
            node, end = roots[sound], at + 1
            while True:
                limit = limits[end]
                for word in node.words:
                    text, word_class, least = word[1], word[2], _NEVER
                    for seen, of_words, unseen, of_classes, path in paths:
                        cost = seen - of_words[text] if text in of_words else unseen - of_classes.get(word_class, 0)
                        if cost < least:
                            least, best = cost, path
                    least += word[0]
                    if least <= limit or end == size:
                        ending[end].append((least, word, best))
                        limit = limits[end] = least + PATH_BEAM if least + PATH_BEAM < limit else limit
                if end == size or node.longer.keys().isdisjoint(following := sounds[end]):
                    break
                node, end = node.children.get(following) or self._child(node, following), end + 1
        return [*_words_of(min(ending[size], key=_cost_at_pause))][::-1]

    def _first_groups(self, sound: TypedSound) -> Groups:
        groups: Groups = {}
        for stored in sound:
            groups = _merged(groups, self._tables.lines_from[stored])
            if stored in self._own_lines:
                groups = _merged(groups, _by_syllable(self._own_lines[stored], 1))
        return groups

    def _child(self, parent: _Node, sound: TypedSound) -> _Node:
        sounds = (*parent.sounds, sound)
        child = parent.children[sound] = self._node(sounds, _following(parent.longer, sound, len(sounds)))
        return child

    def _node(self, sounds: tuple[TypedSound, ...], groups: Groups) -> _Node:
        if "" not in groups:
            return _Node(sounds, [], groups)
        gains, cost_of, limit = self._tables.gains, self._hearing.cost, _NEVER
        found: list[tuple[int, list[str]]] = []
        for rarity, row in sorted([(int(row[2]), row) for row in _ended(groups)]):
            if rarity > limit:
                break
            found.append((rarity + cost_of(sounds, row[0], row[1]), row))
            found.sort()
            limit = found[0][0] + WORD_BEAM
            if len(found) >= MOST_HOMOPHONES:
                limit = min(limit, found[MOST_HOMOPHONES - 1][0])
        words = [
            (cost, word, word_class, gains[word] if backoff else _NO_GAINS, gains[word_class], int(backoff or 0), said)
            for cost, (said, word, _, word_class, backoff) in found[:MOST_HOMOPHONES]
            if cost <= limit
        ]
        return _Node(sounds, words, groups)


def _cost_at_pause(path: Any) -> int:
    cost, (_, _, _, word_gains, class_gains, backoff, _), _ = path
    return int(cost - word_gains.get(PAUSE, class_gains.get(PAUSE_CLASS, 0) - backoff))


def _words_of(path: Any) -> Iterator[tuple[str, str]]:
    """From the last to the first."""
    while path[2]:
        _, word, path = path
        yield word[1], word[6]
