import pytest

import core.fast
from core.evaluation import replicates
from core.fast.loader import LOADER, Loader


@pytest.fixture(scope="session")
def kernels():
    core.fast.warm_up(wait=True)
    assert core.fast.note() is None
    return LOADER.kernels


@pytest.fixture
def loader(monkeypatch):
    """A loader that never loads: the plain path runs until a test hands it the kernels."""
    idle = Loader()
    monkeypatch.setattr(idle, "warm_up", lambda: None)
    monkeypatch.setattr(replicates, "LOADER", idle)
    return idle
