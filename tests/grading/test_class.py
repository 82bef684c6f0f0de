"""`boostgui grade`, with the students' code in real processes."""

import csv
import json
import signal
import subprocess
import sys
import tempfile
import time

import pytest

from core.check.findings import Assessment, Finding
from core.grading import grades
from core.grading.download import read_download
from core.grading.feedback import write_feedback
from core.grading.grades import Grade, grade_all
from core.process import child
from tests.check.student import RIGHT
from tests.engine.test_child import assert_ends
from tests.grading.test_download import zipped


def in_train(line):
    return RIGHT.replace("    best, least = None", f"    {line}\n    best, least = None")


def lingering(note):
    """It leaves a process behind, writes its own id and that one's to a file, and hangs."""
    return in_train(
        "import os, subprocess, sys, time; "
        "sleeper = [sys.executable, '-c', 'import time; time.sleep(99)']; "
        "left = subprocess.Popen(sleeper, start_new_session=True); "
        f"open({str(note)!r}, 'a').write(f'{{os.getpid()}} {{left.pid}} '); time.sleep(99)"
    )


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """For the submissions. No temporary file may stay behind."""
    for name in ("class", "temporary"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    yield tmp_path / "class"
    assert not list((tmp_path / "temporary").iterdir())


def test_each_costs_only_its_own_row(cli, folder, monkeypatch):
    monkeypatch.setattr(child, "MOST_MEMORY", 300_000_000)
    files = {
        "crashes.py": in_train("import os; os._exit(3)").encode(),
        "escapes.zip": zipped({"../boost.py": RIGHT}),
        "essay.pdf": b"%PDF",
        "hoards.py": in_train("import time; hoard = b'x' * 350_000_000; time.sleep(99)").encode(),
        "vandal.py": in_train("open(__file__, 'w').close(); open('new.txt', 'w').close()").encode(),
        "Zoë.zip": zipped({"hw/src/boost.py": RIGHT, "__MACOSX/hw/src/._boost.py": "\0"}),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    status, out, err = cli("grade", folder, "--json", "--out", folder / "feedback")
    verdicts = ["wrong", "unchecked", "unchecked", "wrong", "right", "right"]
    assert (status, "no sandbox" in err) == (0, True)
    assert [(each["name"], each["verdict"]) for each in json.loads(out)] == list(
        zip(files, verdicts, strict=True)
    )
    assert {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()} == files
    rows = list(csv.DictReader((folder / "feedback" / "grades.csv").read_text("utf-8-sig").splitlines()))
    assert [row["verdict"] for row in rows] == verdicts
    assert "GB of memory" in (folder / "feedback" / rows[3]["feedback"]).read_text("utf-8")
    assert len(read_download(folder, folder / "feedback").submissions) == len(files)


def test_a_submission_s_time_is_limited_as_a_whole(folder, monkeypatch):
    monkeypatch.setattr(grades, "_CALLS_IN_ALL", 0.01)
    (folder / "slow.py").write_text(in_train("import time; time.sleep(99)"))
    ((_, grade),) = grade_all(read_download(folder).submissions)
    assert (grade.assessment.verdict, "stopped after 0.1 s" in grade.reason) == ("unchecked", True)


@pytest.mark.skipif(sys.platform == "win32", reason="there, Ctrl-C cannot be sent to one process")
def test_ctrl_c_leaves_no_process_and_no_file(folder, tmp_path):
    note = tmp_path / "pids"
    (folder / "lingers.py").write_text(lingering(note))
    command = [sys.executable, "-m", "boostgui", "grade", folder, "--out", tmp_path / "out"]
    # A test that runs in the background inherits that the signal is ignored.
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as grading:
        while not (note.exists() and note.read_text()) and grading.poll() is None:
            time.sleep(0.02)
        grading.send_signal(signal.SIGINT)
    assert (grading.returncode, (tmp_path / "out").exists()) == (130, False)
    for pid in note.read_text().split():
        assert_ends(int(pid))


def test_what_students_write_stays_text(tmp_path):
    text = "<script>alert(1)</script>"
    finding = Finding("failed", text, text, ((text, text),), text, text, text)
    names = ["=1+1.py", "00123", "index", "INDEX", text, "ä" * 200]
    write_feedback([Grade("@ann", Assessment(name, (finding,))) for name in names], tmp_path)
    rows = list(csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1.py", "'00123", *names[2:]]
    assert rows[0]["student"] == "'@ann"
    assert len({row["feedback"].lower() for row in rows} | {"index.html"}) == len(names) + 1
    for page in [*(row["feedback"] for row in rows), "index.html"]:
        html = (tmp_path / page).read_text("utf-8")
        assert "<script" not in html.lower() and "&lt;script&gt;" in html


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent"], "Cannot read the folder"),
        (["class"], "no submission"),
        (["all.zip"], "unpack it first"),
        ([".", "--out", "all.zip/out"], "a file is in the way"),
        ([".", "--time-limit", "0"], "time limit"),
    ],
)
def test_bad_input_exits_2(cli, folder, monkeypatch, arguments, words):
    monkeypatch.chdir(folder.parent)
    (folder.parent / "all.zip").touch()
    status, out, err = cli("grade", *arguments)
    assert (status, out, words in err) == (2, "", True)
