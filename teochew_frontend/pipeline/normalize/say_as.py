"""Text inside SSML's `<say-as>`. What is not settled here is left to the ordinary rules."""

import re
from collections.abc import Iterator

from teochew_frontend import bundled
from teochew_frontend.lexicon.script import fold
from teochew_frontend.pipeline.normalize.numbers import cardinal, digits
from teochew_frontend.pipeline.normalize.rule import NUMBER
from teochew_frontend.pipeline.normalize.rules.dates import calendar_date
from teochew_frontend.pipeline.normalize.rules.latin import spelled
from teochew_frontend.pipeline.normalize.runs import narrow
from teochew_frontend.pipeline.normalize.spans import Span, spans_of
from teochew_frontend.pipeline.normalize.words import Speech, Word, say
from teochew_frontend.pipeline.passage import Pin

_Part = tuple[int, int, Speech]


def read_as(text: str, pin: Pin, spoken_digits: bool) -> Iterator[Span]:
    """The spans for one element."""
    offset, end, note = pin
    written, way = text[offset:end], note.detail
    if way in ("characters", "digits", "spell-out", "telephone", "verbatim"):
        parts = _one_by_one(written, spoken_digits)
    elif way in ("cardinal", "number", "ordinal"):
        is_marked = way != "ordinal" or say("ordinal")[0].simplified in text[max(offset - 1, 0) : end]
        parts = _number(written, [] if is_marked else say("ordinal"))
    else:
        parts = _READERS[way](written) if way in _READERS else iter(())
    for start, stop, speech in parts:
        yield from spans_of(offset + start, offset + stop, speech, f"say-as {way}")


def _one_by_one(written: str, spoken_digits: bool) -> Iterator[_Part]:
    for found in re.finditer(r"([0-9]+)|([A-Za-z]+)|(?<=\w)(?:(\.)|-)(?=\w)", narrow(written)):
        if found[1]:
            yield *found.span(), digits(found[1], spoken_digits)
        elif found[2]:
            yield *found.span(), spelled(found[2], written[found.start() : found.end()])
        else:
            yield *found.span(), say("point") if found[3] else []


def _number(written: str, prefix: Speech) -> Iterator[_Part]:
    if found := re.search(rf"^\W*?(-?)({NUMBER})\s*$", narrow(written)):
        yield found.start(1), found.end(2), prefix + (say("negative") if found[1] else []) + cardinal(found[2])


def _date(written: str) -> Iterator[_Part]:
    """The forms that the ordinary rules take for numbers: 20310407, 2031 and 4/7."""
    if found := re.fullmatch(r"(\d{4})(?:(\d\d)(\d\d))?", narrow(written)):
        yield *found.span(), calendar_date(found[1], found[2] or "", found[3] or "")
    elif found := re.fullmatch(r"(\d\d?)[-/.](\d\d?)", narrow(written)):
        yield *found.span(), calendar_date("", found[1], found[2])


def _address(written: str) -> Iterator[_Part]:
    for found in re.finditer("[0-9]{3,}", narrow(written)):
        yield *found.span(), digits(found[0])


def _surname(written: str) -> Iterator[_Part]:
    name = fold(written)
    rows = bundled.rows("surnames.tsv", "word", "pengim", starting_with=[name[0]])
    if matches := [(len(surname), pengim) for surname, pengim in rows if name.startswith(surname)]:
        size, pengim = max(matches)
        yield 0, size, [Word(written[:size], written[:size], pengim, "nr", by_character=True)]


_READERS = {"address": _address, "date": _date, "name": _surname}
