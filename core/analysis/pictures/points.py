"""A model's points as dots."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.analysis.geometry.positions import Positions
from core.analysis.pictures.marks import Dots, Labels, Looks, Marks, class_dots
from core.base.numeric import Bools, Floats, Ints

_UNLIT = 0.2


def layered(points: Marks, layers: set[str]) -> Marks:
    """Without the marks of the points whose layer is off."""
    kept = {"test": "test" in layers, "flipped": "flipped" in layers}
    return {name: mark for name, mark in points.items() if kept.get(name.split()[0], "points" in layers)}


def point_marks(
    at: Positions,
    kinds: Ints,
    looks: Looks = (),
    *,
    weights: Floats | float = 1.0,
    small: bool = False,
    wrong: Bools | None = None,
    ring_opacity: float = 1,
    lit: Bools | None = None,
    crossed: Bools | None = None,
    labels: Sequence[str] = (),
    selection: int | None = None,
) -> Marks:
    """A training point's area is its weight, usually 1. Test points are hollow.

    `kinds` has an entry per point: its class, or its place in `looks`. `weights`, `wrong`, `lit`, `crossed`
    and `labels` have one per training point drawn. The `wrong` are ringed, and those not `lit` fade.
    """
    x, y, count = at.x[at.train], at.y[at.train], len(looks) or max(2, int(kinds.max(initial=0)) + 1)
    usual = float(np.clip((36 if small else 52) / max(1, len(x)) ** 0.33, 3.5, 14 if small else 26))
    sizes = np.broadcast_to(np.clip(usual * np.sqrt(weights), 2.5, max(40, 2.2 * usual)), len(x))
    wrong, rings = np.zeros(len(x), bool) if wrong is None else wrong, 1.3 * sizes + 3

    def dots(prefix: str, points: Ints, size: Floats | float, opacity: float, ring: float = 0) -> Marks:
        each_kind = class_dots(at.x[points], at.y[points], kinds[points], count, points, size, looks)
        return {prefix + name: replace(each, opacity=opacity, ring=ring) for name, each in each_kind.items()}

    marks = (
        dots("test ", at.test, max(3, 0.62 * usual), 0.6 if lit is None else _UNLIT, 1.3)
        if len(at.test)
        else {}
    )
    marks |= dots("", at.train, sizes, 1 if lit is None else _UNLIT)
    if lit is not None:
        marks |= dots("lit ", at.train[lit], sizes[lit].clip(4), 1)
    marks["mistakes"] = Dots(x[wrong], y[wrong], "ink", rings[wrong], ring=1.3, opacity=ring_opacity)
    if crossed is not None and crossed.any():
        marks["flipped"] = Dots(
            x[crossed], y[crossed], "ink", ((1.6 if small else 0.9) * sizes[crossed]).clip(9), "x"
        )
    if selection is not None:
        size = 1.3 * max(sizes[at.train == selection].sum(), 8) + 12
        marks["selection"] = Dots(at.x[[selection]], at.y[[selection]], "accent", size, ring=3)
    marks["labels"] = Labels(x, y, np.where(wrong, rings, sizes), labels)
    return marks
