"""Reading one run of digits, letters and signs, given the cues on either side of it."""

import re
import unicodedata

from teochew_frontend.language import Language
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.normalize import codes, dates, quantities
from teochew_frontend.pipeline.normalize.cues import LASTING, NO_ROLES, Cues, Roles
from teochew_frontend.pipeline.normalize.forms import LETTERS, Context, Form
from teochew_frontend.pipeline.normalize.vocabulary import Rewrite, Vocabulary

# The forms for a token, by what it starts with. The first that applies wins.
AT_DIGIT = (
    codes.mail_address,
    codes.ip_address,
    dates.date,
    dates.date_with_year_last,
    codes.version,
    codes.web_address,
    dates.clock_time,
    dates.hour_of_half_day,
    dates.year_range,
    dates.year_and_month,
    dates.month_and_year,
    dates.month_and_day,
    dates.named_day,
    quantities.scientific_notation,
    codes.phone_number,
    codes.digit_groups,
    quantities.spaced_thousands,
    quantities.ratio,
    quantities.score,
    quantities.mixed_fraction,
    quantities.fraction,
    quantities.percentage,
    codes.model_number,
    quantities.number_range,
    dates.decade,
    quantities.english_ordinal,
    quantities.myriads,
    quantities.measure,
    dates.year,
    dates.calendar_number,
    codes.digit_string,
    quantities.discount,
    quantities.number,
)
AT_LETTER = (
    codes.mail_address,
    codes.web_address,
    quantities.money,
    dates.half_day_first,
    quantities.numero,
    quantities.times_sign,
    quantities.lone_unit,
    codes.two_for_to,
    codes.abbreviation,
)
AT_SIGN = (
    quantities.money,
    codes.country_code,
    codes.area_code,
    codes.model_hyphen,
    quantities.dash,
    quantities.negative,
    quantities.positive,
    quantities.times_sign,
    quantities.operator,
    quantities.power,
    quantities.numero,
    quantities.per,
    quantities.lone_unit,
    quantities.bare_decimal,
    quantities.numeric_sign,
)

_ASCII_TWINS = {**dict.fromkeys("‐‑‒–—―−", "-"), "〜": "~", "∼": "~", "∶": ":", "⁄": "/", "✕": "×", "✖": "×"}
_KEPT_ACROSS = {"/": LASTING, ":": LASTING, "·": frozenset({"letter"})}
_EQUATION = r"[\w)] ?[=≈≠] ?[-\w(?]|[\d)] ?[+×÷*] ?[\d(]"
_MOST_SETS_OF_MARKS = 1000


def _narrow(code: int) -> str:
    character = chr(code)
    if character.isdecimal():
        return str(int(character))
    if character >= "\ufe50" or character.isspace():
        character = unicodedata.normalize("NFKC", character)
    return _ASCII_TWINS.get(character, character)


_NARROW = Memo(_narrow)
_MARK = Memo[int, str](lambda code: LETTERS if code > 127 or chr(code).isalpha() else chr(code).strip("0123456789"))


def narrow(written: str) -> str:
    """Digits, letters and signs in ASCII where it has them, one for one."""
    return written if written.isascii() else written.translate(_NARROW)


def _forms_for(marks: frozenset[str]) -> list[list[Form]]:
    return [[form for form in kind if not form.marks or form.marks & marks] for kind in (AT_DIGIT, AT_LETTER, AT_SIGN)]


class RunReader:
    """Tries the forms that suit each token of a run. A pattern is compiled only once a text needs it."""

    def __init__(self, language: Language) -> None:
        self._say = language.part(Vocabulary)
        self._cues = language.part(Cues)
        self._forms = Memo(_forms_for, _MOST_SETS_OF_MARKS)
        self._patterns = Memo(self._compiled)

    def _compiled(self, form: Form) -> re.Pattern[str]:
        return re.compile(form.pattern.replace("{phone}", self._say.patterns.get("phone", "(?!)")))

    def read(self, before: Roles, written: str, tail: str, after: Roles, spoken_digits: bool) -> Rewrite:
        """The tail is a word such as 万, which a sum of money takes in."""
        rewrite = Rewrite()
        run = narrow(written)
        marks = frozenset(run.translate(_MARK))
        at_digit, at_letter, at_sign = self._forms[marks]
        whole_run = frozenset({"sum"} if marks and re.search(_EQUATION, run) else ())
        size, text = len(run.rstrip()), run + tail
        offset = 0
        while offset < size:
            character = run[offset]
            if character == " ":
                offset += 1
                before -= {"letter"}
                continue
            context = Context(before | whole_run, after, size, written, spoken_digits)
            for form in at_digit if character in "0123456789" else at_letter if character.isalpha() else at_sign:
                found = self._patterns[form].match(text, offset)
                if found and (spoken := form.speak(found, context, self._say)) is not None:
                    is_operator = "amount" in form.leaves and "number" in before and not character.isdigit()
                    if is_operator and run.endswith(" ", 0, offset):
                        rewrite.add(offset - 1, offset, [], form.name)  # so that 1 + 2 is one phrase
                    for group, speech in enumerate(spoken, 1):
                        if found[group] is not None:
                            rewrite.add(*found.span(group), speech, form.name)
                    offset = found.end()
                    before = (before & LASTING) | form.leaves | self._cues.before(run, offset)
                    break
            else:
                offset += 1
                before = (before & _KEPT_ACROSS.get(character, NO_ROLES)) | self._cues.before(run, offset)
        return rewrite
