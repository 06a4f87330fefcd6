"""The files in `first_release` were written by the review page of version 0.1.0."""

import shutil
from pathlib import Path

import pytest

from teochew_frontend import FileError

SHOWN = [
    ("i1 hêng6 ke3", "accepted"),
    ("le2 gian5 ke3", "open"),
    ("ke3 diê5 ziu1 ziah8 dê5", "accepted"),
    ("ngeng5 hêng5", "open"),
    ("ziah8 ciê3", "open"),
    ("dêg8 kag4 iou3 ga3 ho2", "accepted"),
    ("bhoi2 ig4 ri6 bung2", "accepted"),
    ("ziah8 bung7", "open"),
    ("ziah8 bung7", "accepted"),
    ("ua2 di1 ze1", "accepted"),
]
"""What that page showed at the end. The last row is read otherwise today, unless it is accepted."""


@pytest.fixture(autouse=True)
def _copied(_in_empty_folder):
    shutil.copytree(Path(__file__).with_name("first_release"), ".", dirs_exist_ok=True)


def shown(page):
    return [(page.pengim(index), page.row(index)["state"]) for index in range(len(SHOWN))]


def test_corrections_words_and_acceptances_open_whole(open_page, exported):
    for _ in range(2):
        assert shown(open_page("clips.csv", speakers="speakers.csv")) == SHOWN
    assert exported(speakers="speakers.csv")["u9"] == "ua2 di1 ze1"


def test_every_step_can_be_undone(open_page):
    page = open_page("clips.csv", speakers="speakers.csv")
    page.undo()
    assert "银行\tngeng5 gian5" in Path("clips.csv.lexicon.tsv").read_text("utf-8")
    for _ in range(11):
        page = open_page("clips.csv", speakers="speakers.csv")
        page.undo()
    unreviewed = open_page("clips.csv", speakers="speakers.csv", corrections="none.jsonl", review_lexicon="none.tsv")
    assert (shown(page), page.get("status")["last"]) == (shown(unreviewed), None)


def test_an_acceptance_in_another_accent_waits_for_that_accent(open_page, write_manifest):
    Path("clips.csv.corrections.jsonl").unlink()
    entry = '{"id": "u0", "text": "潮州", "accepted": "dio5 ziu1"}'
    Path("clips.csv.review.jsonl").write_text(f'{{"format": "tcfe-review", "version": 1}}\n{entry}\n', "utf-8")
    page = open_page(path := write_manifest(["潮州", "食茶"]))
    page.decide(1, "accept")
    assert (page.pengim(0), page.row(0)["state"]) == ("diê5 ziu1", "open")
    assert open_page(path, {"accent": "shantou"}).row(0)["state"] == "accepted"


def test_words_from_pasted_text_open_and_can_be_undone(open_page):
    page = open_page()
    assert page.pasted("read", "银行")["lines"][0]["reading"] == "ngeng5 gian5"
    page.undo()
    assert page.pasted("read", "银行")["lines"][0]["reading"] == "ngeng5 hang5"


def test_a_history_from_a_later_release_is_refused(open_page):
    Path("lexicon.tsv.review.jsonl").write_text('{"format": "tcfe-review", "version": 3}\n')
    with pytest.raises(FileError, match=r"review\.jsonl.*version"):
        open_page()
