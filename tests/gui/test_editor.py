from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QModelIndex, QStandardPaths
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from boostgui.actions.lessons_editor import Editor
from boostgui.actions.lessons_player import Player
from boostgui.dialogs.lecture_numbers import NumberPicker
from boostgui.widgets.screen_text import ScreenText
from core.base.errors import InputError
from core.base.typeset import Math
from core.data.source import DataSource
from core.experiment import Experiment
from core.lessons.lecture import open_lesson
from core.lessons.lesson import LESSON_FILE, Lesson, Step
from core.lessons.library import LESSONS, heading
from core.rules.settings import Boosting

ADD = "Add this screen to my lecture"


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path))


def editing(gui, entry=ADD):
    gui.trigger(entry)
    gui.until(gui.window.isActiveWindow)
    return gui.window.findChild(Editor)


def keys(gui, *pressed):
    for each in pressed:
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(each))
        gui.settle()


def write(gui, editor, **texts):
    for name, text in texts.items():
        field = editor.dock.form.fields[name]
        field.setFocus()
        field.selectAll()
        field.insertPlainText(text)
    gui.settle()


def do(gui, editor, command):
    editor.dock.actions_by_text[command].trigger()
    gui.settle()


def on_disk(editor):
    return open_lesson(editor.keeper.file.path).record


def titles(editor):
    listed = [editor.dock.screens.item(row).text().split()[1] for row in range(editor.dock.screens.count())]
    assert listed == [step.title for step in on_disk(editor).steps]
    return "".join(listed)


def opened(gui, path, *steps):
    LESSON_FILE.write(path, Lesson("Mine", steps=steps))
    gui.window.open_path(path)
    gui.settle()
    return editing(gui, "Edit the lecture")


def test_a_lecture_is_built_screen_by_screen_and_played(gui, tmp_path):
    gui.open("ten-points", round=2, step=1, exact=True)
    first = gui.workspace.experiment, gui.workspace.view
    editor = editing(gui)
    QTest.keyClicks(QApplication.focusWidget(), "Bad news")  # B, D, N and Space are the window's keys too
    write(gui, editor, text="Error <<epsilon>>", points="$$a\n= <<round>>$$\n\nTwo", notes="<<rows>>")
    words = editor.player.panel.words
    assert words.text.shown == ("Error 3/14",) and words.points[0].shown == (Math("a\n= {2}", True),)
    assert words.points[1].isVisible() and (gui.workspace.experiment, gui.workspace.view) == first
    gui.trigger("Pin this run")
    gui.open(replace(first[0], boosting=Boosting(learning_rate=0.5)), enlarged="curves")
    gui.trigger(ADD)
    assert [each.name for each in tmp_path.iterdir()] == ["My lecture.lesson.json"]
    assert on_disk(editor).steps[0].title == "Bad news"

    gui.trigger("Play my lecture")
    assert not gui.window.findChild(Editor) and (gui.workspace.experiment, gui.workspace.view) == first
    gui.press("PgDown", "PgDown", "PgDown")
    assert gui.workspace.view.enlarged == "curves" and gui.workspace.pinned[0].experiment == first[0]
    gui.open("ring")
    assert [step.experiment.data.name for step in on_disk(editing(gui)).steps][1:] == ["ten-points", "ring"]


def test_screens_are_moved_copied_and_deleted_and_all_is_undone(gui, tmp_path):
    steps = [Step(title, experiment=Experiment(DataSource("ten-points"), seed=ord(title))) for title in "abc"]
    editor = opened(gui, tmp_path / "a.lesson.json", *steps)
    keys(gui, "Down")
    assert gui.workspace.result.experiment == steps[1].experiment
    orders = []
    for key in ("Ctrl+Down", "Ctrl+Down", "Ctrl+D", "Up", "Up", "Del"):
        keys(gui, key)
        orders.append(titles(editor))
    assert orders == ["acb", "acb", "acbb", "acbb", "acbb", "abb"]
    editor.dock.screens.model().moveRow(QModelIndex(), 1, QModelIndex(), 0)  # as a drop does
    write(gui, editor, title="x")
    assert titles(editor) == "xab"
    for order in ("bab", "abb", "acbb", "acb", "abc", "abc"):
        keys(gui, "Ctrl+Z")
        assert titles(editor) == order
    keys(gui, "Ctrl+Shift+Z")
    assert titles(editor) == "acb" and editor.player.index == 2
    gui.press("PgUp")
    assert editor.dock.screens.currentRow() == 1 and editor.dock.form.fields["title"].typed == "c"


def test_typing_leaves_the_view_until_the_screen_is_updated_from_it(gui):
    gui.open("ten-points", round=1, exact=True)
    editor = editing(gui)
    assert not editor.dock.actions_by_text["Update from view"].isEnabled()
    gui.workspace.go_to(3)
    write(gui, editor, text="<<epsilon>>")
    assert gui.workspace.view.round == 3 and editor.player.panel.words.text.shown == ("3/10",)
    assert editor.dock.unkept.isVisible()
    keys(gui, "Ctrl+U")
    assert on_disk(editor).steps[0].view.round == 3 and editor.player.panel.words.text.shown == ("3/22",)
    assert not editor.dock.unkept.isVisible()


def test_a_screen_of_words_alone_takes_the_keys_and_gives_way_to_new_settings(gui, tmp_path):
    words = Step(title="A", points=("One", "Two"), views=False)
    editor = opened(gui, tmp_path / "mine.lesson.json", words, Step(title="B"))
    player, stage = editor.player, gui.window.stage
    gui.workspace.set_experiment(replace(words.experiment, boosting=Boosting(rounds=7)))
    gui.settle()
    assert stage.isVisible() and stage.height() > 3 * player.panel.height()
    player.go_to(0)
    gui.press("F5", "Right", "Space", "Left")
    assert not stage.isVisible() and (player.index, player.clicks) == (0, 1)
    gui.press("Right", "Right", "Esc")
    assert player.index == 1 and not player.heading.reveal.isVisible()


@pytest.mark.parametrize("form", ["an animated GIF", "PDF pages"])
def test_a_screen_of_words_alone_has_no_rounds_to_save(gui, tmp_path, answer, form):
    opened(gui, tmp_path / "mine.lesson.json", Step(title="A", views=False))
    gui.workspace.told.connect((told := []).append)
    answer(tmp_path / "rounds")
    gui.trigger(f"Save the rounds as {form}…")
    assert told == ["This screen has no views to save."] and not list(tmp_path.glob("rounds*"))


def test_files_are_proposed_under_the_lectures_title(gui, monkeypatch):
    proposed, editor = [], editing(gui)
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *told: (proposed.append(Path(told[2]).name), "")
    )
    editor.dock.title.textEdited.emit("Week 3: margins")
    do(gui, editor, "Save as…")
    gui.trigger("Save as PDF slides…")
    assert proposed == ["Week 3 margins.lesson.json", "Week 3 margins.pdf"]


def test_slips_are_named_and_half_typed_words_outlive_the_editor(gui):
    editor = editing(gui)
    write(gui, editor, text="Fine", notes=r"$\alhpa$")
    write(gui, editor, text="Fine <<epsilom>>", answer="No question yet")
    for _ in range(2):
        form = editor.dock.form
        slips = {name: each.text() for name, each in form.slips.items() if each.isVisible()}
        assert list(slips) == ["text", "answer", "notes"]
        assert "Try epsilon" in slips["text"] and r"no command \alhpa" in slips["notes"]
        assert form.fields["text"].typed == "Fine <<epsilom>>" and on_disk(editor).steps[0].text == "Fine"
        gui.click(editor.player.heading.end)
        assert not gui.window.findChild(Editor)
        editor = editing(gui, "Edit the lecture")
    write(gui, editor, question="Why?")
    assert on_disk(editor).steps[0].answer == "No question yet"


def test_a_number_is_found_by_its_meaning(gui):
    gui.open("ten-points", round=1, exact=True)
    editor = editing(gui)
    write(gui, editor, question="Is it ")
    keys(gui, "Ctrl+J")
    picker = gui.window.findChild(NumberPicker)
    picker.round.setValue(2)
    picker.search.setText("weighted error")
    gui.settle()
    assert picker.numbers.currentItem().text(1) == "3/14"
    gui.click(picker.insert)
    assert on_disk(editor).steps[0].question == "Is it <<epsilon round=2>>"


def test_a_built_in_lesson_is_copied_and_takes_a_picture(gui, tmp_path, answer):
    before = LESSONS["four-points"].read_bytes()
    gui.trigger(heading("four-points")[0])
    editor = editing(gui, "Edit the lecture")
    answer(tmp_path / "a.png").write_text("no picture")
    do(gui, editor, "A picture…")
    assert "a.png is damaged" in editor.dock.notice.text.text()
    Image.new("RGB", (30, 20), "red").save(tmp_path / "a.png")
    do(gui, editor, "A picture…")
    assert editor.player.panel.words.picture.image.width() == 30 and not gui.window.stage.isVisible()
    first, added, *rest = on_disk(editor).steps
    assert (first, *rest) == open_lesson(LESSONS["four-points"]).record.steps and added.picture
    assert editor.keeper.file.path.parent == tmp_path and LESSONS["four-points"].read_bytes() == before


def test_another_programs_change_is_taken_or_else_left_alone(gui, tmp_path):
    path = tmp_path / "a.lesson.json"
    editor = opened(gui, path, Step("a"))
    LESSON_FILE.write(path, Lesson("Theirs", steps=(Step("b"),)))
    QApplication.sendEvent(gui.window, QEvent(QEvent.Type.WindowActivate))
    gui.settle()
    assert titles(editor) == "b"
    path.write_text("their notes")
    write(gui, editor, title="c")
    assert path.read_text() == "their notes" and titles(editor) == "c"
    assert "a (copy).lesson.json" in editor.dock.notice.text.text()


def test_the_editor_stays_while_nothing_can_be_written(gui, tmp_path, monkeypatch):
    def refuse(*_):
        raise InputError("The disk is full.")

    editor = opened(gui, tmp_path / "a.lesson.json", Step("a"))
    with monkeypatch.context() as patch:
        patch.setattr("core.lessons.lecture_file.write_bytes", refuse)
        write(gui, editor, title="b")
        editor.dock.close()
        gui.click(editor.player.heading.end)
        assert editor.dock.isVisible() and "Not saved. The disk is full." in editor.dock.notice.text.text()
    editor.dock.form.fields["title"].insertPlainText("c")
    gui.window.close()
    assert titles(editor) == "bc" and [each.name for each in tmp_path.iterdir()] == ["a.lesson.json"]


def test_presenting_hides_the_editor_and_the_points(gui):
    editor = editing(gui)
    write(gui, editor, points="One")
    gui.press("F5")
    assert not editor.dock.isVisible() and gui.window.findChild(Player).clicks == 0
    gui.press("Esc")
    assert editor.dock.isVisible()


def test_the_layouts_come_to_rest(gui, monkeypatch):
    write(gui, editing(gui), text="$$x$$", question="Why?")
    fits = []
    monkeypatch.setattr(
        ScreenText, "fit_to", lambda *given, real=ScreenText.fit_to: fits.append(real(*given))
    )
    for _ in range(60):
        QApplication.processEvents()
    assert len(fits) < 10
