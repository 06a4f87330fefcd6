"""Signs of arithmetic, and characters that hold a whole number."""

import unicodedata

from teochew_frontend.pipeline.normalize.numbers import cardinal, over
from teochew_frontend.pipeline.normalize.rule import DASH, LETTERS, NUMBER, Context, Found, Spoken, rule
from teochew_frontend.pipeline.normalize.words import POWERS, Speech, say, signs

_LONGEST_BRACKET = 8
_AMOUNT_AHEAD = r"(?=[-(]?[$¢-¥₠-₿]?\d)"


def _is_bracket(found: Found) -> bool:
    """Whether a < or > has its partner close by, as in <1> and <b>."""
    start, end = found.span()
    if found[1][0] == "<":
        return ">" in found.string[end : end + _LONGEST_BRACKET]
    return "<" in found.string[max(start - _LONGEST_BRACKET, 0) : start]


@rule(rf"({DASH} ?)(?:{_AMOUNT_AHEAD}|(?=[A-Za-z(]))", marks="-~", leaves="amount")
def dash(found: Found, context: Context) -> Spoken:
    """3月-5月 and 8:00~9:00 are ranges; 5-2=3 is a subtraction."""
    if "sum" in context.before and found[1].rstrip() == "-":
        return (
            [say("minus")] if context.before & {"number", "letter"} or found.string[found.start() - 1] == ")" else None
        )
    is_range = "number" in context.before and not found.string[found.end()].isalpha()
    return [say("to")] if is_range else None


@rule(rf"(?<!-)(-)(?=[$¢-¥₠-₿]?({NUMBER})(?: ?{DASH} ?-?{NUMBER})? ?(℃|℉|[°º] ?[CF])?)", marks="-", leaves="amount")
def negative(found: Found, context: Context) -> Spoken:
    """-5, and 零下 for -5℃."""
    is_temperature = found[3] or "temperature" in context.after(found.end(2))
    return [say("below-zero" if is_temperature else "negative")]


@rule(r"(\+)(?=\d)", marks="+", leaves="amount")
def positive(found: Found, context: Context) -> Spoken:
    """+5, with nothing to add it to."""
    has_addend = context.before & {"number", "letter"} or found.string.endswith((")", "+"), 0, found.start())
    return None if has_addend else [say("positive")]


@rule(r"([*xX] ?)(?=\(?-?\d)", marks="*" + LETTERS, leaves="amount")
def times_sign(found: Found, context: Context) -> Spoken:
    """3*4, 1920x1080."""
    return [say("times")] if "number" in context.before or found.string.endswith(")", 0, found.start()) else None


@rule(
    r"(?<![-<>=])((?:[<>!=]=|[+=<>×÷±√≈≠≤-≧⩽⩾])(?![<>=]) ?)(?=([-.(√$¥]?\d|[^\W_])?)",
    marks="+=<>" + LETTERS,
    leaves="amount",
)
def operator(found: Found, context: Context) -> Spoken:
    """1+1=2, 温度<90, 18+. Brackets, arrows and faces made of the same signs are left alone."""
    sign, operand = found[1].rstrip(), found[2] or ""
    follows_number, precedes_number = "number" in context.before, operand[-1:].isdigit()
    if sign in ("<", ">"):
        applies = precedes_number and (follows_number or not _is_bracket(found))
    elif sign in ("×", "√"):
        applies = precedes_number or (follows_number and bool(operand))
    else:
        applies = "=" not in sign or follows_number or bool(operand or context.after(found.end()))
    return [[signs("operator")[sign]]] if applies else None


@rule(r"(\^-?\d{1,4}(?!\d)|⁻?[⁰¹²³⁴-⁹]{1,4})", marks="^" + LETTERS)
def power(found: Found, context: Context) -> Spoken:
    """10², 2^10, 10⁻³."""
    if not context.before & {"number", "sum"}:
        return None
    exponent = unicodedata.normalize("NFKC", found[1]).lstrip("^")
    if exponent in POWERS:
        return [say("of", POWERS[exponent])]
    return [_raised_to(exponent)]


@rule(r"(\d(?:\.\d{1,20}|(?=[eE][-+])))([eE][-+]?\d{1,3})(?!\w)", marks=LETTERS)
def scientific_notation(found: Found, context: Context) -> Spoken:
    """6.02e23, 1e-5."""
    return cardinal(found[1]), say("times") + cardinal("10") + _raised_to(found[2][1:])


def _raised_to(exponent: str) -> Speech:
    sign = say("negative") if exponent[0] in "-−" else []
    return say("of") + sign + cardinal(exponent.lstrip("+-−")) + say("power")


@rule(r"((?:N[Oo]\.|№) ?)(?=\d{1,3}(?!\d))", marks=LETTERS, leaves="ordinal")
def numero(found: Found, context: Context) -> Spoken:
    """No.1."""
    return [say("ordinal")]


@rule(r"([^\x00-\x7f])", marks=LETTERS)
def numeric_sign(found: Found, context: Context) -> Spoken:
    """①, Ⅳ, the ₂ of H₂O, and ½."""
    value = unicodedata.numeric(found[1], None)
    if value is None or found[1].isalpha():
        return None
    if value.is_integer():
        return [cardinal(str(int(value)))]
    above, _, below = unicodedata.normalize("NFKC", found[1]).partition("⁄")
    return [(say("and-fraction") if "number" in context.before else []) + over(above, below)]
