"""The table of rounds: its columns, each for people and for spreadsheets."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from core.analysis.credit import credited_feature, simplified
from core.analysis.moment import Moment
from core.analysis.words import numbers, phrases, trees
from core.base import wording
from core.base.notation import SCHAPIRE, Notation
from core.base.table import Cell, ValueTable, readable
from core.evaluation.fit import Fit
from core.model.stump import AnyStump, Vote
from core.model.target import NUMBER
from core.rules.parts import CHOICE, VOTE, Quantity


@dataclass(frozen=True)
class RoundColumn:
    key: str  # the heading in CSV
    title: str
    explanation: str
    value: Callable[[int], Cell]  # from the round's index
    text: Callable[[int], str] | None = None

    step: int = CHOICE  # of a round, in which it is found
    exact: Callable[[Moment, int], str | None] = lambda *_: None  # from the round, from 1

    def shown(self, index: int) -> str:
        return self.text(index) if self.text else readable(self.value(index))

    def written(self, moment: Moment, index: int) -> str:
        """Exactly, where the moment asks for that and it is short."""
        return (moment.exact and self.exact(moment, index + 1)) or self.shown(index)


def round_columns(fit: Fit, notation: Notation = SCHAPIRE) -> list[RoundColumn]:
    method = fit.method
    columns = [
        RoundColumn("round", "Round", f"The round {method.rule.notation(notation).round}", lambda i: i + 1)
    ]
    columns += _stump_columns(fit) if method.uses_stumps else _hypothesis_columns(fit)
    columns += [_quantity_column(fit, each) for each in method.quantities(notation).values()]
    if method.target == NUMBER:
        about = "The sum of the training rows' squared errors after this round"
        columns.append(
            RoundColumn(
                "squares",
                "Σe²",
                about,
                lambda i: numbers.sum_of_squares(fit, i + 1),
                lambda i: wording.threshold(numbers.sum_of_squares(fit, i + 1), 5),
                VOTE,
                _exactly("squares"),
            )
        )
    curves = {key: key for key, each in method.curves.items() if not (each.logarithmic or each.on_test_rows)}
    if method.loss.name == "squared":
        curves.pop("train_loss", None)  # it would only repeat the error
    curves["train"] = "train_error"
    if len(fit.test_points):
        curves["test"] = "test_error"
    return columns + [_curve_column(fit, curve, key) for curve, key in curves.items()]


def _exactly(key: str) -> Callable[[Moment, int], str | None]:
    def text(moment: Moment, t: int) -> str | None:
        exact = moment.exact and moment.exact.number(key, t, moment.notation)
        return exact.text if exact else None

    return text


def _hypothesis_columns(fit: Fit) -> list[RoundColumn]:
    rounds, method = fit.rounds, fit.method
    if not method.kind.has_gains:
        return [
            RoundColumn(
                "classifier", "Weak learner", "What this round fitted", lambda i: str(rounds[i].hypothesis)
            )
        ]

    def gain(index: int) -> float:
        return sum(float(tree.gain.sum()) for tree in rounds[index].trees if tree.gain is not None)

    def first_split(index: int) -> str | None:
        tree = rounds[index].trees[0]
        return trees.split_text(fit.task, tree, 0) if tree.depth else None

    columns = [
        RoundColumn(
            "leaves",
            "Leaves",
            "How many there are in this round",
            lambda i: sum(len(tree.leaves) for tree in rounds[i].trees),
        ),
        RoundColumn(
            "depth",
            "Depth",
            "The most splits that a row passes",
            lambda i: max(tree.depth for tree in rounds[i].trees),
        ),
    ]
    if rounds and len(rounds[0].trees) == 1:
        columns.insert(0, RoundColumn("first_split", "First split", "The root's question", first_split))
    if not method.target.score_shape:
        columns.append(
            RoundColumn(
                "leaf_values",
                "Leaf values",
                "From left to right, or if they are many, the least and the largest",
                lambda i: trees.leaves_text(fit, None, i + 1),
                exact=lambda moment, t: trees.leaves_text(fit, moment.exact, t),
            )
        )
    about = "Of all this round's splits together"
    return [*columns, RoundColumn("gain", "Gain", about, gain, exact=_exactly("gain"))]


def _quantity_column(fit: Fit, quantity: Quantity) -> RoundColumn:
    def value(index: int) -> float:
        return quantity.of(fit.rounds[index])

    names = quantity.column or quantity.key, quantity.heading or quantity.symbol, quantity.about
    if quantity.logarithmic:
        return RoundColumn(
            *names,
            lambda i: math.exp(value(i)),
            lambda i: wording.from_log(value(i), 4),
            quantity.step,
            _exactly(quantity.key),
        )
    return RoundColumn(*names, value, None, quantity.step, _exactly(quantity.key))


def _curve_column(fit: Fit, curve: str, key: str) -> RoundColumn:
    title = fit.method.style(curve).title
    return RoundColumn(
        key,
        wording.heading(title),
        f"The model's {title} after this round",
        lambda i: fit.values[i][curve],
        step=VOTE,
        exact=_exactly(curve),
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
            return phrases.favoured(task, cast) if isinstance(cast, tuple) else cast

        def text(index: int) -> str:
            cast = vote(index)
            return readable(None) if cast is None else phrases.vote(task, cast)

        return RoundColumn(key, title, explanation, value, text)

    columns = [
        RoundColumn(
            "feature",
            "Feature",
            "The feature that it asks about; a constant stump has none",
            lambda i: number(i) and phrases.stump_subject(task, stump(i)),
            lambda i: phrases.stump_subject(task, stump(i)),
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
