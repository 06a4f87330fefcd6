"""What all exporters share: the checks that trainers leave out, and the usual spellings of a clip."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain
from typing import ClassVar

from teochew_frontend.corpus.export.folder import Folder
from teochew_frontend.corpus.export.items import Item
from teochew_frontend.corpus.manifest import Manifest
from teochew_frontend.corpus.wording import MOST_NAMED
from teochew_frontend.errors import FileError
from teochew_frontend.language import load_language
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Syllable, parse_syllable
from teochew_frontend.symbols import Symbols, symbol_ids

Speller = Callable[[str], list[str]]
"""The symbols of a syllable in Peng'im, or of a pause token."""


def _speller(symbols_of: Callable[[Syllable], list[str]]) -> Speller:
    return Memo[str, list[str]](
        lambda token: [token] if token in PAUSES else symbols_of(parse_syllable(token))
    ).__getitem__


phonemes = _speller(load_language().part(Symbols, "phonemes").of)
toneless = _speller(load_language().part(Symbols, "toneless").of)


class Exporter:
    """Writes one trainer's files. `add` refuses a row, with a `FileError`, before it writes any of it."""

    usual_max_length: ClassVar[int] = 0
    """The trainer's own limit on the characters of a row's phones, past which it drops the row. 0 is no limit."""
    takes_segments: ClassVar[bool] = False
    """Whether a clip may be a part of its audio file."""

    def __init__(
        self, folder: Folder, manifest: Manifest, vocabulary: Collection[str] | None, max_length: int | None
    ) -> None:
        self.folder = folder
        self.manifest = manifest
        self.missing_audio = 0
        self.missing_examples: list[str] = []
        self._vocabulary = None if vocabulary is None else frozenset(vocabulary)
        self._max_length = self.usual_max_length if max_length is None else max_length
        self._symbols = frozenset(self.symbols())
        # A database with no name lives in a temporary file, so millions of names take no memory.
        self._names = sqlite3.connect("")
        self._names.execute("CREATE TABLE names (name BLOB PRIMARY KEY, line, payload, audio BLOB) WITHOUT ROWID")
        self._names.execute("CREATE UNIQUE INDEX audio ON names (audio) WHERE audio IS NOT NULL")

    def symbols(self) -> Iterable[str]:
        """Every token that the trainer is told of."""
        return symbol_ids()

    def add(self, item: Item) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Write the files that follow the last row."""

    def close(self) -> None:
        self._names.close()

    def check(self, tokens: Collection[str], written: str = "") -> None:
        """Refuse tokens that the trainer would lose, or a row that it would drop for its length as written."""
        for known, whose in (self._symbols, "the symbol set"), (self._vocabulary, "the vocabulary file"):
            if known is not None and not known.issuperset(tokens):
                lacking = dict.fromkeys(token for token in tokens if token not in known)
                raise FileError(f"{whose} lacks {' '.join(lacking)}")
        if self._max_length and (length := len(written or " ".join(tokens))) > self._max_length:
            raise FileError(f"the phones take {length} characters, but the --max-length is {self._max_length}")

    def claim(self, name: str, item: Item, payload: str = "", audio: str | None = None) -> None:
        """Refuse a name that an earlier row has, or an audio file if one is given. This is a row's last check."""
        key, audio_key = name.encode(), audio and audio.encode(errors="surrogatepass")
        try:
            self._names.execute("INSERT INTO names VALUES (?, ?, ?, ?)", (key, item.row.line, payload, audio_key))
        except sqlite3.IntegrityError:
            query = "SELECT line, name FROM names WHERE name = ? OR audio = ?"
            line, taken = self._names.execute(query, (key, audio_key)).fetchone()
            shared = f"the name {name!r}" if taken == key else f"the audio {audio!r}"
            raise FileError(f"line {line} has {shared} too") from None

    def claimed(self) -> Iterator[tuple[str, str]]:
        """Each name and its payload, in byte order."""
        rows = self._names.execute("SELECT name, payload FROM names ORDER BY name")
        return ((name.decode(), payload) for name, payload in rows)

    def audio_file(self, item: Item) -> str:
        """The audio's absolute path if it is found, or else its path as written."""
        path = self.manifest.audio_path(item.row)
        if path is None:
            self.count_missing(item)
        return field(path or item.audio)

    def count_missing(self, item: Item) -> None:
        """Note a row whose audio was not found."""
        self.missing_audio += 1
        if len(self.missing_examples) <= MOST_NAMED:
            self.missing_examples.append(f"line {item.row.line} ({item.audio})")


def spelled(tokens: Iterable[str], speller: Speller) -> list[str]:
    """The symbols of syllables and pause tokens, in a row."""
    return [*chain.from_iterable(map(speller, tokens))]


def field(name: str) -> str:
    """A name or a path for a list that has no quoting. Changing it would lose the audio, so a bad one is refused."""
    if not name or "|" in name or not name.replace("\u3000", " ").isprintable():
        raise FileError(f"the name {name!r} is empty, or holds a character that a list cannot")
    return name


def one_field(text: str) -> str:
    """A transcript on one line and without the separators of lists, which are not heard."""
    return " ".join(text.replace("|", " ").split())
