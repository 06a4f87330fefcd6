"""Reading one run of digits, letters and signs by its forms, or an element of SSML as it asks."""

import re
from collections.abc import Iterable, Iterator

from teochew_frontend.language import Language
from teochew_frontend.language.conditions import SURNAMES
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.normalize import codes, dates, quantities
from teochew_frontend.pipeline.normalize.cues import LASTING, NO_ROLES, Cues, Roles
from teochew_frontend.pipeline.normalize.forms import LETTERS, NUMBER, Form, RunContext
from teochew_frontend.pipeline.normalize.vocabulary import NumberVocabulary, Rewrite, Speech, Term, narrow
from teochew_frontend.pipeline.passage import Pin

# The forms for a token, by what it starts with. The first that applies wins.
AT_DIGIT = (
    codes.mail_address,
    codes.ip_address,
    dates.date,
    dates.date_with_year_last,
    codes.version,
    codes.web_address,
    dates.elapsed_time,
    dates.clock_time,
    dates.minutes_and_seconds,
    dates.hour_of_half_day,
    dates.year_before_era,
    dates.year_range,
    dates.open_year_range,
    dates.year_and_month,
    dates.month_and_year,
    dates.named_day,
    dates.month_and_day,
    quantities.scientific_notation,
    codes.phone_number,
    codes.numbered_parts,
    codes.digit_groups,
    codes.number_sign,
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
    quantities.chat_magnitude,
    quantities.measure_per_unit,
    quantities.measure,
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
    dates.year_after_era,
    codes.roman_numeral,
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
    codes.key,
    quantities.operator,
    quantities.power,
    quantities.numero,
    quantities.per,
    quantities.list_slash,
    quantities.lone_unit,
    quantities.bare_decimal,
    quantities.numeric_sign,
)

_KEPT_ACROSS = {"/": LASTING | {"rate"}, ":": LASTING, "·": frozenset({"letter"})}
_EQUATION = r"[\w)] ?[=≈≠] ?[-\w(?]|[\d)] ?[+×÷*] ?[\d(]"
_WIDE_GROUPS = r"(?<![\w.:-])\d{1,3}(?:，\d{3}){1,6}(?!\d)"
_MOST_SETS_OF_MARKS = 1000
_MARK = Memo[int, str](lambda code: LETTERS if code > 127 or chr(code).isalpha() else chr(code).strip("0123456789"))

_Part = tuple[int, int, Speech]


def _forms_for(marks: frozenset[str]) -> list[list[Form]]:
    return [[form for form in kind if not form.marks or form.marks & marks] for kind in (AT_DIGIT, AT_LETTER, AT_SIGN)]


class RunReader:
    """Tries the forms that suit each token of a run. A pattern is compiled only once a text needs it."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._say = language.part(NumberVocabulary)
        self._cues = language.part(Cues)
        self._forms = Memo(_forms_for, _MOST_SETS_OF_MARKS)
        self._patterns = Memo(self._compiled)

    def _compiled(self, form: Form) -> re.Pattern[str]:
        return re.compile(form.pattern.replace("{phone}", self._say.patterns.get("phone", "(?!)")))

    def read(self, before: Roles, written: str, tail: str, after: Roles, spoken_digits: bool) -> Rewrite:
        """The tail is a word such as 万, which a sum of money takes in."""
        rewrite = Rewrite()
        run = _with_usual_marks(written, before, after)
        marks = frozenset(run.translate(_MARK))
        at_digit, at_letter, at_sign = self._forms[marks]
        whole_run = frozenset([role for role in before if role.startswith("about-")])
        if re.search(_EQUATION, run):
            whole_run |= {"sum"}
        if run[-1] == " ":
            after -= {"countable"}  # the number of an item in a list
        size, text = len(run.rstrip(" (")), run + tail
        offset = 0
        while offset < size:
            character = run[offset]
            if character == " ":
                offset += 1
                before = (before - {"letter"}) | {"latin"} if "letter" in before else before
                continue
            context = RunContext(before | whole_run, after, size, written, spoken_digits)
            for form in at_digit if character in "0123456789" else at_letter if character.isalpha() else at_sign:
                found = self._patterns[form].match(text, offset)
                if found and (spoken := form.speak(found, context, self._say)) is not None:
                    is_operator = "amount" in form.leaves and "number" in before and not character.isdigit()
                    if is_operator and run.endswith(" ", 0, offset):
                        rewrite.add(offset - 1, offset, [], form.name)  # so that 1 + 2 is one phrase
                    for group, speech in enumerate(spoken, 1):
                        if speech is not None and found[group] is not None:
                            rewrite.add(*found.span(group), speech, form.name)
                    offset = found.end()
                    before = (before & LASTING) | form.leaves | self._cues.before(text, offset)
                    break
            else:
                offset += 1
                before = (before & _KEPT_ACROSS.get(character, NO_ROLES)) | self._cues.before(run, offset)
        rewrite.leaves = before
        return rewrite

    def read_as(self, text: str, elements: Iterable[Pin], spoken_digits: bool) -> Rewrite:
        """The edits for `<say-as>`, whose pins name the way to read them. What is not settled is left to the forms."""
        say, rewrite = self._say, Rewrite()
        for offset, end, note in elements:
            written, (way, _, order) = text[offset:end], note.detail.partition(" ")
            parts: Iterable[_Part] = ()
            if way in ("characters", "digits", "spell-out", "telephone", "verbatim"):
                parts = _one_by_one(say, written, spoken_digits)
            elif way in ("cardinal", "number", "ordinal"):
                is_marked = way != "ordinal" or say("ordinal")[0].simplified in text[max(offset - 1, 0) : end]
                parts = _number(say, written, [] if is_marked else say("ordinal"))
            elif way == "date":
                parts = _date(say, written, order)
            elif way == "address":
                parts = [(*found.span(), say.digits(found[0])) for found in re.finditer("[0-9]{3,}", narrow(written))]
            elif way == "name":
                parts = _surname(self._language, written)
            for start, stop, speech in parts:
                rewrite.add(offset + start, offset + stop, speech, f"say-as {way}")
        return rewrite


def _with_usual_marks(written: str, before: Roles, after: Roles) -> str:
    """The run in ASCII, with a wide comma that parts thousands as a comma, and a raised decimal point as a point."""

    def as_thousands(found: re.Match[str]) -> str:
        first, *groups = found[0].split("，")
        is_amount = "ordinal" not in before and ("counter" in after or "amount" in before)
        is_list = len(first) == 3 and len(groups) > 1 and not any(group[0] == "0" for group in groups)
        is_sure = any(group[0] == "0" for group in groups) or not written[found.start()].isascii()
        return found[0].replace("，", ",") if is_sure or (is_amount and not is_list) else found[0]

    run = narrow(written)
    if "，" in run:
        run = re.sub(_WIDE_GROUPS, as_thousands, run)
    if run.count("·") == 1 and ("counter" in after or run[-1] in "%‰℃"):
        run = re.sub(r"(?<=\d)·(?=\d)", ".", run)
    return run


def _one_by_one(say: NumberVocabulary, written: str, spoken_digits: bool) -> Iterator[_Part]:
    for found in re.finditer(r"([0-9]+)|([A-Za-z]+)|(?<=\w)(?:(\.)|-)(?=\w)", narrow(written)):
        if found[1]:
            yield *found.span(), say.digits(found[1], spoken_digits)
        elif found[2]:
            yield *found.span(), codes.spelled(say, found[2], written[found.start() : found.end()])
        else:
            yield *found.span(), say("point") if found[3] else []


def _number(say: NumberVocabulary, written: str, prefix: Speech) -> Iterator[_Part]:
    if found := re.search(rf"^\W*?(-?)({NUMBER})\s*$", narrow(written)):
        yield found.start(1), found.end(2), prefix + (say("negative") if found[1] else []) + say.cardinal(found[2])


def _date(say: NumberVocabulary, written: str, order: str) -> Iterator[_Part]:
    """What the ordinary forms take for numbers: 20310407, 2031 and 4/7. A format such as `dmy` gives the order."""
    if order and set(order) <= set("ymd") and len(numbers := re.findall(r"\d{1,4}", narrow(written))) == len(order):
        year, month, day = (dict(zip(order, numbers, strict=True)).get(part, "") for part in "ymd")
        yield 0, len(written), dates.calendar_date(say, year, month, day)
    elif found := re.fullmatch(r"(\d{4})(?:(\d\d)(\d\d))?", narrow(written)):
        yield *found.span(), dates.calendar_date(say, found[1], found[2] or "", found[3] or "")
    elif found := re.fullmatch(r"(\d\d?)[-/.](\d\d?)", narrow(written)):
        yield *found.span(), dates.calendar_date(say, "", found[1], found[2])


def _surname(language: Language, written: str) -> Iterator[_Part]:
    name, surnames = language.part(Script).fold(written), language.part(_surnames)
    if size := max((len(surname) for surname in surnames if name.startswith(surname)), default=0):
        yield 0, size, [Term(written[:size], written[:size], surnames[name[:size]], "nr", by_character=True)]


def _surnames(language: Language) -> dict[str, str]:
    return language.mapping(SURNAMES, "word", "pengim")
