"""Numbers that name rather than count: phones, rooms, models and versions."""

import re
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.pipeline.normalize.cues import Roles
from teochew_frontend.pipeline.normalize.numbers import MOST_DIGITS, cardinal, digits
from teochew_frontend.pipeline.normalize.rule import LETTERS, Context, Found, Spoken, rule
from teochew_frontend.pipeline.normalize.words import Speech, say, signs

SHORTEST_CODE = 3
"""Shorter ones are said as numbers: 房间12, B12."""

LONGEST_ROUND_AMOUNT = 5
"""Up to this length, a counter or two final zeros outweigh a cue for a code: 打120分, 转500."""


@cache
def _service_numbers() -> frozenset[str]:
    return frozenset(bundled.columns("normalization/service_numbers.tsv")[0])


def _groups(text: str, context: Context) -> Speech:
    """Each group of digits is a word, and what separates them is silent."""
    return [word for group in re.findall(r"\d+", text) for word in digits(group, context.spoken_digits)]


def _is_known_code(number: str) -> bool:
    """A service, mobile or toll-free number, or a date in eight digits, by its digits alone."""
    if len(number) == 5:
        return number in _service_numbers()
    if len(number) == 8:
        return "19" <= number < "21" and "01" <= number[4:6] <= "12" and "01" <= number[6:] <= "31"
    is_phone = (len(number) == 11 and "13" <= number < "2") or (len(number) == 10 and number[:3] in ("400", "800"))
    return is_phone and not number.endswith("000000")


def _is_code(number: str, before: Roles, after: Roles) -> bool:
    if "dial" in before or len(number) > MOST_DIGITS or (number[0] == "0" and len(number) > 1):
        return True
    is_round = len(number) <= LONGEST_ROUND_AMOUNT and number.endswith("00")
    if len(number) < SHORTEST_CODE or is_round or "ordinal" in before:
        return False
    if "counter" in after:
        return len(number) > LONGEST_ROUND_AMOUNT and "code" in before
    return "code" in before or ("amount" not in before and ("code" in after or _is_known_code(number)))


@rule(r"(\d+)(?!\d|\.\d|,\d{3}(?!\d))")
def digit_string(found: Found, context: Context) -> Spoken:
    """拨打110, 302室, 007, 13800138000."""
    is_code = _is_code(found[1], context.before, context.after(found.end()))
    return [digits(found[1], context.spoken_digits)] if is_code else None


@rule(
    r"((?:0\d{2,3}[- ]\d{3,4}[- ]?\d{4}|1[3-9]\d[- ]\d{4}[- ]\d{4}|[48]00[- ]\d{3,4}[- ]\d{3,4}|\d{4}(?: \d{4}){3,4}))"
    r"(-\d{1,5})?(?!\d)",
    marks="- ",
)
def phone_number(found: Found, context: Context) -> Spoken:
    """0768-2345678-801, 138 0013 8000, and a card number in fours."""
    are_years = all(len(group) == 4 and "18" < group < "21" for group in found[1].split())
    if are_years:
        return None
    return _groups(found[1], context), say("extension") + _groups(found[2] or "", context)


@rule(r"(\d{1,20}(?:-\d{1,20}){1,8})(?![\d%]|\.\d|:\d)", marks="-")
def digit_groups(found: Found, context: Context) -> Spoken:
    """978-7-5360; two groups only with a cue or a leading zero, since they may be a range."""
    groups = found[1].split("-")
    after = context.after(found.end())
    has_cue = "dial" in context.before or ("code" in context.before | after and "counter" not in after)
    has_zero = any(group[0] == "0" and len(group) > 2 for group in groups)
    is_local_phone = len(groups[0]) < 5 and len(groups[1]) > 6 and "counter" not in after
    if "sum" in context.before or not (len(groups) > 2 or has_cue or has_zero or is_local_phone):
        return None
    return [_groups(found[1], context)]


@rule(r"(\+\d{1,3}[- ](?=\d[\d -]{6})|\+\d{10,14}(?!\d))", marks="+", leaves="dial")
def country_code(found: Found, context: Context) -> Spoken:
    """+86 13800138000."""
    if context.before & {"sum", "number"}:
        return None
    return [[signs("operator")["+"], *_groups(found[1], context)]]


@rule(r"(\((?:0\d{2,3}|\+\d{1,3})\) ?)(?=\d{3})", marks="(", leaves="dial")
def area_code(found: Found, context: Context) -> Spoken:
    """(0768) 2345678."""
    return [_groups(found[1], context)]


@rule(r"(\d+(?:\.\d+){2,})", marks=".")
def version(found: Found, context: Context) -> Spoken:
    """3.10.2."""
    speech: Speech = []
    for part in found[1].split("."):
        speech += say("point") + (cardinal(part) if len(part) < SHORTEST_CODE and part[0] != "0" else digits(part))
    return [speech[1:]]


@rule(r"(-)(?=\d)", marks="-", leaves="letter")
def model_hyphen(found: Found, context: Context) -> Spoken:
    """The hyphen of TC-7 and 歼-20 is silent."""
    return [[]] if context.before & {"letter", "model"} and "sum" not in context.before else None


@rule(r"(\d+)(?!\d|\.\d)(?=([A-Zp](?![A-Za-z]))?)", marks="-" + LETTERS, leaves="letter")
def model_number(found: Found, context: Context) -> Spoken:
    """B3, A380, 1080P."""
    number = found[1]
    follows_letter = "letter" in context.before and not context.after(found.end()) & {"magnitude", "currency"}
    precedes_letter = found[2] and len(number) > SHORTEST_CODE and number[-2:] != "00"
    if "sum" in context.before or not (follows_letter or precedes_letter):
        return None
    is_short = len(number) < SHORTEST_CODE and number[0] != "0"
    return [cardinal(number) if is_short else digits(number, context.spoken_digits)]
