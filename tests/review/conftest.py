import csv
import wave
from pathlib import Path

import pytest

from teochew_frontend import Frontend
from teochew_frontend.corpus import label_manifest
from teochew_frontend.corpus.export import export_corpus
from teochew_frontend.corpus.manifests import Corpus
from teochew_frontend.review.server import create_app
from teochew_frontend.review.store import Store
from teochew_frontend.review.worklist import Worklist

PORT = 8768
TEXTS = ["食茶", "伊行去", "汝行去", "银行", "食😀"]
PASTED = {"accent": "chaozhou", "style": "pengim", "sandhi": False, "mandarin": False, "corrections": [], "roles": []}


class Reviewer:
    """Does through Flask's test client what the page does. A refusal is an answer with a `code`."""

    def __init__(self, path=None, settings=None, **options):
        frontend = Frontend(**settings or {})
        self.worklist = path and Worklist(Corpus(path, frontend, held=True, **options))
        self.store = self.worklist.store if path else Store(frontend, options.get("review_lexicon", "lexicon.tsv"))
        app = create_app(self.store, self.worklist, PORT)
        app.config.update(TESTING=True, SERVER_NAME=f"127.0.0.1:{PORT}")
        self.client = app.test_client()
        self.run = self.client.get("/api/setup").json["run"]

    def get(self, path, **query):
        return self.client.get(f"/api/{path}", query_string=query | {"run": self.run}).json

    def post(self, path, **body):
        return self.client.post(f"/api/{path}?run={self.run}", json=body).json

    def pasted(self, path, text, **body):
        return self.post(path, **PASTED | {"text": text, "line": 0, "start": 0, "typed": ""} | body)

    def row(self, index):
        return self.get("row", row=index)

    def pengim(self, index, field="pengim"):
        return " ".join(filter(None, (cell[field] for cell in self.row(index)["cells"])))

    def about_row(self, path, index, **body):
        return self.post(path, **{"row": index, "version": self.row(index)["version"]} | body)

    def attempt(self, index, kind, value="", start=0):
        return self.about_row("decide", index, kind=kind, value=value, start=start)

    def decide(self, *arguments, **named):
        answer = self.attempt(*arguments, **named)
        assert "code" not in answer, answer
        return answer

    def undo(self):
        return self.post("undo", id=self.get("status")["last"]["id"])

    def listed(self, **query):
        self.get("status")
        self.worklist.ranking.wait()
        return [self.row(row["index"])["text"] for row in self.get("find", **query)["rows"]]


def _syllables(reading):
    return " ".join(token for token in reading.split() if token[-1].isdigit())


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def labels():
    """By id, the syllables that `tcfe corpus label` writes."""

    def run(path="clips.csv", settings=None, **options):
        label_manifest(path, "labelled.csv", Frontend(**settings or {}), output_column="ours", force=True, **options)
        with open("labelled.csv", encoding="utf-8-sig", newline="") as file:
            return {row["id"]: _syllables(row["ours"]) for row in csv.DictReader(file)}

    return run


@pytest.fixture(scope="session")
def exported():
    """By id, the syllables that `tcfe corpus export` writes."""

    def run(path="clips.csv", settings=None, **options):
        export_corpus(path, "out", "ljspeech", Frontend(**settings or {}), force=True, **options)
        rows = (line.split("|") for line in Path("out/metadata.csv").read_text("utf-8").splitlines())
        return {name: _syllables(reading) for name, _, reading in rows}

    return run


@pytest.fixture(scope="session")
def write_manifest():
    """Rows get the ids u0, u1 and so on."""

    def write(rows, columns="text"):
        lines = [f"id,{columns}", *(f"u{at},{row}" for at, row in enumerate(rows))]
        Path("clips.csv").write_text("\n".join(lines) + "\n", "utf-8")
        return "clips.csv"

    return write


@pytest.fixture
def manifest(write_manifest):
    """Only the last row, which is listed first, has a recording. It lasts 5 seconds."""
    with wave.open("u4.wav", "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(80_000))
    return write_manifest(TEXTS)


@pytest.fixture(scope="session")
def open_page():
    return Reviewer


@pytest.fixture
def reviewer(manifest):
    return Reviewer(manifest)
