from pathlib import Path

import pytest

from teochew_frontend.review.guards import MOST_REQUEST_BYTES


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/setup", "/api/find", "/api/audio"])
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
    with reviewer.client.get(f"{path}?run={reviewer.run}&row=4", headers=headers) as response:
        assert response.status_code == status
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


def test_a_form_cannot_post(reviewer):
    response = reviewer.client.post(f"/api/undo?run={reviewer.run}", data='{"id": ""}', content_type="text/plain")
    assert response.status_code == 415


def test_a_large_request_is_refused(reviewer):
    assert reviewer.pasted("read", "茶", padding="a" * MOST_REQUEST_BYTES)["code"] == "too-long"


@pytest.mark.parametrize("path", ["read", "listed", "candidates", "effect", "decide", "undo"])
def test_a_malformed_request_gets_a_message(reviewer, path):
    for body in "", "[]", "{}", '{"row": -1, "indexes": [true], "kind": "", "value": ""}', "[" * 99_999:
        response = reviewer.client.post(f"/api/{path}?run={reviewer.run}", data=body, content_type="application/json")
        assert response.status_code in (400, 404)
        assert response.json["message"]


@pytest.mark.parametrize("kept", [{"corrections": [[0]]}, {"corrections": 7}, {"roles": [[1, "loud"]]}])
def test_malformed_choices_get_a_message(reviewer, kept):
    assert reviewer.pasted("read", "茶", **kept)["message"]


def test_the_page_cannot_name_a_file_as_an_accent(reviewer):
    assert "unknown accent" in reviewer.pasted("read", "茶", accent="clips.csv")["message"]


def test_audio_is_served_by_row_and_in_ranges(reviewer):
    audio = f"/api/audio?run={reviewer.run}&row="
    with reviewer.client.get(f"{audio}4", headers={"Range": "bytes=8-11"}) as response:
        assert (response.status_code, response.mimetype, response.data) == (206, "audio/wav", b"WAVE")
    assert [reviewer.row(index)["audio"] for index in (3, 4)] == [None, {"start": 0, "end": None}]
    for path in f"{audio}3", f"{audio}5", f"{audio}-1", "/u4.wav", "/static/../server.py":
        assert reviewer.client.get(path).status_code == 404


def test_a_manifest_cannot_have_other_files_served(open_page):
    Path("notes.txt").write_text("private")
    Path("link.wav").symlink_to("notes.txt")
    Path("folder.wav").mkdir()
    Path("clips.csv").write_text("audio,text\nnotes.txt,茶\nlink.wav,茶\nfolder.wav,茶\n", "utf-8")
    page = open_page("clips.csv")
    assert [page.client.get(f"/api/audio?run={page.run}&row={index}").status_code for index in range(3)] == [404] * 3
