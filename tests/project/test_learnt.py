"""Importance and partial dependence."""

from pathlib import Path

import numpy as np
import pytest

from core.analysis.dependence import dependence
from core.analysis.effects import effects
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.result import run
from core.learners import own_file
from core.rules import RULES
from core.rules.settings import Boosting

CV = ("--protocol", "cv", "--folds", 3)
OWN = Path(__file__).parents[1] / "released" / "own_learner.py"


def write(path, labels, rows=300):
    """The label follows `kind` and `size`. `noise` has many values, and gaps."""
    random = np.random.RandomState(0)
    kind, size, noise = random.randint(3, size=rows), random.randint(2, size=rows), random.rand(rows)
    y = 2.0 * (kind == 1) + size + 0.4 * random.randn(rows)
    cells = {2: y > 1.2, 3: np.digitize(y, [0.6, 1.8]), 0: y}[labels]
    lines = (
        f"{'abc'[k]},{s},{n if n > 0.1 else ''},7,{c}"
        for k, s, n, c in zip(kind, size, noise, cells, strict=True)
    )
    path.write_text("\n".join(["kind,size,noise,same,y", *lines]))
    return path


@pytest.mark.parametrize(
    ("labels", "options"),
    [
        (2, ("--algorithm", "real")),
        (2, ("--algorithm", "forest", "--metric", "auc", "--depth", 4)),
        (2, ("--learner", "logistic")),
        (3, ("--algorithm", "gradient", "--learning-rate", 0.5)),
        (0, ("--target", "y", "--learning-rate", 0.3)),
    ],
)
def test_noise_comes_out_as_nothing(run_json, tmp_path, labels, options):
    found = run_json(write(tmp_path / "t.csv", labels), *CV, "--rounds", 8, "--importance", *options)[
        "importance"
    ]
    assert next(iter(found)) == "kind"
    assert found["kind"]["mean"] > 0.2
    assert abs(found["noise"]["mean"]) < 0.02
    assert found["same"] == {"mean": 0, "sd": 0}


def test_shuffling_a_number_costs_twice_its_variance(run_json, tmp_path):
    options = "--target", "y", "--rounds", 6, "--learning-rate", 1, "--depth", 1, "--importance"
    found = run_json(write(tmp_path / "t.csv", 0, 3000), *CV, *options)["importance"]
    assert found["size"]["mean"] == pytest.approx(2 * 0.25, rel=0.1)
    assert found["kind"]["mean"] == pytest.approx(2 * 4 * 2 / 9, rel=0.1)


def test_on_titanic_sex_matters_and_the_noise_does_not(run_json, shared, tmp_path):
    lines = (shared / "formats" / "titanic_train.csv").read_text().splitlines()
    noise = ["Noise", *np.random.RandomState(0).rand(len(lines) - 1)]
    (tmp_path / "t.csv").write_text("\n".join(f"{line},{n}" for line, n in zip(lines, noise, strict=True)))
    found = run_json(tmp_path / "t.csv", "--label", "Survived", "--protocol", "cv", "--importance")[
        "importance"
    ]
    assert found["Sex"]["mean"] == pytest.approx(0.2, abs=0.03)
    assert abs(found["Fare"]["mean"]) < 0.02
    assert abs(found["Noise"]["mean"]) < 0.01


def test_a_users_own_learner(run_json):
    found = run_json("bupa", *CV, "--rounds", 2, "--learner", OWN, "--importance")["importance"]
    assert any(each["sd"] for each in found.values())
    fit = run(Experiment(DataSource("bupa"), boosting=Boosting(2, learner=own_file.pick(str(OWN))))).fit
    shape = dependence(fit.model(), fit.task.problem.X, fit.sample.counts, [next(iter(found))])
    assert np.ptp(shape.scores) > 0


@pytest.mark.parametrize(
    ("labels", "boosting"),
    [
        *((2, Boosting(3, name)) for name in RULES),
        *((3, Boosting(2, name)) for name in ("samme", "mh", "newton", "forest")),
        (2, Boosting(3, learner="tree", depth=4)),
        (3, Boosting(2, learner="logistic")),
    ],
)
def test_dependence_is_the_mean_score_and_effects_add_up(tmp_path, labels, boosting):
    fit = run(Experiment(DataSource(str(write(tmp_path / "t.csv", labels, 60))), boosting=boosting)).fit
    model, X, counts = fit.counted_model(), fit.task.problem.X, np.arange(60) % 3
    found = dependence(model, X, counts, ("kind", "noise"))
    kinds, noises = found.levels
    assert kinds.names == ("a", "b", "c")
    for i, j in np.ndindex(found.scores.shape[:2]):
        rows = X.repeat(counts, axis=0)
        rows[:, kinds.features], rows[:, noises.features] = kinds.values[i], noises.values[j]
        np.testing.assert_allclose(found.scores[i, j], model.scores(rows).mean(axis=0), atol=1e-12)
    if boosting.learner != "logistic":
        base, parts = effects(model, X)
        np.testing.assert_allclose(base + parts.sum(axis=1), fit.model().scores(X), atol=1e-12)
