"""Years, dates and times."""

from teochew_frontend.pipeline.normalize.cues import Roles
from teochew_frontend.pipeline.normalize.forms import DASH, LETTERS, Context, Found, Spoken, form
from teochew_frontend.pipeline.normalize.vocabulary import Speech, Vocabulary

_YEAR = r"[12]\d{3}"
_RECENT_YEAR = r"(?:1[89]|20)\d\d"
_MONTH = "(?:1[0-2]|0?[1-9])"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_END = r"(?![\d%]|[./]\d)"

LAST_YEAR = 2199
"""A higher number of years is a duration, unless an era says otherwise."""


def _year(say: Vocabulary, number: str) -> Speech:
    return say.digits(number) + say("year")


def _month(say: Vocabulary, number: str, after: Roles = frozenset()) -> Speech:
    return say.cardinal(number) + ([] if "month" in after else say("month"))


def _day(say: Vocabulary, number: str, after: Roles) -> Speech:
    return say.cardinal(number) + ([] if "day" in after else say("day"))


def calendar_date(say: Vocabulary, year: str, month: str, day: str, after: Roles = frozenset()) -> Speech:
    """A date, of which any part may be empty."""
    return (
        (_year(say, year) if year else [])
        + (_month(say, month) if month else [])
        + (_day(say, day, after) if day else [])
    )


def _is_bare_year(number: str, before: Roles, after: Roles) -> bool:
    """A recent year needs no 年 before a word that counts nothing (2008北京奥运), or in brackets."""
    if len(number) != 4 or not "1800" < number < "2100" or number.endswith("00"):
        return False
    is_placed = bool(after) or "era" in before
    return is_placed and after <= {"word", "code", "connector"} and not before & {"amount", "ordinal", "number"}


def _is_year(number: str, before: Roles, after: Roles) -> bool:
    """1987年 and 公元前221年 name a year; 300年历史 and 距今2000年 count them."""
    if "year" not in after:
        return _is_bare_year(number, before, after)
    if "date" in after or number[0] == "0":
        return True
    if "duration" in after or "ordinal" in before or ("duration" in before and (len(number) < 4 or number[-1] == "0")):
        return False
    if "era" in before:
        return len(number) > 2
    return len(number) == 4 and int(number) <= LAST_YEAR and not ("ago" in after and number.endswith("00"))


@form(r"(\d{2,4})(?!\d|[.,]\d)")
def year(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """1987年, 98年5月, 1980年代, 90后."""
    number, after = found[1], context.after(found.end())
    is_generation = "generation" in after and len(number) == 2 and number[1] in "05" and "amount" not in context.before
    return [say.digits(number)] if is_generation or _is_year(number, context.before, after) else None


@form(rf"(\d{{3,4}})( ?{DASH} ?|/)(\d{{2,4}})(?![\d%]|[-./]\d| ?[A-Za-z])", marks="-~/")
def year_range(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """1990-1995年, 2019/20赛季, and 1881-1936 with no word after it."""
    first, last, after = found[1], found[3], context.after(found.end())
    if "year" in after:
        applies = _is_year(first, context.before, after) and (len(last) == 2 or _is_year(last, context.before, after))
    else:
        are_years = len(first) == len(last) == 4 and int(first) < int(last) <= LAST_YEAR
        are_round = first.endswith("00") and last.endswith("00")
        applies = are_years and not are_round and "counter" not in after and not context.before & {"code", "dial"}
    return (say.digits(first), say("to"), say.digits(last)) if applies else None


@form(r"((?:1\d|20)\d0)('?s)(?![A-Za-z])", marks=LETTERS)
def decade(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """1990s."""
    return say.digits(found[1]), [] if "decade" in context.after(found.end()) else say("decade")


@form(r"(0[1-9])(?![\d.])")
def calendar_number(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """The zero of 04月07日 and 08点 is not said."""
    after = context.after(found.end())
    if "calendar" in after or ("day" in after and "month" in context.before):
        return [say.cardinal(found[1], counting="counter" in after and "day" not in after)]
    return None


@form(rf"({_YEAR}[-/.·])({_MONTH}[-/.·])({_DAY}){_END}", marks="-/." + LETTERS)
def date(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """2031-04-07, 2031/4/7, 2031.4.7."""
    if found[1][-1] != found[2][-1] or "version" in context.before:
        return None
    return _year(say, found[1][:-1]), _month(say, found[2][:-1]), _day(say, found[3], context.after(found.end()))


@form(rf"(({_DAY})([-/.])({_DAY})\3({_YEAR})){_END}", marks="-/.")
def date_with_year_last(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """25/12/2031 and 12/25/2031. When either could be the month, the first is."""
    month, day = (found[2], found[4]) if int(found[2]) <= 12 else (found[4], found[2])
    if int(month) > 12 or "version" in context.before:
        return None
    return [calendar_date(say, found[5], month, day, context.after(found.end()))]


@form(rf"({_RECENT_YEAR}[-/.])({_MONTH}){_END}(?! ?[A-Za-z])", marks="-/.")
def year_and_month(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """2031-04 and 2031.04, but not the decimal 2031.4."""
    after = context.after(found.end())
    is_decimal = found[1][-1] == "." and "0" not in found[2] and "month" not in after
    if is_decimal or "counter" in after or context.before & {"sum", "amount"}:
        return None
    return _year(say, found[1][:-1]), _month(say, found[2], after)


@form(rf"((0[1-9]|1[0-2])[-/.]({_RECENT_YEAR})){_END}", marks="-/.")
def month_and_year(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """04/2031."""
    is_amount = found[1][0] != "0" and (found[1][2] == "." or "counter" in context.after(found.end()))
    return None if is_amount else [calendar_date(say, found[3], found[2], "")]


@form(rf"({_MONTH}[-/.])({_DAY}){_END}(?!:|-\d\d\d)", marks="-/.")
def month_and_day(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """04-07 and 12/05, by a leading zero; 4/7日, by its cue."""
    month, mark, after = found[1][:-1], found[1][-1], context.after(found.end())
    has_zero = month[0] == "0" or (found[2][0] == "0" and mark != ".")
    if "day" in after:
        applies = "month" not in context.before and (mark == "/" or (mark == "." and "label" in after))
    else:
        applies = has_zero and len(found[2]) == 2 and not after & {"counter", "month"}
    return (_month(say, month), _day(say, found[2], after)) if applies else None


@form(rf"({_MONTH})([.·]{_DAY}){_END}", marks="." + LETTERS)
def named_day(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """5·12 and 9.11事件 are said as their digits."""
    is_named = found[2][0] == "·" or (len(found[2]) == 3 and "code" in context.after(found.end()))
    return (say.digits(found[1]), say.digits(found[2][1:])) if is_named else None


_HALF_DAY = r" ?[AaPp](?:\. ?[Mm]\.?|[Mm])(?![A-Za-z])"


def _half_day(say: Vocabulary, letters: str, context: Context) -> Speech:
    """a.m. or p.m., unless the text already has such a word."""
    return [] if "daypart" in context.before else say("am" if letters.strip()[0] in "Aa" else "pm")


def _hour(say: Vocabulary, number: str, half_day: str | None, context: Context) -> Speech:
    return (_half_day(say, half_day, context) if half_day else []) + say.cardinal(number, counting=True) + say("hour")


def _sixtieths(say: Vocabulary, number: str) -> Speech:
    return say.digits(number) if number[0] == "0" and number != "00" else say.cardinal(number)


@form(rf"((?:2[0-4]|[01]?\d):)([0-5]\d)(:[0-5]\d(?:\.\d{{1,3}})?)?(?!\d|:\d)({_HALF_DAY})?", marks=":")
def clock_time(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """19:45, 8:05:30, 2:00 p.m.; but 以21:19获胜 is a score."""
    after = context.after(found.end())
    if "score" in context.before | after and "0" not in (found[1][0], found[2][0]) and not found[4]:
        return None
    seconds = _sixtieths(say, found[3][1:]) + say("second") if found[3] not in (None, ":00") else []
    minutes = _sixtieths(say, found[2]) if seconds or found[2] != "00" or "minute" in after else []
    if minutes and (seconds or "minute" not in after):
        minutes += say("minute")
    return _hour(say, found[1][:-1], found[4], context), minutes, seconds, []


@form(rf"({_HALF_DAY} ?)(?=\d\d?:\d\d)", marks=":", leaves="daypart")
def half_day_first(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """AM 8:00."""
    return [_half_day(say, found[1], context)]


@form(rf"(1[0-2]|0?[1-9])({_HALF_DAY})", marks=LETTERS)
def hour_of_half_day(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """3pm."""
    return _hour(say, found[1], found[2], context), []
