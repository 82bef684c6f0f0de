"""A model as a sum of small pictures: its start, and each round's hypothesis."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.geometry.plane import padded_range
from core.analysis.geometry.sampling import some_of
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.moment import Moment
from core.analysis.pictures.ground import Ground, rate_within
from core.analysis.pictures.marks import Key, Marks, Panel, Ramp, Scale, Shading, class_dots
from core.analysis.pictures.plane import boundary_of, ramp_key
from core.analysis.pictures.profile import PLAIN, stairs, step_line
from core.analysis.words import numbers, phrases
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import CHANGES
from core.process import progress

_MOST_DOTS = 120
_WIDE = 1.4
Grounds = Callable[[tuple[int, int]], Ground]


@dataclass(frozen=True, eq=False)
class Summand:
    t: int | None  # None for the whole model, and 0 for its start
    joint: str  # written before it
    name: str
    panel: Panel
    note: str = ""


@dataclass(frozen=True, eq=False)
class Equation:
    terms: Sequence[Summand]
    closing: str
    keys: Sequence[Key]
    aspect: float  # of a picture


def equation(moment: Moment, rounds: Sequence[int], grounds: Grounds) -> Equation:
    """The model after the last of these rounds. A stump is shown in a plane that holds its feature."""
    fit, usual = moment.fit, grounds(moment.plane_axes())
    averages, symbol, last = fit.combination.averages, moment.symbol, rounds[-1]
    owns = {}
    for t in rounds:
        progress.report()
        ground = grounds(moment.axes_of_stump(t))
        vote = ground.vote.of_round(t)
        owns[t] = ground, VoteMap(vote.scores / rate_within(fit, t), vote.widths, vote.heights, vote.extent)
    # The hypotheses share one scale, on which they can be compared.
    reach = max(float(np.abs(vote.scores).max()) for _, vote in owns.values()) or 1
    changes = Ramp(CHANGES, (-reach, reach)) if usual.of_number and usual.signed else usual.ramp
    scores = usual.of_number or usual.is_profile
    name = f"F{wording.subscript(last)}" if scores else moment.notation.vote(last)
    terms = [Summand(None, "", name, _panel(usual, usual.vote.after(last), "ink", usual.ramp))]
    opening = (
        "= mean("
        if averages and scores
        else "="
        if scores
        else "= sign("
        if len(fit.task.groups) == 2
        else "= max("
    )
    if fit.combination.start.any():
        start = fit.combination.start
        said = "" if start.ndim else f" = {wording.rounded(float(start))}"
        terms.append(Summand(0, opening, f"F₀{said}", _panel(usual, usual.vote.after(0), "ink", usual.ramp)))
    plus = "," if averages and scores else "+"
    for t, (ground, vote) in owns.items():
        round, before = fit.rounds[t - 1], terms[-1].t
        joint = opening if before is None else plus if t == before + 1 else f"{plus} … {plus}"
        factor = (
            f"{round.scale * rate_within(fit, t):.3g}"
            if round.alpha is None
            else numbers.number(moment, "alpha", t).text
        )
        name = f"{factor} · " * (round.alpha is not None or factor != "1") + symbol + wording.subscript(t)
        residuals = fit.emphasis(t - 1) if ground.is_profile and ground.signed else None
        panel = _panel(ground, vote, "accent", changes, residuals, reach)
        terms.append(
            Summand(t, joint, name, panel, phrases.condition(fit.task, round.stump, 3) if round.stump else "")
        )
    ramps = {"F": usual.ramp, symbol: changes if changes != usual.ramp else None}
    keys = [ramp_key(name, ramp) for name, ramp in ramps.items() if ramp and not usual.is_profile]
    return Equation(terms, ")" * opening.endswith("("), keys, _WIDE if usual.is_profile else 1)


def _panel(
    ground: Ground,
    vote: VoteMap,
    colour: str,
    ramp: Ramp | None,
    residuals: Floats | None = None,
    reach: float = 0,
) -> Panel:
    fit, at, marks = ground.fit, ground.at, Marks()
    rows, y, up = some_of(at.train, _MOST_DOTS), at.y, at.extent[1]
    if residuals is not None:
        y, up = residuals, padded_range(np.append(ground.first_emphasis, (-reach, reach)))
    elif ground.is_profile and not ground.of_number:
        rows, up = rows[:0], padded_range(fit.scores(len(fit.rounds))[at.train])
    if not ground.is_profile:
        marks["shading"] = Shading(vote, ramp=ramp)
    if ground.is_profile or not ground.of_number:
        classes, size = (
            fit.task.target.codes(fit.y[rows]),
            (8 if len(rows) <= 20 else 3) / (1 + ground.is_profile),
        )
        count = max(1, fit.task.target.n_classes)
        marks |= class_dots(at.x[rows], y[rows], classes, count, rows, size, PLAIN * ground.of_number)
        marks["line"] = (
            step_line(*stairs(vote), colour, 1.8) if ground.is_profile else boundary_of(vote, colour, 1.6)
        )
    return Panel(Scale("", at.extent[0]), Scale("", up), marks)
