"""A result as text for the terminal."""

from core.base import wording
from core.base.notation import Notation
from core.base.palette import curve_title
from core.base.table import ValueTable
from core.data.dataset import Dataset
from core.evaluation.regression import Regression
from core.experiment.result import Result
from core.reports.comparison import comparison_table, with_spread
from core.reports.rounds import readable_rounds

FIRST_ROUNDS = 10


def describe_data(result: Result) -> str:
    task = result.task
    rows, features = task.problem.X.shape
    size = f"{wording.plural(rows, 'row')}, {wording.plural(features, 'feature')}"
    if task.test is not None:
        size += f", {wording.plural(len(task.test.y), 'test row')}"
    names = task.class_names
    classes = f"{names[0]} is −1, {names[1]} is +1" if len(names) == 2 else f"{len(names)} classes"
    return f"{task.dataset.name}: {size}. Label {task.dataset.label}: {classes}."


def describe_method(result: Result) -> str:
    method, experiment = result.method, result.experiment
    rate = "" if method.learning_rate == 1 else f", learning rate {method.learning_rate:g}"
    return (
        f"{method.rule.title}, weak learner {wording.learner(experiment.boosting)}, "
        f"{wording.plural(method.rounds, 'round')}{rate}; {result.plan.description}; seed {experiment.seed}."
    )


def summary_text(result: Result, notation: Notation) -> str:
    fit = result.fit
    shown = min(FIRST_ROUNDS, len(fit.rounds))
    spread = " ± 1 SD" if result.plan.size > 1 else ""
    parts = [
        f"{describe_data(result)}\n{describe_method(result)}",
        f"The first {wording.plural(shown, 'round')} on {fit.name}, in {notation.title}'s notation:\n"
        + readable_rounds(fit, notation, shown).aligned(),
        wording.ending(fit),
        f"Curves, {result.subject}{spread}:\n{_milestones(result).aligned()}",
    ]
    if result.comparison.standings:
        parts.append(f"Beside its rivals, {result.subject}{spread}:\n{comparison_table(result).aligned()}")
    return "\n\n".join(part for part in parts if part)


def regression_text(regression: Regression, dataset: Dataset) -> str:
    experiment, standing = regression.experiment, regression.standing
    rows, features = regression.rows.X.shape
    lines = [
        f"{dataset.name}: {wording.plural(rows, 'row')}, {wording.plural(features, 'feature')}. "
        f"Target {dataset.target}.",
        f"Least squares {'with' if experiment.rivals.intercept else 'without'} an intercept; "
        f"{regression.plan.description}; seed {experiment.seed}.",
        "",
        f"Mean squared error{' ± 1 SD' * (regression.plan.size > 1)}: "
        f"training {with_spread(standing.estimate('train'))}, test {with_spread(standing.estimate('test'))}",
        f"Leave-one-out score on all rows (loocv): {wording.number(standing.facts['loocv'])}",
    ]
    return "\n".join(lines)


def _milestones(result: Result) -> ValueTable:
    last = result.method.rounds
    rounds = sorted({last, *(t for t in (1, 10, 100, 1000, 10_000, 100_000) if t < last)})
    columns: dict[str, list[str]] = {"Round": [str(t) for t in rounds]}
    for curve in result.curves:
        summary = result.summary(curve)
        if summary is not None and curve != "edge_bound":
            columns[curve_title(curve, result.protocol)] = [
                wording.number(summary.mean[t - 1], 4)
                + ("" if summary.sd is None else f" ± {wording.number(summary.sd[t - 1], 4)}")
                for t in rounds
            ]
    return ValueTable.of_columns(columns)
