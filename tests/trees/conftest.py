import pytest

import core.fast
from core.fast.loader import LOADER


@pytest.fixture
def use(monkeypatch):
    """Choose which path runs from here on: "plain" or "compiled"."""
    core.fast.warm_up(wait=True)
    assert core.fast.note() is None
    kernels = LOADER.kernels
    return lambda path: monkeypatch.setattr(LOADER, "kernels", kernels if path == "compiled" else None)


@pytest.fixture(params=["plain", "compiled"])
def either_path(request, use):
    use(request.param)
