"""What a model has learnt, by the user's own columns: importance, partial dependence and a row's effects."""

from collections.abc import Sequence

import numpy as np

from core.analysis.dependence import Dependence, Levels
from core.analysis.effects import RowEffects
from core.analysis.geometry.plane import padded_range
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.pictures.marks import (
    Band,
    Dots,
    Guide,
    Key,
    Line,
    Marks,
    Panel,
    Picture,
    Ramp,
    Scale,
    Segments,
    Shading,
    class_keys,
    list_scale,
)
from core.analysis.pictures.plane import ramp_key
from core.analysis.words import phrases
from core.analysis.words import tuning as words
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import HEIGHTS, NEGATIVE, POSITIVE, class_colour, class_marker
from core.data.task import Task
from core.evaluation.importance import Importance
from core.model.target import TWO_CLASSES

_FEW_VALUES = 15  # are each marked


def importance_picture(importance: Importance, most: int, chosen: Sequence[str] = ()) -> Picture:
    """A line for each of the `most` largest."""
    ranked, marks = importance.ranked()[:most], Marks()
    _, means, sds = map(np.array, zip(*ranked, strict=True))
    for at, (name, mean, _) in enumerate(ranked):
        opacity = 0.85 if name in chosen else 0.45
        marks[f"bar {at}"] = Band([0, mean], -at - 0.35, -at + 0.35, "accent", opacity)
    ends = np.column_stack([means - sds, means + sds]).ravel()
    marks["zero"] = Guide(0, "faint", 1)
    marks["spread"] = Segments(ends, -np.arange(float(len(ranked))).repeat(2), "ink", 1.4)
    digits = _digits(means)
    names = [f"{wording.short_feature(name, 20)}:  {_fixed(mean, digits)}" for name, mean, _ in ranked]
    title = words.shuffling(importance.metric.title, importance.metric.higher_is_better)
    some = f"; the top {most} of {len(importance.columns):,}" * (most < len(importance.columns))
    panel = Panel(Scale(title, padded_range(np.append(ends, 0))), list_scale(names), marks, grid=False)
    return Picture("", [panel], [Key("±1 SD", "ink", width=1.4), Key(f"each column shuffled{some}")])


def dependence_picture(found: Dependence, task: Task, factor: float = 1, shown_class: int = 0) -> Picture:
    """Scores are multiplied by the notation's `factor`. Two columns show one class at a time."""
    scores, first = factor * found.scores, found.levels[0]
    title = f"mean {_score_name(task)}"
    rare = [
        Key(f"{wording.shorten(each.column)}: {each.left_out:,} rarer left out")
        for each in found.levels
        if each.left_out
    ]
    towards = [Key(f"higher: towards {phrases.class_label(task, 1)}")] if task.target == TWO_CLASSES else []
    if len(found.levels) == 2:
        if scores.ndim == 3:
            scores, title = scores[..., shown_class], f"{title} of {phrases.class_label(task, shown_class)}"
        panel, ramp = _surface(scores, *found.levels)
        return Picture("", [panel], [ramp_key(title, ramp), *towards, *rare])
    curves, marks = scores.reshape(len(scores), -1).T, Marks()
    heights, places = Scale(title, padded_range(scores.ravel())), np.arange(float(len(scores)))
    for k, curve in enumerate(curves):
        colour, marker = (class_colour(k), class_marker(k)) if len(curves) > 1 else ("accent", "o")
        if first.categorical:
            marks[f"dots {k}"] = Dots(curve, -places, colour, 11, marker)
            continue
        marks[f"line {k}"] = Line(first.values[:, 0], curve, colour)
        if len(curve) <= _FEW_VALUES:
            marks[f"dots {k}"] = Dots(first.values[:, 0], curve, colour, 9, marker)
    keys = [*(class_keys(task) if len(curves) > 1 else towards), *rare]
    if first.categorical:
        names = [wording.short_feature(f"{first.column} = {each}", 24) for each in first.names]
        return Picture("", [Panel(heights, list_scale(names), marks)], keys)
    x, (low, high) = first.values[:, 0], heights.span
    marks["rug"] = Segments(x.repeat(2), np.tile([low, low + 0.04 * (high - low)], len(x)), "faint", 1)
    across = Scale(wording.shorten(first.column, 40), padded_range(x), whole=bool((x % 1 == 0).all()))
    return Picture("", [Panel(across, heights, marks)], keys)


def _surface(scores: Floats, across: Levels, up: Levels) -> tuple[Panel, Ramp]:
    low, high = float(scores.min()), float(scores.max())
    ramp = Ramp(HEIGHTS, (low, high) if high - low > 1e-9 * abs(high) else padded_range(np.array([low])))
    x, y = _level_scale(across, 6), _level_scale(up, 12)
    widths, heights = (np.ones(size, np.int64) for size in scores.shape)
    cells = Shading(VoteMap(scores.T, widths, heights, (x.span, y.span)), ramp=ramp)
    return Panel(x, y, {"cells": cells}, grid=False), ramp


def _level_scale(levels: Levels, most: int) -> Scale:
    """So many numbers are named. A category cannot be guessed from its neighbours, so each is, if briefly."""
    size = len(levels.names)
    letters = max(3, 8 * most // size) if most < 12 else 16
    names = [wording.shorten(each, letters) if levels.categorical else each for each in levels.names]
    step = 1 if levels.categorical else -(-size // most)
    return Scale(
        wording.shorten(levels.column, 40), (-0.5, size - 0.5), names=tuple(enumerate(names))[::step]
    )


def waterfall(row: RowEffects, task: Task, most: int, factor: float = 1) -> Picture:
    """From the base value down to the score, in at most so many lines of effects."""
    order = [at for at in np.argsort(-np.abs(row.effects), kind="stable").tolist() if row.effects[at]]
    own, rest = (order, []) if len(order) <= most else (order[: most - 1], order[most - 1 :])
    steps = factor * np.array([*row.effects[own], *[row.effects[rest].sum()] * bool(rest)])
    titles = [wording.short_feature(row.names[at], 30) for at in own] + [
        f"{len(rest):,} other columns"
    ] * bool(rest)
    ends = factor * row.base + np.append(0, np.cumsum(steps))
    up, down = (POSITIVE, NEGATIVE) if task.target == TWO_CLASSES else ("accent", "faint")
    marks = Marks(
        links=Segments(ends.repeat(2), -(np.arange(len(ends))[:, None] + [0.0, 1]).ravel(), "faint", 1)
    )
    for at, step in enumerate(steps):
        marks[f"bar {at}"] = Band(ends[at : at + 2], -at - 1.35, -at - 0.65, up if step > 0 else down, 0.9)
    marks["ends"] = Dots(ends[[0, -1]], np.array([0.0, -len(ends)]), "ink")
    digits, name = _digits(np.append(steps, np.ptp(ends))), _score_name(task)
    names = [
        f"base value:  {_fixed(ends[0], digits)}",
        *(f"{title}:  {_fixed(step, digits, '+')}" for title, step in zip(titles, steps, strict=True)),
        f"{name}:  {_fixed(ends[-1], digits)}",
    ]
    if task.target == TWO_CLASSES:
        ways = [f"towards {phrases.class_label(task, k)}" for k in (1, 0)]
    else:
        ways = ["raises it", "lowers it"]
        name += f" of {phrases.class_label(task, row.predicted_class)}" if task.groups else ""
    keys = [Key(way, colour, marker="s") for way, colour in zip(ways, (up, down), strict=True)]
    return Picture("", [Panel(Scale(name, padded_range(ends)), list_scale(names), marks, grid=False)], keys)


def _score_name(task: Task) -> str:
    return "score" if task.groups else "prediction"


def _digits(values: Floats) -> int:
    """The decimals that give the largest three digits."""
    largest = float(np.abs(values).max(initial=0))
    return max(0, 2 - int(np.floor(np.log10(largest)))) if largest else 2


def _fixed(value: float, digits: int, sign: str = "") -> str:
    if digits > 6 or abs(value) >= 1e9:
        return f"{value:{sign}.2e}".replace("-", "−")
    return f"{value:{sign}z,.{digits}f}".replace("-", "−")
