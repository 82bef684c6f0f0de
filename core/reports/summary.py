"""A result as text for the terminal."""

from core.analysis.words import phrases
from core.base import wording
from core.base.notation import Notation
from core.base.table import ValueTable
from core.data.task import Task
from core.evaluation.comparison import Comparison
from core.experiment import Experiment
from core.experiment.result import Result
from core.reports.comparison import comparison_table, with_spread
from core.reports.estimate import estimate_table
from core.reports.rounds import readable_rounds
from core.reports.tuning import tuning_text
from core.rivals import LEAST_SQUARES

FIRST_ROUNDS = 10


def describe_data(task: Task) -> str:
    rows, features = task.problem.X.shape
    size = f"{wording.plural(rows, 'row')}, {wording.plural(features, 'feature')}"
    if task.test is not None:
        size += f", {wording.plural(len(task.test.y), 'test row')}"
    names, label = task.class_names, task.dataset.label
    classes = f"{names[0]} is −1, {names[1]} is +1" if len(names) == 2 else f"{len(names)} classes"
    return f"{task.dataset.name}: {size}. " + (f"Label {label}: {classes}." if names else f"Target {label}.")


def describe_method(result: Result) -> str:
    method = result.method
    return (
        f"{method.rule.title}, weak learner {phrases.learner(result)}, "
        f"{wording.plural(method.rounds, 'round')}"
        f"{phrases.loss_and_rate(method)}; {result.plan.description}; seed {result.experiment.seed}."
        f"{phrases.weighting(result)}"
    )


def summary_text(result: Result, notation: Notation) -> str:
    fit = result.fit
    shown = min(FIRST_ROUNDS, len(fit.rounds))
    spread = " ± 1 SD" if result.plan.size > 1 else ""
    written = f", in {notation.title}'s notation" * bool(fit.method.definition(notation))
    parts = [
        f"{describe_data(result.task)}\n{describe_method(result)}",
        f"The first {wording.plural(shown, 'round')} on {fit.name}{written}:\n"
        + readable_rounds(fit, notation, shown).aligned(),
        phrases.ending(fit),
        f"Curves, {result.subject}{spread}:\n{_milestones(result).aligned()}",
    ]
    if estimate := estimate_table(result):
        parts.append(f"After round {result.method.rounds:,}, {result.subject}{spread}:\n{estimate.aligned()}")
    if result.comparison.results:
        parts.append(f"Beside its rivals, {result.subject}{spread}:\n{comparison_table(result).aligned()}")
    return "\n\n".join(part for part in parts + tuning_text(result) if part)


def least_squares_text(experiment: Experiment, task: Task, comparison: Comparison) -> str:
    result, plan = comparison.results[LEAST_SQUARES], comparison.plan
    train, test = (with_spread(result.history.estimate(curve)) for curve in ("train", "test"))
    lines = [
        describe_data(task),
        f"Least squares {'with' if experiment.rivals.intercept else 'without'} an intercept; "
        f"{plan.description}; seed {experiment.seed}.",
        "",
        f"Mean squared error{' ± 1 SD' * (plan.size > 1)}: training {train}, test {test}",
        f"Leave-one-out score on all rows (loocv): {wording.number(result.facts['loocv'])}",
    ]
    return "\n".join(lines)


def _milestones(result: Result) -> ValueTable:
    last = result.method.rounds
    rounds = sorted({last, *(t for t in (1, 10, 100, 1000, 10_000, 100_000) if t < last)})
    columns: dict[str, list[str]] = {"Round": [str(t) for t in rounds]}
    others = [
        curve
        for each in result.metrics[1:]
        if not each.is_error
        for curve in (each.train_curve, each.test_curve)
    ]
    for curve in result.curves:
        summary = result.summary(curve)
        if summary is not None and curve != "edge_bound" and curve not in others:
            columns[result.title(curve)] = [
                wording.number(summary.mean[t - 1], 4)
                + ("" if summary.sd is None else f" ± {wording.number(summary.sd[t - 1], 4)}")
                for t in rounds
            ]
    return ValueTable.of_columns(columns)
