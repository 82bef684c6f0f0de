"""The numbers that a lesson's text may ask of its screen. A new one is a line in QUANTITIES."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial

import numpy as np

from core.analysis.losses import chain, has_chain
from core.analysis.margins import distribution
from core.analysis.moment import Moment
from core.analysis.rivals.network import network_at
from core.analysis.rivals.studies import study_labels
from core.analysis.words import numbers, trees
from core.base import wording
from core.base.errors import InputError
from core.base.exact import Exact, decimal, from_log
from core.data.builtin import BUILT_IN
from core.data.load import load
from core.evaluation.history import Summary
from core.lessons import model_numbers
from core.lessons.text import Placeholder
from core.process.progress import report
from core.rivals import RIVALS
from core.rivals.base import call_stoppably
from core.rivals.gram import gram_of
from core.rivals.network.line import approximate

# An int is shown as a count, a float with three decimals; None says that this run has no such number.
Value = Exact | int | float | str | None

_MOST_NAMES = 12


@dataclass(frozen=True)
class LessonNumber:
    value: Callable[..., Value]  # from a Moment and the options
    options: tuple[str, ...] = ()  # all but "row" may be left out
    words: bool = False  # it may hold a user's names, so it cannot stand in a formula


def _of_round(
    value: Callable[..., Value], *options: str, words: bool = False, beyond: int = 0
) -> LessonNumber:
    """Of the model shown, in one of its rounds. Weights exist one round `beyond` the last."""

    def checked(moment: Moment, round: int | None = None, **others: int) -> Value:
        t = moment.t if round is None else round
        inside = 1 <= t <= len(moment.fit.rounds) + beyond and others.get("row", 1) <= len(
            moment.task.problem.y
        )
        return value(moment, t, **others) if inside else None

    return LessonNumber(checked, ("round", *options), words)


def _of_rule(key: str, moment: Moment, t: int) -> Value:
    method = moment.fit.method
    return numbers.number(moment, key, t) if key in (*method.quantities(), *method.curves) else None


def _of_curve(curve: str, value: Callable[[Summary, int], Value]) -> LessonNumber:
    """Over the replicates, as in the plot of curves. `value` gets the round's index."""

    def checked(moment: Moment, round: int | None = None) -> Value:
        summary, t = moment.result.summary(curve), moment.cursor if round is None else round
        return value(summary, t - 1) if summary and 1 <= t <= len(summary.mean) else None

    return LessonNumber(checked, ("round",))


def _of_whole_curve(curve: str, value: Callable[[Summary], Value]) -> LessonNumber:
    return LessonNumber(lambda moment: value(summary) if (summary := moment.result.summary(curve)) else None)


def _mean(summary: Summary, index: int) -> Value:
    return float(summary.mean[index])


def _spread(kind: str, summary: Summary, index: int) -> Value:
    spread = summary.spread(kind)
    return None if spread is None else float(spread[index])


def _mistakes(moment: Moment, t: int) -> Value:
    if numbers.emphasis_kind(moment).signed or not moment.task.groups:
        return None
    rows = np.flatnonzero(moment.mistakes_of(t)).tolist()
    if not 0 < len(rows) <= _MOST_NAMES:
        return wording.plural(len(rows), "row")
    return wording.joined([numbers.point_name(moment, row) for row in rows])


def _ranked(name: str, find: Callable[..., tuple[str, float] | None]) -> dict[str, LessonNumber]:
    """The largest of a number that each column has, and its column."""

    def part(index: int, moment: Moment, **options: int) -> Value:
        return found[index] if (found := find(moment, **options)) else None

    return {
        name: LessonNumber(partial(part, 1), ("rank",)),
        f"{name}.column": LessonNumber(partial(part, 0), ("rank",), words=True),
    }


def _loss(moment: Moment, t: int) -> Value:
    return (
        from_log(chain(moment.fit, t).log_loss)
        if has_chain(moment.fit.method)
        else _of_rule("train_loss", moment, t)
    )


def _flipped_weight(moment: Moment, t: int) -> Value:
    source = moment.result.experiment.data
    if source.name not in BUILT_IN or not (source.toy.flip and moment.task.groups):
        return None
    clean = load(replace(source, toy=replace(source.toy, flip=0)))
    flipped = (clean.rows.codes != moment.task.dataset.rows.codes)[moment.task.source_rows]
    return float(moment.fit.weights(t)[flipped].sum())


def _first_certain(moment: Moment) -> Value:
    """Once ∏Z is below 1/n, not one row can be wrong."""
    one_row = -np.log(moment.fit.sample.counts.sum())
    return next((t for t, each in enumerate(moment.fit.values, 1) if each.get("bound", 0) < one_row), None)


def _left_out(moment: Moment) -> Value:
    plan = moment.result.plan
    return float(np.mean([(plan.counts(each) == 0).mean() for each in range(plan.size)]))


def _rival(name: str, key: str, moment: Moment) -> Value:
    result = moment.result.comparison.results.get(name)
    if result and key in ("train", "test"):
        estimate = result.history.estimate(key)
        return estimate.mean if estimate else None
    return result.facts.get(key) if result else None


def _refit_score(moment: Moment) -> Value:
    sample, settings = moment.fit.sample, moment.result.experiment.rivals
    study = call_stoppably(sample.problem.X, study_labels, sample, settings, True)
    return study.race.score if study.race else None


def _of_eigenvalues(value: Callable[..., Value]) -> LessonNumber:
    return LessonNumber(lambda m: value(gram_of(m.fit.sample, m.result.experiment.rivals).eigenvalues))


_TREE_FACTS = ("depth", "leaves")
_FACTS = {
    "tree": _TREE_FACTS,
    "linear-tree": _TREE_FACTS,
    "svm": ("support_vectors", "bound_support_vectors", "margin", "sum_alpha_y", "primal", "dual"),
    "least-squares": ("loocv", "refitted_rows", "rank"),
}

QUANTITIES = {
    "rows": LessonNumber(lambda m: len(m.task.problem.y)),
    "features": LessonNumber(lambda m: len(m.task.dataset.features)),
    "replicates": LessonNumber(lambda m: m.result.plan.size),
    "left_out": LessonNumber(_left_out),
    "round": LessonNumber(lambda m: m.cursor),
    "stump": _of_round(lambda m, t: trees.round_text(m.fit, m.exact, t), words=True),
    "mistakes": _of_round(_mistakes, words=True),
    **{key: _of_round(partial(_of_rule, key)) for key in ("epsilon", "alpha", "z", "bound", "edge_bound")},
    "loss": _of_round(_loss),
    "start": LessonNumber(model_numbers.start),
    "squares": _of_round(model_numbers.squares),
    "squares_before": _of_round(lambda m, t: model_numbers.squares(m, t - 1), beyond=1),
    **dict.fromkeys(
        ("weight", "residual"),
        _of_round(lambda m, t, row: numbers.emphasis(m, t - 1, row - 1), "row", beyond=1),
    ),
    "leaves": _of_round(model_numbers.leaves),
    **{
        key: _of_round(partial(model_numbers.of_node, key), "node", words=key == "split")
        for key in ("split", "gain", "value", "G", "H")
    },
    "weight_sum": _of_round(
        lambda m, t: (
            from_log(numbers.log_weight_sum(m, t - 1)) if numbers.emphasis_kind(m).relative else None
        ),
        beyond=1,
    ),
    "flipped_weight": _of_round(_flipped_weight),
    "score": _of_round(model_numbers.score, "row"),
    "least_margin": _of_round(lambda m, t: distribution(m.fit, t).least if m.task.groups else None),
    **{curve: _of_curve(curve, _mean) for curve in ("train", "test", "oob", "all_rows", "e632")},
    "mean_bound": _of_curve("bound", _mean),
    **{f"test_{kind}": _of_curve("test", partial(_spread, kind)) for kind in ("sd", "se")},
    "best_round": _of_whole_curve("test", lambda s: int(s.mean.argmin()) + 1),
    "best_test": _of_whole_curve("test", lambda s: float(s.mean.min())),
    "first_zero": _of_whole_curve("train", lambda s: None if s.mean.all() else int(s.mean.argmin()) + 1),
    "first_certain": LessonNumber(_first_certain),
    **_ranked("importance", model_numbers.importance),
    "base": LessonNumber(model_numbers.base),
    **_ranked("effect", model_numbers.effect),
    **{
        f"{name}.{key}": LessonNumber(partial(_rival, name, key))
        for name in RIVALS
        for key in ("train", "test", *_FACTS.get(name, ()))
    },
    "least-squares.refit_score": LessonNumber(_refit_score),
    "kernel.least": _of_eigenvalues(lambda values: float(values[-1])),
    "kernel.positive": _of_eigenvalues(lambda values: int((values > 0).sum())),
    "kernel.negative": _of_eigenvalues(lambda values: int((values < 0).sum())),
    "network.units": _of_round(
        lambda m, t: network_at(m.fit, t).network.units if m.fit.method.uses_stumps else None
    ),
    "line.units": LessonNumber(lambda m: approximate(m.view.rivals.line).network.units),
    "line.worst_error": LessonNumber(lambda m: approximate(m.view.rivals.line).worst_error),
}


def check_placeholder(placeholder: Placeholder, in_formula: bool, pinned_runs: int) -> None:
    quantity, options = QUANTITIES.get(placeholder.name), dict(placeholder.options)
    if quantity is None:
        close = get_close_matches(placeholder.name, QUANTITIES, 3) or ["epsilon", "alpha", "train", "test"]
        raise InputError(
            f"There is no number named {wording.shorten(placeholder.name)}. Try {', '.join(close)}."
        )
    known = (*quantity.options, "pinned")
    if options.keys() - known:
        raise InputError(f"<<{placeholder.name}>> takes only these options: {', '.join(known)}.")
    if "row" in known and "row" not in options:
        raise InputError(f"{placeholder} needs a row, as in <<{placeholder.name} row=1>>.")
    if options.get("pinned", 0) > pinned_runs:
        raise InputError(f"{placeholder} asks for a run that this screen has not pinned.")
    if in_formula and quantity.words:
        raise InputError(f"{placeholder} is words, so it cannot stand in a formula.")


def values_of(
    placeholders: Iterable[Placeholder], moments: Sequence[Moment]
) -> dict[Placeholder, Exact | None]:
    """`moments` has the screen's own run, then its pinned ones. None: the run has no such number."""
    values: dict[Placeholder, Exact | None] = {}
    for placeholder in dict.fromkeys(placeholders):
        report()
        options = dict(placeholder.options)
        try:
            found = QUANTITIES[placeholder.name].value(moments[options.pop("pinned", 0)], **options)
            values[placeholder] = _shown(found)
        except InputError:  # the view that shows this number says why
            values[placeholder] = None
    return values


def _shown(value: Value) -> Exact | None:
    if isinstance(value, str):
        return Exact(value, "")
    if isinstance(value, int):
        return Exact(f"{value:,}", f"{value:,}".replace(",", "{,}"))
    return decimal(value) if isinstance(value, float) else value
