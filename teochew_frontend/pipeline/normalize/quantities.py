"""The forms of amounts, units, money and arithmetic."""

import re
import unicodedata

from teochew_frontend.pipeline.normalize.cues import Roles
from teochew_frontend.pipeline.normalize.forms import DASH, LETTERS, NUMBER, POWERS, Found, RunContext, Spoken, form
from teochew_frontend.pipeline.normalize.plain import is_counting, read_integer
from teochew_frontend.pipeline.normalize.vocabulary import (
    LIKELY,
    MYRIAD,
    THOUSAND,
    YES,
    NumberVocabulary,
    Speech,
    Term,
    guessed,
)

UNIT = (
    r"(?:[°º] ?[CFcf](?![A-Za-z])|[°º′″℃℉\u3380-\u33df]|[$¢-¥฿₠-₿](?!\d)"
    r"|[A-Za-zµμΩ\u2126]{1,5}(?![A-Za-z])(?:[²³]|(?:\^|(?<=[mM])|(?<=ft))[23](?![\d.]))?)"
)
_ZEROS = {"k": 3, "m": 6, "b": 9}
_USUAL_BASE = "[15]0*|12|24"
"""What a rate is given for: 每100公里, 每500克, 每24小时."""
_NO_FRACTION = frozenset({"code", "dial", "about-pair", "ordinal"})
_LONGEST_BRACKET = 8
_AMOUNT_AHEAD = r"(?=[-(]?[$¢-¥₠-₿]?\d)"


def unit_named(say: NumberVocabulary, sign: str, before: Roles = frozenset()) -> Speech | None:
    """The words for kg, m², ㎡, ℃, USD, or a prefix and a unit such as MWh."""
    sign = "".join(unicodedata.normalize("NFKC", sign.replace("º", "°")).replace("^", "").split())
    power = say(POWERS[sign[-1]]) if sign[-1] in POWERS else []
    base, signs = sign[:-1] if power else sign, say.signs
    if "about-weather" in before and sign in signs["usual temperature"]:
        return [signs["usual temperature"][sign]]
    if term := signs["unit"].get(base) or signs["temperature"].get(sign) or signs["currency"].get(sign):
        return [*power, term]
    if base[:1] in signs["prefix"] and base[1:] in signs["base"]:
        prefix, unit = signs["prefix"][base[0]], signs["base"][base[1:]]
        return [*power, Term(prefix.simplified + unit.simplified, prefix.traditional + unit.traditional)]
    # A lone A or N is a unit only beside another, as in 5V2A.
    is_sure = len(base) > 1 or "rate" in before or "about-physics" in before
    return [signs["base"][base]] if is_sure and base in signs["base"] else None


def _is_letter(found: Found, context: RunContext) -> bool:
    """The g of 5g网络, the v of 1v1, and any letter inside a code such as A5L."""
    if found[2] == "g":
        return "code" in context.after(found.end())
    if found[2] in ("v", "V") and re.match(r"\d{1,2}(?![\d.]| ?[A-Za-z])", found.string[found.end() : found.end() + 4]):
        return True
    return "letter" in context.before and len(found[2]) == 1 and found[2].isupper() and "sum" not in context.before


@form(rf"({NUMBER})( ?{UNIT})(/{UNIT})", marks="/", leaves="number rate")
def measure_per_unit(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """60km/h, which is said from its end."""
    unit, divisor = unit_named(say, found[2], context.before), unit_named(say, found[3][1:])
    return (say("per") + divisor + say.cardinal(found[1], counting=True), unit, []) if unit and divisor else None


@form(rf"({NUMBER})( ?{UNIT})", marks="$" + LETTERS, leaves="number rate")
def measure(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """350ml, 12m², 20 USD, 5$."""
    unit = unit_named(say, found[2], context.before)
    if not unit or _is_letter(found, context):
        return None
    return say.cardinal(found[1], counting="ordinal" not in context.before), unit


@form(rf"({NUMBER})([wWkK])(?![A-Za-z\d])", marks=LETTERS)
def chat_magnitude(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """The 30w and 月薪8K of chat. Otherwise 30W is watts, and 4K a screen."""
    is_money = "money" in context.before or "currency" in context.after(found.end())
    if not is_money and (found[2] != "w" or "about-physics" in context.before):
        return None
    return say.cardinal(found[1], counting=True), [say.place(MYRIAD if found[2] in "wW" else THOUSAND)]


@form(rf"(/ ?)(?:({UNIT})|(?=({NUMBER})( ?{UNIT})?()))?", marks="/", leaves="amount rate")
def per(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """The slash of 5元/斤, 200/人, 30人/km² and 7L/100km, but not of the list 175cm/65kg."""
    before = context.before
    if found[3]:
        has_unit = unit_named(say, found[4]) if found[4] else "counter" in context.after(found.end(5))
        is_period = not found[4] and "period" in context.after(found.end(5))
        is_base = "currency" in before or is_period or re.fullmatch(_USUAL_BASE, found[3])
        return [say("per")] if "rate" in before and has_unit and is_base else None
    if found[2]:
        return (say("per"), unit) if "rate" in before and (unit := unit_named(say, found[2])) else None
    after = context.after(found.end())
    is_amount = "rate" in before or ("number" in before and found.start() > 0 and "dated" not in before)
    return [say("per")] if is_amount and after & {"counter", "countable", "per"} else None


@form(r"(/)(?=\d)", marks="/", leaves="")
def list_slash(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """Without a pause, 120/80 would sound like 128 and 10."""
    return [say("pause")] if "number" in context.before and found.string[found.start() - 1].isdigit() else None


@form(f"({UNIT})", marks="$" + LETTERS, leaves="number rate")
def lone_unit(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """2万km, and signs that can only be units, such as ℃."""
    is_sure = not found[1].isascii() or ("magnitude" in context.before and len(found[1]) > 1)
    is_currency = (
        unicodedata.category(found[1][0]) == "Sc" and found[1] not in "€¢" and "magnitude" not in context.before
    )
    return [unit] if is_sure and not is_currency and (unit := unit_named(say, found[1], context.before)) else None


@form(
    rf"(([A-Z]{{0,3}}[$¢-¥฿₠-₿]|[A-Za-z]{{2,3}}) ?({NUMBER})(?: ?{DASH} ?({NUMBER})(?![\d%]))?"
    r"(?:((?i:k|m|bn?))(?![A-Za-z])| ?([^\W\x00-\u33ff]+))?)",
    marks="$" + LETTERS,
    leaves="number rate currency",
)
def money(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """$15, HK$2.5万, RMB 10-20, $1.5m. The currency is said last, and once: ¥15元."""
    currency = say.signs["currency"].get(found[2])
    if not currency:
        return None
    speech = _scaled(say, found[3], found[5])
    if found[4]:
        speech += say("to") + _scaled(say, found[4], found[5])
    if found[6]:
        speech.append(Term(found[6], found[6]))
    return [_with_currency(say, speech, currency, context.after(found.end()))]


def _scaled(say: NumberVocabulary, number: str, scale: str | None) -> Speech:
    if scale:
        zeros = _ZEROS[scale[0].lower()]
        whole, _, fraction = number.partition(".")
        number = f"{whole}{fraction[:zeros].ljust(zeros, '0')}.{fraction[zeros:]}"
    return say.cardinal(number.removesuffix(".00"), counting=True)


def _with_currency(say: NumberVocabulary, amount: Speech, currency: Term, after: Roles) -> Speech:
    """The text may name the currency again, or give its last character: US$5元 is 五美元."""
    if "yuan" not in after:
        return amount if "currency" in after else [*amount, currency]
    if not currency.simplified.endswith(say("yuan")[0].simplified):
        return [currency, *amount]
    return [*amount, Term(currency.simplified[:-1], currency.traditional[:-1])] if currency.simplified[1:] else amount


@form(rf"({NUMBER})(?=( ?[A-Za-z]{{0,5}}))")
def number(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """4,650.5, or a whole number inside a longer run, where it may count a unit that is spelled out, as in 2GB."""
    before, after = context.before, context.after(found.end())
    if say.is_listed("unit", found[2].strip()):
        after |= {"counter"}
    if found[1].isdecimal():
        return [read_integer(say, found[1], before, after, context.spoken_digits)[0]]
    return [say.cardinal(found[1].removesuffix(".00") if "currency" in after else found[1], "currency" in after)]


@form(r"([1-9]\d{0,2}(?: \d{3}){0,4} 000)(?![\d.]| \d)", marks=" ")
def spaced_thousands(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """1 000 000. Only a round one: 138 100 may well be two numbers."""
    return None if context.before & {"code", "dial"} else [say.cardinal(found[1].replace(" ", ""))]


@form(r"(?<![\w.)])(\.\d+)(?![.\d])(?=( ?[a-z]{2,3}(?![A-Za-z]))?)( ?[%‰])?", marks=".", leaves="number magnitude")
def bare_decimal(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """涨了.5% and 误差为.25毫米, but not a full stop before a number."""
    before = context.before
    is_due = "measured" in before or (found.start() > 0 and "amount" in before)
    has_unit = found[3] or (found[2] and unit_named(say, found[2]))
    if not (is_due or has_unit):
        return None
    speech = say.proportion(found[1], found[3][-1]) if found[3] else say.cardinal(found[1])
    return guessed(speech, YES if is_due else LIKELY), None, []


@form(rf"({NUMBER} ?[%‰‱])", marks="%" + LETTERS)
def percentage(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """12.5%, 3‰."""
    return [say.proportion(found[1][:-1].rstrip(), found[1][-1])]


@form(rf"(?<!\d/)(({NUMBER}) ?/ ?({NUMBER}))(?![\d/])", marks="/")
def fraction(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """3/4, and the division in 6/2=3. The slash of 血压120/80 and 1/2号线 only parts two numbers."""
    above, below = found[2].replace(",", ""), found[3].replace(",", "")
    before, after = context.before, context.after(found.end())
    is_improper = float(above) >= float(below)
    if "sum" in before:
        return [
            say.cardinal(above) + say("divided-by") + say.cardinal(below) if is_improper else say.over(above, below)
        ]
    is_large = len(above) > 2 and not re.fullmatch("10+", below)
    if before & _NO_FRACTION or "label" in after or is_large or (is_improper and len(below) > 1):
        return None
    may_be_date = above.isdecimal() and float(above) <= 12 and 2 < float(below) <= 31
    is_placed = "amount" in before or after & {"counter", "of"}
    return [guessed(say.over(above, below), LIKELY if is_improper or (may_be_date and not is_placed) else YES)]


@form(r"(\d{1,3})( ([1-9])/([2-9]|1[0-6]))(?![\d/])", marks="/")
def mixed_fraction(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """3 1/2."""
    return (
        (say.cardinal(found[1]), say("and-fraction") + say.over(found[3], found[4]))
        if int(found[3]) < int(found[4])
        else None
    )


@form(rf"({NUMBER})( ?: ?)(?=\d)", marks=":", leaves="ordinal score")
def ratio(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """3:2, 1:2:4."""
    return say.cardinal(found[1]), say("ratio")


@form(r"(\d{1,3})( ?- ?)(\d{1,3})(?![\d.%℃℉°]|[^\W\d])", marks="-")
def score(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """以2-3不敌; with no cue, 3-1, since a range would rise."""
    before, after = context.before, context.after(found.end())
    has_cue = "score" in before or "score" in after
    if before & {"sum", "ordinal", "letter", "sign"} or (after & {"counter", "label"} and "score" not in after):
        return None
    if not (has_cue or "about-score" in before or int(found[1]) >= int(found[3])):
        return None
    chance = YES if has_cue or "about-score" in before else LIKELY
    return say.cardinal(found[1]), guessed(say("ratio"), chance), say.cardinal(found[3])


@form(rf"({NUMBER})( ?{DASH} ?)(?=(-?{NUMBER}) ?(?:([%‰‱])|({UNIT}))?)", marks="-~", leaves="amount")
def number_range(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """2-3个, 10~20%: what follows the second number also tells how to say the first."""
    before, after = context.before, context.after(found.end(3))
    if ("sum" in before and "~" not in found[2]) or ("sign" in before and "--" in found[2]):
        return None
    if found[4]:
        return say.proportion(found[1], found[4]), say("to")
    has_unit = found[5] is not None and unit_named(say, found[5]) is not None
    is_open = len(found[0]) == 2 == len(found[3]) + 1 and not (has_unit or after - {"word", "verb"} or before)
    first = say.cardinal(found[1], has_unit or is_counting(before, after))
    return first, guessed(say("to"), LIKELY if is_open else YES)


@form(r"(\d{1,4}(?:st|nd|rd|th))(?![A-Za-z])", marks=LETTERS)
def english_ordinal(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """21st."""
    return [([] if "ordinal" in context.before else say("ordinal")) + say.cardinal(found[1][:-2])]


def _is_bracket(found: Found) -> bool:
    """Whether a < or > has its partner close by, as in <1> and <b>."""
    start, end = found.span()
    if found[1][0] == "<":
        return ">" in found.string[end : end + _LONGEST_BRACKET]
    return "<" in found.string[max(start - _LONGEST_BRACKET, 0) : start]


@form(
    rf"((?:--(?![\d.]{{1,5}}[℃°])|[-~]) ?)(?:{_AMOUNT_AHEAD}(?=[-~\d.]{{0,12}}([℃°%])?)|(?=[A-Za-z(]|$))",
    marks="-~",
    leaves="amount range",
)
def dash(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """3月-5月, 8:00~9:00 and 周一-周五 are ranges; 5-2=3 is a subtraction."""
    before, ahead = context.before, found.string[found.end() : found.end() + 1]
    if "sum" in before and found[1].rstrip() == "-":
        return [say("minus")] if before & {"number", "letter"} or found.string[found.start() - 1] == ")" else None
    if not ahead:
        return [say("to")] if "range" in (context.beyond if found.start() else before) else None
    # The dash of 今天-5℃ and 今年-200万 is a minus.
    is_amount = (
        found[2] or "temperature" in context.beyond or ("time" in before and context.beyond & {"magnitude", "currency"})
    )
    is_range = "number" in before or ("range" in before and not (is_amount and "-" in found[1]))
    return [say("to")] if is_range and not ahead.isalpha() else None


@form(
    rf"(?:(?<!-)|(?<=\d-))(-)(?=[$¢-¥₠-₿]?({NUMBER}(?: ?{DASH} ?[-+]?{NUMBER})?) ?(℃|℉|[°º] ?[CF])?)",
    marks="-",
    leaves="amount sign",
)
def negative(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """-5, and 零下 for -5℃."""
    is_temperature = found[3] or "temperature" in context.after(found.end(2))
    return [say("below-zero" if is_temperature else "negative")]


@form(r"(\+)(?=\d)", marks="+", leaves="amount")
def positive(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """+5, with nothing to add it to."""
    has_addend = context.before & {"number", "letter"} or found.string.endswith((")", "+"), 0, found.start())
    return None if has_addend else [say("positive")]


@form(r"(?!(?<=\b0)x)([*xX] ?)(?=\(?-?\d)", marks="*" + LETTERS, leaves="amount")
def times_sign(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """3*4, 1920x1080."""
    return [say("times")] if "number" in context.before or found.string.endswith(")", 0, found.start()) else None


@form(
    r"(?<![-<>=])((?:[<>!=]=|[+=<>×÷±√≈≠≤-≧⩽⩾])(?![<>=]) ?)(?=([-.(√$¥]?\d|[^\W_])?)",
    marks="+=<>" + LETTERS,
    leaves="amount",
)
def operator(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """1+1=2, 温度<90, 18+. Brackets, arrows and faces made of the same signs are left alone."""
    sign, operand = found[1].rstrip(), found[2] or ""
    follows_number, precedes_number = "number" in context.before, operand[-1:].isdigit()
    if sign in ("<", ">"):
        applies = precedes_number and (follows_number or not _is_bracket(found))
    elif sign in ("×", "√"):
        applies = precedes_number or (follows_number and bool(operand))
    else:
        applies = "=" not in sign or follows_number or bool(operand or context.after(found.end()))
    return [[say.signs["operator"][sign]]] if applies else None


@form(r"(\^-?\d{1,4}(?!\d)|⁻?[⁰¹²³⁴-⁹]{1,4})", marks="^" + LETTERS, leaves="number rate")
def power(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """10², 2^10, 10⁻³."""
    if not context.before & {"number", "sum"}:
        return None
    exponent = unicodedata.normalize("NFKC", found[1]).lstrip("^")
    if exponent in POWERS:
        return [say("of", POWERS[exponent])]
    return [_raised_to(say, exponent)]


@form(r"(\d(?:\.\d{1,20}|(?=[eE][-+])))([eE][-+]?\d{1,3})(?!\w)", marks=LETTERS)
def scientific_notation(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """6.02e23, 1e-5."""
    return say.cardinal(found[1]), say("times") + say.cardinal("10") + _raised_to(say, found[2][1:])


def _raised_to(say: NumberVocabulary, exponent: str) -> Speech:
    sign = say("negative") if exponent[0] in "-−" else []
    return say("of") + sign + say.cardinal(exponent.lstrip("+-−")) + say("power")


@form(r"((?:N[Oo]\.|№) ?)(?=\d{1,3}(?!\d))", marks=LETTERS, leaves="ordinal")
def numero(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """No.1."""
    return [say("ordinal")]


@form(r"([^\x00-\x7f])", marks=LETTERS)
def numeric_sign(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """①, Ⅳ, the ₂ of H₂O, and ½."""
    value = unicodedata.numeric(found[1], None)
    if value is None or found[1].isalpha():
        return None
    if value.is_integer():
        return [say.cardinal(str(int(value)))]
    above, _, below = unicodedata.normalize("NFKC", found[1]).partition("⁄")
    return [(say("and-fraction") if "number" in context.before else []) + say.over(above, below)]
