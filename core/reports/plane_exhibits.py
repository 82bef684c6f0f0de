"""Exhibits in the plane: each of the first stumps, and the final vote."""

from dataclasses import replace

import numpy as np

from core.analysis.credit import simplified
from core.analysis.geometry.plane import Plane
from core.analysis.geometry.positions import FEW_POINTS, Positions, positions
from core.analysis.geometry.vote_map import VoteMap, stump_vote
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key, Picture, class_keys
from core.analysis.pictures.plane import axis_titles, plane_panel
from core.analysis.words import numbers
from core.base import wording
from core.base.numeric import Bools, Floats
from core.evaluation.isolated import record
from core.process.progress import report
from core.reports.exhibit import Exhibit, Study
from core.reports.figures import FULL_WIDTH, Plate
from core.reports.round_exhibits import WEIGHED_ROUNDS, first_rounds, short_rule


def each_stump(study: Study) -> Exhibit | None:
    moment = study.moment
    if not moment.fit.method.uses_stumps or moment.task.target.n_classes > 2:
        return None
    pictures = [_stump_picture(moment, t) for t in first_rounds(study, WEIGHED_ROUNDS)]
    caption = (
        f"The stump of round 1 on {moment.fit.name}."
        if len(pictures) == 1
        else f"The stumps of rounds 1 to {len(pictures)} on {moment.fit.name}."
    )
    caption += f" A point’s area shows its weight {moment.notation.weight_symbol}ₜ, and rings mark mistakes."
    return _exhibit("Each stump", caption, pictures)


def _stump_picture(moment: Moment, t: int) -> Picture:
    fit, task, round = moment.fit, moment.task, moment.fit.rounds[t - 1]
    assert round.stump is not None
    plane = Plane(task, moment.axes_of_stump(t))
    places = _places(moment, plane)
    # By its votes alone, so that a stump with α = 0 still has two sides.
    votes = simplified(task, round.stump).votes
    arrays = replace(moment.arrays, sides=np.broadcast_to(votes, moment.arrays.sides.shape))
    error = "" if round.epsilon is None else f": ε = {numbers.number(moment, 'epsilon', t).text}"
    return _picture(
        moment,
        f"Round {t}{error}\n{short_rule(task, round, 18 if error else 8)}",
        plane,
        places,
        stump_vote(arrays, range(t - 1, t), plane.axes, places.extent),
        task.target.predict(round.stump.predict(task.problem.X)) != task.problem.y,
        fit.weights(t - 1) * len(task.problem.y),
    )


def final_vote(study: Study) -> Exhibit | None:
    """Only where the plane shows the whole model."""
    moment = study.moment
    fit, problem, last = moment.fit, moment.task.problem, len(moment.fit.rounds)
    if problem.X.shape[1] > 2 or problem.target.n_classes > 2:
        return None
    plane = Plane(moment.task, moment.plane_axes())
    places = _places(moment, plane)
    if fit.method.uses_stumps:
        vote = stump_vote(moment.arrays, range(last), plane.axes, places.extent)
    else:
        assert plane.grid is not None
        record(fit.rounds[:], plane.grid)
        scores = problem.target.zero_scores(len(plane.grid))
        for round in fit.rounds:
            scores += round.addition(plane.grid)
            report()
        vote = VoteMap.of_grid(scores, plane.extent)
    rows, title = len(problem.y), f"The vote after {wording.plural(last, 'round')}"
    wrong = problem.target.predict(fit.scores(last)[:rows]) != problem.y
    picture = _picture(moment, title, plane, places, vote, wrong, np.ones(rows))
    caption = f"{title} on {fit.name}. It gets {f'{wrong.sum():,}' if wrong.any() else 'none'} of them wrong."
    return _exhibit("The final vote", caption, [picture])


def _places(moment: Moment, plane: Plane) -> Positions:
    places = positions(moment.fit, plane)
    if not (_names(moment) and moment.fit.method.uses_stumps):
        return places
    x, y = ((low - 0.1 * (high - low), high + 0.1 * (high - low)) for low, high in places.extent)
    return replace(places, extent=(x, y))  # room for large points and their names


def _names(moment: Moment) -> list[str]:
    rows = len(moment.task.problem.y)
    return [numbers.point_name(moment, row) for row in range(rows if rows <= FEW_POINTS else 0)]


def _picture(
    moment: Moment, title: str, plane: Plane, places: Positions, vote: VoteMap, wrong: Bools, weights: Floats
) -> Picture:
    task, drawn = moment.task, places.train
    panel = plane_panel(
        replace(places, test=drawn[:0]),
        axis_titles(task, plane.axes, 22),
        task.target.codes(task.problem.y),
        vote=vote,
        weights=weights[drawn],
        wrong=wrong[drawn],
        labels=_names(moment),
    )
    keys = [*class_keys(task), Key("mistake", "ink", marker="o", hollow=True), *map(Key, places.notes)]
    return Picture(title, [panel], keys)


def _exhibit(title: str, caption: str, pictures: list[Picture]) -> Exhibit:
    size = (FULL_WIDTH, 0.35 + 2.35 * ((len(pictures) + 1) // 2)) if pictures[1:] else (4.6, 3.45)
    return Exhibit(title, caption, drawing=Plate(pictures, size))
