import os
import random
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from boostgui.actions.recovery import Recovery
from boostgui.actions.saving import saver_of
from boostgui.views import VIEWS
from boostgui.views.kind import RIVALRY
from core.data import inspection
from core.data.source import PAINTED, DataSource
from core.experiment import Experiment, PlacedStump
from core.model.stump import Stump
from core.reports.settings import Report
from core.rules.settings import Boosting
from core.saving.saved import EXPERIMENT_FILE, Saved
from tests.reports.test_command_line import LEARNER
from tests.saving.damage import POINTS, VALUES, damaged, places


@pytest.fixture
def on_file(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,a\n2,b\n3,a\n")
    EXPERIMENT_FILE.write(tmp_path / "a.json", Saved(Experiment(DataSource(str(tmp_path / "t.csv")))))
    return tmp_path / "a.json"


def opened(gui, path):
    gui.window.open_path(path)
    gui.settle()
    return saver_of(gui.window).questions


def paint(gui, points=POINTS):
    gui.workspace.tool = "paint"
    gui.workspace.set_experiment(Experiment(DataSource(PAINTED, points=points), boosting=Boosting(3)))
    gui.settle()


def test_the_same_picture_in_the_hall(gui, answer, tmp_path):
    workspace = gui.workspace
    first = Experiment(DataSource("ten-points"), boosting=Boosting(6))
    gui.open(first)
    gui.trigger("Pin this run")
    gui.open(
        replace(first, placed=(PlacedStump(1, Stump(1, 4.0, 1, 1)),)), round=2, step=1, notation="hastie"
    )
    workspace.set_write_up(Report("Lecture 4"))
    at_home, picture = saver_of(gui.window).snapshot(), gui.window.stage.upper.grab().toImage()
    answer(tmp_path / "lecture")
    gui.press("Ctrl+S")
    assert gui.window.windowTitle().startswith("lecture.json") and not gui.window.isWindowModified()

    gui.trigger("Unpin all")
    gui.open("moons")
    workspace.set_write_up(Report())
    assert gui.window.isWindowModified()
    answer(tmp_path / "lecture.json")
    gui.trigger("Open experiment…")
    assert saver_of(gui.window).snapshot() == at_home and workspace.pinned[0].complete
    assert gui.window.stage.upper.grab().toImage() == picture

    workspace.set_experiment(first)
    answer(tmp_path / "not asked")
    gui.press("Ctrl+S")
    assert EXPERIMENT_FILE.read(tmp_path / "lecture.json").record.experiment == first


def test_an_added_suffix_replaces_nothing_unasked(gui, answer, on_file):
    before = on_file.read_bytes()
    answer(on_file.with_suffix(""))
    gui.trigger("Save as…")
    assert on_file.read_bytes() == before
    gui.click(saver_of(gui.window).questions.answers["Replace it"])
    assert on_file.read_bytes() != before


def test_the_last_of_several_saves_is_on_disk_whichever_ends_last(gui, tmp_path, monkeypatch):
    saver, path, works = saver_of(gui.window), tmp_path / "a.json", []
    monkeypatch.setattr(gui.workspace.jobs, "start", lambda lane, job: works.append(job.work))
    for title in ("first", "second"):
        gui.workspace.set_write_up(Report(title=title))
        saver.write(path)
    for work in reversed(works):
        work()
    assert EXPERIMENT_FILE.read(path).record.report.title == "second"


def test_a_failed_save_is_reported(gui, answer, on_file):
    answer(on_file / "inside a file.json")
    gui.press("Ctrl+S")
    assert "Cannot write" in gui.workspace.problem.text and saver_of(gui.window).path is None


def test_a_moved_file_can_be_found(gui, answer, on_file, tmp_path):
    answer((tmp_path / "t.csv").rename(tmp_path / "u.csv"))
    before, banner = gui.workspace.experiment, opened(gui, on_file)
    assert "t.csv is missing" in banner.text.text() and gui.workspace.experiment == before
    gui.click(banner.answers["Find it…"])
    assert gui.workspace.dataset.name == "u.csv" and not banner.isVisible()


def test_a_moved_weak_learner_must_still_be_a_python_file(gui, answer, tmp_path):
    code = tmp_path / "mine.py"
    code.write_text(LEARNER)
    saved = Saved(Experiment(DataSource("ten-points"), boosting=Boosting(2, learner=str(code))))
    EXPERIMENT_FILE.write(tmp_path / "a.json", saved)
    answer(code.rename(tmp_path / "mine.txt"))
    before, banner = gui.workspace.experiment, opened(gui, tmp_path / "a.json")
    gui.click(banner.answers["Find it…"])
    assert banner.text.text() == "mine.txt cannot be a weak learner: choose a Python file (.py)."
    assert gui.workspace.experiment == before


def test_a_changed_file_is_read_anew_once_agreed(gui, on_file, tmp_path):
    opened(gui, on_file)
    (tmp_path / "t.csv").write_text("x,y\n1,a\n2,b\n3,a\n4,b\n")
    banner = opened(gui, on_file)
    assert "has changed" in banner.text.text() and len(gui.workspace.task.problem.y) == 3
    gui.click(banner.answers["Open anyway"])
    assert len(gui.workspace.result.task.problem.y) == 4


def test_code_runs_only_once_agreed(gui, tmp_path):
    code, ran = tmp_path / "mine.py", tmp_path / "ran"
    code.write_text(f"{LEARNER}\nopen({str(ran)!r}, 'w').close()")
    pinned = Experiment(DataSource("ten-points"), boosting=Boosting(2, learner=str(code)))
    EXPERIMENT_FILE.write(tmp_path / "a.json", Saved(Experiment(DataSource("four-points")), pinned=(pinned,)))
    gui.click(opened(gui, tmp_path / "a.json").answers["Cancel"])
    banner = opened(gui, tmp_path / "a.json")
    assert "mine.py" in banner.text.text() and not ran.exists()
    gui.click(banner.answers["Run the code"])
    assert ran.exists() and gui.workspace.pinned[0].complete


def test_a_damaged_file_gives_a_picture_or_a_message(gui, tmp_path):
    draw, path = random.Random(0), tmp_path / "a.json"
    viewed = [place for place in places() if place[0] == "view"]
    waiting = [name for name, kind in VIEWS.items() if kind.group != RIVALRY]
    while waiting:
        path.write_bytes(damaged(draw.choice(viewed), draw.choice(VALUES)))
        banner = opened(gui, path)
        if banner.isVisible():
            assert banner.text.text().startswith("a.json is damaged.")
        else:
            gui.show(waiting.pop())
        assert gui.workspace.problem is None


def test_painting_survives_a_crash(gui):
    own = gui.window.findChild(Recovery)
    script = f"""
import os
from PySide6.QtCore import QSettings
from boostgui.app import application, make_window
from tests.gui.driver import Driver
from tests.gui.test_saving import Recovery, paint

app = application()
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, {str(own.folder.parent.parent)!r})
gui = Driver(make_window())
paint(gui)
gui.until(lambda: list(gui.window.findChild(Recovery).folder.glob("unsaved-*.json")))
os._exit(9)
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", script], env=environment, timeout=120).returncode == 9
    (left,) = own.folder.glob("*.json")
    own.offer()
    gui.click(own.question.answers["Restore it"])
    assert gui.workspace.experiment.data.points == POINTS
    (kept,) = own.folder.glob("*.json")
    assert kept != left

    own.offer()  # the copy of a window that is still open is nobody else's
    assert not own.question.isVisible()


def test_saving_ends_the_need_for_a_copy(gui, answer, tmp_path):
    folder = gui.window.findChild(Recovery).folder
    paint(gui)
    gui.until(lambda: list(folder.glob("unsaved-*.json")))
    answer(tmp_path / "a.json")
    gui.press("Ctrl+S")
    assert not list(folder.glob("*.json"))


def test_opening_another_file_loses_no_painting_or_comment(gui, on_file):
    paint(gui)
    gui.workspace.set_write_up(Report(introduction="An hour's work"))
    opened(gui, on_file)
    assert gui.workspace.write_up == Report()
    gui.trigger("Restore unsaved work")
    assert gui.workspace.experiment.data.points == POINTS
    assert gui.workspace.write_up.introduction == "An hour's work"


def test_closing_the_window_does_not_cancel_a_save(gui, tmp_path, monkeypatch):

    def once_cancelled(source, inspect=inspection.inspect):
        assert closing.wait(60)
        return inspect(source)

    closing, table = threading.Event(), tmp_path / "t.csv"
    table.write_text("x,class\n1,a\n2,b\n3,a\n")
    gui.open(Experiment(DataSource(str(table))))
    monkeypatch.setattr(inspection, "inspect", once_cancelled)
    saver_of(gui.window).write(tmp_path / "t.json")
    gui.workspace.jobs.cancel(("save", tmp_path / "t.json"))
    closing.set()
    gui.settle()
    assert (tmp_path / "t.json").exists()
