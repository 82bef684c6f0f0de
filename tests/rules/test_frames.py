"""DataFrames and labels as pandas really makes them."""

import gc
import io
import pickle
import weakref

import numpy as np
import pandas as pd
import pytest

import core
from core import BoostClassifier
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.result import run

AGE = pd.DataFrame({"age": [20.0, 30, 40, 50, 60, 70]})
Y = np.array([0, 0, 1, 1, 1, 0])


def test_whole_numbers_of_object_type_are_classes():
    for y in (pd.Series(Y, dtype=object), Y.astype(object), pd.Series(Y, dtype="Int64")):
        model = BoostClassifier(20).fit(AGE, y)
        assert model.classes_.tolist() == [0, 1] and model.score(AGE, y) == 1


@pytest.mark.parametrize("bins", [2, 3])
def test_intervals_are_classes_in_their_order(bins):
    y = pd.cut(AGE["age"] ** 2, bins)
    model = BoostClassifier(20).fit(AGE, y)
    assert model.classes_.tolist() == y.cat.categories.tolist()
    assert model.predict(AGE).tolist() == y.tolist()
    assert model.score(AGE, y) == list(model.staged_score(AGE, y))[-1] == 1


def test_a_missing_label_is_named():
    with pytest.raises(core.InputError, match="no label for row 2"):
        BoostClassifier().fit(AGE, pd.Series(["a", pd.NA, "b", "a", "b", "a"], dtype=object))


@pytest.mark.parametrize(
    "age",
    [
        pd.Series([20, 30, 40, 50, 60, pd.NA], dtype=object),
        pd.Series([20, 30, 40, 50, 60, pd.NA], dtype="Int64"),
        pd.Series([20, 30, 40, 50, 60, "?"], dtype=object),
        pd.read_csv(io.StringIO("age\n20\n30\n40\n50\n60\n ?\n"))["age"],
    ],
)
def test_gaps_in_a_column_of_numbers_are_missing(age):
    clean, X = AGE.where(AGE < 70), pd.DataFrame({"age": age})
    expected, model = BoostClassifier(3).fit(clean, Y), BoostClassifier(3).fit(X, Y)
    assert model.features_ == ["age"] and model.rounds_ == expected.rounds_
    assert (expected.decision_function(X) == expected.decision_function(clean)).all()
    assert BoostClassifier(3).fit(X.to_numpy(object), Y).rounds_ == expected.rounds_


def test_the_functions_take_pandas_missing_value():
    X = pd.DataFrame({"a": pd.array([1, 2, 3, None], "Int64"), "b": 0.5})
    assert core.train(X, np.ones(4), [-1, 1, 1, -1]) == core.Stump(0, 1.5, 1, -1)


def test_a_column_that_changes_its_kind_is_refused_by_name():
    X = AGE.assign(zip=["01", "02", "01", "02", "01", "02"])
    model = BoostClassifier(3).fit(X, Y)
    with pytest.raises(core.InputError, match="column zip was text in training"):
        model.predict(X.assign(zip=[1, 2, 1, 2, 1, 2]))
    with pytest.raises(core.InputError, match="column age"):
        model.predict(X.assign(age="old"))
    assert len(model.predict(X.assign(zip=np.nan))) == 6


def test_a_file_and_a_frame_give_the_same_model(tmp_path):
    X = AGE.assign(colour=["red", "blue", None, "red", "green", "blue"])
    X.assign(y=Y).to_csv(tmp_path / "table.csv", index=False)
    result = run(Experiment(DataSource(str(tmp_path / "table.csv"))))
    model, fitted = result.fit.model(), BoostClassifier().fit(X, Y)
    assert list(model.encoder.features) == fitted.features_
    assert model.scores(result.task.problem.X) == pytest.approx(fitted.decision_function(X))


def test_a_model_predicts_without_its_training_rows():
    result = run(Experiment(DataSource("sonar")))
    model, rows = result.fit.model(10), weakref.ref(result.task.problem.X)
    X, expected = result.task.problem.X.copy(), result.fit.scores(10)
    del result
    gc.collect()
    assert rows() is None
    assert pickle.loads(pickle.dumps(model)).scores(X) == pytest.approx(expected)
