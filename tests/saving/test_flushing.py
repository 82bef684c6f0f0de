import os
import stat
import sys

import pytest

from core.base.errors import InputError
from core.base.files import write_bytes
from core.reports.exchange import write_together

WRITERS = {
    "one": lambda path: write_bytes(path, b"newer"),
    "together": lambda path: write_together("it", path.parent, {path.name: b"newer"}, ()),
}
pytestmark = pytest.mark.parametrize("write", WRITERS.values(), ids=list(WRITERS))


def test_the_content_is_on_disk_before_the_rename_and_the_name_after(write, tmp_path, monkeypatch):
    path, flushed = tmp_path / "file", []
    path.write_bytes(b"old")

    def note(descriptor):
        what = os.fstat(descriptor)
        flushed.append(("folder" if stat.S_ISDIR(what.st_mode) else what.st_size, path.read_bytes()))

    monkeypatch.setattr(os, "fsync", note)
    write(path)
    assert flushed == [(5, b"old"), *[("folder", b"newer")] * (sys.platform != "win32")]


def test_a_disk_that_fails_to_flush_keeps_the_old_file(write, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left")

    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="No space left"):
        write(tmp_path / "file")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
