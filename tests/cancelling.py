from contextlib import contextmanager

import pytest

from core.process.progress import Cancelled, watched_by


@contextmanager
def cancelled_once(condition):
    """The block must still be at work, and report, when the condition comes true."""

    def watch(*_):
        if condition():
            raise Cancelled

    with pytest.raises(Cancelled), watched_by(watch):
        yield
