import operator
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import pytest

import core
from core.base.errors import InputError
from core.data.source import DataSource
from core.evaluation import replicates
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import Result, run
from core.model.sample import Problem, Sample
from core.model.target import TWO_CLASSES
from core.process import child, progress
from core.process.child import ChildCrashed, in_child
from core.rules.choice import scripted_method
from core.rules.settings import Boosting


def items(*call):
    return [item for item in in_child(*call) if item is not None]


def test_items_arrive_in_order_whatever_is_printed_and_despite_ctrl_c():
    noise, interrupt = partial(print, "noise", flush=True), partial(signal.raise_signal, signal.SIGINT)
    assert items(map, operator.call, [int, noise, interrupt, partial(int, 1)]) == [0, 1]


def test_failures_become_errors():
    with pytest.raises(InputError, match="rounds"):
        items(Boosting, 0)
    with pytest.raises(ChildCrashed, match="status 3"):
        items(os._exit, 3)


def test_the_child_imports_this_core_by_the_same_path(tmp_path, monkeypatch):
    (tmp_path / "core.py").write_text("raise SystemExit(5)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    root = Path(core.__file__).parent.parent
    if sys.platform != "win32":  # where a link takes an administrator
        (tmp_path / "Zoë").symlink_to(root)
        root = tmp_path / "Zoë"
    monkeypatch.setattr(child, "__file__", str(root / "core" / "process" / "child.py"))
    assert items(eval, "[__import__('core').__file__]") == [str(root / "core" / "__init__.py")]


def test_what_is_handed_over_is_fixed_and_goes_without_its_caches():
    sample = Sample.whole(
        Problem(np.asfortranarray(np.arange(40_000.0).reshape(-1, 2)), np.ones(20_000, int))
    )
    assert sample.drawn.all()
    handed = [sample]
    with closing(in_child(map, vars, handed)) as stream:
        first = next(stream)  # the child is starting, and the pipe is full
        assert sample.sorted
        handed.append(sample)
        (fields,) = filter(None, [first, *stream])
    assert set(fields) == {"problem", "counts", "replicate", "draws"} and "order" not in vars(
        fields["problem"]
    )
    np.testing.assert_array_equal(fields["problem"].X, sample.problem.X)


def starting(options=""):
    sleeper = "[__import__('sys').executable, '-c', 'import time; time.sleep(60)']"
    return f"__import__('subprocess').Popen({sleeper}, {options}).pid"


def assert_ends(pid):
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for _ in range(2000):
            if process.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.01)
        process.kill()
        pytest.fail("the process was left running")


@pytest.mark.parametrize("then", ["__import__('time').sleep(60)", "None"], ids=["busy", "finished"])
def test_a_stop_ends_the_processes_that_the_code_started(then):
    """In a session of its own, it is found as on Windows: by its descent."""
    with closing(in_child(map, eval, [starting("start_new_session=True"), then])) as stream:
        pid = next(filter(None, stream))
        assert psutil.pid_exists(pid)
    assert_ends(pid)


FORK = "__import__('os').fork() or __import__('os').setsid() or __import__('time').sleep(60)"


@pytest.mark.parametrize("start", [starting("start_new_session=True"), *[FORK] * hasattr(os, "fork")])
def test_so_does_a_crash_of_the_code(start):
    stream = filter(None, in_child(map, eval, [start, "__import__('os')._exit(3)"]))
    pid = next(stream)
    with pytest.raises(ChildCrashed):
        next(stream)
    assert_ends(pid)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands orphans to a chosen process")
def test_an_orphan_with_a_session_and_an_environment_of_its_own_ends_too():
    def work():
        code = f"print({starting('start_new_session=True, env={}, stdout=-3')})"
        yield int(subprocess.check_output([sys.executable, "-c", code]))

    (pid,) = in_child(work, guarded=True)
    assert_ends(pid)


def test_guarded_code_can_fill_neither_memory_nor_disk_and_its_temporary_files_go(monkeypatch):
    def work():
        with tempfile.NamedTemporaryFile(delete=False, buffering=0) as file, suppress(OSError):
            for _ in range(10):
                file.write(bytes(1000))
        yield file.name, Path(file.name).stat().st_size
        hoard = "import time; hoard = b'x' * 200_000_000; time.sleep(60)"
        subprocess.run([sys.executable, "-c", hoard])

    monkeypatch.setattr(child, "MOST_MEMORY", 150_000_000)
    monkeypatch.setattr(child, "MOST_FILE_BYTES", 5000)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    stream = in_child(work, guarded=True)
    name, size = next(stream)
    with pytest.raises(child.FilledMemory, match=r"0\.15 GB"):
        next(stream)
    assert not Path(name).exists()
    assert size == 5000 or sys.platform == "win32"


def test_so_does_a_crash_of_the_application():
    lines = [starting("start_new_session=True"), "__import__('time').sleep(60)"]
    code = (
        f"import os; from core.process.child import in_child; stream = in_child(map, eval, {lines}); "
        "print(next(filter(None, stream)), flush=True); os._exit(1)"
    )
    assert_ends(int(child.start_python(code, stdout=subprocess.PIPE).communicate()[0]))


def cancel(*_):
    raise progress.Cancelled


def test_only_long_fits_go_to_a_child():
    small, large = (Problem(np.empty((rows, 20)), np.empty(rows)) for rows in (500, 50_000))
    for settings in (
        {"learner": "tree", "depth": 3},
        {"learner": "tree", "depth": None},
        {"learner": "logistic"},
    ):
        method = scripted_method(TWO_CLASSES, **settings)
        assert replicates.needs_child(large, method) and not replicates.needs_child(small, method)
    assert not replicates.needs_child(large, scripted_method(TWO_CLASSES))


def test_long_fits_can_be_stopped_and_give_the_same_curves(monkeypatch):
    experiment = Experiment(
        DataSource("bupa"), boosting=Boosting(3, learner="tree"), evaluation=Evaluation("cv", 2)
    )
    here = run(experiment)
    monkeypatch.setattr(replicates, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(Sample, "equal_weights", None)  # so nothing can be boosted in this process
    with pytest.raises(progress.Cancelled), progress.watched_by(cancel):
        next(Result(experiment, here.task).compute())
    there = run(experiment)
    assert there.fit.values[-1]["bound"] == here.fit.values[-1]["bound"]
    np.testing.assert_array_equal(there.history.stored("test"), here.history.stored("test"))
