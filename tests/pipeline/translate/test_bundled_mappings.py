import subprocess
import sys

import pytest

from teochew_frontend import bundled, g2p
from teochew_frontend.options import ORTHOGRAPHIES
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.translate import Translator, check_mappings
from teochew_frontend.pipeline.translate.mappings import BOTH, TABLE, TO_TEOCHEW, bundled_rows
from teochew_frontend.pipeline.translate.orthography import in_orthography, in_script


def plain_mappings():
    """The rows that hold wherever no condition says otherwise."""
    return [row for row in bundled_rows() if row.use in (BOTH, TO_TEOCHEW) and not any(row.conditions)]


def test_the_table_passes_the_checks_of_a_users_file():
    assert check_mappings(bundled.path(TABLE)) == []


def test_there_are_3000_real_mappings_with_readings():
    assert len({row.mandarin for row in plain_mappings() if row.pengim and row.teochew != row.mandarin}) >= 3000


def test_every_mapping_can_be_reached():
    conditional = {row.mandarin for row in bundled_rows() if any(row.conditions)}
    translate = Translator().to_teochew
    rows = [row for row in plain_mappings() if row.mandarin not in conditional]
    assert [row.mandarin for row in rows if translate(Passage(row.mandarin)).text != row.teochew] == []


@pytest.mark.parametrize("traditional", [False, True])
@pytest.mark.parametrize("orthography", ORTHOGRAPHIES)
def test_what_is_written_is_read_as_the_mapping_says(orthography, traditional):
    written = {
        in_script(in_orthography(row.teochew, row.pengim, row.pos, orthography), row.pengim, traditional): row.pengim
        for row in plain_mappings()
        if row.pengim
    }
    assert {word: pengim for word, pengim in written.items() if g2p(word) != pengim} == {}


def test_jieba_is_silent_and_keeps_its_state(tmp_path):
    script = (
        "from teochew_frontend import to_teochew; assert to_teochew('\\u4ed6') == '\\u4f0a';"
        "import jieba; assert not jieba.dt.initialized and not jieba.dt.FREQ"
    )
    command = [sys.executable, "-W", "error", "-c", f"import tempfile; tempfile.tempdir = {str(tmp_path)!r}; {script}"]
    run = subprocess.run(command, capture_output=True, check=False)
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")
    assert list(tmp_path.iterdir()) == []
