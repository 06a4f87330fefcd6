import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from teochew_frontend import FileError, Frontend, TeochewError
from teochew_frontend.corpus import label_manifest
from teochew_frontend.corpus.manifests import Decision, Decisions
from teochew_frontend.language import load_language
from teochew_frontend.maintenance.editing import add_word
from teochew_frontend.results import Correction
from teochew_frontend.review import worklist
from teochew_frontend.review.views import PAGE_ROWS

LEXICON = Path("clips.csv.lexicon.tsv")
LABELLED = "text,pengim"


def effect(page, index, start, value):
    return page.about_row("effect", index, start=start, value=value)


def test_heard_rows_come_first_then_faulty_ones_then_the_least_confident(open_page, manifest):
    heard = Decision(corrections=(Correction(0, 1, "sig8", reason="heard"),))
    Decisions("clips.csv.heard.jsonl", Frontend()).decide(("u0", "食茶"), heard)
    page = open_page(manifest)
    rows = [page.row(row["index"]) for row in page.get("find")["rows"]]
    assert (rows[0]["cells"][0]["pengim"], rows[0]["cells"][0]["state"]) == ("sig8", "heard")
    lowest = [min(cell["confidence"] for cell in row["cells"]) for row in rows[1:]]
    assert (len(lowest), lowest[0], lowest) == (4, 0, sorted(lowest))


def test_a_reading_that_the_audio_only_confirmed_does_not_come_first(open_page, write_manifest):
    manifest = write_manifest(["食茶", "食茶"])
    for name, pengim in ("u0", "ziah8"), ("u1", "sig8"):
        heard = Decision(corrections=(Correction(0, 1, pengim, reason="heard"),))
        Decisions("clips.csv.heard.jsonl", Frontend()).decide((name, "食茶"), heard)
    page = open_page(manifest)
    cells = [page.row(row["index"])["cells"][0] for row in page.get("find")["rows"]]
    assert [(cell["pengim"], cell["state"] == "heard") for cell in cells] == [("sig8", True), ("ziah8", False)]


def test_pages_miss_no_row_while_rows_are_accepted(open_page, write_manifest):
    page = open_page(write_manifest(["食茶", "伊行去"] * PAGE_ROWS))
    page.listed()
    first = page.get("find")
    page.decide(first["rows"][0]["index"], "accept")
    second = page.get("find", **first["next"])
    assert sorted(row["index"] for row in first["rows"] + second["rows"]) == list(range(2 * PAGE_ROWS))
    assert second["next"] is None


def test_search_finds_either_script_spelled_out_numbers_edits_and_ids(open_page, write_manifest):
    page = open_page(write_manifest(["銀行", "买12个", *["食😀"] * 10]))
    assert page.listed(search="银行") == ["銀行"]
    assert page.listed(search="十二") == ["买12个"]
    assert page.listed(search="U1") == ["买12个", "食😀", "食😀"]
    page.decide(0, "edit", "银行卡")
    assert page.listed(search="卡") == ["银行卡"]


def test_a_choice_for_here_changes_one_label(reviewer, labels):
    before = labels()
    reviewer.decide(1, "choose", "hêng6", 1)
    assert labels() == before | {"u1": "i1 hêng6 ke3"}
    assert reviewer.row(1)["cells"][1]["state"] == "decided"
    assert not LEXICON.exists()


def test_a_lone_character_everywhere_leaves_longer_words_alone(reviewer, labels):
    before = labels()
    assert effect(reviewer, 1, 1, "hêng6") == {"rows": 1, "exact": True}
    assert not LEXICON.exists()
    reviewer.decide(1, "everywhere", "hêng6", 1)
    assert labels() == before | {"u1": "i1 hêng6 ke3", "u2": "le2 hêng6 ke3"}


def test_a_second_choice_for_everywhere_reaches_the_place_of_the_first(reviewer, labels):
    reviewer.decide(1, "choose", "hang5", 1)
    reviewer.decide(1, "everywhere", "hêng6", 1)
    reviewer.decide(2, "everywhere", "hêng5", 1)
    assert labels()["u1"] == "i1 hêng5 ke3"


@pytest.mark.parametrize(
    ("text", "source", "start"),
    [("有三个人来", None, 3), *((text, "mandarin", 0) for text in ("你好吗", "看一下", "不去了", "他们来"))],
)
def test_words_reach_split_and_translated_text_after_a_restart(open_page, write_manifest, text, source, start):
    path = write_manifest([text, text])
    page = open_page(path, {"source": source})
    spoken = page.pengim(0, "spoken")
    cell = next(cell for cell in page.row(0)["cells"] if cell["start"] == start)
    page.decide(0, "everywhere", "ring5 " * len(cell["spoken"]), start)
    again = open_page(path, {"source": source})
    assert "ring5" in again.pengim(1)
    assert (again.pengim(0), again.pengim(1, "spoken")) == (again.pengim(1), spoken)


@pytest.mark.parametrize(
    ("text", "start", "reading", "others"),
    [("买5本", 1, "ngou2", ["35.5", "5:30", "15本", "5%"]), ("长平", 0, "ciang5", ["市长平时无闲"])],
)
def test_words_reach_no_further(open_page, write_manifest, labels, text, start, reading, others):
    add_word("长平", "deng5 pêng5", LEXICON)
    page, before = open_page(write_manifest([text, *others])), labels(review=False)
    assert effect(page, 0, start, reading)["rows"] == 0
    page.decide(0, "everywhere", reading, start)
    assert reading in page.pengim(0)
    assert labels() == before | {"u0": page.pengim(0)}


def test_the_effect_on_many_rows_is_marked_as_an_estimate(open_page, write_manifest, monkeypatch):
    monkeypatch.setattr(worklist, "MOST_ROWS_TRIED", 10)
    page = open_page(write_manifest(["伊行去"] * 51 + ["银行"] * 50))
    assert effect(page, 0, 1, "hêng6") == {"rows": 50, "exact": False}


def test_a_decision_reads_again_only_its_rows_and_appends_one_line(open_page, write_manifest, monkeypatch):
    page = open_page(write_manifest(["银行", "去銀行"] + ["食茶"] * 200))
    page.listed()
    page.decide(2, "accept")
    assessed, assess, log = [], page.worklist.ranking._assess, Path("clips.csv.corrections.jsonl")
    monkeypatch.setattr(page.worklist.ranking, "_assess", lambda index: assessed.append(index) or assess(index))
    before = log.stat().st_ino, len(log.read_bytes().splitlines()) + 1
    page.decide(0, "everywhere", "gian5", 1)
    page.decide(3, "accept")
    page.listed()
    assert set(assessed) == {0, 1, 3}
    assert (log.stat().st_ino, len(log.read_bytes().splitlines())) == before


@pytest.mark.parametrize(("unknown", "reading"), [("𱁬", "dai5"), ("😀", "ciê3 ciê3"), ("Zyx", "ai3 hong1")])
@pytest.mark.parametrize("kind", ["choose", "everywhere"])
def test_unknown_text_can_be_given_a_reading(open_page, write_manifest, labels, unknown, reading, kind):
    page = open_page(write_manifest([f"茶{unknown}茶", f"伊{unknown}"]))
    assert page.attempt(0, "accept")["code"] == "unreadable"
    page.decide(0, kind, reading, 1)
    assert labels() == {"u0": f"dê5 {reading} dê5"} | ({"u1": f"i1 {reading}"} if kind == "everywhere" else {})


@pytest.mark.parametrize(
    ("typed", "code"),
    [("xyz", "letters"), ("dê", "tone"), ("dê8", "tone"), ("i1 i1", "count"), ("", "count"), ("𱁬", "no-sound")],
)
def test_a_faulty_reading_saves_nothing(reviewer, typed, code):
    assert reviewer.attempt(1, "everywhere", typed, 1)["code"] == code
    assert reviewer.get("status")["last"] is None
    assert not LEXICON.exists()


def test_a_word_chosen_in_another_accent_is_stored_in_the_lexicons(open_page, write_manifest):
    page = open_page(write_manifest(["潮州"]), {"accent": "shantou"})
    page.decide(0, "everywhere", "siu1", 1)
    assert page.pengim(0) == "dio5 siu1"
    assert "潮州\tdiê5 siu1" in LEXICON.read_text("utf-8")
    assert page.attempt(0, "everywhere", "diê5")["code"] == "local-sound"
    page.decide(0, "choose", "diê5")
    assert page.pengim(0) == "diê5 siu1"


def test_a_row_accepted_under_speakers_keeps_its_accent_without_them(open_page, write_manifest, exported):
    Path("speakers.csv").write_text("speaker,accent\nb,shantou\n")
    page = open_page(write_manifest(["a,潮州了", "b,潮州了"], "speaker,text"), speakers="speakers.csv")
    page.decide(1, "accept")
    assert exported() == {"u0": "diê5 ziu1 liou2", "u1": "dio5 ziu1 liao2"}


def test_an_acceptance_follows_a_choice_into_another_accent(open_page, write_manifest, exported):
    open_page(path := write_manifest(["潮州食茶"])).decide(0, "accept")
    open_page(path, {"accent": "shantou"}).decide(0, "choose", "sig8", 2)
    assert exported() == {"u0": "dio5 ziu1 sig8 dê5"}


def test_a_file_labelled_before_the_review_follows_it(reviewer, open_page, exported):
    label_manifest("clips.csv", "early.csv")
    reviewer.decide(0, "exclude")
    reviewer.decide(1, "edit", "伊行来")
    reviewer.decide(2, "choose", "hêng6", 1)
    assert exported("early.csv") == exported() == {"u1": "i1 gian5 lai5", "u2": "le2 hêng6 ke3", "u3": "ngeng5 hang5"}
    later = open_page("early.csv")
    assert later.attempt(0, "reopen")["code"] == "decided-earlier"
    later.decide(1, "choose", "hêng6", 1)
    assert exported("early.csv")["u1"] == later.pengim(1) == "i1 hêng6 lai5"


def test_an_accepted_row_is_open_again_if_a_word_changes_it(reviewer):
    reviewer.decide(3, "accept")
    assert (reviewer.listed(show="accepted"), "银行" in reviewer.listed()) == (["银行"], False)
    add_word("银行", "ng5 gian5", LEXICON)
    assert (reviewer.listed(show="accepted"), "银行" in reviewer.listed()) == ([], True)


@pytest.mark.parametrize(
    ("text", "label", "disputed"),
    [
        ("伊来了", "i1 lai5 lo7", ["了"]),
        ("食\ue123\ue124", "ziah8 dê5 bung7", ["\ue123", "\ue124"]),
        ("食Кофе", "ziah8 go1 bi1", ["Кофе"]),
        ("买12本", "bhoi2 ig4 ri6 bung2", ["12"]),
    ],
)
def test_an_accepted_label_holds_without_its_column(open_page, write_manifest, labels, exported, text, label, disputed):
    page = open_page(write_manifest([f"{text},{label}"], LABELLED))
    assert page.pengim(0) == label
    assert [cell["written"] for cell in page.row(0)["cells"] if cell["state"] == "disputed"] == disputed
    page.decide(0, "accept")
    assert exported() == exported(readings="ignore") == labels() == {"u0": label}


@pytest.mark.parametrize(("label", "code"), [("i1 lai5", "label-length"), ("i1 lai lo7", "label-syllable")])
def test_a_row_with_a_faulty_label_can_be_mended(open_page, write_manifest, exported, label, code):
    page = open_page(write_manifest([f"伊来了,{label}"], LABELLED))
    assert page.row(0)["problem"]["code"] == code
    page.decide(0, "choose", "lo7", 2)
    assert page.decide(0, "accept")["row"]["problem"] is None
    assert exported() == {"u0": "i1 lai5 lo7"}


def test_an_edit_keeps_what_the_label_gave_the_other_characters(open_page, write_manifest, exported):
    page = open_page(write_manifest(["伊来了,i1 lai5 lo7"], LABELLED))
    page.decide(0, "edit", " 伊人来了\n")
    assert exported() == {"u0": "i1 nang5 lai5 lo7"}
    assert page.attempt(0, "edit", " ")["code"] == "no-edit"


def test_a_word_for_everywhere_counts_the_labels_that_it_replaces(open_page, write_manifest):
    rows = ["伊来了,i1 lai5 lo7", "汝来了,le2 lai5 lo7", "我来了,ua2 lai5 liou2"]
    assert effect(open_page(write_manifest(rows, LABELLED)), 2, 2, "liou2")["rows"] == 2


def test_spoken_labels_are_shown_as_cited_and_keep_their_tones(open_page, write_manifest, exported):
    page = open_page(write_manifest(["食茶了,ziah8 dê7 liou2"], LABELLED), readings="spoken")
    assert (page.pengim(0), page.pengim(0, "surface")) == ("ziah8 dê5 liou2", "ziah8 dê7 liou2")
    page.decide(0, "accept")
    assert exported(settings={"sandhi": True}, readings="ignore") == {"u0": "ziah8 dê7 liou2"}


@pytest.mark.parametrize(
    ("text", "code"), [("[笑]好", "tag"), ("N/A", "tag"), ("好（拍手）", "aside"), ("。", "silent")]
)
def test_what_labelling_rejects_is_no_speech_and_cannot_be_accepted(open_page, write_manifest, text, code):
    page = open_page(write_manifest([text]))
    assert page.pengim(0, "spoken") == "好" * ("好" in text)
    assert page.row(0)["problem"]["code"] == page.attempt(0, "accept")["code"] == code


def test_every_step_can_be_undone_after_a_restart(reviewer, manifest, open_page, labels):
    add_word("行", "hang5", LEXICON, pos="v", scope="alone")
    states = []
    for decision in (
        ("choose", "gian5", 1),
        ("everywhere", "hêng6", 1),
        ("role", "citation", 1),
        ("accept",),
        ("reopen",),
        ("edit", "伊人行去"),
        ("exclude", "noise"),
    ):
        states.append((labels(), LEXICON.read_bytes(), reviewer.row(1)))
        reviewer.decide(1, *decision)
    for state in reversed(states):
        again = open_page(manifest)
        assert again.undo()["index"] == 1
        assert (labels(), LEXICON.read_bytes(), again.row(1)) == state
    assert again.get("status")["last"] is None


def test_a_stale_tab_can_neither_decide_nor_undo_what_it_has_not_seen(reviewer, open_page, manifest):
    seen = reviewer.row(1)["version"]
    step = reviewer.decide(2, "everywhere", "hêng6", 1)["status"]["last"]["id"]
    reviewer.decide(0, "accept")
    assert reviewer.about_row("decide", 1, kind="accept", value="", version=seen)["code"] == "stale"
    assert reviewer.post("undo", id=step)["code"] == "stale"
    reviewer.run = open_page(manifest).run
    assert reviewer.get("audio", row=4)["code"] == "restarted"


def test_two_programs_deciding_at_once_lose_nothing(open_page, write_manifest, labels):
    path = write_manifest(["伊行去"] * 16)
    pages = open_page(path), open_page(path)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda index: pages[index % 2].decide(index, "choose", "hêng6", 1), range(16)))
    assert {*labels().values(), *map(pages[0].pengim, range(16))} == {"i1 hêng6 ke3"}


def test_a_save_that_fails_half_way_is_reported_and_can_be_undone(reviewer, labels, monkeypatch):
    def fail(*_):
        raise FileError("the disk is full")

    reviewer.decide(1, "choose", "hang5", 1)
    before = labels()
    with monkeypatch.context() as patch:
        patch.setattr(Decisions, "decide", fail)
        assert reviewer.attempt(1, "everywhere", "hêng6", 1)["message"] == "the disk is full"
    reviewer.undo()
    assert labels() == before
    assert reviewer.pengim(2) == before["u2"]


def test_the_installed_data_is_never_the_review_lexicon(open_page):
    with pytest.raises(FileError, match="installed data"):
        open_page(review_lexicon=load_language().path("source/words.tsv"))


def test_broken_and_faulty_rows_do_not_stop_the_review(open_page):
    Path("clips.jsonl").write_text('{"text": "茶"}\n{"text": \n{"text": "行@hang9"}\n', "utf-8")
    page = open_page("clips.jsonl")
    assert page.get("setup")["manifest"]["broken"] == 1
    assert page.listed() == ["行@hang9", "茶"]
    assert page.decide(1, "edit", "行@hang5")["row"]["problem"] is None


def test_recordings_that_share_an_id_and_a_text_are_decided_apart(open_page):
    Path("clips.csv").write_text("id,speaker,text\n1,a,行\n1,b,行\n", "utf-8")
    page = open_page("clips.csv")
    page.decide(1, "choose", "hêng6")
    assert [page.pengim(index) == "hêng6" for index in (0, 1)] == [False, True]


def test_decisions_hold_only_under_their_source(open_page, write_manifest):
    open_page(path := write_manifest(["他们走了"]), {"source": "mandarin"}).decide(0, "accept")
    with pytest.raises(TeochewError, match="pass --source mandarin"):
        open_page(path)


def test_a_model_is_used(open_page, write_manifest):
    Path("mine.tsv").write_text("word\tpengim\tfeature\tvalue\tweight\n行\thêng6\tbias\t\t50\n", "utf-8")
    page = open_page(write_manifest(["伊行去"]), {"model": "mine.tsv"})
    page.decide(0, "everywhere", "i5")
    assert page.pengim(0) == page.pasted("read", "伊行去")["lines"][0]["reading"] == "i5 hêng6 ke3"


@pytest.mark.parametrize("change", [{"key": []}, {"key": ["u0", None]}, {"word": 1}, {"earlier": {"accepted": 1}}])
def test_a_damaged_history_is_named_when_it_is_opened(reviewer, open_page, change):
    reviewer.decide(0, "accept")
    history = Path("clips.csv.review.jsonl")
    first, step = history.read_text("utf-8").splitlines()
    history.write_text(f"{first}\n{json.dumps({'step': json.loads(step)['step'] | change})}\n", "utf-8")
    with pytest.raises(FileError, match=r"review\.jsonl:2: "):
        open_page("clips.csv")
