import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teochew_frontend import Frontend, TeochewError, g2p
from teochew_frontend.phonology import load_phonology
from teochew_frontend.review.choices import Choices
from teochew_frontend.review.sentence import Sentence


@pytest.fixture
def page(open_page):
    return open_page()


def above(line):
    return [(cell["spoken"], cell["reading"]) for cell in line["cells"]]


def test_readings_stand_above_their_characters_line_for_line(page):
    first, blank, last = page.pasted("read", "伊人，底块？\n\n买12个")["lines"]
    assert above(first) == [("伊", "i1"), ("人", "nang5"), ("底", "di7"), ("块", "go3")]
    assert (first["cells"][2]["before"], first["after"]) == ("，", "？")
    assert first["reading"] == "i1 nang5 , di7 go3 ?"
    assert blank["cells"] == []
    assert above(last)[1] == ("十二", "zab8 ri6")
    assert os.listdir() == []


@pytest.mark.parametrize("style", load_phonology().styles)
def test_every_notation_agrees_with_g2p(page, style):
    [line] = page.pasted("read", "去潮州食茶", style=style, sandhi=True, accent="shantou")["lines"]
    expected = g2p("去潮州食茶", style=style, sandhi=True, accent="shantou")
    assert " ".join(reading for _, reading in above(line)) == line["reading"] == expected


def test_mandarin_is_shown_in_the_words_that_are_read(page):
    [line] = page.pasted("read", "他们在哪里", mandarin=True)["lines"]
    assert "".join(spoken for spoken, _ in above(line)) == "伊人在底块"


def test_a_choice_cannot_undo_a_translation(page):
    choice = {"mandarin": True, "start": 0, "reading": "i5"}
    assert page.pasted("choose", "他们", 400, everywhere=False, **choice)["code"] == "rewritten"
    assert page.pasted("choose", "他们", everywhere=True, **choice)["corrections"] == []
    assert page.pasted("read", "他们", mandarin=True)["lines"][0]["reading"] == "i5 nang5"


@pytest.mark.parametrize("run", ["10:30", "2024-01-02", "OK"])
def test_a_run_of_digits_or_letters_is_one_cell(page, run):
    [line] = page.pasted("read", f"茶{run}，茶")["lines"]
    assert [cell["written"] for cell in line["cells"]] == ["茶", run, "茶"]


def test_a_faulty_line_does_not_hide_the_others(page):
    faulty, sound = page.pasted("read", "行@hang9\n茶")["lines"]
    assert "hang9" in faulty["problem"]
    assert sound["reading"] == "dê5"


def test_candidates_have_register_and_examples(page):
    found = page.pasted("candidates", "银行", start=1)
    first = found["candidates"][0]
    assert (found["word"], found["present"], first["reading"]) == ("银行", "hang5", "hang5")
    assert first["register"]
    assert first["examples"]
    assert all("行" in word for word in first["examples"])
    assert "gian5" in [candidate["reading"] for candidate in found["candidates"]]


def test_a_choice_for_here_is_kept_by_the_page_and_follows_the_accent(page):
    kept = page.pasted("choose", "潮", start=0, reading="ziê1", everywhere=False)["corrections"]
    kept += page.pasted("choose", "潮", start=0, reading="Diê5", everywhere=False)["corrections"]
    [line] = page.pasted("read", "潮", accent="shantou", corrections={"潮": kept})["lines"]
    assert (line["reading"], line["cells"][0]["state"]) == ("dio5", "decided")
    assert os.listdir() == []


@pytest.mark.parametrize("text", ["行", "行OK", "行情", "12个", "😀", "𱁬茶", "行@hang5情", "<speak>行</speak>"])
@pytest.mark.parametrize("accent", ["chaozhou", "shantou"])
def test_one_cell_can_be_changed_again_and_again(page, text, accent):
    kept = []
    asked = {"accent": accent, "corrections": {text: kept}}
    start = page.pasted("read", text)["lines"][0]["cells"][0]["start"]
    for reading in "gian5", "hang5", "diê5", "gian5":
        kept += page.pasted("choose", text, start=start, reading=reading, everywhere=False, **asked)["corrections"]
        assert page.pasted("read", text, **asked)["lines"][0]["cells"][0]["reading"] == reading
        assert page.pasted("candidates", text, start=start, **asked)["present"] == reading


def test_a_choice_for_everywhere_goes_to_the_default_lexicon(page):
    page.pasted("choose", "银行", start=1, reading="gian5", everywhere=True)
    assert g2p("去銀行", lexicons=["lexicon.tsv"]).endswith("gian5")
    page.undo()
    assert "银行" not in Path("lexicon.tsv").read_text("utf-8")


def test_too_much_text_is_refused(page):
    assert page.pasted("read", "茶" * 20_001, 400)["code"] == "long"


FRONTEND = Frontend()
PIECES = [*"行情银食茶個𠀾𫩯𱁬，。 <&😀\u200b", "行@hang5", "12", "3.5%", "OK", "iPhone", "第2", "10:30"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.integers(0, 100))
def test_a_correction_lands_on_its_own_cell(text, pick):
    try:
        sentence = Sentence(FRONTEND, text)
    except TeochewError:
        return
    assert " ".join(filter(None, (cell["reading"] for cell in sentence.to_dict()["cells"]))) == sentence.pengim
    if sentence.cells:
        cell = sentence.cells[pick % len(sentence.cells)]
        choices, reading = Choices(sentence, cell.start), ["bha5"] * max(len(cell.syllables), 1)
        if choices.is_correctable:
            corrected = sentence.corrected([choices.correction(" ".join(reading))]).cell_at(cell.start)
            assert (corrected.written, corrected.pengim) == (cell.written, reading)
