import argparse
import json
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import core
from boostgui.cli.run import add_arguments
from core.base.records import leaves
from core.data.read_settings import ReadSettings
from core.data.source import PAINTED, DataSource, ToySettings
from core.evaluation.settings import Evaluation
from core.evaluation.tuning import Tuning, Varied
from core.experiment import Experiment, PlacedStump
from core.experiment.result import run
from core.reports.json_result import result_object
from core.rivals.settings import Rivals
from core.rules.settings import Boosting
from core.saving.document import with_guesses_written_out
from core.saving.reproducing import as_command, as_python, flag_of, why_no_command
from core.saving.saved import EXPERIMENT_FILE, Saved
from tests.saving.damage import POINTS


def of_file(**read):
    return DataSource("train.csv", read=ReadSettings(**read))


TABLE = Experiment(
    of_file(label="band", ignore=("pay", "rich"), missing=("-1", "x y")),
    ("top",),
    boosting=Boosting(6, "gradient", leaves=12, learning_rate=0.3),
    evaluation=Evaluation("cv", 3, 2, 0.4, False),
    seed=4,
    metrics=("auc", "f1"),
    threshold=0.3,
    balance=True,
)
PAINTING = Experiment(
    DataSource(PAINTED, points=POINTS),
    boosting=Boosting(3),
    placed=(PlacedStump(1, core.Stump(0, 0.5, 1, -1)),),
)
EXPERIMENTS = [
    TABLE,
    PAINTING,
    Experiment(
        DataSource("moons", ToySettings(40)),
        boosting=Boosting(3, "gradient"),
        evaluation=Evaluation("cv", 2),
        tuning=Tuning((Varied("leaves", (2, 20)), Varied("learning_rate", (0.5, 1.0)))),
        importance=True,
    ),
    Experiment(
        of_file(target="pay", test_where=("town", "Lima")),
        boosting=Boosting(3, depth=None),
        rivals=Rivals(("least-squares",)),
    ),
    Experiment(of_file(label="pay", cut=4.0, ignore=("rich", "band")), boosting=Boosting(3, "forest")),
    Experiment(
        DataSource("moons", ToySettings(40, 0.3, 0.1)),
        boosting=Boosting(4, learner="tree", min_leaf=3),
        evaluation=Evaluation("splits", repeats=2, test_fraction=0.3),
        seed=7,
        rivals=Rivals(("stump",), svm_c=3.0),
    ),
]


def saved(experiment):
    EXPERIMENT_FILE.write(Path("saved.json"), with_guesses_written_out(Saved(experiment)))
    return "saved.json"


def numbers(experiment):
    return json.loads(json.dumps(result_object(run(experiment))))


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_every_way_to_repeat_a_run_gives_its_numbers(people, run_json, capsys, experiment):
    result, expected, names = run(experiment), numbers(experiment), {}
    exec(as_python(result, 2), names)
    assert names["result"] == expected
    assert f"after round 2: {expected['curves']['train']['mean'][1]}" in capsys.readouterr().out
    assert bool(why_no_command(experiment)) == (experiment is PAINTING)
    if experiment is not PAINTING:
        words = shlex.split(as_command(result).replace("\\", "/"))
        assert words[:2] == ["boostgui", "run"] and run_json(*words[2:]) == expected
    assert run_json(saved(experiment)) == expected == core.run("saved.json")


def test_every_setting_has_its_flag():
    add_arguments(parser := argparse.ArgumentParser())
    flags = {flag_of(path) for path, _ in leaves(Experiment()) if path != "boosting.options"}
    assert flags - {None} - set(parser._option_string_actions) == set()


@pytest.mark.parametrize(
    ("options", "changes"),
    [
        (["--seed", 0, "--protocol", "all"], {"seed": 0, "evaluation": Evaluation()}),
        (["--folds", 5], {"evaluation": replace(TABLE.evaluation, folds=5)}),
        (["--rounds", 2, "--depth", 1], {"boosting": replace(TABLE.boosting, rounds=2, depth=1)}),
        (["--algorithm", "real"], {"boosting": Boosting(6, "real", learning_rate=0.3)}),
        (
            ["--ignore", "town"],
            {"data": of_file(label="band", ignore=("pay", "rich", "town"), missing=("-1",))},
        ),
        (
            ["--label", "rich"],
            {"data": of_file(label="rich", ignore=("pay",), missing=("-1",)), "positive": ()},
        ),
    ],
)
def test_further_options_change_a_saved_experiment(people, run_json, options, changes):
    assert run_json(saved(TABLE), *options) == numbers(replace(TABLE, **changes))


def test_a_saved_experiment_minds_its_files(people, cli):
    saved(TABLE)
    people[:50].to_csv("train.csv", index=False)
    assert "has changed" in cli("run", "saved.json")[2]
    with pytest.warns(UserWarning, match="has changed"):
        core.run("saved.json")
    Path("train.csv").unlink()
    assert cli("run", "saved.json")[0] == 2
    Path("mine.py").write_text("open('ran', 'w')")
    saved(Experiment(boosting=Boosting(learner="mine.py")))
    assert "picked it yourself" in cli("run", "saved.json")[2] and not Path("ran").exists()


def test_python_writes_the_command_lines_file(people, train):
    train("rich", "--algorithm", "gradient", "--missing=-9")
    data = core.load_data("train.csv", label="rich", ignore=["pay", "band"], missing=-9)
    assert list(data.X.columns) == ["age", "town", "size"] and list(data.y) == list(people.rich)
    assert any("Set aside id" in note for note in data.notes)
    core.GradientClassifier(5).fit(data.X, data.y).save("own.json")
    assert Path("own.json").read_text() == Path("model.json").read_text()


def test_load_data_takes_names_and_settings(people):
    assert core.load_data("moons", size=30).X.shape == (30, 2)
    data = core.load_data("train.csv", target="pay", train_rows=50)
    assert list(data.y_test) == list(people.pay[50:]) and list(data.X_test.town) == list(people.town[50:])
    with pytest.raises(core.InputError, match="no setting lable"):
        core.load_data("train.csv", lable="rich")


def test_odd_frames_and_arrays_come_back_the_same(people):
    frame = people[["age", "size"]].assign(
        flag=people["size"] > 0,
        town=people.town.replace({"Oslo": "NA", "Rome": " 01"}),
        grade=pd.Categorical(people.pay // 3),
        span=pd.cut(people.pay, 3),
    )
    for X, y in ((frame, people.band), (frame, people.rich > 0), (frame.iloc[:, :2].to_numpy(), people.rich)):
        model = core.ForestClassifier(5).fit(X, y)
        model.save("model.json")
        loaded = core.load_model("model.json")
        assert list(loaded.predict(X)) == list(model.predict(X))
        assert loaded.predict_proba(X) == pytest.approx(model.predict_proba(X))
    with pytest.raises(core.InputError, match="needs 2"):
        loaded.predict(np.zeros((3, 5)))


def test_a_loaded_model_names_what_is_lost_or_unseen(people, train):
    train()
    model = core.load_model("model.json")
    with pytest.raises(core.InputError, match="needs: age"):
        model.predict(people.drop(columns="age"))
    with pytest.warns(UserWarning, match="never saw, in 60 rows"):
        model.predict(people.assign(town="Bern"))
    cells = people[["age", "town", "size"]].to_numpy()
    assert list(model.predict(cells)) == list(model.predict(people))


def test_each_rounds_weights_and_residuals():
    data = core.load_data("six-points")
    model = core.GradientRegressor(2, depth=1, learning_rate=1).fit(data.X, data.y)
    residuals = np.array(list(model.staged_residuals(data.X, data.y)))
    assert residuals == pytest.approx(np.array([[-5, -4, -3, 1, 3, 8], [-1, 0, 1, -3, -1, 4]]))
    with pytest.raises(core.InputError, match="Use staged_residuals"):
        model.staged_weights(data.X, data.y)
    data = core.load_data("ten-points")
    first, second = core.BoostClassifier(2).fit(data.X, data.y).staged_weights(data.X, data.y)
    assert first == pytest.approx([0.1] * 10) and sorted(second) == pytest.approx([1 / 14] * 7 + [1 / 6] * 3)
