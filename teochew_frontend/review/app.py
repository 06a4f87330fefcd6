"""The page's HTTP interface. Each view checks a request, calls one thing and returns JSON."""

import mimetypes
import os
from typing import Any, TypeVar, cast

from flask import Blueprint, Flask, Response, abort, current_app, request, send_file
from werkzeug.exceptions import HTTPException

from teochew_frontend.corpus import Correction
from teochew_frontend.errors import TeochewError, check_option
from teochew_frontend.frontend import Frontend
from teochew_frontend.phonology import STYLES, accent_names, load_accent
from teochew_frontend.review.choices import Choices
from teochew_frontend.review.decisions import Decisions
from teochew_frontend.review.guards import guard
from teochew_frontend.review.refusal import RefusalError, StaleError
from teochew_frontend.review.sentence import Sentence
from teochew_frontend.review.worklist import MOST_ROW_CHARACTERS, Effect, Worklist

PAGE_ROWS = 40

Json = dict[str, Any]
Value = TypeVar("Value")

api = Blueprint("api", __name__, url_prefix="/api")


def create_app(decisions: Decisions, worklist: Worklist | None, port: int) -> Flask:
    """The page for pasted text and, given a worklist, for a manifest."""
    # Windows may have .js registered as plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config.update(DECISIONS=decisions, WORKLIST=worklist)
    guard(app, port)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.register_blueprint(api)
    app.register_error_handler(TeochewError, _refused)
    app.register_error_handler(HTTPException, _failed)
    return app


def _refused(error: TeochewError) -> tuple[Json, int]:
    code = error.code if isinstance(error, RefusalError) else None
    return {"error": str(error), "code": code}, 409 if isinstance(error, StaleError) else 400


def _failed(error: HTTPException) -> tuple[Json, int]:
    return {"error": error.description, "code": "long" if error.code == 413 else None}, error.code or 500


@api.before_request
def _refresh() -> None:
    _decisions().refresh()


@api.get("/setup")
def setup() -> Json:
    """What does not change while the page is served."""
    decisions, worklist = _decisions(), current_app.config["WORKLIST"]
    settings = decisions.frontend.settings
    return {
        "accents": list(_accents()),
        "subject": _subject(),
        "styles": STYLES,
        "accent": load_accent(settings.accent).name,
        "mandarin": settings.source == "mandarin",
        "files": [os.path.basename(path) for path in (decisions.files.corrections, decisions.files.lexicon) if path],
        "manifest": worklist and {"name": os.path.basename(worklist.manifest.path), "broken": len(worklist.broken)},
    }


@api.get("/status")
def status() -> Json:
    """What a tab polls, to follow the ranking and other tabs."""
    decisions, worklist = _decisions(), current_app.config["WORKLIST"]
    step = decisions.last_step
    facts: Json = {"subject": _subject(), "revision": decisions.revision}
    if worklist:
        facts |= {
            "rows": len(worklist.rows),
            "accepted": worklist.ranking.accepted,
            "waiting": worklist.ranking.waiting,
        }
    return facts | {"last": step and {"id": step.id, "summary": step.summary}}


@api.post("/read")
def read() -> Json:
    """Pasted text, line for line. A faulty line does not hide the others."""
    frontend = _switched_frontend()
    lines = []
    for line in _pasted_text().split("\n"):
        try:
            sentence = _pasted_sentence(frontend, line)
            lines.append(sentence.to_dict() | {"reading": frontend.g2p(sentence.marked)})
        except TeochewError as error:
            lines.append({"text": line, "cells": [], "after": line, "reading": line, "problem": str(error)})
    return {"lines": lines}


@api.get("/rows")
def rows() -> Json:
    """A page of rows. `confidence` and `index` name the last row of the page before."""
    worklist, query = _worklist(), request.args
    after = query.get("confidence", -1.0, float), query.get("index", 0, int)
    places = worklist.ranking.first(
        PAGE_ROWS + 1, query.get("show") == "accepted", query.get("search", "").strip(), after
    )
    following = dict(zip(("confidence", "index"), places[-2], strict=True)) if len(places) > PAGE_ROWS else None
    return {"rows": [worklist.describe(index) for _, index in places[:PAGE_ROWS]], "next": following}


@api.post("/rows")
def rows_again() -> Json:
    """The rows that a tab has on show, as they are now."""
    return {"rows": [_worklist().describe(_row(index)) for index in _field("indexes", list)]}


@api.get("/rows/<int:index>/audio")
def audio(index: int) -> Response:
    return send_file(*_worklist().audio(_row(index)) or abort(404, "this row has no audio file"))


@api.post("/candidates")
def candidates() -> Json:
    choices = _choices()
    cell = choices.cell
    return {
        "word": choices.word,
        "alone": choices.is_alone,
        "correctable": choices.is_correctable,
        "present": " ".join(cell.pengim),
        "reason": min(cell.syllables, key=lambda each: each.confidence).reason if cell.syllables else "unknown",
        "candidates": [candidate._asdict() for candidate in choices.candidates()],
    }


@api.post("/effect")
def effect() -> Json:
    word, worklist = _choices().lexicon_row(_field("reading", str)), current_app.config["WORKLIST"]
    return (worklist.effect(word, _body().get("row")) if worklist else Effect(0))._asdict()


@api.post("/choose")
def choose() -> Json:
    """Decide a reading. Pasted text is saved nowhere, so its corrections go back for the page to keep."""
    typed, everywhere = _field("reading", str), _field("everywhere", bool)
    if "row" in _body():
        _worklist().choose(_shown_row(), _field("start", int), typed, everywhere)
        return status()
    choices = _choices()
    corrections, word = choices.decision(typed, everywhere)
    if word:
        with _decisions().changing():
            _decisions().record(f"{word.word} {word.pengim}", word=word)
    return status() | {"corrections": corrections}


@api.post("/accept")
def accept() -> Json:
    _worklist().accept(_shown_row(), _field("pengim", str))
    return status()


@api.post("/undo")
def undo() -> Json:
    decisions, worklist = _decisions(), current_app.config["WORKLIST"]
    with decisions.changing():
        step = decisions.undo(_field("id", str))
    indexes = worklist.indexes_of(step.key) if worklist and step.key else []
    return status() | {"row": worklist.describe(indexes[0]) if indexes else None}


def _decisions() -> Decisions:
    return cast(Decisions, current_app.config["DECISIONS"])


def _worklist() -> Worklist:
    return cast(Worklist, current_app.config["WORKLIST"] or abort(404, "no manifest is open"))


def _subject() -> str:
    """What is under review."""
    return os.path.abspath(_decisions().files.history)


def _body() -> Json:
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    return body if isinstance(body, dict) else abort(400, "the request must be a JSON object")


def _field(name: str, kind: type[Value]) -> Value:
    value = _body().get(name)
    return value if type(value) is kind else abort(400, f"the request needs {name}, of type {kind.__name__}")


def _row(index: object) -> int:
    return index if type(index) is int and 0 <= index < len(_worklist().rows) else abort(404, "there is no such row")


def _shown_row() -> int:
    """The row that the request is about. A tab may be left from a run on another manifest, so its text must match."""
    index = _row(_field("row", int))
    if _worklist().rows[index].text != _field("text", str):
        raise StaleError
    return index


def _pasted_text() -> str:
    text = _field("text", str)
    if len(text) > MOST_ROW_CHARACTERS:
        raise RefusalError("long", f"the text is over {MOST_ROW_CHARACTERS:,} characters: review it as a file")
    return text


def _pasted_sentence(frontend: Frontend, line: str) -> Sentence:
    """A line with the corrections that the page keeps for it. A later one replaces an earlier one."""
    sentence, kept = Sentence(frontend, line), _field("corrections", dict).get(line)
    try:
        return sentence.corrected([Correction(*fields) for fields in kept]) if kept else sentence
    except (TypeError, AttributeError):
        abort(400, "a correction is a list of start, end, Peng'im and accent")


def _accents() -> dict[str, str]:
    """The accents that the page may ask for by name. It can never name a file."""
    given = _decisions().frontend.settings.accent
    return {name: name for name in accent_names()} | {load_accent(given).name: given}


def _switched_frontend() -> Frontend:
    accents, accent = _accents(), _field("accent", str)
    check_option("accent", accent, accents)
    return _decisions().frontend.with_options(
        accent=accents[accent],
        style=_field("style", str),
        sandhi=_field("sandhi", bool),
        source="mandarin" if _field("mandarin", bool) else "teochew",
    )


def _choices() -> Choices:
    """For the cell that the request names, in a row or in a line of pasted text."""
    if "row" in _body():
        return Choices(_worklist().sentence(_shown_row()), _field("start", int))
    return Choices(_pasted_sentence(_switched_frontend(), _pasted_text()), _field("start", int))
