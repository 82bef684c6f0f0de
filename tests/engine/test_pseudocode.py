"""Every rule's pseudocode, and Hastie's letters."""

import pytest

from core.analysis.moment import Moment
from core.analysis.words.narration import explanation, headline
from core.analysis.words.pseudocode import pseudocode
from core.base.typeset import Math, typeset
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.rules import RULES
from core.rules.parts import CHOICE, STEPS
from core.rules.settings import Boosting
from tests.engine.test_pictures import fitted, table
from tests.extending.hinge_rule import HingeDescent


def lines_at(result, **view):
    return pseudocode(Moment.of(result, ViewState(**view)))


def found(result, **view):
    return [each.found for each in lines_at(result, exact=True, **view) if each.found]


def test_adaboost_finds_the_textbooks_numbers_step_by_step():
    result = fitted("ten-points", "discrete", 3)
    so_far = ["all 1/10", "t = 3 of 3", "up to 1/6", "x₂ > 6.5 → +1", "= 3/22"]
    assert found(result, round=3, step=CHOICE) == so_far
    assert found(result, round=3) == [*so_far, "= ½ ln(19/3)", "Z = (√57)/11", "error 0.000"]
    assert found(result, round=0) == ["all 1/10"]
    assert [lines_at(result, round=t)[-1].lit for t in (2, 3)] == [False, True]


def test_gradient_boosting_finds_the_numbers_worked_by_hand():
    numbers = found(fitted("six-points", depth=1, learning_rate=0.5), round=1)
    assert numbers == ["= 6", "t = 1 of 4", "largest 8", "x > 3.5", "gain 96", "−4, 4", "−2, 2", "Σe² = 52"]


@pytest.mark.parametrize(
    ("data", "rule", "options"),
    [
        *(("ring", name, {}) for name in RULES),
        *((table(3), name, {}) for name in ("samme", "mh", "gradient", "newton", "forest")),
        ("wave", "gradient", {"loss": "huber", "subsample": 0.5}),
        ("wave", "newton", {"gamma": 1e9}),
        ("xor-corners", "discrete", {}),
    ],
)
def test_each_step_lights_its_own_lines_and_no_line_changes(data, rule, options):
    result = fitted(data, rule, 2, **options)
    for notation in ("schapire", "hastie"):
        first = lines_at(result, round=0, notation=notation)
        for step in STEPS:
            lines = lines_at(result, round=1, step=step, notation=notation)
            assert [each.line for each in lines] == [each.line for each in first]
            assert {each.step for each in lines if each.lit} - {None} == {step}
            assert not any(each.found for each in lines if (each.step or 0) > step)
        assert all(typeset(part).width for each in first for part in each.line if isinstance(part, Math))


def test_a_foreign_rule_gets_its_steps_and_quantities(monkeypatch):
    monkeypatch.setitem(RULES, "hinge", HingeDescent())
    result = run(Experiment(DataSource("ten-points"), boosting=Boosting(2, "hinge")))
    assert [(*each.line, each.found) for each in lines_at(result, round=1)[1:]] == [
        ("The rows", None),
        ("rows inside", "= 10.000"),
        ("Weak learner", "x₁ > 2.5 → −1"),
        ("Its share", None),
        ("New model", "error 0.300"),
    ]


@pytest.mark.parametrize(
    ("data", "rule"), [("ten-points", "discrete"), (table(3), "samme"), (table(3), "mh")]
)
def test_hasties_notation_has_none_of_schapires_letters(data, rule):
    result = fitted(data, rule, 2)
    moments = [Moment.of(result, ViewState(2, step, notation="hastie")) for step in STEPS]
    pieces = [part for each in pseudocode(moments[0]) for part in each.line]
    pieces += [part for each in moments for part in (headline(each), *explanation(each))]
    text = " ".join(map(str, pieces))
    assert all(
        each in text for each in (r"m = 1, \ldots, M", "G_{m}", r"\mathrm{err}_{m}", "G_{2}", "err = ")
    )
    assert not any(each in text for each in ("h_", "H_", "H(", "D_", "varepsilon", "ε", "_{t", "#+", "{#"))
