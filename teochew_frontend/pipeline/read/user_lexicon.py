"""A user's lexicons, loaded to find their words in a text."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence

from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.language.punctuation import pause_of_mark
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.memo import Memo
from teochew_frontend.options import LexiconSource
from teochew_frontend.pipeline.passage import HEARD, USER_WORD, USERS_OWN, Note, Passage, Pin, coverage, uncovered
from teochew_frontend.pipeline.read.decoder import Decoding
from teochew_frontend.pipeline.read.trie import Node, best_path
from teochew_frontend.pipeline.read.user_rows import ALONE, EVERYWHERE, SCOPES, UserWord, check_row, read_rows


class _Rows:
    """Notes by word. A word is found in any script, but a row in the text's own spelling comes first."""

    def __init__(self, key: Callable[[str], str]) -> None:
        self._key = key
        self.as_written: dict[str, Note] = {}
        self._by_key: dict[str, Note] = {}
        self._keys_from: dict[str, list[str]] = {}
        self._lone_steps = Memo(self._lone_step)
        self.of_character = Memo(self.find)

    def __bool__(self) -> bool:
        return bool(self._by_key)

    def add(self, word: str, note: Note) -> None:
        key = self._key(word)
        self.as_written[word] = self._by_key[key] = note
        self._keys_from.setdefault(key[0], []).append(key)

    def find(self, word: str) -> Note | None:
        return self.as_written.get(word) or self._by_key.get(self._key(word))

    def matches(self, text: str, keyed: str) -> Iterator[Pin]:
        """The longest words in a text. `keyed` is the text as keys are written."""
        steps = best_path([*map(self._lone_steps.__getitem__, keyed), Node("")], _longest_first)
        start = 0
        while start < len(text):
            end = start + steps[start].length
            if steps[start].word in self._by_key and (note := self.find(text[start:end])):
                yield start, end, note
            start = end

    def _lone_step(self, character: str) -> Node:
        step = Node(character, first=character)
        step.lead_to((*sorted(key + "\t" for key in self._keys_from.get(character, ())),))
        return step


class UserLexicon:
    """The rows of a user's files and dictionaries. A later one outranks an earlier one."""

    def __init__(self, sources: Iterable[LexiconSource], language: Language, encoding: str | None = None) -> None:
        self._language = language
        self._fold = language.part(Script).fold
        self._words, self._foreign = _Rows(self._row_key), _Rows(self._row_key)
        self._characters = {scope: _Rows(self._row_key) for scope in SCOPES}
        for source in sources:
            for place, row in self._rows_of(source, encoding):
                self._table_for(row).add(row.word, Note(row.pengim, USER_WORD, place, row.pos))

    def find(self, word: str) -> Note | None:
        """The user's row for a word."""
        tables = self._words, self._foreign, *self._characters.values()
        return next(filter(None, (rows.find(word) for rows in tables)), None)

    def han_words(self) -> Iterator[tuple[str, Note]]:
        """The rows for words and characters that are all Han."""
        for rows in self._words, *self._characters.values():
            yield from rows.as_written.items()

    def pin_foreign_words(self, passage: Passage) -> Passage:
        """Pin the words with letters, digits or signs, before normalization can rewrite them."""
        if not self._foreign:
            return passage
        text, keyed = passage.text, self._plain(passage.text)
        return passage.edited(
            [
                (start, end, text[start:end], note)
                for start, end, note in self._foreign.matches(text, keyed)
                if not self._goes_on(keyed[end - 1 : end + 2])
                and not self._goes_on(keyed[max(start - 2, 0) : start + 1][::-1])
            ]
        )

    def claim(
        self,
        text: str,
        words: list[Pin],
        characters: dict[int, Note],
        word_edges: Callable[[str, Sequence[Pin]], set[int]],
    ) -> tuple[list[Pin], dict[int, Note]]:
        """The pinned words and the readings of single characters, with the user's rows ranked in among them."""
        own = list(self._words.matches(text, self._fold(text))) if self._words else []
        if own:
            # 长平 is no word in 市长平时, where it would cut a listed word at each end.
            edges = word_edges(text, words)
            own = [pin for pin in own if pin[0] in edges or pin[1] in edges or not _has_edge(edges, *pin[:2])]
        typed = _layered([pin for pin in words if pin[2].reason in USERS_OWN], own, len(text))
        claimed = self._characters_in(text, EVERYWHERE)
        kept = {at: note for at, note in characters.items() if note.reason != HEARD or at not in claimed}
        for start, end, _ in typed:
            for at in range(start, end):
                claimed.pop(at, None)
                if at in kept and kept[at].reason == HEARD:
                    del kept[at]
        return _layered(typed, words, len(text)), claimed | kept

    def lone_characters(self, text: str) -> dict[int, Note]:
        """By offset, the characters that have a row for when they stand alone."""
        return self._characters_in(text, ALONE)

    @staticmethod
    def claim_lone_characters(lone: dict[int, Note], decoding: Decoding, characters: dict[int, Note]) -> None:
        """Give those rows to the tokens of one character, however these came about, unless a person said otherwise."""
        for index, start in enumerate(decoding.edges()[:-1]):
            earlier = characters.get(start) or decoding.notes.get(index)
            is_settled = earlier is not None and earlier.reason in USERS_OWN and earlier.reason != USER_WORD
            if start in lone and len(decoding.tokens[index]) == 1 and not is_settled:
                decoding.notes[index], decoding.readings[index] = lone[start], lone[start].pengim
                characters.pop(start, None)

    def _characters_in(self, text: str, scope: str) -> dict[int, Note]:
        rows = self._characters[scope]
        return {at: note for at, note in enumerate(map(rows.of_character.__getitem__, text)) if note} if rows else {}

    def _rows_of(self, source: LexiconSource, encoding: str | None) -> Iterator[tuple[str, UserWord]]:
        if isinstance(source, str):
            name = os.path.basename(source)
            yield from ((f"{name}:{line}", row) for line, row in read_rows(source, self._language, encoding))
            return
        for cells in source:
            try:
                yield "given", check_row(dict(zip(UserWord._fields, cells, strict=False)), self._language)
            except TeochewError as error:
                raise FileError(f"the lexicon entry {cells[0]!r}: {error}") from None

    def _table_for(self, row: UserWord) -> _Rows:
        if not is_han(row.word):
            return self._foreign
        return self._words if len(row.word) > 1 else self._characters[row.scope]

    def _row_key(self, word: str) -> str:
        """A character with readings of its own shares no row: one for 乾 says nothing of 幹."""
        return word if self._language.part(Lexicon).is_distinct_form(word) else self._plain(word)

    def _plain(self, text: str) -> str:
        """The text whatever its script, letter case, width and kind of space, one character for one."""
        return self._fold(text).translate(_PLAIN_CODES)

    def _goes_on(self, text: str) -> bool:
        """Whether a word or a number goes on past the first character, as 5 does in 5G, 5.5, 5:30 and 5%."""
        if len(text) < 2 or not (text[0].isascii() and text[0].isalnum()) or text[1].isspace() or is_han(text[1]):
            return False
        is_sign = text[1] not in self._language.part(pause_of_mark)
        return text[1].isalnum() or (text[0].isdigit() and (is_sign or (text[1].isascii() and text[2:].isdigit())))


def _longest_first(line: str) -> Node:
    key = line.partition("\t")[0]
    return Node(key, weight=len(key) ** 2)


def _has_edge(edges: set[int], start: int, end: int) -> bool:
    return any(at in edges for at in range(start, end))


def _layered(upper: list[Pin], lower: list[Pin], size: int) -> list[Pin]:
    """The upper pins, and the parts of the lower ones that they leave uncovered."""
    if not upper or not lower:
        return upper or lower
    covered = coverage(upper, size)
    return sorted(upper + [part for pin in lower for part in uncovered(pin, covered)], key=lambda pin: pin[0])


def _plain_code(code: int) -> int:
    plain = unicodedata.normalize("NFKC", chr(code)).lower().replace("\t", " ")
    return ord(plain) if len(plain) == 1 else code


_PLAIN_CODES = Memo(_plain_code)
