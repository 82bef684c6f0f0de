import os
import subprocess
import sys
from pathlib import Path

from boostgui.actions.lectern import Lectern
from boostgui.actions.lessons_player import start
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.view_state import ViewState
from core.lessons.lesson import Lesson, Step
from core.saving.document import Opened


def test_one_display_gives_a_window_for_rehearsal(gui):
    ten = Experiment(DataSource("ten-points"))
    first = Step("One", "", "Why?", "So.", ten, ViewState(1, exact=True), notes="Say <<epsilon>>")
    lesson = Lesson("L", steps=(first, Step("Two", "<<rows>> rows", experiment=ten)))
    player = start(gui.window, Opened(lesson, {}), [], Path("l.lesson.json"))
    gui.press("F6")
    screen = gui.window.findChild(Lectern).feed.screen
    gui.until(lambda: not screen.next_views.image.isNull())
    assert screen.isVisible() and not screen.isFullScreen() and not screen.now.image.isNull()
    assert screen.notes.shown == ("Say 3/10",) and screen.next_click.shown[-1] == "So."
    assert (screen.next_title.text(), screen.next_words.text.shown) == ("Next: Two", ("10 rows",))
    screen.started -= 61 * 60
    gui.until(lambda: screen.elapsed.text().startswith("61:"))
    player.go_to(1)
    assert screen.next_views.image.isNull() and "last screen" in screen.next_title.text()
    player.close()
    gui.settle()
    assert not screen.isVisible()


def test_two_displays_and_a_projector_that_is_unplugged(tmp_path):
    paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    done = subprocess.run(
        [sys.executable, "-m", "tests.gui.two_displays"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
