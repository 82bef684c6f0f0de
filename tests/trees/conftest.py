import pytest

import core.fast
from core.fast.loader import LOADER
from core.model.tree import Tree


@pytest.fixture
def use(monkeypatch):
    """Choose which path runs from here on: "plain" or "compiled"."""
    core.fast.warm_up(wait=True)
    assert core.fast.note() is None
    kernels, leaf_of = LOADER.kernels, Tree.compiled_leaf_of

    def choose(path):
        monkeypatch.setattr(LOADER, "kernels", kernels if path == "compiled" else None)
        monkeypatch.setattr(Tree, "compiled_leaf_of", leaf_of if path == "compiled" else None)

    return choose


@pytest.fixture(params=["plain", "compiled"])
def either_path(request, use):
    use(request.param)
