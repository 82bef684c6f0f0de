"""What a report says in words: how the experiment was set up, and what was measured."""

import math
from pathlib import Path

import numpy as np

from core.analysis.misses import Misses
from core.analysis.words import numbers, phrases, tuning
from core.base import wording
from core.base.files import checksum
from core.base.numeric import TAU
from core.base.remedies import without_remedies
from core.data.builtin import BUILT_IN
from core.data.points import SIGN_CLASSES
from core.evaluation.history import Estimate
from core.evaluation.protocols import PROTOCOLS
from core.experiment.result import Result
from core.learners import own_file
from core.reports.comparison import with_spread
from core.reports.curve_exhibits import after_round, summaries
from core.reports.exhibit import Study

_MOST_NOTES = 8


def heading(result: Result) -> str:
    name = result.experiment.data.name
    data = BUILT_IN[name].title if name in BUILT_IN else wording.shorten(result.task.dataset.name, 50)
    protocol = (
        ""
        if not result.plan.resamples
        else f", {PROTOCOLS[result.experiment.evaluation.protocol].title.lower()}"
    )
    return f"{data}: {result.method.rule.title}{protocol}"


def set_up(study: Study) -> dict[str, str]:
    result = study.result
    sample = result.fit.sample
    draws = not np.array_equal(result.method.rule.counts(sample, result.method, 1), sample.counts)
    seeded = draws or PROTOCOLS[result.experiment.evaluation.protocol].seeded
    notes = [*result.notes, *result.task.dataset.notes]
    left_out = f" (And {len(notes) - _MOST_NOTES} more.)" if len(notes) > _MOST_NOTES else ""
    statements = {
        "Data": _data(result),
        "Source": _source(result),
        "Method": _method(result),
        "Protocol": _protocol(study),
        "Seed": f"{result.experiment.seed}{'' if seeded else ' (this protocol draws nothing at random)'}",
        "Notation": result.method.rule.conventions(result.method, study.moment.notation),
        "Error bars": _error_bars(study),
        "Code": _code(study),
        "Notes": " ".join(wording.shorten(without_remedies(note), 300) for note in notes[:_MOST_NOTES])
        + left_out,
    }
    return {name: text for name, text in statements.items() if text}


def _data(result: Result) -> str:
    task, source = result.task, result.experiment.data
    rows, features = task.problem.X.shape
    text = f"{task.dataset.name}: {wording.plural(rows, 'row')}, {wording.plural(features, 'feature')}"
    if task.test is not None:
        text += f", and a separate test set of {wording.plural(len(task.test.y), 'row')}"
    what = "Classes" if task.groups else "The number to predict is"
    text += f". {what} in {wording.column(task.dataset.label)}"
    if not task.groups:
        low, high = (
            wording.threshold(float(each), 4) for each in (task.problem.y.min(), task.problem.y.max())
        )
        text += f", from {low} to {high}."
    elif len(task.groups) > 2:
        text += f": {wording.shorten(', '.join(task.class_names), 120)} ({len(task.groups)} in all)."
    else:
        minus, plus = (
            f"{wording.shorten(name, 60)} ({wording.plural(int(count), 'row')})"
            for name, count in zip(
                task.class_names, np.bincount(task.problem.y > 0, minlength=2), strict=True
            )
        )
        plain = task.class_names == SIGN_CLASSES
        text += (
            f": {minus.replace('-', '−')} and +{plus}." if plain else f": {minus} is −1, and {plus} is +1."
        )
    if source.name in BUILT_IN and (toy := BUILT_IN[source.name].toy):
        drawn = source.toy
        noise = toy.noise if drawn.noise is None else drawn.noise
        text += f" Drawn from seed {drawn.seed}, with noise {noise:g}"
        share, fate = (
            (drawn.flip, "labels flipped") if task.groups else (drawn.outliers, "rows made outliers")
        )
        text += f" and {100 * share:g}% of the training {fate}." if share else "."
    return text


def _source(result: Result) -> str:
    dataset, built_in = result.task.dataset, BUILT_IN.get(result.experiment.data.name)
    # What is downloaded describes how to get it, which is nothing to hand in.
    return (
        dataset.credit
        if built_in and built_in.downloads
        else f"{dataset.description} {dataset.credit}".strip()
    )


def _method(result: Result) -> str:
    method = result.method
    text = f"{method.rule.title} for {wording.plural(method.rounds, 'round')}{phrases.loss_and_rate(method)}."
    text += f" Weak learner: {phrases.learner(result)}"
    text += ", of least weighted error." if method.classic else "."
    text += phrases.weighting(result)
    if placed := [str(t) for t, round in enumerate(result.fit.rounds, 1) if round.placed]:
        text += (
            f" In the model on {result.fit.name}, the stump was placed by hand in round {', '.join(placed)}."
        )
    return text


def _protocol(study: Study) -> str:
    result = study.result
    text = f"{wording.capitalised(result.plan.description)}."
    if not result.plan.resamples:
        tested = result.task.test is not None
        return f"{text} {'Tested on the separate test set.' if tested else 'No row is held out.'}"
    return f"{text} {result.plan.test_curves[study.test_curve]}".strip()


def _error_bars(study: Study) -> str:
    plan = study.result.plan
    if plan.size == 1:
        return "None: there is one fit."
    over = f"over the {wording.plural(plan.size, plan.unit)}"
    if study.view.spread == "se":
        return f"±1 standard error: the sample standard deviation {over}, divided by √{plan.size}."
    return f"±1 sample standard deviation (SD) {over}, around their mean."


def _code(study: Study) -> str:
    learner, own = study.result.experiment.boosting.learner, study.own
    parts = []
    if own_file.is_file(learner):
        digest = (checksum(learner) or "unknown")[:12]
        parts.append(f"The weak learner is the code in {Path(learner).name} (SHA-256 {digest}).")
    if own:
        return " ".join([*parts, own.statement])
    return " ".join([*parts, f"{'Everything else' if parts else 'All results'} computed by boostgui."])


def measured(study: Study) -> list[str]:
    ending = phrases.ending(study.result.fit)
    if ending and study.result.plan.resamples:
        ending = f"On {study.result.fit.name}: {ending}"
    fitted = _no_training_error(study) if study.result.task.groups else _misses(study)
    sweep = study.result.sweep
    tuned = [tuning.best(sweep), tuning.nested(sweep), tuning.nested_choices(sweep)] if sweep else []
    return list(filter(None, [_best_round(study), fitted, _out_of_bag(study), _gap(study), ending, *tuned]))


def _best_round(study: Study) -> str:
    result, shown = study.result, summaries(study)
    curve = study.test_curve if study.test_curve in shown else "train"
    metric, sign = result.chosen_metric, 1
    if not metric.is_error and (own := summaries(study, [metric.test_curve])):
        shown, curve, sign = own, metric.test_curve, -1 if metric.higher_is_better else 1
    mean, last = sign * shown[curve].mean, result.method.rounds
    best = int(np.argmax(mean <= mean.min() + TAU * abs(mean.min()))) + 1
    at_best, at_last = (after_round(study, shown[curve], t) for t in (best, last))
    name, noun = _named(result, curve), "error" if curve == study.test_curve else "score"
    text = f"The best round is {best:,}, where the {name} is {at_best}"
    text += "." if best == last or at_best == at_last else f"; after round {last:,} it is {at_last}."
    if curve == "train":
        return f"{text} There are no test rows to judge by."
    return text if best == last else f"{text} Chosen by that same {noun}, the best value is optimistic."


def _no_training_error(study: Study) -> str:
    result = study.result
    own = result.fit.curve("train")
    if (own == 0).any():
        text = f"On {result.fit.name}, the first round with no training error is {int(own.argmin()) + 1:,}."
    else:
        least = f"the least is {own.min():.4f}, in round {int(own.argmin()) + 1:,}"
        text = f"On {result.fit.name}, no round is without training error: {least}."
    if not result.plan.resamples:
        return text
    mean = summaries(study)["train"].mean
    fits = f"every {result.plan.unit}" if result.plan.size > 1 else f"the {result.plan.unit}"
    if (mean == 0).any():
        return f"{text} The first round in which {fits} has none is {int(np.argmax(mean == 0)) + 1:,}."
    return text


def _misses(study: Study) -> str:
    fit, t, held = study.result.fit, study.judged.t, study.held_out
    rows = fit.train_points
    sides = {f"the {held.adjective} rows": Misses.of(held.y, held.scores)} if held else {}
    sides[f"the training rows of the model on {fit.name}"] = Misses.of(fit.y[rows], fit.scores(t)[rows])
    parts = [
        wording.number(misses.absolute, 4)
        + ("" if misses.r_squared is None else f" (R² = {wording.number(misses.r_squared)})")
        + f" on {name}"
        for name, misses in sides.items()
    ]
    return f"After round {t:,}, the mean absolute error is {', and '.join(parts)}."


def _out_of_bag(study: Study) -> str:
    fit = study.result.fit
    if math.isnan(error := fit.values[-1].get("oob", math.nan)):
        return ""
    return (
        f"On {fit.name}, judging each row by the trees that never saw it gives an "
        f"{fit.method.style('oob').title} of {with_spread(Estimate(error, None, 1))}."
    )


def _named(result: Result, curve: str) -> str:
    if result.task.groups or result.plan.size == 1:
        return _mean(result) + result.title(curve)
    return f"{result.title(curve)}, averaged over the {result.plan.unit}s,"


def _gap(study: Study) -> str:
    result, shown = study.result, summaries(study)
    if result.method.threshold:
        return ""  # ∏Z bounds the error at ½
    if "bound" not in shown:
        weighs = numbers.emphasis_kind(study.moment).relative
        return f"{result.method.rule.title} has no bound ∏Z." * weighs
    bounded = "hamming" if "hamming" in shown else "train"
    bound, error, mean = shown["bound"].mean[-1], shown[bounded].mean[-1], _mean(result)
    at_last = _small(float(result.history.log_mean("bound")[-1]))
    gap = f"{bound - error:.4f}" if error else at_last
    return (
        f"After round {result.method.rounds:,}, the {mean}bound ∏Z is "
        f"{at_last} and the {mean}{result.title(bounded)} is {error:.4f}: "
        f"the gap to the bound is {gap}."
    )


def _small(log: float) -> str:
    """exp(log), which may be far below the smallest float."""
    if log > math.log(1e-3) or log == -math.inf:
        return f"{math.exp(log):.4f}"
    return wording.power_from_log(log)


def _mean(result: Result) -> str:
    return "mean " if result.plan.size > 1 else ""
