from pathlib import Path

import pytest

from teochew_frontend.review.guards import MOST_REQUEST_BYTES


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/rows", "/api/rows/4/audio"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:8768", "Origin": "http://localhost:8768"}, 200),
        ({"Host": "site.example:8768"}, 403),
        ({"Host": "127.0.0.1.site.example:8768"}, 403),
        ({"Host": "127.0.0.1:9"}, 403),
        ({"Origin": "http://site.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_served(reviewer, path, headers, status):
    with reviewer.client.get(path, headers=headers) as response:
        assert response.status_code == status
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


def test_a_form_cannot_post(reviewer):
    assert reviewer.client.post("/api/undo", data='{"id": ""}', content_type="text/plain").status_code == 415


def test_a_large_request_is_refused(reviewer):
    assert reviewer.pasted("read", "a" * MOST_REQUEST_BYTES, 413)["code"] == "long"


@pytest.mark.parametrize("path", ["read", "rows", "candidates", "effect", "choose", "accept", "undo"])
@pytest.mark.parametrize(
    "body", ["", "[]", "{}", '{"row": -1, "indexes": [true]}', pytest.param("[" * 99_999, id="deep")]
)
def test_a_malformed_request_gets_a_message(reviewer, path, body):
    response = reviewer.client.post(f"/api/{path}", data=body, content_type="application/json")
    assert response.status_code in (400, 404)
    assert response.json["error"]


@pytest.mark.parametrize("corrections", [[[0]], [[0, 1, 5]], 7])
def test_malformed_corrections_get_a_message(reviewer, corrections):
    assert reviewer.pasted("read", "茶", 400, corrections={"茶": corrections})["error"]


def test_the_page_cannot_name_a_file_as_an_accent(reviewer):
    assert "unknown accent" in reviewer.pasted("read", "茶", 400, accent="clips.tsv")["error"]


def test_audio_is_served_by_row_and_in_ranges(reviewer):
    with reviewer.client.get("/api/rows/4/audio", headers={"Range": "bytes=8-11"}) as response:
        assert (response.status_code, response.mimetype, response.data) == (206, "audio/wav", b"WAVE")
    assert [reviewer.row(index)["audio"] for index in (3, 4)] == [False, True]
    for path in "/api/rows/3/audio", "/api/rows/5/audio", "/4.wav", "/static/../app.py":
        assert reviewer.client.get(path).status_code == 404


def test_a_manifest_cannot_have_other_files_served(open_page):
    Path("notes.txt").write_text("private")
    Path("link.wav").symlink_to("notes.txt")
    Path("folder.wav").mkdir()
    Path("clips.csv").write_text("audio,text\nnotes.txt,茶\nlink.wav,茶\nfolder.wav,茶\n", "utf-8")
    client = open_page("clips.csv").client
    assert [client.get(f"/api/rows/{index}/audio").status_code for index in range(3)] == [404] * 3
