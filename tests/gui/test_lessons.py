from dataclasses import replace

import pytest

from boostgui.actions.lessons_player import Player
from boostgui.panels.lesson import MOST_OF_THE_HEIGHT
from core.base.typeset import Math
from core.data.source import PAINTED, DataSource
from core.experiment import Experiment
from core.experiment.view_state import ViewState
from core.lessons.lesson import LESSON_FILE, Lesson, Step
from core.lessons.library import LESSONS, heading
from core.rules.settings import Boosting
from tests.gui.hall import in_the_hall, layout_faults
from tests.lessons.screens import LECTURES, steps_of
from tests.lessons.writing import add_step


def start(gui, name):
    (action,) = [each for each in gui.window.actions() if each.text() == heading(name)[0]]
    action.trigger()
    gui.settle()
    return gui.window.findChild(Player)


def play(gui, path):
    gui.window.open_path(path)
    gui.settle()
    return gui.window.findChild(Player)


def words(label):
    return "".join(each.latex if isinstance(each, Math) else each for each in label.shown)


@pytest.mark.parametrize("name", LESSONS)
def test_the_clicker_walks_every_lesson_in_the_hall(gui, name, request):
    if name == "usps":
        request.getfixturevalue("shared")
    in_the_hall(gui)
    player = start(gui, name)
    panel, workspace = player.panel, gui.workspace
    walked_in_a_lecture = {replace(step, notes="") for each in LECTURES for step in steps_of(each)}
    for index, step in enumerate(player.lesson.steps):
        if step in walked_in_a_lecture:
            player.go_to(min(index + 1, len(player.lesson.steps) - 1))
            continue
        gui.settle()
        assert (player.index, workspace.result.experiment, workspace.view) == (
            index,
            step.experiment,
            step.view,
        )
        assert tuple(each.experiment for each in workspace.pinned) == step.pinned
        assert (
            workspace.problem is None
            and [pane.placeholder for pane in gui.window.stage.shown() if pane.placeholder] == []
        )
        assert (
            "…" not in words(panel.words.text)
            and not panel.note.isVisible()
            and not player.heading.restore.isVisible()
        )
        assert gui.window.size().toTuple() == (1024, 768)
        for _ in range(step.clicks):
            assert not panel.words.answer.isVisible()
            size = panel.size()
            gui.press("PgDown")
            assert panel.size() == size
        assert panel.words.answer.isVisible() == bool(step.answer)
        assert layout_faults(gui.window) == [], step.title
        gui.press("PgDown")
    assert player.index == index


def test_buttons_go_on_and_back_and_closing_frees_the_clicker(gui):
    player = start(gui, "four-points")
    panel = player.panel
    assert "weighs 1/4" in words(panel.words.text) and not player.heading.back.isEnabled()
    gui.click(player.heading.reveal)
    assert (
        panel.words.answer.isVisible()
        and r"\frac{1}{4}" in words(panel.words.answer)
        and not player.heading.reveal.isEnabled()
    )
    gui.click(player.heading.on)
    assert player.index == 1 and not panel.words.answer.isVisible()
    gui.press("PgUp")
    assert player.index == 0 and panel.words.answer.isVisible()
    gui.press("PgUp")
    assert player.index == 0 and not panel.words.answer.isVisible()
    gui.click(player.heading.end)
    gui.press("PgDown")
    assert gui.window.findChild(Player) is None and gui.workspace.view.step == 1


def test_exploring_keeps_the_text_and_offers_the_way_back(gui):
    player = start(gui, "ten-points")
    text = player.panel.words.text.shown
    gui.workspace.choose_data(DataSource("ring"))
    gui.settle()
    assert player.panel.words.text.shown == text
    gui.click(player.heading.restore)
    assert (gui.workspace.result.experiment, gui.workspace.view) == (player.step.experiment, player.step.view)


def test_a_lesson_costs_neither_painting_nor_pins(gui):
    painted = Experiment(DataSource(PAINTED, points=((0, 0, 1), (1, 1, -1))))
    gui.open(painted)
    gui.trigger("Pin this run")
    start(gui, "four-points")
    player = start(gui, "ten-points")
    assert len(gui.window.clickers) == 1 and not gui.workspace.pinned
    gui.click(player.heading.end)
    assert [each.experiment for each in gui.workspace.pinned] == [painted]
    for _ in range(2):
        gui.workspace.undo()
    assert gui.workspace.experiment == painted


def test_presenting_neither_hides_nor_gives_away_a_steps_later_rounds(gui, tmp_path):
    steps = Step(), Step(view=ViewState(hide_future=True))
    LESSON_FILE.write(path := tmp_path / "a.lesson.json", Lesson("A lesson", steps=steps))
    player = play(gui, path)
    gui.press("F5")
    assert not gui.workspace.view.hide_future
    player.go_to(1)
    gui.press("Esc")
    assert gui.workspace.view.hide_future


def test_a_stopped_run_gives_no_numbers(gui, tmp_path):
    path = tmp_path / "long.lesson.json"
    add_step(path, Step(text="<<train>>", experiment=Experiment(boosting=Boosting(100_000, "gentle"))))
    gui.window.open_path(path)
    gui.until(lambda: gui.window.findChild(Player) and gui.workspace.result.method.rounds == 100_000)
    gui.trigger("Stop")
    player = gui.window.findChild(Player)
    assert words(player.panel.words.text) == "…" and player.heading.restore.isVisible()


def test_a_long_text_scrolls_and_stays_text(gui, tmp_path):
    path = tmp_path / "long.lesson.json"
    add_step(path, Step("<b>" * 60, r"<img src=x> $\nosuch$ <<svm.dual>> " * 80, "Why?", "So."))
    in_the_hall(gui)
    panel = play(gui, path).panel
    assert panel.height() <= MOST_OF_THE_HEIGHT * 768 and gui.window.width() == 1024
    assert Math(r"\nosuch") in panel.words.text.as_typed and "no value for <<svm.dual>>" in panel.note.text()
    gui.press("PgDown")
    assert not panel.words.answer.visibleRegion().isEmpty()


def test_a_mistyped_view_is_named(gui, tmp_path):
    add_step(tmp_path / "a.lesson.json", Step(view=ViewState(enlarged="Curves")))
    assert "no view 'Curves'" in play(gui, tmp_path / "a.lesson.json").panel.note.text()


def test_missing_data_is_said_at_the_start_and_can_be_found(gui, tmp_path):
    data, path = tmp_path / "mine.csv", tmp_path / "own.lesson.json"
    data.write_text("x,class\n1,a\n2,b\n3,a\n")
    for step in (Step(), Step(), Step(text="<<rows>> rows", experiment=Experiment(DataSource(str(data))))):
        add_step(path, step)
    moved = data.rename(tmp_path / "renamed.csv")
    player = play(gui, path)
    panel = player.panel
    assert panel.note.text().startswith("For step 3: mine.csv is missing") and panel.find_file.isVisible()
    gui.press("PgDown")
    assert not panel.note.isVisible()
    gui.press("PgDown")
    assert "do not show this step" in panel.note.text() and words(panel.words.text) == "… rows"
    player.relocate(str(data.resolve()), str(moved))
    gui.settle()
    assert (
        not panel.note.isVisible() and words(panel.words.text) == "3 rows" and gui.workspace.problem is None
    )


def test_a_damaged_file_leaves_the_lesson_that_is_open(gui, tmp_path):
    player = start(gui, "four-points")
    (tmp_path / "bad.lesson.json").write_text("{")
    assert play(gui, tmp_path / "bad.lesson.json") is player and "damaged" in gui.workspace.problem.text
