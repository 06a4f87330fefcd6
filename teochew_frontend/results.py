"""What `analyze` and `prepare` return. Every `start` and `end` is an offset into the caller's own string."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, Protocol


class Description(NamedTuple):
    """All of a syllable but its place. Every occurrence of a word shares these, which keeps `analyze` fast."""

    text: str
    pengim: str
    surface: str
    phonemes: str
    ipa: str
    role: str
    candidates: tuple[str, ...]
    confidence: float
    reason: str
    detail: str


class Syllable(NamedTuple):
    """One syllable, in the accent that was asked for."""

    start: int
    end: int
    description: Description

    @property
    def text(self) -> str:
        """The character that is read, after rewriting: 十 for the first syllable of "12"."""
        return self.description.text

    @property
    def pengim(self) -> str:
        """Peng'im with the citation tone."""
        return self.description.pengim

    @property
    def surface(self) -> str:
        """Peng'im with the tone as spoken."""
        return self.description.surface

    @property
    def phonemes(self) -> str:
        """With the citation tone, unless `sandhi` is on."""
        return self.description.phonemes

    @property
    def ipa(self) -> str:
        """With the citation tone, unless `sandhi` is on."""
        return self.description.ipa

    @property
    def role(self) -> str:
        """Its place in its tone group: `sandhi`, `citation` or `neutral`."""
        return self.description.role

    @property
    def candidates(self) -> tuple[str, ...]:
        """The character's readings, this one first."""
        return self.description.candidates

    @property
    def confidence(self) -> float:
        """The estimated chance that `pengim` is right."""
        return self.description.confidence

    @property
    def reason(self) -> str:
        """`inline`, `user word`, `word`, `rule`, `model`, `default`, `guess` or `heard`."""
        return self.description.reason

    @property
    def detail(self) -> str:
        """Which row or rule decided."""
        return self.description.detail

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return {"start": self.start, "end": self.end, **self.description._asdict(), "candidates": list(self.candidates)}


class Word(NamedTuple):
    """A word group, or a character that stands alone."""

    text: str
    start: int
    end: int
    pos: str
    syllables: tuple[Syllable, ...]
    alternatives: tuple[str, ...]
    """Teochew words that might replace this Mandarin one."""


class Pause(NamedTuple):
    """A punctuation mark that is heard, and its pause token."""

    text: str
    start: int
    end: int
    token: str


class Unknown(NamedTuple):
    """Text that has no reading."""

    text: str
    start: int
    end: int


class Reading(NamedTuple):
    """One way to read a word or a character, in the lexicon's accent."""

    text: str
    pengim: str
    register: str
    """For a character: `literary`, `vernacular`, `borrowed`, or `general` where no such split is attested."""
    examples: tuple[str, ...]
    source: str


class Correction(NamedTuple):
    """`text[start:end]` is read `pengim`, in citation tones. Offsets are those that `analyze` gives.

    With `start == end` and the reading `|`, it ends a tone group there.
    """

    start: int
    end: int
    pengim: str
    accent: str = ""
    """The accent that `pengim` is in. The lexicon's own, or none, follows the accent that is asked for."""
    reason: str = "inline"
    """Or `heard`, which ranks below all that a person decided."""


class Source(Protocol):
    """Where an utterance gets its parts."""

    def reading(self) -> str: ...

    def spoken(self, roles: bool) -> tuple[list[str], list[str], list[str]]: ...

    def uncertain(self, below: float) -> list[Description]: ...

    def syllables(self) -> list[Syllable]: ...

    def tokens(self, syllables: list[Syllable], unknown: list[Unknown]) -> list[Word | Pause | Unknown]: ...


class Utterance:
    """A text and its reading. Its syllables and words are built when they are first asked for."""

    def __init__(self, text: str, normalized: str, unknown: list[Unknown], source: Source) -> None:
        self.text = text
        self.normalized = normalized
        """The text as it is read: numbers spelled out, markup gone, and Mandarin words mapped if that was asked for."""
        self.unknown = unknown
        self._source = source

    @cached_property
    def reading(self) -> str:
        """What `g2p` gives with the same options."""
        return self._source.reading()

    @cached_property
    def syllables(self) -> list[Syllable]:
        return self._source.syllables()

    @cached_property
    def tokens(self) -> list[Word | Pause | Unknown]:
        """Words, pauses and unknown text, in order."""
        return self._source.tokens(self.syllables, self.unknown)

    @cached_property
    def words(self) -> list[Word]:
        return [token for token in self.tokens if isinstance(token, Word)]

    def spoken(self, roles: bool = True) -> tuple[list[str], list[str], list[str]]:
        """For each token, with no object built: its text, its cited reading or pause, and its roles' first letters."""
        return self._source.spoken(roles)

    def uncertain(self, below: float) -> list[Description]:
        """The polyphones with a confidence under a limit. This is faster than `syllables`, as it predicts no roles."""
        return self._source.uncertain(below)

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in ("text", "normalized", "reading", "unknown", "syllables", "tokens")
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Utterance) and self.__getstate__() == other.__getstate__()

    def __repr__(self) -> str:
        return f"<Utterance {self.text!r}: {self.reading}>"

    @property
    def groups(self) -> list[list[Syllable]]:
        """The tone groups: syllables in sandhi, at most one in its citation tone, then a neutral tail."""
        groups: list[list[Syllable]] = [[]]
        for token in self.tokens:
            if not isinstance(token, Word):
                groups.append([])
                continue
            for syllable in token.syllables:
                if groups[-1] and groups[-1][-1].role != "sandhi" and syllable.role != "neutral":
                    groups.append([])
                groups[-1].append(syllable)
        return [group for group in groups if group]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON. Words and groups refer to syllables by their index."""
        return {name: value if isinstance(value, str) else list(value) for name, value in self.fields().items()}

    def fields(self) -> dict[str, str | Iterator[Any]]:
        """`to_dict` with an iterator for each list, so that a long text can be written piece by piece."""
        word_indexes, group_indexes = iter(range(len(self.syllables))), iter(range(len(self.syllables)))
        return {
            "text": self.text,
            "normalized": self.normalized,
            "reading": self.reading,
            "syllables": map(Syllable.to_dict, self.syllables),
            "words": (
                {
                    **word._asdict(),
                    "syllables": [next(word_indexes) for _ in word.syllables],
                    "alternatives": list(word.alternatives),
                }
                for word in self.words
            ),
            "groups": ([next(group_indexes) for _ in group] for group in self.groups),
            "pauses": (token._asdict() for token in self.tokens if isinstance(token, Pause)),
            "unknown": (unknown._asdict() for unknown in self.unknown),
        }


class Span(NamedTuple):
    """A stretch of the caller's text."""

    text: str
    start: int
    end: int


class SpokenWord(NamedTuple):
    """A word of a `Sentence`, whose tokens are `sentence.tokens[token_start:token_end]`."""

    text: str
    start: int
    end: int
    token_start: int
    token_end: int


class Break(NamedTuple):
    """A pause of a set length, which follows the first `token` tokens of a `Sentence`."""

    token: int
    seconds: float


class Sentence:
    """What a voice says in one go. Its words are built when they are first asked for."""

    def __init__(
        self,
        span: Span,
        reading: str,
        tokens: list[str],
        ids: list[int],
        spoken: tuple[list[str], list[str], list[str]],
        words: Callable[[], list[SpokenWord]],
    ) -> None:
        self.text, self.start, self.end = span
        self.reading = reading
        self.tokens = tokens
        self.ids = ids
        self.skipped: list[Span] = []
        """What was left silent."""
        self.guessed: list[Span] = []
        """The foreign words, whose sounds were approximated."""
        self.breaks: list[Break] = []
        self._spoken = spoken
        self._words = words

    @cached_property
    def words(self) -> list[SpokenWord]:
        return self._words()

    def spoken(self) -> tuple[list[str], list[str], list[str]]:
        """As `Utterance.spoken`. The roles are empty without sandhi."""
        return self._spoken

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        plain = {name: getattr(self, name) for name in ("text", "start", "end", "reading", "tokens", "ids")}
        lists = ("words", "skipped", "guessed", "breaks")
        return plain | {name: [each._asdict() for each in getattr(self, name)] for name in lists}

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"words": self.words, "_words": None}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentence) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        return f"<Sentence {self.text!r}: {self.reading}>"
