"""ROC, precision–recall, calibration, and each class's error against the threshold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.confusion import Verdicts
from core.analysis.pictures.marks import Dots, Guide, Key, Line, Marks, Panel, Picture, Scale
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import CURVES, class_colour

_SHARE = (-0.02, 1.03)
_DIAGONAL = Line(np.array([0.0, 1.0]), np.array([0.0, 1.0]), "faint", 1, (2, 3))
_LEAST_THRESHOLD = 0.001


@dataclass(frozen=True, eq=False)
class Judged:
    """What the plots show."""

    verdicts: Mapping[str, Verdicts]  # by "train" and "test"; the threshold is marked on the last
    titles: Mapping[str, str]
    classes: Sequence[str]
    threshold: float

    @property
    def last(self) -> Verdicts:
        return list(self.verdicts.values())[-1]


@dataclass(frozen=True)
class VerdictPlot:
    title: str
    picture: Callable[[Judged], Picture]
    # Where the corners of a ranking lie. Without it, x is the probability itself.
    place: Callable[[Verdicts], tuple[Floats, Floats]] | None = None

    def threshold_at(self, judged: Judged, x: float, y: float) -> float:
        if self.place and (corners := judged.last.corners):
            across, up = self.place(judged.last)
            nearest = int(np.hypot(across - x, up - y).argmin())
            x = (corners.levels[nearest] + np.append(corners.levels, 0)[nearest + 1]) / 2
        return round(float(np.clip(x, _LEAST_THRESHOLD, 1 - _LEAST_THRESHOLD)), 3)


def _roc_place(verdicts: Verdicts) -> tuple[Floats, Floats]:
    assert verdicts.corners
    return verdicts.corners.false_alarm_rate, verdicts.corners.recall


def _precision_place(verdicts: Verdicts) -> tuple[Floats, Floats]:
    assert verdicts.corners
    return verdicts.corners.recall, verdicts.corners.precision


def _line(curve: str, x: Floats, y: Floats) -> Line:
    return Line(x, y, CURVES[curve].colour, dashes=CURVES[curve].dashes)


def _key(judged: Judged, curve: str, name: str, value: float | None) -> Key:
    said = "one class only" if value is None else f"{name} {wording.number(value)}"
    return Key(f"{judged.titles[curve]}: {said}", CURVES[curve].colour, CURVES[curve].dashes)


def _picture(judged: Judged, across: Scale, up: Scale, marks: Marks, keys: list[Key]) -> Picture:
    pooled = [Key("one against rest, pooled")] * (len(judged.classes) > 2)
    return Picture("", [Panel(across, up, marks)], keys + pooled)


def _operating_point(judged: Judged, marks: Marks, keys: list[Key], *, by_precision: bool) -> None:
    if len(judged.classes) == 2 and judged.last.corners:
        (right, alarms), (missed, hits) = judged.last.matrix.tolist()
        recall = hits / (hits + missed)
        x, y = (recall, hits / (hits + alarms or 1)) if by_precision else (alarms / (alarms + right), recall)
        marks["threshold"] = Dots(np.array([x]), np.array([y]), "accent", 13)
        keys.append(Key(f"threshold {judged.threshold:g}", "accent", marker="o", longest="threshold 0.000"))


def roc(judged: Judged) -> Picture:
    marks, keys = Marks(chance=_DIAGONAL), []
    for curve, each in judged.verdicts.items():
        if each.corners:
            marks[curve] = _line(curve, *(np.append(0, rates) for rates in _roc_place(each)))
        keys.append(_key(judged, curve, "area", each.area))
    _operating_point(judged, marks, keys, by_precision=False)
    across, up = Scale("false positive rate", _SHARE), Scale("true positive rate", _SHARE)
    return _picture(judged, across, up, marks, keys)


def precision_recall(judged: Judged) -> Picture:
    marks, keys = Marks(), []
    if corners := judged.last.corners:
        marks["chance"] = Guide(float(corners.precision[-1]), "faint", 1, (2, 3), upright=False)
    for curve, each in judged.verdicts.items():
        if each.corners:
            # In steps, whose area is the average precision.
            recall, precision = _precision_place(each)
            marks[curve] = _line(curve, np.append(0, recall.repeat(2)[:-1]), precision.repeat(2))
        keys.append(_key(judged, curve, "area", each.average_precision))
    _operating_point(judged, marks, keys, by_precision=True)
    return _picture(judged, Scale("recall", _SHARE), Scale("precision", _SHARE), marks, keys)


def calibration(judged: Judged) -> Picture:
    marks, keys = Marks(exact=_DIAGONAL), []
    for curve, each in judged.verdicts.items():
        style = CURVES[curve]
        marks[curve] = _line(curve, *each.calibration)
        marks[f"{curve} bins"] = Dots(*each.calibration, style.colour, 8, style.marker)
        keys.append(Key(judged.titles[curve], style.colour, style.dashes, style.marker, joined=True))
    # A rare class's probabilities would crowd into one corner.
    top = max(float(np.max(each.calibration)) for each in judged.verdicts.values())
    end = next(end for end in (0.1, 0.25, 0.5, np.inf) if top <= end)
    span = _SHARE if end > 1 else (end * _SHARE[0], end * _SHARE[1])
    if len(judged.classes) == 2:
        marks["threshold"] = Guide(judged.threshold, "accent")
    return _picture(judged, Scale("predicted probability", span), Scale("share observed", span), marks, keys)


def class_errors(judged: Judged) -> Picture:
    """For two classes."""
    marks, keys, corners, matrix = Marks(), [], judged.last.corners, judged.last.matrix
    if corners:
        x = np.concatenate([[1], corners.levels.repeat(2), [0]])
        errors = np.append(0, corners.false_alarm_rate), 1 - np.append(0, corners.recall)
        for code, (name, dashes) in enumerate(zip(judged.classes, ((4, 1.5), ()), strict=True)):
            marks[f"class {code}"] = Line(x, errors[code].repeat(2), class_colour(code), dashes=dashes)
            now = wording.number(matrix[code, 1 - code] / matrix[code].sum())
            keys.append(Key(f"{name}: {now}", class_colour(code), dashes))
    marks["threshold"] = Guide(judged.threshold, "accent")
    keys.append(Key(f"threshold {judged.threshold:g}", "accent", width=1.5, longest="threshold 0.000"))
    up = Scale(f"{list(judged.titles.values())[-1].replace(' ', '-')} error", _SHARE)
    return _picture(judged, Scale("threshold", _SHARE), up, marks, keys)


VERDICT_PLOTS = {
    "roc": VerdictPlot("ROC", roc, _roc_place),
    "precision-recall": VerdictPlot("Precision–recall", precision_recall, _precision_place),
    "calibration": VerdictPlot("Calibration", calibration),
    "threshold": VerdictPlot("Errors by class", class_errors),
}


def plots_for(classes: int) -> dict[str, VerdictPlot]:
    return {name: plot for name, plot in VERDICT_PLOTS.items() if classes == 2 or name != "threshold"}
