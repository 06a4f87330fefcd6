import json
from pathlib import Path

import pytest

from teochew_frontend import Correction, Frontend
from teochew_frontend.corpus import evaluate_corpus
from teochew_frontend.corpus.manifests import Corpus, Decision, Decisions, row_key
from teochew_frontend.language import load_language
from teochew_frontend.maintenance import check, suggest

UNKNOWN = "\ue123"


@pytest.fixture
def labelled(write):
    return lambda *rows: write("corpus.tsv", "text | pengim", *rows)


def rows_of(found):
    return [proposal[:5] for proposal in found.proposals]


def test_doubts_are_ranked_by_the_errors_at_stake(write, run, monkeypatch):
    monkeypatch.setattr("teochew_frontend.maintenance.suggesting.UNCERTAIN_BELOW", 1)
    corpus = write("corpus.txt", "我食茶\ue124", f"{UNKNOWN}{UNKNOWN}茶", f"我食{UNKNOWN}", "长")
    doubts = suggest(corpus).doubts
    assert [doubt[:4] for doubt in doubts[:2]] == [("unknown", UNKNOWN, "", 3), ("unknown", "\ue124", "", 1)]
    (uncertain,) = (doubt for doubt in doubts if doubt.word == "长")
    assert uncertain.kind == "uncertain"
    assert "ciang5" in uncertain.alternatives
    assert [
        json.loads(line)["word"] for line in run("suggest", corpus, "--json", "--limit", 1).stdout.splitlines()
    ] == [UNKNOWN]


def test_the_output_is_a_lexicon_that_makes_us_agree(write, run):
    labels = {"伊来潮州": "i1 lai5 diou5 ziu1", "潮州，好": "diou5 ziu1 , ho2", f"我{UNKNOWN}": "ua2 kia6"}
    write("corpus.list", *(f"{n}.wav|S1|{text}|{label}" for n, (text, label) in enumerate(labels.items())))
    result = run("suggest", "corpus.list", "--reading-column", 4, "-o", "proposed.tsv")
    assert "read otherwise now: 3; with these rows: 0" in result.stderr
    assert check("proposed.tsv").errors == []
    assert {text: Frontend(lexicons="proposed.tsv").g2p(text) for text in labels} == labels


def test_a_row_that_breaks_as_much_as_it_fixes_is_not_proposed(labelled):
    assert suggest(labelled("潮州 | diou5 ziu1", "潮州。 | diê5 ziu1")).proposals == []


def test_the_majority_wins_and_a_neighbour_settles_the_rest(labelled):
    rows = ["我，茶 | ua2 ca5", "茶 | ca5", "茶。 | ca5", "茶猫 | dê5 ngiou1"]
    found = suggest(labelled(*rows))
    assert rows_of(found) == [("茶", "ca5", "alone", 3, 1), ("茶猫", "dê5 ngiou1", "everywhere", 1, 0)]
    assert (found.wrong_before, found.wrong_after) == (3, 0)
    assert rows_of(suggest(labelled(*rows), min_gain=2)) == rows_of(found)[:1]


def test_a_row_is_dropped_if_reading_shows_that_it_spoils_a_longer_word(labelled):
    found = suggest(labelled("潮州 | diou5 ziu1", "潮州话 | diê5 ziu1 uê7", "潮州话。 | diê5 ziu1 uê7"))
    assert found.wrong_after <= found.wrong_before == 1
    assert all(proposal.fixed > proposal.broken for proposal in found.proposals)


def test_labels_in_another_accent_give_chaozhou_rows(labelled):
    found = suggest(labelled("潮州 | dio5 ziu1", "潮水 | ciao5 zui2"), accent="shantou")
    assert rows_of(found) == [("潮水", "ciou5 zui2", "everywhere", 1, 0)]


def test_inline_readings_are_labels(write):
    corpus = write("corpus.txt", f"{UNKNOWN}，我食@sig8茶", "你好@lin1")
    found = suggest(corpus)
    assert [row.pengim.split()[0] for row in found.proposals] == ["sig8"]
    assert "好 is not read lin1 in any accent" in found.skipped[0].cause
    assert len(suggest(corpus, errors="ignore").proposals) == 2


def test_what_was_heard_counts_as_a_label(write):
    corpus = Corpus(write("clips.csv", "id,text", "a,我食茶", "b,食茶好"))
    heard = [Correction(at, at + 2, "sig8 dê5", reason="heard") for at in (1, 0)]
    decided = [(row_key(row), Decision(corrections=(each,))) for row, each in zip(corpus.manifest, heard, strict=True)]
    Decisions(corpus.files.heard, corpus.frontend).decide_all(decided)
    found = suggest("clips.csv")
    assert [(row.pengim.split()[0], row.fixed) for row in found.proposals] == [("sig8", 2)]
    assert (found.labelled_syllables, found.wrong_before, found.wrong_after) == (4, 2, 0)


def test_a_label_that_does_not_fit_is_reported(labelled):
    found = suggest(labelled("潮州 | diou5", "食茶 | xx9 dê5", "我食茶， | _ _ d ê5 ,"))
    assert found.proposals == []
    assert found.labelled_syllables == 1
    assert [(problem.line, problem.cause[:21]) for problem in found.skipped] == [
        (n, "the label is left out") for n in (2, 3)
    ]


def test_the_corpus_is_never_overwritten(write, run):
    assert run("suggest", write("corpus.txt", "食茶"), "-o", "./corpus.txt").exit_code == 1
    assert Path("corpus.txt").read_text("utf-8") == "食茶\n"


def test_a_corpus_in_an_encoding_without_our_letters(write):
    corpus = write("corpus.csv", "text,pengim", "食茶,sig8 dee5", encoding="big5")
    assert [proposal.pengim for proposal in suggest(corpus, encoding="big5").proposals] == ["sig8 dê5"]


def test_labels_with_spoken_tones_give_rows_only_for_listed_readings(labelled):
    found = suggest(labelled("食茶 | sig4 dê5", "潮州 | diou7 ziu1"), readings="spoken")
    assert [row.pengim.split()[0] for row in found.proposals] == ["sig8"]


@pytest.mark.parametrize("language", ["teochew", "hokkien"])
def test_the_figures_are_those_of_reading_with_the_rows(write, run, language):
    table = min(Path(load_language(language).path("source/sentences")).glob("*.tsv"))
    header, *rows = table.read_text("utf-8").splitlines()
    write("corpus.tsv", header, *rows[:400])
    found = suggest("corpus.tsv", language=language, errors="ignore")
    write("rows.tsv", *found.lines())
    before, after = (
        evaluate_corpus("corpus.tsv", Frontend(language=language, lexicons=own), errors="ignore")
        for own in ([], "rows.tsv")
    )
    assert (found.wrong_before, found.wrong_after) == (before.errors, after.errors)
    assert sum(row.fixed - row.broken for row in found.proposals) == before.errors - after.errors > 0


@pytest.mark.parametrize("command", [("suggest", "corpus.txt"), ("import", "dict.txt")])
def test_only_our_own_unchanged_output_is_replaced(write, run, command):
    write("corpus.txt", f"食茶{UNKNOWN}")
    write("dict.txt", f"{UNKNOWN}#kia7")
    by_hand = Path(write("mine.tsv", "word | pengim", "食茶 | sig8 dê5")).read_bytes()
    assert "--force" in run(*command, "-o", "mine.tsv").stderr
    assert Path("mine.tsv").read_bytes() == by_hand
    assert run(*command, "-o", "mine.tsv", "--force").exit_code == 0
    assert run(*command, "-o", "mine.tsv").exit_code == 0
    Path("mine.tsv").write_bytes(edited := Path("mine.tsv").read_bytes() + b"# mine\n")
    assert "was changed" in run(*command, "-o", "mine.tsv").stderr
    assert Path("mine.tsv").read_bytes() == edited


def test_the_reviews_lexicon_is_never_replaced(write, run):
    write("corpus.txt", "食茶")
    before = Path(write("corpus.txt.lexicon.tsv", "word | pengim", "食茶 | sig8 dê5")).read_bytes()
    assert run("suggest", "corpus.txt", "-o", "corpus.txt.lexicon.tsv", "--force").exit_code == 1
    assert Path("corpus.txt.lexicon.tsv").read_bytes() == before


def test_a_word_that_somebody_has_labelled_is_not_in_doubt(labelled, monkeypatch):
    monkeypatch.setattr("teochew_frontend.maintenance.suggesting.UNCERTAIN_BELOW", 1)
    assert [doubt.word for doubt in suggest(labelled("长 | deng5", "行 | ")).doubts] == ["行"]
