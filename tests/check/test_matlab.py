"""Whole MATLAB programs, judged through a real Octave."""

from pathlib import Path

import pytest

from core.check import octave_process
from core.check.code import CodeFile
from tests.check.here import judged_here

PROGRAMS = Path(__file__).with_name("matlab")


@pytest.mark.parametrize("name", ["all_in_one.m", "several_outputs.m", "stumps-in-cells"])
def test_right_programs_are_right(octave, name):
    assert judged_here(PROGRAMS / name).verdict == "right"


def test_a_bug_in_a_script_s_function_gets_its_cause(octave, tmp_path):
    (path := tmp_path / "hw.m").write_text(
        (PROGRAMS / "script.m").read_text().replace("exp(-alpha", "exp(alpha")
    )
    (failure,) = judged_here(path).of_kind("failed")
    assert (failure.part, "wrong way" in failure.cause, failure.script) == ("boost", True, "")


def test_one_file_comes_with_those_that_it_calls():
    files = CodeFile.read(PROGRAMS / "stumps-in-cells" / "AdaBoost.m").files
    assert sorted(map(str, files)) == ["AdaBoost.m", "classify.m", "train.m"]


def test_without_octave_it_is_unchecked(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    if any(list(Path(place).expanduser().glob(name)) for place, name in octave_process._USUAL_PLACES):
        pytest.skip("this Octave is found without the PATH")
    status, out, _ = cli("check", PROGRAMS / "script.m", "--json")
    assert (status, '"unchecked"' in out, "apt install octave" in out) == (1, True, True)
