"""Units and money."""

import unicodedata

from teochew_frontend.pipeline.normalize.cues import Roles
from teochew_frontend.pipeline.normalize.numbers import cardinal
from teochew_frontend.pipeline.normalize.rule import DASH, LETTERS, NUMBER, Context, Found, Spoken, rule
from teochew_frontend.pipeline.normalize.words import MYRIAD, POWERS, Speech, Word, numeral, say, signs

UNIT = (
    r"(?:[°º] ?[CFcf](?![A-Za-z])|[°º′″℃℉€¢\u3380-\u33df]|[A-Za-zµμΩ\u2126]{1,5}(?![A-Za-z])(?:[²³]|\^?[23](?![\d.]))?)"
)
_ZEROS = {"k": 3, "m": 6, "b": 9}


def unit_named(sign: str) -> Speech | None:
    """The words for kg, m², ㎡, ℃ or USD."""
    sign = "".join(unicodedata.normalize("NFKC", sign.replace("º", "°")).replace("^", "").split())
    power = say(POWERS[sign[-1]]) if sign[-1] in POWERS else []
    base = sign[:-1] if power else sign
    word = signs("unit").get(base) or signs("temperature").get(sign) or signs("currency").get(sign)
    return [*power, word] if word else None


def _is_letter(found: Found, context: Context) -> bool:
    """The g of 5g网络 and the v of 1v1."""
    if found[2] == "g":
        return "code" in context.after(found.end())
    return found[2] == "v" and found.string[found.end() : found.end() + 1].isdigit()


@rule(rf"({NUMBER})( ?{UNIT})(?:(/{UNIT}))?", marks=LETTERS, leaves="number rate")
def measure(found: Found, context: Context) -> Spoken:
    """350ml, 12m², 60km/h, 20 USD."""
    unit = unit_named(found[2])
    if not unit or _is_letter(found, context):
        return None
    amount = cardinal(found[1], counting="ordinal" not in context.before)
    if not found[3]:
        return amount, unit
    divisor = unit_named(found[3][1:])
    return (say("per") + divisor + amount, unit, []) if divisor else None


@rule(rf"({NUMBER})(w)(?![A-Za-z\d])", marks=LETTERS, leaves="number")
def myriads(found: Found, context: Context) -> Spoken:
    """The 30w of chat. Watts are a capital."""
    return cardinal(found[1], counting=True), [numeral([MYRIAD])]


@rule(f"(/)({UNIT})?", marks="/")
def per(found: Found, context: Context) -> Spoken:
    """The slash of 5元/斤 and 30人/km²."""
    if "rate" not in context.before:
        return None
    if found[2]:
        return (say("per"), unit) if (unit := unit_named(found[2])) else None
    return [say("per")] if "counter" in context.after(found.end()) else None


@rule(f"({UNIT})", marks=LETTERS, leaves="number rate")
def lone_unit(found: Found, context: Context) -> Spoken:
    """2万km, and signs that can only be units, such as ℃."""
    is_sure = not found[1].isascii() or ("magnitude" in context.before and len(found[1]) > 1)
    return [unit] if is_sure and (unit := unit_named(found[1])) else None


@rule(
    rf"(([A-Z]{{0,3}}[$¢-¥฿₠-₿]|[A-Za-z]{{2,3}}) ?({NUMBER})(?: ?{DASH} ?({NUMBER})(?![\d%]))?"
    r"(?:((?i:k|m|bn?))(?![A-Za-z])| ?([^\W\x00-\u33ff]+))?)",
    marks="$" + LETTERS,
    leaves="number rate",
)
def money(found: Found, context: Context) -> Spoken:
    """$15, HK$2.5万, RMB 10-20, $1.5m. The currency is said last, and once: ¥15元."""
    currency = signs("currency").get(found[2])
    if not currency:
        return None
    speech = _scaled(found[3], found[5])
    if found[4]:
        speech += say("to") + _scaled(found[4], found[5])
    if found[6]:
        speech.append(Word(found[6], found[6]))
    return [_with_currency(speech, currency, context.after(found.end()))]


def _scaled(number: str, scale: str | None) -> Speech:
    if scale:
        zeros = _ZEROS[scale[0].lower()]
        whole, _, fraction = number.partition(".")
        number = f"{whole}{fraction[:zeros].ljust(zeros, '0')}.{fraction[zeros:]}"
    return cardinal(number, counting=True)


def _with_currency(amount: Speech, currency: Word, after: Roles) -> Speech:
    """The text may name the currency again, or give its last character: US$5元 is 五美元."""
    if "yuan" not in after:
        return amount if "currency" in after else [*amount, currency]
    if not currency.simplified.endswith(signs("currency")["¥"].simplified):
        return [currency, *amount]
    return [*amount, Word(currency.simplified[:-1], currency.traditional[:-1])] if currency.simplified[1:] else amount
