"""Errors and losses against the round."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from core.analysis.pictures.marks import (
    Band,
    Dots,
    Guide,
    Key,
    Line,
    Marks,
    Panel,
    Picture,
    Scale,
    error_bars,
)
from core.analysis.traces import Trace, result_traces, thinned
from core.analysis.words.differences import difference_labels
from core.base import wording
from core.base.numeric import Floats, Ints
from core.base.palette import SPREADS, CurveStyle, class_colour
from core.evaluation.guessing import guess_name
from core.evaluation.metrics import Metric
from core.experiment.result import Result
from core.experiment.view_state import ViewState
from core.rivals import RIVALS

_FEW_ROUNDS = 12
_MOST_SINGLES = 50
_BARS = 10
_MOST_GROWTH = 3  # of a curve over its first round, on the axis
_LEAST_TOP = 0.1  # of an axis of error rates
_OTHER_COLOURS = (1, 0, 5, 4, 6)  # places in the classes' palette


@dataclass(frozen=True, eq=False)
class Series:
    curve: str
    style: CurveStyle
    trace: Trace
    width: float = 2.2
    foreign: bool = False  # from a student's code
    apart: bool = False  # a loss, in the panel beneath the errors


def own_series(
    result: Result, view: ViewState, label: str = "", metric: Metric | None = None
) -> list[Series]:
    """`label` stands before each title."""
    apart = {key for key, curve in result.method.curves.items() if curve.loss and view.losses}
    traces = result_traces(result, view, metric).items()
    return [Series(name, _style(name, result, label), trace, apart=name in apart) for name, trace in traces]


def foreign_series(result: Result, means: Mapping[str, Floats], label: str) -> list[Series]:
    return [
        Series(name, replace(_style(name, result, label), colour="ink"), Trace.of(mean), 1.1, foreign=True)
        for name, mean in means.items()
    ]


def compared_series(result: Result, pinned: Sequence[Result], view: ViewState) -> Iterator[Series]:
    """Each run is named by what differs."""
    metric = result.chosen_metric
    runs = [result, *(each for each in pinned if each.experiment != result.experiment)]
    for index, (run, name) in enumerate(
        zip(runs, difference_labels(runs) if runs[1:] else [""], strict=True)
    ):
        series = own_series(run, view, labelled(name, run), metric)
        if index and metric.test_curve not in run.history.curves:
            style = CurveStyle(f"{name}: pinned without its {metric.title}", "faint")
            series = [Series(metric.test_curve, style, Trace.of(np.empty(0)))]
        for each in series:
            if not index:
                yield each
            elif each.curve not in ("bound", "edge_bound"):
                style = replace(each.style, colour=class_colour(_OTHER_COLOURS[index - 1]))
                yield replace(each, style=style, trace=replace(each.trace, half=None), width=1.6)


def labelled(name: str, result: Result) -> str:
    """A mean must not pass for the value of the one model that the other views show."""
    return f"{name}: " * bool(name) + "mean " * (result.plan.size > 1)


def _style(curve: str, result: Result, label: str) -> CurveStyle:
    """The axis says what kind of error it is."""
    title = result.title(curve).replace(result.task.target.error_name, "error")
    return replace(result.style(curve), title=label + title)


def curves_picture(
    result: Result,
    view: ViewState,
    series: Sequence[Series],
    levels: Mapping[str, float],
    *,
    rounds: int,
    shown: int,
    marked: bool = False,
    metric: Metric | None = None,
) -> Picture:
    """The first `shown` of the axis's `rounds`, with the rivals' `levels`. The series' keys come first.

    `marked` lines bear markers, so that they differ in grey.
    With the series' `metric`, what a guess would score is shown too.
    """
    span = np.log10(max(rounds, 2)) if view.log_rounds else rounds
    start = -0.015 * span if view.log_rounds else 0.45 * (rounds <= _FEW_ROUNDS)
    across = Scale("round", (start, 1.015 * span), view.log_rounds, whole=True)
    target, losses = result.task.target, [each for each in series if each.apart]
    errors = [each for each in series if not each.apart]
    heights = [_LEAST_TOP * bool(target.n_classes), *levels.values()]
    guess = result.guess(metric) if metric and result.summary(metric.test_curve) else np.nan
    heights += [guess] * bool(np.isfinite(guess))
    if metric and metric.higher_is_better:
        up = _score_scale(metric.title, errors, np.fmin.reduce([guess, *levels.values()]))
    else:
        up = _vertical(metric.title if metric else target.error_name, errors, heights, view.log_errors)
    marks = _singles(result, errors, across, up, shown) if view.single_replicates else {}
    keys, notes = (
        [],
        [Key(f"thin: the first {_MOST_SINGLES}")] * bool(marks and result.plan.size > _MOST_SINGLES),
    )
    loss_marks, loss_up = Marks(), _vertical("loss", losses, [], view.log_errors)
    for index, each in enumerate(series):
        own, scale = (loss_marks, loss_up) if each.apart else (marks, up)
        own |= _marks_of(each, index, across, scale, min(shown, rounds), view.error_bars, marked)
        style, marker = each.style, each.style.marker * marked
        keys.append(
            Key(style.title, style.colour, style.dashes, marker, each.foreign, each.width, joined=True)
        )
    for (name, level), marker in zip(levels.items(), cycle("XP*v<>")):
        rival, at = RIVALS[name], _placed(up, np.full(7, level))
        marks[rival.title] = Guide(at[0], rival.colour, 1.5, (6, 3), upright=False)
        if marked:
            marks[f"{name} markers"] = Dots(span * np.linspace(0.05, 0.95, 7), at, rival.colour, 13, marker)
        text = f"{rival.title}  {level:.3f}"
        keys.append(Key(text, rival.colour, (6, 3), marker * marked, width=1.5, joined=True))
    if np.isfinite(guess):
        marks["guess"] = Guide(float(_placed(up, guess)), "faint", 1.2, upright=False)
        keys.append(Key(f"{guess_name(target)}  {wording.number(guess)}", "faint", width=1.2))
    if result.method.placed and result.plan.resamples:
        notes.append(Key("without the stumps placed by hand"))
    if any(each.trace.half is not None for each in series):
        notes.insert(0, Key(f"{'error bars' if view.error_bars else 'bands'}: {SPREADS[view.spread]}"))
    panels = [Panel(across, up, marks), *[Panel(across, loss_up, loss_marks)] * bool(losses)]
    return Picture(result.subject, panels, keys + notes)


def with_cursor(picture: Picture, series: Sequence[Series], round: int) -> Picture:
    """And with each series' value there."""
    keys = [
        replace(
            key,
            text=f"{key.text}  {each.trace.text(round)}",
            longest=f"{key.text}  {each.trace.longest_text}",
        )
        for key, each in zip(picture.keys, series, strict=False)
    ]
    picture = replace(picture, keys=[*keys, *picture.keys[len(keys) :]])
    return picture.adding(
        {"cursor": Guide(float(_placed(picture.panels[0].x, round)), "accent")} if round else {}
    )


def _vertical(title: str, series: Sequence[Series], heights: list[float], log: bool) -> Scale:
    top = max([0, *heights, *(_reach(each.trace) for each in series if not each.foreign)])
    # Wrong code's loss can grow without bound, and would flatten every other curve.
    top = max([top, *(min(each.trace.top, 1) for each in series)]) or 1
    if not log:
        # In coarse steps, so that the axis holds still while a setting is dragged.
        step = 10 ** np.floor(np.log10(top)) / 4
        top = step * np.ceil(top / step)
        return Scale(title, (-0.015 * top, 1.04 * top))
    low = min([*np.log10([top / 10, *filter(None, heights)]), *(each.trace.lowest_log for each in series)])
    margin = 0.04 * (np.log10(top) - low)
    return Scale(title, (low - margin, np.log10(top) + margin), log=True)


def _reach(trace: Trace) -> float:
    """A loss that diverges leaves the plot, sooner than flatten the rest. No error rate is above 1."""
    return min(trace.top, max(1, _MOST_GROWTH * float(np.nansum(trace.mean[:1]))))


def _score_scale(title: str, series: Sequence[Series], guess: float) -> Scale:
    """For what is at best 1. A first round far worse than the guess would flatten the rest."""
    low = max(min([np.fmin(guess, 0.9), *(each.trace.bottom for each in series)]), -1)
    return Scale(title, (low - 0.04 * (1 - low), 1 + 0.02 * (1 - low)))


def _placed(scale: Scale, values: ArrayLike) -> Floats:
    """On a log axis, 0 lies on the lower edge."""
    values = np.asarray(values, np.float64)
    return np.maximum(np.log10(np.maximum(values, 1e-300)), scale.span[0]) if scale.log else values


def _marks_of(
    series: Series, index: int, across: Scale, up: Scale, shown: int, bars: bool, marked: bool
) -> Marks:
    style, mean, half, marks = series.style, series.trace.mean, series.trace.half, Marks()
    values = np.maximum(series.trace.log10, up.span[0]) if up.log else mean
    kept, spaced = thinned(values[:shown], across.log), _spaced(len(mean), index, across.log)
    spaced = spaced[spaced < shown]
    if half is not None:
        at, lows = (
            spaced if bars else kept,
            (mean - half).clip(-np.inf if up.span[0] < -0.03 * up.span[1] else 0),
        )
        x, low, high = _placed(across, at + 1), _placed(up, lows[at]), _placed(up, (mean + half)[at])
        marks[f"{style.title} spread"] = (
            error_bars(x, low, high, 0.006 * np.ptp(across.span), style.colour)
            if bars
            else Band(x, low, high, style.colour)
        )
    marks[style.title] = Line(
        _placed(across, kept + 1), values[kept], style.colour, series.width, style.dashes
    )
    at = kept if len(kept) <= _FEW_ROUNDS else spaced[: len(spaced) * marked]
    size = (15 if series.foreign else 12) if marked else 3.2 * series.width
    marker, ring = style.marker if marked else "o", 1.1 * (marked and series.foreign)
    marks[f"{style.title} markers"] = Dots(
        _placed(across, at + 1), values[at], style.colour, size, marker, ring
    )
    return marks


def _spaced(rounds: int, index: int, log: bool) -> Ints:
    """Where a line has its bars and markers, each line's a little aside so that none hides another's."""
    if rounds <= _FEW_ROUNDS:
        return np.arange(rounds)
    shares = (np.arange(_BARS) + 1 - 0.14 * (index % 6)) / _BARS
    places: Ints = np.unique(np.rint(rounds**shares if log else rounds * shares).astype(np.int64).clip(1) - 1)
    return places


def _singles(result: Result, series: Sequence[Series], across: Scale, up: Scale, shown: int) -> Marks:
    rounds = np.unique(np.geomspace(1, max(shown, 1), 400).round().astype(np.int64))[:shown]
    marks = Marks()
    for each in series:
        if each.trace.half is not None and each.curve in result.history.curves:
            values = _placed(up, result.history.values(each.curve, slice(_MOST_SINGLES))[:, rounds - 1])
            y = np.pad(values, ((0, 0), (0, 1)), constant_values=np.nan).ravel()
            x = np.tile(np.append(_placed(across, rounds), 0), len(values))
            marks[f"{each.curve} singly"] = Line(x, y, each.style.colour, 0, opacity=0.22)
    return marks
