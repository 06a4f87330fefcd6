import pytest

from teochew_frontend import analyze, g2p
from teochew_frontend.corpus import (
    Correction,
    Corrections,
    Manifest,
    apply_corrections,
    corrections_path,
    label_manifest,
    review_lexicon_path,
)
from teochew_frontend.errors import FileError, TeochewError


@pytest.mark.parametrize(
    ("text", "correction", "expected"),
    [
        ("行行", Correction(1, 2, "hang5"), f"{g2p('行')} hang5"),
        ("伊行2日", Correction(1, 2, "hang5"), f"i1 hang5 {g2p('2日')}"),
        ("伊行A4", Correction(1, 2, "hang5"), f"i1 hang5 {g2p('A4')}"),
        ("食茶", Correction(0, 2, "sig8 ca5"), "sig8 ca5"),
        ("食12", Correction(1, 3, "iou1 ri6"), "ziah8 iou1 ri6"),
        ("食ж茶", Correction(1, 2, "ri6"), "ziah8 ri6 dê5"),
        ("食<", Correction(1, 2, "ri6"), "ziah8 ri6"),
    ],
)
def test_a_correction_sets_one_occurrence(text, correction, expected):
    assert g2p(apply_corrections(text, [correction])) == expected


@pytest.mark.parametrize(
    "text",
    [
        "伊行@gian5人",
        "伊@i1 行@gian5 人@nang5",
        "伊行人@i1gian5nang5",
        "<speak>伊行</speak>人",
        "<speak>伊</speak>行人",
    ],
)
def test_text_with_markup_can_be_corrected(text):
    syllable = analyze(text).syllables[1]
    assert g2p(apply_corrections(text, [Correction(syllable.start, syllable.end, "hang5")])) == "i1 hang5 nang5"


def test_text_inside_an_ssml_element_cannot_be_corrected():
    text = '<speak><phoneme ph="gian5">行</phoneme></speak>'
    with pytest.raises(TeochewError, match="inside <phoneme>"):
        Corrections().add(("u1", text), Correction(text.index("行"), text.index("行") + 1, "hang5"))


def test_accent_and_sandhi_still_apply():
    text = apply_corrections("潮州", [Correction(0, 1, "diê5")], "shantou")
    assert g2p(text, accent="shantou", sandhi=True) == "dio7 ziu1"
    heard = apply_corrections("潮州", [Correction(0, 1, "diê5", "shantou")], "shantou")
    assert g2p(heard, accent="shantou") == "diê5 ziu1"


def test_a_later_correction_replaces_one_that_it_overlaps(tmp_path):
    key = "u1", "行行行"
    corrections = Corrections()
    for correction in Correction(2, 3, "HANG5"), Correction(0, 2, "hang5 hang5"), Correction(1, 2, "gian5"):
        corrections.add(key, correction)
    corrections.save(tmp_path / "c.jsonl")
    assert Corrections.load(tmp_path / "c.jsonl")[key] == (Correction(1, 2, "gian5"), Correction(2, 3, "hang5"))
    corrections[key] = ()
    assert len(corrections) == 0


@pytest.mark.parametrize("correction", [Correction(0, 9, "i1"), Correction(0, 1, "xx9"), Correction(0, 2, "i1")])
def test_a_faulty_correction_is_refused(correction):
    with pytest.raises(TeochewError):
        Corrections().add(("u1", "伊人"), correction)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": "tcfe-corrections", "version": 2}', "1: the format version is 2"),
        ('{"text": "伊"}', "1: this is not a corrections file"),
        ('{"format": "tcfe-corrections", "version": 1}\n{"id": "u1"', "2: this is not a line"),
    ],
)
def test_a_faulty_file_is_refused(tmp_path, content, message):
    (tmp_path / "c.jsonl").write_text(content, encoding="utf-8")
    with pytest.raises(FileError, match=message):
        Corrections.load(tmp_path / "c.jsonl")


def test_labelling_honours_a_review_after_the_rows_are_sorted_and_edited(tmp_path):
    manifest, output = tmp_path / "a.csv", tmp_path / "b.csv"
    corrections = Corrections()
    corrections.add(("u1", "食"), Correction(0, 1, "sig8"))
    corrections.add(("u2", "食人"), Correction(0, 1, "sig8"))
    corrections.save(corrections_path(manifest))
    with open(review_lexicon_path(manifest), "w", encoding="utf-8") as file:
        file.write("word\tpengim\n茶\tca5\n")
    manifest.write_text("id,text\nu3,茶\nu2,食\nu1,食\n", encoding="gb18030")

    summary = label_manifest(manifest, output, encoding="gb18030")
    assert [row.reading for row in Manifest(output)] == ["ca5", "ziah8", "sig8"]
    assert (summary.account.corrected, summary.account.stale_corrections) == (1, [("u2", "食人")])
    label_manifest(manifest, output, encoding="gb18030", review=False)
    assert [row.reading for row in Manifest(output)] == ["dê5", "ziah8", "ziah8"]
