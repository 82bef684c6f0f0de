"""`kill`, or closing the terminal, in the middle of a write."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from boostgui.cli.main import main

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="there, a process cannot tidy up when ended")

SIGNALLED_WHILE_WRITING = """
import os, signal, sys
from boostgui.cli.main import main

ending = getattr(signal, sys.argv[1])
signal.signal(ending, getattr(signal, sys.argv[2]))
os.fsync = lambda _: signal.raise_signal(ending)
sys.exit(main(["run", "four-points", "--rounds", "2", "--save-model", sys.argv[3]]))
"""


@pytest.mark.parametrize(
    ("ending", "inherited", "status", "start"),
    [
        ("SIGTERM", "SIG_DFL", 130, "old"),
        ("SIGHUP", "SIG_DFL", 130, "old"),
        ("SIGHUP", "SIG_IGN", 0, "{"),  # as under nohup
    ],
)
def test_a_file_is_old_or_new_and_nothing_lies_beside_it(tmp_path, ending, inherited, status, start):
    model = tmp_path / "models" / "model.json"
    model.parent.mkdir()
    model.write_text("old")
    command = [sys.executable, "-c", SIGNALLED_WHILE_WRITING, ending, inherited, model]
    assert subprocess.run(command, check=False).returncode == status
    assert list(model.parent.iterdir()) == [model]
    assert model.read_text("utf-8").startswith(start)


def test_a_command_runs_in_a_thread_which_cannot_handle_signals():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(main, ["run", "four-points", "--rounds", "2"]).result() == 0
