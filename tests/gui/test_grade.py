import pytest
from PySide6.QtWidgets import QFileDialog

from boostgui.dialogs.grade import GradeDialog
from tests.engine.test_child import assert_ends
from tests.grading.test_class import folder, in_train, lingering

__all__ = ["folder"]


@pytest.mark.parametrize("ending", ["Stop", "closing the window"])
def test_it_asks_first_and_can_be_ended_at_any_time(gui, folder, tmp_path, monkeypatch, ending):
    def choose(path, button):
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
        gui.click(button)

    note = tmp_path / "pids"
    (folder / "ann.py").write_text(in_train("raise ValueError('<b>odd</b>')"))
    (folder / "bob.py").write_text(lingering(note))
    gui.trigger("Grade a class")
    dialog = gui.window.findChild(GradeDialog)
    choose(folder, dialog.open_button)
    assert "2 submissions in class? This is no sandbox" in dialog.question.text.text()
    assert not (dialog.grades or note.exists())
    dialog.limit.setValue(90)
    dialog.question.answers["Run the code"].click()
    gui.until(lambda: dialog.grades and note.exists() and note.read_text())
    if ending == "Stop":
        gui.click(dialog.stop)
        dialog.table.selectRow(0)
        assert "ValueError: <b>odd</b>" in dialog.findings.toPlainText()
        choose(tmp_path / "out", dialog.save)
        assert "bob.py,,unchecked,0,Grading was stopped" in (
            tmp_path / "out" / "class-feedback" / "grades.csv"
        ).read_text("utf-8")
        gui.click(dialog.start)
        assert "1 submission in" in dialog.question.text.text()
    else:
        gui.window.close()
    for pid in note.read_text().split():
        assert_ends(int(pid))
