import itertools
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import numba
import pytest
from filelock import FileLock

import core
from core.fast import cache
from core.fast.loader import Loader
from core.learners import split_search
from core.model import criterion
from core.process import progress

SMALL_JOB = """
import sys, threading, types
import numpy as np
import core, core.fast
core.learners.split_search.time = types.SimpleNamespace(perf_counter=float)  # however busy the machine is
random = np.random.default_rng(0)
X, y, counts = random.normal(size=(200, 3)), random.choice([-1, 1], 200), random.poisson(1, (3, 200))
one, three = counts[:1], y * (X[:, 0] > 0)
jobs = [(y, counts, "discrete"), (y, one, "discrete"), (y, one, "real"), (three, one, "mh")]
curves = lambda: [core.error_curves(X, *job, 20, algorithm=rule).bound.tolist() for *job, rule in jobs]
plain = curves()
"""


def python(script, **environment):
    child = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=280,
    )
    assert (child.returncode, child.stderr) == (0, "")
    return child.stdout


def test_a_small_job_neither_imports_numba_nor_starts_a_thread():
    python(SMALL_JOB + "assert 'numba' not in sys.modules and threading.active_count() == 1")


def test_without_numba_the_plain_path_runs_with_a_note():
    script = "sys.modules['numba'] = None; core.fast.warm_up(wait=True); assert curves() == plain"
    assert "numba is not usable here" in python(SMALL_JOB + script + "; print(core.fast.note())")


def test_on_a_processor_without_avx():
    """The code is kept beside the usual code, so it is compiled again only after a change."""
    script = """
from core.fast.loader import LOADER
core.fast.warm_up(wait=True)
assert LOADER.kernels, core.fast.note()
assert curves() == plain
"""
    with cache.folder() as folder:
        generic = str(folder / "generic")
        python(SMALL_JOB + script, NUMBA_CPU_NAME="generic", NUMBA_NUM_THREADS="1", NUMBA_CACHE_DIR=generic)


def test_with_nowhere_to_cache_a_temporary_folder_serves(kernels, tmp_path, monkeypatch):
    with cache.folder() as usual:
        filled = []

    def compile_by_copying(code, folder, **options):
        filled.append(Path(shutil.copytree(usual, folder, dirs_exist_ok=True)))
        return SimpleNamespace(wait=lambda: 0)

    (tmp_path / "file").touch()
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(cache, "start_python", compile_by_copying)
    loader = Loader()
    loader.warm_up(wait=True)
    assert loader.kernels and not filled[0].exists()


def test_a_folder_that_takes_no_new_entry_is_not_the_cache(tmp_path, monkeypatch):
    """Permissions would not hold an administrator back."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    with cache.folder() as locked:
        assert locked.parent == tmp_path.resolve()

    def refusing(create):
        def call(path, *arguments, **options):
            if Path(path).parent == locked and not Path(path).exists():
                raise PermissionError
            return create(path, *arguments, **options)

        return call

    for name in ("mkdir", "open"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    with cache.folder() as folder:
        assert folder != locked


@pytest.mark.parametrize("module", [core.base.numeric, criterion], ids=lambda module: module.__name__)
def test_a_changed_constant_gets_new_code(module, tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    with cache.folder() as before:
        monkeypatch.setattr(module, "__file__", __file__)
    with cache.folder() as after:
        assert after != before


@pytest.mark.skipif(sys.platform == "win32", reason="there it has a console of its own")
def test_the_compiler_is_out_of_reach_of_ctrl_c(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_COMPILE", "import os; os._exit(7 if os.getsid(0) == os.getpid() else 1)")
    with pytest.raises(RuntimeError, match="status 7"):
        cache.fill(tmp_path)


def test_compilers_take_turns(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_COMPILE", f"open({str(tmp_path / 'began')!r}, 'w')")
    with ThreadPoolExecutor() as pool:
        with FileLock(tmp_path / "lock"):
            filling = pool.submit(cache.fill, tmp_path)
            assert not wait([filling], timeout=1).done and not (tmp_path / "began").exists()
        assert "left no code" in str(filling.exception()) and (tmp_path / "began").exists()


def test_the_cache_is_read_without_compiling(kernels):
    with cache.folder() as folder:
        assert cache.read(folder)


def test_an_empty_cache_is_not_compiled_in_this_process(tmp_path):
    assert cache.read(tmp_path) is None
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_damaged_cache_is_thrown_away(kernels, tmp_path):
    with cache.folder() as folder:
        for path in folder.rglob("*.nb?"):
            copy = tmp_path / "cache" / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(path.read_bytes()[:50])
    assert cache.read(tmp_path / "cache") is None
    assert not (tmp_path / "cache").exists()


def test_a_failed_compiler_leaves_a_note(monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_COMPILE", "raise SystemExit(3)")
    loader = Loader()
    loader.warm_up(wait=True)
    assert loader.kernels is None and "status 3" in loader.note


@pytest.fixture
def held(monkeypatch):
    """Hold a step of the loading up. Return the loader once it has got there."""
    reached, released, loader = threading.Event(), threading.Event(), Loader()

    def hold(step):
        monkeypatch.setattr(cache, "read", lambda _: None)
        monkeypatch.setattr(cache, "fill", lambda _: None)
        monkeypatch.setattr(cache, step, lambda _: reached.set() or (released.wait(30) and None))
        loader.warm_up()
        assert reached.wait(30)
        return loader

    yield hold
    released.set()
    loader.warm_up(wait=True)


def waits(loader, cells, rounds):
    def stop_waiting(*_):
        raise progress.Cancelled

    with suppress(progress.Cancelled), progress.watched_by(stop_waiting):
        loader.prepare(cells, rounds)
        return False
    return True


def test_a_slow_job_waits_for_the_cache_and_a_small_one_does_not(held):
    loader = held("read")
    assert waits(loader, 2000, 20_000) and not waits(loader, 2000, 100)


def test_only_huge_data_waits_for_the_compiler(held):
    loader = held("fill")
    assert waits(loader, 20_000_000, 100) and not waits(loader, 2_000_000, 20_000)


def test_small_jobs_add_up(loader, monkeypatch):
    started = []
    monkeypatch.setattr(loader, "warm_up", lambda: started.append(True))
    assert not waits(loader, 2000, 100) and not started
    assert not any(waits(loader, 2000, 100) for _ in range(100)) and started


def test_the_other_rules_start_the_loading_too(loader, monkeypatch):
    started, clock = [], itertools.count(step=0.2)
    monkeypatch.setattr(loader, "warm_up", lambda: started.append(True))
    monkeypatch.setattr(split_search, "LOADER", loader)
    monkeypatch.setattr(split_search, "time", SimpleNamespace(perf_counter=clock.__next__))
    for expected in ([], [], [True]):
        core.error_curves([[0], [1]], [-1, 1], [[1, 1]], 1, algorithm="gentle")
        assert started == expected
