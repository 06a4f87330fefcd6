"""The words that normalization writes, and how numerals are put together from them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from teochew_frontend.errors import FileError
from teochew_frontend.language import Language
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Note

TABLES = "source/normalization/"

TEN, HUNDRED, THOUSAND, MYRIAD, HUNDRED_MILLION = PLACES = "10", "100", "1000", "10000", "100000000"
MOST_DIGITS = 16
"""Thousands of 万亿. Longer numbers are read digit by digit."""

YES, LIKELY, UNLIKELY, NO = 1.0, 0.7, 0.3, 0.0
"""The chances that a way to read a number is the right one. The two in the middle are guesses, for review to show."""

CIRCLES, OVALS = "○◯", "0Oo０Ｏｏ"
"""Typed for 〇, which keyboards lack. An oval counts only between numerals."""
_ASCII_TWINS = dict.fromkeys("‐‑‒–—―−", "-") | dict(zip("〜∼∶⁄✕✖˚，", "~~:/××°，", strict=True))

_MOST_NUMERALS = 50_000
_Numeral = tuple[str, str, str]
"""Simplified characters, traditional ones, and their reading."""

# The shape of numerals in characters: d a digit, c a digit that only counts (两), 0 a zero, t ten, p hundred or
# thousand, m 万 or 亿. Idioms (一五一十, 万一) fit none of the patterns.
_PLACE_SHAPES = dict(zip(PLACES, "tppmm", strict=True))
_CARDINAL = r"(?=.{2})(?:t|[dc][tpm])(?:[pm]|0?[dc][tpm]|0?t)*(?:0?d)?"


class Term(NamedTuple):
    """A word in both scripts. Without `pengim` its reading is left to the lexicon."""

    simplified: str
    traditional: str
    pengim: str = ""
    pos: str = ""
    by_character: bool = False
    """Whether each character stands for one written character, as in a string of digits."""
    confidence: float | None = None


Speech = list[Term]


def guessed(speech: Speech, chance: float) -> Speech:
    """The same words, with the chance that they are the right ones."""
    return speech if chance == YES else [term._replace(confidence=chance) for term in speech]


def narrow(written: str) -> str:
    """Digits, letters and signs in ASCII where it has them, one for one. A wide comma may end a clause, and stays."""
    return written if written.isascii() else written.translate(_NARROW)


def _narrow(code: int) -> str:
    character = chr(code)
    if character.isdecimal():
        return str(int(character))
    if character not in _ASCII_TWINS and (character >= "\ufe50" or character.isspace()):
        character = unicodedata.normalize("NFKC", character)
    return _ASCII_TWINS.get(character, character)


_NARROW = Memo(_narrow)


class Rewrite:
    """The edits that say a stretch of text, with offsets from its start."""

    __slots__ = ("edits", "leaves", "varies")

    def __init__(self) -> None:
        self.edits: list[tuple[int, int, str, str, Note | None]] = []
        """Each has its words in simplified and in traditional characters."""
        self.varies = False
        """Whether the two scripts differ."""
        self.leaves: frozenset[str] = frozenset()
        """The roles that it passes on to a run that follows its cue."""

    def add(self, start: int, end: int, speech: Speech, detail: str) -> None:
        """The words stand together for the text, unless they spell it character by character."""
        if not speech:
            self.edits.append((start, end, "", "", None))
            return
        is_spelled = speech[0].by_character and end - start == (
            len(speech[0].simplified) if len(speech) == 1 else _spelled_length(speech)
        )
        for simplified, traditional, pengim, pos, _, confidence in speech:
            stop = start + len(simplified) if is_spelled else end
            note = Note(pengim, detail=detail, pos=pos, whole=not is_spelled, confidence=confidence)
            self.edits.append((start, stop, simplified, traditional, note))
            self.varies |= simplified != traditional
            start = stop


def _spelled_length(speech: Speech) -> int | None:
    return sum(len(term.simplified) for term in speech) if all(term.by_character for term in speech) else None


class NumberVocabulary:
    """A language's numerals, connecting words, signs and letters. Calling it gives connecting words by their keys."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._words = {row[0]: Term(row[1], row[2], row[3]) for row in self._terms("words.tsv", "key")}
        self._numerals = Memo(self._unlisted_numeral)
        self._wholes = Memo(self._whole, _MOST_NUMERALS)
        self._strings = Memo(self._string, _MOST_NUMERALS)
        self.values: dict[str, str] = {}
        """The value of each character that numbers are written with."""
        for value, uses, simplified, traditional, pengim in self._terms("numerals.tsv", "value", "uses"):
            for use in uses.split():
                self._numerals[value, use] = simplified, traditional, pengim
            if uses != "spoken":
                self.values[simplified] = self.values[traditional] = value
        counting = [value for value, use in self._numerals if use == "counter"]
        self.counting_digits = {*counting, *(chr(ord("０") + int(digit)) for digit in counting)}
        """The digits that have another word before a counter, in both widths."""
        self._compiled = Memo[str, re.Pattern[str]](lambda kind: re.compile(self.patterns.get(kind, "(?!)")))

    def __call__(self, *keys: str) -> Speech:
        """The connecting words that have these keys."""
        return [self._words[key] for key in keys]

    def _terms(self, table: str, *keys: str) -> Iterator[tuple[str, ...]]:
        return self._language.rows(TABLES + table, *keys, "simplified", "traditional", "pengim")

    @cached_property
    def signs(self) -> dict[str, dict[str, Term]]:
        """The words for signs, by kind, such as `unit`, `currency` or `operator`."""
        signs: dict[str, dict[str, Term]] = {}
        rows = self._language.rows(TABLES + "signs.tsv", "kind", "sign", "simplified", "traditional")
        for kind, sign, simplified, traditional in rows:
            signs.setdefault(kind, {})[sign] = Term(simplified, traditional)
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
        return [Term(*self._strings[number, "spoken" if spoken else "digit"], "m", True)]

    def cardinal(self, number: str, counting: bool = False) -> Speech:
        """A whole number or a decimal, with or without thousands separators. `counting` is for 一个 and 两个."""
        whole, _, fraction = number.replace(",", "").partition(".")
        whole = whole.lstrip("0") or "0"
        if len(whole) == 1:
            numeral = self._numerals[whole, "counter" if counting and not fraction else "plain"]
        else:
            numeral = self._wholes[whole, ""] if len(whole) <= MOST_DIGITS else self._string((whole, "digit"))
        return [Term(*_both(numeral, self._strings["." + fraction, "decimal"]) if fraction else numeral, "m")]

    def proportion(self, amount: str, sign: str) -> Speech:
        """A percentage or the like. 百分之百 has no 一."""
        is_all = amount == HUNDRED and sign == "%"
        return [self.signs["proportion"][sign], *([self.place(HUNDRED)] if is_all else self.cardinal(amount))]

    def over(self, numerator: str, denominator: str) -> Speech:
        """A fraction, which is said from the bottom up."""
        return self.cardinal(denominator) + self("parts-of") + self.cardinal(numerator)

    def sixtieths(self, number: str) -> Speech:
        """Minutes or seconds: the 05 of 8:05 keeps its zero."""
        speech = self.cardinal(number)
        return [Term(*self._numerals["0", "gap"], "m"), *speech] if number[0] == "0" != number[1] else speech

    def place(self, value: str) -> Term:
        """A bare 百 or 万."""
        return Term(*self._numerals[value, "plain"], "m")

    def read_numerals(self, written: str, is_ordinal: bool, after: frozenset[str]) -> Rewrite:
        """Pin the numbers in a run of numerals and 点, so that they get the same readings as numbers in digits.

        The lexicon keeps those whose characters all have their plain readings, since it knows the words made of them.
        """
        rewrite = Rewrite()
        zero = self._numerals["0", "written"][0]
        text = "".join([zero if character in CIRCLES + OVALS else character for character in written])
        values = [self.values.get(character, ".") for character in text]
        shape = "".join(map(self._shape, text, values))
        numbers = _numbers_in(shape, values, is_ordinal, after, zero in text)
        if any(oval in written for oval in OVALS):
            numbers = iter([(0, [(value, "digit") for value in values], "digit string")])
        for start, uses, detail in numbers:
            end = start + len(uses)
            kinds = list(zip(shape[start:end], uses, strict=True))
            if text[start:end] != written[start:end] or any(kind != "c" and self._varies(*use) for kind, use in kinds):
                reading = self._joined((use[0], "counter") if kind == "c" else use for kind, use in kinds)[2]
                rewrite.add(start, end, [Term(text[start:end], text[start:end], reading, "m", True)], detail)
        return rewrite

    def _shape(self, character: str, value: str) -> str:
        if value in ("0", "."):
            return value
        return _PLACE_SHAPES.get(value) or ("d" if character in self._numerals[value, "plain"] else "c")

    def _varies(self, value: str, use: str) -> bool:
        return value in self.counting_digits or self._numerals[value, use] != self._numerals[value, "plain"]

    def _whole(self, key: tuple[str, str]) -> _Numeral:
        """A number that follows the character with some value, or none. Its round parts are shared by many."""
        number, earlier = key
        if len(number) == 1:
            return self._numerals[number, "plain"]
        place = PLACES[min(len(number) - 2, 3)] if len(number) < len(HUNDRED_MILLION) else HUNDRED_MILLION
        high, low = number[: 1 - len(place)], number[1 - len(place) :]
        if rest := low.lstrip("0"):
            head = self._wholes[high + place[1:], earlier]
            if rest == low:
                return _both(head, self._wholes[rest, place])
            # One 零 stands for all the empty places between two full ones.
            return _both(_both(head, self._numerals["0", "gap"]), self._wholes[rest, "0"])
        if number == TEN and not earlier:
            return self._numerals[TEN, "plain"]
        count = self._wholes[high, earlier] if len(high) > 1 else self._numerals[high, _use(earlier, high, place)]
        return _both(count, self._numerals[place, "plain"])

    def _string(self, key: tuple[str, str]) -> _Numeral:
        digits, use = key
        return self._joined([(digit, "gap" if use == "decimal" and digit == "0" else use) for digit in digits])

    def _joined(self, uses: Iterable[tuple[str, str]]) -> _Numeral:
        simplified, traditional, pengim = zip(*map(self._numerals.__getitem__, uses), strict=True)
        return "".join(simplified), "".join(traditional), " ".join(pengim)

    def _unlisted_numeral(self, key: tuple[str, str]) -> _Numeral:
        """A numeral with no row for a use takes that of the next wider one."""
        value, use = key
        if value == ".":
            return self._words["point"][:3]
        if use == "plain":
            raise FileError(f"no plain numeral for {value}", path=self._language.path(TABLES + "numerals.tsv"))
        wider = "digit" if use == "spoken" else use.partition("first-")[2] or "plain"
        return self._numerals[value, wider]


def _numbers_in(
    shape: str, values: list[str], is_ordinal: bool, after: frozenset[str], has_round_zero: bool
) -> Iterator[tuple[int, list[tuple[str, str]], str]]:
    """Where each number in a run of numerals starts, the uses of its characters, and its kind."""
    whole, _, fraction = shape.partition(".")
    # 一点一滴 and 三点一刻 are no decimals.
    has_places = fraction and ("not-decimal" not in after or len(fraction) > 1) and re.fullmatch("[d0]+m*", fraction)
    if has_places and (whole in ("d", "0", "t") or re.fullmatch(_CARDINAL, whole)):
        places = [(value, "gap" if value == "0" else "decimal") for value in values[len(whole) + 1 :]]
        yield 0, [*_uses(values[: len(whole)]), (".", "plain"), *places], "decimal"
        return
    start = 0
    for part in shape.split("."):
        own = values[start : start + len(part)]
        if "d" in part and not part.strip("d0"):
            is_pair = (part == "0d" and (start > 0 or "year" in after)) or (part == "d0" and has_round_zero)
            is_rough = part == "ddd" and "counter" in after and "year" not in after  # 五六七个
            if is_pair or (len(part) > 2 and not is_rough):
                yield start, [(value, "digit") for value in own], "digit string"
            elif start == 0 and is_ordinal:
                yield 0, [(own[0], "plain")], "ordinal"
        elif re.fullmatch(_CARDINAL, part):
            yield start, _uses(own), "number"
        elif start == 0 and is_ordinal and part[:1] == "d":
            yield 0, [(own[0], "plain")], "ordinal"
        start += len(part) + 1


def _both(first: _Numeral, second: _Numeral) -> _Numeral:
    return first[0] + second[0], first[1] + second[1], f"{first[2]} {second[2]}"


def _use(earlier: str, value: str, following: str) -> str:
    """A digit's use is the place that it counts (两万), unless it only fills the units before that (十二万)."""
    if value == "0":
        return "gap" if earlier else "plain"
    fills_units = len(following) > len(THOUSAND) and earlier in (TEN, "0")
    if len(value) > 1 or len(following) < len(TEN) or fills_units:
        return "plain"
    return following if earlier else "first-" + following


def _uses(values: list[str]) -> list[tuple[str, str]]:
    return list(zip(values, map(_use, ["", *values], values, [*values[1:], ""]), strict=True))
