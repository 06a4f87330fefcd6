"""Laying a reading that somebody else gave over ours: a manifest's label, or one that a reviewer accepted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

import regex

from teochew_frontend.corpus.manifests.problems import Problem, RowError
from teochew_frontend.errors import SyllableError
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.language.script import HAN, Script, is_han
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import STORED, Phonology, Role
from teochew_frontend.phonology.schemes import PHONEMES, plain_form
from teochew_frontend.results import Description, Pause, Syllable, Unknown, Word

LABEL = "label"
"""The reason for a syllable that a label has and we do not. Its `detail` is our reading, if there is one."""
GAP = "_"
"""In a label, a syllable that is not labelled."""
MOST_STRANGE_SHARE = 2 / 3

Token = Word | Pause | Unknown

_TOKEN = regex.compile(rf"({HAN}|[[\p{{L}}\p{{M}}]--{HAN}]+\p{{N}}*|\p{{N}}+|{GAP})(\([^()\s]{{1,4}}\))?", regex.V1)


class Notation:
    """Cuts written readings into syllables, and knows which of them a character can have."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._phonology = language.part(Phonology)
        self._initials = frozenset(self._phonology.inventory.initials)
        self._pieces = Memo[str, list[str]](lambda word: [token for token, _ in _TOKEN.findall(word)])
        self._forms = Memo(self._forms_of)
        self._with_digit = Memo(self._in_stored_scheme)

    def split(self, reading: str, style: str = STORED) -> list[str]:
        """The syllables as written, without pauses. Phonemes are joined, and `ziah8(4)` gives the cited tone."""
        tokens = [*chain.from_iterable(map(self._pieces.__getitem__, reading.split()))]
        if self._phonology.has_marks(reading) and self.is_stored(style):
            return [*map(self._with_digit.__getitem__, tokens)]
        if self._initials.isdisjoint(tokens) or not self.is_stored(style):
            return tokens
        unread = iter(tokens)
        return [token + next(unread, "") if token in self._initials else token for token in unread]

    def spoken_tones(self, reading: str, style: str = STORED) -> list[str]:
        """For each syllable of `split`, the tone in brackets after it, if it has one."""
        is_joined = self.is_stored(style)
        return [tone[1:-1] for token, tone in _TOKEN.findall(reading) if not (is_joined and token in self._initials)]

    def is_stored(self, style: str) -> bool:
        """Whether a style spells syllables as the lexicon does."""
        return style in (STORED, PHONEMES, self._phonology.stored_scheme)

    def is_heard(self, character: str, pengim: str) -> bool:
        """Whether some accent cites or speaks a character so. One that we have no reading for may have any."""
        forms = self._forms[character] if len(character) == 1 else ()
        return not forms or any(pengim in each for each in forms)

    def is_strange(self, own: Syllable, pengim: str) -> bool:
        """Whether a syllable cannot be the character's. Only our own reading may have any tone at all."""
        if pengim[:-1] == own.pengim[:-1] or pengim in own.candidates or self.is_heard(own.text, pengim):
            return False
        return not any(
            pengim[:-1] == form[:-1] for each in self._forms[own.text] if own.pengim in each for form in each
        )

    def _in_stored_scheme(self, marked: str) -> str:
        """A faulty syllable stays as it is, for the row's report."""
        with suppress(SyllableError):
            return str(self._phonology.parse_romanized(marked))
        return marked

    def _forms_of(self, character: str) -> list[set[str]]:
        """For each of a character's readings, how it is cited and spoken in every accent."""
        phonology, folded = self._phonology, self._language.part(Script).fold(character)
        accents = [*map(phonology.accent, phonology.accent_names)]
        readings = [phonology.parsed[row.pengim] for row in self._language.part(Lexicon).readings[character]]
        return [
            {str(accent.spoken(accent.convert(reading, folded), role)) for accent in accents for role in Role}
            for reading in readings
        ]


class Place(NamedTuple):
    """Where one syllable of a label goes: the index of a token, and our syllable there or a stand-in for one."""

    token: int
    own: Syllable


def unknown_pieces(span: Unknown) -> Iterator[Unknown]:
    """The parts of unknown text that each need a reading: every Han character, and every run of anything else.

    >>> [piece.text for piece in unknown_pieces(Unknown("𱁬𱁬OK", 0, 4))]
    ['𱁬', '𱁬', 'OK']
    """
    for piece in regex.finditer(rf"(?s){HAN}|(?:(?!{HAN}).)+", span.text):
        yield Unknown(piece[0], span.start + piece.start(), span.start + piece.end())


def places(tokens: Sequence[Token], count: int, may_skip: bool) -> list[Place]:
    """Where each of a label's syllables goes. Unreadable text takes one a character, or the rest if it is not Han."""
    known = sum(len(token.syllables) for token in tokens if isinstance(token, Word))
    pieces = {at: [*unknown_pieces(token)] for at, token in enumerate(tokens) if isinstance(token, Unknown)}
    if may_skip and count == known:
        pieces = {}
    spare = count - known - sum(map(len, pieces.values()))
    foreign = [(at, piece) for at, own in pieces.items() for piece in own if not is_han(piece.text)]
    if foreign and (spare < 0 or (spare and foreign[1:])):
        raise RowError(Problem("label-gap", text=foreign[0][1].text))
    if spare and not foreign:
        raise RowError(Problem("label-length", count=count, expected=count - spare))
    found: list[Place] = []
    for at, token in enumerate(tokens):
        if isinstance(token, Word):
            found += [Place(at, own) for own in token.syllables]
        elif at in pieces:
            spans = [each for piece in pieces[at] for each in [piece] * (1 if is_han(piece.text) else 1 + spare)]
            roles = ["sandhi"] * (len(spans) - 1) + ["citation"]
            found += [Place(at, _stand_in(span, role)) for span, role in zip(spans, roles, strict=True)]
    return found


def _stand_in(span: Unknown, role: str) -> Syllable:
    blank = Description._make([""] * len(Description._fields))
    return Syllable(span.start, span.end, blank._replace(text=span.text, role=role, candidates=(), confidence=0.0))


def changed(own: Syllable, pengim: str, role: str) -> Syllable:
    """A syllable with another reading or role. `Speller.respelled` brings its other notations up to date."""
    description = own.description._replace(role=role)
    if pengim != own.pengim:
        candidates = tuple(dict.fromkeys([pengim, *own.candidates]))
        description = description._replace(
            pengim=pengim, candidates=candidates, confidence=0.0, reason=LABEL, detail=own.pengim
        )
    return own._replace(description=description)


def with_syllables(tokens: Sequence[Token], placed: Iterable[Place]) -> list[Token]:
    """The tokens with these syllables. Unknown text that gets some becomes a word."""
    by_token: dict[int, list[Syllable]] = {}
    for at, syllable in placed:
        by_token.setdefault(at, []).append(syllable)
    result = list(tokens)
    for at, syllables in by_token.items():
        token = tokens[at]
        word = token if isinstance(token, Word) else Word(token.text, token.start, token.end, "", (), ())
        if word.syllables != tuple(syllables):
            result[at] = word._replace(syllables=tuple(syllables))
    return result


class Speller:
    """Reads and writes changed syllables as one `Frontend` would."""

    def __init__(self, frontend: Frontend) -> None:
        self._settings = frontend.settings
        self._phonology = frontend.language.part(Phonology)
        self._renderer = frontend.stages.renderer
        self._accent = self._renderer.voice.accent

    def in_accent(self, character: str, stored: str) -> str:
        """A syllable of the stored accent in this one."""
        return str(self._renderer.voice.syllables[character, stored])

    def cited(self, own: Syllable, spoken: str) -> tuple[str, str]:
        """The citation form and the role behind a spoken syllable. A listed reading and our role are likeliest."""
        heard = self._phonology.parsed[spoken]
        listed = [*map(self._phonology.parsed.__getitem__, own.candidates)]
        # A reading that we lack mostly has the tone of one that we list.
        tones = [each.tone for each in listed] + [heard.tone, *self._phonology.inventory.tones]
        possible = self._phonology.inventory.tones_of(heard.final)
        unlisted = [heard._replace(tone=tone) for tone in tones if tone in possible]
        return next(
            (str(cited), role.value)
            for choices in (listed, unlisted)
            for role in (Role(own.role), Role.CITATION, Role.SANDHI)
            for cited in choices
            if self._accent.spoken(cited, role) == heard
        )

    def role(self, own: Syllable, cited: str, spoken_tone: str) -> str:
        """The role in which a syllable has a spoken tone, or keeps its own if none is given. Ours is likeliest."""
        syllable = self._phonology.parsed[cited]
        tone = plain_form(spoken_tone) or str(syllable.tone)
        roles = (role for role in (Role(own.role), *Role) if str(self._accent.spoken(syllable, role).tone) == tone)
        return str(next(roles, Role(own.role)).plain.value)

    def respelled(self, tokens: Sequence[Token]) -> tuple[list[Token], str]:
        """The tokens with every notation of their syllables made anew, and the reading that they add up to."""
        texts, readings, roles = self.spoken(tokens)
        result: list[Token] = []
        parts: list[str] = []
        for token, reading, letters in zip(tokens, readings, roles, strict=True):
            if isinstance(token, Word):
                notations = self._renderer.word_notations[token.text, reading, letters]
                if (syllables := tuple(map(_notated, token.syllables, notations))) != token.syllables:
                    token = token._replace(syllables=syllables)
                reading = " ".join([each[-1] for each in notations])
            parts.append(reading or (token.text if self._settings.errors == "keep" else ""))
            result.append(token)
        return result, self._renderer.joined(texts, readings, parts)

    def spoken(self, tokens: Sequence[Token]) -> tuple[list[str], list[str], list[str]]:
        """As `Utterance.spoken` gives them."""
        said = [token.syllables if isinstance(token, Word) else () for token in tokens]
        pauses = [token.token if isinstance(token, Pause) else "" for token in tokens]
        texts = [token.text for token in tokens]
        readings = [" ".join([own.pengim for own in word]) or pause for word, pause in zip(said, pauses, strict=True)]
        roles = ["".join([own.role[0] for own in word]) for word in said]
        return texts, readings, self._renderer.across_words(texts, readings, roles)


def _notated(own: Syllable, notations: Sequence[str]) -> Syllable:
    description, (surface, phonemes, ipa, _) = own.description, notations
    if (description.surface, description.phonemes, description.ipa) == (surface, phonemes, ipa):
        return own
    return own._replace(description=description._replace(surface=surface, phonemes=phonemes, ipa=ipa))
