"""Degenerate tables give a result or a clear error under every rule, and never a numpy warning."""

import json

import pytest

from core.data.read_settings import ReadSettings
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.reports.exhibit import Study
from core.reports.exhibits import exhibits_of
from core.reports.figures import images_of
from core.rules import RULES
from core.rules.settings import Boosting

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

BIG, TINY = "1.7e308", "5e-324"
AB, NUMBERS = ["a", "b"] * 4, [0.5, 2, 1, 7, 3, 3.5, 9, 4]
EXTREME = [BIG, f"-{BIG}", TINY, 0, f"-{TINY}", "1e308", "", "-1e308"]
# By name: the features, and the labels. A name that ends in "number" has a number to predict.
TABLES = {
    "one row": ([[1]], ["a"]),
    "one row, number": ([[1]], [2.5]),
    "one class": ([NUMBERS], ["a"] * 8),
    "constant columns": ([[1] * 8, ["u"] * 8], AB),
    "constant columns, number": ([[1] * 8], NUMBERS),
    "all missing": ([["NA"] * 8], AB),
    "one value known": ([[1, *["NA"] * 7]], AB),
    "constant number": ([NUMBERS], [2.5] * 8),
    "100 classes": ([[i * 37 % 101 + 0.5 for i in range(200)]], [f"c{i % 100}" for i in range(200)]),
    "extreme features": ([EXTREME, EXTREME[::-1]], AB),
    "extreme features, number": ([EXTREME], NUMBERS),
    "tiny features": ([[f"{i}e-310" for i in range(8)]], AB),
    "huge number": ([NUMBERS], [each or 1 for each in EXTREME]),
    "tiny number": ([NUMBERS], [f"{i}e-310" for i in range(8)]),
}
REFUSED = ("one row", "one row, number", "one class", "all missing", "huge number")


def written(name, folder):
    features, labels = TABLES[name]
    lines = [[*(f"x{i}" for i in range(len(features))), "y"], *zip(*features, labels, strict=True)]
    path = folder / "table.csv"
    path.write_text("\n".join(",".join(map(str, line)) for line in lines))
    return path, "--target" if name.endswith("number") else "--label", "y"


def is_sound(status, out, err):
    assert status in (0, 2) and "Traceback" not in err and "Warning" not in err, err
    return status == 0


@pytest.mark.parametrize("name", TABLES)
def test_every_rule(cli, tmp_path, name):
    data, model = written(name, tmp_path), tmp_path / "model.json"
    ran = set()
    for rule in RULES:
        options = ("--algorithm", rule, "--rounds", 3, "--protocol", "cv", "--folds", 2)
        is_sound(*cli("run", *data, "--algorithm", rule, "--rounds", 3))
        outcome = cli("run", *data, *options, "--json", "--importance", "--save-model", model)
        if is_sound(*outcome):
            json.loads(outcome[1], parse_constant=pytest.fail)
            assert is_sound(*cli("predict", model, data[0], "--explain"))
            ran.add(rule)
    assert ("forest" in ran) == (name not in REFUSED)


@pytest.mark.parametrize("name", TABLES)
def test_every_rival_and_learner(cli, tmp_path, name):
    data = written(name, tmp_path)
    for rival in ("stump", "tree", "logistic", "linear-tree", "svm", "least-squares"):
        is_sound(*cli("run", *data, "--rounds", 1, "--baseline", rival, "--protocol", "cv", "--folds", 2))
    for learner in ("tree", "logistic"):
        is_sound(*cli("run", *data, "--rounds", 2, "--learner", learner))


@pytest.mark.parametrize("name", ["extreme features", "extreme features, number", "constant number"])
def test_the_figures_of_a_report(tmp_path, name):
    path, role, column = written(name, tmp_path)
    data = DataSource(str(path), read=ReadSettings(**{role[2:]: column}))
    study = Study(run(Experiment(data, boosting=Boosting(2))), ViewState())
    for exhibit in exhibits_of(study, ("errors", "dependence", "each-stump", "vote")).values():
        assert images_of(exhibit.drawing, ["pdf"])["pdf"]
