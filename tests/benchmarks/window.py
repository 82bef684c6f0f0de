"""The window."""

import os
import shutil
import subprocess
import sys
import tempfile
import time

from tests.benchmarks.tools import SHARED, duration, print_table, threads, verdict

_AGAIN = "from tests.benchmarks import tools, window; window.run(); raise SystemExit(bool(tools.missed))"
_BARE = """
import PySide6.QtWidgets, pyqtgraph as pg
class Bare(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        print("drawn", flush=True)
        pg.QtCore.QTimer.singleShot(0, app.quit)
app, plot = pg.mkQApp(), Bare()
plot.plot([1, 3, 2])
plot.resize(1366, 738)
plot.show()
app.exec()
"""
# The real entry point, watched until the canvas has been painted with the finished vote.
_OURS = """
from boostgui.cli.main import main
import boostgui.app
from boostgui.widgets.plot import Plot
paint = Plot.paintEvent
def watched(plot, event):
    paint(plot, event)
    canvas, result = plot.window().stage.left.view, plot.window().workspace.result
    if plot in canvas.picture.plots and "shading" in plot.drawn and result.complete:
        print("drawn", flush=True)
        Plot.paintEvent = paint
        boostgui.app.QTimer.singleShot(0, plot.window().close)
Plot.paintEvent = watched
main([])
"""


def seconds_to_picture(script):
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        assert child.stdout.readline()
        seconds = time.perf_counter() - began
        child.stdout.read()
    return seconds


def run():
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        if not shutil.which("xvfb-run"):
            raise SystemExit("This part needs a display, or xvfb-run.")
        command = [sys.executable, "-c", _AGAIN]
        raise SystemExit(
            subprocess.run(["xvfb-run", "-a", "-s", "-screen 0 1366x768x24", *command]).returncode
        )
    os.environ.setdefault("BOOSTGUI_DATA", str(SHARED / "usps"))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # else ours alone is compiled anew at every start
    with tempfile.TemporaryDirectory() as folder, threads():
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        pairs = [(seconds_to_picture(_OURS), seconds_to_picture(_BARE)) for _ in range(7)]
        ours, bare = map(min, zip(*pairs, strict=True))
        rows = [
            [
                "First picture",
                duration(ours),
                duration(bare),
                f"{ours / bare:.2f}×",
                "1.5×",
                verdict(ours <= 1.5 * bare),
            ]
        ]
        from tests.benchmarks.window_frames import measured_rows

        print_table(["", "boostgui", "Bare pyqtgraph", "Ratio", "At most", "Met"], rows + measured_rows())
