"""Exhibits over two features or one: each of the first rounds, and the final model."""

from dataclasses import replace

import numpy as np

from core.analysis.geometry.positions import FEW_POINTS
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.moment import Moment
from core.analysis.pictures.canvas import canvas_picture
from core.analysis.pictures.ground import Ground, Maps
from core.analysis.pictures.layers import truth_layer
from core.analysis.pictures.marks import Key, Picture, class_keys
from core.analysis.pictures.plane import axis_titles, number_keys, plane_panel, signs_of
from core.analysis.pictures.points import point_marks
from core.analysis.pictures.profile import fit_panel
from core.analysis.words import numbers
from core.base import wording
from core.base.numeric import Bools, Floats
from core.base.palette import SIGNS
from core.reports.exhibit import Exhibit, Study
from core.reports.figures import FULL_WIDTH, Plate
from core.reports.round_exhibits import WEIGHED_ROUNDS, first_rounds, short_rule
from core.rules.parts import CHOICE, REWEIGHTING


def each_round(study: Study) -> Exhibit | None:
    moment, rounds = study.moment, first_rounds(study, WEIGHED_ROUNDS)
    fit, kind = moment.fit, numbers.emphasis_kind(moment)
    stumps, ground = fit.method.uses_stumps, _ground(moment, moment.plane_axes())
    if not fit.rounds[0].trees or (stumps and len(moment.task.groups) > 2):
        return None
    noun = "stump" if stumps else "tree"
    which = f"{noun}s of rounds 1 to {len(rounds)}" if rounds[1:] else f"{noun} of round 1"
    caption = f"The {which} on {fit.name}. "
    if stumps:
        weight = f"{kind.noun} {moment.notation.indexed(kind.symbol)}"
        caption += f"A point’s area shows the {weight} that the round starts with, and rings mark mistakes."
        return _exhibit("Each stump", caption, [stump_picture(moment, t) for t in rounds])
    if ground.is_profile:
        caption += "Above is the model before the round, and beneath is the tree with what it is grown on."
    else:
        caption += f"Behind each is the model before the round. A point’s area shows its {kind.noun}."
    return _exhibit("Each tree", caption, [_tree_picture(moment, ground, t) for t in rounds])


def stump_picture(moment: Moment, t: int) -> Picture:
    fit, task, round = moment.fit, moment.task, moment.fit.rounds[t - 1]
    assert round.stump is not None
    ground, votes = _ground(moment, moment.axes_of_stump(t)), round.stump.predict(task.problem.X)
    error = (
        ""
        if round.epsilon is None
        else f": {moment.notation.error} = {numbers.number(moment, 'epsilon', t).text}"
    )
    title = f"Round {t}{error}\n{short_rule(task, round, 18 if error else 8)}"
    wrong, weights = task.target.predict(votes) != task.problem.y, fit.weights(t - 1) * len(task.problem.y)
    return _picture(moment, title, ground, ground.vote.of_round(t), wrong, weights)


def _tree_picture(last: Moment, ground: Ground, t: int) -> Picture:
    """The canvas, less the keys that name a round."""
    moment = replace(
        last, view=replace(last.view, round=t, step=REWEIGHTING if ground.is_profile else CHOICE)
    )
    picture = canvas_picture(moment, ground, ground.maps(moment))
    keys = [
        replace(key, text=key.text.replace(wording.subscript(t), moment.notation.indexed("")))
        for key in picture.keys
        if key.colour
    ]
    return replace(picture, subject=f"Round {t}", keys=keys)


def residual_picture(last: Moment, t: int) -> Picture:
    """Along the only feature: round t's tree, over what it is grown on."""
    picture = _tree_picture(last, _ground(last, last.plane_axes()), t)
    return replace(picture, subject=f"The stump h{wording.subscript(t)}", panels=picture.panels[1:], keys=())


def vote_picture(moment: Moment, t: int) -> Picture:
    """The model after t rounds."""
    ground = _ground(moment, moment.plane_axes())
    title, vote = f"The {_noun(moment)} after {wording.plural(t, 'round')}", ground.vote.after(t)
    if ground.is_profile:
        panel, keys = fit_panel(moment, ground, Maps(vote, None, None))
        return Picture(title, [panel], keys)
    wrong = (_errors(moment, t) > 0) & (not ground.of_number)
    return _picture(moment, title, ground, vote, wrong, np.ones(len(wrong)))


def _noun(moment: Moment) -> str:
    return "vote" if moment.task.groups else "fit"


def _errors(moment: Moment, t: int) -> Floats:
    y = moment.task.problem.y
    return moment.fit.method.errors(y, moment.fit.scores(t)[: len(y)])


def final_model(study: Study) -> Exhibit | None:
    """Only where the plane shows the whole model."""
    moment = study.moment
    fit, problem, last = moment.fit, moment.task.problem, len(moment.fit.rounds)
    if problem.X.shape[1] > 2:
        return None
    picture, errors = vote_picture(moment, last), _errors(moment, last)
    if moment.task.groups:
        verdict = f"It gets {f'{np.count_nonzero(errors):,}' if errors.any() else 'none'} of them wrong."
    else:
        verdict = f"Its {problem.target.error_name} on them is {wording.number(errors.mean())}."
    return _exhibit(f"The final {_noun(moment)}", f"{picture.subject} on {fit.name}. {verdict}", [picture])


def points(study: Study) -> Exhibit | None:
    moment, (rows, features) = study.moment, study.result.task.problem.X.shape
    if features != 2 or not moment.task.groups:
        return None
    picture = _picture(moment, "", _ground(moment, (0, 1)), None, np.zeros(rows, bool), np.ones(rows))
    plate = Plate([replace(picture, keys=class_keys(moment.task))], (FULL_WIDTH / 2, 2.7))
    return Exhibit("The points", f"The {rows:,} points.", drawing=plate)


def growing_model(study: Study) -> Exhibit | None:
    moment, rounds = study.moment, first_rounds(study, WEIGHED_ROUNDS)
    if moment.task.problem.X.shape[1] > 2:
        return None
    title = f"The {_noun(moment)}, round by round"
    return _exhibit(title, f"{title}, on {moment.fit.name}.", [vote_picture(moment, t) for t in rounds])


def _ground(moment: Moment, axes: tuple[int, int]) -> Ground:
    ground = Ground(moment.fit, axes)
    if len(ground.at.train) <= FEW_POINTS and moment.fit.method.uses_stumps:
        x, y = ((low - 0.1 * (high - low), high + 0.1 * (high - low)) for low, high in ground.at.extent)
        ground = Ground(moment.fit, axes, (x, y))  # room for large points and their names
    ground.at = replace(ground.at, test=ground.at.test[:0])
    return ground


def _picture(
    moment: Moment, title: str, ground: Ground, vote: VoteMap | None, wrong: Bools, weights: Floats
) -> Picture:
    fit, task, drawn = moment.fit, moment.task, ground.at.train
    names = [numbers.point_name(moment, row) for row in drawn.tolist()] if len(drawn) <= FEW_POINTS else []
    if ground.of_number:
        kinds, keys = signs_of(fit.y - fit.scores(moment.voted)), number_keys(ground)
    else:
        kinds = task.target.codes(fit.y)
        keys = [*class_keys(task), Key("mistake", "ink", marker="o", hollow=True)]
    points = point_marks(
        ground.at, kinds, SIGNS * ground.of_number, weights=weights[drawn], wrong=wrong[drawn], labels=names
    )
    titles, (truth, truth_keys) = axis_titles(task, ground.axes, 22), truth_layer(ground, {"truth"})
    panel = plane_panel(ground.at, titles, points, vote, ground.ramp, truth, equal=ground.equal)
    return Picture(title, [panel], [*keys, *truth_keys, *map(Key, ground.at.notes)])


def _exhibit(title: str, caption: str, pictures: list[Picture]) -> Exhibit:
    height = 1.7 + 0.65 * len(pictures[0].panels) + 0.5 * pictures[0].panels[0].equal
    size = (FULL_WIDTH, 0.35 + height * ((len(pictures) + 1) // 2)) if pictures[1:] else (4.6, height + 1.1)
    return Exhibit(title, caption, drawing=Plate(pictures, size))
