"""Amounts, and the ways to relate two of them."""

from teochew_frontend.pipeline.normalize.cues import Roles, names_a_place
from teochew_frontend.pipeline.normalize.numbers import cardinal, digits, over
from teochew_frontend.pipeline.normalize.rule import DASH, LETTERS, NUMBER, Context, Found, Spoken, rule
from teochew_frontend.pipeline.normalize.rules.measures import UNIT, unit_named
from teochew_frontend.pipeline.normalize.words import Speech, numeral, say, signs


def _is_counting(before: Roles, after: Roles) -> bool:
    return "counter" in after and not names_a_place(before, after)


def _proportion(amount: str, sign: str) -> Speech:
    """百分之百 has no 一."""
    return [signs("proportion")[sign], *([numeral(["100"])] if (amount, sign) == ("100", "%") else cardinal(amount))]


@rule(f"({NUMBER})")
def number(found: Found, context: Context) -> Spoken:
    """4,650.5; 第2 and 2楼 with 二, but 2个 with 两."""
    return [cardinal(found[1], _is_counting(context.before, context.after(found.end())))]


@rule(r"([1-9]\d{0,2}(?: \d{3}){0,4} 000)(?![\d.]| \d)", marks=" ")
def spaced_thousands(found: Found, context: Context) -> Spoken:
    """1 000 000. Only a round one: 138 100 may well be two numbers."""
    return None if context.before & {"code", "dial"} else [cardinal(found[1].replace(" ", ""))]


@rule(r"(?<![\w.)])(\.\d+)(?![.\d])", marks=".")
def bare_decimal(found: Found, context: Context) -> Spoken:
    """= .5, but not a full stop before a number."""
    return [cardinal(found[1])] if found.start() and "amount" in context.before else None


@rule(rf"({NUMBER} ?[%‰‱])", marks="%" + LETTERS)
def percentage(found: Found, context: Context) -> Spoken:
    """12.5%, 3‰."""
    return [_proportion(found[1][:-1].rstrip(), found[1][-1])]


@rule(rf"(?<!\d/)(({NUMBER}) ?/ ?({NUMBER}))(?![\d/])", marks="/")
def fraction(found: Found, context: Context) -> Spoken:
    """3/4, and the division in 6/2=3."""
    above, below = found[2], found[3]
    if context.before & {"code", "dial"}:
        return None
    if "sum" in context.before and (len(above), above) >= (len(below), below):
        return [cardinal(above) + say("divided-by") + cardinal(below)]
    return [over(above, below)]


@rule(r"(\d{1,3})( ([1-9])/([2-9]|1[0-6]))(?![\d/])", marks="/")
def mixed_fraction(found: Found, context: Context) -> Spoken:
    """3 1/2."""
    return (
        (cardinal(found[1]), say("and-fraction") + over(found[3], found[4])) if int(found[3]) < int(found[4]) else None
    )


@rule(rf"({NUMBER})( ?: ?)(?=\d)", marks=":", leaves="ordinal score")
def ratio(found: Found, context: Context) -> Spoken:
    """3:2, 1:2:4."""
    return cardinal(found[1]), say("ratio")


@rule(r"(\d{1,3})( ?- ?)(\d{1,3})(?![\d.%]|[^\W\d])", marks="-")
def score(found: Found, context: Context) -> Spoken:
    """以2-3不敌; with no cue, 3-1, since a range would rise."""
    after = context.after(found.end())
    if context.before & {"sum", "ordinal", "letter"} or after & {"counter", "label"}:
        return None
    if "score" in context.before | after or int(found[1]) >= int(found[3]):
        return cardinal(found[1]), say("ratio"), cardinal(found[3])
    return None


@rule(rf"({NUMBER})( ?{DASH} ?)(?=(-?{NUMBER}) ?(?:([%‰‱])|({UNIT}))?)", marks="-~", leaves="amount")
def number_range(found: Found, context: Context) -> Spoken:
    """2-3个, 10~20%: what follows the second number also tells how to say the first."""
    if "sum" in context.before and "~" not in found[2]:
        return None
    if found[4]:
        return _proportion(found[1], found[4]), say("to")
    has_unit = found[5] is not None and unit_named(found[5]) is not None
    return cardinal(found[1], has_unit or _is_counting(context.before, context.after(found.end(3)))), say("to")


@rule(r"([1-9][1-9])(?![\d.,])")
def discount(found: Found, context: Context) -> Spoken:
    """85折."""
    return [digits(found[1])] if "discount" in context.after(found.end()) else None


@rule(r"(\d{1,4}(?:st|nd|rd|th))(?![A-Za-z])", marks=LETTERS)
def english_ordinal(found: Found, context: Context) -> Spoken:
    """21st."""
    return [([] if "ordinal" in context.before else say("ordinal")) + cardinal(found[1][:-2])]
