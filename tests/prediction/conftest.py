import io

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def people(tmp_path, monkeypatch):
    """train.csv in the working folder: numbers, categories, gaps, and three things to predict."""
    monkeypatch.chdir(tmp_path)
    random = np.random.RandomState(0)
    age, town = random.randint(10, 70, 60).astype(float), random.choice(["Oslo", "Rome", "Lima"], 60)
    size = random.normal(size=60).round(2)
    pay = (age / 10 + 2 * (town == "Rome") + size + random.normal(size=60)).round(3)
    age[::9] = np.nan
    frame = pd.DataFrame({"id": range(60), "age": age, "town": town, "size": size, "pay": pay})
    frame["rich"] = (pay > 4.5).astype(int)
    frame["band"] = np.array(["low", "mid", "top"])[np.digitize(pay, [3.5, 5.5])]
    frame.to_csv("train.csv", index=False)
    return frame


@pytest.fixture
def train(people, cli):
    """Save model.json, for one of the three."""

    def call(outcome="rich", *options, file="train.csv"):
        others = ",".join({"pay", "rich", "band"} - {outcome})
        role = "--target" if outcome == "pay" else "--label"
        common = "--ignore", others, "--rounds", 5, "--save-model", "model.json"
        status, out, err = cli("run", file, role, outcome, *common, *options)
        assert status == 0, err
        return out

    return call


@pytest.fixture
def predict(cli):
    """Return the predictions of model.json, and the notes."""

    def call(file, *options, **reading):
        status, out, err = cli("predict", "model.json", file, *options)
        assert status == 0, err
        return pd.read_csv(io.StringIO(out), **reading), err

    return call
