"""Users' lexicons: reading their files, checking their rows, and finding their words in a text."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.lexicon.punctuation import pause_of_mark
from teochew_frontend.lexicon.script import distinct_forms, fold, is_han
from teochew_frontend.lexicon.trie import LENGTH, Trie
from teochew_frontend.memo import Memo
from teochew_frontend.passage import Edit, Note, Passage, Pin
from teochew_frontend.phonology import canonical_reading

REQUIRED_COLUMNS = ("word", "pengim")
OPTIONAL_COLUMNS = ("pos", "scope")
SCOPES = ("everywhere", "alone")
MOST_WORD_CHARACTERS = 64
FORMAT_VERSION = 1
_FORMAT_MARK = "# tcfe lexicon format "
FORMAT_LINE = f"{_FORMAT_MARK}{FORMAT_VERSION}"


class UserWord(NamedTuple):
    """A checked row. With the scope `alone`, a character keeps its readings inside listed words."""

    word: str
    pengim: str
    pos: str = ""
    scope: str = SCOPES[0]


def check_format(path: str | os.PathLike[str], encoding: str | None = None) -> None:
    """Refuse a file whose first line names a later format. A pipe can be read only once, so it is trusted."""
    import re

    from teochew_frontend.files import read_lines

    first_line = next(read_lines(path, encoding), "") if os.path.isfile(path) else ""
    found = re.search(_FORMAT_MARK + "([0-9]{1,9})", first_line, re.IGNORECASE)
    if found and int(found[1]) > FORMAT_VERSION:
        raise FileError(
            f"{os.fspath(path)}:1: the lexicon is in format {found[1]}, and this version reads format "
            f"{FORMAT_VERSION}: upgrade teochew_frontend"
        )


def check_row(cells: Mapping[str, str]) -> UserWord:
    """The row in canonical spelling. A faulty one raises a `TeochewError` that names the cause."""
    word = cells["word"]
    if not word:
        raise FileError("the word is missing")
    if len(word) > MOST_WORD_CHARACTERS:
        raise FileError(f"the word is longer than {MOST_WORD_CHARACTERS} characters")
    syllables = canonical_reading(cells["pengim"])
    if not syllables:
        raise FileError(f"{word} has no reading")
    count = syllables.count(" ") + 1
    if not is_han(word):
        characters = [character for character in word if character not in pause_of_mark()]
        if is_han("".join(characters)):
            raise FileError(f"{word} holds a space or punctuation, where a word would end: give each part its own row")
    elif count != len(word):
        raise FileError(f"{word} has {len(word)} characters but {count} syllables ({syllables})")
    scope = cells.get("scope", "").lower() or SCOPES[0]
    check_option("scope", scope, SCOPES)
    if scope == "alone" and len(word) > 1:
        raise FileError(f"the scope 'alone' is for single characters, not {word}")
    return UserWord(word, syllables, cells.get("pos", "").lower(), scope)


def check_rows(path: str, rows: Iterable[tuple[int, Mapping[str, str]]]) -> Iterator[tuple[int, UserWord | FileError]]:
    """Each numbered row, checked, or what is wrong with it. A row may repeat an earlier one but not contradict it."""
    earlier: dict[tuple[str, str], tuple[int, str]] = {}
    for line, cells in rows:
        try:
            row = check_row(cells)
        except TeochewError as error:
            yield line, FileError(f"{path}:{line}: {error}")
            continue
        first_line, pengim = earlier.setdefault((row.word.lower(), row.scope), (line, row.pengim))
        if pengim == row.pengim:
            yield line, row
        else:
            yield line, FileError(f"{path}:{line}: {row.word} is {row.pengim} here but {pengim} on line {first_line}")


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
        from teochew_frontend.files import read_table

        self._words, self._foreign = _Notes(), _Notes()
        self._characters = {scope: _Notes() for scope in SCOPES}
        for path in paths:
            check_format(path, encoding)
            name = os.path.basename(path)
            for line, row in check_rows(path, read_table(path, REQUIRED_COLUMNS, OPTIONAL_COLUMNS, encoding)):
                if isinstance(row, FileError):
                    raise row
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

    def words_in(self, text: str, folded: str) -> list[Pin]:
        """The user's Han words of two characters or more."""
        return _matches(text, folded, self._word_trie, self._words) if self._words.folded else []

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
