"""The page's HTTP interface. A faulty request is aborted with the cause."""

from __future__ import annotations

import math
import os
import secrets
from typing import Any, TypeVar

from flask import Blueprint, Response, abort, request, send_file

from teochew_frontend.corpus.manifests import Decision
from teochew_frontend.corpus.manifests.decisions import ROLES
from teochew_frontend.errors import check_option
from teochew_frontend.options import MANDARIN
from teochew_frontend.phonology import Phonology
from teochew_frontend.pipeline.read.user_rows import UserWord
from teochew_frontend.results import Correction
from teochew_frontend.review.choices import Choices
from teochew_frontend.review.pasted import Pasted
from teochew_frontend.review.ranking import Precedence
from teochew_frontend.review.refusal import Json, RefusalError
from teochew_frontend.review.sentence import ShownSentence
from teochew_frontend.review.store import Store
from teochew_frontend.review.worklist import MOST_CHARACTERS, OPEN, ROW_DECISIONS, Worklist

PAGE_ROWS = 40

Value = TypeVar("Value")


class Views:
    """A request about a sentence names a `row` and the `version` that it saw, or a `line` of the pasted text."""

    def __init__(self, store: Store, worklist: Worklist | None) -> None:
        self._store, self._worklist = store, worklist
        self._run = secrets.token_hex(8)
        """Every request names it, since in another run of the command the same index may be another row."""
        self.blueprint = api = Blueprint("api", __name__, url_prefix="/api")
        api.before_request(self._catch_up)
        awaited = (worklist.ranking.precedence if worklist else Precedence()).awaited
        for view in self.setup, self.status, self.find, self.row, self.audio:
            api.get(f"/{view.__name__}")(awaited()(view))
        for view in self.listed, self.read, self.candidates, self.decide, self.undo:
            api.post(f"/{view.__name__}")(awaited()(view))
        api.post("/effect")(self.effect)

    def setup(self) -> Json:
        """What does not change while the page is served."""
        frontend, worklist = self._store.frontend, self._worklist
        phonology = frontend.language.part(Phonology)
        return {
            "run": self._run,
            "language": frontend.language.name,
            "accents": list(self._accents()),
            "accent": frontend.stages.renderer.voice.accent.name,
            "styles": phonology.styles,
            "mandarin": frontend.settings.source == MANDARIN,
            "files": [*map(os.path.basename, self._store.files)],
            "manifest": worklist
            and {"name": os.path.basename(worklist.corpus.manifest.path), "broken": len(worklist.broken)},
        }

    def status(self) -> Json:
        """What a tab polls, to follow the ranking and other tabs."""
        step, worklist = self._store.last_step, self._worklist
        last = step and {"id": step.id, "kind": step.kind, "summary": step.summary}
        status: Json = {"revision": self._store.revision, "last": last}
        if worklist:
            ranking = worklist.ranking
            status |= {"rows": len(worklist.rows), "counts": dict(ranking.counts), "waiting": ranking.waiting}
        return status

    def find(self) -> Json:
        """A page of the list. `rank` and `index` name the last row of the page before."""
        query = request.args
        after = query.get("rank", -math.inf, float), query.get("index", 0, int)
        show, search = query.get("show", OPEN), query.get("search", "").strip()
        places, counts = self._rows.find(show, search, after, PAGE_ROWS + 1)
        following = dict(zip(("rank", "index"), places[-2], strict=True)) if len(places) > PAGE_ROWS else None
        rows = [self._rows.listed(index) for _, index in places[:PAGE_ROWS]]
        return {"rows": rows, "next": following, "matches": counts}

    def listed(self) -> Json:
        """The rows that a tab has in its list, as they are now."""
        rows = [self._rows.listed(self._index(index)) for index in _field("indexes", list)]
        search = _field("search", str).strip()
        return {"rows": rows, "matches": self._rows.find(OPEN, search, (0, 0), 0)[1] if search else {}}

    def row(self) -> Json:
        return self._rows.describe(self._index(request.args.get("row", type=int)))

    def audio(self) -> Response:
        found = self._rows.audio(self._index(request.args.get("row", type=int)))
        return send_file(*found or abort(404, "this row has no audio file"))

    def read(self) -> Json:
        return {"lines": self._pasted().lines()}

    def candidates(self) -> Json:
        choices = Choices(self._sentence(), _field("start", int))
        candidates = [candidate._asdict() for candidate in choices.candidates(_field("typed", str))]
        return {"word": choices.word, "alone": choices.is_alone, "candidates": candidates}

    def effect(self) -> Json:
        choices = Choices(self._sentence(), _field("start", int))
        return self._rows.effect(choices.lexicon_row(choices.parsed(_field("value", str))), _body().get("row"))

    def decide(self) -> Json:
        """Take a decision of a `kind`. That about a pasted line goes back for the page to keep."""
        kind, value = _field("kind", str), _field("value", str)
        if "row" in _body():
            with self._store.changing():
                index = self._index(_field("row", int))
                summary, decision, word = _decision(self._sentence(), kind, value)
                self._rows.record(index, kind, summary, decision, word)
            answer = {"row": self._rows.describe(index), "listed": self._rows.listed(index)}
        else:
            summary, decision, word = _decision(self._sentence(), kind, value)
            if word:
                with self._store.changing():
                    self._store.record(kind, summary, word=word)
            answer = {"decision": self._pasted().decided(_field("line", int), decision)}
        return answer | {"summary": summary, "status": self.status()}

    def undo(self) -> Json:
        with self._store.changing():
            step = self._store.undo(_field("id", str))
        return {"index": self._worklist and self._worklist.index_of(step.key), "status": self.status()}

    def _catch_up(self) -> None:
        """The setup needs no file, so that the page can start and name a faulty one."""
        if request.endpoint != "api.setup":
            if request.args.get("run") != self._run:
                raise RefusalError("restarted")
            self._store.refresh()

    @property
    def _rows(self) -> Worklist:
        return self._worklist or abort(404, "no manifest is open")

    def _index(self, index: object) -> int:
        return index if type(index) is int and 0 <= index < len(self._rows.rows) else abort(404, "there is no such row")

    def _sentence(self) -> ShownSentence:
        if "row" not in _body():
            return self._pasted().sentence(_field("line", int))
        sentence = self._rows.sentence(self._index(_field("row", int)))
        if sentence.version != _field("version", int):
            raise RefusalError("stale")
        return sentence

    def _accents(self) -> dict[str, str]:
        """The accents that the page may ask for by name. It can never name a file."""
        frontend = self._store.frontend
        bundled = {name: name for name in frontend.language.part(Phonology).accent_names}
        return bundled | {frontend.stages.renderer.voice.accent.name: frontend.settings.accent}

    def _pasted(self) -> Pasted:
        accents, accent, frontend = self._accents(), _field("accent", str), self._store.frontend
        check_option("accent", accent, accents)
        frontend = frontend.with_options(
            accent=accents[accent],
            style=_field("style", str),
            sandhi=_field("sandhi", bool),
            source=MANDARIN if _field("mandarin", bool) else frontend.language.name,
        )
        corrections, roles = _lists("corrections", int, int, str, str), _lists("roles", int, str)
        for _, role in roles:
            check_option("role", role, ROLES)
        decision = Decision(None, tuple(Correction(*each) for each in corrections), tuple(map(tuple, roles)))
        return Pasted(frontend, _field("text", str), decision)


def _decision(sentence: ShownSentence, kind: str, value: str) -> tuple[str, Decision, UserWord | None]:
    """What a request makes of a sentence: a summary for undo, the new decision, and perhaps a lexicon row."""
    check_option("kind", kind, ("choose", "everywhere", "role", *ROW_DECISIONS))
    if kind in ROW_DECISIONS:
        return sentence.clip.row.name, ROW_DECISIONS[kind](sentence, value), None
    choices = Choices(sentence, _field("start", int))
    if kind == "role":
        return choices.cell.spoken, choices.with_role(value), None
    chosen = choices.parsed(value)
    if kind == "choose":
        return " ".join([choices.cell.spoken, *chosen]), choices.here(chosen), None
    decision, word = choices.everywhere(chosen)
    return " ".join([word.word, *choices.word_reading(chosen)]), decision, word


def _body() -> Json:
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    return body if isinstance(body, dict) else abort(400, "the request must be a JSON object")


def _field(name: str, kind: type[Value]) -> Value:
    value = _body().get(name)
    if isinstance(value, str) and len(value) > MOST_CHARACTERS:
        raise RefusalError("too-long", most=MOST_CHARACTERS)
    return value if type(value) is kind else abort(400, f"the request needs {name}, of type {kind.__name__}")


def _lists(name: str, *kinds: type) -> list[list[Any]]:
    lists = _field(name, list)
    if not all(isinstance(each, list) and tuple(map(type, each)) == kinds for each in lists):
        abort(400, f"each of the {name} is a list of {', '.join(kind.__name__ for kind in kinds)}")
    return lists
