"""A built-in lesson's screens, each with its runs and the numbers that it prints."""

from dataclasses import replace
from functools import cache

import numpy as np
from pytest import approx

import core
from boostgui.views import VIEWS
from core.analysis.moment import Moment
from core.base.typeset import Math, typeset
from core.experiment.result import run
from core.lessons.lesson import LESSON_FILE
from core.lessons.library import GROUPS, LESSONS
from core.lessons.reading import step_reader
from core.rivals.gram import gram_of
from core.rivals.svm import fit_svm
from core.rivals.svm_dual import dual_of
from core.saving.codec import to_data

LECTURES, _, ON_TREES, *_ = GROUPS
run_once = cache(run)


class Screen:
    def __init__(self, step):
        self.step, self.result = step, run_once(step.experiment)
        self.reading = step_reader(step, self.result, [run_once(each) for each in step.pinned])()
        self.moment = Moment.of(self.result, step.view)
        self.fit, self.t = self.moment.fit, self.moment.t
        self.X, self.y = self.result.task.problem.X, self.result.task.problem.y
        self.said = {str(blank)[2:-2]: value and value.text for blank, value in self.reading.values.items()}

    def __getitem__(self, name):
        """A number as the text prints it."""
        return float(self.said[name].replace("−", "-").replace(",", ""))

    def curve(self, name, pinned=0):
        return self.reading.moments[pinned].result.summary(name).mean

    def varied(self, **boosting):
        """The test errors that a slider would show."""
        experiment = self.step.experiment
        return (
            run_once(replace(experiment, boosting=replace(experiment.boosting, **boosting)))
            .summary("test")
            .mean
        )

    def differences(self):
        """The settings in which the pinned run differs, with their values there and here."""
        own, other = (to_data(each) for each in (self.step.experiment, self.step.pinned[0]))
        own, other = ({**each["data"]["toy"], **each["boosting"]} for each in (own, other))
        return {key: (other[key], own[key]) for key in own if own[key] != other[key]}

    def wrong(self, t):
        return self.fit.rounds[t - 1].hypothesis.predict(self.X) != self.y

    def lead(self, t):
        return self.y * sum(each.addition(self.X) for each in self.fit.rounds[:t])

    def margins(self, t):
        return self.lead(t) / sum(each.alpha for each in self.fit.rounds[:t])

    def D(self, t):
        loss = np.exp(-self.lead(t - 1))
        return loss / loss.sum()

    def stump_errors(self, t=1):
        """Of every stump with a finite threshold."""
        sides = [column > value for column in self.X.T for value in np.unique(column)[:-1]]
        return np.array([self.D(t) @ (side != (self.y == sign)) for side in sides for sign in (1, -1)])

    def gram(self, kernel=None):
        rivals = self.step.experiment.rivals
        return gram_of(self.fit.sample, replace(rivals, kernel=kernel or rivals.kernel))

    def matrix(self):
        assert not self.step.experiment.rivals.scaled
        return core.gram_matrix(self.step.experiment.rivals.kernel, self.X)

    def dual(self):
        svm = fit_svm(self.fit.sample, self.step.experiment.rivals)
        return dual_of(svm, svm.space.gram())


def printed(value):
    return approx(value, abs=5.1e-4)


def steps_of(name):
    return LESSON_FILE.read(LESSONS[name]).record.steps


def check(steps, claims):
    """`claims` takes one screen per step, so a new step needs its claims."""
    screens = [Screen(step) for step in steps]
    for screen in screens:
        step, view = screen.step, screen.step.view
        assert not screen.reading.absent and (step.text or step.points)
        assert bool(step.question) == bool(step.answer)
        assert {*view.panes, view.enlarged or view.tab} <= set(VIEWS)
        assert set(view.hidden_curves) <= {
            curve for each in screen.reading.moments for curve in each.result.history.curves
        }
        assert step.pinned or not view.side_by_side
        for piece in (piece for line in screen.reading.lines for piece in line):
            if isinstance(piece, Math):
                assert "<path" in typeset(piece).svg
            else:
                assert not any(mark in piece for mark in ("$", "\\", "<<"))
    assert any(step.question for step in steps)
    claims(*screens)
