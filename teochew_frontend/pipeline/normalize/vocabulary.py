"""The words that normalization writes, and how numerals are put together from them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from teochew_frontend.errors import FileError
from teochew_frontend.language import Language
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Edit, Note

TABLES = "source/normalization/"

TEN, HUNDRED, THOUSAND, MYRIAD, HUNDRED_MILLION = PLACES = "10", "100", "1000", "10000", "100000000"
MOST_DIGITS = 16
"""Thousands of 万亿. Longer numbers are read digit by digit."""

# The shape of numerals in characters: d a digit, c a digit that only counts (两), 0 a zero, t ten, p hundred or
# thousand, m 万 or 亿. Idioms (一五一十, 万一) fit none of the patterns.
_PLACE_SHAPES = dict(zip(PLACES, "tppmm", strict=True))
_CARDINAL = r"(?=.{2})(?:t|[dc][tpm])(?:[pm]|0?[dc][tpm]|0?t)*(?:0?d)?"
_DIGIT_STRING = "[d0]{3,}|0d"
_DECIMAL_PLACES = r"[d0]+m*"


class Term(NamedTuple):
    """A word in both scripts. Without `pengim` its reading is left to the lexicon."""

    simplified: str
    traditional: str
    pengim: str = ""
    pos: str = ""
    by_character: bool = False
    """Whether each character stands for one written character, as in a string of digits."""


Speech = list[Term]


class Rewrite:
    """The edits that say a stretch of text, in both scripts, with offsets from its start."""

    __slots__ = ("simplified", "traditional")

    def __init__(self) -> None:
        self.simplified: list[Edit] = []
        self.traditional: list[Edit] = []

    def add(self, start: int, end: int, speech: Speech, detail: str) -> None:
        """The words stand together for the text, unless they spell it character by character."""
        if not speech:
            self.simplified.append((start, end, "", None))
            self.traditional.append((start, end, "", None))
            return
        is_spelled = speech[0].by_character and all(term.by_character for term in speech)
        is_spelled = is_spelled and sum(len(term.simplified) for term in speech) == end - start
        for simplified, traditional, pengim, pos, _ in speech:
            stop = start + len(simplified) if is_spelled else end
            note = Note(pengim, detail=detail, pos=pos, whole=not is_spelled)
            self.simplified.append((start, stop, simplified, note))
            self.traditional.append((start, stop, traditional, note))
            start = stop


class Vocabulary:
    """A language's numerals, connecting words, signs and letters. Calling it gives connecting words by their keys."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._words = {key: Term(*term) for key, *term in self._terms("words.tsv", "key")}
        self._numerals = Memo(self._unlisted_numeral)
        self.values: dict[str, str] = {}
        """The value of each character that numbers are written with."""
        for value, uses, simplified, traditional, pengim in self._terms("numerals.tsv", "value", "uses"):
            for use in uses.split():
                self._numerals[value, use] = simplified, traditional, pengim
            if uses != "spoken":
                self.values[simplified] = self.values[traditional] = value
        self._varying = {value for value, use in self._numerals if use == "counter"}
        self._compiled = Memo[str, re.Pattern[str]](lambda kind: re.compile(self.patterns.get(kind, "(?!)")))

    def __call__(self, *keys: str) -> Speech:
        """The connecting words that have these keys."""
        return [self._words[key] for key in keys]

    def _terms(self, table: str, *keys: str) -> Iterator[tuple[str, ...]]:
        return self._language.rows(TABLES + table, *keys, "simplified", "traditional", "pengim")

    @cached_property
    def signs(self) -> dict[str, dict[str, Term]]:
        """The words for signs, by kind: unit, temperature, currency, proportion, operator or address."""
        signs: dict[str, dict[str, Term]] = {}
        for kind, sign, *term in self._language.rows(TABLES + "signs.tsv", "kind", "sign", "simplified", "traditional"):
            signs.setdefault(kind, {})[sign] = Term(*term)
        return signs

    @cached_property
    def letters(self) -> dict[str, str]:
        """The reading of each capital."""
        return self._language.mapping(TABLES + "letters.tsv", "letter", "pengim")

    @cached_property
    def abbreviations(self) -> dict[str, tuple[str, str]]:
        """For listed capitals, whether they are said as a `word` or as `letters`, or are `english`; and the reading."""
        table = self._language.rows(TABLES + "abbreviations.tsv", "abbreviation", "said_as", "pengim")
        return {name: (said_as, pengim) for name, said_as, pengim in table}

    @cached_property
    def patterns(self) -> dict[str, str]:
        """For each kind of `codes.tsv`, a regular expression of its rows."""
        rows: dict[str, list[str]] = {}
        for kind, pattern in self._language.rows(TABLES + "codes.tsv", "kind", "pattern"):
            rows.setdefault(kind, []).append(pattern)
        return {kind: "|".join(patterns) for kind, patterns in rows.items()}

    def is_listed(self, kind: str, number: str) -> bool:
        """Whether `codes.tsv` has the number under this kind."""
        return self._compiled[kind].fullmatch(number) is not None

    def digits(self, number: str, spoken: bool = False) -> Speech:
        """Digit by digit; `spoken` says 幺 and 空."""
        use = "spoken" if spoken else "digit"
        return [self._joined([(digit, use) for digit in number], by_character=True)]

    def cardinal(self, number: str, counting: bool = False) -> Speech:
        """A whole number or a decimal, with or without thousands separators. `counting` is for 一个 and 两个."""
        whole, _, fraction = number.replace(",", "").partition(".")
        whole = whole.lstrip("0") or "0"
        if len(whole) == 1:
            uses = [(whole, "counter" if counting and not fraction else "plain")]
        elif len(whole) > MOST_DIGITS:
            uses = [(digit, "digit") for digit in whole]
        else:
            values = _by_place(whole)
            uses = _uses(values[1:] if values[0] == "1" and values[1] == TEN else values)
        if fraction:
            uses += [(".", "plain"), *[(digit, "decimal") for digit in fraction]]
        return [self._joined(uses)]

    def over(self, numerator: str, denominator: str) -> Speech:
        """A fraction, which is said from the bottom up."""
        return self.cardinal(denominator) + self("parts-of") + self.cardinal(numerator)

    def place(self, value: str) -> Term:
        """A bare 百 or 万."""
        return self._joined([(value, "plain")])

    def read_numerals(self, written: str, is_ordinal: bool, may_be_decimal: bool) -> Rewrite:
        """Pin the numbers in a run of numerals and 点, so that they get the same readings as numbers in digits.

        The lexicon keeps those that hold no numeral with two readings, since it knows the words made of them.
        """
        rewrite = Rewrite()
        values = [self.values.get(character, ".") for character in written]
        shape = "".join(map(self._shape, written, values))
        whole, _, fraction = shape.partition(".")
        numbers: list[tuple[int, list[tuple[str, str]], str]] = []
        # 一点一滴 and 三点一刻 are no decimals.
        is_decimal = (may_be_decimal or len(fraction) > 1) and fraction and re.fullmatch(_DECIMAL_PLACES, fraction)
        if is_decimal and (whole in ("d", "0", "t") or re.fullmatch(_CARDINAL, whole)):
            places = [(value, "decimal" if len(value) == 1 else "plain") for value in values[len(whole) + 1 :]]
            numbers.append((0, [*_uses(values[: len(whole)]), (".", "plain"), *places], "decimal"))
        else:
            start = 0
            for part in shape.split("."):
                own = values[start : start + len(part)]
                if re.fullmatch(_CARDINAL, part):
                    numbers.append((start, _uses(own), "number"))
                elif re.fullmatch(_DIGIT_STRING, part):
                    numbers.append((start, [(value, "digit") for value in own], "digit string"))
                elif start == 0 and is_ordinal and part[0] != "c":
                    numbers.append((0, [(own[0], "plain")], "ordinal"))
                start += len(part) + 1
        for start, uses, detail in numbers:
            text, shapes = written[start : start + len(uses)], shape[start : start + len(uses)]
            if any(kind != "c" and self._varies(*use) for kind, use in zip(shapes, uses, strict=True)):
                uses = [(use[0], "counter") if kind == "c" else use for kind, use in zip(shapes, uses, strict=True)]
                term = Term(text, text, self._joined(uses).pengim, "m", by_character=True)
                rewrite.add(start, start + len(text), [term], detail)
        return rewrite

    def _shape(self, character: str, value: str) -> str:
        if value in ("0", "."):
            return value
        return _PLACE_SHAPES.get(value) or ("d" if character in self._numerals[value, "plain"] else "c")

    def _varies(self, value: str, use: str) -> bool:
        return value in self._varying or self._numerals[value, use] != self._numerals[value, "plain"]

    def _joined(self, uses: Iterable[tuple[str, str]], by_character: bool = False) -> Term:
        simplified, traditional, pengim = zip(*map(self._numerals.__getitem__, uses), strict=True)
        return Term("".join(simplified), "".join(traditional), " ".join(pengim), "m", by_character)

    def _unlisted_numeral(self, key: tuple[str, str]) -> tuple[str, str, str]:
        """A numeral with no row for a use takes that of the next wider one."""
        value, use = key
        if value == ".":
            return self._words["point"][:3]
        if use == "plain":
            raise FileError(f"no plain numeral for {value}", path=self._language.path(TABLES + "numerals.tsv"))
        wider = "digit" if use in ("spoken", "decimal") else use.partition("first-")[2] or "plain"
        return self._numerals[value, wider]


def _by_place(number: str) -> list[str]:
    """The values of a numeral's characters. One 零 stands for all the empty places between two full ones.

    >>> _by_place("2001")
    ['2', '1000', '0', '1']
    """
    if len(number) < len(TEN):
        return list(number)
    place = PLACES[min(len(number) - 2, 3)] if len(number) < len(HUNDRED_MILLION) else HUNDRED_MILLION
    high, low = number[: 1 - len(place)], number[1 - len(place) :]
    rest = low.lstrip("0")
    return [*_by_place(high), place, *(["0"] if rest and rest != low else []), *_by_place(rest)]


def _uses(values: Sequence[str]) -> list[tuple[str, str]]:
    """Each value with its use. A digit's is the place that it counts (两万), unless it fills the units (十二万)."""
    uses = []
    earlier = ""
    for value, following in zip(values, [*values[1:], ""], strict=True):
        fills_units = len(following) > len(THOUSAND) and earlier in (TEN, "0")
        counts = len(value) == 1 and len(following) > 1 and not fills_units
        uses.append((value, "plain" if not counts else following if earlier else "first-" + following))
        earlier = value
    return uses
