import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from teochew_frontend import g2p
from teochew_frontend.phonology import load_phonology

HOKKIEN = {"language": "hokkien"}


@pytest.fixture
def page(open_page):
    return open_page()


def above(line):
    return [(cell["spoken"], cell["spelled"]) for cell in line["cells"]]


def test_readings_stand_above_their_characters_line_for_line(page):
    first, blank, last, faulty = page.pasted("read", "伊人，底块？\n\n😀买12个\n行@hang9")["lines"]
    assert above(first) == [("伊", "i1"), ("人", "nang5"), ("底", "di7"), ("块", "go3")]
    assert (first["cells"][2]["before"], first["after"]) == ("，", "？")
    assert (first["reading"], last["reading"]) == ("i1 nang5 , di7 go3 ?", g2p("😀买12个"))
    assert (blank["cells"], blank["problem"], faulty["problem"]["code"]) == ([], None, "markup")
    assert above(last)[2] == ("十二", "zab8 ri6")
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("language", "accent", "style"),
    [
        (language, accent, style)
        for language, accent in (("teochew", "shantou"), ("hokkien", "taipei"))
        for style in load_phonology(language).styles
    ],
)
def test_every_notation_agrees_with_g2p(open_page, language, accent, style):
    options = {"style": style, "sandhi": True, "accent": accent}
    [line] = open_page(None, {"language": language}).pasted("read", "去潮州食茶", **options)["lines"]
    expected = g2p("去潮州食茶", language=language, **options)
    assert " ".join(reading for _, reading in above(line)) == line["reading"] == expected


def test_a_choice_keeps_a_translation(page):
    [line] = page.pasted("read", "他们看书", mandarin=True)["lines"]
    assert "".join(spoken for spoken, _ in above(line)) == "伊人睇书"
    kept = page.pasted("decide", "他们看书", mandarin=True, start=2, kind="choose", value="toi2")["decision"]
    assert above(page.pasted("read", "他们看书", mandarin=True, **kept)["lines"][0])[2] == ("睇", "toi2")


@pytest.mark.parametrize("run", ["10:30", "2024-01-02", "OK"])
def test_a_run_of_digits_or_letters_is_one_cell(page, run):
    [line] = page.pasted("read", f"茶{run}，茶")["lines"]
    assert [cell["written"] for cell in line["cells"]] == ["茶", run, "茶"]


def test_candidates_have_register_and_examples_and_keep_their_order(page):
    before = page.pasted("candidates", "银行", start=1)
    present = next(candidate for candidate in before["candidates"] if candidate["reading"] == "hang5")
    assert (before["word"], bool(present["register"]), "银行" in present["examples"]) == ("银行", True, True)
    page.pasted("decide", "银行", start=1, kind="everywhere", value=before["candidates"][-1]["reading"])
    assert page.pasted("candidates", "银行", start=1) == before
    assert g2p("去銀行", lexicons="lexicon.tsv").endswith(before["candidates"][-1]["reading"])


@pytest.mark.parametrize(("options", "accent"), [({}, "chaozhou"), ({}, "jieyang"), (HOKKIEN, "taipei")])
def test_typing_a_same_sounding_character_gives_the_reading_that_it_stands_beside(open_page, options, accent):
    page = open_page(None, options)
    pairs = [
        (text, candidate["reading"], character)
        for text in "行生家长"
        for candidate in page.pasted("candidates", text, accent=accent)["candidates"]
        for character, word in candidate["homophones"]
        if not word
    ]
    assert len(pairs) > 10
    for text, reading, character in pairs:
        chosen = page.pasted("decide", text, accent=accent, kind="choose", value=character)["summary"]
        assert (character != text, chosen) == (True, f"{text} {reading}")


def test_a_choice_for_here_follows_the_accent(page):
    kept = page.pasted("decide", "潮", kind="choose", value="ziê1")["decision"]
    kept = page.pasted("decide", "潮", kind="choose", value="Diê5", **kept)["decision"]
    [line] = page.pasted("read", "潮", accent="shantou", **kept)["lines"]
    assert (line["reading"], line["cells"][0]["state"]) == ("dio5", "decided")
    assert os.listdir() == []


@pytest.mark.parametrize("text", ["行", "行OK", "行情", "12个", "😀", "𱁬茶", "行@hang5情", "<speak>行</speak>"])
@pytest.mark.parametrize("accent", ["chaozhou", "shantou"])
def test_one_cell_can_be_changed_again_and_again(page, text, accent):
    kept, start = {}, page.pasted("read", text)["lines"][0]["cells"][0]["start"]
    for reading in "gian5", "hang5", "diê5", "gian5":
        kept = page.pasted("decide", text, start=start, kind="choose", value=reading, accent=accent, **kept)["decision"]
        assert page.pasted("read", text, accent=accent, **kept)["lines"][0]["cells"][0]["pengim"] == reading


def test_too_much_text_is_refused(page):
    assert page.pasted("read", "茶" * 20_001)["code"] == "too-long"


PIECES = [*"行情银食茶個𠀾𫩯𱁬，。 <&😀\u200b看他们", "行@hang5", "12", "3.5%", "OK", "Zyx", "第2", "10:30"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=100)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.integers(0, 100), st.booleans())
def test_a_choice_lands_on_its_own_cell_and_line(page, text, pick, mandarin):
    first, _ = page.pasted("read", twice := f"{text}\n{text}", mandarin=mandarin)["lines"]
    if not first["cells"]:
        return
    cell = first["cells"][pick % len(first["cells"])]
    reading = " ".join(["bha5"] * max(len(cell["pengim"].split()), 1))
    answer = page.pasted("decide", twice, line=1, start=cell["start"], kind="choose", value=reading, mandarin=mandarin)
    if answer.get("code") == "rewritten":
        assert mandarin
        return
    above_it, changed = page.pasted("read", twice, mandarin=mandarin, **answer["decision"])["lines"]
    end = cell["start"] + len(cell["written"])
    assert above_it == first
    assert " ".join(each["pengim"] for each in changed["cells"] if cell["start"] <= each["start"] < end) == reading


@pytest.mark.parametrize("reading", ["", " "])
def test_a_correction_without_a_syllable_is_a_fault_of_its_line(page, reading):
    [line] = page.pasted("read", "食茶", corrections=[[1, 2, reading, "chaozhou"]])["lines"]
    assert line["problem"]["message"] == "the correction at 1 gives 茶 no syllable"
