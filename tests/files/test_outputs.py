import errno
import gzip
import os
import subprocess
import sys

import pytest

from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files import Outputs, atomic_write, write_output


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    return tmp_path / "out.txt"


def write(path, then_raise=None):
    with atomic_write(path) as stream:
        stream.write("新\n")
        if then_raise:
            raise then_raise


def test_an_interrupt_leaves_the_old_file_and_nothing_else(old):
    with pytest.raises(KeyboardInterrupt):
        write(old, KeyboardInterrupt)
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


def test_a_full_disk_leaves_the_old_file_and_nothing_else(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match=r"out\.txt: cannot be written: No space"):
        write(old)
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


def test_permissions_are_the_old_ones_or_the_usual_ones(old):
    new = old.with_name("new.txt")
    write(new)
    assert new.stat().st_mode == old.stat().st_mode
    old.chmod(0o640)
    write(old)
    assert old.stat().st_mode & 0o777 == 0o640


def test_a_link_is_written_through(old):
    link = old.with_name("link")
    link.symlink_to(old)
    write(link)
    assert (link.is_symlink(), old.read_bytes()) == (True, "新\n".encode())


def test_a_gz_name_compresses(tmp_path):
    write(tmp_path / "a.gz")
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()).decode() == "新\n"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileError, match=r"a\.txt: cannot be written: No such file"):
        write(tmp_path / "none" / "a.txt")


def output(path, text="新\n", **options):
    with write_output(path, **options) as stream:
        stream.write(text)


def test_only_our_own_unchanged_output_is_replaced(old):
    with pytest.raises(FileError, match=r"exists already.*--force"):
        output(old)
    output(old, "one", force=True)
    output(old, "two")
    old.write_text("two, edited")
    with pytest.raises(FileError, match=r"was changed.*--force") as caught:
        output(old)
    assert (caught.value.path, old.read_text()) == (str(old), "two, edited")


def test_an_edit_during_the_run_is_kept(tmp_path):
    with pytest.raises(FileError, match="--force"), write_output(tmp_path / "a"):
        (tmp_path / "a").write_text("mine")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_force_replaces_no_input_and_no_read_only_file(old):
    os.link(old, old.with_name("other name"))
    with pytest.raises(OptionError, match="reads or writes that file"):
        output(old, inputs=[old.with_name("other name")], force=True)
    old.chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        output(old, force=True)
    with pytest.raises(FileError, match="read-only"):
        write(old)


def test_a_side_file_does_not_outlive_its_output(tmp_path):
    main, side = tmp_path / "a", tmp_path / "b"
    for written in [main, side], [main]:
        with Outputs(main, side) as outputs:
            for path in written:
                outputs.open(path).write(path.name)
        assert side.exists() == (side in written)


def test_what_a_kill_left_is_cleared_but_not_a_running_write(tmp_path):
    killed = "import os, sys, teochew_frontend.files as files\nwith files.atomic_write(sys.argv[1]): os._exit(9)"
    subprocess.run([sys.executable, "-c", killed, tmp_path / "a"], check=False)
    assert len(os.listdir(tmp_path)) == 1
    with atomic_write(tmp_path / "b"):
        write(tmp_path / "c")
    assert sorted(os.listdir(tmp_path)) == ["b", "c"]
