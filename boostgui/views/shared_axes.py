"""Giving two runs' views the same axes, so that the eye can compare them."""

from boostgui.views.base import View
from boostgui.widgets.legend import Legend
from boostgui.widgets.plot import Plot

Span = tuple[float, float]


def share_axes(one: View, other: View) -> None:
    """Axes that measure the same thing grow to hold both runs, and the plots start at the same height."""
    for plots in zip(_plots(one), _plots(other), strict=False):
        alike = [plots[0].measures(side) == plots[1].measures(side) for side in ("bottom", "left")]
        both = [_holding(*spans) for spans in zip(*(each.own_range for each in plots), strict=True)]
        for plot in plots:
            plot.widen(*(both[axis] if alike[axis] else plot.own_range[axis] for axis in range(2)))
    for legends in zip(one.findChildren(Legend), other.findChildren(Legend), strict=False):
        height = max(each.maximumHeight() for each in legends)
        for each in legends:
            each.setFixedHeight(height)


def _plots(view: View) -> list[Plot]:
    return [each for each in view.findChildren(Plot) if each.isVisibleTo(view)]


def _holding(one: Span, other: Span) -> Span:
    return min(one[0], other[0]), max(one[1], other[1])
