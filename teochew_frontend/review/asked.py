"""What the request in hand is about, checked. A faulty request is aborted with the cause."""

from typing import Any, TypeVar, cast

from flask import abort, current_app, request

from teochew_frontend.corpus.corrections import Correction
from teochew_frontend.errors import check_option
from teochew_frontend.frontend import Frontend
from teochew_frontend.phonology import accent_names, load_accent
from teochew_frontend.review.choices import Choices
from teochew_frontend.review.decisions import Decisions
from teochew_frontend.review.refusal import RefusalError, StaleError
from teochew_frontend.review.sentence import Sentence
from teochew_frontend.review.worklist import MOST_ROW_CHARACTERS, Worklist

Json = dict[str, Any]
Value = TypeVar("Value")


def decisions() -> Decisions:
    return cast(Decisions, current_app.config["DECISIONS"])


def worklist_if_any() -> Worklist | None:
    return cast(Worklist | None, current_app.config["WORKLIST"])


def worklist() -> Worklist:
    return worklist_if_any() or abort(404, "no manifest is open")


def body() -> Json:
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    return body if isinstance(body, dict) else abort(400, "the request must be a JSON object")


def field(name: str, kind: type[Value]) -> Value:
    value = body().get(name)
    return value if type(value) is kind else abort(400, f"the request needs {name}, of type {kind.__name__}")


def row(index: object) -> int:
    return index if type(index) is int and 0 <= index < len(worklist().rows) else abort(404, "there is no such row")


def shown_row() -> int:
    """The row that the request is about. A tab may be left from a run on another manifest, so its text must match."""
    index = row(field("row", int))
    if worklist().rows[index].text != field("text", str):
        raise StaleError
    return index


def pasted_text() -> str:
    text = field("text", str)
    if len(text) > MOST_ROW_CHARACTERS:
        raise RefusalError("long", f"the text is over {MOST_ROW_CHARACTERS:,} characters: review it as a file")
    return text


def pasted_sentence(frontend: Frontend, line: str) -> Sentence:
    """A line with the corrections that the page keeps for it. A later one replaces an earlier one."""
    sentence, kept = Sentence(frontend, line), field("corrections", dict).get(line)
    try:
        return sentence.corrected([Correction(*fields) for fields in kept]) if kept else sentence
    except (TypeError, AttributeError):
        abort(400, "a correction is a list of start, end, Peng'im and accent")


def accents() -> dict[str, str]:
    """The accents that the page may ask for by name. It can never name a file."""
    given = decisions().frontend.settings.accent
    return {name: name for name in accent_names()} | {load_accent(given).name: given}


def switched_frontend() -> Frontend:
    named, accent = accents(), field("accent", str)
    check_option("accent", accent, named)
    return decisions().frontend.with_options(
        accent=named[accent],
        style=field("style", str),
        sandhi=field("sandhi", bool),
        source="mandarin" if field("mandarin", bool) else "teochew",
    )


def choices() -> Choices:
    """For the cell that the request names, in a row or in a line of pasted text."""
    if "row" in body():
        return Choices(worklist().sentence(shown_row()), field("start", int))
    return Choices(pasted_sentence(switched_frontend(), pasted_text()), field("start", int))
