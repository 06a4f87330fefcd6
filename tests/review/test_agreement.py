"""What the page shows is what `label` and `export` write, whatever has been decided."""

import random
from pathlib import Path

import pytest

ROWS = [
    "a,伊行去银行,",
    "b,伊行去潮州,",
    "a,有三个人来,u6 san1 gai5 ring5 lai5",
    "b,买12本，35.5元,",
    "a,食😀茶OK,",
    "b,伊来了,i1 lai5 lo7",
    "a,伊来了,i1 lai5",
    "b,食茶,ziah8 dê",
    "a,[笑]好（拍手）,",
    "a,N/A,",
    "b,他们不看5:30的戏,",
    "a,行@hang5情𱁬,",
]
TYPED = ["dê5", "diê5", "dio5", "茶", "a1 a1", "人", "xyz"]
KINDS = ["choose"] * 4 + ["everywhere"] * 3 + ["accept"] * 4 + ["role", "role", "edit", "exclude", "reopen", "undo"]
SPEAKERS = {"speakers": "speakers.csv"}


def decide_at_random(page, chance):
    index, kind = chance.randrange(len(ROWS)), chance.choice(KINDS)
    row = page.row(index)
    if kind == "undo":
        return page.get("status")["last"] and page.undo()
    if kind in ("accept", "exclude", "reopen", "edit") or not row["cells"]:
        at = chance.randrange(len(row["text"]) + 1)
        text = row["text"][:at] + chance.choice(["", "行", "，", "5"]) + row["text"][at + chance.randrange(2) :]
        return page.attempt(index, kind, text)
    start = chance.choice(row["cells"])["start"]
    if kind == "role":
        return page.attempt(index, kind, chance.choice(["sandhi", "citation", "neutral"]), start)
    listed = [each["reading"] for each in page.about_row("candidates", index, start=start, typed="")["candidates"]]
    value = chance.choice(listed if listed and chance.random() < 0.7 else TYPED)
    answer = page.attempt(index, kind, value, start)
    if "row" in answer and value in listed:
        assert value in " ".join(cell["pengim"] for cell in answer["row"]["cells"] if cell["start"] >= start)
    return answer


def shown(page, field="pengim"):
    """The rows that the page does not mark as faulty."""
    return {f"u{at}": page.pengim(at, field) for at in range(len(ROWS)) if not page.row(at)["problem"]}


@pytest.mark.parametrize("seed", range(4))
def test_the_page_shows_what_the_commands_write(seed, open_page, write_manifest, labels, exported):
    chance, settings = random.Random(seed), {"source": "mandarin"} if seed % 2 else {}
    has_labels = seed % 4 < 2
    path = write_manifest(ROWS, f"speaker,text,{'pengim' if has_labels else 'note'}")
    Path("speakers.csv").write_text("speaker,accent\nb,shantou\n")
    page = open_page(path, settings, **SPEAKERS)
    at_first = [*map(page.row, range(len(ROWS)))]
    for _ in range(2):
        for _ in range(30):
            decide_at_random(page, chance)
        rows = [*map(page.row, range(len(ROWS)))]
        assert shown(page) == exported(path, settings, **SPEAKERS)
        assert shown(page, "surface") == exported(path, settings | {"sandhi": True}, **SPEAKERS)
        # Labelling starts afresh, so it has a manifest's own labels only where they were accepted.
        afresh = labels(path, settings, **SPEAKERS)
        for row in rows:
            if row["state"] != "open" or not row["label"]:
                assert afresh.get(row["name"]) == shown(page).get(row["name"])
        page = open_page(path, settings, **SPEAKERS)
        assert [*map(page.row, range(len(ROWS)))] == rows
        assert page.listed(show="accepted") == [row["text"] for row in rows if row["state"] == "accepted"]
    while page.get("status")["last"]:
        page.undo()
    assert [*map(page.row, range(len(ROWS)))] == at_first
