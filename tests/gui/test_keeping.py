import shlex

import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import core
from boostgui.dialogs.importing import ImportDialog
from boostgui.dialogs.predictions import PredictionsDialog
from core.data.read_settings import ReadSettings
from core.data.source import PAINTED, DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.rules.settings import Boosting
from tests.saving.damage import POINTS


@pytest.fixture
def files(tmp_path):
    data = core.load_data("moons", size=40)
    data.X.assign(side=data.y).to_csv(tmp_path / "train.csv", index=False)
    data.X.iloc[:7, ::-1].to_csv(tmp_path / "test.csv", index=False)
    return tmp_path / "train.csv", tmp_path / "test.csv"


def experiment(train, **more):
    source = DataSource(str(train), read=ReadSettings(label="side"), **more)
    return Experiment(source, boosting=Boosting(6), evaluation=Evaluation("cv", 2))


def drop(gui, widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(QPoint(30, 30), *how), QDropEvent(QPointF(30, 30), *how)):
        QApplication.sendEvent(widget, event)
    gui.settle()


def test_a_model_is_saved_opened_and_used_on_a_dropped_file(gui, files, answer, cli, tmp_path):
    train, test = files
    gui.open(experiment(train), round=4)
    model = answer(tmp_path / "model.json")
    gui.trigger("Save the model…")
    assert core.load_model(model).settings_["rounds"] == 4
    gui.open("ring")
    drop(gui, gui.window, model)
    dialog = gui.window.findChild(PredictionsDialog)
    assert "4 rounds" in dialog.heading.text() and not dialog.save_button.isEnabled()
    (tmp_path / "other.csv").write_text("a,b\n1,2\n")
    drop(gui, dialog, tmp_path / "other.csv")
    assert dialog.problem.isVisible() and "lacks columns" in dialog.problem.text()
    drop(gui, dialog, test)
    dialog.explain.setChecked(True)
    gui.settle()
    assert dialog.table.cells.rows == 7 and not dialog.problem.isVisible()
    out = answer(tmp_path / "out.csv")
    gui.click(dialog.save_button)
    assert out.read_text("utf-8-sig") == cli("predict", model, test, "--explain")[1]
    assert "score" in pd.read_csv(out)


def test_a_file_without_labels_leads_to_predictions(gui, files):
    train, test = files
    gui.open(experiment(train, test_file=str(test)))
    dialog = gui.window.findChild(PredictionsDialog)
    assert dialog.table.cells.rows == 7 and not gui.workspace.problem
    dialog.reject()
    gui.open(experiment(train))
    assert not gui.window.findChild(PredictionsDialog)
    drop(gui, gui.window, test)
    assert gui.window.findChild(PredictionsDialog).table.cells.rows == 7
    assert not gui.window.findChild(ImportDialog)
    drop(gui, gui.window, train)
    assert gui.window.findChild(ImportDialog)


def test_copied_text_gives_the_screens_numbers(gui, files, run_json, answer, tmp_path, capsys):
    def copied_command():
        gui.trigger("Copy as command")
        return shlex.split(QApplication.clipboard().text().replace("\\", "/"))[2:]

    gui.open(experiment(files[0]))
    shown, names = gui.workspace.result.summary("test").mean.tolist(), {}
    gui.trigger("Copy as Python")
    exec(QApplication.clipboard().text(), names)
    assert f"test error after round 6: {shown[-1]}" in capsys.readouterr().out
    assert names["result"]["curves"]["test"]["mean"] == shown
    assert run_json(*copied_command())["curves"]["test"]["mean"] == shown
    gui.open(Experiment(DataSource(PAINTED, points=POINTS), boosting=Boosting(3)))
    copied_command()
    assert "Save the experiment" in gui.workspace.problem.text
    answer(tmp_path / "painted.json")
    gui.trigger("Save as…")
    shown = gui.workspace.result.summary("train").mean.tolist()
    assert run_json(*copied_command())["curves"]["train"]["mean"] == shown
