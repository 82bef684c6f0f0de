"""Every row with its own columns and what the model makes of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.analysis.confusion import judge
from core.analysis.held_out import HeldOut, finally_held_out
from core.analysis.margins import margins
from core.analysis.moment import Moment
from core.analysis.words import numbers
from core.base import wording
from core.base.notation import SCHAPIRE
from core.base.numeric import Bools, Floats, Ints
from core.base.table import Cell, ValueTable
from core.data.dataset import Rows
from core.data.table import Column, unique_names
from core.evaluation.fit import Fit
from core.experiment.result import Result
from core.experiment.view_state import ViewState
from core.process.progress import report

# A label is in doubt where the rest of the data makes it this much less likely than its class's share does,
# and only if the model ranks well enough to be believed.
_ODDS_AGAINST, _LEAST_AREA = 10, 0.7
_FAR_OFF = 3  # times the RMSE


@dataclass(frozen=True, eq=False)
class RowColumn:
    title: str
    values: Callable[[], Floats]  # per point, NaN for none; made when asked for, since a table may be wide
    words: Sequence[str] | None = None  # where the values are places among these
    about: str = ""
    decimals: int | None = None  # None: it is the user's, and shown in full
    of_whole_model: bool = False  # and so not held out

    def cell(self, value: float) -> Cell:
        if np.isnan(value):
            return None
        if self.words is not None:
            return self.words[int(value)]
        return int(value) if self.decimals is None and value.is_integer() and abs(value) < 1e15 else value

    def text(self, value: float) -> str:
        cell = self.cell(value)
        if isinstance(cell, float):
            fixed = self.decimals is not None and abs(cell) < 1e9
            return f"{cell:.{self.decimals}f}".replace("-", "−") if fixed else wording.threshold(cell)
        return "" if cell is None else str(cell)


@dataclass(frozen=True, eq=False)
class RowTable:
    columns: Sequence[RowColumn]
    worst_first: Ints  # the points
    wrong: Bools
    doubtful: Bools
    summary: str

    def order(self, column: int | None, descending: bool = False) -> Ints:
        """Gaps come last either way."""
        if column is None:
            return self.worst_first
        return np.argsort(self.columns[column].values() * (-1 if descending else 1), kind="stable")

    def exported(self, points: Ints | None = None) -> ValueTable:
        points, cells = self.worst_first if points is None else points, []
        for done, column in enumerate(self.columns):
            report("Listing the rows", done / len(self.columns))
            cells.append([column.cell(value) for value in column.values()[points].tolist()])
        titles = unique_names([column.title for column in self.columns])
        return ValueTable(titles, list(zip(*cells, strict=True)))


def row_table(moment: Moment, held: HeldOut | None) -> RowTable:
    """Without held-out rows, the predictions are those of the model that trained on them."""
    fit, t, task = moment.fit, moment.voted, moment.task
    judged = held or HeldOut("training", "", fit.scores(t), fit.y, np.arange(len(fit.y)))
    judge_rows = _by_class if task.groups else _by_number
    predictions, badness, wrong, doubtful = judge_rows(fit, judged)
    doubtful &= held is not None
    verdict = np.where(doubtful, 1, np.where(wrong & bool(task.groups), 0, np.nan))
    emphasis, kind = np.full(len(fit.y), np.nan), numbers.emphasis_kind(moment)
    emphasis[fit.train_points] = numbers.emphasis_values(moment, moment.reweighted)[fit.train_points]
    parts, of_model = list(_parts(fit)), f"in the model on {fit.name}"
    labels = np.concatenate([rows.codes[at] for rows, at in parts]) if task.groups else fit.y
    margin = RowColumn("margin", partial(margins, fit, t), None, f"Its margin {of_model}", 3, True)
    columns = [
        _column("row", np.concatenate([at + 1 for _, at in parts])),
        *[_column("set", np.arange(len(fit.y)) >= len(task.source_rows), ("training", "test"))]
        * (len(parts) - 1),
        _column(task.dataset.label, labels, task.dataset.classes or None),
        *predictions,
        _column("verdict", verdict, ("wrong", "label in doubt" if task.groups else "far off")),
        *[margin] * bool(task.groups),
        RowColumn(kind.noun, emphasis.copy, None, f"Its {kind.noun} {of_model}", _decimals(emphasis), True),
        *_own_columns(fit, parts),
    ]
    count = f"{np.count_nonzero(~np.isnan(badness)):,} {judged.adjective} rows"
    if task.groups:
        summary = (
            f"{wrong.sum():,} of {count} wrong"
            + f", {wording.plural(int(doubtful.sum()), 'label')} in doubt" * bool(held)
        )
    else:
        summary = f"{doubtful.sum():,} of {count} off by over {_FAR_OFF} RMSE" if held else count
    return RowTable(columns, np.lexsort((-badness, ~doubtful)), wrong, doubtful, summary)


def final_rows(result: Result, notation: str = SCHAPIRE.name) -> ValueTable:
    """After a finished run's last round."""
    return row_table(
        Moment(result, result.fit, ViewState(notation=notation)), finally_held_out(result)
    ).exported()


def _column(
    title: str,
    values: Floats | Ints | Bools,
    words: Sequence[str] | None = None,
    about: str = "",
    *,
    decimals: int | None = None,
) -> RowColumn:
    return RowColumn(title, partial(values.astype, np.float64), words, about, decimals)


def _decimals(values: Floats) -> int:
    """Enough for three digits of a usual value."""
    usual = np.nanmean(np.abs(values))
    return max(0, 2 - int(np.floor(np.log10(usual)))) if 0 < usual < np.inf else 0


def _mean_scores(fit: Fit, held: HeldOut) -> tuple[Ints, Floats]:
    """A row that several replicates held out gets the mean of their scores."""
    sums, times = fit.task.target.zero_scores(len(fit.y)), np.bincount(held.points, minlength=len(fit.y))
    np.add.at(sums, held.points, held.scores)
    points = np.flatnonzero(times)
    return points, (sums[points].T / times[points]).T


def _by_class(fit: Fit, held: HeldOut) -> tuple[list[RowColumn], Floats, Bools, Bools]:
    (points, scores), target, loss = _mean_scores(fit, held), fit.task.target, fit.method.loss
    codes, (predicted, own, usual) = target.codes(fit.y), np.full((3, len(fit.y)), np.nan)
    predicted[points] = target.codes(fit.method.predict(scores))
    own[points] = loss.probabilities(scores)[np.arange(len(points)), codes[points]]
    shares = np.bincount(codes[: len(fit.sample.counts)], fit.sample.counts, target.n_classes)
    usual[points] = np.minimum(shares / shares.sum(), 0.5)[codes[points]]
    wrong = ~np.isnan(predicted) & (predicted != codes)
    believed = (judge(loss, held.scores, held.y, np.ones(len(held.y))).area or 0) >= _LEAST_AREA
    doubtful = wrong & believed & (_ODDS_AGAINST * own * (1 - usual) < usual * (1 - own))
    about = f"The {held.adjective} probability of the row's own label"
    columns = [
        _column(f"{held.adjective} prediction", predicted, fit.task.class_names),
        _column("p(label)", own, None, about, decimals=3),
    ]
    return columns, -own, wrong, doubtful


def _by_number(fit: Fit, held: HeldOut) -> tuple[list[RowColumn], Floats, Bools, Bools]:
    (points, scores), predicted = _mean_scores(fit, held), np.full(len(fit.y), np.nan)
    predicted[points] = scores
    squares = fit.task.target.errors(fit.y, predicted)
    decimals = _decimals(fit.y)
    far = squares > _FAR_OFF**2 * np.nanmean(squares)
    columns = [
        _column(f"{held.adjective} prediction", predicted, decimals=decimals),
        _column("error", fit.y - predicted, None, "The true value less the prediction", decimals=decimals),
    ]
    return columns, squares, far, far.copy()


def _parts(fit: Fit) -> Iterator[tuple[Rows, Ints]]:
    """The data set's rows that are the model's points."""
    task, dataset = fit.task, fit.task.dataset
    yield dataset.rows, task.source_rows
    if fit.test is not None and dataset.test:
        used = [dataset.classes.index(name) for group in task.groups for name in group] or [0]
        yield dataset.test, np.flatnonzero(np.isin(dataset.test.codes, used))


def _own_columns(fit: Fit, parts: list[tuple[Rows, Ints]]) -> Iterator[RowColumn]:
    """Those set aside come first, since people know a row by them."""
    for column in fit.task.dataset.rows.aside:
        yield _set_aside(column, parts)
    encoder, first = fit.task.dataset.encoder, 0
    for name, values in zip(encoder.columns, encoder.categories, strict=True):
        if values is None:
            yield RowColumn(name, partial(fit.column, first))
        else:
            yield RowColumn(name, partial(_category, fit, first, len(values)), list(map(str, values)))
        first += 1 if values is None else len(values)


def _category(fit: Fit, first: int, count: int) -> Floats:
    codes = np.full(len(fit.y), np.nan)
    for code in range(count):
        codes[fit.column(first + code) == 1] = code
    return codes


def _set_aside(column: Column, parts: list[tuple[Rows, Ints]]) -> RowColumn:
    found = [next((each for each in rows.aside if each.name == column.name), None) for rows, _ in parts]
    is_text, words, values = any(each and each.words for each in found), list[str](), []
    for each, (rows, at) in zip(found, parts, strict=True):
        if each is None or rows.places is None:
            values.append(np.full(len(at), np.nan))
        elif is_text:
            names, codes = each.as_categories()
            values.append(np.where(codes < 0, np.nan, codes + len(words))[rows.places[at]])
            words += names
        else:
            values.append(each.numbers[rows.places[at]])
    return _column(column.name, np.concatenate(values), words if is_text else None, "Not used by the model")
