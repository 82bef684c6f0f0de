"""The table of rounds: its columns, each for people and for spreadsheets."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from core.analysis.credit import credited_feature, simplified
from core.base import wording
from core.base.notation import SCHAPIRE, Notation
from core.base.palette import CURVES
from core.base.table import Cell, ValueTable, readable
from core.evaluation.fit import Fit
from core.model.stump import AnyStump, Vote


@dataclass(frozen=True)
class RoundColumn:
    key: str  # the heading in CSV
    title: str
    explanation: str
    value: Callable[[int], Cell]  # from the round's index
    text: Callable[[int], str] | None = None

    def shown(self, index: int) -> str:
        return self.text(index) if self.text else readable(self.value(index))


def round_columns(fit: Fit, notation: Notation = SCHAPIRE) -> list[RoundColumn]:
    rounds, rule = fit.rounds, fit.method.rule
    columns = [RoundColumn("round", "Round", "The round t", lambda i: i + 1)]
    if not fit.method.uses_stumps:
        columns.append(
            RoundColumn(
                "classifier", "Classifier", "The weak classifier", lambda i: str(rounds[i].hypothesis)
            )
        )
    else:
        columns += _stump_columns(fit)
    if rule.has_alpha:
        definition = wording.alpha_definition(fit, notation)
        pairs = ", over (row, class) pairs" if "hamming" in rule.losses else ""
        key = "alpha" if notation is SCHAPIRE else f"alpha_{notation.name}"
        columns += [
            RoundColumn(
                "epsilon",
                "ε",
                f"The weighted error of this round's classifier{pairs}",
                lambda i: rounds[i].epsilon,
            ),
            RoundColumn(
                key,
                definition,
                f"Its say, as {notation.title} writes it",
                lambda i: notation.alpha(rounds[i]),
            ),
        ]
    if rule.has_bound:
        columns += [
            RoundColumn(
                "z", "Z", "The factor by which this round shrinks the exponential loss", lambda i: rounds[i].z
            ),
            RoundColumn(
                "bound",
                "∏Z",
                "The product of Z so far",
                lambda i: math.exp(fit.values[i]["bound"]),
                lambda i: wording.from_log(rounds[i].log_bound, 4),
            ),
        ]
    curves = {**{name: name for name in rule.losses}, "train": "train_error"}
    if len(fit.test_points):
        curves["test"] = "test_error"
    return columns + [_curve_column(fit, curve, key) for curve, key in curves.items()]


def _curve_column(fit: Fit, curve: str, key: str) -> RoundColumn:
    title = CURVES[curve].title
    return RoundColumn(
        key,
        wording.capitalised(title),
        f"The vote's {title} after this round",
        lambda i: fit.values[i][curve],
    )


def _stump_columns(fit: Fit) -> list[RoundColumn]:
    task = fit.task

    def stump(index: int) -> AnyStump:
        found = fit.rounds[index].stump
        assert found is not None
        return simplified(task, found)

    def number(index: int) -> int | None:
        feature = credited_feature(task, stump(index))
        return None if feature is None else feature + 1

    def side(key: str, title: str, explanation: str, name: str) -> RoundColumn:
        def vote(index: int) -> Vote | None:
            nobody = name == "below" and stump(index).threshold == -math.inf
            return None if nobody else getattr(stump(index).votes, name)

        def value(index: int) -> Cell:
            cast = vote(index)
            return wording.favoured(task, cast) if isinstance(cast, tuple) else cast

        def text(index: int) -> str:
            cast = vote(index)
            return readable(None) if cast is None else wording.vote(task, cast)

        return RoundColumn(key, title, explanation, value, text)

    columns = [
        RoundColumn(
            "feature",
            "Feature",
            "The feature that it asks about; a constant stump has none",
            lambda i: number(i) and wording.stump_subject(task, stump(i)),
            lambda i: wording.stump_subject(task, stump(i)),
        ),
        RoundColumn("feature_number", "No.", "The feature's number, from 1", number),
        RoundColumn(
            "threshold",
            "Threshold",
            "Where the stump splits; −∞ where all known values get one vote",
            lambda i: stump(i).threshold,
            lambda i: wording.threshold(stump(i).threshold),
        ),
    ]
    if fit.method.classic:
        columns.append(
            side("sign", "Sign", "The vote above the threshold; below, it is the opposite", "above")
        )
    else:
        columns.append(side("below", "Below", "The vote up to the threshold", "below"))
        columns.append(side("above", "Above", "The vote above the threshold", "above"))
    if task.problem.has_missing:
        columns.append(side("missing", "Missing", "The vote for a row that lacks the feature", "missing"))
    return columns


def rounds_table(
    fit: Fit, notation: Notation = SCHAPIRE, rows: range | list[int] | None = None
) -> ValueTable:
    """For spreadsheets."""
    columns = round_columns(fit, notation)
    chosen = range(len(fit.rounds)) if rows is None else rows
    return ValueTable([each.key for each in columns], [[each.value(i) for each in columns] for i in chosen])


def readable_rounds(fit: Fit, notation: Notation, most: int) -> ValueTable:
    columns = round_columns(fit, notation)
    shown = range(min(most, len(fit.rounds)))
    return ValueTable([each.title for each in columns], [[each.shown(i) for each in columns] for i in shown])
