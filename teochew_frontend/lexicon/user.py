"""A user's lexicon, loaded to find its words in a text."""

import os
from collections.abc import Iterable, Mapping
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.lexicon.script import distinct_forms, fold, is_han
from teochew_frontend.lexicon.trie import LENGTH, Trie
from teochew_frontend.lexicon.user_rows import SCOPES, UserWord, read_rows
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Edit, Note, Passage, Pin


class _Notes:
    """Notes by word. A word is found in any script, but a row in the text's own spelling comes first."""

    def __init__(self) -> None:
        self._as_written: dict[str, Note] = {}
        self.folded: dict[str, Note] = {}
        self.of_character = Memo(self.find)

    def add(self, word: str, note: Note) -> None:
        self._as_written[word] = self.folded[_row_key(word)] = note

    def find(self, word: str) -> Note | None:
        return self._as_written.get(word) or self.folded.get(_row_key(word))


class UserLexicon:
    """The rows of a user's files. A later file outranks an earlier one."""

    def __init__(self, paths: Iterable[str], encoding: str | None = None) -> None:
        self._words, self._foreign = _Notes(), _Notes()
        self._characters = {scope: _Notes() for scope in SCOPES}
        for path in paths:
            name = os.path.basename(path)
            for line, row in read_rows(path, encoding):
                self._notes_for(row).add(row.word, Note(row.pengim, "user word", f"{name}:{line}", row.pos))
        self._word_trie = _longest_first(self._words.folded)
        self._foreign_trie = _longest_first(self._foreign.folded)

    def _notes_for(self, row: UserWord) -> _Notes:
        if not is_han(row.word):
            return self._foreign
        return self._words if len(row.word) > 1 else self._characters[row.scope]

    def find(self, word: str) -> Note | None:
        """The user's row for a word."""
        tables = self._words, self._foreign, *self._characters.values()
        return next(filter(None, (notes.find(word) for notes in tables)), None)

    def pin_foreign_words(self, passage: Passage) -> Passage:
        """Pin the words with letters, digits or signs, before normalization can rewrite them."""
        if not self._foreign.folded:
            return passage
        text = passage.text
        edits: list[Edit] = [
            (start, end, text[start:end], note)
            for start, end, note in _matches(text, _key(text), self._foreign_trie, self._foreign)
            if not _inside_latin_run(text, start) and not _inside_latin_run(text, end)
        ]
        return passage.edited(edits)

    def words_in(self, text: str) -> list[Pin]:
        """The user's Han words of two characters or more."""
        return _matches(text, fold(text), self._word_trie, self._words) if self._words.folded else []

    def characters_in(self, text: str, scope: str) -> dict[int, Note]:
        """By offset, the characters that have a row with this scope."""
        notes = self._characters[scope]
        if not notes.folded:
            return {}
        return {at: note for at, note in enumerate(map(notes.of_character.__getitem__, text)) if note}


def _longest_first(words: Mapping[str, Note]) -> Trie:
    return Trie(((word, len(word) ** 2, None) for word in words), dict.fromkeys("".join(words)), {})


def _matches(text: str, folded: str, trie: Trie, notes: _Notes) -> list[Pin]:
    steps = trie.best_path(folded)
    found: list[Pin] = []
    start = 0
    while start < len(text):
        end = start + steps[start][LENGTH]
        if folded[start:end] in notes.folded and (note := notes.find(text[start:end])):
            found.append((start, end, note))
        start = end
    return found


def _row_key(word: str) -> str:
    """A character with readings of its own shares no row: one for 乾 says nothing of 幹."""
    key = _key(word)
    return word if key != word and word in _distinct_forms() else key


@cache
def _distinct_forms() -> set[str]:
    return distinct_forms(bundled.columns("characters.tsv", "character")[0])


def _key(text: str) -> str:
    """The text whatever its script, letter case and width, one character for one."""
    return fold(text).translate(_PLAIN_CODES)


def _plain_code(code: int) -> int:
    import unicodedata

    plain = unicodedata.normalize("NFKC", chr(code)).lower()
    return ord(plain) if len(plain) == 1 else code


_PLAIN_CODES = Memo(_plain_code)


def _inside_latin_run(text: str, offset: int) -> bool:
    pair = _key(text[offset - 1 : offset + 1]) if offset else ""
    return len(pair) == 2 and pair.isascii() and pair.isalnum()
