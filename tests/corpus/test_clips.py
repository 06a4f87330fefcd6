import pytest

from teochew_frontend import FileError, Frontend, OptionError
from teochew_frontend.corpus import BrokenRow, Correction, Corrections, corrections_path, label_manifest
from teochew_frontend.corpus.clips import Clips
from teochew_frontend.corpus.export import export_corpus


@pytest.fixture
def manifest(tmp_path):
    def write(text):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        return tmp_path / "in.csv"

    return write


def exported(path, frontend=None, **options):
    """The readings as an export writes them."""
    export_corpus(path, path.parent / "out", "ljspeech", frontend, **options)
    return [line.split("|")[2] for line in (path.parent / "out/metadata.csv").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("reading", ["sig8 ca5", "Sig8-ca5.", "s ig8 c a5", "sig8(4) ca5", "sig⁸ca⁵"])
def test_the_manifests_reading_is_kept(manifest, reading):
    assert exported(manifest(f"id,text,pengim\nu1,食茶,{reading}\nu2,食茶,\n")) == ["sig8 ca5", "ziah8 dê5"]


def test_the_manifests_reading_takes_sandhi_or_is_ignored(manifest):
    path = manifest("id,text,pengim\nu1,食茶,sig8 ca5\n")
    assert exported(path, Frontend(sandhi=True)) == ["sig4 ca5"]
    assert exported(path, readings="ignore") == ["ziah8 dê5"]


def test_a_reading_fills_in_unknown_text(manifest):
    path = manifest("id,text,pengim\nu1,食\ue123茶,ziah8 lo1 dê5\nu2,食кофе,ziah8 go1 bi5\n")
    assert exported(path) == ["ziah8 lo1 dê5", "ziah8 go1 bi5"]


@pytest.mark.parametrize(
    ("text", "reading", "reason"),
    [
        ("食茶", "ziah8", "has 1 syllables but its text has 2"),
        ("食茶", "i1 nang5", "no reading of its text"),
        ("伊爱食茶", "i1 lai5 ma1 toin2", "no reading of its text"),
        ("食茶", "shi2 cha2", "'shi2' is not a syllable"),
        ("ж茶ж", "a1 dê5 a1", "does not show how 'ж' is read"),
    ],
)
def test_a_reading_that_does_not_fit_its_text_breaks_the_row(manifest, text, reading, reason):
    [row] = Clips(manifest(f"id,text,pengim\nu1,{text},{reading}\n"))
    assert isinstance(row, BrokenRow)
    assert reason in row.reason


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("茶", "bo3"),
        ("食茶", "lag8 dê5"),
        ("食茶", "ziah4 dê7"),
        ("潮陽", "dio5 ion5"),
        ("伊爱食茶", "i1 ain3 lag8 bo3"),
    ],
)
def test_unusual_syllables_tones_and_accents_fit(manifest, text, reading):
    assert exported(manifest(f"id,text,pengim\nu1,{text},{reading}\n"), readings="citation") == [reading]


def test_corrections_and_reviewed_words_outrank_the_manifests_reading(manifest, tmp_path):
    path = manifest("id,text,pengim\nu1,食茶，鱼,ziah8 ca5 he5\n")
    corrections = Corrections()
    corrections.add(("u1", "食茶，鱼"), Correction(0, 1, "sig8"))
    corrections.add(("gone", "茶"), Correction(0, 1, "ca5"))
    corrections.save(corrections_path(path))
    (tmp_path / "in.csv.lexicon.tsv").write_text("word\tpengim\n鱼\thu5\n", encoding="utf-8")
    assert exported(path) == ["sig8 ca5 , hu5"]
    assert exported(path, review=False) == ["ziah8 ca5 , he5"]
    assert export_corpus(path, tmp_path / "out", "mfa").account.stale_corrections == [("gone", "茶")]


@pytest.mark.parametrize("keep_record", [True, False])
@pytest.mark.parametrize("sandhi", [True, False])
def test_spoken_tones_do_not_take_sandhi_twice(manifest, tmp_path, keep_record, sandhi):
    label_manifest(manifest("id,text\nu1,食茶\nu2,好食\n"), tmp_path / "labelled.csv", Frontend(sandhi=True))
    if not keep_record:
        (tmp_path / "labelled.csv.meta.json").unlink()
    assert exported(tmp_path / "labelled.csv", Frontend(sandhi=sandhi)) == ["ziah4 dê5", "ho6 ziah8"]


def test_a_spoken_tone_overrules_the_predicted_one(manifest):
    path = manifest("id,text,pengim\nu1,食茶,ziah8 dê7\nu2,食茶,ziah4 bo3\n")
    assert exported(path, readings="spoken") == ["ziah8 dê7", "ziah4 bo3"]
    assert [parts for _, parts in next(iter(Clips(path, readings="spoken"))).tokens] == [
        (("ziah8", "citation"), ("dê5", "sandhi"))
    ]


def test_the_accent_of_labelling_carries_over(manifest, tmp_path):
    label_manifest(manifest("id,text\nu1,潮州\n"), tmp_path / "labelled.csv", Frontend(accent="shantou"))
    assert [clip.accent for clip in Clips(tmp_path / "labelled.csv")] == ["shantou"]
    with pytest.raises(OptionError, match="in the accent shantou"):
        Clips(tmp_path / "labelled.csv", Frontend(accent="jieyang"))


def test_an_accent_for_each_row(manifest, tmp_path):
    path = manifest("id,speaker,place,text\nu1,a,shantou,潮州\nu2,b,,潮州\nu3,c,,潮州\n")
    (tmp_path / "speakers.csv").write_text("speaker,accent\nb,shantou\n", encoding="utf-8")
    readings = exported(path, accent_column="place", speakers=tmp_path / "speakers.csv")
    assert readings == ["dio5 ziu1", "dio5 ziu1", "diê5 ziu1"]


@pytest.mark.parametrize("record", ["[]", "{", '{"settings": {}}'])
def test_a_damaged_record_is_an_error(manifest, tmp_path, record):
    (tmp_path / "in.csv.meta.json").write_text(record)
    with pytest.raises(FileError, match="is not the record"):
        Clips(manifest("id,text\nu1,茶\n"))


def test_a_manifest_without_rows_is_an_error(manifest):
    with pytest.raises(FileError, match="has no rows"):
        Clips(manifest("id,text\n"))
