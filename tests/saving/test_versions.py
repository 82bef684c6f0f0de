"""What a release saved opens whole in every later one. Never rewrite the files in `versions`."""

import json
from pathlib import Path

import pytest

from core.base.typeset import Math, typeset
from core.experiment.result import run
from core.lessons.lesson import LESSON_FILE
from core.lessons.reading import step_reader
from core.saving.saved import EXPERIMENT_FILE

VERSIONS = Path(__file__).parent / "versions"
FILES = [(EXPERIMENT_FILE, "experiment.json"), (LESSON_FILE, "lecture.lesson.json")]
TEN_POINTS = [3 / 10, 3 / 14, 3 / 22]


def leaves(data, path=()):
    if not isinstance(data, dict | list):
        return {path: data}
    items = data.items() if isinstance(data, dict) else enumerate(data)
    return {place: leaf for key, value in items for place, leaf in leaves(value, (*path, key)).items()}


def epsilons(experiment):
    return [each.epsilon for each in run(experiment).fit.rounds]


@pytest.mark.parametrize(("format", "name"), FILES)
def test_each_version_has_a_file_and_loses_no_setting(format, name):
    for version in range(1, format.version + 1):
        path = VERSIONS / str(version) / name
        opened = format.read(path)
        assert not opened.problems()
        again = json.loads(format.encode(opened.record, path.parent)) | {"version": version}
        assert leaves(json.loads(path.read_bytes())).items() <= leaves(again).items()


def test_every_part_of_a_screen_of_version_2_is_kept_and_means_the_same():
    path = VERSIONS / "2" / "screens.lesson.json"
    lesson = LESSON_FILE.read(path).record
    again = json.loads(LESSON_FILE.encode(lesson, path.parent))
    assert leaves(json.loads(path.read_bytes())).items() <= leaves(again).items()
    reading = step_reader(lesson.steps[1])()
    words, formula, *rest = (piece for text in reading.step.all_texts for piece in reading.line(text))
    assert words == "So" and formula.display and r"{\frac{3}{14}}" in formula.latex and typeset(formula)
    assert rest == ["Round 2", Math(r"\operatorname{sign} x", True), "Why?", "So.", "10 rows"]


def test_an_experiment_of_version_1_gives_the_same_results():
    saved = EXPERIMENT_FILE.read(VERSIONS / "1" / "experiment.json").record
    painted, pasted, toy = saved.pinned
    assert epsilons(saved.experiment) == pytest.approx(TEN_POINTS) == epsilons(painted)
    assert run(painted).fit.rounds[0].stump.threshold == 6.5
    assert [each.stump.threshold for each in run(pasted).fit.rounds] == [3, 5]
    # These depend on the random draws, which a seed fixes for good. The second is a bootstrap with
    # `min_leaf` = 2, which release 35878ca got wrong (0.3427): a row drawn twice fills a leaf.
    experiments = saved.experiment, toy, saved.report.sections[1].experiment
    errors = [run(each).summary("test").mean[-1] for each in experiments]
    assert errors == pytest.approx([0.4, 0.297280844, 0.321739130])


def test_a_lecture_of_version_1_gives_the_same_results():
    first, second = LESSON_FILE.read(VERSIONS / "1" / "lecture.lesson.json").record.steps
    assert epsilons(first.experiment) == pytest.approx(TEN_POINTS)
    assert epsilons(second.experiment)[:2] == pytest.approx([1 / 6, 1 / 5])


def test_version_2_gives_the_same_results():
    saved = EXPERIMENT_FILE.read(VERSIONS / "2" / "experiment.json").record
    assert run(saved.experiment).summary("train_loss").mean[-1] == pytest.approx(0.577576858)
    # These depend on the random draws, which a seed fixes for good.
    assert [run(each).summary("train").mean[-1] for each in saved.pinned] == pytest.approx(
        [1.113555169, 0.444444444]
    )
    first, second = LESSON_FILE.read(VERSIONS / "2" / "lecture.lesson.json").record.steps
    assert 6 * run(first.experiment).summary("train").mean == pytest.approx([28, 8.8, 4.96])
    assert run(second.experiment).method.options["learning_rate"] == 0.1
