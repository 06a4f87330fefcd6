import csv
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from teochew_frontend import FileError, Frontend, OptionError, bundled
from teochew_frontend.corpus import Corrections, Manifest
from teochew_frontend.corpus.clips import Clips
from teochew_frontend.corpus.labelling import label_manifest
from teochew_frontend.maintenance import add_word
from teochew_frontend.review import worklist
from teochew_frontend.review.views import PAGE_ROWS

LEXICON = Path("clips.tsv.lexicon.tsv")


def labels(manifest):
    """What `tcfe corpus label` makes of the manifest now."""
    label_manifest(manifest, "labelled.tsv", jobs=1)
    with open("labelled.tsv", encoding="utf-8-sig", newline="") as file:
        return {row["text"]: row["pengim"] for row in csv.DictReader(file, delimiter="\t")}


def test_rows_come_least_confident_first(reviewer):
    rows = reviewer.get("rows")["rows"]
    lowest = [min(cell["confidence"] for cell in row["cells"]) for row in rows]
    assert len(rows) == 5
    assert lowest == sorted(lowest)
    assert [cell["state"] for cell in rows[0]["cells"]][-1] == "unknown"


def test_pages_miss_no_row_while_rows_are_accepted(open_page, write_manifest):
    reviewer = open_page(write_manifest(["食茶", "伊行去"] * PAGE_ROWS))
    first = reviewer.get("rows")
    reviewer.accept(first["rows"][0]["index"])
    second = reviewer.get("rows", **first["next"])
    assert sorted(row["index"] for row in first["rows"] + second["rows"]) == list(range(2 * PAGE_ROWS))
    assert second["next"] is None


def test_search_finds_either_script_and_spelled_out_numbers(open_page, write_manifest):
    reviewer = open_page(write_manifest(["銀行", "买12个", "食茶"]))
    assert reviewer.listed(search="银行") == ["銀行"]
    assert reviewer.listed(search="十二") == ["买12个"]


def test_a_choice_for_here_changes_one_label(reviewer, manifest):
    before = labels(manifest)
    reviewer.choose(1, 1, "hêng6")
    assert labels(manifest) == before | {"伊行去": "i1 hêng6 ke3"}
    assert reviewer.row(1)["cells"][1]["state"] == "decided"
    assert not LEXICON.exists()


def test_a_lone_character_everywhere_leaves_longer_words_alone(reviewer, manifest):
    before = labels(manifest)
    assert reviewer.about_row("effect", 1, start=1, reading="hêng6") == {"rows": 1, "exact": True}
    assert not LEXICON.exists()
    reviewer.choose(1, 1, "hêng6", everywhere=True)
    assert labels(manifest) == before | {"伊行去": "i1 hêng6 ke3", "汝行去": "le2 hêng6 ke3"}


def test_the_effect_on_many_rows_is_marked_as_an_estimate(open_page, write_manifest, monkeypatch):
    monkeypatch.setattr(worklist, "MOST_ROWS_TRIED", 10)
    reviewer = open_page(write_manifest(["伊行去"] * 51 + ["银行"] * 50))
    assert reviewer.about_row("effect", 0, start=1, reading="hêng6") == {"rows": 50, "exact": False}


def test_a_decision_reads_again_only_the_rows_that_hold_the_word(open_page, write_manifest, monkeypatch):
    assessed = []
    assess = worklist.Worklist._assess
    monkeypatch.setattr(worklist.Worklist, "_assess", lambda self, index: assessed.append(index) or assess(self, index))
    reviewer = open_page(write_manifest(["银行", "去銀行"] + ["食茶"] * 500))
    reviewer.listed()
    assert len(assessed) == 502
    assessed.clear()
    reviewer.choose(0, 1, "gian5", everywhere=True)
    reviewer.listed()
    assert set(assessed) == {0, 1}


@pytest.mark.parametrize(("unknown", "reading"), [("𱁬", "dai5"), ("😀", "ciê3 ciê3"), ("iPhone", "ai3 hong1")])
@pytest.mark.parametrize("everywhere", [False, True])
def test_unknown_text_can_be_given_a_reading(open_page, write_manifest, unknown, reading, everywhere):
    manifest = write_manifest([f"茶{unknown}茶", f"伊{unknown}"])
    reviewer = open_page(manifest)
    assert reviewer.accept(0, status=400)["code"] == "unknown"
    reviewer.choose(0, 1, reading, everywhere)
    found = labels(manifest)
    assert found[f"茶{unknown}茶"] == f"dê5 {reading} dê5"
    assert found.get(f"伊{unknown}") == (f"i1 {reading}" if everywhere else None)


@pytest.mark.parametrize(
    ("typed", "code"), [("xyz", "spelling"), ("dê", "spelling"), ("i1 i1", "count"), ("", "count")]
)
def test_a_faulty_reading_saves_nothing(reviewer, typed, code):
    assert reviewer.choose(1, 1, typed, everywhere=True, status=400)["code"] == code
    assert reviewer.get("status")["last"] is None
    assert not LEXICON.exists()


def test_a_word_chosen_in_another_accent_is_stored_in_the_chaozhou_accent(open_page, write_manifest):
    reviewer = open_page(write_manifest(["潮州"]), {"accent": "shantou"})
    reviewer.choose(0, 1, "siu1", everywhere=True)
    assert reviewer.row(0)["pengim"] == "dio5 siu1"
    assert "潮州\tdiê5 siu1" in LEXICON.read_text("utf-8")


def test_a_reading_that_the_accent_would_change_stays_as_heard(open_page, write_manifest):
    reviewer = open_page(write_manifest(["潮州"]), {"accent": "shantou"})
    assert reviewer.choose(0, 0, "diê5", everywhere=True, status=400)["code"] == "accent"
    reviewer.choose(0, 0, "diê5")
    assert reviewer.row(0)["pengim"] == "diê5 ziu1"


def test_each_speaker_is_read_in_their_accent(open_page):
    Path("clips.csv").write_text("text,speaker\n潮州,a\n潮州,b\n", "utf-8")
    Path("speakers.csv").write_text("speaker,accent\nb,shantou\n", "utf-8")
    reviewer = open_page("clips.csv", speakers="speakers.csv")
    assert [reviewer.row(index)["pengim"] for index in (0, 1)] == ["diê5 ziu1", "dio5 ziu1"]


def test_an_accepted_row_is_open_again_if_its_reading_changes(reviewer):
    reviewer.accept(3)
    assert reviewer.listed(show="accepted") == ["银行"]
    assert "银行" not in reviewer.listed()
    add_word("银行", "ng5 gian5", LEXICON)
    assert reviewer.listed(show="accepted") == []
    assert "银行" in reviewer.listed()


def test_accepting_settles_uncertain_characters(reviewer, manifest, monkeypatch):
    monkeypatch.setattr("teochew_frontend.review.sentence.UNCERTAIN_BELOW", 1)
    accepted = reviewer.row(2)["pengim"]
    reviewer.accept(2)
    reviewer.choose(1, 1, "hêng6", everywhere=True)
    assert labels(manifest)["汝行去"] == accepted


def test_every_step_can_be_undone_after_a_restart(reviewer, manifest, open_page):
    add_word("行", "hang5", LEXICON, pos="v", scope="alone")
    states = []
    for decide in (
        lambda: reviewer.choose(1, 1, "gian5"),
        lambda: reviewer.choose(1, 1, "hêng6", everywhere=True),
        lambda: reviewer.accept(1),
    ):
        states.append((labels(manifest), LEXICON.read_bytes(), reviewer.listed()))
        decide()
    for state in reversed(states):
        again = open_page(manifest)
        assert again.undo()["row"]["index"] == 1
        assert (labels(manifest), LEXICON.read_bytes(), again.listed()) == state
    assert again.get("status")["last"] is None


def test_a_stale_tab_can_neither_accept_nor_undo_what_it_has_not_seen(reviewer):
    seen = reviewer.row(1)["pengim"]
    step = reviewer.choose(2, 1, "hêng6", everywhere=True)["last"]["id"]
    reviewer.choose(0, 0, "sig8")
    assert reviewer.about_row("accept", 1, 409, pengim=seen)["code"] == "stale"
    assert reviewer.post("undo", 409, id=step)["code"] == "stale"
    reviewer.post("choose", 409, row=1, text="another manifest's row", start=0, reading="a1", everywhere=False)


def test_two_programs_deciding_at_once_lose_nothing(open_page, write_manifest):
    manifest = write_manifest(["伊行去"] * 16)
    reviewers = open_page(manifest), open_page(manifest)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda index: reviewers[index % 2].choose(index, 1, "hêng6"), range(16)))
    assert len(Corrections.load("clips.tsv.corrections.jsonl")) == 16
    assert {reviewers[0].row(index)["pengim"] for index in range(16)} == {"i1 hêng6 ke3"}


def test_a_save_that_fails_half_way_is_reported_and_can_be_undone(reviewer, manifest, monkeypatch):
    def fail(self, path):
        raise FileError("the disk is full")

    before = labels(manifest)
    with monkeypatch.context() as patch:
        patch.setattr(Corrections, "save", fail)
        assert reviewer.choose(1, 1, "hêng6", everywhere=True, status=400)["error"] == "the disk is full"
    reviewer.undo()
    assert labels(manifest) == before
    assert reviewer.row(1)["pengim"] == before["伊行去"]


def test_files_carry_their_format_version(reviewer, manifest, open_page):
    reviewer.choose(1, 1, "hêng6", everywhere=True)
    history = Path("clips.tsv.review.jsonl")
    assert LEXICON.read_text("utf-8").startswith("# tcfe lexicon format 1\n")
    for path in history, Path("clips.tsv.corrections.jsonl"):
        assert json.loads(path.read_text("utf-8").splitlines()[0])["version"] == 1
    history.write_text(history.read_text("utf-8").replace('"version": 1', '"version": 2'), "utf-8")
    with pytest.raises(FileError, match=r"review\.jsonl.*format"):
        open_page(manifest)


def test_the_installed_data_is_never_the_review_lexicon(open_page):
    with pytest.raises(FileError, match="installed data"):
        open_page(review_lexicon=str(Path(bundled.folder(), "words.tsv")))


def test_broken_and_faulty_rows_do_not_stop_the_review(open_page):
    Path("clips.jsonl").write_text('{"text": "茶"}\n{"text": \n{"text": "行@hang9"}\n', "utf-8")
    reviewer = open_page("clips.jsonl")
    assert reviewer.get("setup")["manifest"]["broken"] == 1
    assert reviewer.listed() == ["行@hang9", "茶"]
    assert "hang9" in reviewer.row(1)["problem"]


def test_recordings_that_share_an_id_and_a_text_are_decided_apart(open_page, tmp_path):
    path = tmp_path / "script.csv"
    path.write_text("id,speaker,text\n1,a,行\n1,b,行\n", "utf-8")
    page = open_page(path)
    page.choose(1, 0, "hêng6")
    page.accept(1)
    assert [(row["pengim"] == "hêng6", row["accepted"]) for row in map(page.row, (0, 1))] == [
        (False, False),
        (True, True),
    ]
    label_manifest(path, tmp_path / "out.csv")
    assert [row.reading == "hêng6" for row in Manifest(tmp_path / "out.csv")] == [False, True]


@pytest.mark.parametrize("text", ["他们走了", "潮州"])
@pytest.mark.parametrize(("source", "other"), [("mandarin", "teochew"), ("teochew", "mandarin")])
def test_decisions_hold_only_under_their_source(open_page, write_manifest, text, source, other):
    path = write_manifest([text])
    page = open_page(path, {"source": source})
    page.accept(0)
    with pytest.raises(OptionError, match=f"pass --source {source}"):
        open_page(path, {"source": other})
    for command in (partial(label_manifest, path, "out.tsv"), partial(Clips, path)):
        with pytest.raises(OptionError, match=f"pass --source {source}"):
            command(Frontend(source=other))
        command(Frontend(source=source))
    assert open_page(path, {"source": source}).row(0)["accepted"]
    page.undo()
    assert not open_page(path, {"source": other}).row(0)["accepted"]
