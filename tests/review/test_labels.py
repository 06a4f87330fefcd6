"""A manifest's own labels are the starting point."""

from pathlib import Path

import pytest

from teochew_frontend import Frontend
from teochew_frontend.corpus.clips import Clips
from teochew_frontend.corpus.labelling import label_manifest


def written(*rows, header="id,text,pengim"):
    Path("m.csv").write_text("\n".join([header, *rows, ""]), "utf-8")
    return "m.csv"


def exported(path):
    return [[part for _, parts in clip.tokens for part in parts] for clip in Clips(path)]


@pytest.mark.parametrize(
    ("text", "label", "disputed"),
    [
        ("伊来了", "i1 lai5 lo7", ["了"]),
        ("伊来了。", "i1 lai5 liou2 .", []),
        ("食\ue123\ue124", "ziah8 dê5 bung7", ["\ue123", "\ue124"]),
        ("食Кофе", "ziah8 go1 bi1", ["Кофе"]),
        ("买12本", "bhoi2 ig4 ri6 bung2", ["12"]),
    ],
)
def test_accepting_a_row_keeps_its_label(open_page, text, label, disputed):
    path = written(f"1,{text},{label}")
    page, syllables = open_page(path), label.rstrip(" .")
    cells = page.row(0)["cells"]
    assert " ".join(cell["reading"] for cell in cells) == syllables
    assert [cell["written"] for cell in cells if cell["state"] == "disputed"] == disputed
    for cell in cells:
        assert page.about_row("candidates", 0, start=cell["start"])["present"] == cell["reading"]
    page.accept(0)
    assert page.listed(show="accepted") == [text]
    assert [pengim for pengim, _ in exported(path)[0]] == syllables.split()


def test_a_disputed_row_comes_first_and_ours_can_be_chosen(open_page):
    page = open_page(path := written("1,伊行去,", "2,伊来了,i1 lai5 lo7"))
    assert page.listed()[0] == "伊来了"
    assert page.row(1)["cells"][2]["ours"] == "liou2"
    page.choose(1, 2, "liou2")
    assert page.row(1)["pengim"] == "i1 lai5 liou2"
    assert exported(path)[1][2][0] == "liou2"


def test_a_word_for_everywhere_counts_the_labels_that_it_replaces(open_page):
    page = open_page(written("1,伊来了,i1 lai5 lo7", "2,汝来了,le2 lai5 lo7", "3,我来了,ua2 lai5 liou2"))
    assert page.about_row("effect", 2, start=2, reading="liou2")["rows"] == 2


def test_spoken_tones_are_shown_as_cited_and_kept(open_page):
    path = written("1,食茶了,ziah8 dê7 lo7")
    page = open_page(path, readings="spoken")
    before = [clip.tokens for clip in Clips(path, readings="spoken")]
    assert page.row(0)["pengim"].startswith("ziah8 dê5")
    page.accept(0)
    assert [clip.tokens for clip in Clips(path, readings="spoken")] == before


def test_an_unusable_label_is_said_to_be_so(open_page):
    row = open_page(written("1,伊来了,i1 lai5")).row(0)
    assert row["pengim"] == "i1 lai5 liou2"
    assert "2 syllables" in row["label_problem"]


def test_labels_can_be_ignored(open_page):
    assert open_page(written("1,伊来了,i1 lai5 lo7"), readings="ignore").row(0)["pengim"] == "i1 lai5 liou2"


def test_the_record_of_labelling_gives_the_source_and_accent(open_page):
    label_manifest(written("1,他们走了", header="id,text"), "l.csv", Frontend(source="mandarin", accent="shantou"))
    row = open_page("l.csv").row(0)
    assert (row["accent"], row["pengim"]) == ("shantou", "i1 nang5 gian5 liao2")
    assert "disputed" not in [cell["state"] for cell in row["cells"]]
