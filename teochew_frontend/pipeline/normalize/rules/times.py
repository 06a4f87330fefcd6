"""Times of day."""

from teochew_frontend.pipeline.normalize.numbers import cardinal, digits
from teochew_frontend.pipeline.normalize.rule import LETTERS, Context, Found, Spoken, rule
from teochew_frontend.pipeline.normalize.words import Speech, say

_HALF_DAY = r" ?[AaPp](?:\. ?[Mm]\.?|[Mm])(?![A-Za-z])"


def _half_day(letters: str, context: Context) -> Speech:
    """a.m. or p.m., unless the text already has such a word."""
    return [] if "daypart" in context.before else say("am" if letters.strip()[0] in "Aa" else "pm")


def _hour(number: str, half_day: str | None, context: Context) -> Speech:
    return (_half_day(half_day, context) if half_day else []) + cardinal(number, counting=True) + say("hour")


def _sixtieths(number: str) -> Speech:
    return digits(number) if number[0] == "0" and number != "00" else cardinal(number)


@rule(rf"((?:2[0-4]|[01]?\d):)([0-5]\d)(:[0-5]\d(?:\.\d{{1,3}})?)?(?!\d|:\d)({_HALF_DAY})?", marks=":")
def clock_time(found: Found, context: Context) -> Spoken:
    """19:45, 8:05:30, 2:00 p.m.; but 以21:19获胜 is a score."""
    after = context.after(found.end())
    if "score" in context.before | after and "0" not in (found[1][0], found[2][0]) and not found[4]:
        return None
    seconds = _sixtieths(found[3][1:]) + say("second") if found[3] not in (None, ":00") else []
    minutes = _sixtieths(found[2]) if seconds or found[2] != "00" or "minute" in after else []
    if minutes and (seconds or "minute" not in after):
        minutes += say("minute")
    return _hour(found[1][:-1], found[4], context), minutes, seconds, []


@rule(rf"({_HALF_DAY} ?)(?=\d\d?:\d\d)", marks=":", leaves="daypart")
def half_day_first(found: Found, context: Context) -> Spoken:
    """AM 8:00."""
    return [_half_day(found[1], context)]


@rule(rf"(1[0-2]|0?[1-9])({_HALF_DAY})", marks=LETTERS)
def hour_of_half_day(found: Found, context: Context) -> Spoken:
    """3pm."""
    return _hour(found[1], found[2], context), []
