import json
import math
import shutil
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import pytest

from core.base.errors import InputError
from core.data.source import PAINTED, PASTED, DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment, PlacedStump
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.learners.own_file import NotPicked
from core.model.stump import Stump
from core.reports.settings import Report, Section
from core.rules.settings import Boosting, all_options
from core.saving import document
from core.saving.codec import from_data, to_data
from core.saving.document import with_guesses_written_out
from core.saving.named_files import code_in, paths_in
from core.saving.saved import EXPERIMENT_FILE, Saved

TABLE = "a;b;kind\n1,5;2;x\n2,5;1;y\n0,5;7;x\n3,5;3;y\n"


@pytest.fixture
def course(tmp_path):
    """A folder with a data file and an experiment on it."""
    folder = tmp_path / "course"
    (folder / "data").mkdir(parents=True)
    (folder / "data" / "größe.csv").write_text(TABLE)
    saved = Saved(Experiment(DataSource(str(folder / "data" / "größe.csv")), boosting=Boosting(3)))
    EXPERIMENT_FILE.write(folder / "one.json", with_guesses_written_out(saved))
    return folder


def test_everything_comes_back(tmp_path):
    points = ((0.1, 1 / 3, 1), (-1e-300, 2e150, -1))
    placed = (PlacedStump(2, Stump(1, -math.inf, -1, -1)),)
    saved = Saved(
        Experiment(DataSource(PAINTED, points=points), seed=7, placed=placed),
        ViewState(round=3, step=1, axes=(1, 0), notation="hastie", panes=("margins",)),
        (Experiment(DataSource(PASTED, pasted='a,b\r\n1,"[\n 2\n]"'), evaluation=Evaluation("cv", 3)),),
        Report("Zoë $1 \udcff", "李", "two\nlines", (Section(comments={"errors": "=1+1"}),)),
    )
    EXPERIMENT_FILE.write(tmp_path / "a.json", saved)
    assert EXPERIMENT_FILE.read(tmp_path / "a.json").record == saved
    json.loads((tmp_path / "a.json").read_text("utf-8"), parse_constant=pytest.fail)


def test_every_field_is_written():
    def check(record, data):
        names = [field.name for field in fields(record)]
        assert list(data) == ([*names[:-1], *all_options()] if isinstance(record, Boosting) else names)
        for name, value in data.items():
            if is_dataclass(getattr(record, name, None)):
                check(getattr(record, name), value)

    check(Saved(Experiment()), to_data(Saved(Experiment())))


def test_what_is_left_out_keeps_the_base():
    base = Experiment(boosting=Boosting(7, "real"), seed=4)
    assert from_data(Experiment, {"boosting": {"rounds": 9}}, base) == replace(
        base, boosting=Boosting(9, "real")
    )
    assert from_data(Experiment, {"boosting": {"rounds": 9}}) == Experiment(boosting=Boosting(9))


def test_a_folder_can_move(course, tmp_path, monkeypatch):
    data = json.loads((course / "one.json").read_text("utf-8"))
    assert data["experiment"]["data"]["name"] == "data/größe.csv"
    assert data["experiment"]["data"]["read"]["layout"]["decimal"] == "comma"
    hall = Path(shutil.move(course, tmp_path / "hall"))
    monkeypatch.chdir(tmp_path)
    opened = EXPERIMENT_FILE.read(Path("hall/one.json"))
    assert not opened.problems()
    assert paths_in(opened.record) == [str((hall / "data" / "größe.csv").resolve())]
    assert run(opened.record.experiment).fit.rounds[0].stump.threshold == 2


def test_a_file_named_like_built_in_data_stays_a_file(tmp_path):
    (tmp_path / "bupa").write_text(TABLE)
    EXPERIMENT_FILE.write(tmp_path / "a.json", Saved(Experiment(DataSource(str(tmp_path / "bupa")))))
    assert len(run(EXPERIMENT_FILE.read(tmp_path / "a.json").record.experiment).task.problem.y) == 4


def test_a_changed_file_is_named(course):
    (course / "data" / "größe.csv").write_text(TABLE.replace("7", "8"))
    (problem,) = EXPERIMENT_FILE.read(course / "one.json").problems()
    assert not problem.missing and "größe.csv" in str(problem) and "changed" in str(problem)


def test_a_moved_file_is_named_and_found_only_by_its_checksum(course):
    (course / "data" / "größe.csv").rename(course / "größe.csv")
    opened = EXPERIMENT_FILE.read(course / "one.json")
    (problem,) = opened.problems()
    assert problem.missing and "größe.csv is missing" in str(problem)
    assert not opened.found_in(course).problems()
    (course / "größe.csv").write_text(TABLE + "1;1;x\n")
    assert opened.found_in(course).problems() == [problem]


@pytest.mark.parametrize("name", ["data\\größe.csv", "Data/Größe.CSV", "data/gro\u0308ße.csv"])
def test_a_path_as_another_system_spells_it(course, name):
    path = course / "one.json"
    path.write_text(path.read_text("utf-8").replace('"data/größe.csv"', json.dumps(name)), "utf-8")
    opened = EXPERIMENT_FILE.read(path)
    assert not opened.problems() and all(opened.checksums.values())
    (course / "data" / "größe.csv").rename(course / "größe.csv")
    assert not EXPERIMENT_FILE.read(path).found_in(course).problems()


def test_code_is_named_and_not_run(tmp_path):
    code = tmp_path / "learner.py"
    code.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    EXPERIMENT_FILE.write(
        tmp_path / "a.json", Saved(Experiment(), pinned=(Experiment(boosting=Boosting(learner=str(code))),))
    )
    saved = EXPERIMENT_FILE.read(tmp_path / "a.json").record
    assert code_in(saved) == [str(code.resolve())]
    with pytest.raises(NotPicked):
        run(saved.pinned[0])
    assert not (tmp_path / "ran").exists()


def file_with(**content):
    return json.dumps({"format": "boostgui experiment", "version": 1, "experiment": {}} | content).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged. It is empty"),
        (file_with()[:-9], "damaged. Line 1 is not valid JSON"),
        (b"\x89PNG\xff\xfe", "not JSON text"),
        (b"[" * 100_000, "not JSON text"),
        ('{"title": "Übung"}'.encode("cp1252"), "UTF-8"),
        (rb'{"text": "$\alpha$"}', "backslash twice"),
        (b"[1]", "not a boostgui experiment"),
        (file_with(version=3, novelty=1), "newer boostgui .format 3"),
        (file_with(version=True), "version must be a whole number"),
        (file_with().replace(b"{}", b'{"seed": 1, "seed": 2}'), "'seed' is given twice"),
        (file_with(experiment={"sed": 1}), "no setting experiment.sed. Known are: .*seed"),
        (file_with(experiment={"seed": "1"}), 'experiment.seed must be a whole number, not "1"'),
        (file_with(experiment={"boosting": {"rounds": 0}}), "In experiment.boosting: The number of rounds"),
        (file_with(experiment={"evaluation": {"protocol": "x"}}), "The protocol must be one of"),
        (
            file_with(experiment={"data": {"points": [[math.nan, 0, 1]]}}),
            r"points\[0\]\[0\] must be a number",
        ),
        (file_with(experiment={"data": {"points": [[0, 0, 2]]}}), "label must be one of -1, 0, 1"),
        (file_with(experiment={"data": {"name": "a\0b"}}), "cannot be the name of a file"),
        (file_with(view={"step": 4}), "The step must be"),
        (file_with(view={"layers": ["dots"]}), "A layer must be one of points"),
        (file_with(view={"zoom": [0, 1, 2, 2]}), "The zoom is left, right, bottom and top"),
        (file_with(report={"sections": [{"exhibits": ["pie"]}]}), "A figure or table must be one of errors"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(tmp_path, content, message):
    (tmp_path / "a.json").write_bytes(content)
    with pytest.raises(InputError, match=message):
        EXPERIMENT_FILE.read(tmp_path / "a.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_edited_on_windows(course, encoding):
    path = course / "one.json"
    before = EXPERIMENT_FILE.read(path)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert EXPERIMENT_FILE.read(path) == before


def test_a_file_that_windows_holds_open(course, monkeypatch):
    def refuse(scratch, path):
        raise PermissionError(13, "Access is denied", str(scratch), 5, str(path))

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(InputError, match="open in another program"):
        EXPERIMENT_FILE.write(course / "one.json", Saved(Experiment()))
    assert sorted(path.name for path in course.iterdir()) == ["data", "one.json"]


def test_what_is_too_large_to_open_is_not_saved(course, monkeypatch):
    monkeypatch.setattr(document, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="too large"):
        EXPERIMENT_FILE.read(course / "one.json")
    with pytest.raises(InputError, match="would take over"):
        EXPERIMENT_FILE.write(course / "two.json", Saved(Experiment()))


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(28, "No space left"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_the_old_file(course, monkeypatch, failure, raised):
    before, write = (course / "one.json").read_bytes(), Path.write_bytes

    def half(path, content):
        write(path, content[:50])
        raise failure

    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(raised):
        EXPERIMENT_FILE.write(course / "one.json", Saved(Experiment()))
    assert (course / "one.json").read_bytes() == before
    assert sorted(path.name for path in course.iterdir()) == ["data", "one.json"]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (Saved(Experiment(boosting=Boosting(learner="stump.m"))), "weak learner"),
        (Saved(Experiment(), ViewState(zoom=(1, 1, 0, 1))), "zoom"),
    ],
)
def test_what_would_not_open_again_does_not_replace_a_good_file(course, saved, cause):
    before = (course / "one.json").read_bytes()
    with pytest.raises(InputError, match=f"cannot be saved.*{cause}"):
        EXPERIMENT_FILE.write(course / "one.json", saved)
    assert (course / "one.json").read_bytes() == before
