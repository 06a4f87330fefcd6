"""Plain numbers, which most are: a whole one may be a year, a code or an amount. They need none of the forms."""

from teochew_frontend.pipeline.normalize.cues import Roles, names_a_place
from teochew_frontend.pipeline.normalize.vocabulary import (
    LIKELY,
    MOST_DIGITS,
    NO,
    UNLIKELY,
    YES,
    NumberVocabulary,
    Speech,
    guessed,
)

LAST_YEAR = 2199
"""A higher number of years is a duration, unless an era says otherwise."""
SHORTEST_CODE = 3
"""Shorter ones are said as numbers: 房间12, B12."""
LONGEST_AMOUNT = 5
"""Up to this length, a counter or two final zeros outweigh a cue for a code: 打120分, 转500."""

_FIRST_SHORT_YEAR = 49
"""From here on, two digits name a year more often than they count years."""
_AFTER_DATE: Roles = frozenset({"day", "occasion", "since"})
_NOT_AFTER_YEAR: Roles = frozenset({"counter", "label", "approximate"})
_NOT_BEFORE_YEAR: Roles = frozenset({"amount", "ordinal", "number", "code", "dial"})
_LENGTH_OF_TIME: Roles = frozenset({"amount", "duration"})


def read_amount(say: NumberVocabulary, amount: str, after: Roles) -> Speech | None:
    """The words for a percentage, or for a decimal that counts something. Any other decimal might be a date."""
    number = amount.removesuffix("%")
    whole, point, fraction = number.replace("·", ".").partition(".")
    if not whole.isdecimal() or (point and not fraction.isdecimal()):
        return None
    if number != amount:
        return say.proportion(whole + point + fraction, "%")
    if "counter" not in after or not after.isdisjoint(_AFTER_DATE):
        return None
    return (
        say.cardinal(whole, counting=True)
        if fraction == "00" and "currency" in after
        else say.cardinal(f"{whole}.{fraction}")
    )


def read_integer(
    say: NumberVocabulary, number: str, before: Roles, after: Roles, spoken_digits: bool
) -> tuple[Speech, str]:
    """The words for a string of ASCII digits, and the name of the way that they read it."""
    size = len(number)
    if size == 1:
        return _one_digit(say, number, before, after), "number"
    if size == 2:
        if number[0] == "0" and ("calendar" in after or ("day" in after and "month" in before)):
            return say.cardinal(number, counting="counter" in after and "day" not in after), "calendar number"
        if "discount" in after and "0" not in number:
            return say.digits(number), "discount"
        if "subunit" in before and "counter" not in after:
            return say.digits(number), "subunit"
        if "generation" in after and number[1] in "05" and (number >= "70" or "amount" not in before):
            return say.digits(number), "year"
    year = year_chance(say, number, before, after) if size < 5 else NO
    if year >= LIKELY:
        return guessed(say.digits(number), year), "year"
    code = _code_chance(say, number, before, after)
    if code >= LIKELY:
        return guessed(say.digits(number, spoken_digits), code), "digit string"
    return guessed(say.cardinal(number), 1 - max(year, code)), "number"


def is_counting(before: Roles, after: Roles) -> bool:
    """Whether a lone digit counts something, as in 两个, or names a place in an order, as in 二楼."""
    if "counter" in after:
        return not names_a_place(before, after) and not ("either" in after and "address" in before)
    return "countable" in after and "ordinal" not in before and "subunit" not in before


def _one_digit(say: NumberVocabulary, digit: str, before: Roles, after: Roles) -> Speech:
    speech = say.cardinal(digit, is_counting(before, after))
    is_open = "either" in after or ("counter" not in after and ("countable" in after or "noun" in after))
    return guessed(speech, LIKELY) if is_open and digit in say.counting_digits and "ordinal" not in before else speech


def year_chance(say: NumberVocabulary, number: str, before: Roles, after: Roles) -> float:
    """The chance that two to four digits name a year (1987年, 97年夏天), and do not count years (300年历史)."""
    if "year" not in after:
        return _bare_year_chance(number, before, after)
    if len(number) == 4 and ("date" in after or "decade" in after) and "epoch" not in before:
        return YES
    if "ordinal" in before or "decade" in after or ("epoch" not in before and say.is_listed("counted year", number)):
        return NO
    if number[0] == "0":
        return YES
    if "epoch" in before:
        return YES if len(number) > 2 and (not number.endswith("000") or number == "2000") else NO
    if "date" in after:
        return YES
    if "range" in before and "era" in before:
        before -= {"amount"}  # the end of a range of years
    if len(number) == 4:
        return _long_year_chance(int(number), before, after)
    if "duration" in after or not before.isdisjoint(_LENGTH_OF_TIME):
        return NO
    return _short_year_chance(int(number), before, after)


def _bare_year_chance(number: str, before: Roles, after: Roles) -> float:
    """A recent year needs no 年 before a word that counts nothing (2008北京奥运), or in brackets."""
    if len(number) != 4 or not "1800" < number < "2100" or number.endswith("00"):
        return NO
    if ("of" not in after and not after.isdisjoint(_NOT_AFTER_YEAR)) or not before.isdisjoint(_NOT_BEFORE_YEAR):
        return NO
    is_recent = "1949" <= number <= "2040"
    if after or "era" in before or "bracket" in before:
        return YES if is_recent else LIKELY
    return UNLIKELY


def _long_year_chance(year: int, before: Roles, after: Roles) -> float:
    """People count long times in round numbers, so the rounder it is, the less it takes to be a duration."""
    says_before, says_after = not before.isdisjoint(_LENGTH_OF_TIME), "duration" in after
    if year > LAST_YEAR or (says_before and says_after):
        return NO
    if year % 100 == 0:
        if says_before or says_after:
            return NO
        if "era" in before:
            return YES
        if "ago" in after:
            return UNLIKELY if year == 2000 else NO
        return YES if year in (1900, 2000) else LIKELY if 1600 <= year <= 2100 or "event" in after else UNLIKELY
    if year >= 1900:
        return LIKELY if says_after else YES
    if says_after or ("duration" in before and year % 10 == 0):
        return NO
    return (UNLIKELY if year % 50 == 0 else LIKELY) if says_before else YES


def _short_year_chance(year: int, before: Roles, after: Roles) -> float:
    """With no cue, a number is a year if few durations have it: 97年 and 618年, but not 15年 or 300年."""
    is_placed = "era" in before or "event" in after
    if year >= 100:
        if year % 50 == 0:
            return LIKELY if "era" in before and "ago" not in after and year % 100 else NO
        if is_placed or "bracket" in before:
            return YES
        return UNLIKELY if "ago" in after or year % 10 == 0 or year < 200 else LIKELY
    if "ago" in after:
        return UNLIKELY if year >= _FIRST_SHORT_YEAR and year % 10 else NO
    if year < _FIRST_SHORT_YEAR or year in (50, 55):
        if year % 5 == 0:
            return UNLIKELY if is_placed else NO
        return LIKELY if is_placed else UNLIKELY
    return LIKELY if is_placed or year % 10 else UNLIKELY


def _code_chance(say: NumberVocabulary, number: str, before: Roles, after: Roles) -> float:
    """The chance that a number names something, as 302室 and 拨打110 do."""
    size = len(number)
    if number[0] == "0" or size > MOST_DIGITS:
        return YES
    if "currency" in after or "magnitude" in after:
        return NO
    if "dial" in before and (size >= SHORTEST_CODE or "counter" not in after):
        return YES
    if size < SHORTEST_CODE or "ordinal" in before or (size <= LONGEST_AMOUNT and number.endswith("00")):
        return NO
    if "counter" in after and "code" not in after:
        is_code = (
            size > LONGEST_AMOUNT and "amount" not in before and ("code" in before or say.is_listed("phone", number))
        )
        return YES if is_code else NO
    if "code" in before:
        return YES
    if "amount" in before:
        is_named = ("code" in after or "noun" in after) and say.is_listed("name", number)
        return LIKELY if is_named or ("code" in after and number[-1] != "0") else NO
    if ("code" in after and not number.endswith("000")) or (
        size >= LONGEST_AMOUNT and (say.is_listed("code", number) or say.is_listed("phone", number))
    ):
        return YES
    return NO if "label" in after or "approximate" in after else _uncounted_chance(say, number, before, after)


def _uncounted_chance(say: NumberVocabulary, number: str, before: Roles, after: Roles) -> float:
    """A number that counts needs a counter, so one straight before a noun is its name: 120救护车, 731部队."""
    if len(number) > LONGEST_AMOUNT:
        if number.endswith("000"):
            return NO
        return YES if "about-dial" in before else LIKELY if "bracket" in before else UNLIKELY
    if "address" in before:
        return YES
    if say.is_listed("name", number):
        is_named = "word" in after or "occasion" in after or "about-dial" in before or "name" in before
        return LIKELY if is_named else UNLIKELY
    if "latin" in before or ("noun" in after and number[-1] != "0"):
        return LIKELY
    return UNLIKELY if "noun" in after or number[-1] != "0" else NO
