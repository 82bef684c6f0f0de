import pytest

from core.data import formats
from core.data.load import load
from core.data.read_settings import ReadSettings
from core.data.source import DataSource


@pytest.fixture
def write(tmp_path):
    def call(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return call


@pytest.fixture
def read(write):
    """Load text or bytes as a user's file."""

    def call(content, test=None, labels=None, **settings):
        test_file, labels_file = test and write(test, "test.csv"), labels and write(labels, "labels.txt")
        source = DataSource(
            write(content), read=ReadSettings(**settings), test_file=test_file, labels_file=labels_file
        )
        return load(source)

    return call


@pytest.fixture
def no_child(monkeypatch):
    """Read workbooks and MATLAB files in this process, which saves half a second a file."""
    monkeypatch.setattr(formats, "_read_in_child", lambda read, *arguments: read(*arguments))
