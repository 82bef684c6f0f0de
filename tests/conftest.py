import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path

# The tests run on every core already, and BLAS threads that wait for each other would take ten times as long.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from boostgui.cli.main import main
from core.data import usps

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # There the offscreen platform knows no fonts of the system.
    os.environ.setdefault(
        "QT_QPA_FONTDIR", str(Path(find_spec("matplotlib").origin).parent / "mpl-data/fonts/ttf")
    )
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
# USPS comes from the shared folder or not at all: no test may reach its real address.
os.environ["BOOSTGUI_DATA"] = str(SHARED_DATA / "usps")
usps.ADDRESS = "http://127.0.0.1:1/"


@pytest.fixture(scope="session")
def shared():
    """The folder of real files. With BOOSTGUI_REQUIRE_SHARED set, its absence fails instead of skipping."""
    if not SHARED_DATA.is_dir():
        reason = "needs the real data files in ../shared/data"
        (pytest.fail if os.environ.get("BOOSTGUI_REQUIRE_SHARED") else pytest.skip)(reason)
    return SHARED_DATA


@pytest.fixture(scope="session")
def octave():
    """With BOOSTGUI_REQUIRE_OCTAVE set, its absence fails instead of skipping."""
    from core.check.octave_process import OctaveCannot, find_octave

    try:
        find_octave()
    except OctaveCannot as error:
        (pytest.fail if os.environ.get("BOOSTGUI_REQUIRE_OCTAVE") else pytest.skip)(str(error))


@pytest.fixture
def cli(capsys):
    """Run the command line; return its status, stdout and stderr."""

    def call(*arguments):
        status = main([str(each) for each in arguments])
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def run_json(cli):
    def call(*arguments):
        status, out, err = cli("run", *arguments, "--json")
        assert status == 0, err
        return json.loads(out, parse_constant=lambda name: pytest.fail(f"{name} is not strict JSON"))

    return call


@pytest.fixture
def reopen():
    """Open an experiment or a lesson; return what saving it again writes, and its runs' last errors."""
    from core.experiment.result import run
    from core.lessons.lesson import LESSON_FILE
    from core.saving.named_files import experiments_in
    from core.saving.saved import EXPERIMENT_FILE

    def call(path):
        format = LESSON_FILE if path.name.endswith(".lesson.json") else EXPERIMENT_FILE
        opened = format.read(path)
        assert not opened.problems()
        results = map(run, experiments_in(opened.record))
        summaries = [[result.summary(curve) for curve in ("train", "test")] for result in results]
        errors = [[each and float(each.mean[-1]) for each in pair] for pair in summaries]
        return json.loads(format.encode(opened.record, path.parent)), errors

    return call
