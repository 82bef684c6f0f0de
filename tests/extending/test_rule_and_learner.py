"""A new rule or learner is a file and a line. All else is made from it."""

import json
from dataclasses import replace

import numpy as np
import pytest
from pypdf import PdfReader

import core.fast
from core.analysis.words.narration import explanation
from core.base.typeset import Math
from core.data.source import DataSource
from core.evaluation.protocols import PROTOCOLS
from core.experiment import Experiment
from core.learners import LEARNERS
from core.rules import RULES
from core.rules.discrete import Discrete
from core.rules.settings import Boosting
from core.saving.saved import EXPERIMENT_FILE, Saved
from tests.extending.centroid_learner import CENTROID
from tests.extending.hinge_rule import HingeDescent
from tests.extending.line_rule import Lines


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(RULES, "hinge", HingeDescent())
    monkeypatch.setitem(RULES, "lines", Lines())
    monkeypatch.setitem(LEARNERS, "centroid", CENTROID)


@pytest.mark.parametrize("learner", ["stump", "centroid"])
@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_it_runs_under_every_protocol(run_json, tmp_path, protocol, learner):
    np.savetxt(tmp_path / "counts.csv", np.arange(20).reshape(10, 2) % 3, "%d", ",")
    how = ["--counts", tmp_path / "counts.csv"] if protocol == "counts" else ["--protocol", protocol]
    found = run_json(
        "ten-points", "--algorithm", "hinge", "--learner", learner, "--stride", 0.5, "--rounds", 4, *how
    )
    assert (found["algorithm"], found["learner"], found["options"]["stride"]) == ("hinge", learner, 0.5)
    assert found["rounds"][0]["inside"] == 10 and found["rounds"][0]["alpha"] is None
    assert len(found["curves"]["hinge_loss"]["mean"]) == 4 and found["curves"]["bound"] is None


def test_its_numbers_are_its_own(run_json, cli):
    found = run_json("ten-points", "--algorithm", "hinge", "--rounds", 1)
    assert found["curves"]["hinge_loss"]["mean"] == [pytest.approx(0.7 * 0.75 + 0.3 * 1.25)]
    status, text, _ = cli("run", "ten-points", "--algorithm", "hinge", "--rounds", 2)
    assert status == 0 and "rows inside" in text and "hinge loss" in text and "Schapire" not in text
    assert (
        "The length of each step must be"
        in cli("run", "ten-points", "--algorithm", "hinge", "--stride", 3)[2]
    )
    assert "--stride has no effect with --algorithm discrete" in cli("run", "ten-points", "--stride", 1)[2]


def test_the_learner_serves_the_built_in_rules(run_json):
    first, second = (
        run_json("digits", "--learner", "centroid", "--power", each, "--rounds", 1) for each in (1, 2)
    )
    assert first["rounds"][0]["epsilon"] != second["rounds"][0]["epsilon"] == pytest.approx(0.095, abs=0.01)


def test_it_is_saved_and_reported(cli, tmp_path):
    experiment = Experiment(
        DataSource("ten-points"), boosting=Boosting(3, "hinge", learner="centroid", stride=0.5)
    )
    EXPERIMENT_FILE.write(tmp_path / "mine.json", Saved(experiment))
    assert json.loads((tmp_path / "mine.json").read_bytes())["experiment"]["boosting"]["stride"] == 0.5
    assert EXPERIMENT_FILE.read(tmp_path / "mine.json").record.experiment == experiment
    assert cli("report", tmp_path / "mine.json", "--out", tmp_path / "out")[0] == 0
    text = " ".join(
        " ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "out/report.pdf").pages
    )
    for words in (
        "Hinge descent",
        "stride = 0.5",
        "hinge loss",
        "rows inside",
        "nearest centroid",
        "The pulls",
    ):
        assert words in text
    assert "AdaBoost" not in text and "α" not in text


def test_the_window_offers_narrates_and_draws_it(gui):
    panel = gui.window.boosting
    gui.open("ten-points")
    assert not panel.fields["boosting.stride"].isVisible()
    gui.choose(panel.rule, "Hinge descent")
    assert not panel.fields["boosting.learning_rate"].isVisible()
    gui.type_in(panel.fields["boosting.stride"], 0.5)
    assert gui.workspace.result.fit.rounds[0].scale == 0.5
    gui.workspace.go_to(1, 0)
    assert explanation(gui.workspace.moment) == ("Inside the margin:  ", Math("10.000"))
    gui.workspace.go_to(1)
    gui.settle()
    assert "rows inside = 10" in gui.window.cursor_bar.headline.text()
    cells = gui.show("rounds").view.table.cells
    assert "rows inside" in map(cells.title, range(cells.columns))
    for learner in ("Decision stump", "Nearest centroid"):
        gui.choose(panel.learner, learner)
        assert panel.fields["boosting.power"].isVisible() == (learner == "Nearest centroid")
        drawn = {
            name
            for name, kind in gui.window.stage.offer.items()
            if not kind.fits and not gui.show(name).placeholder
        }
        assert drawn >= {"canvas", "curves", "rounds", "weights", "margins", "sum", "confusion"}
        assert not gui.workspace.problem


def test_the_compiled_code_does_not_take_a_new_rules_place(monkeypatch, run_json):
    class HalfSteps(Discrete):
        def boost(self, sample, method):
            return super().boost(sample, replace(method, options={"learning_rate": 0.5}))

    monkeypatch.setitem(RULES, "half", HalfSteps())
    core.fast.warm_up(wait=True)
    found = run_json("four-points", "--algorithm", "half", "--rounds", 1)
    assert found["rounds"][0]["alpha"] == pytest.approx(np.log(3) / 4)


def test_a_rule_without_a_learner_or_a_loss_claims_neither(run_json, cli, gui):
    found = run_json("six-points", "--algorithm", "lines", "--rounds", 40, "--baseline", "least-squares")
    assert (found["learner"], found["loss"], found["start"]) == ("none", None, [6])
    assert found["curves"]["train"]["mean"][-1] == pytest.approx(
        found["baselines"]["least-squares"]["train_mse"]
    )
    assert "a line in feature 1" in cli("run", "six-points", "--algorithm", "lines", "--protocol", "loo")[1]
    assert cli("run", "wave", "--algorithm", "lines", "--learner", "tree")[2].endswith(
        "its own learner only.\n"
    )
    gui.open(Experiment(DataSource("wave"), boosting=Boosting(5, "lines")))
    assert not gui.window.boosting.learner.isVisible()
    for name in ("canvas", "curves", "rounds", "sum", "weights", "confusion"):
        assert not gui.show(name).placeholder
    assert gui.show("bound").name != "bound"


def test_options_of_one_name_each_keep_their_own_range(monkeypatch, run_json, cli):
    monkeypatch.setattr(
        HingeDescent, "options", (*HingeDescent.options, replace(CENTROID.options[0], most=9))
    )
    assert run_json("four-points", "--algorithm", "hinge", "--power", 5)["options"]["power"] == 5
    assert "from 1 to 4" in cli("run", "four-points", "--learner", "centroid", "--power", 5)[2]
