import subprocess
import sys

import pytest

from boostgui.worker import Job, Jobs

# Each level goes through C, and so takes the machine's stack as well as Python's.
DEEP = """
from PySide6.QtCore import QCoreApplication
from boostgui.worker import Job, Jobs

def deep(levels):
    return sorted([levels - 1], key=deep) if levels else 0

app = QCoreApplication()
jobs = Jobs(app)
app.aboutToQuit.connect(jobs.shut_down)
jobs.start("deep", Job(lambda: deep(300), lambda error: app.exit(1), on_done=app.quit))
raise SystemExit(app.exec())
"""


@pytest.fixture
def jobs(qapp):
    jobs = Jobs(qapp)
    yield jobs
    jobs.shut_down()
    jobs.deleteLater()


@pytest.mark.parametrize("kind", [SystemExit, type("Panic", (BaseException,), {})])
def test_whatever_ends_a_job_early_is_an_error(jobs, qtbot, kind):
    def work():
        yield 1
        raise kind("cut short")

    heard = []
    jobs.start("lane", Job(work, heard.append, heard.append, lambda: heard.append("done")))
    qtbot.waitUntil(lambda: jobs.idle)
    item, error = heard
    assert item == 1 and isinstance(error, Exception) and "cut short" in str(error)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux takes a thread's usual stack from ulimit")
def test_a_job_has_a_deep_stack_where_threads_get_512_kib_as_on_macos():
    limited = ["sh", "-c", 'ulimit -s 512 && exec "$@"', "sh", sys.executable, "-c", DEEP]
    assert subprocess.run(limited, timeout=60).returncode == 0
