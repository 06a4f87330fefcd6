"""Text inside SSML's `<say-as>`. What is not settled here is left to the ordinary forms."""

import re
from collections.abc import Iterable, Iterator

from teochew_frontend.language import Language
from teochew_frontend.language.script import Script
from teochew_frontend.pipeline.normalize.codes import spelled
from teochew_frontend.pipeline.normalize.dates import calendar_date
from teochew_frontend.pipeline.normalize.forms import NUMBER
from teochew_frontend.pipeline.normalize.runs import narrow
from teochew_frontend.pipeline.normalize.vocabulary import Rewrite, Speech, Term, Vocabulary
from teochew_frontend.pipeline.passage import Pin

_Part = tuple[int, int, Speech]


def read_as(language: Language, text: str, elements: Iterable[Pin], spoken_digits: bool) -> Rewrite:
    """The edits for a text's elements. The detail of each pin is the way to read it."""
    say = language.part(Vocabulary)
    rewrite = Rewrite()
    for offset, end, note in elements:
        written, way = text[offset:end], note.detail
        parts: Iterable[_Part] = ()
        if way in ("characters", "digits", "spell-out", "telephone", "verbatim"):
            parts = _one_by_one(say, written, spoken_digits)
        elif way in ("cardinal", "number", "ordinal"):
            is_marked = way != "ordinal" or say("ordinal")[0].simplified in text[max(offset - 1, 0) : end]
            parts = _number(say, written, [] if is_marked else say("ordinal"))
        elif way == "date":
            parts = _date(say, written)
        elif way == "address":
            parts = [(*found.span(), say.digits(found[0])) for found in re.finditer("[0-9]{3,}", narrow(written))]
        elif way == "name":
            parts = _surname(language, written)
        for start, stop, speech in parts:
            rewrite.add(offset + start, offset + stop, speech, f"say-as {way}")
    return rewrite


def _one_by_one(say: Vocabulary, written: str, spoken_digits: bool) -> Iterator[_Part]:
    for found in re.finditer(r"([0-9]+)|([A-Za-z]+)|(?<=\w)(?:(\.)|-)(?=\w)", narrow(written)):
        if found[1]:
            yield *found.span(), say.digits(found[1], spoken_digits)
        elif found[2]:
            yield *found.span(), spelled(say, found[2], written[found.start() : found.end()])
        else:
            yield *found.span(), say("point") if found[3] else []


def _number(say: Vocabulary, written: str, prefix: Speech) -> Iterator[_Part]:
    if found := re.search(rf"^\W*?(-?)({NUMBER})\s*$", narrow(written)):
        yield found.start(1), found.end(2), prefix + (say("negative") if found[1] else []) + say.cardinal(found[2])


def _date(say: Vocabulary, written: str) -> Iterator[_Part]:
    """What the ordinary forms take for numbers: 20310407, 2031 and 4/7."""
    if found := re.fullmatch(r"(\d{4})(?:(\d\d)(\d\d))?", narrow(written)):
        yield *found.span(), calendar_date(say, found[1], found[2] or "", found[3] or "")
    elif found := re.fullmatch(r"(\d\d?)[-/.](\d\d?)", narrow(written)):
        yield *found.span(), calendar_date(say, "", found[1], found[2])


def _surname(language: Language, written: str) -> Iterator[_Part]:
    name, surnames = language.part(Script).fold(written), language.part(_surnames)
    if size := max((len(surname) for surname in surnames if name.startswith(surname)), default=0):
        yield 0, size, [Term(written[:size], written[:size], surnames[name[:size]], "nr", by_character=True)]


def _surnames(language: Language) -> dict[str, str]:
    return language.mapping("source/surnames.tsv", "word", "pengim")
