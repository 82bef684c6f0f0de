"""The main job on an installed boostgui. Run it with that environment's Python, from another folder."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = tempfile.mkdtemp(dir=".")


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def command_line():
    for start in ([Path(sys.executable).with_name("boostgui")], [sys.executable, "-m", "boostgui"]):
        # The rival runs in a child process, which must not find the decoy either.
        result = json.loads(
            output(*start, "run", "bupa", "--protocol", "splits", "--baseline", "svm", "--json")
        )
        assert result["replicates"] == 50
        assert result["rounds"][0]["threshold"] == 20.5
        assert 0.25 <= result["curves"]["test"]["mean"][-1] <= 0.31
        assert result["baselines"]["svm"]["test"] < 0.5
    assert "label-noise" in output(*start, "list")
    folder = Path(tempfile.mkdtemp(dir=".")) / "report"
    output(*start, "report", "four-points", "--out", folder)
    assert (folder / "report.pdf").stat().st_size


def window():
    import core
    from boostgui.app import application, make_window

    assert Path(sys.prefix) in Path(core.__file__).parents
    app, window = application(), make_window()
    window.show()
    window.data.source.setCurrentText("BUPA liver disorders")
    window.evaluation.fields["evaluation.protocol"].setCurrentText("Random splits")
    window.run.run.click()
    due = time.monotonic() + 120
    while not window.workspace.jobs.idle or not window.stage.right.settled:
        assert time.monotonic() < due
        app.processEvents()
        time.sleep(0.01)
    assert window.stage.right.subject.text() == "mean of 50 splits"
    assert not app.windowIcon().pixmap(32).isNull()
    window.close()


command_line()
window()
print("The command line and the window both work.")
