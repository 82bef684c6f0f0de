from boostgui.dialogs.exercises import ExercisesDialog


def test_setting_exercises(gui, tmp_path):
    gui.action("Set exercises…").trigger()
    dialog = gui.window.findChild(ExercisesDialog)
    assert dialog.seed.value() != ExercisesDialog(gui.window).seed.value()  # or students could guess it
    dialog.seed.setValue(0)
    dialog.folder.setText(str(tmp_path))
    dialog.kind.setCurrentIndex(1)
    dialog.make.click()
    assert dialog.stop.isEnabled() and not dialog.make.isEnabled()
    gui.click(dialog.stop)
    assert dialog.make.isEnabled() and not list(tmp_path.iterdir())

    (tmp_path / "data-1.csv").write_text("mine")
    dialog.count.setValue(1)
    gui.click(dialog.make)
    assert (tmp_path / "data-1.csv").read_text() == "mine"
    gui.click(dialog.question.answers["Replace them"])
    assert "Show the folder" in dialog.question.answers
    assert (tmp_path / "data-1.csv").read_text().startswith("x,y\n1,")
    assert (tmp_path / "solution-1.pdf").exists()
