"""The sheet and the solution of a problem in gradient boosting."""

from fractions import Fraction
from itertools import groupby

import numpy as np

from core.analysis.pictures.marks import Dots
from core.base import wording
from core.exercises.papers import (
    ORDINALS,
    Paper,
    Passage,
    data_table,
    decimals,
    figure,
    indexed,
    latex,
    point_names,
    squared_paper,
    table,
)
from core.exercises.problems import HIGHEST_Y, Exercise
from core.exercises.working import mean, squares
from core.reports.exhibit import Study
from core.reports.plane_exhibits import residual_picture, vote_picture

Line = list[str | Fraction | int]


def sheet(exercise: Exercise, study: Study) -> Paper:
    rows = exercise.rows
    x, y = np.array(rows, np.float64).T
    data = data_table(rows, ["x", "y"], [row[1] for row in rows])
    plot = squared_paper(
        rows, {"points": Dots(x, y, "ink", 15)}, (), ("x", "y"), (len(rows) + 1, HIGHEST_Y + 2)
    )
    rules = {
        "Loss": r"The squared loss $\frac{1}{2}(y - F)^2$. Its negative gradient is the residual $y - F$.",
        "Start": "$F_0$ is the mean of $y$.",
        "Stumps": "A stump asks whether $x$ exceeds a threshold, and has a value for each side. Thresholds "
        "lie midway between neighbouring values of $x$. A side may hold a single point.",
        "Choice": "Round $t$ fits the stump $h_t$ to the residuals $r_t = y - F_{t-1}$. Each side’s value is "
        "the mean of its residuals. Take the threshold that leaves the least sum of squares "
        r"$\Sigma (r_t - h_t)^2$. No round has a tie.",
        "Update": "$F_t = F_{t-1} + h_t$. The learning rate is 1; there is no penalty and no subsampling.",
        "Stop": rf"After the first round with $\Sigma e^2 < {exercise.goal}$, where $e = y - F_t$ and the "
        "sum is over the points. That takes at most four rounds.",
    }
    tasks = {
        "(a)": r"Give $F_0$ and its $\Sigma e^2$.",
        "(b)": "For each round, give the residuals $r_t$, the threshold and the two values of $h_t$, and "
        r"$\Sigma e^2$ after the update. Keep them as fractions.",
        "(c)": "Write the final $F$ as a step function of $x$, and draw it.",
    }
    return Paper(
        f"Run gradient boosting with stumps by hand on these {len(rows)} points, to predict $y$ from $x$.",
        [
            Passage("The data", [(data, ""), (plot, "")]),
            Passage("The rules", statements=rules),
            Passage("Your tasks", statements=tasks),
        ],
    )


def solution(exercise: Exercise, study: Study) -> Paper:
    rounds, y = exercise.rounds, [row[1] for row in exercise.rows]
    summary: list[Line] = [
        ["Round", "Threshold", "Value if ≤", "Value if >", "Σe²"],
        ["0", "", "", "", squares(rounds[0].before)],
    ]
    for t, best in enumerate((each.best for each in rounds), 1):
        summary.append([str(t), decimals(best.threshold), best.below, best.above, best.cost])
    answer = [
        (table(f"All the rounds, from F₀ = {mean(y)}.", summary, True), ""),
        (table("The final F.", _steps(exercise), True), ""),
    ]
    return Paper(
        f"It takes {len(rounds)} rounds, which the last section has in one table. The start is the mean, "
        rf"$F_0 = \frac{{{sum(y)}}}{{{len(y)}}} = {latex(mean(y))}$, which leaves "
        rf"$\Sigma e^2 = {latex(squares(rounds[0].before))}$. A stump with $a$ points on one side and $b$ "
        rf"on the other, and the values $u$ and $v$ there, lowers $\Sigma e^2$ by its gain $a u^2 + b v^2$.",
        [*(_round(exercise, study, t + 1) for t in range(len(rounds))), Passage("The answer", answer)],
    )


def _round(exercise: Exercise, study: Study, t: int) -> Passage:
    rows, round = exercise.rows, exercise.rounds[t - 1]
    best, before = round.best, squares(round.before)
    splits = [each for each in round.candidates if each.threshold is not None]
    candidates: list[Line] = [
        ["Threshold", *(decimals(each.threshold) + "\xa0★" * (each is best) for each in splits)],
        ["Mean if ≤", *(each.below for each in splits)],
        ["Mean if >", *(each.above for each in splits)],
        ["Gain", *(before - each.cost for each in splits)],
    ]
    points: list[Line] = [
        ["", *point_names(len(rows))],
        [indexed("r", t), *round.before],
        [indexed("h", t), *map(best.vote, rows)],
        [indexed("F", t), *(row[1] - left for row, left in zip(rows, round.after, strict=True))],
    ]
    verdict = "is below {}, so we stop" if best.cost < exercise.goal else "is not below {}, so we go on"
    rounded = rf" \approx {float(best.cost):.2f}" * (best.cost.denominator > 1)
    outcome = (
        f"The threshold {decimals(best.threshold)} gains most. So $h_{t}$ is ${latex(best.below)}$ up to "
        f"it and "
        rf"${latex(best.above)}$ above it, and $\Sigma e^2 = {latex(before)} - {latex(before - best.cost)} = "
        f"{latex(best.cost)}{rounded}$. That {verdict.format(exercise.goal)}."
    )
    pictures = [residual_picture(study.moment, t), vote_picture(study.moment, t)]
    return Passage(
        f"The {ORDINALS[t - 1]} round",
        [
            (table(f"Every stump for {indexed('r', t)}. The star marks the best.", candidates, True), ""),
            (table(f"The points in round {t}.", points, True), ""),
            (
                figure(
                    "The stump over the residuals that it is fitted to; and the model with it.", pictures, 2.2
                ),
                outcome,
            ),
        ],
    )


def _steps(exercise: Exercise) -> list[Line]:
    fitted = [(x, y - left) for (x, y), left in zip(exercise.rows, exercise.rounds[-1].after, strict=True)]
    lines: list[Line] = [["Where", "F"]]
    for value, group in groupby(fitted, lambda each: each[1]):
        xs = [x for x, _ in group]
        low, high = (wording.threshold(each) for each in (xs[0] - 0.5, xs[-1] + 0.5))
        first, last = xs[0] == fitted[0][0], xs[-1] == fitted[-1][0]
        lines.append([f"x ≤ {high}" if first else f"x > {low}" if last else f"{low} < x ≤ {high}", value])
    return lines
