import copy
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import core
from core.data.read_settings import ReadSettings
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.result import run
from core.model import bulk
from core.model.target import NUMBER, TWO_CLASSES, classes
from core.prediction.new_rows import read_new_rows
from core.prediction.output import PredictionTable, why_unexplained
from core.prediction.predictor import predictor_of
from core.rules.settings import Boosting, rules_for
from core.saving.model_file import read_model, write_model
from tests.saving.damage import VALUES, places

VERSION_1 = Path(__file__).parents[1] / "saving/versions/model-1"
TARGETS = {"rich": TWO_CLASSES, "band": classes(3), "pay": NUMBER}
CASES = [
    *((outcome, rule.name, None) for outcome, target in TARGETS.items() for rule in rules_for(target)),
    *(("rich", rule, "tree") for rule in ("discrete", "real", "logit")),
    ("band", "samme", "tree"),
    ("rich", "discrete", "logistic"),
    ("band", "samme", "logistic"),
]


@pytest.mark.parametrize(("outcome", "rule", "learner"), CASES)
def test_every_model_comes_back_the_same(people, predict, outcome, rule, learner):
    role = {"target" if outcome == "pay" else "label": outcome}
    source = DataSource("train.csv", read=ReadSettings(ignore=tuple(TARGETS.keys() - {outcome}), **role))
    options = {"gamma": 0.5} if rule == "newton" else {}
    result = run(Experiment(source, boosting=Boosting(4, rule, learner=learner, **options)))
    write_model(Path("model.json"), predictor_of(result))
    fitted, X, loaded = result.fit.model(), result.task.problem.X, core.load_model("model.json")
    scores = fitted.scores(X)
    many = np.tile(X, (bulk.LEAST_ROWS // len(X) + 1, 1))
    assert learner == "logistic" or np.array_equal(fitted.scores(many)[-len(X) :], scores)
    assert loaded.decision_function(people.iloc[:, ::-1]) == pytest.approx(scores, abs=1e-9)
    loaded.save("again.json")
    assert Path("again.json").read_bytes() == Path("model.json").read_bytes()
    table, _ = predict("train.csv", *["--explain"] * (learner != "logistic"))
    own = list(loaded.predict(people))
    assert list(table.prediction) == (pytest.approx(own) if outcome == "pay" else own)
    if outcome != "pay":
        assert table.filter(regex="^p_").to_numpy() == pytest.approx(fitted.probabilities(X))
        assert (table.prediction != people[outcome]).mean() == pytest.approx(result.fit.curve("train")[-1])
    if learner != "logistic":
        assert list(table.columns[-5:]) == ["score", "base", "effect_age", "effect_town", "effect_size"]
        assert list(table.score) == pytest.approx(scores.max(axis=1) if scores.ndim > 1 else scores)
        assert list(table.base + table.filter(like="effect_").sum(axis=1)) == pytest.approx(list(table.score))


@pytest.mark.parametrize(
    "model", [core.BoostClassifier(400), core.ForestClassifier(40, depth=5), core.ForestClassifier(2)]
)
def test_many_rows_get_the_very_scores_of_few(model):
    chance = np.random.RandomState(0)
    X = chance.randint(80, size=(bulk.LEAST_ROWS, 2)) / 2  # some fall on thresholds
    X[chance.rand(*X.shape) < 0.1] = np.nan
    model.fit(np.floor(X[:300]), chance.randint(2, size=300))
    *_, last = model.staged_decision_function(X)
    assert np.array_equal(model.decision_function(X), last)


def test_stumps_count_their_rows(people, train):
    train("rich", "--ignore", "town,size")
    for round in json.loads(Path("model.json").read_text())["rounds"]:
        (tree,) = round["trees"]
        at = float(tree["threshold"][0])
        assert tree["rows"] == [60, (people.age <= at).sum(), (people.age > at).sum(), 7]


@pytest.mark.parametrize("path", sorted(VERSION_1.glob("*.json")), ids=lambda path: path.stem)
def test_version_1_predicts_as_it_did(path, cli, tmp_path):
    """Never change these files."""
    explain = ["--explain"] * (path.stem != "logistic")
    assert cli("predict", path, VERSION_1 / "rows.csv", *explain, "--out", tmp_path / "now.csv")[0] == 0
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "now.csv"), pd.read_csv(path.with_suffix(".csv")))


def test_a_damaged_file_is_refused_or_predicts_finite_numbers(tmp_path):
    chance, path, refused = random.Random(0), tmp_path / "model.json", 0
    for whole in sorted(VERSION_1.glob("*.json")):
        text = whole.read_bytes()
        data = json.loads(text)
        spots = list(places(data))
        for trial in range(80):
            changed = holder = copy.deepcopy(data)
            *way, key = chance.choice(spots)
            for step in way:
                holder = holder[step]
            if trial % 8 == 0:
                del holder[key]
            else:
                holder[key] = chance.choice(VALUES)
            at = chance.randrange(len(text))
            bytewise = text[:at] + bytes([chance.randrange(256)]) + text[at + 1 :] * (trial % 2)
            path.write_bytes(bytewise if trial % 5 == 0 else json.dumps(changed).encode())
            try:
                model = read_model(path)
                rows = read_new_rows(model, VERSION_1 / "rows.csv")
            except core.InputError as error:
                refused += 1
                assert "model.json" in str(error) or "rows.csv" in str(error)
                continue
            (block,) = PredictionTable(model, rows, explain=not why_unexplained(model)).blocks()
            assert np.isfinite([cell for row in block.rows for cell in row if isinstance(cell, float)]).all()
    assert 240 < refused < 460


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer boostgui"),
        (lambda text: "age,town\n3,Oslo\n", "is not a boostgui model"),
        (lambda text: text[:-40], "model.json is damaged"),
        (lambda text: text.replace('"below":[1,', '"below":[0,'), "rounds[0].trees[0] is no tree"),
        (lambda text: text.replace("boostgui model", "boostgui lesson"), "is not a boostgui model"),
    ],
)
def test_a_bad_file_is_named(train, cli, change, message):
    train()
    Path("model.json").write_text(change(Path("model.json").read_text()))
    status, out, err = cli("predict", "model.json", "train.csv")
    assert (status, out) == (2, "") and message in err


def test_a_model_of_ones_own_learner_says_why_it_cannot_be_saved(people, cli):
    own = Path(__file__).parents[1] / "released/own_learner.py"
    status, _, err = cli("run", "ring", "--learner", own, "--save-model", "model.json")
    assert status == 2 and "your own code" in err
    model = core.BoostClassifier(2, learner=(core.train, core.classify)).fit(people[["size"]], people.rich)
    with pytest.raises(core.InputError, match="your own code"):
        model.save("model.json")
    assert not Path("model.json").exists()


def test_an_earlier_releases_pickle_can_be_saved(tmp_path):
    model = pickle.loads((Path(__file__).parents[1] / "released/35878ca/stump.pickle").read_bytes())
    model.save(tmp_path / "model.json")
    assert len(read_model(tmp_path / "model.json").model.rounds) == len(model.rounds_)


def test_the_round_to_keep(train, cli):
    def rounds(*options):
        result = json.loads(train("rich", "--json", *options))
        return len(read_model(Path("model.json")).model.rounds), result

    assert rounds()[0] == 5 and rounds("--model-round", 2)[0] == 2
    best, result = rounds("--model-round", "best", "--protocol", "cv", "--rounds", 30)
    assert best == np.argmin(result["curves"]["test"]["mean"]) + 1 < 30
    for wanted, message in (("best", "held-out rows"), (101, "past the last"), (0, "from 1")):
        assert message in cli("run", "bupa", "--save-model", "x.json", "--model-round", wanted)[2]
    assert "being read" in cli("run", "train.csv", "--label", "rich", "--save-model", "train.csv")[2]


def test_a_sweeps_choice_is_what_is_saved(train):
    sweep = "--algorithm", "gradient", "--protocol", "cv", "--vary", "learning-rate=0.001,0.5", "--json"
    best = min(json.loads(train("pay", *sweep))["sweep"], key=lambda cell: cell["best"])
    chosen = Path("model.json").read_text()
    train("pay", "--algorithm", "gradient", "--learning-rate", 0.5, "--rounds", best["best_round"])
    assert Path("model.json").read_text() == chosen
