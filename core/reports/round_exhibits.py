"""Tables of the first rounds of the model fitted on all rows."""

import math
from fractions import Fraction

import numpy as np

from core.analysis.credit import credited_feature, simplified
from core.analysis.moment import Moment
from core.analysis.words import numbers, phrases
from core.base import wording
from core.base.exact import Exact, decimal, fraction
from core.base.table import Cell, ValueTable
from core.data.points import SIGN_CLASSES
from core.data.task import Task
from core.model.round import Round
from core.model.stump import AnyStump, Vote
from core.reports.exhibit import Exhibit, Printed, PrintedTable, Study
from core.reports.rounds import round_columns, rounds_table

FIRST_ROUNDS = 10
WEIGHED_ROUNDS = 4
FEW_ROWS = 20
_NOT_PRINTED = ("depth", "gain", "test_error")  # a page has no room for all


def first_rounds(study: Study, most: int = FIRST_ROUNDS) -> range:
    return range(1, min(most, len(study.result.fit.rounds)) + 1)


def _first(rounds: range, noun: str) -> str:
    return f"The first {noun}" if len(rounds) == 1 else f"The first {len(rounds)} {noun}s"


def short_rule(task: Task, round: Round, most: int) -> str:
    """A long feature's name is cut, so that the threshold and the vote stay."""
    if round.stump is None:
        return wording.shorten(phrases.hypothesis(task, round), 60)
    whole, short = phrases.stump_subject(task, round.stump), phrases.stump_subject(task, round.stump, most)
    return " ".join(phrases.hypothesis(task, round).split()).replace(whole, short, 1)


def equivalent_thresholds(task: Task, stump: AnyStump) -> tuple[float, float]:
    """Every threshold in [low, high) splits the rows as this one does."""
    values = task.problem.X[:, stump.feature]
    low = values[values <= stump.threshold].max(initial=-math.inf)
    return float(low), float(values[values > stump.threshold].min(initial=math.inf))


def _told_apart(*values: float) -> list[str]:
    """With as many digits as it takes to show that they differ."""
    forms = ([wording.threshold(value, digits) for value in values] for digits in range(6, 18))
    return next(texts for texts in forms if len(set(texts)) == len(set(values)))


def _side_text(task: Task, vote: Vote, classes: bool) -> str:
    """`classes` says that a vote of ±1 stands for a class, not for an addition to the score."""
    if classes and not isinstance(vote, tuple):
        return phrases.class_label(task, int(vote > 0))
    return phrases.vote(task, vote)


def stumps(study: Study) -> Exhibit | None:
    fit, task, rounds = study.result.fit, study.result.task, first_rounds(study)
    if not fit.method.uses_stumps:
        return None
    sides = 2 + task.problem.has_missing
    classes = "alpha" in fit.method.quantities()
    noun = "class" if classes else "vote"
    heading = ["Round", "Feature", "No.", "Threshold", "Interval"]
    rows = [heading + [f"{noun.title()} if {side}" for side in ("≤", ">", "missing")[:sides]]]
    cells: list[list[Cell]] = []
    for t in rounds:
        stump = fit.rounds[t - 1].stump
        assert stump is not None
        stump = simplified(task, stump)
        low, high = equivalent_thresholds(task, stump)
        left, middle, right = _told_apart(low, stump.threshold, high)
        interval = f"{'(' if low == -math.inf else '['}{left}, {right})"
        votes = [None if low == -math.inf else stump.votes.below, *stump.votes[1:sides]]
        texts = ["–" if vote is None else _side_text(task, vote, classes) for vote in votes]
        printed = [str(stump.feature + 1), middle, interval]
        exported: list[Cell] = [
            phrases.stump_subject(task, stump),
            stump.feature + 1,
            stump.threshold,
            low,
            high,
        ]
        if credited_feature(task, stump) is None:
            printed, exported = ["–", middle, "–"], [None, None, stump.threshold, None, None]
        rows.append([str(t), phrases.stump_subject(task, stump, 28), *printed, *texts])
        values = [_side_cell(task, vote, classes) for vote in votes]
        cells.append([t, *exported, *values])
    named = classes and len(task.groups) == 2 and task.class_names != SIGN_CLASSES
    brackets = " In brackets is the class’s name in the data." if named else ""
    keys = ["round", "feature", "feature_number", "threshold", "interval_from", "interval_below"]
    return Exhibit(
        _first(rounds, "stump"),
        f"{_first(rounds, 'stump')} on {fit.name}. Features are numbered from 1. Every threshold in the "
        f"interval splits these rows in the same way.{brackets}",
        ValueTable(keys + [f"{noun}_{side}" for side in ("below", "above", "missing")[:sides]], cells),
        PrintedTable(rows, "rlrrc" + "c" * sides),
    )


def _side_cell(task: Task, vote: Vote | None, classes: bool) -> Cell:
    if isinstance(vote, tuple):
        return phrases.favoured(task, vote)
    return task.class_names[vote > 0] if classes and vote is not None else vote


def rounds(study: Study) -> Exhibit:
    moment, shown = study.moment, first_rounds(study)
    fit, task = moment.fit, moment.task
    if fit.method.kind.has_gains:
        return _rounds_of_trees(moment, shown)
    values = {
        key: (each.symbol, [numbers.number(moment, key, t) for t in shown])
        for key, each in fit.method.quantities(moment.notation).items()
    }
    values["train_error"] = "Training error", [_training_error(moment, t) for t in shown]
    table = rounds_table(fit, moment.notation, range(len(shown)))
    columns: dict[str, list[Printed]] = {
        "Round": [str(t) for t in shown],
        "Weak learner": [short_rule(task, fit.rounds[t - 1], 28) for t in shown],
    }
    for key, (title, exact) in values.items():
        place = next(index for index, each in enumerate(table.columns) if each.startswith(key))
        columns[title] = [
            _with_decimal(each, row[place]) for each, row in zip(exact, table.rows, strict=True)
        ]
    if moment.exact:
        table = _with_exact(table, {key: exact for key, (_, exact) in values.items()})
    definition = fit.method.definition(moment.notation)
    return Exhibit(
        _first(shown, "round"),
        f"{_first(shown, 'round')} on {fit.name}{definition and f', with {definition}'}.",
        table,
        PrintedTable([list(columns), *zip(*columns.values(), strict=True)], "rl" + "c" * len(values)),
    )


def _rounds_of_trees(moment: Moment, shown: range) -> Exhibit:
    fit = moment.fit
    columns = [each for each in round_columns(fit, moment.notation) if each.key not in _NOT_PRINTED]
    rows = [[each.written(moment, t - 1) for each in columns] for t in shown]
    rate = fit.method.rule.shrinkage(fit.method)
    shrunk = f" Leaf values are before shrinking by ν = {rate:g}." * (
        rate != 1 and not fit.task.target.score_shape
    )
    return Exhibit(
        _first(shown, "round"),
        f"{_first(shown, 'round')} on {fit.name}.{shrunk}",
        rounds_table(fit, moment.notation, range(len(shown))),
        PrintedTable([[each.title for each in columns], *rows], "r" + "c" * (len(columns) - 1)),
    )


def _training_error(moment: Moment, t: int) -> Exact:
    error, rows = moment.fit.values[t - 1]["train"], len(moment.task.problem.y)
    return fraction(Fraction(round(error * rows), rows)) if moment.exact else decimal(error)


def _with_decimal(exact: Exact, value: Cell) -> Exact:
    """A root or a logarithm says little without its value."""
    if not isinstance(value, float) or not any(mark in exact.text for mark in ("√", "ln")):
        return exact
    rounded = decimal(value)
    return Exact(f"{exact.text} ≈ {rounded.text}", rf"{exact.latex} \approx {rounded.latex}")


def _with_exact(table: ValueTable, exact: dict[str, list[Exact]]) -> ValueTable:
    """Beside the decimals. A value too long for a fraction is left empty."""
    texts = zip(
        *([None if "." in each.text else each.text for each in column] for column in exact.values()),
        strict=True,
    )
    rows = [[*row, *more] for row, more in zip(table.rows, texts, strict=True)]
    return ValueTable([*table.columns, *(f"{key}_exact" for key in exact)], rows)


def weights(study: Study) -> Exhibit:
    moment, task = study.moment, study.result.task
    X, y = task.problem.X, task.problem.y
    done, points = range(len(first_rounds(study, WEIGHED_ROUNDS)) + 1), range(min(len(y), FEW_ROWS))
    features = range(X.shape[1] if X.shape[1] <= 2 else 0)
    kind, all_values = numbers.emphasis_kind(moment), [numbers.emphasis_values(moment, t) for t in done]
    exact = [list(map(numbers.emphases(moment, t), points)) for t in done]
    labels = [task.class_names[code] for code in task.target.codes(y)] if task.groups else y.tolist()
    label_name = "Class" if task.groups else "y"
    names = [numbers.emphasis_name(moment, t) for t in done]
    rows: list[list[Printed]] = [
        [
            "Point",
            *(wording.short_feature(task.dataset.features[j], 14) for j in features),
            label_name,
            *names,
        ]
    ]
    for row in points:
        values = ["–" if math.isnan(X[row, j]) else wording.threshold(X[row, j], 4) for j in features]
        label = numbers.point_class(moment, row).removeprefix("y = " * (not task.groups))
        rows.append([numbers.point_name(moment, row), *values, label, *(each[row] for each in exact)])
    keys = [f"{kind.symbol}{t + 1}" for t in done]
    cells = [
        [int(task.source_rows[row]) + 1, label, *values]
        for row, (label, values) in enumerate(zip(labels, np.transpose(all_values).tolist(), strict=True))
    ]
    table, title = (
        ValueTable(["point", label_name.lower(), *keys], cells),
        f"The {kind.noun}s {names[0]} to {names[-1]}",
    )
    if moment.exact and len(points) == len(y):
        table = _with_exact(table, dict(zip(keys, exact, strict=True)))
    some = (
        f" of the first {len(points)} rows; the CSV file has all {len(y):,}" if len(points) < len(y) else ""
    )
    use = "chooses its classifier under" if kind.relative else "grows its tree from"
    caption = f"{title}{some}. Round {moment.notation.round} {use} {moment.notation.indexed(kind.symbol)}."
    return Exhibit(
        title, caption, table, PrintedTable(rows, "l" + "r" * (len(features) + 1) + "c" * len(done))
    )
