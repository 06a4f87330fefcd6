"""The forms of years, dates and times."""

import re
from math import gcd

from teochew_frontend.pipeline.normalize.cues import NO_ROLES, Roles
from teochew_frontend.pipeline.normalize.forms import DASH, LETTERS, Found, RunContext, Spoken, form
from teochew_frontend.pipeline.normalize.plain import LAST_YEAR, year_chance
from teochew_frontend.pipeline.normalize.vocabulary import LIKELY, NO, UNLIKELY, YES, NumberVocabulary, Speech, guessed

_YEAR = r"[12]\d{3}"
_RECENT_YEAR = r"(?:1[89]|20)\d\d"
_MONTH = "(?:1[0-2]|0?[1-9])"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_BEFORE_MEASURE: Roles = frozenset({"code", "latin", "measured", "money", "number", "signed"})
_END = r"(?![\d%]|[./]\d)"
_ERA = r"(?:B\.?C\.?(?:E\.?)?|A\.?D\.?|CE)"
_HALF_DAY = r" ?[AaPp](?:\. ?[Mm]\.?|[Mm])(?![A-Za-z])"
_MONTHS = 12


def calendar_date(say: NumberVocabulary, year: str, month: str, day: str, after: Roles = NO_ROLES) -> Speech:
    """A date, of which any part may be empty. `after` may hold the word for its last part."""
    speech: Speech = []
    if year:
        speech += (say.cardinal(year) if say.is_listed("counted year", year) else say.digits(year)) + say("year")
    if month:
        speech += say.cardinal(month) + ([] if "month" in after and not day else say("month"))
    if day:
        speech += say.cardinal(day) + ([] if "day" in after else say("day"))
    return speech


@form(rf"(\d{{2,4}})( ?{DASH} ?|/)(\d{{2,4}})(?![\d%]|[-./]\d| ?[A-Za-z])", marks="-~/")
def year_range(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """1990-1995年, 2019/20赛季, 98-99赛季, and 1881-1936 with no word after it."""
    first, last, before, after = found[1], found[3], context.before, context.after(found.end())
    if "year" in after:
        chance = year_chance(say, first, before, after)
        if len(first) == 2 and "counter" not in after and (int(last) - int(first)) % 100 == 1:
            chance = YES
        elif len(last) == len(first):
            other = year_chance(say, last, before, after)
            chance = max(chance, other) if len(first) == 4 and min(chance, other) > NO else min(chance, other)
    elif "counter" in after or before & {"code", "dial", "amount", "sum"} or (first[-2:] == last[-2:] == "00"):
        chance = NO
    elif len(first) == 4 and len(last) == 2:
        chance = YES if "19" < first < "21" and int(last) > _MONTHS and 0 < int(last) - int(first[2:]) < 10 else NO
    else:
        is_life = "bracket" in before and not after and len(first) > 2 and int(last) - int(first) < 300
        is_life = is_life and not (first[-1] == last[-1] == "0")
        chance = YES if (len(first) == 4 or is_life) and int(first) < int(last) <= LAST_YEAR else NO
    if chance < LIKELY:
        return None
    return guessed(say.digits(first), chance), say("to"), guessed(say.digits(last), chance)


@form(rf"({_RECENT_YEAR})(?= ?{DASH} ?$)", marks="-~")
def open_year_range(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """2018-至今, and the (1956-) of someone living."""
    return None if context.before & {"amount", "code", "dial"} else [say.digits(found[1])]


@form(r"((?:1\d|20)\d0)('?s)(?![A-Za-z])", marks=LETTERS)
def decade(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """1990s."""
    return say.digits(found[1]), [] if "decade" in context.after(found.end()) else say("decade")


def _year_of_era(say: NumberVocabulary, number: str, era: str, context: RunContext, end: int) -> Speech:
    name = [] if "epoch" in context.before else say("bc" if "B" in era else "ad")
    year = say.cardinal(number) if len(number) < 3 or number.endswith("00") else say.digits(number)
    return name + year + ([] if "year" in context.after(end) else say("year"))


@form(rf"(([1-9]\d{{0,3}}) ?({_ERA}))(?![A-Za-z\d])", marks=LETTERS)
def year_before_era(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """221BC, 79 A.D."""
    return None if "letter" in context.before else [_year_of_era(say, found[2], found[3], context, found.end())]


@form(rf"(({_ERA}) ?([1-9]\d{{1,3}}))(?![A-Za-z\d])", marks=LETTERS)
def year_after_era(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """AD 79, BC221年. With no space and no 年 it is a model, such as AD620."""
    is_year = " " in found[0] or "." in found[0] or "year" in context.after(found.end())
    return [_year_of_era(say, found[3], found[2], context, found.end())] if is_year else None


@form(rf"(\d{{2,4}}[-/.·])({_MONTH}[-/.·])({_DAY}){_END}", marks="-/." + LETTERS, leaves="number dated")
def date(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """2031-04-07, 2031/4/7, 2031.4.7, and a short year after a cue."""
    year, after = found[1][:-1], context.after(found.end())
    if found[1][-1] != found[2][-1] or context.before & {"version", "dial", "address", "figure", "letter"}:
        return None
    has_cue = "dated" in context.before or "day" in after or say.is_listed("counted year", year)
    if not (re.fullmatch(_YEAR, year) or (has_cue and len(year) < 4)):
        return None
    return (
        calendar_date(say, year, "", ""),
        calendar_date(say, "", found[2][:-1], ""),
        calendar_date(say, "", "", found[3], after),
    )


@form(rf"(({_DAY})([-/.])({_DAY})\3({_YEAR})){_END}", marks="-/.")
def date_with_year_last(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """25/12/2031 and 12/25/2031. When either could be the month, the first is."""
    month, day = (found[2], found[4]) if int(found[2]) <= _MONTHS else (found[4], found[2])
    if int(month) > _MONTHS or context.before & {"version", "dial", "code", "address"}:
        return None
    chance = LIKELY if int(month) != int(day) <= _MONTHS else YES
    return [guessed(calendar_date(say, found[5], month, day, context.after(found.end())), chance)]


@form(rf"({_RECENT_YEAR}[-/.])({_MONTH}){_END}(?! ?[A-Za-z])", marks="-/.", leaves="number dated")
def year_and_month(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """2031-04 and 2018.3至今, but not 2031.4元."""
    after = context.after(found.end())
    is_counted = "counter" in after and "since" not in after
    if is_counted or "sum" in context.before or ("amount" in context.before and "dated" not in context.before):
        return None
    is_decimal = found[1][-1] == "." and "0" not in found[2] and "month" not in after
    is_placed = after or found.end() < context.run_end or context.before & {"dated", "era", "bracket", "about-date"}
    chance = LIKELY if is_decimal and not is_placed else YES
    if is_decimal and not is_placed and not "1950" < found[1] < "2040":
        return None
    return guessed(calendar_date(say, found[1][:-1], "", ""), chance), calendar_date(say, "", found[2], "", after)


@form(rf"((0[1-9]|1[0-2])[-/.]({_RECENT_YEAR})){_END}", marks="-/.")
def month_and_year(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """04/2031."""
    is_amount = found[1][0] != "0" and (found[1][2] == "." or "counter" in context.after(found.end()))
    return None if is_amount else [calendar_date(say, found[3], found[2], "")]


@form(rf"({_MONTH})([.·]{_DAY}){_END}", marks="." + LETTERS)
def named_day(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """5·12, 9.11事件 and 5.1假期 are said as their digits."""
    after = context.after(found.end())
    is_sure = after & {"occasion", "code"}
    may_be = "verb" in after and context.before.isdisjoint(_BEFORE_MEASURE | {"amount"})
    is_listed = say.is_listed("day", f"{found[1]}.{found[2][1:]}") and (is_sure or may_be)
    if found[2][0] != "·" and (not (is_listed or "incident" in after) or context.before & {"number", "dated"}):
        return None
    day = guessed(say.digits(found[2][1:]), LIKELY if is_listed and not is_sure and found[2][0] != "·" else YES)
    return say.cardinal("10") if found[1] == "10" else say.digits(found[1]), day


@form(
    rf"({_MONTH}([-/.]))({_DAY}){_END}(?!:|-\d\d\d| ?[A-Za-z℃°])"
    rf"(?=( ?{DASH} ?(?:({_MONTH})\2)?({_DAY}){_END})?( \d\d?:)?)",
    marks="-/.",
    leaves="number dated",
)
def month_and_day(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """04-07 by its zero, 12/25圣诞节 by its cue, and 10/1 since few fractions are upside down."""
    month, day = found[1][:-1], found[3]
    chance = _date_chance(found, context.before, context.after(found.end(4) if found[4] else found.end()))
    if chance < LIKELY:
        return None
    after = frozenset({"day"}) if found[4] and not found[5] else context.after(found.end())
    return (
        guessed(calendar_date(say, "", month, ""), chance),
        None,
        guessed(calendar_date(say, "", "", day, after), chance),
    )


def _date_chance(found: Found, before: Roles, after: Roles) -> float:
    month, mark, day = found[1][:-1], found[2], found[3]
    if mark == "/" and ("since" in after or ("about-day" in before and "counter" not in after and "of" not in after)):
        return YES
    if "day" in after:
        if "month" in before or "address" in before or mark == "-":
            return NO
        return YES if mark == "/" or "label" in after or "dated" in before or found[5] else NO
    if ("counter" in after and "occasion" not in after) or after & {"month", "label"} or before & {"sum", "letter"}:
        return NO
    if len(day) == 2 and (month[0] == "0" or (day[0] == "0" and mark != ".")):
        return YES
    if found[7] or "dated" in before:
        return YES if mark != "-" or found[7] or len(day) == 2 else NO
    return (
        NO
        if mark == "-" or before & {"figure", "version", "score", "about-pair"}
        else _open_chance(found, before, after)
    )


def _open_chance(found: Found, before: Roles, after: Roles) -> float:
    """The chance of a date where a decimal or a fraction would look the same."""
    month, mark, day = found[1][:-1], found[2], found[3]
    if "occasion" in after:
        return LIKELY if "amount" in before else YES
    if "amount" in before:
        return NO
    if "about-date" in before or (mark == "/" and "era" in before and "verb" in after):
        return YES if mark == "/" else LIKELY
    if mark == ".":
        # A measure needs a counter, and few sizes or versions have two decimals: 4.23读书日, but 5.1声道.
        names_something = len(day) == 2 and day[0] != "0" and after & {"noun", "verb"}
        return LIKELY if names_something and before.isdisjoint(_BEFORE_MEASURE) else NO
    is_upside_down = int(month) >= int(day) and (int(month) > 9 or day == "1" or bool(found[4]))
    is_unreduced = int(day) > _MONTHS and gcd(int(month), int(day)) > 1
    return LIKELY if is_upside_down or is_unreduced or (found[5] and int(month) > 3) else UNLIKELY


def _half_day(say: NumberVocabulary, letters: str, context: RunContext) -> Speech:
    """a.m. or p.m., unless the text already has such a word."""
    return [] if "daypart" in context.before else say("am" if letters.strip()[0] in "Aa" else "pm")


def _hour(say: NumberVocabulary, number: str, half_day: str | None, context: RunContext) -> Speech:
    return (_half_day(say, half_day, context) if half_day else []) + say.cardinal(number, counting=True) + say("hour")


@form(r"(?:(\d{1,3}:)(?=\d\d:))?(\d\d?:)([0-5]\d(?:\.\d{1,3})?)(?!\d|:\d)", marks=":")
def elapsed_time(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """用时1:23:45, 配速5:30, and 1:45.32, which only a stopwatch shows."""
    before, after = context.before, context.after(found.end())
    is_stopwatch = "." in found[3] and not found[1] and "about-score" not in before
    if not is_stopwatch and ("about-elapsed" not in before or "daypart" in before or "dated" in before):
        return None
    if not found[1] and not is_stopwatch and "score" in before | after and found[3][0] != "0":
        return None
    hours, minutes = int((found[1] or "0").rstrip(":")), found[2][:-1]
    if hours:
        said_minutes = say.sixtieths(minutes.zfill(2))
        first = say.cardinal(str(hours), counting=True) + say("hours")
    else:
        first, said_minutes = [], say.cardinal(minutes, counting=True)
    # 3:28 is hours and minutes for a marathon.
    chance = YES if found[1] or is_stopwatch else LIKELY
    seconds = [] if found[3] == "00" else say.sixtieths(found[3]) + ([] if "second" in after else say("second"))
    return first, guessed(said_minutes + say("minute"), chance), guessed(seconds, chance)


@form(r"(\d{1,3}['’′])([0-5]\d)(\"|''|″)", marks="'" + LETTERS)
def minutes_and_seconds(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """5'30"."""
    return say.cardinal(found[1][:-1], counting=True) + say("minute"), say.sixtieths(found[2]), say("second")


@form(
    rf"((?:2[0-4]|[01]?\d):)([0-5]\d)(:[0-5]\d(?:\.\d{{1,3}})?)?(?!\d|:\d)({_HALF_DAY})?",
    marks=":",
    leaves="number clock",
)
def clock_time(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """19:45, 8:05:30, 2:00 p.m.; but 以21:19获胜 is a score, and 按1:20稀释 a ratio."""
    after = context.after(found.end())
    chance = _clock_chance(found, context.before, after)
    if chance < LIKELY:
        return None
    seconds = say.sixtieths(found[3][1:]) + say("second") if found[3] not in (None, ":00") else []
    minutes = say.sixtieths(found[2]) if seconds or found[2] != "00" or "minute" in after else []
    if minutes and (seconds or "minute" not in after):
        minutes += say("minute")
    hour = _hour(say, found[1][:-1], found[4], context)
    return (
        guessed(hour[:-1] if "hour" in after and not minutes else hour, chance),
        guessed(minutes, chance),
        seconds,
        [],
    )


def _clock_chance(found: Found, before: Roles, after: Roles) -> float:
    hour, minute = found[1][:-1], found[2]
    if found[4] or minute[0] == "0" or (hour[0] == "0" and len(hour) > 1) or before & {"daypart", "dated", "clock"}:
        return YES
    has_cue, has_topic = "score" in before or "score" in after, "about-score" in before
    if "about-time" in before and not (has_cue and has_topic):
        return LIKELY if has_topic else YES
    if has_cue or has_topic:
        return NO
    is_range = found.string[found.end() :].lstrip()[:1] in ("-", "~")
    return YES if found[3] or is_range or before & {"time", "era"} or (int(hour) > 12 and minute[1] in "05") else LIKELY


@form(rf"({_HALF_DAY} ?)(?=\d\d?:\d\d)", marks=":", leaves="daypart")
def half_day_first(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """AM 8:00."""
    return [_half_day(say, found[1], context)]


@form(rf"(1[0-2]|0?[1-9])({_HALF_DAY})", marks=LETTERS)
def hour_of_half_day(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """3pm."""
    return _hour(say, found[1], found[2], context), []
