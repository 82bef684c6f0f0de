"""Metrics over replicates, weights, the table of rows, and the comparison of two runs."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.utils.class_weight import compute_sample_weight

import core
from core.analysis.confusion import judge
from core.analysis.duel import duel
from core.analysis.geometry.plane import Plane
from core.analysis.geometry.plane_vote import plane_vote
from core.analysis.held_out import finally_held_out
from core.analysis.moment import Moment
from core.analysis.pictures.curves import compared_series, curves_picture, own_series, with_cursor
from core.analysis.rows import row_table
from core.base.errors import InputError
from core.data.read_settings import ReadSettings
from core.data.source import PASTED, DataSource
from core.evaluation.metrics import METRICS
from core.evaluation.paired import corrected_interval
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.reports.comparison import comparison_rows
from core.reports.exhibit import Study
from core.reports.exhibits import exhibits_of
from core.reports.figures import images_of
from core.rivals.settings import Rivals
from core.rules import RULES
from core.rules.settings import Boosting

CV = Evaluation("cv")


def table(weights=None, *, number=False, **columns):
    lines = [columns, *zip(*columns.values(), strict=True)]
    read = ReadSettings(**{"target" if number else "label": "y"}, weights=weights)
    return DataSource(PASTED, pasted="\n".join(",".join(map(str, line)) for line in lines), read=read)


def noisy(rows=120, seed=0, cut=0.6):
    a, b, noise = np.random.default_rng(seed).normal(size=(3, rows)).round(3)
    return {"a": a, "b": b, "y": (a + 0.7 * noise > cut).astype(int)}


def folds(result):
    return [result.plan.counts(each) > 0 for each in range(result.plan.size)]


@pytest.mark.parametrize("rule", ["discrete", "logit", "gradient"])
def test_curves_are_those_of_a_balanced_estimator_fitted_on_each_fold(rule):
    columns, metrics = noisy(), ("auc", "f1", "error")
    result = run(
        Experiment(
            table(**columns), (), (), Boosting(4, rule), CV, metrics=metrics, threshold=0.3, balance=True
        )
    )
    X, y = result.task.problem.X, columns["y"]
    for fold, train in enumerate(folds(result)):
        model = (core.GradientClassifier if rule == "gradient" else core.BoostClassifier)(
            rounds=4, algorithm=rule
        )
        model.fit(X[train], y[train], compute_sample_weight("balanced", y[train]))
        p, truth = model.predict_proba(X[~train])[:, 1], y[~train]
        expected = sk.roc_auc_score(truth, p), sk.f1_score(truth, p > 0.3), np.mean((p > 0.3) != truth)
        assert [result.history.at(each.test_curve, 4)[fold] for each in result.metrics] == pytest.approx(
            expected
        )


@pytest.mark.parametrize("rule", RULES)
def test_a_weight_is_so_many_copies_and_a_row_of_weight_0_tests_nothing(rule):
    columns, w = noisy(40), np.arange(40) % 3
    weighted = Experiment(table("w", **columns, w=w), boosting=Boosting(3, rule), metrics=("log-loss",))
    copies = replace(weighted, data=table(**{name: each.repeat(w) for name, each in columns.items()}))
    one, other = run(weighted), run(copies)
    assert one.task.dataset.features == ("a", "b")
    assert one.summary("train_log-loss").mean == pytest.approx(other.summary("train_log-loss").mean)
    assert one.summary("test") is None


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"data": table("w", a=[1, 2], y=[0, 1], w=[1, -1])}, "w has .-1. in line 3"),
        ({"data": table("w", a=[1, 2], y=[0, 1], w=[1, ""])}, "w has none in line 3"),
        ({"data": table("y", a=[1, 2], y=[0, 1])}, "two roles"),
        ({"data": DataSource("wave"), "balance": True}, "Only classes"),
        ({"data": DataSource("wave"), "threshold": 0.3}, "for two classes"),
        ({"threshold": 1}, "below 1"),
    ],
)
def test_bad_settings_are_named(changes, cause):
    with pytest.raises(InputError, match=cause):
        run(Experiment(**changes))


def test_a_guess_scores_as_scikit_learns_dummies():
    columns = noisy(61)
    for number, dummy, name, score in (
        (False, DummyClassifier(), "error", lambda model, y: sk.zero_one_loss(y, model.predict(y))),
        (False, DummyClassifier(), "log-loss", lambda model, y: sk.log_loss(y, model.predict_proba(y))),
        (True, DummyRegressor(), "r2", lambda model, y: model.score(y, y)),
    ):
        result, y = run(Experiment(table(number=number, **columns), (), (), Boosting(1), CV)), columns["y"]
        expected = np.mean([score(dummy.fit(y[train], y[train]), y[~train]) for train in folds(result)])
        assert result.guess(METRICS[name]) == pytest.approx(expected)


def test_a_rare_class_is_warned_of_until_another_metric_judges():
    rare = Experiment(table(a=range(100), b=[0, 1] * 50, y=[0] * 97 + [1] * 3), (), (), Boosting(1), CV)
    assert "Only 3% of the rows are “1”" in run(rare).rarity_warning
    assert not run(replace(rare, data=table(**noisy()))).rarity_warning
    judged = run(replace(rare, metrics=("auc",)))
    assert not judged.rarity_warning
    assert judged.notes == ["Left out of the test AUC, since their test rows are all alike: 2 of 5 folds."]


def test_pooled_plots_equal_scikit_learns():
    result = run(Experiment(table(**noisy()), (), (), Boosting(5, "gradient"), CV))
    held, loss = finally_held_out(result), result.method.loss
    verdicts, p = judge(loss, held.scores, held.y, np.ones(120), 0.4), loss.probabilities(held.scores)[:, 1]
    assert verdicts.matrix.tolist() == sk.confusion_matrix(held.y > 0, p > 0.4).tolist()
    assert verdicts.average_precision == pytest.approx(sk.average_precision_score(held.y, p))
    assert np.allclose(
        verdicts.calibration, calibration_curve(held.y, p, n_bins=10, strategy="quantile")[::-1]
    )


def rows_of(experiment):
    result = run(experiment)
    return row_table(Moment.of(result, ViewState()), finally_held_out(result))


def test_flipped_labels_come_first_and_noise_has_none_in_doubt():
    columns = noisy(200)
    y, flipped = (columns["a"] > 0).astype(int), np.argsort(columns["a"])[[30, 60, 160]]
    y[flipped] ^= 1
    named = {"name": [f"=row {each}" for each in range(200)], **columns, "y": y}
    experiment = Experiment(table(**named), (), (), Boosting(40, "gradient", depth=1), CV)
    rows = rows_of(experiment)
    assert (
        set(rows.worst_first[:3]) == set(flipped)
        and rows.doubtful[flipped].all()
        and rows.doubtful.sum() <= 5
    )
    first = next(csv.DictReader(rows.exported().delimited().splitlines()))
    point = int(first["row"]) - 1
    assert (first["name"], float(first["a"])) == (f"'=row {point}", columns["a"][point])
    noise = table(**columns | {"y": np.random.default_rng(1).integers(2, size=200)})
    assert not rows_of(replace(experiment, data=noise, boosting=Boosting(10, "forest"))).doubtful.any()


def test_the_interval_is_nadeau_and_bengios():
    differences = np.array([0.01, 0.02, 0.03, 0.04, 0.05])
    half = stats.t.ppf(0.975, 4) * (0.00025 * (1 / 5 + 1 / 4)) ** 0.5
    assert list(vars(corrected_interval(differences, 1 / 4)).values()) == pytest.approx(
        [0.03, 0.03 - half, 0.03 + half]
    )


@pytest.mark.parametrize("metric", ["error", "auc"])
def test_trees_beat_stumps_on_xor_and_no_run_beats_itself(metric):
    a, b = np.random.default_rng(0).normal(size=(2, 200)).round(3)
    stumps = Experiment(table(a=a, b=b, y=(a * b > 0) * 1), (), (), Boosting(8), CV, metrics=(metric,))
    weak, strong = run(stumps), run(replace(stumps, boosting=Boosting(8, learner="tree", depth=3)))
    assert (duel(strong, weak).winner, duel(weak, strong).winner, duel(weak, weak).winner) == (0, 1, None)
    assert duel(strong, weak).interval.mean == pytest.approx(
        np.subtract(*(each.summary(METRICS[metric].test_curve).mean[-1] for each in (strong, weak)))
    )
    with pytest.raises(InputError, match="same rows"):
        duel(weak, run(replace(stumps, seed=1)))


def test_on_noise_runs_are_seldom_told_apart_where_a_plain_t_test_often_does():
    corrected = plain = 0
    for seed in range(30):
        a, b, y = np.random.default_rng(seed).normal(size=(3, 60)).round(3)
        runs = (
            run(Experiment(table(x=x, y=(y > 0) * 1), (), (), Boosting(1), Evaluation("cv", repeats=4)))
            for x in (a, b)
        )
        found = duel(*runs)
        corrected += found.winner is not None
        plain += stats.ttest_1samp(found.differences, 0).pvalue < 0.05
    assert corrected <= 3 and plain >= 9, (corrected, plain)


@pytest.mark.parametrize("rule", ["discrete", "forest"])
def test_the_canvas_follows_the_threshold(rule):
    result = run(Experiment(table(**noisy()), boosting=Boosting(5, rule), threshold=0.1))
    vote = plane_vote(result.fit, Plane(result.task, (0, 1))).after(5)
    p = result.method.loss.probabilities(vote.scores.ravel())[:, 1]
    assert ((p > 0.1) & (p < 0.5)).any() and np.array_equal(vote.classes().ravel(), p > 0.1)


def test_the_command_line_and_python(run_json, tmp_path):
    path = tmp_path / "rows.csv"
    found = run_json(
        "ring",
        "--protocol",
        "cv",
        "--rounds",
        "20",
        "--metric",
        "auc,error",
        "--against",
        "rounds=1",
        "--rows",
        str(path),
    )
    assert list(found["metrics"]) == ["auc", "error"] and found["metrics"]["auc"]["guess"] == 0.5
    assert found["metrics"]["error"]["test"] == found["curves"]["test"]
    assert (found["against"]["better"], found["against"]["rounds"]) == (0, [20, 1])
    lines = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert np.mean([bool(line["verdict"]) for line in lines]) == pytest.approx(
        found["curves"]["test"]["mean"][-1]
    )
    settings = {"evaluation": {"protocol": "cv"}, "metrics": ["auc", "error"]}
    long, short = ({"data": {"name": "ring"}, "boosting": {"rounds": each}, **settings} for each in (20, 1))
    assert core.compare(long, short) == found["against"]
    assert core.held_out_rows(long)["p(label)"].tolist() == [float(line["p(label)"]) for line in lines]


@pytest.mark.parametrize(
    ("data", "metric", "made"),
    [
        (table(**noisy()), "f1", {"confusion", "roc", "precision-recall", "calibration", "threshold"}),
        (
            table(**noisy() | {"y": np.arange(120) % 3}),
            "auc",
            {"confusion", "roc", "precision-recall", "calibration"},
        ),
        (DataSource("wave"), "r2", {"predicted"}),
    ],
)
def test_a_projects_report(data, metric, made):
    result = run(Experiment(data, (), (), Boosting(3), CV, metrics=(metric,)))
    exhibits = exhibits_of(Study(result, ViewState()), ())
    assert set(list(exhibits)[: list(exhibits).index("errors")]) == {
        "estimate",
        "metric",
        "worst-rows",
        *made,
    }
    assert exhibits["estimate"].numbers.rows[0][1] == result.summary(f"test_{metric}").mean[-1]
    for name in {"metric", *made} - {"confusion"}:
        assert images_of(exhibits[name].drawing, ["svg"])


def test_a_projects_report_judges_the_round_at_the_cursor():
    def study(rounds, view):
        experiment = Experiment(
            DataSource("bupa"), boosting=Boosting(rounds), evaluation=Evaluation("cv", 2), metrics=("f1",)
        )
        return Study(run(experiment), view)

    names = ("estimate", "confusion", "importance", "dependence", "one-row", "worst-rows")
    at_cursor, ended = (exhibits_of(each, names) for each in (study(12, ViewState(3)), study(3, ViewState())))
    for name in names:
        assert at_cursor[name].numbers.rows == ended[name].numbers.rows, name
    assert "after round 3" in at_cursor["confusion"].caption
    assert "optimistic" in at_cursor["estimate"].caption and "optimistic" not in ended["estimate"].caption


@pytest.mark.parametrize(("chosen", "compared"), [("f1", "f1"), ("auc", "error")])
def test_rivals_are_compared_by_the_chosen_metric_if_they_have_it(chosen, compared):
    settings = {"boosting": Boosting(1), "evaluation": CV, "metrics": (chosen,), "rivals": Rivals(("stump",))}
    result = run(Experiment(DataSource("bupa"), **settings))
    boosting, stump = comparison_rows(result)
    assert stump.test == boosting.test == result.history.estimate(METRICS[compared].test_curve)
    assert any("compared by their error" in note for note in result.notes) == (chosen != compared)


def test_weights_do_not_train_a_rival():
    columns = {"x": range(20), "y": ["a"] * 10 + ["b"] * 9 + ["a"], "w": [1] * 19 + [1000]}
    settings = {"boosting": Boosting(1), "evaluation": CV, "rivals": Rivals(("stump",))}
    plain = {name: values for name, values in columns.items() if name != "w"}
    levels = [
        run(Experiment(data, **settings)).rival_levels() for data in (table("w", **columns), table(**plain))
    ]
    assert levels[0] == levels[1]


@pytest.mark.parametrize(("rate", "diverges"), [(0.1, False), (1, True)])
def test_a_diverging_loss_is_told_and_leaves_the_errors_readable(rate, diverges):
    boosting = Boosting(60, "gradient", learning_rate=rate, depth=3, subsample=0.3)
    result = run(Experiment(DataSource("bupa"), boosting=boosting))
    assert any("smaller learning rate" in note for note in result.notes) == diverges
    picture = curves_picture(result, ViewState(), own_series(result, ViewState()), {}, rounds=60, shown=60)
    assert picture.panels[0].y.span[1] < 3


def test_a_run_pinned_before_the_metric_was_chosen_says_so():
    pinned = run(Experiment(DataSource("bupa"), boosting=Boosting(2), evaluation=CV))
    result = run(replace(pinned.experiment, boosting=Boosting(3), metrics=("auc",)))
    series = list(compared_series(result, [pinned], ViewState()))
    picture = with_cursor(curves_picture(result, ViewState(), series, {}, rounds=3, shown=3), series, 2)
    assert "pinned without its AUC" in picture.keys[2].text
