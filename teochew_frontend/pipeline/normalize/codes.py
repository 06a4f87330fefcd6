"""The forms of numbers that name rather than count, of Latin letters, and of addresses."""

import re

from teochew_frontend.pipeline.normalize.forms import LETTERS, Found, RunContext, Spoken, form
from teochew_frontend.pipeline.normalize.plain import SHORTEST_CODE
from teochew_frontend.pipeline.normalize.vocabulary import LIKELY, YES, NumberVocabulary, Speech, Term, guessed

LONGEST_ABBREVIATION = 6
SHORTEST_WORD_IN_CAPITALS = 4

_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036f]"
_ONSET = "(?:[BCFGPS]L|[BCDFGPTW]R|[CPSTW]H|S[CKMNPTW]|S[CPT]R|SCH|THR|TW|KN|[B-DF-HJ-NP-TV-Z])"
_CODA = "(?:[LNR][CDGKT]H?|[LR][FLMNP]|CK|[CST]H|GHT?|[CFPSX]T|MP|SK|FF|SS|TCH|[BCDFGKLMNPRSTWXZ])"
_ENGLISH_WORD = f"(?:{_ONSET}?(?:[AEIOUY]|[AEO][AEIOUY]|I[EO]|U[AEI])(?![AEIOU]){_CODA}?){{1,3}}S?"
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")

_HOST = r"(?:[A-Za-z0-9-]{1,63}\.){1,5}"
_PATH = r"(?::\d{1,5})?(?:/(?:[A-Za-z0-9_./?=&#%+-]*[A-Za-z0-9/])?)?"
_BYTE = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_LONGEST_SPELLED_PART = 3


def _groups(say: NumberVocabulary, text: str, context: RunContext) -> Speech:
    """Each group of digits is a word, and what separates them is silent."""
    return [term for group in re.findall(r"\d+", text) for term in say.digits(group, context.spoken_digits)]


def _short_or_digits(say: NumberVocabulary, number: str, context: RunContext) -> Speech:
    is_short = len(number) < SHORTEST_CODE and (number[0] != "0" or number == "0")
    return say.cardinal(number) if is_short else say.digits(number, context.spoken_digits)


@form(r"({phone})(?!\d)([-#]\d{1,5})?(?!\d)", marks="- #", leaves="number code")
def phone_number(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """0768-2345678-801, 138 0013 8000, and a card number in fours."""
    are_years = all(len(group) == 4 and "18" < group < "21" for group in found[1].split())
    if are_years or (found[1].isdecimal() and not found[2]):
        return None
    return _groups(say, found[1], context), say("extension") + _groups(say, found[2] or "", context)


@form(r"(\d{1,4}(?:-\d{1,4}){1,3})(?![\d%]|[-.:]\d)", marks="-")
def numbered_parts(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """图2-1, 中山路12-3号, 3栋2-501: each number is a part of the one before it."""
    first, *parts = found[1].split("-")
    before, after = context.before, context.after(found.end())
    if "sum" in before or after & {"calendar", "score"} or (first[0] == "0" and len(first) > 2):
        return None
    is_range = len(parts) == 1 and int(first) < int(parts[0]) and len(parts[0]) - len(first) < 2
    has_cue = before & {"figure", "address"} or "room" in after or (after & {"label"} and not is_range)
    if not has_cue or (is_range and after & {"counter", "label"} and "day" not in after):
        return None
    speech = say.cardinal(first)
    for part in parts:
        speech += say("part") + _short_or_digits(say, part, context)
    return [guessed(speech, LIKELY if is_range and "figure" not in before else YES)]


@form(r"(\d{1,20}(?:-\d{1,20}){1,8})(?![\d%]|\.\d|:\d)", marks="-", leaves="number code")
def digit_groups(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """978-7-5360; two groups only where they could be no range, or with a cue, or a name such as 7-11."""
    groups = found[1].split("-")
    after = context.after(found.end())
    has_cue = "dial" in context.before or ("code" in context.before | after and "counter" not in after)
    has_zero = any(group[0] == "0" and len(group) > 2 for group in groups)
    is_local_phone = len(groups[0]) < 5 and len(groups[1]) > 6 and "counter" not in after
    falls = len(groups[0]) > 3 and len(groups[1]) > 3 and int(groups[0]) > int(groups[1]) and "counter" not in after
    if "sum" in context.before:
        return None
    if len(groups) > 2 or has_cue or has_zero or is_local_phone or falls:
        return [_groups(say, found[1], context)]
    is_counted = (
        found.end() < context.run_end
        or after & {"counter", "label", "calendar", "score"}
        or context.before & {"amount", "ordinal", "month", "score", "about-score", "about-weather"}
    )
    is_name = not is_counted and say.is_listed("name", found[1])
    return [guessed(_groups(say, found[1], context), LIKELY)] if is_name else None


@form(r"(\+\d{1,3}[- ](?=\d[\d -]{6})|\+\d{10,14}(?!\d))", marks="+", leaves="dial")
def country_code(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """+86 13800138000."""
    if context.before & {"sum", "number"}:
        return None
    return [[say.signs["operator"]["+"], *_groups(say, found[1], context)]]


@form(r"(\((?:0\d{1,3}|\+\d{1,3})\) ?)(?=\d{3})", marks="(", leaves="dial")
def area_code(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """(0768) 2345678."""
    return [_groups(say, found[1], context)]


@form(r"(\d+(?:\.\d+){2,})", marks=".")
def version(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """3.10.2."""
    speech: Speech = []
    for part in found[1].split("."):
        speech += say("point") + _short_or_digits(say, part, context._replace(spoken_digits=False))
    return [speech[1:]]


@form(r"(-)(?=\d+(\.\d|~|-\d| ?[%‰℃℉°]|[a-z]{1,3}(?![A-Za-z]))?())", marks="-", leaves="letter")
def model_hyphen(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """The hyphen of TC-7 and 红旗-9 is silent. After a word it is a minus only before an amount."""
    before = context.before
    if before & {"sum", "range"}:
        return None
    is_amount = found[2] or before & {"amount", "signed", "number"} or "signed" in context.after(found.end(3))
    return [[]] if "letter" in before or ("joined" in before and not is_amount) else None


@form(r"(\d{1,4})(#)(?!\d)", marks="#", leaves="number address")
def number_sign(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """92#汽油, 3#楼."""
    after = context.after(found.end())
    if "key" in after or context.before & {"dial", "key"}:
        return None
    return say.cardinal(found[1]), [] if "day" in after else say("numbered")


@form(r"([#*])(?![#*])", marks="#*", leaves="")
def key(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """按#键, *号键. Elsewhere these mark a topic or emphasis."""
    after = context.after(found.end())
    if "key" not in after and "key" not in context.before:
        return None
    return [[say.signs["key stem" if "day" in after or "stem" in after else "key"][found[1]]]]


@form(r"(?=[IVX])(X{0,3}(?:IX|IV|V?I{0,3}))(?![A-Za-z\d'’]| [A-Za-z])", marks=LETTERS, leaves="number")
def roman_numeral(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """II型, 第IV章, VIII. Alone, V and X are mostly letters, and IV and XXX abbreviations."""
    letters, before, after = found[1], context.before, context.after(found.end())
    has_cue = "ordinal" in before or ("grade" in after and letters.strip("X")) or ("type" in after and "I" in letters)
    if "letter" in before or not (has_cue or "II" in letters):
        return None
    tens = len(letters) - len(letters.lstrip("X"))
    return [say.cardinal(str(10 * tens + _ROMAN_UNITS.index(letters[tens:])))]


@form(r"(\d+)(?!\d|\.\d)(?=([A-Zp](?![A-Za-z]))?)", marks="-" + LETTERS, leaves="letter")
def model_number(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """B3, A380, 1080P."""
    number = found[1]
    follows_letter = "letter" in context.before and not context.after(found.end()) & {"magnitude", "currency"}
    precedes_letter = found[2] and len(number) > SHORTEST_CODE and number[-2:] != "00"
    if "sum" in context.before or not (follows_letter or precedes_letter):
        return None
    return [_short_or_digits(say, number, context)]


def spelled(say: NumberVocabulary, letters: str, written: str) -> Speech:
    """ASCII letters one by one, each as the user wrote it."""
    return [
        Term(shown, shown, say.letters[letter], "n", by_character=True)
        for letter, shown in zip(letters.upper(), written, strict=True)
    ]


def read_letters(say: NumberVocabulary, letters: str, written: str) -> Speech | None:
    """The reading of an abbreviation, or None for what looks like an ordinary word."""
    if not (letters.isascii() and letters.isalpha()):
        return None
    said_as, pengim = say.abbreviations.get(letters.upper(), ("", ""))
    if said_as == "word":
        return [Term(written, written, pengim, "n", by_character=True)]
    return spelled(say, letters, written) if said_as == "letters" or (not said_as and _looks_spelled(letters)) else None


def _looks_spelled(letters: str) -> bool:
    """One letter, a few without a vowel, or a few capitals that could not be an English word."""
    if len(letters) > LONGEST_ABBREVIATION:
        return False
    if len(letters) == 1 or set(letters.upper()).isdisjoint("AEIOUY"):
        return True
    return letters.isupper() and (len(letters) < SHORTEST_WORD_IN_CAPITALS or not re.fullmatch(_ENGLISH_WORD, letters))


def _is_inside_english(found: Found) -> bool:
    """Whether the a or I of a phrase, or the e of e-mail, has a word beside it."""
    text, (start, end) = found.string, found.span()
    return bool(
        re.match("[ -][A-Za-z]{2}", text[end : end + 3]) or re.match("[a-z]{2} ", text[max(start - 3, 0) : start])
    )


@form(r"([BCGOP])(2)([BCGOP])(?![A-Za-z\d])", leaves="letter")
def two_for_to(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """B2B, O2O."""
    first, last = (spelled(say, found[group], context.written[found.start(group)]) for group in (1, 3))
    return first, say("english-to"), last


@form(rf"({_LETTER}+(?:['’]{_LETTER}+)*)", leaves="letter")
def abbreviation(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """CCTV, APP, T恤, ktv. An ordinary word is passed over whole."""
    letters, written = found[1], context.written[found.start() : found.end()]
    speech = (
        None if letters in ("a", "I", "i", "e") and _is_inside_english(found) else read_letters(say, letters, written)
    )
    return [speech] if speech else []


def _address(say: NumberVocabulary, found: Found, context: RunContext) -> Spoken:
    """Digits and signs are read one by one. Words stay words, for a lexicon to read."""
    speech: Speech = []
    for part in re.compile(r"([A-Za-z]+)|(\d+)|.").finditer(found.string, *found.span()):
        written = context.written[part.start() : part.end()]
        if part[1]:
            unlisted = (
                spelled(say, part[1], written) if len(written) <= _LONGEST_SPELLED_PART else [Term(written, written)]
            )
            speech += read_letters(say, part[1], written) or unlisted
        else:
            speech += say.digits(part[2], context.spoken_digits) if part[2] else [say.signs["address"][part[0]]]
    return [speech]


@form(rf"([A-Za-z0-9][A-Za-z0-9_.+-]{{0,63}}@{_HOST}[A-Za-z]{{2,12}})", marks="@", leaves="")
def mail_address(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """li88@163.com."""
    return _address(say, found, context)


@form(
    rf"((?:(?i:https?://|ftp://|www\.)(?:{_HOST})?[A-Za-z0-9]{{1,63}}"
    rf"|{_HOST}(?i:com|net|org|edu|gov|cn|hk|tw|sg|io)(?![A-Za-z0-9])){_PATH})",
    marks=".",
    leaves="",
)
def web_address(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """www.gd.gov.cn/a1."""
    return _address(say, found, context)


@form(rf"({_BYTE}(?:\.{_BYTE}){{3}}(?::\d{{1,5}})?)(?!\.?\d)", marks=".", leaves="")
def ip_address(found: Found, context: RunContext, say: NumberVocabulary) -> Spoken:
    """192.168.0.1:8080."""
    return None if "version" in context.before else _address(say, found, context)
