import pickle

import pytest

from teochew_frontend import Frontend, g2p
from teochew_frontend.corpus import Labeller
from teochew_frontend.errors import FileError, OptionError


@pytest.fixture
def lexicon(tmp_path):
    def with_tea_as(reading):
        (tmp_path / "mine.tsv").write_text(f"word\tpengim\n茶\t{reading}\n", encoding="utf-8")
        return Frontend(lexicons=[tmp_path / "mine.tsv"])

    return with_tea_as


def test_a_batch_gives_columns():
    labeller = Labeller(accent_column="accent", confidence=True)
    columns = labeller({"text": ["潮州", "ж", None], "accent": ["shantou", None, None]})
    assert list(columns) == list(labeller.schema)
    assert columns["pengim"] == ["dio5 ziu1", "ж", ""]
    assert columns["pengim_problem"] == ["", "no reading for 'ж'", "the text is not a string"]
    assert [value > 0 for value in columns["pengim_confidence"]] == [True, False, False]


def test_a_missing_column_is_named():
    with pytest.raises(OptionError, match="no column 'text': choose from sentence"):
        Labeller()({"sentence": "食茶"})


def test_the_pickle_changes_with_the_lexicon_and_not_with_use(lexicon):
    labeller = Labeller(lexicon("ca5"))
    pickled = pickle.dumps(labeller)
    assert pickle.loads(pickled)({"text": "茶"}) == labeller({"text": "茶"}) == {"pengim": "ca5", "pengim_problem": ""}
    assert pickle.dumps(labeller) == pickled != pickle.dumps(Labeller(lexicon("ca7")))


def test_datasets_maps_in_workers_and_its_cache_notices_an_edited_lexicon(tmp_path, lexicon, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    datasets = pytest.importorskip("datasets")
    datasets.Dataset.from_dict({"text": ["茶"] * 2500 + ["ж"]}).save_to_disk(tmp_path / "clips")

    def mapped(reading):
        clips = datasets.load_from_disk(tmp_path / "clips")
        labeller = Labeller(lexicon(reading), confidence=True)
        return clips.map(labeller, batched=True, num_proc=2, features=labeller.features(clips.features))

    first, again, edited = mapped("ca5"), mapped("ca5"), mapped("ca7")
    assert (first[0]["pengim"], edited[0]["pengim"]) == ("ca5", "ca7")
    assert first[-1]["pengim_problem"] == "no reading for 'ж'"
    assert first.cache_files == again.cache_files != edited.cache_files


@pytest.fixture(scope="module")
def on_cluster(tmp_path_factory):
    """Labels rows on a real Dask cluster that listens on 127.0.0.1 alone."""
    distributed = pytest.importorskip("distributed")
    bag = pytest.importorskip("dask.bag")

    def label(labeller, rows):
        labelled = bag.from_sequence(rows, npartitions=4).map(lambda row: row | labeller(row))
        return client.compute(labelled).result(timeout=30)

    with (
        distributed.LocalCluster(
            host="127.0.0.1",
            processes=True,  # in-process workers would look up the route to a public address
            n_workers=2,
            threads_per_worker=1,
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its status pages, otherwise on port 8787
            local_directory=str(tmp_path_factory.mktemp("dask")),
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield label


def test_a_dask_cluster_labels_as_one_process_does(on_cluster):
    rows = [{"text": f"食{number}杯茶"} for number in range(200)]
    labelled = on_cluster(Labeller(Frontend(accent="shantou", sandhi=True)), rows)
    assert [row["pengim"] for row in labelled] == [g2p(row["text"], accent="shantou", sandhi=True) for row in rows]


def test_a_dask_worker_with_another_lexicon_fails_the_task(on_cluster, lexicon):
    labeller = Labeller(lexicon("ca5"))
    lexicon("ca7")
    with pytest.raises(FileError, match="differs"):
        on_cluster(labeller, [{"text": "茶"}] * 4)


@pytest.mark.parametrize(("library", "maker"), [("numpy", "array"), ("pandas", "Series")])
def test_a_batch_may_be_an_array(library, maker):
    array = getattr(pytest.importorskip(library), maker)
    batch = {"text": array(["潮州", "潮州"]), "accent": array(["shantou", ""])}
    assert Labeller(accent_column="accent")(batch)["pengim"] == ["dio5 ziu1", "diê5 ziu1"]


def test_a_data_frame_comes_back_as_one():
    frame = Labeller()(pytest.importorskip("pandas").DataFrame({"text": ["茶", None]}, index=[7, 3]))
    assert frame["pengim"].to_dict() == {7: "dê5", 3: ""}
