"""Amounts, units, money and arithmetic."""

import unicodedata

from teochew_frontend.pipeline.normalize.cues import Roles, names_a_place
from teochew_frontend.pipeline.normalize.forms import DASH, LETTERS, NUMBER, POWERS, Context, Found, Spoken, form
from teochew_frontend.pipeline.normalize.vocabulary import MYRIAD, Speech, Term, Vocabulary

UNIT = (
    r"(?:[°º] ?[CFcf](?![A-Za-z])|[°º′″℃℉€¢\u3380-\u33df]|[A-Za-zµμΩ\u2126]{1,5}(?![A-Za-z])(?:[²³]|\^?[23](?![\d.]))?)"
)
_ZEROS = {"k": 3, "m": 6, "b": 9}


def unit_named(say: Vocabulary, sign: str) -> Speech | None:
    """The words for kg, m², ㎡, ℃ or USD."""
    sign = "".join(unicodedata.normalize("NFKC", sign.replace("º", "°")).replace("^", "").split())
    power = say(POWERS[sign[-1]]) if sign[-1] in POWERS else []
    base = sign[:-1] if power else sign
    word = say.signs["unit"].get(base) or say.signs["temperature"].get(sign) or say.signs["currency"].get(sign)
    return [*power, word] if word else None


def _is_letter(found: Found, context: Context) -> bool:
    """The g of 5g网络 and the v of 1v1."""
    if found[2] == "g":
        return "code" in context.after(found.end())
    return found[2] == "v" and found.string[found.end() : found.end() + 1].isdigit()


@form(rf"({NUMBER})( ?{UNIT})(?:(/{UNIT}))?", marks=LETTERS, leaves="number rate")
def measure(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """350ml, 12m², 60km/h, 20 USD."""
    unit = unit_named(say, found[2])
    if not unit or _is_letter(found, context):
        return None
    amount = say.cardinal(found[1], counting="ordinal" not in context.before)
    if not found[3]:
        return amount, unit
    divisor = unit_named(say, found[3][1:])
    return (say("per") + divisor + amount, unit, []) if divisor else None


@form(rf"({NUMBER})(w)(?![A-Za-z\d])", marks=LETTERS, leaves="number")
def myriads(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """The 30w of chat. Watts are a capital."""
    return say.cardinal(found[1], counting=True), [say.place(MYRIAD)]


@form(f"(/)({UNIT})?", marks="/")
def per(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """The slash of 5元/斤 and 30人/km²."""
    if "rate" not in context.before:
        return None
    if found[2]:
        return (say("per"), unit) if (unit := unit_named(say, found[2])) else None
    return [say("per")] if "counter" in context.after(found.end()) else None


@form(f"({UNIT})", marks=LETTERS, leaves="number rate")
def lone_unit(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """2万km, and signs that can only be units, such as ℃."""
    is_sure = not found[1].isascii() or ("magnitude" in context.before and len(found[1]) > 1)
    return [unit] if is_sure and (unit := unit_named(say, found[1])) else None


@form(
    rf"(([A-Z]{{0,3}}[$¢-¥฿₠-₿]|[A-Za-z]{{2,3}}) ?({NUMBER})(?: ?{DASH} ?({NUMBER})(?![\d%]))?"
    r"(?:((?i:k|m|bn?))(?![A-Za-z])| ?([^\W\x00-\u33ff]+))?)",
    marks="$" + LETTERS,
    leaves="number rate",
)
def money(found: Found, context: Context, say: Vocabulary) -> Spoken:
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


def _scaled(say: Vocabulary, number: str, scale: str | None) -> Speech:
    if scale:
        zeros = _ZEROS[scale[0].lower()]
        whole, _, fraction = number.partition(".")
        number = f"{whole}{fraction[:zeros].ljust(zeros, '0')}.{fraction[zeros:]}"
    return say.cardinal(number, counting=True)


def _with_currency(say: Vocabulary, amount: Speech, currency: Term, after: Roles) -> Speech:
    """The text may name the currency again, or give its last character: US$5元 is 五美元."""
    if "yuan" not in after:
        return amount if "currency" in after else [*amount, currency]
    if not currency.simplified.endswith(say.signs["currency"]["¥"].simplified):
        return [currency, *amount]
    return [*amount, Term(currency.simplified[:-1], currency.traditional[:-1])] if currency.simplified[1:] else amount


def _is_counting(before: Roles, after: Roles) -> bool:
    return "counter" in after and not names_a_place(before, after)


def _proportion(say: Vocabulary, amount: str, sign: str) -> Speech:
    """百分之百 has no 一."""
    return [
        say.signs["proportion"][sign],
        *([say.place("100")] if (amount, sign) == ("100", "%") else say.cardinal(amount)),
    ]


@form(f"({NUMBER})")
def number(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """4,650.5; 第2 and 2楼 with 二, but 2个 with 两."""
    return [say.cardinal(found[1], _is_counting(context.before, context.after(found.end())))]


@form(r"([1-9]\d{0,2}(?: \d{3}){0,4} 000)(?![\d.]| \d)", marks=" ")
def spaced_thousands(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """1 000 000. Only a round one: 138 100 may well be two numbers."""
    return None if context.before & {"code", "dial"} else [say.cardinal(found[1].replace(" ", ""))]


@form(r"(?<![\w.)])(\.\d+)(?![.\d])", marks=".")
def bare_decimal(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """= .5, but not a full stop before a number."""
    return [say.cardinal(found[1])] if found.start() and "amount" in context.before else None


@form(rf"({NUMBER} ?[%‰‱])", marks="%" + LETTERS)
def percentage(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """12.5%, 3‰."""
    return [_proportion(say, found[1][:-1].rstrip(), found[1][-1])]


@form(rf"(?<!\d/)(({NUMBER}) ?/ ?({NUMBER}))(?![\d/])", marks="/")
def fraction(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """3/4, and the division in 6/2=3."""
    above, below = found[2], found[3]
    if context.before & {"code", "dial"}:
        return None
    if "sum" in context.before and (len(above), above) >= (len(below), below):
        return [say.cardinal(above) + say("divided-by") + say.cardinal(below)]
    return [say.over(above, below)]


@form(r"(\d{1,3})( ([1-9])/([2-9]|1[0-6]))(?![\d/])", marks="/")
def mixed_fraction(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """3 1/2."""
    return (
        (say.cardinal(found[1]), say("and-fraction") + say.over(found[3], found[4]))
        if int(found[3]) < int(found[4])
        else None
    )


@form(rf"({NUMBER})( ?: ?)(?=\d)", marks=":", leaves="ordinal score")
def ratio(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """3:2, 1:2:4."""
    return say.cardinal(found[1]), say("ratio")


@form(r"(\d{1,3})( ?- ?)(\d{1,3})(?![\d.%]|[^\W\d])", marks="-")
def score(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """以2-3不敌; with no cue, 3-1, since a range would rise."""
    after = context.after(found.end())
    if context.before & {"sum", "ordinal", "letter"} or after & {"counter", "label"}:
        return None
    if "score" in context.before | after or int(found[1]) >= int(found[3]):
        return say.cardinal(found[1]), say("ratio"), say.cardinal(found[3])
    return None


@form(rf"({NUMBER})( ?{DASH} ?)(?=(-?{NUMBER}) ?(?:([%‰‱])|({UNIT}))?)", marks="-~", leaves="amount")
def number_range(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """2-3个, 10~20%: what follows the second number also tells how to say the first."""
    if "sum" in context.before and "~" not in found[2]:
        return None
    if found[4]:
        return _proportion(say, found[1], found[4]), say("to")
    has_unit = found[5] is not None and unit_named(say, found[5]) is not None
    return say.cardinal(found[1], has_unit or _is_counting(context.before, context.after(found.end(3)))), say("to")


@form(r"([1-9][1-9])(?![\d.,])")
def discount(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """85折."""
    return [say.digits(found[1])] if "discount" in context.after(found.end()) else None


@form(r"(\d{1,4}(?:st|nd|rd|th))(?![A-Za-z])", marks=LETTERS)
def english_ordinal(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """21st."""
    return [([] if "ordinal" in context.before else say("ordinal")) + say.cardinal(found[1][:-2])]


_LONGEST_BRACKET = 8
_AMOUNT_AHEAD = r"(?=[-(]?[$¢-¥₠-₿]?\d)"


def _is_bracket(found: Found) -> bool:
    """Whether a < or > has its partner close by, as in <1> and <b>."""
    start, end = found.span()
    if found[1][0] == "<":
        return ">" in found.string[end : end + _LONGEST_BRACKET]
    return "<" in found.string[max(start - _LONGEST_BRACKET, 0) : start]


@form(rf"({DASH} ?)(?:{_AMOUNT_AHEAD}|(?=[A-Za-z(]))", marks="-~", leaves="amount")
def dash(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """3月-5月 and 8:00~9:00 are ranges; 5-2=3 is a subtraction."""
    if "sum" in context.before and found[1].rstrip() == "-":
        return (
            [say("minus")] if context.before & {"number", "letter"} or found.string[found.start() - 1] == ")" else None
        )
    is_range = "number" in context.before and not found.string[found.end()].isalpha()
    return [say("to")] if is_range else None


@form(rf"(?<!-)(-)(?=[$¢-¥₠-₿]?({NUMBER})(?: ?{DASH} ?-?{NUMBER})? ?(℃|℉|[°º] ?[CF])?)", marks="-", leaves="amount")
def negative(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """-5, and 零下 for -5℃."""
    is_temperature = found[3] or "temperature" in context.after(found.end(2))
    return [say("below-zero" if is_temperature else "negative")]


@form(r"(\+)(?=\d)", marks="+", leaves="amount")
def positive(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """+5, with nothing to add it to."""
    has_addend = context.before & {"number", "letter"} or found.string.endswith((")", "+"), 0, found.start())
    return None if has_addend else [say("positive")]


@form(r"([*xX] ?)(?=\(?-?\d)", marks="*" + LETTERS, leaves="amount")
def times_sign(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """3*4, 1920x1080."""
    return [say("times")] if "number" in context.before or found.string.endswith(")", 0, found.start()) else None


@form(
    r"(?<![-<>=])((?:[<>!=]=|[+=<>×÷±√≈≠≤-≧⩽⩾])(?![<>=]) ?)(?=([-.(√$¥]?\d|[^\W_])?)",
    marks="+=<>" + LETTERS,
    leaves="amount",
)
def operator(found: Found, context: Context, say: Vocabulary) -> Spoken:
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


@form(r"(\^-?\d{1,4}(?!\d)|⁻?[⁰¹²³⁴-⁹]{1,4})", marks="^" + LETTERS)
def power(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """10², 2^10, 10⁻³."""
    if not context.before & {"number", "sum"}:
        return None
    exponent = unicodedata.normalize("NFKC", found[1]).lstrip("^")
    if exponent in POWERS:
        return [say("of", POWERS[exponent])]
    return [_raised_to(say, exponent)]


@form(r"(\d(?:\.\d{1,20}|(?=[eE][-+])))([eE][-+]?\d{1,3})(?!\w)", marks=LETTERS)
def scientific_notation(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """6.02e23, 1e-5."""
    return say.cardinal(found[1]), say("times") + say.cardinal("10") + _raised_to(say, found[2][1:])


def _raised_to(say: Vocabulary, exponent: str) -> Speech:
    sign = say("negative") if exponent[0] in "-−" else []
    return say("of") + sign + say.cardinal(exponent.lstrip("+-−")) + say("power")


@form(r"((?:N[Oo]\.|№) ?)(?=\d{1,3}(?!\d))", marks=LETTERS, leaves="ordinal")
def numero(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """No.1."""
    return [say("ordinal")]


@form(r"([^\x00-\x7f])", marks=LETTERS)
def numeric_sign(found: Found, context: Context, say: Vocabulary) -> Spoken:
    """①, Ⅳ, the ₂ of H₂O, and ½."""
    value = unicodedata.numeric(found[1], None)
    if value is None or found[1].isalpha():
        return None
    if value.is_integer():
        return [say.cardinal(str(int(value)))]
    above, _, below = unicodedata.normalize("NFKC", found[1]).partition("⁄")
    return [(say("and-fraction") if "number" in context.before else []) + say.over(above, below)]
