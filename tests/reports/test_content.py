import math
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from core.analysis.pictures.curves import curves_picture, foreign_series, own_series
from core.base import wording
from core.base.errors import InputError
from core.data.source import PAINTED, PASTED, DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment, PlacedStump
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.model.stump import Stump
from core.reports.chapter import ResultCache
from core.reports.latex import latex_text
from core.reports.pages import typeset
from core.reports.presets import PRESETS
from core.reports.round_exhibits import equivalent_thresholds
from core.reports.settings import Report, Section
from core.rivals.settings import Rivals
from core.rules import RULES
from core.rules.settings import Boosting
from core.saving.report_folder import write_report
from core.saving.saved import Saved


def curves_of(chapter):
    return chapter.exhibits["errors"].drawing.pictures[0].panels[0].marks


def chapter_of(data, view=None, exhibits=(), **settings):
    source = DataSource(data) if isinstance(data, str) else data
    experiment = Experiment(source, **{"boosting": Boosting(5)} | settings)
    return ResultCache().chapter(Section(experiment, view or ViewState(), exhibits))


def test_names_stay_text(tmp_path, text_of, columns_of):
    feature, positive, comment = "=a_b%$\\x$<", "_$y$", '#panic("no") *b* $x^$ <c> @d // e'
    table = f"{feature},other\x01,label\n" + "".join(
        f"{i},{i % 2},{positive if i > 2 else '=no'}\n" for i in range(6)
    )
    section = Section(
        Experiment(DataSource(PASTED, pasted=table), positive=(positive,)),
        exhibits=("stumps", "each-stump"),
        comments={"each-stump": comment},
    )
    report = Report("#[title_1]", "A & $B \ud800", "100% <ok>", (section,))
    pages = typeset(report, [ResultCache().chapter(section)], preview_ppi=20)
    write_report(tmp_path, Saved.of_report(report), pages)
    text, figure = text_of(tmp_path / "report.pdf"), text_of(tmp_path / "figure-1-each-stump.pdf")
    assert all(words in text for words in (feature, positive, comment, "#[title_1]", "A & $B", "100% <ok>"))
    assert feature in figure and positive in figure
    ElementTree.parse(tmp_path / "figure-1-each-stump.svg")
    cells = columns_of(tmp_path / "table-1-stumps.csv")
    assert (cells["feature"], cells["class_below"]) == ([f"'{feature}"], ["'=no"])
    assert r"=a\_b\%\$\textbackslash{}x\$\textless{}" in (tmp_path / "table-1-stumps.tex").read_text("ascii")
    assert len(pages.places) == 2 and pages.pictures[0].startswith(b"\x89PNG")


def test_latex_has_no_ligatures_or_options():
    assert (
        latex_text("[a] --- ?` {#&~^}") == r"{[}a] -{}-{}- ?{`} \{\#\&\textasciitilde{}\textasciicircum{}\}"
    )


def test_latex_needs_no_package_for_greek_or_separate_accents():
    assert latex_text("Δβω ≈ 10⁻³ e\u0301") == r"$\Delta$$\beta$$\omega$ $\approx$ 10$^-$$^3$ é"


@pytest.mark.parametrize(("header", "words"), [("", "in column 2:"), ("x,kind\n", "in the column “kind”:")])
def test_a_label_without_a_name_is_known_by_its_number(header, words):
    source = DataSource(PASTED, pasted=f"{header}1,a\n2,b\n3,a\n")
    assert words in chapter_of(source, exhibits=("milestones",)).set_up["Data"]


@pytest.mark.parametrize(
    ("cells", "end"), [(("yes", "no"), "… = no"), (("1", "2"), "…year_02")], ids=["category", "number"]
)
def test_a_long_features_end_stays(cells, end):
    table = "adoption_of_the_budget_resolution_year_02,class\n" + "{},a\n{},b\n".format(*cells) * 2
    exhibits = chapter_of(DataSource(PASTED, pasted=table), exhibits=("stumps", "rounds")).exhibits
    assert all(end in each.sheet.rows[1][1] for each in exhibits.values())


def test_a_power_of_ten_carries_over():
    log = math.log(9.97) - 400 * math.log(10)
    assert (wording.from_log(log), wording.power_from_log(log)) == ("1.0e−399", "1.0 × 10⁻³⁹⁹")


def test_a_slanted_boundary_has_no_stairs():
    chapter = chapter_of("ten-points", exhibits=("vote",), boosting=Boosting(1, learner="logistic"))
    corners = chapter.exhibits["vote"].drawing().axes[0].lines[0].get_xydata()
    assert 2 <= len(corners) < 20


def test_no_line_crosses_a_points_name():
    points = ((0, 0, -1), (9, 4.9, -1), (5, 6.5, 1), (5.1, 6.5, 1), (9, 10, 1))
    figure = chapter_of(DataSource(PAINTED, points=points), exhibits=("vote",)).exhibits["vote"].drawing()
    figure.draw_without_rendering()
    (axes,) = figure.axes
    line, boxes = axes.lines[0].get_window_extent(), [text.get_window_extent() for text in axes.texts]
    assert line.width > line.height and len(boxes) == 5
    assert not any(box.overlaps(line) for box in boxes)
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_wrong_codes_loss_does_not_flatten_the_plot():
    result, view = run(Experiment(DataSource("four-points"), boosting=Boosting(2))), ViewState()
    series = own_series(result, view) + foreign_series(result, {"bound": np.array([2, 1e9])}, "mine: ")
    (panel,) = curves_picture(result, view, series, {}, rounds=2, shown=2).panels
    assert panel.y.span[1] == 1.04


def test_the_interval_holds_exactly_the_equivalent_thresholds():
    result = ResultCache().result(Experiment(DataSource("bupa"), boosting=Boosting(30)))
    X = result.task.problem.X
    for round in result.fit.rounds:
        low, high = equivalent_thresholds(result.task, round.stump)

        def same(threshold, stump=round.stump):
            return (replace(stump, threshold=threshold).predict(X) == stump.predict(X)).all()

        assert same(low) and same(np.nextafter(high, -np.inf)) and not same(high)
        assert low == -np.inf or not same(np.nextafter(low, -np.inf))


def test_close_values_are_told_apart():
    points = ((1.0000001, 0, -1), (1.0000003, 0, 1))
    row = chapter_of(DataSource(PAINTED, points=points)).exhibits["stumps"].sheet.rows[1]
    assert row[3:5] == ["1.0000002", "[1.0000001, 1.0000003)"]


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_has_its_facts(rule):
    chapter = chapter_of("ten-points", boosting=Boosting(4, rule))
    assert RULES[rule].title in chapter.set_up["Method"]
    assert ("has no bound" in " ".join(chapter.measured)) == (rule == "logit")
    first = "trees" if RULES[rule].learners == ("tree",) else "stumps"
    assert {"errors", first, "rounds", "weights", "each-stump", "vote"} <= set(chapter.exhibits)


def test_how_a_run_ended_is_stated():
    assert "Stalled in round 1" in chapter_of("xor-corners").measured[-1]
    assert "no round is without training error: the least is 0.5000" in chapter_of("xor-corners").measured[1]
    placed = chapter_of("ten-points", placed=(PlacedStump(2, Stump(0, 5.0, 1, 1)),))
    assert "placed by hand in round 2" in placed.set_up["Method"]


def test_a_bound_below_the_smallest_float():
    chapter = chapter_of("four-points", exhibits=("milestones",), boosting=Boosting(3000))
    assert chapter.measured[2].count("× 10⁻") == 2


def test_the_view_decides_what_the_error_bars_mean():
    evaluation = Evaluation("bootstrap", repeats=4)
    usual = chapter_of("sonar", evaluation=evaluation)
    other = chapter_of("sonar", ViewState(spread="se", bootstrap_error="e632"), evaluation=evaluation)
    assert "±1 standard error" in other.set_up["Error bars"] and "0.368" in other.set_up["Protocol"]
    assert "out-of-bag error is" in usual.measured[0] and ".632 error is" in other.measured[0]
    sd, se = (np.diff(curves_of(each)["training error spread"].y)[::6] for each in (usual, other))
    assert se == pytest.approx(sd / 2)


def test_curves_differ_in_more_than_colour():
    keys = chapter_of("ring", ViewState(edge_bound=True)).exhibits["errors"].drawing.pictures[0].keys
    assert len({key.dashes for key in keys}) == len({key.marker for key in keys}) == len(keys) == 4


def test_rivals_get_a_table_and_lines():
    chapter = chapter_of("ring", rivals=Rivals(("stump",)))
    boosting, stump = chapter.exhibits["rivals"].numbers.rows
    assert stump[1] == curves_of(chapter)["training error"].y[0] > boosting[1]
    assert curves_of(chapter)["One stump"].at == stump[3]


@pytest.mark.parametrize("points", [((0, 0, -1), (1, 0, 1)), ((0, 0, -1), (0, 0, 1), (0, 0, -1))])
def test_degenerate_runs_are_drawn(points):
    view = ViewState(log_errors=True, log_rounds=True)
    chapter = chapter_of(DataSource(PAINTED, points=points), view, ("errors", "vote"), boosting=Boosting(1))
    for exhibit in chapter.exhibits.values():
        figure = exhibit.drawing()
        figure.draw_without_rendering()
        assert np.isfinite([figure.axes[0].get_xlim(), figure.axes[0].get_ylim()]).all()


def test_six_points_by_hand():
    chapter = chapter_of("six-points", boosting=Boosting(3, "gradient", depth=1, learning_rate=1))
    assert "The number to predict is in the column “y”, from 1 to 14" in chapter.set_up["Data"]
    assert "squared loss" in chapter.set_up["Method"]
    assert "the mean absolute error is 0.8000 (R² = 0.960) on the training rows" in chapter.measured[1]
    assert list(chapter.exhibits["rounds"].sheet.rows[2]) == ["2", "x > 5.5", "2", "−4/5, 4", "44/5", "22/15"]
    assert [row[3:] for row in chapter.exhibits["trees"].sheet.rows[1:4]] == [
        ["x > 3.5", "96", ""],
        ["", "", "−4"],
        ["", "", "4"],
    ]
    assert chapter.exhibits["weights"].numbers.rows[0][:6] == [
        1,
        1,
        -5,
        -1,
        pytest.approx(-0.2),
        pytest.approx(-1),
    ]


def test_a_forest_states_its_draws_and_what_was_left_out():
    chapter = chapter_of("diabetes", exhibits=("trees", "stumps"), boosting=Boosting(2, "forest"))
    assert chapter.set_up["Seed"] == "0" and chapter.set_up["Left out"].endswith(": stumps.")
    assert "out-of-bag mean squared error" in chapter.measured[2]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_about_adaboost_refuses_a_number(preset):
    with pytest.raises(InputError, match="needs classes"):
        ResultCache().chapter(PRESETS[preset].sections(Experiment(DataSource("six-points")))[0])
