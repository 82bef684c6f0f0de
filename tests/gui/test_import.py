import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMenu

from boostgui.dialogs import import_session
from boostgui.dialogs.importing import ImportDialog
from core.process.progress import report
from core.rules import RULES
from core.rules.settings import Boosting

TABLE = "id,sky,x,kind\n" + "".join(
    f"{row},{'uv'[row % 2]},{row % 7}.5,{'abc'[row % 3]}\n" for row in range(30)
)
PLAIN = "x;z;class\n1,5;1;no\n2,5;0;no\n3,5;1;yes\n4,5;1;yes\n"


@pytest.fixture
def write(tmp_path):
    def call(text, name="table.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return call


def dialog_of(gui):
    gui.settle()
    return gui.window.findChild(ImportDialog)


def opened(gui, path):
    gui.window.open_path(path)
    return dialog_of(gui)


def test_open_shows_the_guesses_and_ends_in_cross_validation(gui, write, answer):
    before = gui.workspace.dataset
    answer(write(PLAIN + PLAIN.partition("\n")[2] * 4))
    gui.trigger("Open")
    dialog = dialog_of(gui)
    shown = [dialog.settings.choices[field].currentText() for field in ("separator", "decimal", "header")]
    assert shown == ["semicolon (guessed)", "comma (guessed)", "1 (guessed)"]
    assert (dialog.preview.table.cells.title(2), dialog.preview.table.cells.text(0, 0)) == (
        "class\n(label)",
        "1.5",
    )
    assert "+1: yes (10 rows)" in dialog.status.text()
    assert gui.workspace.dataset is before
    for control in (*dialog.findChildren(QComboBox), *dialog.findChildren(QAbstractButton)):
        if control.isVisible() and control.parent() not in (dialog.classes, dialog.preview.table):
            assert control.toolTip() and control.accessibleName()
    gui.click(dialog.open_button)
    gui.window.evaluation.change("evaluation.protocol", "cv")
    gui.settle()
    assert gui.workspace.dataset.name == "table.csv"
    assert gui.workspace.result.summary("test").sd is not None
    assert dialog_of(gui) is None


def test_the_label_roles_and_sides_are_chosen_and_can_be_revised(gui, write):
    dialog = opened(gui, write(TABLE))
    assert "Which column" in dialog.problem.text() and "--" not in dialog.problem.text()
    assert not dialog.open_button.isEnabled()
    gui.choose(dialog.preview.label, "kind  (3 values)")
    for index, role in ((0, "number"), (1, "ignore")):
        dialog.preview.table.selectColumn(index)
        gui.choose(dialog.preview.role, role)
    dialog.classes.item(0, 3).setCheckState(Qt.CheckState.Checked)
    dialog.classes.item(2, 2).setCheckState(Qt.CheckState.Checked)
    gui.click(dialog.open_button)
    assert (gui.workspace.dataset.features, gui.workspace.task.groups) == (("id", "x"), (("c",), ("a",)))
    gui.trigger("Import settings")
    assert "−1: c (10 rows)   +1: a" in dialog_of(gui).status.text()


def test_one_tick_swaps_two_classes(gui, write):
    dialog = opened(gui, write(PLAIN))
    dialog.classes.item(0, 3).setCheckState(Qt.CheckState.Checked)
    gui.click(dialog.open_button)
    assert gui.workspace.task.groups == (("yes",), ("no",))


def test_a_bad_file_says_why_inline_and_the_old_data_stays(gui, write):
    result = gui.workspace.result
    dialog = opened(gui, write(PLAIN + "5,5;1\n"))
    assert "line 6 has 2 cells" in dialog.problem.text()
    dialog.accept()
    assert dialog.isVisible()
    gui.click(dialog.cancel_button)
    assert gui.workspace.result is result


def test_a_guess_is_changed_and_taken_back(gui, write):
    dialog = opened(gui, write(PLAIN))
    gui.choose(dialog.settings.choices["decimal"], "point")
    assert "decimal mark" in dialog.problem.text()
    gui.choose(dialog.settings.choices["decimal"], "guess")
    assert dialog.open_button.isEnabled() and not dialog.problem.isVisible()


def test_labels_a_test_set_and_images(gui, write, answer):
    dialog = opened(gui, write("0.5 1.5 2.5 3.5\n4.5 5.5 6.5 7.5\n"))
    files = {"labels_file": "1\n-1\n", "test_file": "9.5 1 1 1\n8.5 1 1 1\n", "test_labels_file": "-1\n1\n"}
    for field, text in files.items():
        answer(write(text, field))
        gui.click(dialog.settings.files[field].choose)
    gui.choose(dialog.settings.image, "2 × 2")
    gui.choose(dialog.preview.which, "test set")
    assert dialog.preview.table.cells.text(0, 0) == "9.5"
    gui.click(dialog.open_button)
    assert (gui.workspace.dataset.image_shape, gui.workspace.task.test.y.tolist()) == ((2, 2), [-1, 1])


def test_reading_is_off_the_gui_thread_and_cancel_ends_it(gui, write, monkeypatch):
    threads, before = [], gui.workspace.dataset

    def endless(source, earlier):
        threads.append(threading.current_thread())
        while not threading.Event().wait(0.002):
            report("Reading slowly", 0.5)

    monkeypatch.setattr(import_session, "inspect", endless)
    gui.window.open_path(write(PLAIN))
    dialog = gui.window.findChild(ImportDialog)
    gui.until(lambda: dialog.status.text() == "Reading slowly…")
    gui.click(dialog.cancel_button)
    assert threads != [threading.main_thread()]
    assert gui.workspace.dataset is before


def test_paste(gui):
    QGuiApplication.clipboard().setText(PLAIN.replace(";", "\t"))
    gui.press("Ctrl+V")
    gui.click(dialog_of(gui).open_button)
    assert gui.workspace.experiment.data.pasted.startswith("x\tz")
    assert gui.workspace.dataset.rows.X[:, 0].tolist() == [1.5, 2.5, 3.5, 4.5]


@pytest.mark.parametrize("place", [QPoint(500, 250), QPoint(1000, 250), QPoint(700, 660)])
def test_a_file_dropped_on_any_view_opens(gui, write, place):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(write(PLAIN))])
    rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(place, *rest), QDropEvent(QPointF(place), *rest)):
        QApplication.sendEvent(gui.window.windowHandle(), event)
    assert dialog_of(gui).windowTitle() == "Import table.csv"


def test_a_recent_file_opens_again_or_says_that_it_is_gone(gui, write):
    path = write(PLAIN, "a&b.csv")
    gui.click(opened(gui, path).open_button)
    (menu,) = [each for each in gui.window.findChildren(QMenu) if "recent" in each.title()]
    menu.aboutToShow.emit()
    assert menu.actions()[0].iconText().startswith("a&b.csv")
    path.unlink()
    menu.actions()[0].trigger()
    assert "There is no file" in dialog_of(gui).problem.text()


def answers(dialog):
    return {each.text(): each for each in dialog.answers.buttons if each.isVisible()}


def type_in(gui, edit, text):
    edit.setText(text)
    edit.editingFinished.emit()
    gui.settle()


def test_a_doubtful_label_is_a_question_with_a_button_for_each_answer(gui, write):
    rows = "".join(f"{row % 3},{row % 5}.5,{100 + row}.5\n" for row in range(20))
    dialog = opened(gui, write(f"rooms,area,price\n{rows}"))
    assert "Which column is the label?" in dialog.problem.text()
    assert list(answers(dialog)) == ["rooms", "price, cut at 110", "price, as a number"]
    gui.click(answers(dialog)["price, cut at 110"])
    assert not dialog.problem.isVisible() and dialog.preview.cut.text() == "110"
    type_in(gui, dialog.preview.cut, "104.5")
    gui.click(dialog.open_button)
    assert gui.workspace.dataset.class_counts() == {"≤ 104.5": 5, "> 104.5": 15}


def test_a_split_is_taken_up_and_a_gap_becomes_a_value(gui, write):
    rows = "".join(f"{('NA', 'EU')[row % 2]},{int(row > 3)},{'ab'[row % 2]}\n" for row in range(12))
    dialog = opened(gui, write(f"region,is_train,class\n{rows}"))
    assert "--" not in dialog.notes.toPlainText()
    type_in(gui, dialog.settings.not_missing, "NA")
    gui.click(answers(dialog)["Test on is_train = 0"])
    assert "2 features, 4 test rows" in dialog.status.text()
    gui.choose(dialog.settings.test_value, "1")
    assert "8 test rows" in dialog.status.text()
    gui.choose(dialog.settings.test_column, "no column")
    gui.click(dialog.open_button)
    assert (gui.workspace.dataset.features, gui.workspace.dataset.test) == (
        ("region = EU", "region = NA"),
        None,
    )


def test_a_column_of_numbers_is_offered_as_a_target_and_boosted(gui, tmp_path):
    rows = (f"{i % 7},{i % 3},{100 + 10.5 * (i % 7) + i / 10}" for i in range(60))
    (tmp_path / "flats.csv").write_text("\n".join(["floor,rooms,price", *rows]))
    gui.choose(gui.window.boosting.rule, "Real AdaBoost")
    gui.window.open_path(tmp_path / "flats.csv")
    gui.settle()
    dialog = gui.window.findChild(ImportDialog)
    (button,) = (each for each in dialog.answers.buttons if each.text() == "price, as a number")
    gui.click(button)
    assert dialog.preview.kind.currentText() == "a number" and not dialog.classes.isVisible()
    gui.click(dialog.open_button)
    result = gui.workspace.result
    assert (result.method.rule.name, result.task.dataset.features) == ("gradient", ("floor", "rooms"))
    assert result.summary("train").mean[-1] < 4 and not gui.workspace.problem


def test_the_rule_and_its_loss_follow_the_kind_of_target(gui):
    panel = gui.window.boosting
    gui.choose(gui.window.data.source, "Wave")
    assert panel.rule.currentText() == RULES["gradient"].title and panel.rule.findText("SAMME") < 0
    gui.workspace.set_experiment(
        replace(gui.workspace.experiment, boosting=Boosting(5, "gradient", loss="huber", depth=1))
    )
    gui.settle()
    gui.choose(gui.window.data.source, "Moons")
    method = gui.workspace.result.method
    assert (method.rule.name, method.options["loss"], method.options["depth"]) == ("gradient", "log", 1)
    assert not gui.workspace.problem
