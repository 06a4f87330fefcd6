"""What a review decides is what every command reads."""

import random
from pathlib import Path

import pytest

from teochew_frontend import FileError, Frontend, TeochewError
from teochew_frontend.corpus import BrokenRow, Corpus, Manifest, label_manifest
from teochew_frontend.corpus.manifests import Decision, Decisions, row_key
from teochew_frontend.results import Correction

FIRST_VERSION = '{"format": "tcfe-corrections", "version": 1}\n'


def read(path, frontend=None, **options):
    return [row.reason.code if isinstance(row, BrokenRow) else row.reading for row in Corpus(path, frontend, **options)]


def labelled(path, output="out.csv", frontend=None, **options):
    label_manifest(path, output, frontend, **options)
    return [row.reading for row in Manifest(output)]


def decide(path, change, at=0, **options):
    """Change one row's decision as the review page does."""
    corpus = Corpus(path, **options)
    row = list(corpus.manifest)[at]
    clip = corpus.clip(row)
    corpus.decisions.decide(row_key(row), clip.stamped(change(clip, corpus.decisions[row_key(row)])))


def correcting(*correction):
    return lambda clip, decision: decision.corrected(Correction(*correction))


def accepting(clip, decision):
    return clip.accepting(decision)


def test_decisions_outrank_the_label_and_follow_the_row(here):
    path = here("a.csv", "id,text,pengim\nu1,食茶，鱼,ziah8 ca5 he5\n")
    decide(path, correcting(0, 1, "sig8"))
    here("a.csv.lexicon.tsv", "word\tpengim\n鱼\thu5\n")
    assert (read(path), read(path, review=False)) == (["sig8 ca5 , hu5"], ["ziah8 ca5 , he5"])
    corpus = Corpus(here("a.csv", "id,text\nu2,食茶，鱼\nu1,食\n"))
    assert [clip.reading for clip in corpus] == ["ziah8 dê5 , hu5", "ziah8"]
    assert corpus.unused_decisions == [("u1", "食茶，鱼")]


def test_an_edit_keeps_the_other_corrections_and_goes_into_the_output(here):
    path = here("a.csv", "id,text\nu1,[笑]食茶\nu2,鱼\n")
    decide(path, correcting(4, 5, "ca5"))
    decide(path, lambda clip, decision: decision.with_text(clip.row.text, "伊食茶"))
    decide(path, lambda clip, decision: decision._replace(excluded="noise"), at=1)
    assert label_manifest(path, "out.csv", errors="raise").examples[0].reason == "excluded in review: noise"
    assert Path("out.csv").read_text("utf-8") == "id,text,pengim\nu1,伊食茶,i1 ziah8 ca5\n"
    assert read("out.csv", readings="ignore") == ["i1 ziah8 ca5"]


def test_a_tone_group_can_be_ended(here):
    path = here("a.csv", "id,text\nu1,食茶\n")
    decide(path, lambda clip, decision: decision.with_role(1, "citation"))
    assert labelled(path, frontend=Frontend(sandhi=True)) == ["ziah8 dê5"]


@pytest.mark.parametrize("label", ["ziah dê5", "ziah8"])
def test_accepting_a_row_settles_its_faulty_label(here, label):
    path = here("a.csv", f"id,text,pengim\nu1,食茶,{label}\n")
    decide(path, correcting(1, 2, "ca5"))
    assert read(path)[0].startswith("label-")
    decide(path, accepting)
    assert read(path) == ["ziah8 ca5"]


def test_an_accepted_reading_outlives_its_label(here):
    path = here("a.csv", "id,text,pengim\nu1,食茶,sig8 ca5\n")
    decide(path, accepting)
    assert read(path, readings="ignore") == labelled(path, output_column="pengim") == ["sig8 ca5"]
    assert next(iter(Corpus(path))).accepted
    here("a.csv.lexicon.tsv", "word\tpengim\n食茶\tziah8 ca5\n")
    [clip] = Corpus(path)
    assert (clip.reading, clip.accepted) == ("ziah8 ca5", False)


def test_accents_are_never_mixed(here):
    path = here("a.csv", "id,speaker,text\nu1,a,潮州潮\n")
    decide(path, correcting(2, 3, "dio5", "shantou"), speakers=here("s.csv", "speaker,accent\na,汕头\n"))
    assert read(path) == labelled(path) == read("out.csv") == ["dio5 ziu1 dio5"]
    assert read(path, speakers=here("s.csv", "speaker,accent\na,chaozhou\n")) == ["reviewed-accent"]


def test_what_was_accepted_in_the_stored_accent_follows_the_one_asked_for(here):
    decide(path := here("a.csv", "id,text\nu1,潮州\n"), accepting)
    assert read(path, Frontend(accent="shantou")) == ["dio5 ziu1"]


@pytest.mark.parametrize("style", ["pengim", "ipa"])
def test_a_review_reaches_a_file_that_was_labelled_before_it(here, style):
    path = here("a.csv", "id,text\nu1,食茶\nu2,鱼\n")
    decide(path, correcting(0, 1, "sig8"))
    label_manifest(path, "l.csv", Frontend(style=style))
    decide(path, lambda clip, decision: Decision().corrected(Correction(1, 2, "ca5")))
    decide(path, lambda clip, decision: decision._replace(excluded=""), at=1)
    assert read("l.csv") == ["ziah8 ca5", "excluded"]
    decide("l.csv", correcting(0, 1, "sig8"))
    assert read("l.csv")[0] == "sig8 ca5"


def test_what_was_heard_ranks_below_people_and_above_our_labels(here):
    path = here("a.csv", "id,text\nu1,食茶\n")
    label_manifest(path, "l.csv")
    heard = Correction(0, 1, "sig8", reason="heard"), Correction(1, 2, "ca5", reason="heard")
    Decisions("a.csv.heard.jsonl", Frontend()).decide(("u1", "食茶"), Decision(corrections=heard))
    decide(path, correcting(1, 2, "dê5"))
    assert read(path) == read("l.csv") == ["sig8 dê5"]
    assert read(path, review=False) == ["ziah8 dê5"]


def test_a_first_version_file_opens_and_is_added_to(here):
    path = here("a.csv", "id,text\nu1,食茶\nu2,鱼\n")
    line = '{{"id": "u1", "text": "食茶", "start": {}, "end": {}, "pengim": "{}", "accent": "chaozhou"}}\n'.format
    here("a.csv.corrections.jsonl", FIRST_VERSION + '{"source": "teochew"}\n' + line(0, 1, "sig8") + line(1, 2, "ca5"))
    decide(path, correcting(0, 1, "hu5"), at=1)
    assert read(path) == ["sig8 ca5", "hu5"]
    with pytest.raises(FileError, match="pass --source teochew"):
        Corpus(path, Frontend(source="mandarin"))


def test_a_decision_is_appended_and_a_torn_line_is_dropped(here):
    path, log = here("a.csv", "id,text\nu1,食茶\n"), Path("a.csv.corrections.jsonl")
    decide(path, correcting(0, 1, "sig8"))
    before = log.read_bytes()
    log.write_bytes(before + '{"id": "u1", "text": "食'.encode()[:-1])
    decide(path, correcting(1, 2, "ca5"))
    assert (log.read_bytes().startswith(before), read(path)) == (True, ["sig8 ca5"])


@pytest.mark.parametrize("correction", [(0, 9, "i1"), (0, 1, "xx9"), (0, 1, "")])
def test_a_faulty_correction_is_refused(here, correction):
    with pytest.raises(TeochewError):
        decide(here("a.csv", "id,text\nu1,食茶\n"), correcting(*correction))
    assert not Path("a.csv.corrections.jsonl").exists()


def test_a_decision_that_fits_two_recordings_stops_the_run(here):
    path = here("a.csv", "id,speaker,text\n1,a,行\n1,b,行\n")
    decide(path, correcting(0, 1, "hêng6"))
    with pytest.raises(FileError, match=r"a\.csv:3: line 2 is another recording with the id '1'"):
        label_manifest(path, "out.csv")


@pytest.mark.parametrize("seed", range(4))
def test_random_decisions_read_the_same_through_every_door(here, seed):
    chance, frontend = random.Random(seed), Frontend(sandhi=True, accent="shantou")
    path = here("a.csv", "id,text\n1,伊行来食茶\n2,我有12个\n3,潮州人，好\n")
    label_manifest(path, "before.csv", frontend)
    for _ in range(12):

        def change(clip, decision):
            own = chance.choice(clip.syllables)
            many = sum(each.start == own.start for each in clip.syllables)
            reading = " ".join([chance.choice(own.candidates)] * many)
            return chance.choice(
                [
                    decision.corrected(Correction(own.start, own.end, reading, "shantou")),
                    decision.with_role(own.end, chance.choice(["citation", "sandhi"])),
                    decision.with_text(clip.row.text, chance.choice("汝好鱼") + clip.text),
                    clip.accepting(decision),
                    Decision(),
                ]
            )

        decide(path, change, chance.randrange(3), frontend=frontend)
        assert read(path, frontend) == labelled(path, frontend=frontend) == read("out.csv") == read("before.csv")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("伊人爱食茶，我有12个KTV。", {"accent": "jieyang", "style": "ipa"}),
        ("彼个查某囡仔有一隻牛仔，走矣！", {"language": "hokkien", "style": "poj", "hyphens": True}),
    ],
)
def test_accepting_a_row_changes_nothing_in_it(here, text, options):
    path, frontend = here("a.txt", text), Frontend(sandhi=True, **options)
    [before] = Corpus(path, frontend)
    decide(path, accepting, frontend=frontend)
    [after] = Corpus(path, frontend)
    assert (after.accepted, after.reading, after.syllables) == (True, before.reading, before.syllables)


def test_files_of_another_language_name_it(here):
    path, hokkien = here("a.txt", "好"), Frontend(language="hokkien")
    decide(path, accepting, frontend=hokkien)
    label_manifest(path, "l.txt", hokkien)
    for name in path, "l.txt":
        with pytest.raises(FileError, match="pass --language hokkien"):
            Corpus(name, chosen=["language"])


def test_version_1_corrections_are_refused_in_another_language(tmp_path):
    correction = '{"id": "u1", "text": "去", "start": 0, "end": 1, "pengim": "ke3", "accent": "chaozhou"}'
    (tmp_path / "c.jsonl").write_text(f'{{"format": "tcfe-corrections", "version": 1}}\n{correction}\n', "utf-8")
    with pytest.raises(FileError, match="reviewed as Teochew"):
        Decisions(tmp_path / "c.jsonl", Frontend(language="hokkien"))


def test_a_correction_replaces_those_that_it_overlaps_and_no_others():
    spans = [(6, 7), (0, 1), (1, 3), (3, 4), (4, 6), (2, 5)]
    decision = Decision().corrected(*(Correction(start, end, "ho2") for start, end in spans))
    assert [each[:2] for each in decision.corrections] == [(0, 1), (2, 5), (6, 7)]
