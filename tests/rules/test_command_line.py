import csv

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.data.source import DataSource
from core.experiment import Experiment, PlacedStump
from core.experiment.result import run
from core.model.stump import Stump
from core.rules import RULES
from core.rules.settings import Boosting

PROTOCOLS = [
    ("all",),
    ("holdout",),
    ("splits", "--repeats", 2),
    ("cv",),
    ("loo",),
    ("bootstrap", "--repeats", 3),
]


@pytest.fixture(scope="module")
def three_classes(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "three.csv"
    lines = [f"{i},{i * 7 % 5},{['ant', 'bee', 'cat'][(i + i % 2) // 3 % 3]}" for i in range(12)]
    path.write_text("\n".join(["a,b,class", *lines]))
    return path


@pytest.mark.parametrize("rule", ["real", "gentle", "logit"])
def test_nested_spheres(run_json, rule):
    curves = run_json("nested-spheres", "--algorithm", rule, "--rounds", 400)["curves"]
    assert 0.045 <= curves["test"]["mean"][-1] <= 0.065


@pytest.mark.parametrize("protocol", PROTOCOLS, ids=lambda each: each[0])
@pytest.mark.parametrize(
    "choice", [*(("--algorithm", rule) for rule in RULES), ("--learner", "tree"), ("--learner", "logistic")]
)
def test_every_protocol(run_json, three_classes, choice, protocol):
    many = choice[1] in ("samme", "mh", "tree", "newton", "forest")
    result = run_json(
        three_classes if many else "ten-points", *choice, "--rounds", 3, "--protocol", *protocol
    )
    curves = result["curves"]
    assert len(curves["train"]["mean"]) == 3
    assert (curves["test"] is None) == (protocol == ("all",))
    assert (curves["bound"] is None) == (result["algorithm"] not in ("discrete", "real", "gentle", "mh"))
    assert ("log_loss" in curves) == (result["algorithm"] == "logit")


@pytest.mark.parametrize("rule", ["real", "gentle", "logit", "samme", "mh"])
def test_json_votes_add_up_to_the_model(run_json, rule):
    data = "digits" if RULES[rule].takes_all_classes else "house-votes"
    rounds = run_json(data, "--algorithm", rule, "--rounds", 5, "--learning-rate", 0.5)["rounds"]
    fit = run(Experiment(DataSource(data), boosting=Boosting(5, rule, learning_rate=0.5))).fit
    scores = 0
    for each in rounds:
        column = fit.column(each["feature"])
        above = column > (-np.inf if each["threshold"] is None else each["threshold"])
        sides = np.where(np.isnan(column), "missing", np.where(above, "above", "below"))
        scores = scores + np.array([each["votes"][side] for side in sides])
        assert (each["alpha"] is not None) == (rule in ("samme", "mh"))
    assert_allclose(scores, fit.scores(5), atol=1e-12)


@pytest.mark.parametrize("rule", ["samme", "mh"])
def test_two_classes_make_it_discrete_adaboost(run_json, rule):
    named = run_json("bupa", "--rounds", 5, "--algorithm", rule)
    assert named == {**run_json("bupa", "--rounds", 5), "algorithm": rule}


def test_samme_leaves_its_last_classifier_at_chance():
    fit = run(Experiment(DataSource("digits"), boosting=Boosting(3))).fit
    wrong = fit.rounds[2].addition(fit.task.problem.X).argmax(axis=1) != fit.y
    assert fit.method.rule.name == "samme"
    assert fit.weights(3) @ wrong == pytest.approx(0.9)


@pytest.mark.parametrize("rule", ["real", "gentle", "logit"])
def test_xor_stalls(cli, rule):
    assert "Stalled in round 1: every vote is 0" in cli("run", "xor-corners", "--algorithm", rule)[1]


@pytest.mark.parametrize(
    ("options", "heading"),
    [
        ((), "α = ½ [ln((1 − ε)/ε) + ln 9]"),
        (("--notation", "hastie"), "α = ln((1 − err)/err) + ln 9"),
        (("--notation", "hastie", "--learning-rate", 0.5), "α = 0.5 · [ln((1 − err)/err) + ln 9]"),
        (("--notation", "hastie", "--algorithm", "mh"), "α = ln((1 − err)/err) "),
    ],
)
def test_alpha_is_defined_as_it_is_shown(cli, options, heading):
    assert heading in cli("run", "digits", "--rounds", 1, *options)[1]


def test_the_spreadsheet_names_every_class_of_a_vote(cli, tmp_path):
    assert cli("run", "letter", "--algorithm", "mh", "--rounds", 2, "--out", tmp_path)[0] == 0
    constant, split = csv.DictReader((tmp_path / "rounds.csv").read_text("utf-8-sig").splitlines())
    assert (constant["below"], constant["above"]) == ("", "no class")
    assert len({*split["below"].split(", "), *split["above"].split(", ")}) == 26


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("digits", "--algorithm", "real"), "needs two classes, but digit has 10"),
        (("bupa", "--algorithm", "gentle", "--learner", "logistic"), "stumps and trees only"),
        (("bupa", "--learner", "forest"), "no weak learner 'forest'"),
        (("bupa", "--learner", "absent.py"), "Cannot read absent.py"),
        (("bupa", "--learner", "tree", "--depth", 0), "depth of a tree"),
        (("bupa", "--learner", "tree", "--depth", "deep"), "invalid depth"),
        (("bupa", "--learner", "tree", "--min-leaf", 0), "rows in a leaf"),
    ],
)
def test_refusals(cli, options, message):
    status, _, err = cli("run", *options)
    assert status == 2
    assert message in err


@pytest.mark.parametrize(
    ("options", "shape"),
    [((), "depth 2 "), (("--depth", 3), "depth 3 "), (("--depth", 3, "--min-leaf", 200), "one leaf")],
)
def test_tree_options(cli, options, shape):
    assert f"tree of {shape}" in cli("run", "bupa", "--rounds", 1, "--learner", "tree", *options)[1]


def test_a_tree_without_a_depth_limit_is_perfect(run_json):
    assert run_json("sonar", "--learner", "tree", "--depth", "none")["stop"] == "perfect"


def test_only_discrete_adaboost_takes_a_placed_stump():
    placed = (PlacedStump(1, Stump(0, 2.5, 1, 1)),)
    with pytest.raises(ValueError, match="placed by hand only"):
        run(Experiment(DataSource("ten-points"), boosting=Boosting(algorithm="real"), placed=placed))
