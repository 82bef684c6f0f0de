from dataclasses import replace

import numpy as np
import pytest

from core.data.source import NUMBER_LABEL, DataSource
from core.experiment import Experiment
from core.model.target import NUMBER
from core.rules.settings import Boosting
from core.saving.saved import EXPERIMENT_FILE, Saved
from tests.gui.checks import marks

SIX = Experiment(DataSource("six-points"), boosting=Boosting(3, "gradient", depth=1, learning_rate=1))


def test_the_residuals_are_seen_to_drop(gui):
    gui.open(SIX, round=1)
    dots, seen = gui.window.stage.left.view.picture.plots[1].drawn["class 0"], []
    gui.window.cursor_bar.by_steps(1)
    gui.until(lambda: seen.append(dots.data["y"][-1]) or seen[-1] == 4)
    assert max(seen) == 8 and seen == sorted(seen, reverse=True)


def test_painting_a_number_and_then_classes(gui, tmp_path):
    gui.trigger("Paint on a blank canvas")
    canvas = gui.window.stage.left.view
    bar = canvas.hands.paint
    minus, number, _ = bar.signs.buttons()
    gui.click(number)
    for point in ((-0.5, -0.5), (0.5, 0.8), (0.8, 0.8)):
        gui.stroke(canvas.plot, point)
    problem = gui.workspace.task.problem
    assert problem.target == NUMBER and not minus.isEnabled()
    assert np.column_stack([problem.X, problem.y]) == pytest.approx(
        np.array([(-0.5, -0.5), (0.5, 0.8), (0.8, 0.8)]), abs=0.04
    )
    assert marks(canvas)["model"].y[[0, -1]] == pytest.approx([-0.5, 0.8], abs=0.04)
    EXPERIMENT_FILE.write(tmp_path / "a.json", Saved(gui.workspace.experiment))
    assert EXPERIMENT_FILE.read(tmp_path / "a.json").record.experiment == gui.workspace.experiment
    bar._blank()
    gui.settle()
    gui.click(minus)
    gui.stroke(canvas.plot, (0, 0))
    assert gui.workspace.experiment.data.points[0][2] == -1 and not number.isEnabled()


def test_painting_on_the_wave_keeps_its_points(gui):
    gui.open(replace(SIX, data=DataSource("wave")))
    y = gui.workspace.task.problem.y
    gui.press("B")
    gui.stroke(gui.window.stage.left.view.plot, (0.5, 2))
    assert gui.workspace.task.problem.y[:-1].tolist() == y.tolist()
    assert gui.workspace.experiment.data.points[-1] == pytest.approx((0.5, 2, NUMBER_LABEL), abs=0.05)
