"""Tokens and their ids, for training and for synthesis.

Ids belong to a language. They do not depend on the corpus or the accent, and a release only ever adds new ones.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain, repeat
from types import MappingProxyType
from typing import NamedTuple

from teochew_frontend.errors import SyllableError, check_option
from teochew_frontend.language import DEFAULT_LANGUAGE, Language, load_language
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Accent, Phonology, Role, Syllable
from teochew_frontend.phonology.system import AnyLanguage

PHONEMES, TONELESS = INVENTORIES = ("phonemes", "toneless")
PAD, START, END, BOUNDARY, UNKNOWN = SPECIAL = ("_", "^", "$", "|", "<unk>")


class Symbols:
    """One of a language's symbol sets: `phonemes`, whose finals have tones, or `toneless`."""

    def __init__(self, language: Language, inventory: str = PHONEMES) -> None:
        check_option("inventory", inventory, INVENTORIES)
        self._phonology = language.part(Phonology)
        self._has_tones = inventory == PHONEMES
        # A syllabic nasal without its tone needs a name that is not the initial's.
        self._toneless_finals = language.mapping("source/export/toneless_finals.tsv", "final", "phone")
        rows = language.rows("source/export/symbols.tsv", "inventory", "id", "symbol")
        listed = sorted((int(id_), symbol) for name, id_, symbol in rows if name == inventory)
        sounds = self._phonology.inventory
        finals = (self.of(Syllable("", final, tone))[0] for final in sounds.finals for tone in sounds.tones_of(final))
        # A language that is being started has no table yet.
        self._in_order = [*dict.fromkeys([*(each for _, each in listed), *SPECIAL, *PAUSES, *sounds.initials, *finals])]
        self.ids: Mapping[str, int] = MappingProxyType({symbol: id_ for id_, symbol in enumerate(self._in_order)})
        self._ids_of_token = Memo(self._ids)

    def of(self, syllable: Syllable) -> list[str]:
        """A syllable's initial, if it has one, and its final."""
        initial, final, tone = syllable
        final = f"{final}{tone}" if self._has_tones else self._toneless_finals.get(final, final)
        return [initial, final] if initial else [final]

    def of_role(self, role: Role, cited_tone: int) -> list[str]:
        """The token that follows a syllable in a role, if the language's tone numbers need one to tell its pitch."""
        return [token for token in (f"<{role.value}{cited_tone}>", f"<{role.value}>") if token in self.ids][:1]

    def encode(self, tokens: Iterable[str]) -> list[int]:
        """The ids of tokens, of which a syllable may be one."""
        return [*chain.from_iterable(map(self._ids_of_token.__getitem__, tokens))]

    def padded(self, ids: Sequence[int]) -> list[int]:
        """Ids as Piper and icefall want them: start, pad, each one followed by pad, and end."""
        spaced = [self.ids[PAD]] * (2 * len(ids) + 1)
        spaced[1::2] = ids
        return [self.ids[START], *spaced, self.ids[END]]

    def decode(self, ids: Iterable[int]) -> list[str]:
        """The tokens of ids, without pad, start and end."""
        found = []
        for id_ in ids:
            if not 0 <= id_ < len(self._in_order):
                raise SyllableError(f"no symbol has the id {id_}: ids run from 0 to {len(self._in_order) - 1}")
            found.append(self._in_order[id_])
        return [symbol for symbol in found if symbol not in (PAD, START, END)]

    def _ids(self, token: str) -> list[int]:
        try:
            return [
                *map(self.ids.__getitem__, [token] if token in self.ids else self.of(self._phonology.parsed[token]))
            ]
        except SyllableError as fault:
            raise SyllableError(f"only syllables, phonemes and pauses have ids, as `g2p` gives them: {fault}") from None


class Sound(NamedTuple):
    """A syllable as it is spoken."""

    syllable: Syllable
    """With the tone number that is written."""
    pengim: str
    pitch: str
    is_neutral: bool
    tokens: tuple[str, ...]


class Said(NamedTuple):
    """How a word is said. A pause has a token and no sounds, and a silent mark has neither."""

    reading: str
    """With the tone numbers that are written."""
    sounds: tuple[Sound, ...]
    tokens: tuple[str, ...]
    ids: tuple[int, ...]

    def __hash__(self) -> int:
        return hash(self.reading)  # exports look words up, and a tuple would hash all of its sounds again


class Tokens(NamedTuple):
    """The tokens of a text, and their ids."""

    tokens: list[str]
    ids: list[int]
    words: list[Said]


def edges_of(words: Iterable[Said]) -> list[int]:
    """Word `i` has the tokens from `edges[i]` up to `edges[i + 1]`."""
    return [*accumulate((len(word.ids) for word in words), initial=0)]


class Tokenizer:
    """Gives exports and `prepare` their tokens, in one accent. Each distinct word is worked out once.

    Under sandhi a tone number does not settle the pitch, so a role token may follow the final. Without `role_tokens`,
    the tokens are those of `g2p(..., style="phonemes")`.
    """

    def __init__(self, language: Language, accent: Accent, sandhi: bool, role_tokens: bool = True) -> None:
        self.symbols = language.part(Symbols, PHONEMES)
        self._phonology = language.part(Phonology)
        self._accent = accent
        self._sandhi = sandhi
        self._role_tokens = role_tokens
        self._needs_text = sandhi and self._phonology.variants.need_characters
        self._words = Memo(self._word)
        self._cited_words = Memo[str, Said](lambda reading: self._word(("", reading, "")))
        self._sounds = Memo(self._sound)

    def tokenize(self, texts: Iterable[str], readings: Iterable[str], roles: Iterable[str]) -> Tokens:
        """The tokens of what `Utterance.spoken` gives: each word's text, its cited reading, and its role letters."""
        words = self.words(texts, readings, roles)
        tokens: list[str] = []
        ids: list[int] = []
        for word in words:
            tokens += word.tokens
            ids += word.ids
        return Tokens(tokens, ids, words)

    def words(self, texts: Iterable[str], readings: Iterable[str], roles: Iterable[str]) -> list[Said]:
        """The same, word by word."""
        if not self._sandhi:
            return [*map(self._cited_words.__getitem__, readings)]
        texts = texts if self._needs_text else repeat("")
        return [*map(self._words.__getitem__, zip(texts, readings, roles, strict=False))]

    def _word(self, key: tuple[str, str, str]) -> Said:
        text, reading, letters = key
        if not reading or reading in PAUSES:
            return Said(reading, (), (*reading.split(),), (*self.symbols.encode(reading.split()),))
        cited = [*map(self._phonology.parsed.__getitem__, reading.split())]
        roles: Iterable[Role] = repeat(Role.CITATION)
        if letters:
            roles = self._phonology.word_roles(text, cited, letters)
        sounds = (*map(self._sounds.__getitem__, zip(cited, roles, strict=False)),)
        tokens = (*chain.from_iterable([sound.tokens for sound in sounds]),)
        spoken = " ".join([sound.pengim for sound in sounds])
        return Said(spoken, sounds, tokens, (*map(self.symbols.ids.__getitem__, tokens),))

    def _sound(self, key: tuple[Syllable, Role]) -> Sound:
        cited, role = key
        spoken = self._accent.spoken(cited, role)
        tokens = self.symbols.of(spoken) + (self.symbols.of_role(role, cited.tone) if self._role_tokens else [])
        return Sound(spoken, str(spoken), self._accent.pitch(cited, role), role is Role.NEUTRAL, tuple(tokens))


def symbol_ids(inventory: str = PHONEMES, *, language: AnyLanguage = DEFAULT_LANGUAGE) -> Mapping[str, int]:
    """Each symbol's id, in order from 0: the special symbols, pauses, initials, finals, and then role tokens."""
    return load_language(language).part(Symbols, inventory).ids


def encode(
    reading: str | Iterable[str], *, padded: bool = False, language: AnyLanguage = DEFAULT_LANGUAGE
) -> list[int]:
    """The ids of tokens, or of a reading in the style `phonemes` or `pengim`. Anything that has no id is an error.

    With `padded`, they run as Piper and icefall want them: start, pad, each symbol followed by pad, and end.

    >>> encode("i1 n ang5 ?") == encode("i1 nang5 ?") == encode(["i1", "n", "ang5", "?"])
    True
    >>> decode(encode("diê5 ziu1", padded=True))
    'd iê5 z iu1'
    """
    symbols = load_language(language).part(Symbols, PHONEMES)
    ids = symbols.encode(reading.split() if isinstance(reading, str) else reading)
    return symbols.padded(ids) if padded else ids


def decode(ids: Iterable[int], *, language: AnyLanguage = DEFAULT_LANGUAGE) -> str:
    """The tokens that ids stand for, without pad, start and end. An array or a tensor will do."""
    return " ".join(load_language(language).part(Symbols, PHONEMES).decode(ids))
