"""The page's HTTP interface. Each view calls one thing and returns JSON."""

import os

from flask import Blueprint, Response, abort, request, send_file

from teochew_frontend.errors import TeochewError
from teochew_frontend.phonology import load_accent, load_phonology
from teochew_frontend.review import asked
from teochew_frontend.review.asked import Json
from teochew_frontend.review.worklist import Effect

PAGE_ROWS = 40

api = Blueprint("api", __name__, url_prefix="/api")


@api.before_request
def _refresh() -> None:
    asked.decisions().refresh()


@api.get("/setup")
def setup() -> Json:
    """What does not change while the page is served."""
    decisions, worklist = asked.decisions(), asked.worklist_if_any()
    settings = decisions.frontend.settings
    return {
        "accents": list(asked.accents()),
        "subject": _subject(),
        "styles": load_phonology().styles,
        "accent": load_accent(settings.accent).name,
        "mandarin": settings.source == "mandarin",
        "files": [os.path.basename(path) for path in (decisions.files.corrections, decisions.files.lexicon) if path],
        "manifest": worklist and {"name": os.path.basename(worklist.manifest.path), "broken": len(worklist.broken)},
    }


@api.get("/status")
def status() -> Json:
    """What a tab polls, to follow the ranking and other tabs."""
    decisions, worklist = asked.decisions(), asked.worklist_if_any()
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
    frontend = asked.switched_frontend()
    lines = []
    for line in asked.pasted_text().split("\n"):
        try:
            sentence = asked.pasted_sentence(frontend, line)
            lines.append(sentence.to_dict() | {"reading": frontend.g2p(sentence.marked)})
        except TeochewError as error:
            lines.append({"text": line, "cells": [], "after": line, "reading": line, "problem": str(error)})
    return {"lines": lines}


@api.get("/rows")
def rows() -> Json:
    """A page of rows. `confidence` and `index` name the last row of the page before."""
    worklist, query = asked.worklist(), request.args
    after = query.get("confidence", -1.0, float), query.get("index", 0, int)
    places = worklist.ranking.first(
        PAGE_ROWS + 1, query.get("show") == "accepted", query.get("search", "").strip(), after
    )
    following = dict(zip(("confidence", "index"), places[-2], strict=True)) if len(places) > PAGE_ROWS else None
    return {"rows": [worklist.describe(index) for _, index in places[:PAGE_ROWS]], "next": following}


@api.post("/rows")
def rows_again() -> Json:
    """The rows that a tab has on show, as they are now."""
    return {"rows": [asked.worklist().describe(asked.row(index)) for index in asked.field("indexes", list)]}


@api.get("/rows/<int:index>/audio")
def audio(index: int) -> Response:
    return send_file(*asked.worklist().audio(asked.row(index)) or abort(404, "this row has no audio file"))


@api.post("/candidates")
def candidates() -> Json:
    choices = asked.choices()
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
    word, worklist = asked.choices().lexicon_row(asked.field("reading", str)), asked.worklist_if_any()
    return (worklist.effect(word, asked.body().get("row")) if worklist else Effect(0))._asdict()


@api.post("/choose")
def choose() -> Json:
    """Decide a reading. Pasted text is saved nowhere, so its corrections go back for the page to keep."""
    typed, everywhere = asked.field("reading", str), asked.field("everywhere", bool)
    if "row" in asked.body():
        asked.worklist().choose(asked.shown_row(), asked.field("start", int), typed, everywhere)
        return status()
    choices = asked.choices()
    corrections, word = choices.decision(typed, everywhere)
    if word:
        with asked.decisions().changing():
            asked.decisions().record(f"{word.word} {word.pengim}", word=word)
    return status() | {"corrections": corrections}


@api.post("/accept")
def accept() -> Json:
    asked.worklist().accept(asked.shown_row(), asked.field("pengim", str))
    return status()


@api.post("/undo")
def undo() -> Json:
    decisions, worklist = asked.decisions(), asked.worklist_if_any()
    with decisions.changing():
        step = decisions.undo(asked.field("id", str))
    indexes = worklist.indexes_of(step.key) if worklist and step.key else []
    return status() | {"row": worklist.describe(indexes[0]) if worklist and indexes else None}


def _subject() -> str:
    """What is under review."""
    return os.path.abspath(asked.decisions().files.history)
