import time
import wave

import pytest

from teochew_frontend.options import Settings
from teochew_frontend.review.app import create_app
from teochew_frontend.review.opening import open_review

PORT = 8768
TEXTS = ["食茶", "伊行去", "汝行去", "银行", "食😀"]


class Reviewer:
    """Does through Flask's test client what the page does."""

    def __init__(self, path, settings, **options):
        self.decisions, self.worklist = open_review(path and str(path), settings, **options)
        app = create_app(self.decisions, self.worklist, PORT)
        app.config.update(TESTING=True, SERVER_NAME=f"127.0.0.1:{PORT}")
        self.client = app.test_client()

    def get(self, path, **query):
        return self.client.get(f"/api/{path}", query_string=query).json

    def post(self, path, status=200, **body):
        response = self.client.post(f"/api/{path}", json=body)
        assert response.status_code == status, response.json
        return response.json

    def pasted(self, path, text, status=200, **body):
        switches = {"accent": "chaozhou", "style": "pengim", "sandhi": False, "mandarin": False, "corrections": {}}
        return self.post(path, status, text=text, **switches | body)

    def row(self, index):
        return self.post("rows", indexes=[index])["rows"][0]

    def about_row(self, path, index, status=200, **body):
        return self.post(path, status, row=index, text=self.row(index)["text"], **body)

    def choose(self, index, start, reading, everywhere=False, status=200):
        return self.about_row("choose", index, status, start=start, reading=reading, everywhere=everywhere)

    def accept(self, index, status=200):
        return self.about_row("accept", index, status, pengim=self.row(index)["pengim"])

    def undo(self):
        return self.post("undo", id=self.get("status")["last"]["id"])

    def listed(self, **query):
        while self.get("status")["waiting"]:
            time.sleep(0.01)
        return [row["text"] for row in self.get("rows", **query)["rows"]]


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write_manifest(tmp_path):
    def write(texts):
        path = tmp_path / "clips.tsv"
        path.write_text("audio\ttext\n" + "".join(f"{at}.wav\t{text}\n" for at, text in enumerate(texts)), "utf-8")
        return path

    return write


@pytest.fixture
def manifest(write_manifest, tmp_path):
    """Only the last row, which is listed first, has a recording."""
    with wave.open(str(tmp_path / "4.wav"), "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(80_000))
    return write_manifest(TEXTS)


@pytest.fixture
def open_page():
    return lambda path=None, settings=None, **options: Reviewer(path, Settings(**settings or {}), **options)


@pytest.fixture
def reviewer(open_page, manifest):
    return open_page(manifest)
