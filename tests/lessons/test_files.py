import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.data import usps
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.learners import own_file
from core.lessons.lecture import data_problems, open_lesson
from core.lessons.lesson import LESSON_FILE, Step, parse_lesson
from core.lessons.library import LESSONS, SUFFIX, is_lesson
from core.lessons.offer import MEANINGS, meaning_of
from core.lessons.quantities import QUANTITIES
from core.lessons.reading import step_reader
from core.rivals.settings import Rivals
from core.rules.settings import Boosting
from tests.lessons.writing import add_step

TABLE = "x,y,class\n1,2,a\n2,1,b\n3,4,a\n4,3,b\n"


def test_the_built_in_lessons_are_the_files_and_are_listed(cli):
    assert set(LESSONS.values()) == set(LESSONS["bupa"].parent.iterdir()) and len(LESSONS) == 22
    listed = cli("list")[1].partition("Lessons\n")[2]
    assert all(f"  {name} " in listed for name in LESSONS)


def test_an_experiment_carries_over_but_views_and_pins_do_not():
    first = {
        "experiment": {"data": {"name": "xor"}, "seed": 3},
        "view": {"round": 2},
        "pinned": [{"seed": 4}],
    }
    one, two = parse_lesson({"steps": [first, {"experiment": {"boosting": {"rounds": 7}}}]}).steps
    assert one.pinned == (replace(one.experiment, seed=4),)
    assert two == Step(experiment=Experiment(DataSource("xor"), boosting=Boosting(7), seed=3))


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"text": "<<epsilom>>"}, "no number named epsilom. Try epsilon"),
        ({"text": "<<weight>>"}, "needs a row"),
        ({"text": "<<rows round=2>>"}, "only these options"),
        ({"text": "<<test pinned=1>>"}, "not pinned"),
        ({"text": "$<<stump>>$"}, "cannot stand in a formula"),
        ({"text": 5}, "text must be a text"),
        ({"answer": "42"}, "needs a question"),
        ({"points": ["<<epsilom>>"]}, "no number named"),
        ({"notes": "<<epsilom>>"}, "no number named"),
        ({"points": "one"}, "points must be a list"),
        ({"points": ["x"] * 13}, "12 points"),
        ({"points": [" "]}, "point is empty"),
        ({"views": "no"}, "true or false"),
        ({"drafts": [["picture", ""]]}, "A draft's field"),
        ({"picture": "me.png"}, "in base64"),
        ({"picture": "bm8gcGljdHVyZQ=="}, "picture is damaged"),
        ({"txet": ""}, "no setting txet"),
        ({"view": {"step": 9}}, "The step"),
        ({"title": "x" * 201}, "200 characters"),
        ({"pinned": [{}] * 5}, "4 pinned runs"),
        ({"pinned": [{"boosting": {"learner": "mine.py"}}]}, "never runs code"),
    ],
)
def test_a_bad_step_is_named_with_its_cause(step, cause):
    with pytest.raises(InputError, match=f"Step 2: .*{cause}"):
        parse_lesson({"steps": [{}, step]})


def test_code_is_refused_even_where_the_user_has_picked_it(tmp_path):
    learner = own_file.pick(str(tmp_path / "mine.py"))
    with pytest.raises(InputError, match="never runs code"):
        parse_lesson({"steps": [{"experiment": {"boosting": {"learner": learner}}}]})


keys = st.sampled_from(
    ["steps", "title", "text", "question", "experiment", "view", "pinned", "round", "data"]
)
scalars = st.none() | st.booleans() | st.integers(-2, 5) | st.sampled_from(["", "$x$", "<<z>>", "<<q>>"])
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3)
)


@given(
    st.dictionaries(keys, values, max_size=2), st.lists(st.dictionaries(keys, values, max_size=2), max_size=2)
)
def test_any_json_is_refused_or_survives_saving(tmp_path_factory, heading, steps):
    try:
        lesson = parse_lesson({"steps": steps, **heading})
    except InputError:
        return
    path = tmp_path_factory.getbasetemp() / f"any{SUFFIX}"
    LESSON_FILE.write(path, lesson)
    assert LESSON_FILE.read(path).record == lesson


@pytest.mark.parametrize(
    "experiment",
    [
        Experiment(DataSource("ring"), boosting=Boosting(3, "logit"), evaluation=Evaluation("holdout")),
        Experiment(DataSource("digits", train_rows=40), boosting=Boosting(2, "mh")),
        Experiment(DataSource("digits", train_rows=40), boosting=Boosting(2, "samme")),
        Experiment(
            DataSource("xor-corners"), boosting=Boosting(learner="tree"), rivals=Rivals(("svm", "tree"))
        ),
    ],
    ids=["logit", "mh", "samme", "perfect"],
)
@pytest.mark.parametrize("round", [0, None])
def test_every_number_has_a_value_or_a_question_mark_on_any_run(experiment, round):
    text = " ".join(f"<<{name}{' row=2' * ('row' in each.options)}>>" for name, each in QUANTITIES.items())
    step = Step(
        text=f"{text} <<z round=900>> <<score row=900>>", experiment=experiment, view=ViewState(round)
    )
    reading = step_reader(step, run(experiment))()
    (said,) = reading.lines[0]
    assert said.endswith("? ?") and said.count("?") == len(reading.absent) < len(QUANTITIES)
    assert "…" not in said and "nan" not in said and "–" not in said


def test_numbers_follow_the_run_and_the_replicate():
    experiment = Experiment(DataSource("bupa"), boosting=Boosting(2), evaluation=Evaluation("cv"))
    result = run(experiment)
    reading = step_reader(
        Step(text="<<epsilon>>", experiment=experiment, view=ViewState(2, replicate=3)), result
    )()
    epsilon = result.replicate_fit(3).complete().rounds[1].epsilon
    assert reading.lines[0] == (f"{epsilon:.3f}",) != (f"{result.fit.rounds[1].epsilon:.3f}",)


@pytest.fixture
def lecture(tmp_path):
    data = tmp_path / "home" / "data" / "mine.csv"
    data.parent.mkdir(parents=True)
    data.write_text(TABLE)
    path = tmp_path / "home" / f"Week 3{SUFFIX}"
    add_step(path, Step("Toy", r"$\theta$"))
    add_step(path, Step("Mine", experiment=Experiment(DataSource(str(data))), view=ViewState(1, exact=True)))
    return path


def test_a_lecture_moves_with_its_folder_and_opens_from_any_other(lecture, tmp_path, monkeypatch):
    moved = lecture.parent.rename(tmp_path / "hall") / lecture.name
    monkeypatch.chdir(tmp_path)
    opened = open_lesson(moved)
    toy, mine = opened.record.steps
    assert (opened.record.title, toy.text, mine.view) == ("Week 3", r"$\theta$", ViewState(1, exact=True))
    assert not data_problems(opened) and len(run(mine.experiment).task.problem.y) == 4
    assert str(tmp_path) not in moved.read_text(encoding="utf-8")


def test_missing_data_is_named_with_its_steps_and_found_beside_the_lecture(lecture, tmp_path):
    alone = tmp_path / lecture.name
    shutil.copy(lecture, alone)
    (lack,) = data_problems(open_lesson(alone))
    assert str(lack).startswith("For step 2: mine.csv is missing") and lack.missing_file
    (tmp_path / "mine.csv").write_text(TABLE + "5,5,a\n")
    assert data_problems(open_lesson(alone)) == [lack]
    (tmp_path / "mine.csv").write_text(TABLE)
    assert not data_problems(open_lesson(alone))


def test_changed_data_is_still_named_after_another_screen_is_added(lecture):
    (lecture.parent / "data" / "mine.csv").write_text(TABLE + "5,5,a\n")
    add_step(lecture, Step("Later"))
    (lack,) = data_problems(open_lesson(lecture))
    assert "has changed" in str(lack) and lack.steps == (1,) and not lack.missing_file


def test_data_still_to_be_downloaded_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("BOOSTGUI_DATA", str(tmp_path))
    monkeypatch.setattr(usps, "cache_folder", lambda: tmp_path)
    (lack,) = data_problems(open_lesson(LESSONS["usps"]))
    assert "not on this computer" in str(lack) and not data_problems(open_lesson(LESSONS["bupa"]))


@pytest.mark.parametrize("content", ["my notes", json.dumps({"format": "boostgui experiment", "version": 1})])
def test_adding_to_another_kind_of_file_leaves_it_alone(tmp_path, content):
    path = tmp_path / "notes.json"
    path.write_text(content)
    with pytest.raises(InputError):
        add_step(path, Step())
    assert path.read_text() == content and not is_lesson(path)


def test_a_renamed_lesson_is_known(lecture):
    assert is_lesson(lecture.rename(lecture.with_name("Week 3.lesson (1).json")))


def test_the_command_line_refuses_a_bad_lesson_before_any_window(cli, lecture):
    lecture.write_text(
        lecture.read_text(encoding="utf-8").replace('"version": 2', '"version": 3'), encoding="utf-8"
    )
    for arguments, cause in (
        (["--lesson", "margin"], "margins"),
        (["--lesson", lecture], "newer boostgui"),
        (["bupa", "--lesson", "bupa"], "its own data"),
    ):
        status, _, err = cli(*arguments)
        assert status == 2 and cause in err


def test_the_manuals_example_runs(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "scripts.md").read_text(encoding="utf-8")
    manual = manual.partition("### Lessons")[2]
    path = tmp_path / f"example{SUFFIX}"
    path.write_text(manual.partition("```json")[2].partition("```")[0], encoding="utf-8")
    first, second = (step_reader(step, run(step.experiment))() for step in open_lesson(path).record.steps)
    assert first.lines[0][0] == "The first stump is x₁ > 2.5 → −1, with " and not second.absent


def test_the_editor_knows_what_every_number_means():
    assert [
        name for name in QUANTITIES if meaning_of(name) == name
    ] == [] and MEANINGS.keys() <= QUANTITIES.keys()
