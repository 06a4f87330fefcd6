import errno
import gzip
import os

import pytest

from teochew_frontend.errors import FileError
from teochew_frontend.files import atomic_write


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
