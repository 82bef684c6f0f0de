"""What a release saved opens whole."""

import json
import pickle

import pytest
from sklearn.base import clone

from tests.released import surface
from tests.released.surface import RELEASES, broken


def files(pattern):
    found = [path for release in RELEASES for path in sorted(release.glob(pattern))]
    return pytest.mark.parametrize("path", found, ids=lambda path: f"{path.parent.name}: {path.name}")


@files("*.pickle")
def test_a_pickled_model_predicts_as_it_did(path):
    promised = json.loads((path.parent / "models.json").read_bytes())[path.stem]
    model = pickle.loads(path.read_bytes())
    assert not broken(promised, surface.model_results(model))
    assert not broken(promised, surface.model_results(pickle.loads(pickle.dumps(model))))


@files("*.pickle")
def test_its_settings_fit_the_same_model_again(path, monkeypatch):
    monkeypatch.chdir(surface.HERE.parents[1])
    promised = json.loads((path.parent / "models.json").read_bytes())[path.stem]
    model, (X, table) = pickle.loads(path.read_bytes()), surface.frame()
    again = clone(model).fit(X, table["outcome" if len(model.classes_) == 2 else "group"])
    assert not broken(promised, surface.model_results(again))


@files("*.*.json")
def test_an_experiment_or_lesson_loses_no_setting_and_gives_the_same_curves(path, reopen):
    content, errors = reopen(path)
    promised = json.loads(path.read_bytes())
    assert not broken(promised, content | {"version": promised["version"]})
    assert not broken(json.loads((path.parent / "errors.json").read_bytes())[path.name], errors)
