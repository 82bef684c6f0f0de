"""The sheet and the solution of a problem in AdaBoost."""

import math
from fractions import Fraction

import numpy as np

from core.analysis.pictures.marks import Marks, class_dots, class_keys
from core.analysis.words import numbers
from core.base import wording
from core.data.points import PLANE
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
from core.exercises.problems import SIDE, Exercise, odds_at
from core.exercises.working import Candidate
from core.reports.exhibit import Exhibit, Study
from core.reports.plane_exhibits import stump_picture, vote_picture
from core.reports.round_exhibits import rounds

_RULES = {
    "Stumps": "A stump asks whether one feature exceeds a threshold, and votes +1 on one side and −1 on the "
    "other. Either side may be +1. Thresholds lie midway between neighbouring values that the feature has in "
    "the data. The two constant stumps, always +1 and always −1, count too.",
    "Start": "Each of the $n$ points has the weight $D_1(i) = 1/n$.",
    "Choice": r"Round $t$ takes the stump $h_t$ with the least error $\varepsilon_t$, the sum of $D_t(i)$ "
    "over the points that it gets wrong. No round has a tie.",
    "Its weight": r"$\alpha_t = \frac{1}{2} \ln((1 - \varepsilon_t) / \varepsilon_t)$, with the natural "
    "logarithm.",
    "Update": r"$D_{t+1}(i) = D_t(i) \exp(-\alpha_t y_i h_t(i)) / Z_t$, where $Z_t$ makes the new weights "
    "sum to 1.",
    "The vote": r"After $t$ rounds it is the sign of $f = \alpha_1 h_1 + \dots + \alpha_t h_t$. Its training "
    "error is the share of the points that it gets wrong, without weights.",
    "Stop": "After the first round whose vote has no training error. That takes at most four rounds.",
}


def sheet(exercise: Exercise, study: Study) -> Paper:
    rows = exercise.rows
    x, y, labels = np.array(rows).T
    dots = Marks(class_dots(x, y, (labels > 0).astype(np.int64), 2, np.arange(len(rows)), 18))
    data = data_table(rows, [*PLANE, "y"], [_signed(row[-1]) for row in rows])
    plot = squared_paper(
        [row[:2] for row in rows], dots, class_keys(study.result.task), PLANE, [SIDE + 1] * 2
    )
    tasks = {
        "(a)": r"For each round, give the weights $D_t$, the stump $h_t$, $\varepsilon_t$, $\alpha_t$ and "
        "the training error of the vote. Keep weights and errors as fractions.",
        "(b)": "Draw the stumps, and shade where the final vote is +1.",
        "(c)": f"Which class does the final vote give the new point $(x_1, x_2) = {exercise.query}$?",
    }
    return Paper(
        f"Run AdaBoost with stumps by hand on these {len(rows)} points.",
        [
            Passage("The data", [(data, ""), (plot, "")]),
            Passage("The rules", statements=_RULES),
            Passage("Your tasks", statements=tasks),
        ],
    )


def solution(exercise: Exercise, study: Study) -> Paper:
    last, query = len(exercise.rounds), exercise.query
    alphas = [numbers.number(study.moment, "alpha", t + 1).latex for t in range(last)]
    votes = [int(each.best.vote(query)) for each in exercise.rounds]
    terms = " ".join(f"{'+' if vote > 0 else '-'} {alpha}" for vote, alpha in zip(votes, alphas, strict=True))
    odds = odds_at(exercise.rounds, query)
    answer = _signed(1 if odds > 1 else -1)
    new_point = (
        f"At the new point {query} the stumps vote {wording.joined(list(map(_signed, votes)))}, so "
        rf"$$f = {terms.removeprefix('+ ')} = \frac{{1}}{{2}} \ln {latex(odds)} \approx "
        rf"{math.log(odds) / 2:.2f}$$"
        f" and its class is {answer}."
    )
    return Paper(
        f"It takes {last} rounds, with "
        + wording.joined(
            [rf"$\varepsilon_{t} = {latex(each.best.cost)}$" for t, each in enumerate(exercise.rounds, 1)]
        )
        + f". The new point {query} gets the class {answer}. The last section has all the stumps in one "
        f"table.",
        [
            *(_round(exercise, study, t) for t in range(1, last + 1)),
            Passage("The answer", [(rounds(study), new_point)]),
        ],
    )


def _round(exercise: Exercise, study: Study, t: int) -> Passage:
    rows, round, moment = exercise.rows, exercise.rounds[t - 1], study.moment
    best, epsilon, names = round.best, round.best.cost, point_names(len(rows))
    missed = [at for at, row in enumerate(rows) if best.vote(row) != row[-1]]
    parts = " + ".join(latex(round.before[at]) for at in missed) + " = " if missed[1:] else ""
    alpha, z = (numbers.number(moment, key, t).latex for key in ("alpha", "z"))
    choice = (
        f"The best stump votes {_signed(best.above)} where {PLANE[best.feature]} > "
        f"{decimals(best.threshold)}, and "
        f"{_signed(best.below)} elsewhere. It gets {wording.joined([names[at] for at in missed])} wrong: "
        rf"$$\varepsilon_{t} = {parts}{latex(epsilon)}, \qquad \alpha_{t} = {alpha} \approx "
        rf"{math.log(round.odds) / 2:.2f}, \qquad Z_{t} = 2\sqrt{{\varepsilon_{t}(1 - \varepsilon_{t})}} = "
        rf"{z}$$"
    )
    odds = [odds_at(exercise.rounds[:t], row) for row in rows]
    wrong = [name for name, each, row in zip(names, odds, rows, strict=True) if (each > 1) != (row[-1] > 0)]
    lines: list[list[str | Fraction]] = [
        ["", *names],
        ["y", *(_signed(row[-1]) for row in rows)],
        [indexed("D", t), *round.before],
        [indexed("h", t), *(_signed(best.vote(row)) for row in rows)],
        ["f", *(wording.number(math.log(each) / 2, 2) for each in odds)],
    ]
    if wrong:
        lines.append([indexed("D", t + 1), *round.after])
        outcome = (
            f"The vote gets {wording.joined(wrong)} wrong, so its training error is "
            f"${latex(Fraction(len(wrong), len(rows)))}$, and we go on. The update comes to dividing the "
            f"weights of "
            rf"this stump’s mistakes by $2\varepsilon_{t} = {latex(2 * epsilon)}$ and the others by "
            rf"$2(1 - \varepsilon_{t}) = {latex(2 - 2 * epsilon)}$."
        )
    else:
        outcome = "Now $f$ has the sign of $y$ at every point. The training error is 0, so we stop."
    pictures = [stump_picture(moment, t), vote_picture(moment, t)]
    caption = f"The stump, with each point’s area showing {indexed('D', t)}; and the vote so far."
    return Passage(
        f"The {ORDINALS[t - 1]} round",
        [
            (_candidates(list(round.candidates), best, t), choice),
            (table(f"The points in round {t}.", lines), outcome),
            (figure(caption, pictures, 3.5), ""),
        ],
    )


def _candidates(stumps: list[Candidate], best: Candidate, t: int) -> Exhibit:
    """Over one denominator, so that the least is plain to see."""
    bottom = math.lcm(*(each.cost.denominator for each in stumps))
    plus, minus = stumps[::2], stumps[1::2]
    places = [
        "anywhere" if each.threshold is None else f"{PLANE[each.feature]}\xa0>\xa0{decimals(each.threshold)}"
        for each in plus
    ]
    lines = [
        [name, *(f"{each.cost * bottom}/{bottom}" + "\xa0★" * (each is best) for each in side)]
        for name, side in (("+1", plus), ("−1", minus))
    ]
    caption = (
        f"Every stump’s error under {indexed('D', t)}, by what it votes where. The star marks the least."
    )
    return table(caption, [["Vote", *places], *lines])


def _signed(vote: Fraction | int) -> str:
    return "+1" if vote > 0 else "−1"
