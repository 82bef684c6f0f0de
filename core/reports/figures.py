"""Figures for paper, through matplotlib's object API. Import this only where a figure is wanted."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from core.evaluation.result import Result
from core.files import replacing
from core.palette import CURVES, SPREADS, curve_title


def error_figure(result: Result, curves: Sequence[str] | None = None, spread: str = "sd") -> Figure:
    figure = Figure(figsize=(6.4, 4.2), layout="constrained")
    axes = figure.add_subplot()
    has_spread = False
    for curve in curves or [name for name in result.curves if name not in ("edge_bound", "all_rows", "e632")]:
        summary, style = result.summary(curve), CURVES[curve]
        if summary is None:
            continue
        rounds = np.arange(1, len(summary.mean) + 1)
        dashes = (0, style.dashes) if style.dashes else "solid"
        marker = "o" if len(rounds) <= 12 else None
        label = curve_title(curve, result.protocol)
        axes.plot(rounds, summary.mean, color=style.colour, linestyle=dashes, marker=marker, label=label)
        if (half := summary.spread(spread)) is not None:
            has_spread = True
            axes.fill_between(
                rounds, summary.mean - half, summary.mean + half, color=style.colour, alpha=0.16, lw=0
            )
    axes.set_title(f"{result.task.dataset.name}: {result.subject}", parse_math=False)
    axes.set(xlabel="round", ylabel="error", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(title=f"bands: {SPREADS[spread]}" if has_spread else None, frameon=False)
    return figure


def save_figure(figure: Figure, path: Path) -> None:
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=200)
